"""From users' files, and from a chess engine, to questions. Every filled cell is accounted for.

A file takes these steps, whatever its subject:
formats/     bytes become rows of cells (cells.py), and their text becomes numbers (numbers.py)
finder.py    the tables in a sheet (table.py), each with its title and footnotes set apart
columns.py   what each column holds, and headings.py what its heading means
listing.py   the same for a table with a line for each item, such as a drop or a pull
trim/        totals, means and shares are set aside, if the arithmetic in derived.py finds them
layouts.py   the subject's layouts are tried, and its preferences choose among those that fit
asking.py    if none decides, a question, with the option that gives each answer
ledger.py    what was read and what was left out; a number that is neither stops the report

The subjects are dice/, game/, odds/, history/, skill/, deck/, pity.py and chain.py.
"""
