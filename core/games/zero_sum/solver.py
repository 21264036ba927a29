"""Any zero-sum game, by the quickest method that can vouch for its answer."""

import functools
from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from ludosheet.core import decimals, work
from ludosheet.core.cache import cached
from ludosheet.core.games.rationals import simple_ratio, whole_game
from ludosheet.core.games.solution import Payoffs, Real, Solution, for_column_player
from ludosheet.core.games.zero_sum import exact, saddles

# Up to this many payoffs, exact arithmetic is quick enough, and spares the loading of numpy.
ALWAYS_EXACT = 36


class Analysis(NamedTuple):
    maximin: float
    minimax: float
    solution: Solution


def analyse(payoffs: Payoffs, in_fractions: bool = False) -> Analysis:
    maximin, minimax = saddles.maximin(payoffs), saddles.minimax(payoffs)
    if maximin == minimax:
        solution = saddles.solution(payoffs, maximin)
    elif in_fractions:
        solution = _solve_in_fractions(payoffs)
    elif len(payoffs) * len(payoffs[0]) <= ALWAYS_EXACT:
        with work.Budget(exact.TOO_HARD):
            solution = exact.solve_payoffs(payoffs, decimals.ratio)
    else:
        solution = _large_solver()(payoffs, maximin, minimax)
    return Analysis(maximin, minimax, solution)


def solve(payoffs: Payoffs) -> Solution:
    return analyse(payoffs).solution


def precise_value(payoffs: Payoffs) -> Fraction:
    """The value, exact wherever that is quick, to subtract from."""
    maximin, minimax, solution = analyse(payoffs, in_fractions=exact.is_quick(payoffs))
    return Fraction(*simple_ratio(maximin)) if maximin == minimax else Fraction(solution.value)


def ranges(payoffs: Payoffs, of_rows: bool) -> list[tuple[Real, Real]]:
    """Each strategy's least and greatest probability over all of a player's optimal mixes."""
    if not exact.is_quick(payoffs) and (solution := solve(payoffs)).unique:
        return [(chance, chance) for chance in (solution.rows if of_rows else solution.columns)]
    with work.Budget(
        "payoffs: the game is too large to search all its optimal mixes. "
        "Round the payoffs or leave out strategies. GAME_SOLVE gives one optimal mix."
    ):
        game = whole_game(for_column_player(payoffs) if of_rows else payoffs, simple_ratio)
        return list(exact.column_ranges(game))


@functools.cache
def _large_solver() -> Callable[[Payoffs, float, float], Solution]:
    from ludosheet.core.games.zero_sum.large import solve

    return solve


@cached
def _solve_in_fractions(payoffs: Payoffs) -> Solution:
    with work.Budget(
        "payoffs: the game is too large for exact fractions. "
        "Round the payoffs, or leave out the argument fractions."
    ):
        return exact.solve_payoffs(payoffs, simple_ratio)
