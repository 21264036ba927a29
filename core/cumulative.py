"""Repeated rolls at a fixed rate."""

import math
from collections.abc import Callable, Iterator
from typing import Literal

from ludosheet.core import targets, work
from ludosheet.core.decimals import complement
from ludosheet.core.errors import OutOfRange

Method = Literal["exact", "fractional", "continuous"]

_MAX_ROLLS = 1e300
_MAX_SUMMED = 50
_SECONDS_A_SEARCH = 1e-3


def chance(rate: float, rolls: float, copies: int, method: Method) -> float:
    """The chance of at least `copies` successes."""
    if method == "continuous":
        return _poisson_tail(rate * max(rolls, 0), copies)
    if method == "exact":
        rolls = math.floor(rolls)
    if rolls <= copies - 1:
        return 0.0
    if copies == 1:
        return -math.expm1(rolls * log_miss(rate))
    return _chance_and_miss(rate, rolls, copies)[0]


def _chance_and_miss(rate: float, rolls: float, copies: int) -> tuple[float, float]:
    """Both tails of the binomial law, which the incomplete beta function extends to real rolls."""
    spare = rolls - (copies - 1)
    if rate <= 0.5 and copies <= _MAX_SUMMED and rate * rolls > copies - 1:
        # Here scipy raises a rounded 1 − rate to the power of the rolls, and loses digits.
        miss = term = math.exp(spare * log_miss(rate))
        for successes in range(1, copies):
            term *= rate * (spare + successes - 1) / successes
            miss += term
        return 1 - miss, miss
    from ludosheet.core.numerics import special

    if rate > 0.5:
        mirrored = spare, copies, complement(rate)
        return float(special.betaincc(*mirrored)), float(special.betainc(*mirrored))
    return float(special.betainc(copies, spare, rate)), float(special.betaincc(copies, spare, rate))


def _poisson_tail(mean: float, copies: int) -> float:
    if copies == 1:
        return -math.expm1(-mean)
    from ludosheet.core.numerics import special

    return float(special.gammainc(copies, mean))


def rolls_needed(rate: float, target: float, copies: int, method: Method) -> float:
    if target == 0:
        return 0
    if rate == 0:
        raise OutOfRange("rate: at a rate of 0 no number of rolls succeeds. Give a rate above 0.")
    if rate == 1 and method != "continuous":
        return copies
    if target == 1:
        raise OutOfRange("target: no number of rolls makes success certain. Try 99% or 99.9%.")
    if copies / rate > _MAX_ROLLS:
        raise OutOfRange("rate: it needs more rolls than a cell can hold. Give a larger rate.")
    if method == "continuous":
        return _poisson_mean(target, copies) / rate
    if copies == 1:
        return _rolls_for_one(rate, target, whole=method == "exact")
    return _rolls_for_many(rate, target, copies, whole=method == "exact")


def log_miss(chance: float) -> float:
    """log(1 − chance), to full precision at both ends."""
    if chance == 1:
        return -math.inf
    return math.log1p(-chance) if chance <= 0.5 else math.log(complement(chance))


def _poisson_mean(target: float, copies: int) -> float:
    if copies == 1:
        return -log_miss(target)
    from ludosheet.core.numerics import special

    if target <= 0.5:
        return float(special.gammaincinv(copies, target))
    return float(special.gammainccinv(copies, complement(target)))


def _rolls_for_one(rate: float, target: float, whole: bool) -> float:
    if not whole:
        return log_miss(target) / log_miss(rate)
    if target <= 0.5:
        allowed = math.log1p(-target * (1 - targets.TOLERANCE))
    else:
        allowed = log_miss(target) + targets.TOLERANCE
    return max(1, math.ceil(allowed / log_miss(rate)))


def _rolls_for_many(rate: float, target: float, copies: int, whole: bool) -> float:
    reached = targets.reached if whole else _reached_exactly
    return least(
        lambda rolls: reached(target, *_chance_and_miss(rate, rolls, copies)), copies - 1, whole
    )


def _reached_exactly(target: float, chance: float, miss: float) -> bool:
    return chance >= target if target <= 0.5 else miss <= complement(target)


def least(enough: Callable[[float], bool], too_few: float, whole: bool) -> float:
    """The least number above `too_few` that is enough, by doubling and then halving."""
    work.spend_at_once(_SECONDS_A_SEARCH, "target: there are too many to search for. Give fewer.")
    low, high = float(too_few), 2.0 * too_few + 1
    while not enough(high):
        if high > _MAX_ROLLS:
            raise OutOfRange("rate: it needs more rolls than can be counted. Give a larger rate.")
        low, high = high, 2 * high
    while low < (middle := (low + high) // 2 if whole else (low + high) / 2) < high:
        low, high = (low, middle) if enough(middle) else (middle, high)
    return int(high) if whole else high


def rate_needed(rolls: int, target: float, copies: int) -> float:
    if target == 0:
        return 0.0
    if rolls < copies:
        raise OutOfRange(f"rolls: no rate is enough with so few. Give at least {copies:,}.")
    if target == 1:
        return 1.0
    if copies == 1:
        return -math.expm1(log_miss(target) / rolls)
    return least(
        lambda rate: _reached_exactly(target, *_chance_and_miss(rate, float(rolls), copies)),
        0,
        whole=False,
    )


def first_successes(rate: float, rolls: int) -> Iterator[tuple[int, float, float]]:
    """Each roll, the chance that it is the first success, and the chance of one by then."""
    step, waiting = log_miss(rate), 1.0
    for roll in range(1, rolls + 1):
        yield roll, waiting * rate, -math.expm1(roll * step)
        waiting = math.exp(roll * step)
