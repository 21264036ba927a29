"""The skill template in built-in formulas only.

formulas.py   what stands in for each of the add-in's formulas
moves.py      reading the scores, and putting the moves in order
draws.py      the engine's rule, at each level and in each version
textbook.py   the textbook's pick, and the ranges of the engine's pushes
"""

from dataclasses import replace

from ludosheet.workbooks.books import skill
from ludosheet.workbooks.books.skill.portable.formulas import PORTABLE
from ludosheet.workbooks.definition.model import Book

_FORMAT_VERSION = 2
_LACKS = (
    "It has no MultiPV setting, so the engine considers its best four moves, as it does unless you "
    "raise that. It cannot ask a real Stockfish for the scores of a position."
)


def template() -> Book:
    book = skill.template(PORTABLE)
    return replace(book, format_version=_FORMAT_VERSION, portable=True, lacks=_LACKS)
