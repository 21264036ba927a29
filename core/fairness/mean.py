"""The exact test of the rolls' sum: does the die roll high or low?"""

import math
from collections.abc import Sequence

import numpy as np

from ludosheet.core.cache import cached
from ludosheet.core.numerics import special

_MAX_COUNTED_TERMS = 100
_DEVIATIONS_TO_UNDERFLOW = 40
_PERIOD_IN_DEVIATIONS, _MAX_FREQUENCIES = 80, 400


@cached
def p_value(counts: Sequence[int]) -> float:
    """The chance that a fair die's sum lies at least this far from its mean, on either side."""
    rolls, faces = sum(counts), len(counts)
    span = rolls * (faces - 1)
    total = sum(pips * count for pips, count in enumerate(counts))  # with faces from 0
    low = min(total, span - total)
    if span - 2 * low <= 1:
        return 1.0
    gap, deviation = (span - 2 * low) / 2, math.sqrt(rolls * (faces**2 - 1) / 12)
    if gap > _DEVIATIONS_TO_UNDERFLOW * deviation:
        return 0.0
    if low // faces <= _MAX_COUNTED_TERMS:
        return 2 * _ways_up_to(low, rolls, faces) / int(faces**rolls)
    return min(2 * _lower_tail(gap, deviation, rolls, faces), 1.0)


def _ways_up_to(total: int, rolls: int, faces: int) -> int:
    """By inclusion and exclusion of the rolls that would pass the top face."""
    return sum(
        (-1) ** over * math.comb(rolls, over) * math.comb(total - over * faces + rolls, rolls)
        for over in range(total // faces + 1)
    )


def _lower_tail(gap: float, deviation: float, rolls: int, faces: int) -> float:
    """The chance of a sum at least `gap` under its mean: a convolution, by Fourier's inversion.

    The die is first tilted until such a sum is typical, so the far tail keeps its digits. Only
    the lowest frequencies then matter, however many rolls there are.
    """
    pips = np.arange(faces) - (faces - 1) / 2
    tilt = max(gap, deviation) / deviation**2
    for _ in range(12):  # Newton's method; a rough tilt is as exact as the best one
        tilted = np.exp(tilt * pips - (tilt * pips).max())
        tilted /= tilted.sum()
        mean = tilted @ pips
        tilt += (max(gap, deviation) / rolls - mean) / (tilted @ (pips - mean) ** 2)
    period = 2 * math.ceil(_PERIOD_IN_DEVIATIONS * deviation / 2) + 1
    points = tilt + 2j * math.pi / period * np.arange(min(period // 2 + 1, _MAX_FREQUENCIES))
    log_transform = special.log1p(2 * (np.sinh(np.outer(points, pips) / 2) ** 2).mean(axis=1))
    exponents = rolls * log_transform - points * gap
    terms = (np.exp(exponents - exponents[0]) / -np.expm1(-points)).real
    return math.exp(exponents[0].real + math.log((2 * terms.sum() - terms[0]) / period))
