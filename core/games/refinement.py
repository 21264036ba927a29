"""Large games that doubles cannot vouch for: doubles propose, and long decimals check."""

import decimal
from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ludosheet.core.games import simplex
from ludosheet.core.games.budget import Budget
from ludosheet.core.games.simplex import Array, Basis
from ludosheet.core.games.solution import Solution

Decimals = NDArray[Any]

# Digits that must be right, beyond those that the payoffs' different sizes use up.
_DIGITS = 40
# The widest duality gap that passes, as a share of the mean size of the payoffs in play.
_WIDEST_GAP = Decimal("1e-13")
_PRODUCT_SECONDS = 2.5e-7


def solve(payoffs: Array, first: Basis, budget: Budget) -> Solution | None:
    """The first proposal that is optimal; else the closest, if its gap passes; else None."""
    distinct, places = np.unique(payoffs, return_inverse=True)
    budget.spend(2e-6 * len(distinct) + 3e-7 * payoffs.size)
    typed = np.array([Decimal(repr(payoff)) for payoff in distinct.tolist()])
    sizes = [payoff.adjusted() for payoff in typed if payoff]
    digits = _DIGITS + 2 * (max(sizes) - min(sizes))
    with decimal.localcontext(decimal.Context(prec=digits + 20)):
        # Of all that the value could be, what is nearest to zero is safe to take off.
        offset = min(max(0.0, payoffs.min(axis=1).max()), payoffs.max(axis=0).min())
        centre = Decimal(repr(float(offset)))
        unit = max(typed[-1] - centre, centre - typed[0]).adjusted()
        levels = (typed - centre) * Decimal(1).scaleb(-unit)
        places = places.reshape(payoffs.shape)
        game, rough = levels[places], levels.astype(float)[places]
        negligible, found = Decimal(1).scaleb(-digits), []
        for basis in _proposals(rough, first, budget):
            if checked := _checked(game, rough, basis, negligible, budget):
                found.append(checked)
                if checked[0] == 0:
                    break
    if not found:
        return None
    _, best = min(found, key=lambda checked: checked[0])
    return best._replace(value=Fraction(best.value) * Fraction(10) ** unit + Fraction(centre))


def _proposals(rough: Array, first: Basis, budget: Budget) -> Iterator[Basis]:
    yield first
    tried = None
    for gulf in (1e300, 1e8, 1e6, 1e4):
        game = _narrowed(rough, gulf)
        if tried is None or not np.array_equal(game, tried):
            maximin, minimax = game.min(axis=1).max(), game.max(axis=0).min()
            yield simplex.best_basis(simplex.normalised(game, maximin, minimax), budget)
        tried = game


def _narrowed(game: Array, gulf: float) -> Array:
    """With no payoff over `gulf` times the next in size. That seldom changes the best basis."""
    sizes = np.unique(np.abs(game[game != 0]))
    excess = np.maximum(sizes[1:] / sizes[:-1] / gulf, 1.0)
    shrinkage = np.cumprod(np.append(1.0, excess))
    return np.asarray(game / shrinkage[np.searchsorted(sizes, np.abs(game))])


def _checked(
    game: Decimals, rough: Array, basis: Basis, negligible: Decimal, budget: Budget
) -> tuple[Decimal, Solution] | None:
    """The duality gap and the solution that a basis gives, if the gap passes."""
    rows, columns = basis.rows[: basis.size], basis.columns[: basis.size]
    kernel, rough_kernel = game[np.ix_(rows, columns)], rough[np.ix_(rows, columns)]
    x = _equalising(kernel.T, rough_kernel.T, negligible, budget)
    y = _equalising(kernel, rough_kernel, negligible, budget)
    if x is None or y is None:
        return None
    budget.spend(_PRODUCT_SECONDS * basis.size * sum(game.shape))
    least, most = x.dot(game[rows]).min(), game[:, columns].dot(y).max()
    stakes = Decimal(x.astype(float) @ np.abs(rough_kernel) @ y.astype(float))
    gap = most - least if most - least > negligible else Decimal(0)
    if gap > _WIDEST_GAP * stakes:
        return None
    value = 0 if least - negligible <= 0 <= most + negligible else x.dot(kernel).dot(y)
    row_mix, column_mix = np.zeros(len(basis.rows)), np.zeros(len(basis.columns))
    row_mix[rows], column_mix[columns] = x, y
    return gap, Solution(Fraction(value), row_mix.tolist(), column_mix.tolist())


def _equalising(
    kernel: Decimals, rough: Array, negligible: Decimal, budget: Budget
) -> Decimals | None:
    """The mix of columns that makes all rows pay the same, by iterative refinement."""
    size = len(kernel)
    system = np.block([[rough, -np.ones((size, 1))], [np.ones((1, size)), np.zeros((1, 1))]])
    try:
        inverse = np.linalg.inv(system)
    except np.linalg.LinAlgError:
        return None
    unknowns = np.full(size + 1, Decimal(0))
    for _ in range(decimal.getcontext().prec // 3):
        budget.spend(_PRODUCT_SECONDS * size * (size + 10))
        mix, value = unknowns[:-1], unknowns[-1]
        residual = np.append(value - kernel.dot(mix), 1 - mix.sum())
        worst = np.abs(residual).max()
        if worst < negligible.scaleb(-15):
            mix = np.where(mix > negligible.scaleb(-8), mix, Decimal(0))
            return np.asarray(mix / mix.sum())
        step = inverse @ (residual / worst).astype(float)
        if not np.isfinite(step).all():
            break
        unknowns += np.array([Decimal(each) for each in step.tolist()]) * worst
    return None
