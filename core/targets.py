"""When a chance counts as having reached a target."""

from ludosheet.core.decimals import complement

TOLERANCE = 1e-12


def reached(target: float, chance: float, miss: float) -> bool:
    """Whether `chance`, whose complement is `miss`, reaches a target below 1.

    The smaller tail decides, with room for rounding. A target of 1 is for the rules to decide.
    """
    if target <= 0.5:
        return chance >= target * (1 - TOLERANCE)
    return miss <= complement(target) * (1 + TOLERANCE)
