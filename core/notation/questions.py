"""What can be asked of a roll. Each answer follows explosions as far as it needs."""

import bisect
import math
import sys
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ludosheet.core import targets, work
from ludosheet.core.cache import cached
from ludosheet.core.errors import LudoError, OutOfRange
from ludosheet.core.notation import limits
from ludosheet.core.notation.distributions import arithmetic
from ludosheet.core.notation.distributions.distribution import Distribution
from ludosheet.core.notation.distributions.weights import Weights
from ludosheet.core.notation.evaluation import evaluated
from ludosheet.core.notation.language.bounds import Span, outcomes_of_test
from ludosheet.core.notation.language.cursor import named
from ludosheet.core.notation.language.parser import parse
from ludosheet.core.notation.language.syntax import Test

MAX_ROWS = 100_000
TABLE_TAIL = 1e-12

# The last is as far as doubles reach.
_CUTOFFS = (1e-36, 1e-72, 1e-150, 1e-322)
# What is left out is at most the cutoff for each die, so this leaves 14 digits for 10,000 dice.
_MARGIN = 1e18


class Odds(NamedTuple):
    """A distribution, and the smallest chance that it gives in full precision."""

    roll: Distribution
    trusted: float


def chance(dice: str, value: float, test: Test) -> float:
    for roll, trusted in _deepening(dice):
        weights, (start, stop) = roll.weights, _place(roll, value)
        parts = (("<", weights[:start]), ("=", weights[start:stop]), (">", weights[stop:]))
        passing = sum(float(part.sum()) for sign, part in parts if sign in test)
        failing = sum(float(part.sum()) for sign, part in parts if sign not in test)
        result = passing / (passing + failing)
        if result >= trusted or (not result and _ruled_out(roll, value, test)):
            break
    return _flushed(result)


def mean(dice: str) -> float:
    for roll, trusted in _deepening(dice):
        result, size = _mean(roll, roll.totals), _mean(roll, np.abs(roll.totals))
        if size >= trusted * _reach(roll):
            break
    # What is left when the two signs cancel is rounding error.
    return _flushed(result) if abs(result) > 2e-15 * size else 0.0


def deviation(dice: str) -> float:
    for roll, trusted in _deepening(dice):
        # From the likeliest total, in whole numbers, so that a large constant costs no digits.
        whole, part = np.divmod(roll.numerators, roll.denominators)
        totals = (whole - whole[roll.weights.argmax()]) + part / roll.denominators
        totals -= totals[roll.weights.argmax()]
        variance = _mean(roll, (totals - _mean(roll, totals)) ** 2)
        if variance >= trusted * _reach(roll) ** 2:
            break
    return math.sqrt(_flushed(variance))


def quantile(dice: str, target: float) -> float:
    """The least total such that it or less has the target chance."""
    if target in (0, 1):
        return _extreme(dice, int(target))
    for roll, trusted in _deepening(dice):  # noqa: B007
        if min(target, 1 - target) >= trusted:
            break
    below, onward = roll.below(), roll.onward()
    at = bisect.bisect_left(
        range(1, len(below)),
        True,
        key=lambda i: targets.reached(target, below[i] / below[-1], onward[i] / below[-1]),
    )
    return float(roll.totals[at])


def table(dice: str) -> list[list[float]]:
    """Total, chance, chance of at least and chance of at most."""
    for roll, trusted in _deepening(dice):
        below, onward = roll.below(), roll.onward()
        at_least, at_most = onward[:-1] / onward[0], below[1:] / below[-1]
        chances = roll.weights / below[-1]
        no_least, no_most = map(math.isinf, roll.span)
        tail = TABLE_TAIL / max(no_least + no_most, 1)
        shown = (at_most >= tail * no_least) & (at_least >= tail * no_most)
        if chances[shown].min() >= trusted:
            break
    if (rows := int(shown.sum())) > MAX_ROWS:
        raise OutOfRange(
            f"dice: the table would have {rows:,} rows, and {MAX_ROWS:,} is the limit. "
            "Ask ROLL_PROB for the totals that you need."
        )
    work.spend_at_once(4e-6 * rows, limits.REFUSAL)
    columns = np.column_stack([roll.totals, chances, at_least, at_most])[shown]
    columns[np.abs(columns) < sys.float_info.min] = 0
    return columns.tolist()  # type: ignore[no-any-return]


def versus(dice: str, other: str) -> list[float]:
    """The chances that `dice` rolls higher than `other`, the same, and lower."""
    for (ours, trusted), (theirs, also) in zip(
        _deepening(dice), _deepening(other, "other"), strict=True
    ):
        ways = arithmetic.contest(ours, theirs)
        chances = [each / math.fsum(ways.values()) for each in ways.values()]
        possible = [outcomes_of_test(sign, ours.span, theirs.span).most for sign in ways]
        if all(p >= max(trusted, also) for p, can in zip(chances, possible, strict=True) if can):
            break
    return [_flushed(each) for each in chances]


def _deepening(dice: str, name: str = "dice") -> Iterator[Odds]:
    for cutoff in _CUTOFFS:
        try:
            roll = _distribution(dice, cutoff)
        except LudoError as error:
            raise named(error, name) from None
        work.spend_at_once(3e-8 * len(roll.weights), limits.REFUSAL)
        yield Odds(roll, cutoff * _MARGIN if roll.bounds else 0.0)


@cached
def _distribution(dice: str, cutoff: float) -> Distribution:
    return evaluated(parse(dice), cutoff)


def _place(roll: Distribution, value: float) -> tuple[int, int]:
    """The slice of totals that equal the value, which may be off by rounding, like 0.1*3."""
    totals = roll.totals
    at = int(totals.searchsorted(value))
    near = min(max(at - 1, 0), min(at, len(totals) - 1), key=lambda i: abs(totals[i] - value))
    blur = 1e-14 * abs(value) if not value.is_integer() else 0
    return (near, near + 1) if abs(totals[near] - value) <= blur else (at, at)


def _ruled_out(roll: Distribution, value: float, test: Test) -> bool:
    return not outcomes_of_test(test, Span(*map(float, roll.span)), Span(value, value)).most


def _extreme(dice: str, end: int) -> float:
    """The least total if `end` is 0, and the greatest if it is 1."""
    found = []
    for roll, _ in _deepening(dice):
        found.append(roll.seen[end])
        if math.isinf(roll.span[end]) or found[-1] == roll.span[end]:
            break
    # A bound that is never reached, like 6 in 4d6!kl1, shows as an end that has stopped moving.
    if math.isinf(roll.span[end]) or (found[-1] != roll.span[end] and found[-1] != found[0]):
        raise OutOfRange(
            "target: the dice explode or the rounds can go on, and no "
            f"{'greatest' if end else 'least'} total can be given. "
            f"Give a target {'below 1' if end else 'above 0'}."
        )
    return float(found[-1])


def _mean(roll: Distribution, values: Weights) -> float:
    return float((roll.weights * values).sum() / roll.weights.sum())


def _reach(roll: Distribution) -> float:
    """About how large the totals that were left out are."""
    return max(*(float(abs(end)) for end in roll.seen), 1.0)


def _flushed(number: float) -> float:
    """A cell cannot hold less than the smallest normal double."""
    return number if abs(number) >= sys.float_info.min else 0.0
