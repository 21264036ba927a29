"""The odds workbook in built-in formulas.

single  one success, in closed form
copies  several copies, and the rolls that reach a target
sets    the runs for a set of items
"""

from dataclasses import replace

from ludosheet.workbooks.books import odds
from ludosheet.workbooks.books.odds.formulas import Formulas
from ludosheet.workbooks.books.odds.portable import copies, sets, single
from ludosheet.workbooks.books.odds.rates import log_miss
from ludosheet.workbooks.definition.formulas import F
from ludosheet.workbooks.definition.model import Book

_LACKS = (
    f"It counts up to {copies.MAX_COPIES} copies, where its sibling counts 10,000, and a set needs "
    f"a target of {sets.MIN_TARGET:.0%} or more. It does not give the runs for one item from every "
    "row of the loot table together."
)
PORTABLE = Formulas(
    once=single.chance,
    rolls_for_one=single.rolls_needed,
    thumb_for_one=lambda rate, target: F(f"-{log_miss(target)}/({rate})"),
    thumb=copies.thumb,
    chance=copies.YOUR_CHANCE,
    curve=copies.CURVE,
    needed=F("search.needed[[#]]"),
    reached=copies.REACHED,
    thumb_needed=F("search.mean[[#]]/rate"),
    set_runs=F("sets.runs[[#]]"),
    limits=[*copies.LIMITS, *sets.LIMITS],
    certificates=[copies.CERTIFICATE, sets.CERTIFICATE],
)


def template() -> Book:
    book = odds.book(odds.EXAMPLE, live=True, formulas=PORTABLE)
    sheets = [*book.sheets, *copies.sheets(), *sets.sheets()]
    return replace(book, sheets=sheets, portable=True, lacks=_LACKS, format_version=2)
