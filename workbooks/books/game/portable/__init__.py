"""The game template in built-in formulas only.

formulas.py     what stands in for each of the add-in's formulas
simplex.py      the simplex method, as a fixed number of tableaus
solution.py     a zero-sum game's mixes and value, and their proof
equilibria.py   every equilibrium of a 2×2 game with pairs of payoffs
"""

from dataclasses import replace

from ludosheet.workbooks.books.game import typed
from ludosheet.workbooks.books.game.portable import simplex
from ludosheet.workbooks.books.game.portable.formulas import PORTABLE
from ludosheet.workbooks.definition.model import Book

_FORMAT_VERSION = 2
_LACKS = (
    "The add-in's template takes zero-sum games up to 12×12 and pairs of payoffs up to 6×6. It "
    "also shows exact fractions, dominated strategies, the other best mixes and the best "
    "correlated equilibrium."
)
_LIMIT = (
    f"The simplex method gets {simplex.PIVOTS} steps, in the spreadsheet's own arithmetic. If the "
    "two mixes do not then guarantee the same value, no answer is shown. A value under 1E-13 of "
    "the payoffs in play shows as 0."
)


def template() -> Book:
    book = typed.book(PORTABLE)
    limits = [*book.limits, _LIMIT]
    return replace(book, limits=limits, portable=True, lacks=_LACKS, format_version=_FORMAT_VERSION)
