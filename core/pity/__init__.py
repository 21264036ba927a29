"""Gacha banners. A hit is a pull of the top rarity. When hits come, and what each one turns out to
be, are independent. Each file imports only those above it.

banner       a banner's rules, and a player's place in them
timing       when hits come
featured     whether a hit is the wanted item
worst        the pulls that make the copies certain
convolution  the quick way to a whole distribution, where pity caps every wait
chain        any banner as a Markov chain
means        mean waits, from the chain's equations
stepping     the chain, followed pull by pull
long_run     the rate of hits in the long run
waiting      how long a number of copies takes, by convolution or by stepping
holding      the copies that a number of pulls brings
hits         how long a run of hits takes
plan         several goals, paid for from one stock of pulls
shortcuts    the popular estimates
simulation   players who pull one pull at a time, as a check on the rest
population   the simulation's cost and its cache
"""
