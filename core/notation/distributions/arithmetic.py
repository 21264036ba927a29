"""Arithmetic on the totals of independent rolls. It is exact: 1d6/3*3 is 1d6."""

import math
import operator
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction

import numpy as np

from ludosheet.core import work
from ludosheet.core.errors import OutOfRange
from ludosheet.core.notation import limits
from ludosheet.core.notation.distributions.distribution import Distribution, require_exact
from ludosheet.core.notation.distributions.lattice import Lattice
from ludosheet.core.notation.distributions.weights import FAINT, Integers, Weights, rescaled
from ludosheet.core.notation.language import bounds
from ludosheet.core.notation.language.bounds import End, Span
from ludosheet.core.notation.language.syntax import Condition

_MAX_PAIRS = 7_000_000
_PRODUCTS_A_PAIR = 500  # steps of a convolution in the time that sorting takes for one pair
_MAX_COMMON_DENOMINATOR = 10_000


def negated(roll: Distribution) -> Distribution:
    limits.make_room(len(roll.weights))
    span = roll.bounds and Span(-roll.bounds.most, -roll.bounds.least)
    return Distribution(-roll.numerators[::-1], roll.denominators[::-1], roll.weights[::-1], span)


def floor(roll: Distribution) -> Distribution:
    span = roll.bounds and Span(*(x if math.isinf(x) else math.floor(x) for x in roll.bounds))
    whole = roll.numerators // roll.denominators
    return Distribution.gathered(whole, np.ones_like(whole), roll.weights, span)


def ceiling(roll: Distribution) -> Distribution:
    return negated(floor(negated(roll)))


def absolute(roll: Distribution) -> Distribution:
    least, most = roll.span
    span = roll.bounds and Span(max(least, -most, 0), max(most, -least))
    return Distribution.gathered(np.abs(roll.numerators), roll.denominators, roll.weights, span)


def added(a: Distribution, b: Distribution) -> Distribution:
    span = _bounds(operator.add, a, b)
    if len(b.weights) == 1 and b.denominators[0] == 1 and a.whole:
        work.spend(1e-5 + 1e-8 * len(a.weights))
        totals = a.numerators + b.numerators
        require_exact(max(-totals[0], totals[-1]))
        return Distribution(totals, a.denominators, a.weights, span)
    if scale := _scale_to_convolve(a, b):
        return unscaled(_scaled(a, scale).plus(_scaled(b, scale)), scale, span)
    weights = _paired_weights(a, b)
    numerators = _paired(a.numerators, b.denominators) + _paired(a.denominators, b.numerators)
    return Distribution.gathered(numerators, _paired(a.denominators, b.denominators), weights, span)


def subtracted(a: Distribution, b: Distribution) -> Distribution:
    return added(a, negated(b))


def multiplied(a: Distribution, b: Distribution) -> Distribution:
    weights = _paired_weights(a, b)
    return Distribution.gathered(
        _paired(a.numerators, b.numerators),
        _paired(a.denominators, b.denominators),
        weights,
        _bounds(bounds.product, a, b),
    )


def divided(a: Distribution, b: Distribution) -> Distribution:
    _require_divisor(b)
    span = b.bounds and Span(*(0 if math.isinf(x) else 1 / Fraction(x) for x in b.bounds[::-1]))
    signed = b.denominators * np.sign(b.numerators)
    return multiplied(a, Distribution.gathered(signed, np.abs(b.numerators), b.weights, span))


def remainder(a: Distribution, b: Distribution) -> Distribution:
    """With the sign of `b`, as in a spreadsheet."""
    _require_divisor(b)
    weights = _paired_weights(a, b)
    left = _paired(a.numerators, b.denominators) % _paired(a.denominators, b.numerators)
    result = Distribution.gathered(left, _paired(a.denominators, b.denominators), weights, None)
    if not (a.bounds or b.bounds):
        return result
    least, most = min(b.span.least, 0), max(b.span.most, 0)
    return replace(
        result, bounds=Span(least, min(most, a.span.most) if a.span.least >= 0 else most)
    )


def _require_divisor(b: Distribution) -> None:
    if not b.numerators.all() or (b.bounds and b.bounds.least <= 0 <= b.bounds.most):
        raise OutOfRange(
            "the roll may divide by zero. Keep the divisor away from 0, as in 1d20/max(1d4-1, 1)."
        )


def higher(a: Distribution, b: Distribution) -> Distribution:
    """Each total of one roll stands when the other is below it. Ties go to `a`."""
    from_a = b.below()[np.searchsorted(b.totals, a.totals, side="right")]
    from_b = a.below()[np.searchsorted(a.totals, b.totals, side="left")]
    beaten = np.concatenate([from_a, from_b])
    weights = np.maximum(np.concatenate([a.weights, b.weights]) * beaten, FAINT)
    return Distribution.gathered(
        np.concatenate([a.numerators, b.numerators])[beaten > 0],
        np.concatenate([a.denominators, b.denominators])[beaten > 0],
        weights[beaten > 0],
        _bounds(max, a, b),
    )


def lower(a: Distribution, b: Distribution) -> Distribution:
    return negated(higher(negated(a), negated(b)))


def contest(a: Distribution, b: Distribution) -> dict[str, float]:
    """The weights of `a` being higher than `b`, equal to it, and lower. 0 means impossible."""
    start = np.searchsorted(b.totals, a.totals, side="left")
    stop = np.searchsorted(b.totals, a.totals, side="right")
    level = np.append(b.weights, 0)[start] * (stop > start)
    sides = {">": b.below()[start], "=": level, "<": b.onward()[stop]}
    return {
        sign: max(float((a.weights * weights).sum()), FAINT * bool(weights.any()))
        for sign, weights in sides.items()
    }


def compared(test: str, a: Distribution, b: Distribution) -> Distribution:
    work.spend(1e-4 + 1e-7 * (len(a.weights) + len(b.weights)))
    sides = contest(a, b)
    passing = sum(weight for sign, weight in sides.items() if sign in test)
    failing = sum(weight for sign, weight in sides.items() if sign not in test)
    span = bounds.outcomes_of_test(test, a.span, b.span) if a.bounds or b.bounds else None
    return _outcomes(passing, failing, span)


def among(roll: Distribution, condition: Condition) -> Distribution:
    work.spend(1e-4 + 3e-8 * len(roll.weights) * len(condition.stretches))
    holds = condition.holds(roll.totals)
    span = roll.bounds and Span(0, int(condition.holds_within(*roll.bounds)))
    return _outcomes(roll.weights[holds].sum(), roll.weights[~holds].sum(), span)


def opposite(test: Distribution) -> Distribution:
    return subtracted(Distribution.certain(1), test)


def unscaled(lattice: Lattice, scale: int, span: Span | None) -> Distribution:
    whole = Distribution.of_lattice(lattice, span)
    if scale == 1:
        return whole
    return Distribution.gathered(whole.numerators, whole.denominators * scale, whole.weights, span)


def _outcomes(passing: float, failing: float, span: Span | None) -> Distribution:
    weights = np.array([failing, passing])
    possible = np.flatnonzero(weights).astype(np.int64)
    return Distribution(possible, np.ones_like(possible), rescaled(weights[possible])[0], span)


def _bounds(operation: Callable[[End, End], End], a: Distribution, b: Distribution) -> Span | None:
    return bounds.combined(operation, a.span, b.span) if a.bounds or b.bounds else None


def _scale_to_convolve(a: Distribution, b: Distribution) -> int | None:
    """A common denominator, if the totals lie close enough over it for a convolution to pay."""
    denominators = np.concatenate([a.denominators, b.denominators])
    if denominators.max() > _MAX_COMMON_DENOMINATOR:
        return None
    scale = math.lcm(*np.flatnonzero(np.bincount(denominators)).tolist())
    if scale > _MAX_COMMON_DENOMINATOR:
        return None
    wide_a, wide_b = (scale * float(np.ptp(roll.totals)) + 1 for roll in (a, b))
    dense = wide_a * wide_b <= _PRODUCTS_A_PAIR * len(a.weights) * len(b.weights)
    return scale if dense and wide_a + wide_b <= limits.MAX_TOTALS else None


def _scaled(roll: Distribution, scale: int) -> Lattice:
    return Lattice.gathered(roll.scaled_totals(scale), roll.weights)


def _paired_weights(a: Distribution, b: Distribution) -> Weights:
    pairs = len(a.weights) * len(b.weights)
    work.spend(3e-8 * pairs if pairs <= _MAX_PAIRS else math.inf)
    return np.maximum(np.outer(a.weights, b.weights).ravel(), FAINT)


def _paired(a: Integers, b: Integers) -> Integers:
    require_exact(int(np.abs(a).max()) * int(np.abs(b).max()))
    return np.outer(a, b).ravel()
