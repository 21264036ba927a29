"""The deck workbook: will I draw the cards that I need?

listed    a report's inputs: a decklist, and tests of it
groups    a template's inputs: five groups, each with its least and its most
answer    the sheets that both share
formulas  where the chances come from, with the add-in
portable  the same in built-in formulas
"""

from ludosheet.workbooks.books.deck import answer, groups, listed
from ludosheet.workbooks.books.deck.formulas import ADD_IN
from ludosheet.workbooks.definition.model import Book
from ludosheet.workbooks.questions.deck import DeckQuestion


def template() -> Book:
    return answer.book(groups.asking(with_tests=True), ADD_IN, live=True)


def book(question: DeckQuestion, live: bool) -> Book:
    return answer.book(listed.asking(question, live), ADD_IN, live)
