"""Fractions in arrays, so that 0.9-0.15*6 is 0 and floor(s/3*3) is s.

Both parts are doubles. They are exact up to 2**53, and beyond that they round as doubles do.
"""

import math
import operator
from collections.abc import Callable
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from ludosheet.core import decimals
from ludosheet.core.chains.arrays import Floats, Integers
from ludosheet.core.errors import OutOfRange

_EXACT = 2**53
_TYPED_DIGITS = 15


class Ratios(NamedTuple):
    """Each part is an array, or one number for all. `below` is whole and positive."""

    above: Any
    below: Any = 1.0

    @classmethod
    def of(cls, number: int | Fraction) -> "Ratios":
        if max(abs(number.numerator), number.denominator) > _EXACT:
            return cls(float(number))
        return cls(float(number.numerator), float(number.denominator))

    def at(self, rows: Integers) -> "Ratios":
        return Ratios(*[part[rows] if type(part) is np.ndarray else part for part in self])

    def floats(self, size: int) -> Floats:
        values = self.above / self.below
        return values if type(values) is np.ndarray else np.full(size, values)


def fraction_of(number: float) -> int | Fraction:
    """A cell's number as it was meant: a typed decimal, or the result of a formula like =1/3."""
    typed = Fraction(*decimals.ratio(number))
    if len(str(abs(typed.numerator))) >= _TYPED_DIGITS:
        simple = typed.limit_denominator(10**6)
        typed = simple if float(simple) == number else typed
    return typed.numerator if typed.denominator == 1 else typed


def _common(a: Ratios, b: Ratios) -> tuple[Any, Any, Any]:
    """Both numerators, and the denominator that they then share."""
    if type(a.below) is float and type(b.below) is float:
        if a.below == b.below:
            return a.above, b.above, a.below
        below = float(math.lcm(int(a.below), int(b.below)))
        return a.above * (below / a.below), b.above * (below / b.below), below
    return a.above * b.below, b.above * a.below, a.below * b.below


def _tidy(above: Any, below: Any) -> Ratios:
    if isinstance(below, float):
        return Ratios(above, float(below)) if below <= _EXACT else Ratios(above / below)
    rounded = below > _EXACT
    return Ratios(np.where(rounded, above / below, above), np.where(rounded, 1.0, below))


def _level(operation: Callable[[Any, Any], Any]) -> Callable[[Ratios, Ratios], Ratios]:
    def result(a: Ratios, b: Ratios) -> Ratios:
        left, right, below = _common(a, b)
        return _tidy(operation(left, right), below)

    return result


def _test(operation: Callable[[Any, Any], Any]) -> Callable[[Ratios, Ratios], Ratios]:
    return lambda a, b: Ratios(operation(*_common(a, b)[:2]) * 1.0)


def _divisor(numbers: Any) -> Any:
    if not np.all(numbers):
        raise OutOfRange("it divides by zero. Guard the division, as in if(s=0, 0, 1/s).")
    return numbers


def _remainder(a: Any, b: Any) -> Any:
    if np.any(abs(a) > _EXACT):
        raise OutOfRange(
            "mod needs every digit of a number, and this one has over 15. Make it smaller."
        )
    return a % _divisor(b)


def _divided(a: Ratios, b: Ratios) -> Ratios:
    above, below = a.above * b.below * np.sign(_divisor(b.above)), a.below * abs(b.above)
    if np.any(below % 1):  # the divisor was rounded
        return Ratios(above / below)
    return _tidy(above, below)


def chosen(passes: Any, a: Ratios, b: Ratios) -> Ratios:
    if type(passes) is not np.ndarray:
        return a if passes else b
    same = type(a.below) is float and type(b.below) is float and a.below == b.below
    below = a.below if same else np.where(passes, a.below, b.below)
    return Ratios(np.where(passes, a.above, b.above), below)


OF_ONE: dict[str, Callable[[Ratios], Ratios]] = {
    "-": lambda a: Ratios(-a.above, a.below),
    "abs": lambda a: Ratios(abs(a.above), a.below),
    "floor": lambda a: Ratios(a.above // a.below),
    "ceil": lambda a: Ratios(-(-a.above // a.below)),
    "not": lambda a: Ratios(1.0 - a.above),
}
OF_TWO: dict[str, Callable[[Ratios, Ratios], Ratios]] = {
    "+": _level(operator.add),
    "-": _level(operator.sub),
    "*": lambda a, b: _tidy(a.above * b.above, a.below * b.below),
    "/": _divided,
    "mod": _level(_remainder),
    "min": _level(np.minimum),
    "max": _level(np.maximum),
    "and": _level(np.minimum),
    "or": _level(np.maximum),
    ">=": _test(operator.ge),
    ">": _test(operator.gt),
    "=": _test(operator.eq),
    "<>": _test(operator.ne),
    "<": _test(operator.lt),
    "<=": _test(operator.le),
}
