"""The vertices of {y ≥ 0, Ay ≤ 1}, by cutting a simplex with one constraint after another.

This is the double description method. A cut drops the vertices beyond it, and makes a new one on
each edge that it crosses. A vertex that lies on the cut stays, as if the constraint were a little
looser. So every vertex has one basis, and every edge has two ends whose bases differ by a swap.

Only the signs of slacks matter. Slacks are doubles, each with a bound on its error, and a sign
that the bound leaves open is settled exactly.
"""

import math
import sys
from operator import mul

import numpy as np
from numpy.typing import NDArray

from ludosheet.core import work
from ludosheet.core.games.equilibria import vertices

Floats = NDArray[np.float64]
Whole = NDArray[np.int64]
Places = NDArray[np.intp]

MAX_VARIABLES = 63  # a set of them is one whole number
_MAX_BYTES = 250_000_000
_ROUNDING, _UNDERFLOW = 4 * sys.float_info.epsilon, sys.float_info.min


def by_cutting(matrix: vertices.Matrix) -> vertices.Vertices:
    polytope = _Polytope(matrix)
    while polytope.waiting:
        polytope.cut()
    work.spend(3e-6 * len(polytope.bases))  # for pairing them too
    return dict(zip(polytope.above_zero.tolist(), polytope.bases.tolist(), strict=True))


class _Polytope:
    """At vertex k, the i-th waiting constraint has the slack `slacks[i, k]` ± `errors[i, k]`.

    Until its cut, a constraint's slack counts as basic and above zero.
    """

    def __init__(self, matrix: vertices.Matrix) -> None:
        self.top, self.width = max(map(max, matrix)), len(matrix[0])
        # A shift changes no basis, and this one keeps every slack between −1 and 1.
        self.matrix = [[entry + self.top for entry in row] for row in matrix]
        first, *self.waiting = sorted(range(len(matrix)), key=lambda i: -sum(matrix[i]))
        origin = vertices.bits(range(self.width, self.width + len(matrix)))
        corners = [origin ^ vertices.bits([j, self.width + first]) for j in range(self.width)]
        self.bases = np.array([origin, *corners], np.int64)
        self.above_zero = self.bases.copy()
        self.slacks = np.ones((len(self.waiting), len(self.bases)))
        for slacks, i in zip(self.slacks, self.waiting, strict=True):
            pairs = zip(self.matrix[first], self.matrix[i], strict=True)
            slacks[1:] = [(tight - entry) / tight for tight, entry in pairs]
        self.errors = _rounding(self.slacks)

    def cut(self) -> None:
        # The deepest cut is a side of the final polytope, which keeps those on the way small.
        at = int(self.slacks.min(axis=1).argmin())
        signs = self._signs(at)
        kept, (inner, outer) = np.flatnonzero(signs >= 0), self._crossed_edges(signs < 0)
        count = len(kept) + len(inner)
        fits = count * (17 * self.width + 64 * len(self.waiting)) < _MAX_BYTES
        work.spend(2e-4 + 3e-8 * count * len(self.waiting) if fits else math.inf)

        # Where an edge's inner end lies on the cut, the new vertex is the same point.
        is_apart, bit = signs[inner] > 0, 1 << self.width + self.waiting.pop(at)
        self.above_zero[signs == 0] ^= bit
        above_zero = self.above_zero[inner] | self.above_zero[outer] * is_apart
        self.above_zero = np.append(self.above_zero[kept], above_zero & ~bit)
        self.bases = np.append(self.bases[kept], (self.bases[inner] | self.bases[outer]) & ~bit)

        near, far = self.slacks.take(inner, axis=1), self.slacks.take(outer, axis=1)
        errors = np.maximum(self.errors.take(inner, axis=1), self.errors.take(outer, axis=1))
        length = np.maximum(near[at] - far[at], _UNDERFLOW)
        share, share_error = near[at] / length, np.minimum(errors[at] / length, 1) * is_apart
        slacks = near + share * (far - near)
        errors += share_error * abs(far - near) + _rounding(near) + _rounding(far)
        self.slacks = np.delete(np.hstack([self.slacks.take(kept, axis=1), slacks]), at, axis=0)
        self.errors = np.delete(np.hstack([self.errors.take(kept, axis=1), errors]), at, axis=0)

    def _signs(self, at: int) -> Floats:
        """Of one constraint's slacks. Errors count twice, since they are rounded too."""
        slacks, errors = self.slacks[at], self.errors[at]
        signs: Floats = np.sign(slacks)
        close = np.flatnonzero(abs(slacks) <= 2 * errors)
        work.spend(3e-6 * len(close))
        solved: dict[int, tuple[int, Floats]] = {}
        for k, point in zip(close.tolist(), self.above_zero[close].tolist(), strict=True):
            if 4 * errors[k] < self._least_slack(point):
                signs[k] = slacks[k] = 0
                continue
            if point not in solved:
                solved[point] = self._exactly(int(self.bases[k]), at)
            signs[k], self.slacks[:, k] = solved[point]
            self.errors[:, k] = _rounding(self.slacks[:, k])
        return signs

    def _least_slack(self, point: int) -> float:
        """Other than 0. A slack is a whole number over a determinant, which Hadamard bounds."""
        order = (point % (1 << self.width)).bit_count()
        return math.exp(-order * (math.log(self.top) + math.log(order) / 2)) / 2

    def _exactly(self, basis: int, at: int) -> tuple[int, Floats]:
        """The sign of one slack, and all the slacks, rounded."""
        weights, determinant = vertices.coordinates(self.matrix, basis)
        products = len(self.waiting) * self.width
        work.spend(3e-5 + products * (1e-7 + 1e-10 * determinant.bit_length()))
        slacks = [determinant - sum(map(mul, self.matrix[i], weights)) for i in self.waiting]
        sign = (slacks[at] > 0) - (slacks[at] < 0)
        return sign, np.array([slack / determinant for slack in slacks])

    def _crossed_edges(self, is_beyond: NDArray[np.bool_]) -> tuple[Places, Places]:
        """The inner and the outer end of each."""
        if not is_beyond.any():
            return np.empty(0, np.intp), np.empty(0, np.intp)
        work.spend(4e-8 * self.width * len(self.bases))
        # An edge is named by a basis and one more variable, and so alike from both its ends.
        names, taken = np.empty((self.width, len(self.bases)), np.int64), self.bases
        for each in names:
            lowest_free = ~taken & (taken + 1)
            each[:], taken = self.bases | lowest_free, taken | lowest_free
        ends = names.ravel().argsort()
        ends %= len(self.bases)
        one, other = ends[::2], ends[1::2]
        crossed = np.flatnonzero(is_beyond[one] != is_beyond[other])
        one, other = one[crossed], other[crossed]
        return np.where(is_beyond[one], other, one), np.where(is_beyond[one], one, other)


def _rounding(slacks: Floats) -> Floats:
    return _ROUNDING * abs(slacks) + _UNDERFLOW
