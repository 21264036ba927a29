"""The Anderson-Darling test of whether samples' sums are bell-shaped.

The p-value and the critical values are those of D'Agostino and Stephens, Goodness-of-Fit
Techniques (1986), for a normal whose mean and spread are estimated.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ludosheet.core.errors import OutOfRange
from ludosheet.core.fairness.goodness import CONFIDENCES

MIN_SAMPLES = 20
CRITICAL = (0.561, 0.631, 0.752, 0.873, 1.035)
TURNING_POINT = 153  # past it the fitted curve would rise again


class FittedCurve(NamedTuple):
    """For a corrected A² of z: exp(a + b·z + c·z²) is the p-value, or its complement."""

    below: float
    coefficients: tuple[float, float, float]
    is_complement: bool


P_CURVES = (
    FittedCurve(0.2, (-13.436, 101.14, -223.73), is_complement=True),
    FittedCurve(0.34, (-8.318, 42.796, -59.938), is_complement=True),
    FittedCurve(0.6, (0.9177, -4.279, -1.38), is_complement=False),
    FittedCurve(math.inf, (1.2937, -5.709, 0.0186), is_complement=False),
)


@dataclass(frozen=True)
class AndersonDarling:
    statistic: float
    samples: int

    @property
    def _correction(self) -> float:
        return 1 + 0.75 / self.samples + 2.25 / self.samples**2

    def p(self) -> float:
        z = min(self.statistic * self._correction, TURNING_POINT)
        curve = next(curve for curve in P_CURVES if z < curve.below)
        a, b, c = curve.coefficients
        power = a + b * z + c * z**2
        return -math.expm1(power) if curve.is_complement else math.exp(power)

    def decisions(self) -> list[tuple[float, float, bool]]:
        """Each confidence, its critical value, and whether the bell shape is rejected."""
        criticals = [critical / self._correction for critical in CRITICAL]
        return [
            (confidence, critical, self.statistic >= critical)
            for confidence, critical in zip(CONFIDENCES, criticals, strict=True)
        ]


def anderson_darling(sums: Sequence[float]) -> AndersonDarling:
    import numpy as np

    from ludosheet.core.numerics import special

    samples = len(sums)
    if samples < MIN_SAMPLES:
        raise OutOfRange(
            f"samples: this test needs {MIN_SAMPLES} samples, and has {samples}. "
            "Roll more, or make the samples smaller."
        )
    least, spread = min(sums), max(sums) - min(sums)
    if not 0 < spread < math.inf:
        cause = "too far apart to calculate with" if spread else "all the same"
        raise OutOfRange(f"samples: the sums are {cause}, so they have no shape. Check the rolls.")
    scaled = (np.sort(sums) - least) / spread
    deviation = float(scaled.std(ddof=1))
    if deviation * spread < math.sqrt(samples) * (1 - 1e-12) and all(s % 1 == 0 for s in sums):
        raise OutOfRange(
            f"samples: the {samples:,} sums have a variance of only {(deviation * spread) ** 2:.3g}"
            ", so this test would reject them just for being whole numbers. "
            "Make the samples larger, until there are no more of them than that variance."
        )
    scores = (scaled - scaled.mean()) / deviation
    logs = special.log_ndtr(scores) + special.log_ndtr(-scores[::-1])
    return AndersonDarling(-math.fsum(np.arange(1, 2 * samples, 2) * logs / samples + 1), samples)
