"""What was worked out from the data is set aside: totals, means, shares and the like.

Arithmetic is the evidence, and a heading only supports it.

columns.py  whether a column follows from others
labels.py   which rows of a long table, such as a log of rolls, stand out by their labels
rows.py     leaves out those of them that are summaries
lists.py    leaves out the summary rows of a short list of items, such as drops or moves
grids.py    which rows and columns round a game's payoffs follow from them
"""
