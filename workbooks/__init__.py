"""Workbooks, calculated and written with no spreadsheet program.

options/     what each kind of report can be asked
inputs/      users' files to questions
questions/   what a user asks, as frozen data
books/       a question to a definition
definition/  a workbook as data, and its calculation
build        a definition to a finished workbook
xlsx/ page/  the two renderers
recalc/      calculates a user's own workbook, on engine/
built_ins/   spreadsheets' own functions, for definitions and the engine
files        reads and writes files safely
"""
