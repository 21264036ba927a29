"""The distribution of a whole number, as one weight for each number of its range."""

import math
import zlib
from collections.abc import Sequence
from typing import Any

import numpy as np

from ludosheet.core import work
from ludosheet.core.notation import limits
from ludosheet.core.notation.distributions.weights import (
    FAINT,
    SECONDS_A_PRODUCT,
    Integers,
    Weights,
    convolved,
    rescaled,
)
from ludosheet.core.notation.language.syntax import Faces

# Beyond 38.5 standard deviations on either side, a sum's chances underflow.
_DEVIATIONS_HELD = 77


class Lattice:
    """Never changed once made. Its first and last numbers are possible."""

    __slots__ = ("lowest", "total", "weights")

    def __init__(self, lowest: int, weights: Weights) -> None:
        self.lowest = lowest
        self.weights, self.total = rescaled(weights)

    @classmethod
    def fair(cls, faces: Faces) -> "Lattice":
        limits.make_room(faces.most - faces.least + 1)
        weights, unit = np.zeros(faces.most - faces.least + 1), 0.5 ** faces.size.bit_length()
        for first, last, copies in faces.stretches:
            weights[first - faces.least : last - faces.least + 1] += copies * unit
        return cls(faces.least, weights)

    @classmethod
    def certain(cls, number: int) -> "Lattice":
        return cls(number, np.ones(1))

    @classmethod
    def gathered(cls, numbers: Integers, weights: Weights) -> "Lattice":
        """From possible numbers, in any order and with repeats."""
        lowest = int(numbers.min())
        limits.make_room(max(int(numbers.max()) - lowest + 1, len(numbers)))
        return cls(lowest, np.bincount(numbers - lowest, weights).astype(float, copy=False))

    def __len__(self) -> int:
        return len(self.weights)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Lattice) and self.key() == other.key()

    def __hash__(self) -> int:
        # Python's hash of bytes varies between runs, and with it would the order of sums.
        return self.lowest + zlib.crc32(self.weights.tobytes())

    def key(self) -> tuple[int, bytes]:
        return self.lowest, self.weights.tobytes()

    def possible(self) -> tuple[Integers, Weights]:
        """The numbers that can come up, from the lowest, and their weights."""
        (places,) = self.weights.nonzero()
        return places.astype(np.int64) + self.lowest, self.weights[places]

    def outcomes(self) -> list[tuple[int, float]]:
        """The same as pairs of number and chance."""
        numbers, weights = self.possible()
        return list(zip(numbers.tolist(), (weights / self.total).tolist(), strict=True))

    def part(self, chosen: Any) -> "Share | None":
        """The chance of those possible numbers that a mask chooses, and the lattice of them."""
        numbers, weights = self.possible()
        if not chosen.any():
            return None
        chance = float(weights[chosen].sum()) / self.total
        return chance, Lattice.gathered(numbers[chosen], weights[chosen])

    def shifted(self, by: int) -> "Lattice":
        return Lattice(self.lowest + by, self.weights) if by else self

    def plus(self, other: "Lattice") -> "Lattice":
        if len(other) == 1:
            return self.shifted(other.lowest)
        if len(self) == 1:
            return other.shifted(self.lowest)
        return Lattice(self.lowest + other.lowest, convolved(self.weights, other.weights))

    def repeated(self, count: int, cutoff: float = 0) -> "Lattice":
        """The sum of `count` of these, by squaring, each step `trimmed` at the cutoff."""
        if count < 2:
            return self if count else Lattice.certain(0)
        if not cutoff and count * len(self) > 10_000:
            work.require(SECONDS_A_PRODUCT * self._held_of_sum(count // 2) ** 2)
        half = self.repeated(count // 2, cutoff)
        whole = half.plus(half)
        return (whole.plus(self) if count % 2 else whole).trimmed(cutoff)

    def _held_of_sum(self, count: int) -> float:
        """About how many totals of a sum have a weight that does not underflow."""
        places, chances = np.arange(len(self)), self.weights / self.total
        variance = float(chances @ (places - chances @ places) ** 2)
        return min(count * len(self), _DEVIATIONS_HELD * math.sqrt(count * variance))

    def trimmed(self, cutoff: float) -> "Lattice":
        """Without the highest numbers that are each rarer than the cutoff."""
        if self.weights[-1] >= cutoff:
            return self
        return Lattice(self.lowest, self.weights[: np.flatnonzero(self.weights >= cutoff)[-1] + 1])


# One way that things can go: its relative chance, and the distribution if they do.
Share = tuple[float, Lattice]


def mixture(shares: Sequence[Share]) -> Lattice:
    if len(shares) == 1:
        return shares[0][1]
    lowest = min(part.lowest for _, part in shares)
    size = max(part.lowest + len(part) for _, part in shares) - lowest
    limits.make_room(size)
    work.spend(sum(6e-6 + 4e-9 * len(part) for _, part in shares))
    whole = max(math.fsum(chance for chance, _ in shares), FAINT)
    weights = np.zeros(size)
    for chance, part in shares:
        scaled = part.weights * (chance / whole / part.total)
        np.maximum(scaled, FAINT, out=scaled, where=part.weights > 0)
        weights[part.lowest - lowest :][: len(part)] += scaled
    return Lattice(lowest, weights)
