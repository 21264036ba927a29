"""Collecting a set of items, when a roll gives at most one.

Inclusion-exclusion has a term for every subset, and its terms cancel when rolls are few. So we
use instead that the chance of the whole set after n rolls is

    n! × the coefficient of zⁿ in  eᶻ × ∏ (1 − e^(−rate × z)),

and take that coefficient by Cauchy's integral. On the circle through the saddle point the
integrand is one narrow hump, so nothing cancels, and a few dozen nodes give full precision
however many the items and the rolls.
"""

import math
import sys
from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from ludosheet.core import cumulative, targets, work
from ludosheet.core.errors import OutOfRange
from ludosheet.core.numerics import special

Complexes = NDArray[np.complex128]

MAX_RATES = 50_000  # different ones; each takes memory at every node
_NODES = (np.arange(64) + 0.5) / 64
_WHOLE_ROLLS = 1e12  # below this, one roll more shows in the chance
_SECONDS_A_CHANCE, _SECONDS_A_RATE = 4e-4, 2e-5
_TOO_MANY = "rates: there are too many different rates. Round them, or split the set."


class ItemSet:
    """`items` items at each of the `rates`."""

    def __init__(self, rates: Sequence[float], items: int) -> None:
        total = math.fsum(rates) * items
        if total > 1 + targets.TOLERANCE:
            raise OutOfRange(
                f"rates: they add up to {100 * total:.13g}%, but a roll gives at most one item. "
                "Give rates that add up to 100% or less, with fractions in full (1/6)."
            )
        self._rates, repeats = np.unique(rates, return_counts=True)
        if len(self._rates) > MAX_RATES:
            raise OutOfRange(_TOO_MANY)
        self._repeats = repeats * float(items)
        self._size = len(rates) * items
        self._rarest = min(rates)

    def chance(self, rolls: int) -> float:
        self._spend(chances=1)
        return self._chance_and_miss(float(rolls))[0]

    def rolls_needed(self, target: float) -> float:
        for_rarest = cumulative.rolls_needed(self._rarest, target, 1, "exact")
        if self._size == 1 or target == 0:
            return for_rarest
        self._spend(chances=10 - 2 * math.log2(self._rarest))

        def enough(rolls: float) -> bool:
            return targets.reached(target, *self._chance_and_miss(rolls))

        too_few = max(for_rarest, self._size) - 1
        if len(self._rates) == 1:
            # Were the items independent, the set would come only a few rolls sooner.
            each_missed = -math.expm1(math.log(target) / self._size)
            near = max(math.log(each_missed) // cumulative.log_miss(self._rarest) - 1, too_few)
            if near < _WHOLE_ROLLS and not enough(near):
                return int(near + cumulative.least(lambda more: enough(near + more), 0, whole=True))
        return cumulative.least(enough, too_few, whole=True)

    def _spend(self, chances: float) -> None:
        work.spend_at_once(
            chances * (_SECONDS_A_CHANCE + _SECONDS_A_RATE * len(self._rates)), _TOO_MANY
        )

    def _chance_and_miss(self, rolls: float) -> tuple[float, float]:
        """The smaller is calculated, so both keep their digits."""
        if rolls < self._size or self._rarest * rolls < sys.float_info.min:
            return 0.0, 1.0
        if self._size == 1:
            log_miss = rolls * cumulative.log_miss(self._rarest)
            return -math.expm1(log_miss), math.exp(log_miss)
        with np.errstate(over="ignore", divide="ignore"):
            mean_missing = float(self._repeats @ np.exp(rolls * np.log1p(-self._rates)))
        if mean_missing < sys.float_info.epsilon:  # too rare for two to be missing at once
            return 1 - mean_missing, mean_missing
        if mean_missing < 0.5:
            shift = -math.log1p(-self._rarest)
            miss = _coefficient(rolls, shift, lambda z: np.log(-np.expm1(self._log_product(z))))
            return 1 - miss, miss
        chance = _coefficient(rolls, self._saddle(rolls), self._log_product)
        return chance, 1 - chance

    def _log_product(self, z: Complexes) -> Complexes:
        powers = -np.outer(self._rates, z)
        logs = np.where(powers.real < -1, special.log1p(-np.exp(powers)), np.log(-np.expm1(powers)))
        return np.asarray(self._repeats @ logs)

    def _saddle(self, rolls: float) -> float:
        """log(radius / rolls). Half a roll is added, or with no roll to spare the radius is 0."""
        shortfall = 0.0
        for _ in range(self._size.bit_length() + 4):  # each step halves the error
            means = self._rates * (rolls + 0.5 - shortfall)
            shortfall = float(self._repeats @ (1 / special.exprel(means)))
        return math.log1p((0.5 - shortfall) / rolls)


def _coefficient(n: float, shift: float, log_factor: Callable[[Complexes], Complexes]) -> float:
    """n! × the coefficient of zⁿ in eᶻ × factor(z), on the circle of radius n × e^shift."""
    radius = n * math.exp(shift)
    # Past this angle the integrand is under e⁻¹⁰⁰ of its peak.
    arc = 2 * math.asin(min(1, 10 / math.sqrt(radius)))
    u = np.asarray(shift + 1j * arc * _NODES, np.complex128)
    integrand = np.exp(_exp_past_linear(u) * n + log_factor(np.asarray(n * np.exp(u))))
    return float(integrand.real.mean()) * (arc / math.pi * _scaled_factorial(n))


def _exp_past_linear(u: Complexes) -> Complexes:
    """eᵘ − 1 − u, by its series where subtracting would lose digits."""
    series = np.polyval([1 / math.factorial(power) for power in range(16, 1, -1)], u) * u * u
    return np.where(abs(u) < 0.5, series, np.expm1(u) - u)


def _scaled_factorial(n: float) -> float:
    """n! eⁿ / nⁿ, by Stirling's series for large n."""
    if n < 100:
        return math.factorial(int(n)) / math.pow(n, n) * math.exp(n)
    x = 1 / n
    return math.sqrt(math.tau) * math.sqrt(n) * math.exp(x / 12 - x**3 / 360 + x**5 / 1260)
