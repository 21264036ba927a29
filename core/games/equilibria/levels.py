"""The vertices of {y ≥ 0, Ay ≤ 1}, by pivoting a whole breadth-first level at once in doubles.

Every ratio test is still proven. Pivots are those of `Tableau`, so doubles hold a game of small
whole numbers exactly, ties and all. Otherwise a tableau's residual bounds its error, and a test
that is closer than the bound is made again in Python's whole numbers.
"""

import math
import sys
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ludosheet.core import work
from ludosheet.core.games.equilibria import vertices
from ludosheet.core.games.tableau import Tableau

Array = NDArray[np.float64]
Whole = NDArray[np.int64]
Flags = NDArray[np.bool_]

MAX_VARIABLES = 63
# A level, with the eight numbers a column that choosing its steps takes, must stay under 500 MB.
_MAX_LEVEL_NUMBERS, _NUMBERS_A_STEP = 40_000_000, 8
_BATCH_ENTRIES = 40_000  # stays in the processor's cache
_ENTRY_SECONDS = 2.5e-8
# Products of such numbers are exact in doubles, and unequal ratios of them round apart.
_EXACT_BITS = 25


class _Level(NamedTuple):
    """Tableaus at one distance from the origin. `columns[k, j]` is column j of the k-th."""

    columns: Array
    determinants: Array
    basic: Whole
    free: Whole
    bases: Whole
    exact: Flags

    def part(self, which: slice | Whole) -> "_Level":
        return _Level._make(field[which] for field in self)


def all_at_once(matrix: vertices.Matrix) -> vertices.Vertices:
    walk = _Walk(matrix)
    level, before = walk.origin(), np.empty(0, np.int64)
    found: vertices.Vertices = {}
    with np.errstate(all="ignore"):  # whatever overflows counts as close
        while len(level.bases):
            rows, above_zero = walk.ratio_tests(level)
            found.update(zip(above_zero.tolist(), level.bases.tolist(), strict=True))
            steps = _new_steps(level, rows, before)
            columns = len(steps[0]) * (walk.width + 1)
            fits = columns * (walk.height + _NUMBERS_A_STEP) < _MAX_LEVEL_NUMBERS
            work.spend(_ENTRY_SECONDS * columns * walk.height if fits else math.inf)
            level, before = walk.pivoted(level, *steps), level.bases
    return found


def _new_steps(level: _Level, rows: Whole, before: Whole) -> tuple[Whole, Whole, Whole, Whole]:
    """The parent, row and column of one pivot to each basis of the next level, and that basis."""
    leaving = level.basic[np.arange(len(rows))[:, None], rows]
    reached = (level.bases[:, None] ^ (1 << level.free) ^ (1 << leaving)).ravel()
    # Bases already seen sort among these, and win. Otherwise the largest pivot to a basis does,
    # which loses the fewest digits.
    pivots = _picked(level.columns, rows) / level.determinants[:, None]
    merit = np.fmin(pivots.ravel() * 2.0**15, 2.0**29).clip(0).astype(np.int64)
    bases = np.concatenate([reached, before, level.bases])
    ranks = np.full(len(bases), 1 << 62)
    ranks[: len(merit)] = merit << 32 | np.arange(len(merit))
    order = bases.argsort()
    winners = np.maximum.reduceat(ranks[order], np.flatnonzero(np.diff(bases[order], prepend=0)))
    chosen = winners[winners < 1 << 62] & (2**32 - 1)
    parents, columns = np.divmod(chosen, rows.shape[1])
    return parents, rows.ravel()[chosen], columns, reached[chosen]


def _picked(columns: Array, rows: Whole) -> Array:
    """Each column's entry in its own row."""
    count, width, height = columns.shape
    starts = np.arange(0, columns.size, height).reshape(count, width)
    return columns.take(starts[:, : rows.shape[1]] + rows)


class _Walk:
    def __init__(self, matrix: vertices.Matrix) -> None:
        self.height, self.width = len(matrix), len(matrix[0])
        self.batch = _BATCH_ENTRIES // (self.height * self.width) + 1
        self.scale_bits = max(map(max, matrix)).bit_length()
        scaled = np.array([[entry / (1 << self.scale_bits) for entry in row] for row in matrix])
        # Each variable's column in Ay + slack = 1, and last the right side.
        self.system = np.vstack([scaled.T, np.eye(self.height), np.ones(self.height)])
        self.start = Tableau.at_origin(matrix)
        self.solved: dict[int, Tableau] = {}

    def origin(self) -> _Level:
        return _Level(
            self.system[None, [*self.start.free, -1]],
            np.ones(1),
            np.array([self.start.basic], np.int64),
            np.array([self.start.free], np.int64),
            np.array([vertices.bits(self.start.basic)], np.int64),
            np.array([self.scale_bits <= _EXACT_BITS]),
        )

    def ratio_tests(self, level: _Level) -> tuple[Whole, Whole]:
        """Each tableau's leaving row for each column, and its variables that are above zero."""
        rows, above_zero = np.empty_like(level.free), level.bases.copy()
        close: list[int] = []
        for which in self._batches(np.flatnonzero(level.exact)):
            part = level.part(which)
            rows[which] = _lexicographic_rows(part)
            above_zero[which] = ((part.columns[:, -1] > 0) << part.basic).sum(axis=1)
        for which in self._batches(np.flatnonzero(~level.exact)):
            rows[which], proven = self._rounded_rows(level.part(which))
            close += which[~proven].tolist()
        earlier, self.solved = self.solved, {}
        for k in close:
            basis, basic = int(level.bases[k]), level.basic[k].tolist()
            tableau = self.solved[basis] = self._nearest(basis, earlier).at_basis(basic)
            leaving = dict(zip(tableau.free, vertices.leaving_rows(tableau), strict=True))
            rows[k] = [basic.index(tableau.basic[leaving[name]]) for name in level.free[k].tolist()]
            above_zero[k] = vertices.above_zero(tableau)
        return rows, above_zero

    def pivoted(
        self, level: _Level, parents: Whole, rows: Whole, columns: Whole, bases: Whole
    ) -> _Level:
        new = level.part(parents)._replace(bases=bases)
        for first in range(0, len(bases), self.batch):
            which = slice(first, first + self.batch)
            part = new.part(which)
            _pivot(part, rows[which], columns[which])
            if part.exact.any():
                # An entry is a minor of at most this order, so a whole number over 2^bits.
                bits = self.scale_bits * ((part.basic < self.width).sum(axis=1) + 1)
                largest = np.maximum(abs(part.columns).max(axis=(1, 2)), part.determinants)
                part.exact[largest >= 2.0 ** (_EXACT_BITS - bits)] = False
        return new

    def _batches(self, places: Whole) -> list[Whole]:
        return [places[first : first + self.batch] for first in range(0, len(places), self.batch)]

    def _nearest(self, basis: int, earlier: dict[int, Tableau]) -> Tableau:
        """A tableau one pivot away, if the level before has one in whole numbers."""
        if earlier:
            free = [1 << name for name in range(self.height + self.width) if not basis >> name & 1]
            for name in vertices.members(basis):
                for entering in free:
                    if tableau := earlier.get(basis ^ (1 << name) ^ entering):
                        return tableau
        return self.start

    def _rounded_rows(self, part: _Level) -> tuple[Whole, Flags]:
        """The leaving rows, and for each tableau whether rounding cannot have changed them."""
        columns, ones = (
            part.columns * (1.0 / part.determinants)[:, None, None],
            np.ones(self.height),
        )
        residuals = columns @ self.system.take(part.basic, axis=0)
        residuals[:, :-1] -= self.system.take(part.free, axis=0)
        residuals[:, -1] -= 1.0
        sizes = abs(columns).reshape(-1, self.height).dot(ones).reshape(len(columns), -1) + 1.0
        misses = abs(residuals).reshape(-1, self.height).dot(ones).reshape(sizes.shape)
        misses += self.height * (self.height + 2) * sys.float_info.epsilon * sizes
        # A column's error is the basis' inverse times its residual, and that inverse is made of
        # the slacks' columns. While misses are under a half, twice their size covers their error.
        errors = misses * (2.0 * sizes.max(axis=1, keepdims=True))
        values, value_error = columns[:, -1:], errors[:, -1:]
        least = values.min(axis=2) - value_error
        rates = columns[:, :-1] * (1.0 / values)
        rows = rates.argmax(axis=2)
        best = _picked(rates, rows)
        doubt = (errors[:, :-1] + abs(best) * value_error) / least
        beaten = (rates < (best - 3.0 * doubt)[:, :, None]).reshape(len(columns), -1)
        proven = (
            (misses.max(axis=1) < 0.5)
            & (least > value_error)[:, 0]
            & (np.count_nonzero(beaten, axis=1) == self.width * (self.height - 1))
        )
        return rows, proven


def _lexicographic_rows(part: _Level) -> Whole:
    """`Tableau.leaving`, for every column of tableaus that doubles hold exactly."""
    count, width = part.free.shape
    entering = part.columns[:, :-1]
    ratios = np.where(entering > 0, part.columns[:, -1:] / entering, np.inf)
    rows: Whole = ratios.argmin(axis=2)
    tied = ratios == _picked(ratios, rows)[:, :, None]
    k, j = np.nonzero(np.count_nonzero(tied, axis=2) > 1)
    tied, entering = tied[k, j], entering[k, j]
    places = np.full((count, width + part.basic.shape[1]), -1)
    np.put_along_axis(places, part.free, np.arange(width), axis=1)
    slack = width
    while len(k):
        place = places[k, slack]
        loosening = np.where(place[:, None] < 0, part.basic[k] == slack, part.columns[k, place])
        ratios = np.where(tied, loosening / entering, np.inf)
        rows[k, j] = first = ratios.argmin(axis=1)
        tied = ratios == ratios[np.arange(len(k)), first, None]
        left = np.count_nonzero(tied, axis=1) > 1
        k, j, tied, entering, slack = k[left], j[left], tied[left], entering[left], slack + 1
    return rows


def _pivot(part: _Level, rows: Whole, columns: Whole) -> None:
    """`Tableau.pivoted`, in place."""
    table, old, k = part.columns, part.determinants, np.arange(len(rows))
    entering, leaving = table[k, columns], table[k, :, rows]
    pivots = entering[k, rows]
    table *= pivots[:, None, None]
    table -= np.einsum("kj,ki->kji", leaving, entering)
    table /= old[:, None, None]
    table[k, :, rows] = leaving
    table[k, columns] = -entering
    table[k, columns, rows] = old
    old[:] = pivots
    part.basic[k, rows], part.free[k, columns] = part.free[k, columns], part.basic[k, rows]
