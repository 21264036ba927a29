"""The sum of the dice that hold certain ranks in a pool of like dice.

The faces are visited from one end. The state is a matrix of chances: its row is how many dice have
shown the faces so far, and its column the total if all kept dice yet to come showed this face.
Dice that do show it leave that total alone, so each face costs one product of matrices.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ludosheet.core.notation import effort
from ludosheet.core.notation.lattice import Lattice
from ludosheet.core.notation.syntax import Keep
from ludosheet.core.notation.weights import Integers, Weights, binomials, running_sums, with_faint

_MOST_CELLS = 6_000_000
_CELLS_AT_ONCE = 50_000
_MOST_COUNTED_WAYS = 2**40


class Window(NamedTuple):
    """From the highest die down: how many are dropped, and how many are then kept."""

    skip: int
    take: int


def window_of(count: int, keeps: Sequence[Keep]) -> Window:
    skip, take = 0, count
    for keep in keeps:
        named = min(keep.number, take)
        left = take - named if keep.drop else named
        if keep.highest == keep.drop:
            skip += take - left
        take = left
    return Window(skip, take)


def window_total(die: Lattice, count: int, window: Window, scores: Integers) -> Lattice:
    """`scores` is what each possible value of the die counts as, from the lowest value up."""
    weights = die.possible()[1]
    skip, take = window
    if take in (0, count):
        return Lattice.gathered(scores, weights).repeated(take)
    if count - skip < skip + take:
        chances = _swept(weights, scores, count, Window(count - skip - take, take))
    else:
        chances = _swept(weights[::-1], scores[::-1], count, window)
    if not chances.all():
        chances = with_faint(chances, Lattice.gathered(scores, weights).repeated(take).weights > 0)
    if (ways := len(weights) ** count) < _MOST_COUNTED_WAYS and len(set(weights.tolist())) == 1:
        # A fair die's chances are whole numbers of ways, so the rounding error can be removed.
        chances = np.rint(chances * ways) / _MOST_COUNTED_WAYS
    return Lattice(take * min(scores.tolist()), chances)


def _swept(weights: Weights, scores: Integers, count: int, window: Window) -> Weights:
    """Here the faces come in the order of the window's ranks."""
    skip, take = window
    score = scores.tolist()
    rows, width = skip + take, take * (max(score) - min(score)) + 1
    effort.make_room(width)
    cells = rows * max(width, count)
    a_face = 5e-6 + rows * (1e-6 + 3e-8 * count + width * (4e-9 + 6e-11 * rows))
    effort.charge(len(score) * a_face if cells <= _MOST_CELLS else np.inf)

    state = np.zeros((rows, width))
    state[0, take * (score[0] - min(score))] = 1
    finished = np.zeros(width)
    for face, transition in enumerate(_transitions(weights, count, rows)):
        after = transition @ state
        finished += after[rows]
        state = np.zeros((rows, width))
        step = score[face + 1] - score[face]
        for placed in range(rows):
            shift = step * min(rows - placed, take)
            if shift >= 0:
                state[placed, shift:] = after[placed, : width - shift]
            else:
                state[placed, :shift] = after[placed, -shift:]
    finished += state.sum(axis=0)  # the dice still to come all show the last face
    return finished


def _transitions(weights: Weights, count: int, rows: int) -> Iterator[Weights]:
    """For each face but the last, the chances of [dice placed after it, dice placed before].
    The last row gathers the cases that fill the window."""
    later = weights[:0:-1]
    later = (running_sums(later) if len(later) > 100 else later.cumsum())[::-1]
    with np.errstate(over="ignore"):
        odds = weights[:-1] / later
    batch = _CELLS_AT_ONCE // (rows * count) + 1
    for start in range(0, len(odds), batch):
        chances = binomials(count, rows, odds[start : start + batch])
        chances[..., rows] = chances[..., rows:].sum(axis=2)
        yield from np.ascontiguousarray(chances[..., : rows + 1].transpose(0, 2, 1))
