"""The workbook of a game: zero-sum, a matchup chart, or with a pair of payoffs in each cell.

grid.py        the grid of labels and payoffs, and each player's view of it
checks.py      what can be wrong with a grid
solution.py    the add-in's solution of a zero-sum game, as workings
formulas.py    the add-in's formulas, which portable/ replaces with built-in ones
sentences.py   the answer in words
mixes.py       each player's best mix, in tables and charts
safety.py      worst cases, saddle points and dominance
picture.py     the payoff lines of a player with two strategies
lesson.py      a 2×2 game, step by step
matchups.py    a matchup chart's answer
zero_sum.py    a report on a zero-sum game
pairs/         games with a payoff for each player
examples.py    the games that a template comes with
typed.py       a template's sheets
"""

from ludosheet.workbooks.books.game import typed, zero_sum
from ludosheet.workbooks.books.game.formulas import ADD_IN
from ludosheet.workbooks.books.game.pairs import report as pairs
from ludosheet.workbooks.definition.model import Book
from ludosheet.workbooks.questions.game import GameQuestion


def book(question: GameQuestion, live: bool) -> Book:
    if question.column_payoffs is None:
        return zero_sum.book(question, live)
    if question.is_constant_sum:
        return pairs.added_to(zero_sum.book(question, live), question, live)
    return pairs.book(question, live)


def template() -> Book:
    return typed.book(ADD_IN)
