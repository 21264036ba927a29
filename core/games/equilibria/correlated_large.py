"""A correlated equilibrium by HiGHS, refined until a check in long decimals passes.

Each round magnifies what is still wrong and solves for the correction in doubles (Gleixner, Steffy
and Wolter, "Iterative Refinement for Linear Programming", 2016). Where the first round
finds the only best corner, a square system of equations gives the correction instead.
"""

import copy
import decimal
from decimal import Decimal
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from ludosheet.core import work
from ludosheet.core.numerics import dense, linear_programs, sparse

Decimals = NDArray[np.object_]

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
    with decimal.localcontext(decimal.Context(prec=_DIGITS)):
        program, zoom, in_play = _Program(totals, switches), Decimal(1), {}
        for round_ in range(_ROUNDS):
            if not program.correct(zoom):
                break
            corner = None if round_ else program.at_only_corner()
            for each in filter(None, (corner, program)):
                error = each.error()
                chances = each.chances * (each.chances > 10 * error)
                in_play = {cell: float(chance) for cell, chance in enumerate(chances) if chance}
                if error < _TOLERANCE / 1000 and each.is_best(chances):
                    return in_play, True
            zoom /= max(error * zoom, 1 / _ZOOM)
    return in_play, False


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
        # Each switch has a slack of its own, so that its price can be corrected too.
        # The last row adds up the chances.
        cells, slacks = np.arange(len(totals)), np.arange(count)
        self.system = sparse.from_entries(
            np.append(self.rough_gains, np.ones(count + len(cells))),
            np.concatenate([self.switch, slacks, np.full(len(cells), count)]),
            np.concatenate([self.cell, len(cells) + slacks, cells]),
            (count + 1, len(cells) + count),
        )
        self.chances, self.prices = np.full(len(totals), Decimal(0)), np.full(count, Decimal(0))
        self.total = Decimal(0)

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

    def at_only_corner(self) -> "_Program | None":
        """Corrected on the priced switches and the cells that cost nothing, if those fix it."""
        prices = self.prices.astype(float)
        priced = np.flatnonzero(prices > _CLEAR)
        gains = np.zeros((len(prices), len(self.worth)))
        gains[self.switch, self.cell] = self.rough_gains
        costs = float(self.total) - self.worth.astype(float) + prices @ gains
        free = np.flatnonzero(costs < _CLEAR)
        if len(free) != len(priced) + 1:
            return None
        system = dense.Factored(np.vstack([gains[np.ix_(priced, free)], np.ones(len(free))]))
        if system.is_singular or not system.inverse_norm() < 1 / _CLEAR:
            return None
        corner, played = copy.copy(self), self.chances.astype(float) > _CLEAR
        chances, corner.prices = self.chances * played, self.prices * (prices > _CLEAR)
        misses = np.append(corner._gained(chances)[priced], chances.sum() - 1)
        chances[free] -= _decimals(system.solve(misses.astype(float)))
        corner.chances = chances * played
        misses = corner._priced_worth(corner.prices)[free] - self.total
        changes = _decimals(system.solve(misses.astype(float), transposed=True))
        corner.prices[priced] += changes[:-1]
        corner.total += changes[-1]
        return corner

    def error(self) -> Decimal:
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

    def is_best(self, chances: Decimals) -> bool:
        # Each switch is judged by what is at stake in it, so that a rare strategy's cannot hide.
        at_stake = self._gained(chances, unsigned=True)
        obeyed = (self._gained(chances) <= _TOLERANCE * at_stake).all()
        # Any prices on the switches give a ceiling on every equilibrium's total.
        ceiling = self._priced_worth(self.prices * (self.prices > 0)).max()
        return bool(obeyed and abs(ceiling - self.worth.dot(chances)) <= _TOLERANCE * ceiling)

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


def _decimals(numbers: NDArray[np.float64]) -> Decimals:
    return np.array([Decimal(each) for each in numbers.tolist()])
