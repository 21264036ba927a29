"""A roll made many times: the sum of so many, and how many it takes to reach a total."""

import math
from collections.abc import Iterator
from fractions import Fraction

import numpy as np

from ludosheet.core import work
from ludosheet.core.notation import limits
from ludosheet.core.notation.distributions import arithmetic
from ludosheet.core.notation.distributions.distribution import (
    Distribution,
    common_denominator,
    require_exact,
)
from ludosheet.core.notation.distributions.lattice import Lattice, Share, mixture
from ludosheet.core.notation.distributions.weights import (
    FAINT,
    SECONDS_A_PRODUCT,
    Integers,
    Weights,
    with_faint,
)
from ludosheet.core.notation.language import bounds
from ludosheet.core.notation.language.bounds import Span

# How many times, rising, each number with its weight.
Counts = list[tuple[int, float]]

_MAX_GAP = 200  # between totals, on average, for a lattice to pay
_LIFT = 2.0**500  # keeps rare sums clear of slow subnormal numbers


def sums(worth: Lattice, counts: Counts, cutoff: float) -> Iterator[Share]:
    """Each builds on the one before."""
    total, rolled = None, 0
    for done, (count, weight) in enumerate(counts, start=1):
        more = worth.repeated(count - rolled, cutoff)
        total, rolled = more if total is None else total.plus(more).trimmed(cutoff), count
        work.require(limits.SECONDS_A_TOTAL * len(total) * (len(counts) - done))
        yield weight, total


def repeated(roll: Distribution, counts: Counts, times: Span | None, cutoff: float) -> Distribution:
    """`times` bounds the counts, if some are left out."""
    span = None
    if times or roll.bounds:
        times = times or Span(counts[0][0], counts[-1][0])
        span = bounds.combined(bounds.product, times, roll.span)
    scale = common_denominator([roll])
    totals = roll.scaled_totals(scale)
    step = int(np.gcd.reduce(totals)) or 1
    if np.ptp(totals) // step > _MAX_GAP * len(totals):
        shares = [(weight, _sparse_sum(roll, count)) for count, weight in counts]
        return Distribution.mixed(shares, span)
    one = Lattice.gathered(totals // step, roll.weights)
    endless = roll.span.most == math.inf
    whole = Distribution.of_lattice(mixture(list(sums(one, counts, cutoff * endless))), span)
    if step == scale == 1:
        return whole
    require_exact(step * np.abs(whole.totals).max())
    over = whole.denominators * scale
    return Distribution.gathered(whole.numerators * step, over, whole.weights, span)


def _sparse_sum(roll: Distribution, count: int) -> Distribution:
    total = Distribution.certain(0)
    for _ in range(count):
        total = arithmetic.added(total, roll)
    return total


def rounds(roll: Distribution, target: Distribution, cutoff: float) -> Distribution:
    """For a roll that is never negative, and not always 0. Rolls of 0 change no sum, so they are
    left out at first, and then spread among the others."""
    scale = common_denominator([roll])
    totals = roll.scaled_totals(scale)
    step, hit = int(np.gcd.reduce(totals)), totals > 0
    work.spend(5e-6 * len(target.weights))
    needs = [max(math.ceil(Fraction(total * scale, step)), 0) for total in target.exact_totals()]
    limits.make_room(needs[-1] + 1)
    hits, misses = float(roll.weights[hit].sum()), float(roll.weights[~hit].sum())
    wanted = np.bincount(needs, target.weights / target.weights.sum()).astype(float)
    chances = _hits_needed(totals[hit] // step, roll.weights[hit] / hits, wanted)
    endless = bool(misses and needs[-1])
    if endless:
        chances = _with_misses(chances, hits / (hits + misses), misses / (hits + misses), cutoff)
    span = None
    if endless or roll.bounds or target.bounds:
        least, most = roll.span
        span = Span(_rolls_for(target.span.least, most), _rolls_for(target.span.most, least))
    (possible,) = chances.nonzero()
    return Distribution.of_lattice(Lattice.gathered(possible, chances[possible]), span)


def _rolls_for(target: bounds.End, each: bounds.End) -> float:
    if target <= 0:
        return 0
    if each <= 0 or target == math.inf:
        return math.inf
    return 1 if each == math.inf else math.ceil(Fraction(target) / Fraction(each))


def _hits_needed(sizes: Integers, chances: Weights, wanted: Weights) -> Weights:
    """At n, the chance that the n-th hit is the one that reaches the target. `wanted` has the
    chance of each target. The state is the chance of each amount that is still short."""
    farthest = len(wanted) - 1
    sizes = np.minimum(sizes, max(farthest, 1))
    least, most = int(sizes[0]), int(sizes[-1])
    falling = np.bincount(most - sizes, chances)
    needed = np.zeros(-(-farthest // least) + 1)
    needed[0] = wanted[0]
    short, lowest = wanted[1:] * _LIFT, 1
    for count in range(1, len(needed)):
        (held,) = (short > FAINT * _LIFT / 2**20).nonzero()
        if not len(held):
            break
        short, lowest = short[held[0] : held[-1] + 1], lowest + int(held[0])
        work.spend(2e-5 + len(short) * (2e-8 + SECONDS_A_PRODUCT * len(falling)))
        short, lowest = np.convolve(short, falling), lowest - most
        reached = max(1 - lowest, 0)
        needed[count] = short[:reached].sum() / _LIFT
        short, lowest = short[reached:], lowest + reached
    # Every number of hits from the fewest to the most is possible, however rare.
    (targets,) = wanted.nonzero()
    opened = np.bincount(-(-targets // most), minlength=len(needed) + 1)
    closed = np.bincount(-(-targets // least) + 1, minlength=len(needed) + 1)
    return with_faint(needed, (opened - closed).cumsum()[:-1] > 0)


def _with_misses(needed: Weights, hit: float, miss: float, cutoff: float) -> Weights:
    """The k-th hit comes on roll n with the chance C(n−1, k−1) hit^k miss^(n−k). Each k's chances
    come from those of the k before, with their exponents held apart so that none underflows."""
    log_miss = math.log1p(-hit) if hit < 0.5 else math.log(miss)
    last = max(int(np.flatnonzero(needed > FAINT).max(initial=0)), 1)
    length = max(_enough_rolls(last, hit, log_miss, cutoff), len(needed))
    limits.make_room(length)
    work.spend(last * (2e-5 + 3e-8 * length))
    missed = np.arange(float(length))
    whole, part = np.divmod(missed * (log_miss / math.log(2)), 1)
    mantissas, exponents = np.exp2(part), whole.astype(np.int32)
    chances = np.zeros(length + last + 1)
    for count in range(1, last + 1):
        ways = (missed + (count - 1)) / (count - 1) if count > 1 else 1
        mantissas, more = np.frexp(mantissas * hit * ways)
        exponents += more
        if needed[count] > FAINT:
            chances[count : count + length] += np.ldexp(mantissas * needed[count], exponents)
    chances = chances[: length + 1]
    fewest = int(np.flatnonzero(needed[1:])[0]) + 1
    chances[0], chances[fewest:] = needed[0], np.maximum(chances[fewest:], FAINT)
    return chances[: max(np.flatnonzero(chances >= cutoff)[-1], fewest) + 1]


def _enough_rolls(hits: int, hit: float, log_miss: float, cutoff: float) -> int:
    """So many that having at most that many hits is rarer than the cutoff, by Chernoff's bound."""
    rolls = hits / hit + 1
    while rolls <= limits.MAX_TOTALS:
        share = hits / rolls
        surprise = hits * math.log(share / hit) + (rolls - hits) * (math.log1p(-share) - log_miss)
        if surprise > -math.log(cutoff):
            return math.ceil(rolls)
        rolls = rolls * 1.1 + 1
    return limits.MAX_TOTALS + 1
