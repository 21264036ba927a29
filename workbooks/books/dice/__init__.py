"""The dice workbook: is each die fair?

formulas.py   the add-in's formulas, which portable/ replaces with built-in ones
scope.py      one die's names, among several dice
inputs.py     the settings, a die's rolls or tally, and their checks
verdicts.py   the answer in words
faces.py      each face's count beside a fair die's, as a table and a chart
sections.py   the tests, each with its reason for being left out
totals.py     the same for the totals of a roll, such as 2d6
overview.py   the first sheet for several dice
findings.py   what --json prints
about.py      the method and the limits
report.py     a report's sheets
typed.py      a template's sheets
"""

from ludosheet.workbooks.books.dice import typed
from ludosheet.workbooks.books.dice.formulas import ADD_IN
from ludosheet.workbooks.books.dice.report import book
from ludosheet.workbooks.definition.model import Book

__all__ = ["book", "template"]


def template() -> Book:
    return typed.book(ADD_IN)
