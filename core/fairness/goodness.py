"""Tests of a tally against the faces' intended chances, by the χ² distribution."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ludosheet.core.decimals import complement, scaled_to_whole
from ludosheet.core.errors import BadValue, OutOfRange

CONFIDENCES = (0.85, 0.9, 0.95, 0.975, 0.99)
MIN_EXPECTED = 5


@dataclass(frozen=True)
class Decision:
    confidence: float
    critical: float
    rejected_by_critical: bool
    rejected_by_p: bool


@dataclass(frozen=True)
class ChiSquared:
    statistic: float
    freedom: int
    rolls: int
    rolls_needed: int
    fair: bool

    @property
    def sparse(self) -> bool:
        return self.rolls < self.rolls_needed

    def p(self) -> float:
        from ludosheet.core.numerics import special

        if self.sparse:
            raise OutOfRange(
                f"data: this test needs {MIN_EXPECTED} expected rolls on every face, which takes "
                f"{self.rolls_needed:,} rolls, and there are {self.rolls:,}. Roll more"
                + (", or use DICE_EXACT." if self.fair else ".")
            )
        return float(special.chdtrc(self.freedom, self.statistic))

    def decisions(self) -> list[Decision]:
        from ludosheet.core.numerics import special

        p = self.p()
        criticals = [
            float(special.chdtri(self.freedom, complement(level))) for level in CONFIDENCES
        ]
        return [
            Decision(level, critical, self.statistic >= critical, p <= complement(level))
            for level, critical in zip(CONFIDENCES, criticals, strict=True)
        ]


def pearson(counts: Sequence[int], weights: Sequence[float] | None = None) -> ChiSquared:
    rolls, faces = sum(counts), len(counts)
    if weights is None:
        statistic = (faces * sum(count * count for count in counts) - rolls * rolls) / rolls
        return ChiSquared(statistic, faces - 1, rolls, MIN_EXPECTED * faces, fair=True)
    return _summed(_pearson_term, counts, weights)


def likelihood_ratio(counts: Sequence[int], weights: Sequence[float] | None = None) -> ChiSquared:
    return _summed(likelihood_term, counts, weights or [1.0] * len(counts))


def _summed(
    term: Callable[[int, int, int], float], counts: Sequence[int], weights: Sequence[float]
) -> ChiSquared:
    """`term` takes a face's observed and expected counts, as whole numbers over a scale."""
    rolls, faces = sum(counts), len(counts)
    if len(weights) != faces:
        raise BadValue(f"weights: there are {len(weights)} for {faces} faces. Give one a face.")
    shares, _ = scaled_to_whole(weights)
    scale = sum(shares)
    statistic = math.fsum(
        term(count * scale, rolls * share, scale)
        for count, share in zip(counts, shares, strict=True)
    )
    needed = -(-MIN_EXPECTED * scale // min(shares))
    return ChiSquared(statistic, faces - 1, rolls, needed, fair=min(shares) == max(shares))


def _pearson_term(observed: int, expected: int, scale: int) -> float:
    return (observed - expected) ** 2 / (expected * scale)


def likelihood_term(observed: int, expected: int, scale: int) -> float:
    """2·(o·ln(o/e) − (o − e)). The differences sum to 0, and keep each term from being negative."""
    difference = (observed - expected) / scale
    if observed == 0:
        return -2 * difference
    gap = (observed - expected) / (observed + expected)
    if abs(gap) > 0.2:
        return 2 * (observed / scale * math.log(observed / expected) - difference)
    series = sum(gap**power / power for power in range(3, 27, 2))  # the logarithm would cancel
    return 2 * difference * gap + 4 * observed / scale * series
