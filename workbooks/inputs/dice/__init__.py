"""From a user's file to dice, with an account of how it was read.

files.py        the tables of a file, and the sentence that says what was read
beside.py       a small table that only repeats the rolls
reading.py      one table: chooses its layout, reads it, and settles each die's faces

A table is trimmed, and its columns are typed:
table.py        its header, rows of data and columns, with header.py and sections.py
roles.py        what headings say about their columns
ignored.py      the rules for columns that hold no rolls
names.py        which die a row is of
typed.py        the result, which is all that a layout sees

Then it is matched, and read:
layouts.py      what each shape of file needs, and which is preferred when several fit
signs.py        the evidence for those preferences
rolls.py        reading rolls, with the questions and warnings in doubts.py
tallies.py      reading tallies, with counts.py to tell counts from shares
bot_log.py      reading a dice bot's log
found.py        what a layout finds
faces.py        how many faces a die has, and sums.py for totals of several dice
"""

from ludosheet.workbooks.inputs.dice.files import read_dice
from ludosheet.workbooks.inputs.dice.layouts import LAYOUTS
from ludosheet.workbooks.inputs.dice.table import Choices

__all__ = ["LAYOUTS", "Choices", "read_dice"]
