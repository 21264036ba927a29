"""Totals and their chances.

weights       arrays of weights, and sums that keep their digits in the far tails
lattice       a whole number: one weight for each number of its range
distribution  any roll: its totals as exact fractions, and their weights
arithmetic    sums, products and comparisons of independent rolls
repetition    a roll made many times
"""
