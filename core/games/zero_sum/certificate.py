"""The quick check, in doubles, that a basis solves a game and that rounding has done no harm."""

import math
import sys
from operator import mul

from ludosheet.core.games.solution import Solution
from ludosheet.core.games.zero_sum.simplex import Array, Basis, normalised
from ludosheet.core.numerics import dense

_TOLERANCE = 1e-11
_LONGEST_SHORT_MIX = 12


def certified(payoffs: Array, maximin: float, minimax: float, basis: Basis) -> Solution | None:
    """The game's only solution, or None where doubles cannot vouch for it.

    They cannot where strategies tie, or where the value or a probability is tiny beside the
    payoffs: there a small duality gap can hide a wrong answer.
    """
    rows, columns, size = basis
    if not size:
        return None
    ordered = payoffs.take(rows, 0).take(columns, 1)
    system = dense.Factored(normalised(ordered[:size, :size], maximin, minimax))
    ones = [1.0] * size
    x, y = system.solve(ones, transposed=True), system.solve(ones)
    x, y = x / sum(x.tolist()), y / sum(y.tolist())
    if size > _LONGEST_SHORT_MIX:
        # Normalising and factoring cost the rarest chances a digit or two, by the processor.
        # One correction against the payoffs themselves wins them back.
        kernel, spread = ordered[:size, :size], minimax - maximin
        against_x, against_y = x.dot(kernel), kernel.dot(y)
        x -= system.solve((against_x - against_x[0]) / spread, transposed=True)
        y -= system.solve((against_y - against_y[0]) / spread)
        x, y = x / x.sum(), y / y.sum()
    row_chances, column_chances = x.tolist(), y.tolist()
    rarest = min(row_chances + column_chances)
    # Every strategy in play should pay the value, and every other one do clearly worse.
    row_pays, column_pays = ordered[:, :size].dot(y).tolist(), x.dot(ordered[:size]).tolist()
    value, in_play = sum(map(mul, row_chances, row_pays)), row_pays[:size] + column_pays[:size]
    largest = dense.largest(ordered)
    rounding = sys.float_info.epsilon * largest
    gap = max(in_play) - min(in_play) + rounding
    chance_error = gap / (minimax - maximin) * system.inverse_norm()
    margin = size * largest * chance_error + gap
    # In a long mix, the payoffs' own last digits already blur the rarest strategies' chances.
    # The value's error is of the second order in theirs.
    loosened = _TOLERANCE * max(1.0, (size / _LONGEST_SHORT_MIX) ** 4)
    if not (
        not system.is_singular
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
