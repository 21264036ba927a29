"""Repairs of formualizer. A test says when a newer one makes a repair needless.

constants   long array constants, which it cannot read
arguments   an argument, in a form that it reads as Excel does
rewrites    a call, in a form that it gets right
circles     lookups in a table that uses their result
products    SUMPRODUCTs that can be done quickly
held        ranges that many formulas share
places      what INDIRECT, OFFSET and SUBTOTAL need to know of the workbook
repaired    calls a built-in in Python, or else leaves it to the engine
everyday    the list of built-ins that are calculated in Python
formatting  TEXT and ADDRESS
statistics  matrices, and statistics at their edges
"""
