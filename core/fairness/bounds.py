"""Bounds on the faces' true chances: Clopper and Pearson's, with Bonferroni's correction."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ludosheet.core.cache import cached
from ludosheet.core.decimals import complement
from ludosheet.core.numerics import special
from ludosheet.core.targets import first


class Face(NamedTuple):
    face: int
    rolled: int
    share: float
    low: float
    high: float


@cached
def of_faces(counts: Sequence[int], confidence: float) -> list[Face]:
    rolls = sum(counts)
    tail = complement(confidence) / (2 * len(counts))
    hits = np.array(counts, float)  # all at once, since each call is slow without scipy
    lows = special.betaincinv(np.maximum(hits, 1), rolls - hits + 1, tail) * (hits > 0)
    highs = special.betainccinv(hits + 1, np.maximum(rolls - hits, 1), tail)
    return [
        Face(face, count, count / rolls, float(low), float(high) if count < rolls else 1.0)
        for face, (count, low, high) in enumerate(zip(counts, lows, highs, strict=True), start=1)
    ]


@cached
def fair_range(faces: int, rolls: int, alarm: float) -> tuple[int, int]:
    """The lowest and the highest count at which a face's bounds still hold the fair chance."""
    tail = alarm / (2 * faces)

    def likely_or_high(count: int) -> bool:
        return bool(special.betaincc(count + 1, rolls - count, 1 / faces) >= tail)

    def high(count: int) -> bool:
        return bool(special.betainc(count, rolls - count + 1, 1 / faces) < tail)

    return first(likely_or_high, 0, rolls), first(high, 1, rolls + 1) - 1
