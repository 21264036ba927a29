"""Doubles read as the decimals that people typed: 0.1 is 1/10."""

import math
from collections.abc import Iterable
from decimal import Decimal

_EXACT_WHOLE = 2.0**53


def ratio(number: float) -> tuple[int, int]:
    """Numerator and denominator of the shortest decimal that gives this double."""
    if number.is_integer() and -_EXACT_WHOLE <= number <= _EXACT_WHOLE:
        return int(number), 1
    return Decimal(repr(number)).as_integer_ratio()


def scaled_to_whole(numbers: Iterable[float]) -> tuple[list[int], int]:
    """The numbers as whole numerators over one denominator."""
    ratios = [ratio(number) for number in numbers]
    scale = math.lcm(*[denominator for _, denominator in ratios])
    return [numerator * (scale // denominator) for numerator, denominator in ratios], scale


def complement(chance: float) -> float:
    """1 − chance. Plain subtraction gets 1 − 0.99999 wrong from the twelfth digit."""
    if chance > 0.9 and len(typed := repr(chance)) <= len("0.") + 15:
        return float(1 - Decimal(typed))
    return 1.0 - chance
