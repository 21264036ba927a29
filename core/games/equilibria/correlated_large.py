"""A correlated equilibrium by HiGHS, refined until a check in long decimals passes.

Each round magnifies what is still wrong and solves for the correction in doubles (Gleixner, Steffy
and Wolter, "Iterative Refinement for Linear Programming", 2016).
"""

import decimal
from decimal import Decimal

import numpy as np
from numpy.typing import NDArray

from ludosheet.core import work
from ludosheet.core.numerics import linear_programs, sparse

Decimals = NDArray[np.object_]

_DIGITS, _ROUNDS = 80, 8
# What a round costs besides its pivots, counted in pivots.
_SETUP_STEPS = 500
_TOLERANCE = Decimal("1e-15")
# How much more each round may magnify, and the largest bound or cost that HiGHS is then given.
_ZOOM, _LARGEST = Decimal(10**6), 1e9


def propose(totals: list[int], switches: list[dict[int, int]]) -> tuple[dict[int, float], bool]:
    """The cells in play with their chances, and whether they passed the check."""
    with decimal.localcontext(decimal.Context(prec=_DIGITS)):
        program, zoom, in_play = _Program(totals, switches), Decimal(1), {}
        for _ in range(_ROUNDS):
            if not program.correct(zoom):
                break
            error = program.error()
            chances = program.chances * (program.chances > 10 * error)
            in_play = {cell: float(chance) for cell, chance in enumerate(chances) if chance}
            if error < _TOLERANCE / 1000 and program.is_best(chances):
                return in_play, True
            zoom /= max(error * zoom, 1 / _ZOOM)
    return in_play, False


class _Program:
    """Maximise worth·chances, where the chances add up to 1 and no switch gains."""

    def __init__(self, totals: list[int], switches: list[dict[int, int]]) -> None:
        count, most, entries = len(switches), max(totals), sum(map(len, switches))
        self.step_seconds = 2e-5 + 1e-8 * entries
        work.require(self.step_seconds * (len(totals) + _SETUP_STEPS))
        self.worth = np.array([Decimal(total) / most for total in totals])
        self.switch = np.repeat(np.arange(count), [len(switch) for switch in switches])
        self.cell = np.array([cell for switch in switches for cell in switch])
        largest = [max(map(abs, switch.values())) for switch in switches]
        gains = [Decimal(gain) for switch in switches for gain in switch.values()]
        self.gains = np.array(gains) / np.array(largest, object)[self.switch]
        # Each switch has a slack of its own, so that its price can be corrected too.
        # The last row adds up the chances.
        cells, slacks = np.arange(len(totals)), np.arange(count)
        self.system = sparse.from_entries(
            np.append(self.gains.astype(float), np.ones(count + len(cells))),
            np.concatenate([self.switch, slacks, np.full(len(cells), count)]),
            np.concatenate([self.cell, len(cells) + slacks, cells]),
            (count + 1, len(cells) + count),
        )
        self.chances, self.prices = np.full(len(totals), Decimal(0)), np.full(count, Decimal(0))
        self.total = Decimal(0)

    def correct(self, zoom: Decimal) -> bool:
        room = np.append(self.chances, -self._gained(self.gains, self.chances))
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

    def error(self) -> Decimal:
        """The most by which a condition of the best solution fails."""
        faults = [
            abs(1 - self.chances.sum()),
            -self.chances.min(),
            self._gained(self.gains, self.chances).max(),
            -self.prices.min(),
            self._priced_worth(self.prices).max() - self.total,
            abs(self.total - self.worth.dot(self.chances)),
        ]
        return Decimal(max(faults))

    def is_best(self, chances: Decimals) -> bool:
        # Each switch is judged by what is at stake in it, so that a rare strategy's cannot hide.
        at_stake = self._gained(abs(self.gains), chances)
        obeyed = (self._gained(self.gains, chances) <= _TOLERANCE * at_stake).all()
        # Any prices on the switches give a ceiling on every equilibrium's total.
        ceiling = self._priced_worth(self.prices * (self.prices > 0)).max()
        return bool(obeyed and abs(ceiling - self.worth.dot(chances)) <= _TOLERANCE * ceiling)

    def _gained(self, gains: Decimals, chances: Decimals) -> Decimals:
        sums = np.full(len(self.prices), Decimal(0))
        np.add.at(sums, self.switch, gains * chances[self.cell])
        return sums

    def _priced_worth(self, prices: Decimals) -> Decimals:
        worth = self.worth.copy()
        np.subtract.at(worth, self.cell, self.gains * prices[self.switch])
        return worth
