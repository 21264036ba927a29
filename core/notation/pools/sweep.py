"""The joint distribution of several tallies of one throw of some pools.

The faces are visited from the highest, and each time we decide how many dice show that face. The
state is a matrix with a column for each distinct situation. Its rows are the dice yet to be
placed, the ranks yet to be dropped and kept, and the tallies so far.
"""

import itertools
import math
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ludosheet.core import work
from ludosheet.core.notation.distributions.distribution import Distribution
from ludosheet.core.notation.distributions.weights import (
    FAINT,
    Integers,
    Weights,
    from_ratios,
    running_sums,
)
from ludosheet.core.notation.language.syntax import Keep
from ludosheet.core.notation.pools.measures import PoolTally, Shown, Visit
from ludosheet.core.notation.pools.ranks import window_of

_MAX_CELLS = 11_000_000
_KEYS_A_COLUMN = 4  # up to here, counting into bins is quicker than sorting
_SECONDS_A_STEP = 8e-5
_FACTORIALS = np.array([float(math.factorial(n)) for n in range(41)])


class Throw(NamedTuple):
    """A pool: its kinds of dice, and the ways that it can start, each with how many there are of
    each kind and a weight. With `drawn`, the one kind is a deck, whose weights count cards.
    With `follows`, it takes the cards that the throws before it leave."""

    dice: Sequence[Distribution]
    starts: Sequence[tuple[Sequence[int], float]]
    drawn: bool = False
    follows: bool = False


class View(NamedTuple):
    """The dice of one throw that are left after some keeps."""

    throw: int
    keeps: tuple[Keep, ...]


class _Move(NamedTuple):
    """Dice of one kind may show a face. The kinds in `rows` have only the same faces left, so they
    become one. `miss` is the weight of the lower faces."""

    rows: list[int]
    hit: float
    miss: float


def joint(
    throws: Sequence[Throw], tallies: Sequence[tuple[PoolTally, Sequence[View]]], scale: int
) -> tuple[list[Integers], Weights]:
    """Each tally's rows, with a column for each outcome, and the outcomes' weights."""
    views = list(dict.fromkeys(view for _, seen in tallies for view in seen))
    windows = [view for view in views if view.keeps]
    # Each throw has a row for each kind of die, and then one for the dice that show this face.
    sizes = [*(len(t.dice) + 1 for t in throws), *[2] * len(windows), *(t.rows for t, _ in tallies)]
    blocks = (slice(*ends) for ends in itertools.pairwise([0, *itertools.accumulate(sizes)]))
    dice, ranks = [next(blocks) for _ in throws], {view: next(blocks) for view in windows}
    owned = list(blocks)
    work.require(_SECONDS_A_STEP * max((len(d.weights) for t in throws for d in t.dice), default=0))
    moves = [_moves(throw, scale, rows.start) for throw, rows in zip(throws, dice, strict=True)]
    state, weights = _start(throws, windows, sum(sizes))
    values = sorted({value for each in moves for value in each}, reverse=True)
    for done, value in enumerate(values):
        work.spend(_SECONDS_A_STEP + 1e-8 * state.size)
        work.require(_SECONDS_A_STEP * (len(values) - done))
        here = [
            (move, rows.stop - 1, throw)
            for throw, rows, each in zip(throws, dice, moves, strict=True)
            for move in each.get(value, ())
        ]
        for number, (move, shown_row, throw) in enumerate(here):
            if number:
                state, weights = merged(state, weights)
            if throw.follows:
                state, weights = _placed_after(state, weights, move, shown_row)
            else:
                state, weights = _placed(state, weights, move, shown_row, throw.drawn)
        shown = {
            view: _shown(state[dice[view.throw]], state[ranks[view]] if view.keeps else None)
            for view in views
        }
        adjacent = done > 0 and values[done - 1] == value + scale
        face = Visit(value, scale, adjacent, len(values) - done - 1)
        for (tally, seen), rows in zip(tallies, owned, strict=True):
            tally.add(state[rows], face, [shown[view] for view in seen])
        for number, rows in enumerate(dice):
            state[rows.stop - 1] = 0
            if View(number, ()) not in shown:  # once the kept dice are placed, no others matter
                state[rows] *= sum(shown[view].later for view in views if view.throw == number) > 0
        state, weights = merged(state, weights)
    return [state[rows] for rows in owned], weights


def _shown(dice: Integers, window: Integers | None) -> Shown:
    """The dice that show this face fill the ranks to drop, and then those to keep."""
    if window is None:
        return Shown(dice[-1], dice[0] if len(dice) == 2 else dice[:-1].sum(axis=0))
    skip, take = window
    dropped = np.minimum(dice[-1], skip)
    kept = np.minimum(dice[-1] - dropped, take)
    skip -= dropped
    take -= kept
    return Shown(kept, take)


def _start(throws: Sequence[Throw], windows: Sequence[View], rows: int) -> tuple[Integers, Weights]:
    ways = math.prod(len(throw.starts) for throw in throws)
    work.spend(ways * (1e-5 + 1e-7 * rows) if ways * rows <= _MAX_CELLS else math.inf)
    state, weights = np.zeros((rows, ways), np.int64), np.zeros(ways)
    for at, starts in enumerate(itertools.product(*(throw.starts for throw in throws))):
        column = [count for counts, _ in starts for count in (*counts, 0)]
        for view in windows:
            skip, take = window_of(sum(starts[view.throw][0]), view.keeps)
            column += [skip if take else 0, take]
        state[: len(column), at] = column
        weights[at] = max(math.prod(weight for _, weight in starts), FAINT)
    return state, weights


def _moves(throw: Throw, scale: int, first_row: int) -> dict[int, list[_Move]]:
    """By the value of the face. Dice are alike from a face down if they get the same number there,
    which stands for that face, its relative weight and the number of the face below."""
    work.spend(sum(5e-5 + 3e-6 * len(die.weights) for die in throw.dice))
    numbers: dict[tuple[int, int, float], int] = {}
    alike: dict[tuple[int, int], _Move] = {}
    for row, die in enumerate(throw.dice, start=first_row):
        hits, below, chain = die.weights.tolist(), -1, []
        misses = [0.0, *running_sums(die.weights).tolist()]
        # A ratio to a weight that has nearly underflowed says nothing.
        unit = hits[0] if hits[0] > 1e-290 else 1.0
        for value, hit, miss in zip(die.scaled_totals(scale).tolist(), hits, misses, strict=False):
            below = numbers.setdefault((below, value, hit / unit), len(numbers))
            chain.append(((value, below), hit, miss))
        for key, hit, miss in reversed(chain):
            if key in alike:
                alike[key].rows.append(row)
                break
            alike[key] = _Move([row], hit, miss)
    moves = defaultdict(list)
    for (value, _), move in alike.items():
        moves[value].append(move)
    return moves


def _placed(
    state: Integers, weights: Weights, move: _Move, shown_row: int, drawn: bool
) -> tuple[Integers, Weights]:
    """Each situation becomes one for each number of dice that can show the face."""
    row, *others = move.rows
    for other in others:
        state[row] += state[other]
        state[other] = 0
    left = state[row]
    if not move.miss:
        state[shown_row] += left
        state[row] = 0
        return state, weights
    fewest = np.maximum(left - int(move.miss), 0) if drawn else 0
    ways = (np.minimum(left, int(move.hit)) if drawn else left) - fewest + 1
    ends = ways.cumsum()
    cells = int(ends[-1]) * (len(state) + 6)
    work.spend(_SECONDS_A_STEP + 1.2e-8 * cells if cells <= _MAX_CELLS else math.inf)
    shown = np.arange(ends[-1]) - (ends - ways - fewest).repeat(ways)
    state = state.repeat(ways, axis=1)
    state[row] -= shown
    state[shown_row] += shown
    most = int(left.max())
    if not drawn and most < len(_FACTORIALS) and 1e-4 < move.hit / move.miss < 1e4:
        # Nothing can underflow, so the binomial's three factors are quicker than its table.
        odds = np.array([[move.hit], [move.miss]]) / (move.hit + move.miss)
        hits, misses = odds ** np.arange(most + 1) / _FACTORIALS[: most + 1]
        shares = _FACTORIALS[left].repeat(ways) * hits[shown] * misses[state[row]]
    else:
        (counts,) = np.bincount(left).nonzero()
        chances = _chances(counts, move, drawn)
        shares = chances.T.take((counts.searchsorted(left) * len(chances)).repeat(ways) + shown)
    return state, np.maximum(weights.repeat(ways) * shares, FAINT)


def _placed_after(
    state: Integers, weights: Weights, move: _Move, shown_row: int
) -> tuple[Integers, Weights]:
    """Each earlier draw has two rows: its cards of lower faces, and those of this face."""
    lower, here = (state[first : move.rows[0] : 2].sum(axis=0) for first in (0, 1))
    groups, count = _ranked(lower * (here.max() + 1) + here)
    work.spend(count * (5e-5 + 5e-9 * len(weights)))
    parts, cells = [], 0
    for chosen in (np.flatnonzero(groups == group) for group in range(count)):
        left = _Move(move.rows, move.hit - here[chosen[0]], move.miss - lower[chosen[0]])
        parts.append(_placed(state[:, chosen], weights[chosen], left, shown_row, drawn=True))
        work.spend(0 if (cells := cells + parts[-1][0].size) <= _MAX_CELLS else math.inf)
    states, shares = zip(*parts, strict=True)
    return np.concatenate(states, axis=1), np.concatenate(shares)


def _chances(counts: Integers, move: _Move, drawn: bool) -> Weights:
    """At [c, i]: the chance that c of counts[i] dice or cards show the face."""
    most = min(int(counts[-1]), int(move.hit)) if drawn else int(counts[-1])
    work.spend(4e-8 * most * len(counts) if 4 * most * len(counts) <= _MAX_CELLS else math.inf)
    before = np.arange(float(most))[:, None]
    others = np.maximum(counts - before, 0)
    ratios = others / (before + 1)
    if not drawn:
        return from_ratios(ratios * min(move.hit / move.miss, 1e300))
    with np.errstate(divide="ignore"):  # too few other cards are left for so few to show
        return from_ratios(ratios * (move.hit - before) / np.maximum(move.miss - others + 1, 0))


def merged(state: Integers, weights: Weights) -> tuple[Integers, Weights]:
    """With equal columns gathered into one."""
    keys, size = np.zeros(len(weights), np.int64), 1
    for row, least, most in zip(state, state.min(1).tolist(), state.max(1).tolist(), strict=True):
        if least < most:
            digits, base = np.subtract(row, least, dtype=np.int64), most - least + 1
            if size * base >= 2**63:
                (keys, size), (digits, base) = _ranked(keys), _ranked(digits)
            keys += digits * size
            size *= base
    if size > _KEYS_A_COLUMN * len(weights) + 10_000:
        keys, size = _ranked(keys)
    sums, columns = np.bincount(keys, weights), np.empty(size, np.int64)
    columns[keys] = np.arange(len(keys))
    (used,) = (sums > 0).nonzero()
    return state.take(columns[used], axis=1), sums[used].astype(float, copy=False)


def _ranked(numbers: Integers) -> tuple[Integers, int]:
    """Each number's rank among the distinct ones, and how many those are."""
    work.spend(1e-7 * len(numbers))
    distinct, ranks = np.unique(numbers, return_inverse=True)
    return ranks.astype(np.int64, copy=False), len(distinct)
