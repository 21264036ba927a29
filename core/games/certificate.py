"""The quick check, in doubles, that a basis solves a game and that rounding has done no harm."""

import sys

import numpy as np
from scipy.linalg.lapack import dgetrf, dgetri, dgetrs, dlange

from ludosheet.core.games.simplex import Array, Basis
from ludosheet.core.games.solution import Solution

_TOLERANCE = 1e-11


def certified(game: Array, maximin: float, minimax: float, basis: Basis) -> Solution | None:
    """The solution, from the normalised game, or None where doubles cannot vouch for it.

    They cannot where strategies tie, or where the value or a probability is tiny beside the
    payoffs: there a small duality gap can hide a wrong answer.
    """
    size = basis.size
    ordered = game.take(basis.rows, 0).take(basis.columns, 1)
    factors, swaps, singular = dgetrf(ordered[:size, :size]) if size else (game, game, True)
    if singular:
        return None
    ones = np.ones(size)
    x, y = dgetrs(factors, swaps, ones, 1)[0], dgetrs(factors, swaps, ones)[0]
    # With these weights, every strategy in play should pay 1, and every other one do worse.
    row_pays, column_pays = ordered[:, :size].dot(y).tolist(), x.dot(ordered[:size]).tolist()
    row_weights, column_weights = x.tolist(), y.tolist()
    total, least = sum(row_weights), min(row_weights + column_weights)
    if not (least > 0 and total > 0):
        return None
    spread, largest = minimax - maximin, dlange("M", ordered.T)
    value = maximin + (1 / total - 1) * spread
    rounding = sys.float_info.epsilon * (largest + abs(maximin / spread))
    in_play = row_pays[:size] + column_pays[:size]
    gap = max(in_play) - min(in_play) + rounding
    weight_error = gap * dlange("F", dgetri(factors, swaps)[0])
    margin = size * largest * weight_error + gap
    if not (
        gap * spread < _TOLERANCE * abs(value)
        and weight_error < _TOLERANCE * least * _allowance(size)
        and max(row_pays[size:], default=0) < 1 - margin
        and min(column_pays[size:], default=2) > 1 + margin
    ):
        return None
    return Solution(
        value, _mix(row_weights, basis.rows), _mix(column_weights, basis.columns), unique=True
    )


def _allowance(size: int) -> float:
    """In a long mix, the payoffs' own last digits already blur the rarest strategies' chances."""
    return max(1.0, (size / 5) ** 3)


def _mix(weights: list[float], order: list[int]) -> list[float]:
    mix, total = [0.0] * len(order), sum(weights)
    for strategy, weight in zip(order, weights, strict=False):
        mix[strategy] = weight / total
    return mix
