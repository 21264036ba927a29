"""The dice template in built-in formulas only.

formulas.py   what stands in for each of the add-in's formulas
verdict.py    the verdict in words
counting.py   the workings that need only each face's count
shape.py      the workings of the Anderson-Darling test
"""

from dataclasses import replace

from ludosheet.workbooks.books.dice import about, typed
from ludosheet.workbooks.books.dice.portable.formulas import MAX_COUNTED_ROLLS, PORTABLE
from ludosheet.workbooks.books.dice.portable.shape import MAX_SAMPLES
from ludosheet.workbooks.definition.model import Book

_FORMAT_VERSION = 2
_LACKS = (
    "It has no exact test, so under 5 rolls a face its verdict rests on the faces' counts alone. "
    "It has no mean test, no test of the rolls' order and no table of the rolls needed. It takes a "
    f"tally of up to {MAX_COUNTED_ROLLS:,} rolls, and {MAX_SAMPLES} samples for the "
    "Anderson-Darling test."
)


def template() -> Book:
    return replace(
        typed.book(PORTABLE),
        method=[about.VERDICT, about.PEARSON, about.ANYTIME, about.SHAPE],
        format_version=_FORMAT_VERSION,
        portable=True,
        lacks=_LACKS,
    )
