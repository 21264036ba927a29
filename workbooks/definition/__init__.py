"""A workbook as data, and its calculation.

model        sheets and their blocks
tables       the blocks that have rows and columns
charts       charts of tables' columns
formats      how a cell shows its number, and what may be typed in it
formulas     the notation of formulas, which use names and no addresses
sentences    sentences with figures in them
checks       problems that every workbook words the same
about        what every workbook says about itself
lifting      one call of ours for a whole column
calculation  a definition's values, each found when it is first needed
table_cells  the same for a table's cells
evaluator    calculates one formula
functions    the built-ins that a definition may use
labels       finds text that a workbook is too small for
"""
