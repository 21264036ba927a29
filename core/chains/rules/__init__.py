"""From a table to the moves that it allows.

table    the headings, and the rows in their groups
states   what a state is: a label, or the values of some names
ratios   exact arithmetic on arrays
rolling  the notation, calculated for many states at once
moves    the moves from some states
"""
