"""Zero-sum games.

solver       any game, by the quickest method that can vouch for its answer
saddles      games that need no mixing
two_by_two   the 2×2 game, by its formula
exact        small games, in fractions
large        larger ones, by the next three steps
simplex      proposes the strategies to play, in doubles
certificate  checks the proposal, in doubles
refinement   checks and mends it in long decimals, where doubles cannot
dominance    the strategies that others beat
exploit      the best replies to a given mix
"""
