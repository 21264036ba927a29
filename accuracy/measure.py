"""How correct digits are counted, and the grids that they are counted on."""

import math
import sys
from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

import mpmath

mpmath.mp.dps = 60

CLOSED_FORM, COMPUTED = 13, 11


class Trial(NamedTuple):
    """`points` yields (arguments, our result, the true one), the last a Fraction or an mpf."""

    function: str
    oracle: str
    goal: int
    points: Iterable


def correct_digits(ours, true):
    """By relative error. Below the smallest normal double, only the absolute error counts."""
    true = real(true)
    error = abs(mpmath.mpf(ours) - true) / max(abs(true), sys.float_info.min)
    return 16.0 if error == 0 else min(16.0, float(-mpmath.log10(error)))


def real(number):
    if isinstance(number, Fraction):
        return mpmath.mpf(number.numerator) / number.denominator
    return mpmath.mpf(number)


def typed(number):
    """The decimal that a double stands for, exactly."""
    return Fraction(repr(number))


def even(first, last, points):
    return [float(f"{first + (last - first) * k / (points - 1):.6g}") for k in range(points)]


def logarithmic(first, last, points):
    powers = even(math.log10(first), math.log10(last), points)
    return [float(f"{10**power:.6g}") for power in powers]
