"""Bounds on a roll, from its rules alone: no total lies outside, though an end may not be reached.

They say whether exploding dice leave a roll without an end, which no finite table can show.
"""

import math
import operator
from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import Any, NamedTuple, TypeAlias

from ludosheet.core.notation.language.syntax import (
    Arithmetic,
    Clamp,
    Condition,
    Constant,
    Dice,
    Explode,
    Faces,
    Keep,
    Modifier,
    Reroll,
    Roll,
    Successes,
)

# Exact, or an infinity.
End: TypeAlias = Fraction | float


class Span(NamedTuple):
    least: Any
    most: Any

    def joined(self, other: "Span") -> "Span":
        return Span(min(self.least, other.least), max(self.most, other.most))


UNBOUNDED = Span(-math.inf, math.inf)


def combined(operation: Callable[[End, End], End], left: Span, right: Span) -> Span:
    """For an operation whose extremes lie at the corners."""
    corners = [operation(a, b) for a in left for b in right]
    return Span(min(corners), max(corners))


def product(a: End, b: End) -> End:
    """Zero times a total without an end is still zero."""
    return a * b if a and b else 0


def rough_span(roll: Roll) -> Span:
    """Of a sum of dice and numbers, without calculating it. Anything else is unbounded."""
    match roll:
        case Constant(value):
            return Span(value, value)
        case Dice(Constant(count), faces, modifiers):
            return term_span(Span(count, count), faces, modifiers)
        case Arithmetic(first, steps) if steps[0][0] in "+-":
            span = rough_span(first)
            for sign, operand in steps:
                least, most = rough_span(operand)
                more = Span(least, most) if sign == "+" else Span(-most, -least)
                span = Span(*map(operator.add, span, more))
            return span
    return UNBOUNDED


def term_span(count: Span, faces: Faces, modifiers: tuple[Modifier, ...]) -> Span:
    """Of the total of `count` dice."""
    for at, modifier in enumerate(modifiers):
        match modifier:
            case Explode(condition) if not condition.holds_within(*die_span(faces, modifiers[:at])):
                pass
            case Keep(_, number, drop):
                count = Span(*(max(n - number, 0) if drop else min(n, number) for n in count))
            case Explode(_, "once"):
                count = Span(count.least, 2 * count.most)
            case Explode(_, "separate"):
                count = Span(count.least, product(count.most, math.inf))
    return combined(product, count, die_span(faces, modifiers))


def die_span(faces: Faces, modifiers: Iterable[Modifier]) -> Span:
    """Of what any one die shows after the modifiers."""
    span = fresh = Span(faces.least, faces.most)
    for modifier in modifiers:
        match modifier:
            case Clamp(side, number):
                span = Span(*(max(n, number) if side == "min" else min(n, number) for n in span))
            case Successes(_, failure):
                span = Span(-1 if failure else 0, 1)
            case Reroll(condition, once):
                new = fresh if once else _without(fresh, condition)
                span = (_without(span, condition) or new or fresh).joined(new or fresh)
            case Explode(condition) if not condition.holds_within(*span):
                pass
            case Explode(condition, "compound", less):
                falls = condition.holds_within(fresh.least, less - 1)
                least = -math.inf if falls else span.least + min(fresh.least - less, 0)
                rises = condition.holds_within(less + 1, fresh.most)
                span = Span(least, math.inf if rises else span.most + max(fresh.most - less, 0))
            case Explode(_, _, less):
                span = span.joined(Span(*(n - less for n in fresh)))
    return span


def _without(span: Span, condition: Condition) -> Span | None:
    if condition.holds_throughout(*span):
        return None
    least, most = span
    for low, high in condition.stretches:
        least = high + 1 if low <= least <= high else least
        most = low - 1 if low <= most <= high else most
    return Span(least, most)


def outcomes_of_test(test: str, left: Span, right: Span) -> Span:
    """From 0 if the test can fail, to 1 if it can pass."""
    can = {
        "<": left.least < right.most,
        "=": left.least <= right.most and right.least <= left.most,
        ">": left.most > right.least,
    }
    fails = any(possible for sign, possible in can.items() if sign not in test)
    return Span(int(not fails), int(any(can[sign] for sign in test)))
