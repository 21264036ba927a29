"""The simplex method in doubles. It proposes which strategies to play, and proves nothing."""

from contextlib import suppress
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ludosheet.core import work
from ludosheet.core.numerics.dense import subtract_outer

Array = NDArray[np.float64]

# Above this many payoffs, the steepest edge saves more pivots than it costs to find.
_STEEPEST_EDGE_FROM = 900
_NOISE = 1e-13


class Basis(NamedTuple):
    """All rows and all columns, reordered so that the `size` in play of each come first."""

    rows: list[int]
    columns: list[int]
    size: int


def normalised(payoffs: Array, low: float, high: float) -> Array:
    """The game shifted and scaled so that a value from `low` to `high` lies from 1 to 2."""
    spread = high - low
    return (payoffs - (low - spread)) / spread


def best_basis(payoffs: Array, low: float, high: float) -> Basis:
    """Maximise Σy under Ay ≤ 1, once normalised. The layout is that of `Tableau`."""
    m, n = payoffs.shape
    table = np.empty((m + 1, n + 1), order="F")
    body, limits, costs = table[:m, :n], table[:, n], table[m, :n]
    body[:], limits[:], costs[:] = normalised(payoffs, low, high), 1.0, -1.0
    basic, free = list(range(n, n + m)), list(range(n))
    steepest = m * n > _STEEPEST_EDGE_FROM
    pivot_seconds = 1.5e-5 + 8e-10 * m * n + 1e-8 * (m + n)
    noise = limits * _NOISE
    column = int(limits.dot(table)[:n].argmin())  # of the least sum
    for step in range(20 * min(m, n) + 100):
        if step % 16 == 0:
            work.spend(16 * pivot_seconds)
        replaced = table[:, column]
        entering = replaced.copy()
        # Among rows that are tied at zero, the floor of noise prefers the largest pivot.
        row = int((entering / np.maximum(limits, noise)).argmax())
        pivot = entering.item(row)
        if not pivot > 0:
            break
        replaced.fill(0.0)
        replaced[row] = 1.0
        leaving = table[row] / pivot
        subtract_outer(table, entering, leaving)
        table[row] = leaving
        basic[row], free[column] = free[column], basic[row]
        column = int((_slopes(costs, body) if steepest else costs).argmin())
        if not costs.item(column) < -_NOISE:
            break
    rows = [name - n for name in free + basic if name >= n]
    columns = [name for name in basic + free if name < n]
    return Basis(rows, columns, sum(name < n for name in basic))


def _slopes(costs: Array, body: Array) -> Array:
    """What each edge costs for its length."""
    return np.asarray((costs + _NOISE) / np.sqrt(np.einsum("ij,ij->j", body, body) + 1.0))


def rough_mixes(payoffs: Array) -> tuple[Array, Array]:
    """A mix for each player, most likely near the best. Where doubles fail they hold NaN."""
    low, high = payoffs.min(), payoffs.max()
    rows, columns, size = best_basis(payoffs, low, high)
    kernel = normalised(payoffs[np.ix_(rows[:size], columns[:size])], low, high)
    x, y, ones = np.zeros(len(rows)), np.zeros(len(columns)), np.ones(size)
    with suppress(np.linalg.LinAlgError):
        x[rows[:size]] = np.linalg.solve(kernel.T, ones).clip(0)
        y[columns[:size]] = np.linalg.solve(kernel, ones).clip(0)
    return x / x.sum(), y / y.sum()
