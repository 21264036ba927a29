"""The exact p-value of Pearson's statistic, for a fair die.

For a fair die χ² rises with the number of pairs of rolls that show the same face. The *excess* of
some faces is their pairs beyond the fewest that their rolls could make. Its upper tail is built
up one face at a time, for half of the faces, and two halves are then joined. Tails are added and
never taken from 1, so a tiny p-value keeps its digits.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from ludosheet.core import work
from ludosheet.core.cache import cached
from ludosheet.core.numerics import special

Whole = NDArray[np.int64]
Real = NDArray[np.float64]

_MAX_ROLLS = 10**9  # their pairs must fit in 64 bits
_NUMBERS_IN_CACHE = 60_000
_TOO_LARGE = (
    "data: the rolls are too many or too uneven for the exact test. "
    "Use Pearson's test (CHISQ_DICE) or the verdict (DICE_VERDICT)."
)


def p_value(counts: Sequence[int]) -> float:
    """The chance that a fair die gives a χ² at least as large as this tally's."""
    problem = _Problem.of(counts)
    if problem.excess == 0:
        return 1.0
    if problem.faces == 2:
        return float(2 * special.betainc(max(counts), min(counts) + 1, 0.5))
    return _tail(problem)


def seconds(counts: Sequence[int]) -> float:
    """An estimate of the work."""
    return _Problem.of(counts).seconds()


@dataclass(frozen=True)
class _Problem:
    rolls: int
    faces: int
    excess: int

    @classmethod
    def of(cls, counts: Sequence[int]) -> "_Problem":
        rolls, faces = sum(counts), len(counts)
        return cls(
            rolls, faces, sum(_fewest_pairs(c, 1) for c in counts) - _fewest_pairs(rolls, faces)
        )

    def seconds(self) -> float:
        if self.rolls > _MAX_ROLLS:
            return math.inf
        totals = min(math.sqrt(2 * self.excess * self.faces) + self.faces / 4, self.rolls)
        reach = math.sqrt(2 * self.excess)
        choices = min(reach + min(reach, self.rolls / self.faces), self.rolls)
        steps = max((self.faces + 1) // 2 - 2, 0)
        each_step = 1.5e-5 + self.excess * (2e-9 + choices * 7e-10)
        return totals * (self.excess * 1.5e-7 + steps * each_step)

    def open_totals(self, faces: int) -> tuple[Whole, Whole]:
        """The rolls that so many faces can take without settling the matter, and for each of
        these totals the excess that is still lacking."""
        middle, others = self.rolls * faces // self.faces, self.faces - faces
        reach = math.isqrt((2 * self.excess + self.faces) * faces * others // self.faces) + 2
        totals = np.arange(
            max(middle - reach, 0), min(middle + reach, self.rolls) + 1, dtype=np.int64
        )
        pairs = _fewest_pairs(totals, faces) + _fewest_pairs(self.rolls - totals, others)
        lacking = self.excess + _fewest_pairs(self.rolls, self.faces) - pairs
        return totals[lacking > 0], lacking[lacking > 0]


class _Tails(NamedTuple):
    """`chances[total − least_total, width + e − 1]` is the chance of an excess of e or more on
    these faces, given their total. The first `width` columns, half of them, hold 1."""

    faces: int
    least_total: int
    chances: Real


@cached
def _tail(problem: _Problem) -> float:
    work.spend_at_once(problem.seconds(), _TOO_LARGE)
    smaller = larger = _one_face(problem)
    while larger.faces < problem.faces - problem.faces // 2:
        smaller = larger  # first, so that only two tables are held at once
        larger = _with_another_face(smaller, problem)
    return min(_joined(smaller if problem.faces % 2 else larger, larger, problem), 1.0)


def _fewest_pairs(rolls: Any, faces: int) -> Any:
    each, left_over = divmod(rolls, faces)
    return faces * (each * (each - 1) // 2) + left_over * each


def _blank_tails(faces: int, totals: Whole, width: int) -> _Tails:
    chances = np.zeros((len(totals), 2 * width))
    chances[:, :width] = 1
    return _Tails(faces, int(totals[0]), chances)


def _one_face(problem: _Problem) -> _Tails:
    totals, _ = problem.open_totals(1)
    row = np.repeat([1.0, 0.0], problem.excess)
    return _Tails(1, int(totals[0]), np.broadcast_to(row, (len(totals), len(row))))


def _with_another_face(known: _Tails, problem: _Problem) -> _Tails:
    faces, width = known.faces + 1, problem.excess
    totals, lacking = problem.open_totals(faces)
    reach = math.isqrt(2 * width) + 2
    column = totals[:, None]
    counts = column // faces + np.arange(-reach, reach + 1)
    added = _fewest_pairs(counts, 1) + _fewest_pairs(column - counts, known.faces)
    added -= _fewest_pairs(column, faces)
    still_open = (counts >= 0) & (counts <= column) & (added < lacking[:, None])
    weights, settled = _binomial(totals, 1, faces, counts, still_open)
    tails = _blank_tails(faces, totals, width)
    if known.faces == 1:  # one face has no excess, so what is added is all there is
        masses = tails.chances[:, width:]
        rows, _ = np.nonzero(some := still_open & (added > 0))
        np.add.at(masses, (rows, added[some] - 1), weights[some])
        masses[:, -1] += settled
        np.cumsum(masses[:, ::-1], axis=1, out=masses[:, ::-1])
        return tails
    shifted = sliding_window_view(known.chances, width, axis=1)
    sources, starts = column - counts - known.least_total, width - added
    firsts = still_open.argmax(axis=1)
    spans = zip(firsts.tolist(), (firsts + still_open.sum(axis=1)).tolist(), strict=True)
    for row, (span, length) in enumerate(zip(spans, lacking.tolist(), strict=True)):
        at = row, slice(*span)
        piece = _NUMBERS_IN_CACHE // (span[1] - span[0] + 1) + 1
        for first in range(0, length, piece):
            end = min(first + piece, length)
            mixed = weights[at] @ shifted[sources[at], starts[at], first:end]
            tails.chances[row, width + first : width + end] = mixed + settled[row]
    return tails


def _joined(first: _Tails, second: _Tails, problem: _Problem) -> float:
    totals, lacking = problem.open_totals(first.faces)
    everywhere = np.full((1, len(totals)), True)
    trials = np.array([problem.rolls])
    weights, settled = _binomial(trials, first.faces, problem.faces, totals[None], everywhere)
    given_total = []
    for total, length in zip(totals.tolist(), lacking.tolist(), strict=True):
        span = slice(problem.excess - 1, problem.excess + length)
        own = first.chances[total - first.least_total, span]
        rest = second.chances[problem.rolls - total - second.least_total, span]
        given_total.append(own[-1] + (own[:-1] - own[1:]) @ rest[:0:-1])
    return float(weights[0] @ given_total + settled[0])


def _binomial(
    trials: Whole, part: int, whole: int, counts: Whole, wanted: NDArray[np.bool_]
) -> tuple[Real, Real]:
    """For each number of trials at a chance of part/whole: the chances of the wanted counts,
    which are a run round the mean, and the chance of all other counts together."""
    least = np.where(wanted, counts, _MAX_ROLLS).min(axis=1)
    most = np.where(wanted, counts, 0).max(axis=1)
    below = special.betaincc(np.maximum(least, 1), trials - least + 1, part / whole) * (least > 0)
    above = special.betainc(most + 1, np.maximum(trials - most, 1), part / whole) * (most < trials)
    # Ratios of neighbours keep the digits that differences of log-factorials would lose.
    ratios = np.divide(
        (trials[:, None] - counts + 1) * part,
        counts * (whole - part),
        out=np.ones(counts.shape),
        where=wanted & (counts > least[:, None]),
    )
    logs = np.log(ratios).cumsum(axis=1)
    weights = np.exp(logs - logs.max(axis=1, keepdims=True)) * wanted
    return weights * ((1 - below - above) / weights.sum(axis=1))[:, None], below + above
