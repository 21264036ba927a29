"""The quick check, in doubles, that a basis solves a game and that rounding has done no harm."""

import math
import sys
from collections.abc import Callable
from operator import mul
from typing import cast

from scipy.linalg import lapack

from ludosheet.core.games.solution import Solution
from ludosheet.core.games.zero_sum.simplex import Array, Basis, normalised

_TOLERANCE = 1e-11
_LONGEST_SHORT_MIX = 12
# "M" is the largest entry, and "F" the root of the sum of squares. numpy is slower on small games.
_norm = cast(Callable[[str, Array], float], lapack.dlange)


def certified(payoffs: Array, maximin: float, minimax: float, basis: Basis) -> Solution | None:
    """The game's only solution, or None where doubles cannot vouch for it.

    They cannot where strategies tie, or where the value or a probability is tiny beside the
    payoffs: there a small duality gap can hide a wrong answer.
    """
    rows, columns, size = basis
    if not size:
        return None
    ordered = payoffs.take(rows, 0).take(columns, 1)
    factors, swaps, singular = lapack.dgetrf(normalised(ordered[:size, :size], maximin, minimax))
    ones = [1.0] * size
    x = lapack.dgetrs(factors, swaps, ones, trans=1)[0]
    y = lapack.dgetrs(factors, swaps, ones)[0]
    x, y = x / sum(x.tolist()), y / sum(y.tolist())
    if size > _LONGEST_SHORT_MIX:
        # Normalising and factoring cost the rarest chances a digit or two, by the processor.
        # One correction against the payoffs themselves wins them back.
        kernel, spread = ordered[:size, :size], minimax - maximin
        against_x, against_y = x.dot(kernel), kernel.dot(y)
        x -= lapack.dgetrs(factors, swaps, (against_x - against_x[0]) / spread, trans=1)[0]
        y -= lapack.dgetrs(factors, swaps, (against_y - against_y[0]) / spread)[0]
        x, y = x / x.sum(), y / y.sum()
    row_chances, column_chances = x.tolist(), y.tolist()
    rarest = min(row_chances + column_chances)
    # Every strategy in play should pay the value, and every other one do clearly worse.
    row_pays, column_pays = ordered[:, :size].dot(y).tolist(), x.dot(ordered[:size]).tolist()
    value, in_play = sum(map(mul, row_chances, row_pays)), row_pays[:size] + column_pays[:size]
    largest = _norm("M", ordered.T)
    rounding = sys.float_info.epsilon * largest
    gap = max(in_play) - min(in_play) + rounding
    chance_error = gap / (minimax - maximin) * _norm("F", lapack.dgetri(factors, swaps)[0])
    margin = size * largest * chance_error + gap
    # In a long mix, the payoffs' own last digits already blur the rarest strategies' chances.
    # The value's error is of the second order in theirs.
    loosened = _TOLERANCE * max(1.0, (size / _LONGEST_SHORT_MIX) ** 4)
    if not (
        not singular
        and sys.float_info.min < rounding < _TOLERANCE * abs(value)
        and gap < loosened * abs(value)
        and chance_error < loosened * rarest
        and max(row_pays[size:], default=-math.inf) < value - margin
        and min(column_pays[size:], default=math.inf) > value + margin
    ):
        return None
    return Solution(value, _mix(row_chances, rows), _mix(column_chances, columns), unique=True)


def _mix(chances: list[float], order: list[int]) -> list[float]:
    mix = [0.0] * len(order)
    for strategy, chance in zip(order, chances, strict=False):
        mix[strategy] = chance
    return mix
