"""A game's solution, laid out for cells."""

import functools
from collections.abc import Callable, Sequence
from fractions import Fraction

from ludosheet.core.errors import OutOfRange
from ludosheet.core.games.rationals import simple_ratio
from ludosheet.core.games.solution import Real
from ludosheet.core.games.zero_sum.solver import Analysis
from ludosheet.udfs.cells import Table, Value

SUMMARY_LINES = ("Method", "Value", "Maximin", "Minimax", "Saddle row", "Saddle column")
# Python refuses to write out a whole number of over 4,300 digits.
_MAX_FRACTION_BITS = 14_000


def method(maximin: float, minimax: float) -> str:
    return "saddle" if maximin == minimax else "mixed"


def solved(analysis: Analysis, in_fractions: bool) -> Table:
    maximin, minimax, (value, rows, columns, _) = analysis
    shown: Callable[[Real], Value] = _fraction_text if in_fractions else float
    saddle = maximin == minimax
    place: list[Value] = [rows.index(1) + 1, columns.index(1) + 1] if saddle else ["", ""]
    figures = [method(maximin, minimax), *map(shown, (value, maximin, minimax)), *place]
    names = SUMMARY_LINES + strategy_names(len(rows), len(columns))
    return list(zip(names, [*figures, *map(shown, [*rows, *columns])], strict=True))


@functools.lru_cache(maxsize=4)
def strategy_names(rows: int, columns: int) -> tuple[str, ...]:
    return (*(f"Row {i + 1}" for i in range(rows)), *(f"Column {j + 1}" for j in range(columns)))


def one_of(mix: Sequence[Real], index: int, noun: str) -> float:
    if index > len(mix):
        raise OutOfRange(f"index: there is no {noun} {index}. Give a number from 1 to {len(mix)}.")
    return float(mix[index - 1])


def _fraction_text(number: Real) -> str:
    exact = number if isinstance(number, Fraction) else Fraction(*simple_ratio(number))
    if max(exact.numerator.bit_length(), exact.denominator.bit_length()) > _MAX_FRACTION_BITS:
        raise OutOfRange(
            "fractions: they have thousands of digits. Round the payoffs, or leave this out."
        )
    return str(exact)
