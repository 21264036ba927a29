"""Games without a saddle point that are too large to solve exactly as a matter of course."""

from contextlib import suppress

import numpy as np

from ludosheet.core import decimals, work
from ludosheet.core.cache import cached
from ludosheet.core.errors import OutOfRange
from ludosheet.core.games.solution import Payoffs, Solution
from ludosheet.core.games.zero_sum import exact, refinement, simplex
from ludosheet.core.games.zero_sum.certificate import certified
from ludosheet.core.games.zero_sum.simplex import Array

MAX_PAYOFFS = 1_000_000

# Up to this many payoffs, solving again costs little more than keeping the answer.
_NEVER_CACHED = 150
# What exact arithmetic may spend on closing a gap that has already passed.
_POLISHING_SECONDS = 1.0


def solve(payoffs: Payoffs, maximin: float, minimax: float) -> Solution:
    count = len(payoffs) * len(payoffs[0])
    if count > MAX_PAYOFFS:
        raise OutOfRange(
            f"payoffs: there are {count:,}, and at most {MAX_PAYOFFS:,} can be solved. "
            "Leave out strategies."
        )
    solver = _solve if count <= _NEVER_CACHED else _solve_once
    with np.errstate(all="ignore"):  # whatever overflows fails its certificate
        return solver(np.array(payoffs), maximin, minimax)


def _solve(payoffs: Array, maximin: float, minimax: float) -> Solution:
    with work.Budget(exact.TOO_HARD):
        basis = simplex.best_basis(payoffs, maximin, minimax)
        if solution := certified(payoffs, maximin, minimax, basis):
            return solution
        listed = payoffs.tolist()
        refined = None if exact.is_quick(listed) else refinement.solve(payoffs, basis)
        if refined is None:
            return exact.solve_payoffs(listed, decimals.ratio)
    if refined.gap:
        with suppress(OutOfRange), work.Budget(limit=_POLISHING_SECONDS):
            return exact.solve_payoffs(listed, decimals.ratio)
    return refined.solution


_solve_once = cached(_solve)
