"""When a chance counts as having reached a target."""

from collections.abc import Callable

from ludosheet.core.decimals import complement

TOLERANCE = 1e-12


def reached(target: float, chance: float, miss: float) -> bool:
    """Whether `chance`, whose complement is `miss`, reaches a target below 1.

    The smaller tail decides, with room for rounding. A target of 1 is for the rules to decide.
    """
    if target <= 0.5:
        return chance >= target * (1 - TOLERANCE)
    return miss <= complement(target) * (1 + TOLERANCE)


def first(is_enough: Callable[[int], bool], low: int, high: int) -> int:
    """The least whole number from `low` that is enough, or else `high`.

    `bisect` would do, but in a browser it counts only to 2³¹.
    """
    while low < high:
        middle = (low + high) // 2
        low, high = (low, middle) if is_enough(middle) else (middle + 1, high)
    return low
