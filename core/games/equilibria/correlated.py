"""The correlated equilibrium with the greatest total payoff (Aumann, 1974).

A referee draws a cell, and tells each player only their own strategy in it. The chances are an
equilibrium if no one gains by playing another strategy instead: a linear program.
"""

import math
from collections.abc import Sequence
from itertools import chain, permutations

from ludosheet.core import work
from ludosheet.core.games.rationals import simple_ratio, whole_game
from ludosheet.core.games.solution import Payoffs, shared_shape
from ludosheet.core.games.tableau import Tableau, positive

# Up to this many cells, exact arithmetic is quick enough, and spares the loading of scipy.
_ALWAYS_EXACT = 25
# Past this many, it would nearly always use up the work limit first.
_EVER_EXACT = 100

# What a player gains by one switch of strategy, in each cell where it is not 0.
Switch = dict[int, int]


def best(row_payoffs: Payoffs, column_payoffs: Payoffs) -> list[list[float]]:
    m, n = shared_shape(row_payoffs, column_payoffs)
    with work.Budget(
        f"row_payoffs: this {m}×{n} game is too large for a correlated equilibrium, or its payoffs "
        "differ too much in size. Round the payoffs, or leave out strategies."
    ):
        work.spend(1e-6 * m * n * (m + n) + 3e-6 * (m * m + n * n))
        both = whole_game([*row_payoffs, *column_payoffs], simple_ratio).numerators
        first, second = list(chain(*both[:m])), list(chain(*both[m:]))
        rows = [range(i * n, (i + 1) * n) for i in range(m)]
        columns = [range(j, m * n, n) for j in range(n)]
        switches = _switches(first, rows) + _switches(second, columns)
        (totals,), _ = positive([[a + b for a, b in zip(first, second, strict=True)]])
        chances = _solve(totals, switches)
    return [[chances.get(cell, 0.0) for cell in row] for row in rows]


def _switches(payoffs: list[int], strategies: list[range]) -> list[Switch]:
    """Those that gain in some cell. A strategy is given as its cells."""
    switches = (
        {a: gain for a, b in zip(told, other, strict=True) if (gain := payoffs[b] - payoffs[a])}
        for told, other in permutations(strategies, 2)
    )
    return [switch for switch in switches if max(switch.values(), default=0) > 0]


def _solve(totals: list[int], switches: list[Switch]) -> dict[int, float]:
    tempting = {cell for switch in switches for cell, gain in switch.items() if gain > 0}
    most = max(totals)
    for cell, total in enumerate(totals):
        if total == most and cell not in tempting:
            return {cell: 1.0}
    cells: Sequence[int] = range(len(totals))
    if len(totals) > _ALWAYS_EXACT:
        import ludosheet.core.games.equilibria.correlated_large as large
        from ludosheet.core.numerics.linear_programs import NoSolver

        try:
            chances, proven = large.propose(totals, switches)
        except NoSolver as reason:
            work.current().refusal += f" {reason}"
            work.require(0 if len(totals) <= _EVER_EXACT else math.inf)
            return _exact(totals, switches, cells)
        if proven:
            return chances
        cells = list(chances)
    return _exact(totals, switches, cells)


def _exact(totals: list[int], switches: list[Switch], first: Sequence[int]) -> dict[int, float]:
    """The simplex method in whole numbers, starting among the cells given `first`.

    Totals are positive, so chances that may add up to less than 1 add up to 1.
    """
    count = len(totals)
    work.spend(3e-7 * count * len(switches))
    rows = [[switch.get(cell, 0) for cell in range(count + 1)] for switch in switches]
    rows += [[1] * (count + 1), [-total for total in totals] + [0]]
    start = Tableau(rows, list(range(count, count + len(rows) - 1)), list(range(count)), 1)
    solved = start.maximised(held=set(range(count)).difference(first)).maximised()
    return {cell: weight / solved.determinant for cell, weight in enumerate(solved.coordinates())}
