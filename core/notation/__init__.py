"""Dice notation and the exact distribution of a roll.

language/       text to a syntax tree, and the tree back to words
evaluation      a tree to its distribution
pools/          dice thrown together: keeping, rerolling, exploding, counting
distributions/  totals with their weights, and arithmetic on them
questions       what can be asked of a roll
limits          what a roll may cost
"""
