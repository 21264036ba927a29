"""Zero-sum games in exact fractions."""

from fractions import Fraction
from itertools import chain

from ludosheet.core import decimals, work
from ludosheet.core.games.rationals import Reading, WholeGame, whole_game
from ludosheet.core.games.solution import Payoffs, Solution
from ludosheet.core.games.tableau import Tableau, pivot_seconds, positive

TOO_HARD = (
    "payoffs: the game is too large to solve reliably, or its payoffs differ too much in size. "
    "Round the payoffs, bring the extreme ones closer, or leave out strategies."
)
_QUICK_SECONDS = 0.2


def solve(game: WholeGame) -> Solution:
    """With positive payoffs, the greatest Σy under Ay ≤ 1 is one over the value."""
    matrix, shift = positive(game.numerators)
    best = Tableau.at_origin(matrix).maximised()
    total = best.rows[-1][-1]
    return Solution(
        Fraction(best.determinant - shift * total, total * game.denominator),
        [Fraction(price, total) for price in best.prices()],
        [Fraction(weight, total) for weight in best.coordinates()],
    )


def solve_payoffs(payoffs: Payoffs, reading: Reading) -> Solution:
    return solve(whole_game(payoffs, reading))


def column_ranges(game: WholeGame) -> list[tuple[Fraction, Fraction]]:
    """Each column's least and greatest probability over all optimal mixes."""
    tableau = Tableau.at_origin(positive(game.numerators)[0]).maximised()
    total = Fraction(tableau.rows[-1][-1], tableau.determinant)
    # The optimal mixes are those that leave every variable with a cost at zero.
    held = {name for name, cost in zip(tableau.free, tableau.rows[-1], strict=False) if cost}

    def extreme(column: int, sign: int) -> Fraction:
        nonlocal tableau
        work.spend(2e-7 * (len(tableau.free) + len(tableau.basic)))
        tableau = tableau.aiming_at(column, sign).maximised(held)
        return Fraction(sign * tableau.rows[-1][-1], tableau.determinant) / total

    return [(extreme(j, -1), extreme(j, 1)) for j in range(len(tableau.free))]


def is_quick(payoffs: Payoffs) -> bool:
    """Whether a typical game of this size, with payoffs of this length, is solved at once."""
    m, n = len(payoffs), len(payoffs[0])

    def seconds(bits: int) -> float:
        return 2 * min(m, n) * pivot_seconds(m, n, (bits + 2) * min(m, n) / 3)

    if seconds(1) > _QUICK_SECONDS:
        return False
    whole, _ = decimals.scaled_to_whole(set(chain.from_iterable(payoffs)))
    return seconds((max(whole) - min(whole)).bit_length()) <= _QUICK_SECONDS
