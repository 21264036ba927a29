"""One verdict from two tests, which share the allowed chance of a false alarm equally.

Pearson's test sees a bias that is spread over the faces; each face's own count sees a loaded face.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from ludosheet.core.decimals import complement
from ludosheet.core.fairness import bounds, exact, goodness
from ludosheet.core.numerics import special

POWER = 0.8
_MAX_EXACT_SECONDS = 2.5
MAX_NAMED_FACES = 6


@dataclass(frozen=True)
class Verdict:
    """`catchable` is a face's chance that its count alone shows up with a chance of POWER."""

    rolls: int
    faces: int
    alarm: float
    p: float
    too_often: list[int]
    too_rarely: list[int]
    catchable: float | None

    @property
    def biased(self) -> bool:
        return self.p <= self.alarm / 2 or bool(self.too_often or self.too_rarely)

    def sentence(self) -> str:
        read = f"In {self.rolls:,} roll{'s' * (self.rolls != 1)} of a d{self.faces}"
        p = "p < 0.001" if self.p < 0.001 else f"p = {self.p:.3f}"
        if self.biased:
            # The p-value is Pearson's, and would mislead where only a face's count shows the bias.
            figure = f" ({p})" if self.p <= self.alarm / 2 else ""
            return f"{read}, there is evidence of bias{figure}: {self._culprits()}."
        figure = f", only a hint ({p})" if self.p <= self.alarm else f" ({p})"
        return f"{read}, there is no evidence of bias{figure}. {self._blind_spot()}"

    def _culprits(self) -> str:
        found = {"too often": self.too_often, "too rarely": self.too_rarely}
        clauses = [f"{_listed(faces)} came up {how}" for how, faces in found.items() if faces]
        return ", and ".join(clauses) or "the counts are uneven, though no one face stands out"

    def _blind_spot(self) -> str:
        if self.catchable is None:
            return "So few rolls could miss any bias."
        fair = 1 / self.faces
        decimals = max(1, -math.floor(math.log10(100 * (self.catchable - fair))) + 1)
        return (
            f"A face with a chance of {self.catchable:.{decimals}%} instead of {fair:.{decimals}%} "
            "would be caught four times in five; a smaller bias could be missed."
        )


def judge(counts: Sequence[int], confidence: float) -> Verdict:
    rolls, faces, alarm = sum(counts), len(counts), complement(confidence)
    fewest, most = bounds.fair_range(faces, rolls, alarm / 2)
    too_few, too_many = fewest - 1, most + 1
    catchable = special.betaincinv(too_many, rolls - too_many + 1, POWER)
    return Verdict(
        rolls,
        faces,
        alarm,
        _pearson_p(counts),
        too_often=[face for face, count in enumerate(counts, start=1) if count >= too_many],
        too_rarely=[face for face, count in enumerate(counts, start=1) if count <= too_few],
        catchable=float(catchable) if too_many <= rolls else None,
    )


def _pearson_p(counts: Sequence[int]) -> float:
    """Exact when the tally is sparse. One that is too large for that has hundreds of rolls on
    dozens of faces, where the χ² curve holds anyway, or is lopsided beyond doubt."""
    test = goodness.pearson(counts)
    if test.sparse and exact.seconds(counts) <= _MAX_EXACT_SECONDS:
        return exact.p_value(counts)
    return float(special.chdtrc(test.freedom, test.statistic))


def _listed(faces: list[int]) -> str:
    names = [str(face) for face in faces]
    if len(names) > MAX_NAMED_FACES:
        names[MAX_NAMED_FACES - 1 :] = [f"{len(names) - MAX_NAMED_FACES + 1} others"]
    return f"faces {', '.join(names[:-1])} and {names[-1]}" if names[1:] else f"face {names[0]}"
