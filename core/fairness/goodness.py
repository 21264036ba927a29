"""Tests of a tally against the faces' intended chances, by the χ² distribution."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from ludosheet.core.decimals import scaled_to_whole
from ludosheet.core.errors import BadValue, OutOfRange

CONFIDENCES = (0.85, 0.9, 0.95, 0.975, 0.99)
LEAST_EXPECTED = 5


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

    def p(self) -> float:
        from scipy import special

        if self.rolls < self.rolls_needed:
            raise OutOfRange(
                f"data: this test needs {LEAST_EXPECTED} expected rolls on every face, which takes "
                f"{self.rolls_needed:,} rolls, and there are {self.rolls:,}. Roll more"
                + (", or use DICE_EXACT." if self.fair else ".")
            )
        return float(special.chdtrc(self.freedom, self.statistic))

    def decisions(self) -> list[Decision]:
        from scipy import special

        p = self.p()
        criticals = [float(special.chdtri(self.freedom, 1 - level)) for level in CONFIDENCES]
        return [
            Decision(level, critical, self.statistic >= critical, p <= 1 - level)
            for level, critical in zip(CONFIDENCES, criticals, strict=True)
        ]


def pearson(counts: Sequence[int], weights: Sequence[float] | None = None) -> ChiSquared:
    rolls, faces = sum(counts), len(counts)
    if weights is None:
        statistic = (faces * sum(count * count for count in counts) - rolls * rolls) / rolls
        return ChiSquared(statistic, faces - 1, rolls, LEAST_EXPECTED * faces, fair=True)
    if len(weights) != faces:
        raise BadValue(f"weights: there are {len(weights)} for {faces} faces. Give one a face.")
    shares, _ = scaled_to_whole(weights)
    total = sum(shares)
    statistic = math.fsum(
        (count * total - rolls * share) ** 2 / (rolls * share * total)
        for count, share in zip(counts, shares, strict=True)
    )
    needed = -(-LEAST_EXPECTED * total // min(shares))
    return ChiSquared(statistic, faces - 1, rolls, needed, fair=min(shares) == max(shares))
