"""Games without a saddle point that are too large to solve exactly as a matter of course."""

import numpy as np

from ludosheet.core import decimals
from ludosheet.core.cache import remembered
from ludosheet.core.errors import OutOfRange
from ludosheet.core.games import exact, refinement, simplex
from ludosheet.core.games.budget import Budget
from ludosheet.core.games.certificate import certified
from ludosheet.core.games.rationals import whole_game
from ludosheet.core.games.simplex import Array
from ludosheet.core.games.solution import Payoffs, Solution

MOST_PAYOFFS = 1_000_000

# Up to this many payoffs, solving again costs little more than keeping the answer.
_NEVER_CACHED = 150
_TOO_HARD = (
    "payoffs: the game is too large to solve reliably, or its payoffs differ too much in size. "
    "Round the payoffs, bring the extreme ones closer, or leave out strategies."
)


def solve(payoffs: Payoffs, maximin: float, minimax: float) -> Solution:
    count = len(payoffs) * len(payoffs[0])
    if count > MOST_PAYOFFS:
        raise OutOfRange(
            f"payoffs: there are {count:,}, and at most {MOST_PAYOFFS:,} can be solved. "
            "Leave out strategies."
        )
    solver = _solve if count <= _NEVER_CACHED else _solve_once
    with np.errstate(all="ignore"):  # whatever overflows fails its certificate
        return solver(np.array(payoffs), maximin, minimax)


def _solve(payoffs: Array, maximin: float, minimax: float) -> Solution:
    budget = Budget(_TOO_HARD)
    game = simplex.normalised(payoffs, maximin, minimax)
    basis = simplex.best_basis(game, budget)
    if solution := certified(game, maximin, minimax, basis):
        return solution
    listed = payoffs.tolist()
    if not exact.is_quick(listed) and (solution := refinement.solve(payoffs, basis, budget)):
        return solution
    return exact.solve(whole_game(listed, decimals.ratio, budget), budget)


_solve_once = remembered(_solve)
