"""A correlated equilibrium in doubles, refined until a check in long decimals passes.

Where the best corner is the only one, a square system of equations refines it. Otherwise each
round magnifies what is still wrong, and HiGHS solves for the correction (Gleixner, Steffy and
Wolter, "Iterative Refinement for Linear Programming", 2016).
"""

import copy
import decimal
import functools
from decimal import Decimal
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ludosheet.core import work
from ludosheet.core.games.equilibria import dual_simplex
from ludosheet.core.numerics import dense, linear_programs, sparse

Decimals = NDArray[np.object_]
Floats = NDArray[np.float64]

_DIGITS, _ROUNDS = 80, 8
# What a round costs besides its pivots, counted in pivots.
_SETUP_STEPS = 500
_TOLERANCE = Decimal("1e-15")
# How much more each round may magnify, and the largest bound or cost that HiGHS is then given.
_ZOOM, _LARGEST = Decimal(10**6), 1e9
# In doubles, a smaller chance, price or cost may be rounding.
_CLEAR = 1e-9


def propose(totals: list[int], switches: list[dict[int, int]]) -> tuple[dict[int, float], bool]:
    """The cells in play with their chances, and whether they passed the check."""
    with decimal.localcontext(decimal.Context(prec=_DIGITS)), np.errstate(all="ignore"):
        program, zoom = _Program(totals, switches), Decimal(1)
        if (corner := program.quick_corner()) and (found := corner.checked()).is_proven:
            return found.in_play, True
        found = _Checked({}, False, Decimal(1))
        for round_ in range(_ROUNDS):
            if not program.correct(zoom):
                break
            corner = None if round_ else program.only_corner(*program.rounded())
            for each in filter(None, (corner, program)):
                if (found := each.checked()).is_proven:
                    return found.in_play, True
            zoom /= max(found.error * zoom, 1 / _ZOOM)
    return found.in_play, False


class _Checked(NamedTuple):
    in_play: dict[int, float]
    is_proven: bool
    error: Decimal


class _Program:
    """Maximise worth·chances, where the chances add up to 1 and no switch gains.

    A switch counts its whole `gains` in units of its `largest`.
    """

    def __init__(self, totals: list[int], switches: list[dict[int, int]]) -> None:
        count, most, entries = len(switches), max(totals), sum(map(len, switches))
        self.step_seconds = 2e-5 + 1e-8 * entries
        work.require(self.step_seconds * (len(totals) + _SETUP_STEPS))
        self.worth = np.array([Decimal(total) / most for total in totals])
        self.switch = np.repeat(np.arange(count), [len(switch) for switch in switches])
        self.cell = np.fromiter(chain.from_iterable(switches), np.intp, entries)
        self.gains = np.fromiter(chain.from_iterable(map(dict.values, switches)), object, entries)
        self.largest = np.array([max(map(abs, switch.values())) for switch in switches], object)
        self.rough_gains = (self.gains / self.largest[self.switch]).astype(float)
        self.chances, self.prices = np.full(len(totals), Decimal(0)), np.full(count, Decimal(0))
        self.total = Decimal(0)

    @functools.cached_property
    def system(self) -> sparse.Matrix:
        """Each switch has a slack of its own, so that its price can be corrected too. The last row
        adds up the chances."""
        count = len(self.prices)
        cells, slacks = np.arange(len(self.worth)), np.arange(count)
        return sparse.from_entries(
            np.append(self.rough_gains, np.ones(count + len(cells))),
            np.concatenate([self.switch, slacks, np.full(len(cells), count)]),
            np.concatenate([self.cell, len(cells) + slacks, cells]),
            (count + 1, len(cells) + count),
        )

    def correct(self, zoom: Decimal) -> bool:
        room = np.append(self.chances, -self._gained(self.chances))
        costs = np.append(self.total - self._priced_worth(self.prices), self.prices)
        work.spend(self.step_seconds * _SETUP_STEPS)
        budget = work.current()
        found = linear_programs.minimise(
            (zoom * costs).astype(float).clip(max=_LARGEST),
            self.system,
            sides=[0.0] * len(self.prices) + [float(zoom * (1 - self.chances.sum()))],
            least=[max(-float(zoom * each), -_LARGEST) for each in room],
            pivots=int((budget.limit - budget.seconds) / self.step_seconds),
        )
        work.spend(self.step_seconds * found.pivots)
        if not found.x:
            return False
        self.chances += [Decimal(each) / zoom for each in found.x[: len(self.chances)]]
        *prices, total = [Decimal(each) / zoom for each in found.prices]
        self.prices -= prices
        self.total -= total
        return True

    def rounded(self) -> tuple[Floats, Floats, float]:
        return self.chances.astype(float), self.prices.astype(float), float(self.total)

    def quick_corner(self) -> "_Program | None":
        if len(self.prices) * len(self.worth) > dual_simplex.MAX_ENTRIES:
            return None
        found = dual_simplex.best_corner(self.worth.astype(float), self._dense_gains)
        return found and self.only_corner(*found)

    def only_corner(self, chances: Floats, prices: Floats, total: float) -> "_Program | None":
        """Corrected on the priced switches and the cells that cost nothing, if those fix it."""
        gains, priced = self._dense_gains, np.flatnonzero(prices > _CLEAR)
        free = np.flatnonzero(total - self.worth.astype(float) + prices @ gains < _CLEAR)
        if len(free) != len(priced) + 1:
            return None
        system = dense.Factored(np.vstack([gains[np.ix_(priced, free)], np.ones(len(free))]))
        if system.is_singular or not system.inverse_norm() < 1 / _CLEAR:
            return None
        corner, played = copy.copy(self), chances > _CLEAR
        corner.chances = _decimals(chances * played)
        corner.prices, corner.total = _decimals(prices * (prices > _CLEAR)), Decimal(total)
        misses = np.append(corner._gained(corner.chances)[priced], corner.chances.sum() - 1)
        corner.chances[free] -= _decimals(system.solve(misses.astype(float)) * played[free])
        misses = corner._priced_worth(corner.prices)[free] - corner.total
        changes = _decimals(system.solve(misses.astype(float), transposed=True))
        corner.prices[priced] += changes[:-1]
        corner.total += changes[-1]
        return corner

    def checked(self) -> _Checked:
        error = self._error()
        chances = self.chances * (self.chances > 10 * error)
        in_play = {cell: float(chance) for cell, chance in enumerate(chances) if chance}
        return _Checked(in_play, error < _TOLERANCE / 1000 and self._is_best(chances), error)

    def _error(self) -> Decimal:
        """The most by which a condition of the best solution fails."""
        faults = [
            abs(1 - self.chances.sum()),
            -self.chances.min(),
            self._gained(self.chances).max(),
            -self.prices.min(),
            self._priced_worth(self.prices).max() - self.total,
            abs(self.total - self.worth.dot(self.chances)),
        ]
        return Decimal(max(faults))

    def _is_best(self, chances: Decimals) -> bool:
        # Each switch is judged by what is at stake in it, so that a rare strategy's cannot hide.
        at_stake = self._gained(chances, unsigned=True)
        obeyed = (self._gained(chances) <= _TOLERANCE * at_stake).all()
        # Any prices on the switches give a ceiling on every equilibrium's total.
        ceiling = self._priced_worth(self.prices * (self.prices > 0)).max()
        return bool(obeyed and abs(ceiling - self.worth.dot(chances)) <= _TOLERANCE * ceiling)

    @functools.cached_property
    def _dense_gains(self) -> Floats:
        gains = np.zeros((len(self.prices), len(self.worth)))
        gains[self.switch, self.cell] = self.rough_gains
        return gains

    def _gained(self, chances: Decimals, unsigned: bool = False) -> Decimals:
        sums = np.full(len(self.prices), Decimal(0))
        at = np.flatnonzero(chances.astype(bool)[self.cell])
        gains = abs(self.gains[at]) if unsigned else self.gains[at]
        np.add.at(sums, self.switch[at], gains * chances[self.cell[at]])
        np.divide(sums, self.largest, out=sums, where=sums.astype(bool))
        return sums

    def _priced_worth(self, prices: Decimals) -> Decimals:
        worth, is_priced = self.worth.copy(), prices.astype(bool)
        each = np.divide(prices, self.largest, out=prices.copy(), where=is_priced)
        at = np.flatnonzero(is_priced[self.switch])
        np.subtract.at(worth, self.cell[at], self.gains[at] * each[self.switch[at]])
        return worth


def _decimals(numbers: Floats) -> Decimals:
    return np.array([Decimal(each) for each in numbers.tolist()])
