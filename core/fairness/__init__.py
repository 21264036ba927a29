"""Tests of whether a die is fair.

goodness     χ² tests of a tally
exact        the exact p-value of Pearson's statistic
mean         whether the die rolls high or low
verdict      one verdict from two tests
bounds       bounds on each face's true chance
anytime      a test that may be looked at after every roll
serial       whether a roll depends on the one before
fit          totals against a roll in dice notation
normality    whether samples' sums are bell-shaped
sensitivity  what a number of rolls can catch
"""
