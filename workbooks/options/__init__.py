"""What each kind of report can be asked. The command line and the page's forms are derived from it.

kinds.py         what an option can hold, and how its text is read
model.py         Option, Example and Report, which a kind declares, and Given, which it gets
file_options.py  the options of every report that reads a file
KIND.py          one kind's REPORT
"""

import importlib

from ludosheet.workbooks import books
from ludosheet.workbooks.books.account import with_account
from ludosheet.workbooks.definition.model import Book
from ludosheet.workbooks.options.model import Given, Report
from ludosheet.workbooks.questions.account import FromFile

REPORTS = books.KINDS | {"history": "how lucky your gacha pulls have been, from an export of them"}


def report(kind: str) -> Report:
    declared: Report = importlib.import_module(f"{__name__}.{kind}").REPORT
    return declared


def book_for(kind: str, given: Given, live: bool = False) -> Book:
    question = report(kind).question(given)
    question, account = question if isinstance(question, FromFile) else (question, None)
    book = books.definition(kind).book(question, live)
    return with_account(book, account) if account else book
