"""Large games that doubles cannot vouch for: doubles propose, and long decimals check."""

import decimal
from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ludosheet.core import work
from ludosheet.core.games.solution import Solution
from ludosheet.core.games.zero_sum import simplex
from ludosheet.core.games.zero_sum.simplex import Array, Basis

Decimals = NDArray[Any]

# Digits that must be right, beyond those that the payoffs' different sizes use up.
_DIGITS = 40
# The widest duality gap that passes, as a share of the mean payoff in play, and as a share of
# the value or the smallest payoff.
_GAP_TO_STAKES, _GAP_TO_DETAIL = Decimal("1e-13"), Decimal("1e-6")
_PRODUCT_SECONDS = 3e-7


class Refined(NamedTuple):
    gap: Decimal
    solution: Solution


class _Game(NamedTuple):
    """The payoffs are `offset` + `unit` × `exact`. `rough` is `exact` in doubles."""

    exact: Decimals
    rough: Array
    offset: Fraction
    unit: Fraction
    smallest: Decimal
    negligible: Decimal


def solve(payoffs: Array, first: Basis) -> Refined | None:
    """The first proposal that is optimal; else the closest, if its gap passes; else None."""
    sizes = np.log10(np.abs(payoffs[payoffs != 0]))
    digits = _DIGITS + 2 * round(sizes.max() - sizes.min())
    passed = []
    with decimal.localcontext(decimal.Context(prec=digits + 20)):
        game = _centred(payoffs, digits)
        for basis in _proposals(game.rough, first):
            if refined := _checked(game, basis):
                if not refined.gap:
                    return refined
                passed.append(refined)
    return min(passed, key=lambda refined: refined.gap, default=None)


def _centred(payoffs: Array, digits: int) -> _Game:
    distinct, places = np.unique(payoffs, return_inverse=True)
    work.spend(2.5e-6 * len(distinct) + 2e-7 * payoffs.size)
    # Of all that the value could be, what is nearest to zero is safe to take off.
    low, high = _value_bounds(payoffs)
    offset = Decimal(repr(min(max(0.0, low), high)))
    levels = np.array([Decimal(repr(payoff)) - offset for payoff in distinct.tolist()])
    unit = Decimal(1).scaleb(max(levels[-1], -levels[0]).adjusted())
    levels /= unit
    places = places.reshape(payoffs.shape)
    return _Game(
        levels[places],
        levels.astype(float)[places],
        Fraction(offset),
        Fraction(unit),
        smallest=min(abs(level) for level in levels if level),
        negligible=Decimal(1).scaleb(-digits),
    )


def _value_bounds(payoffs: Array) -> tuple[float, float]:
    return float(payoffs.min(axis=1).max()), float(payoffs.max(axis=0).min())


def _proposals(rough: Array, first: Basis) -> Iterator[Basis]:
    yield first
    tried = np.empty(0)
    for gulf in (1e300, 1e8, 1e5, 1e2):
        game = _narrowed(rough, gulf)
        if not np.array_equal(game, tried):
            yield simplex.best_basis(game, *_value_bounds(game))
        tried = game


def _narrowed(game: Array, gulf: float) -> Array:
    """With no payoff over `gulf` times the next in size. That seldom changes the best basis."""
    sizes = np.unique(np.abs(game[game != 0]))
    excess = np.maximum(sizes[1:] / sizes[:-1] / gulf, 1.0)
    shrinkage = np.cumprod(np.append(1.0, excess))
    return np.asarray(game / shrinkage[np.searchsorted(sizes, np.abs(game))])


def _checked(game: _Game, basis: Basis) -> Refined | None:
    """The solution that a basis gives, if its duality gap passes."""
    rows, columns, tiny = basis.rows[: basis.size], basis.columns[: basis.size], game.negligible
    kernel, rough = game.exact[np.ix_(rows, columns)], game.rough[np.ix_(rows, columns)]
    x, y = _equalising(kernel.T, rough.T, tiny), _equalising(kernel, rough, tiny)
    if x is None or y is None:
        return None
    work.spend(_PRODUCT_SECONDS * basis.size * (sum(game.rough.shape) + basis.size))
    least, most = x.dot(game.exact[rows]).min(), game.exact[:, columns].dot(y).max()
    gap = most - least if most - least > tiny else Decimal(0)
    value = Decimal(0) if least - tiny <= 0 <= most + tiny else x.dot(kernel).dot(y)
    stakes = Decimal(x.astype(float) @ np.abs(rough) @ y.astype(float))
    if gap > min(_GAP_TO_STAKES * stakes, _GAP_TO_DETAIL * max(abs(value), game.smallest)):
        return None
    if not value and min(filter(None, [*x, *y])) ** 2 < tiny:
        return None  # chances that dwindle away hint at a value that is tiny, and not zero
    row_mix, column_mix = np.zeros(len(basis.rows)), np.zeros(len(basis.columns))
    row_mix[rows], column_mix[columns] = x, y
    worth = game.offset + game.unit * Fraction(value)
    return Refined(gap, Solution(worth, row_mix.tolist(), column_mix.tolist()))


def _equalising(kernel: Decimals, rough: Array, negligible: Decimal) -> Decimals | None:
    """The mix of columns that makes all rows pay the same, by iterative refinement."""
    size = len(kernel)
    system = np.block([[rough, -np.ones((size, 1))], [np.ones((1, size)), np.zeros((1, 1))]])
    try:
        inverse = np.linalg.inv(system)
    except np.linalg.LinAlgError:
        return None
    unknowns = np.full(size + 1, Decimal(0))
    digits = decimal.getcontext().prec
    for _ in range(digits // 3):
        work.spend(_PRODUCT_SECONDS * (1 + digits / 300) * size * (size + 10))
        mix, value = unknowns[:-1], unknowns[-1]
        residual = np.append(value - kernel.dot(mix), 1 - mix.sum())
        worst = np.abs(residual).max()
        if worst < negligible.scaleb(-15):
            mix[mix < negligible.scaleb(-8)] = Decimal(0)
            return np.asarray(mix / mix.sum())
        step = inverse @ (residual / worst).astype(float)
        if not np.isfinite(step).all():
            break
        unknowns += np.array([Decimal(each) for each in step.tolist()]) * worst
    return None
