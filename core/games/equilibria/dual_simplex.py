"""The dual simplex method in doubles. It proposes a correlated equilibrium, and proves nothing.

It starts at the best cell, and each pivot ends the switch that gains most. A typical game takes
a few dozen, which is less work than handing it to HiGHS.
"""

import numpy as np
from numpy.typing import NDArray

from ludosheet.core import work
from ludosheet.core.numerics.dense import subtract_outer

Floats = NDArray[np.float64]

MAX_ENTRIES = 320_000  # a 20×20 game
_MAX_PIVOTS = 500
_NOISE = 1e-12


def best_corner(worth: Floats, gains: Floats) -> tuple[Floats, Floats, float] | None:
    """Maximise worth·chances, where the chances add up to 1 and gains @ chances ≤ 0.

    It gives the chances, each switch's price and the total. The layout is that of `Tableau`.
    """
    m, n = gains.shape
    table = np.zeros((m + 2, n + 1), order="F")
    table[:m, :n], table[m], table[-1, :n] = gains, 1.0, -worth
    limits, costs = table[:-1, n], table[-1, :n]
    basic, free = np.arange(n, n + m + 1), np.arange(n)
    row, column = m, int(worth.argmax())
    for _ in range(min(4 * n, _MAX_PIVOTS)):
        work.spend(2e-5 + 6e-10 * m * n)
        entering = table[:, column].copy()
        table[:, column], table[row, column] = 0.0, 1.0
        leaving = table[row] / entering[row]
        subtract_outer(table, entering, leaving)
        table[row] = leaving
        basic[row], free[column] = free[column], basic[row]
        row = int(limits.argmin())
        if limits[row] > -_NOISE:
            chances, prices = np.zeros((2, n + m + 1))
            chances[basic], prices[free] = limits, costs
            return chances[:n], prices[n:-1], float(prices[-1])
        # Among columns that cost nothing, the floor of noise prefers the largest pivot.
        column = int((table[row, :n] / np.maximum(costs, _NOISE)).argmin())
        if not table[row, column] < -_NOISE:
            break
    return None
