"""The simplex method in doubles. It proposes which strategies to play, and proves nothing."""

from contextlib import suppress
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.linalg.blas import dger

from ludosheet.core.games.budget import Budget

Array = NDArray[np.float64]

# Above this many payoffs, the steepest edge saves more pivots than it costs to find.
_STEEPEST_EDGE_FROM = 900
_NOISE = 1e-13


class Basis(NamedTuple):
    """All rows and all columns, reordered so that the `size` in play of each come first."""

    rows: list[int]
    columns: list[int]
    size: int


def normalised(payoffs: Array, maximin: float, minimax: float) -> Array:
    """The game shifted and scaled so that its value lies between 1 and 2."""
    spread = minimax - maximin
    return (payoffs - (maximin - spread)) / spread


def best_basis(game: Array, budget: Budget) -> Basis:
    """Maximise Σy under Ay ≤ 1, for a normalised game. The layout is that of `Tableau`."""
    m, n = game.shape
    table = np.empty((m + 1, n + 1), order="F")
    table[:m, :n], table[:m, n], table[m, :n], table[m, n] = game, 1.0, -1.0, 0.0
    body, limits, costs = table[:m, :n], table[:m, n], table[m, :n]
    basic, free = list(range(n, n + m)), list(range(n))
    steepest = m * n > _STEEPEST_EDGE_FROM
    pivot_seconds = 1.5e-5 + 8e-10 * m * n + 1e-8 * (m + n)
    for step in range(20 * min(m, n) + 100):
        if step % 16 == 0:
            budget.spend(16 * pivot_seconds)
        if steepest:
            lengths = np.sqrt(np.einsum("ij,ij->j", body, body) + 1.0)
            column = ((costs + _NOISE) / lengths).argmin()
        else:
            column = costs.argmin()
        if not costs[column] < -_NOISE:
            break
        entering = table[:, column].copy()
        # Among rows that are tied at zero, the added noise prefers the largest pivot.
        row = (entering[:m] / (np.abs(limits) + _NOISE)).argmax()
        pivot = entering[row]
        if not pivot > 0:
            break
        table[:, column] = 0.0
        table[row, column] = 1.0
        leaving = table[row] / pivot
        dger(-1.0, entering, leaving, 1, 1, table, 1, 1, 1)  # table −= entering × leaving, in place
        table[row] = leaving
        basic[row], free[column] = free[column], basic[row]
    rows = [name - n for name in free + basic if name >= n]
    columns = [name for name in basic + free if name < n]
    return Basis(rows, columns, sum(name < n for name in basic))


def rough_mixes(payoffs: Array, budget: Budget) -> tuple[Array, Array]:
    """A mix for each player, most likely near the best. Where doubles fail they hold NaN."""
    game = normalised(payoffs, payoffs.min(), payoffs.max())
    rows, columns, size = best_basis(game, budget)
    kernel, ones = game[np.ix_(rows[:size], columns[:size])], np.ones(size)
    x, y = np.zeros(len(rows)), np.zeros(len(columns))
    with suppress(np.linalg.LinAlgError):
        x[rows[:size]] = np.linalg.solve(kernel.T, ones).clip(0)
        y[columns[:size]] = np.linalg.solve(kernel, ones).clip(0)
    return x / x.sum(), y / y.sum()
