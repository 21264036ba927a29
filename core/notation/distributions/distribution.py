"""The distribution of any roll: its possible totals, as exact fractions, and their weights."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from ludosheet.core import work
from ludosheet.core.errors import OutOfRange
from ludosheet.core.notation import limits
from ludosheet.core.notation.distributions.lattice import Lattice
from ludosheet.core.notation.distributions.weights import (
    FAINT,
    Integers,
    Weights,
    rescaled,
    running_sums,
)
from ludosheet.core.notation.language.bounds import Span
from ludosheet.core.notation.language.syntax import Faces

# While numerator times denominator stays below this, different totals are different doubles.
LARGEST = 10**15


@dataclass(frozen=True)
class Distribution:
    """The totals rise, and are in lowest terms. Where explosions were cut short, `bounds` holds
    all totals, also those left out; where every total is here, it is None."""

    numerators: Integers
    denominators: Integers
    weights: Weights
    bounds: Span | None = None

    @classmethod
    def certain(cls, total: int | Fraction, bounds: Span | None = None) -> "Distribution":
        require_exact(abs(total.numerator) * total.denominator)
        numerators, denominators = np.array([[total.numerator], [total.denominator]], np.int64)
        return cls(numerators, denominators, np.ones(1), bounds)

    @classmethod
    def of_lattice(cls, lattice: Lattice, bounds: Span | None) -> "Distribution":
        require_exact(max(-lattice.lowest, lattice.lowest + len(lattice) - 1))
        totals, weights = lattice.possible()
        return cls(totals, np.ones(len(totals), np.int64), weights, bounds)

    @classmethod
    def gathered(
        cls, numerators: Integers, denominators: Integers, weights: Weights, bounds: Span | None
    ) -> "Distribution":
        """From fractions in any order, with repeats, over positive denominators."""
        work.spend(5e-5 + 1.5e-7 * len(weights))
        if denominators.max() > 1:
            work.spend(1.5e-7 * len(weights))
            common = np.gcd(numerators, denominators)
            numerators, denominators = numerators // common, denominators // common
        require_exact((np.abs(numerators) * denominators.astype(float)).max())
        totals = numerators / denominators
        order = np.argsort(totals, kind="stable")
        starts = np.flatnonzero(np.diff(totals[order], prepend=-np.inf))
        limits.make_room(len(starts))
        merged, _ = rescaled(np.add.reduceat(weights[order], starts))
        return cls(numerators[order[starts]], denominators[order[starts]], merged, bounds)

    @classmethod
    def of_weights(cls, weights: Mapping[int | Fraction, float]) -> "Distribution":
        require_exact(max(abs(total.numerator) * total.denominator for total in weights))
        fractions = np.array([(total.numerator, total.denominator) for total in weights], np.int64)
        return cls.gathered(
            fractions[:, 0], fractions[:, 1], np.array(list(weights.values())), None
        )

    @classmethod
    def of_faces(cls, faces: Faces) -> "Distribution":
        """Each weight is the number of copies of that face."""
        values = [np.arange(first, last + 1, dtype=np.int64) for first, last, _ in faces.stretches]
        copies = np.repeat([float(each[2]) for each in faces.stretches], list(map(len, values)))
        whole = np.concatenate(values)
        return cls.gathered(whole, np.ones_like(whole), copies, None)

    @classmethod
    def mixed(
        cls, shares: Sequence[tuple[float, "Distribution"]], bounds: Span | None
    ) -> "Distribution":
        """From the ways that things can go, each with its relative chance."""
        if len(shares) == 1:
            only = shares[0][1]
            return cls(only.numerators, only.denominators, only.weights, bounds)
        size = sum(len(part.weights) for _, part in shares)
        work.spend(1e-5 * len(shares) if size <= limits.MAX_TOTALS else math.inf)
        whole = math.fsum(chance for chance, _ in shares)
        weights = [part.weights * (chance / whole / part.weights.sum()) for chance, part in shares]
        return cls.gathered(
            np.concatenate([part.numerators for _, part in shares]),
            np.concatenate([part.denominators for _, part in shares]),
            np.maximum(np.concatenate(weights), FAINT),
            bounds,
        )

    @property
    def whole(self) -> bool:
        return bool(self.denominators.max() == 1)

    def exact_totals(self) -> list[int | Fraction]:
        pairs = zip(self.numerators.tolist(), self.denominators.tolist(), strict=True)
        return [above if below == 1 else Fraction(above, below) for above, below in pairs]

    def scaled_totals(self, scale: int) -> Integers:
        """The totals times a common denominator."""
        require_exact(scale * np.abs(self.totals).max())
        return self.numerators * (scale // self.denominators)

    @property
    def totals(self) -> Weights:
        return self.numerators / self.denominators

    @property
    def seen(self) -> Span:
        """The least and the greatest of the totals here."""
        ends = [(int(self.numerators[at]), int(self.denominators[at])) for at in (0, -1)]
        return Span(*(Fraction(*end) for end in ends))

    @property
    def span(self) -> Span:
        return self.bounds or self.seen

    def below(self) -> Weights:
        """At i, the weight of the totals before the i-th; at the end, of all."""
        return np.concatenate([[0.0], running_sums(self.weights)])

    def onward(self) -> Weights:
        """At i, the weight of the totals from the i-th on; at the end, 0."""
        return np.concatenate([running_sums(self.weights[::-1])[::-1], [0.0]])


def common_denominator(rolls: Sequence[Distribution]) -> int:
    scale = 1
    for roll in rolls:
        for denominator in () if roll.whole else np.unique(roll.denominators).tolist():
            require_exact(scale := math.lcm(scale, denominator))
    return scale


def require_exact(size: float) -> None:
    if size > LARGEST:
        raise OutOfRange(
            "a total has too many digits to hold exactly. Keep totals under 1E+15, and divide less "
            "often or round with floor."
        )
