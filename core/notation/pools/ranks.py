"""The sum of the dice that hold certain ranks in a pool of like dice, or of plain ones.

The faces are visited from one end, and each time we decide how many of the dice show that face.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ludosheet.core import work
from ludosheet.core.notation import limits
from ludosheet.core.notation.distributions.lattice import Lattice
from ludosheet.core.notation.distributions.weights import (
    Integers,
    Weights,
    binomials,
    running_sums,
    with_faint,
)
from ludosheet.core.notation.language.syntax import Keep

_MAX_CELLS = 6_000_000
_CELLS_AT_ONCE = 50_000
_MAX_COUNTED = 1000
_MAX_FAIR_CELLS = 300_000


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
    listed = scores.tolist()
    lowest = min(listed)
    excesses = [score - lowest for score in listed]
    if count - skip < skip + take:
        window = Window(count - skip - take, take)
    else:
        weights, excesses = weights[::-1], excesses[::-1]
    if len(set(weights.tolist())) == 1:
        if max(len(listed) * count**2, take * max(excesses)) <= _MAX_COUNTED:
            return Lattice(take * lowest, _counted(excesses, count, window))
        if (ways := _fair_ways([len(listed)] * count, excesses, window)) is not None:
            return Lattice(take * lowest, ways)
    chances = _swept(_transitions(weights, count, sum(window) + 1), excesses, count, window)
    if not chances.all():
        chances = with_faint(chances, Lattice.gathered(scores, weights).repeated(take).weights > 0)
    return Lattice(take * lowest, chances)


def numbered_total(sides: list[int], window: Window) -> Lattice | None:
    """For fair dice numbered from 1, with these numbers of sides. None if they are too large."""
    ways = _fair_ways(sides, range(max(sides) - 1, -1, -1), window)
    return None if ways is None else Lattice(window.take, ways[: np.flatnonzero(ways)[-1] + 1])


def _fair_ways(sides: list[int], scores: Sequence[int], window: Window) -> Weights | None:
    """Each die is fair, and has the last of the faces. A die joins in when its own first face is
    visited, and is from then on like all the others that are not yet placed."""
    count, faces, full = len(sides), len(scores), sum(window)
    if faces * full * count > _MAX_FAIR_CELLS or (throws := math.prod(sides)) > 2**1000:
        return None
    later = np.arange(faces - 1.0, 0, -1)[:, None]  # for each face but the last
    if min(sides) == faces:
        joined, waiting = np.array([[count]]), np.ones(1)
    else:
        each = np.array(sides, float)
        joined = (each > later).sum(axis=1)[:, None]
        waiting = np.where(each > later, 1, each).prod(axis=1)[:, None]
    placed, chosen = np.arange(full), np.arange(count + 1.0)
    # At [face, placed, k]: the ways to choose k of the unplaced dice. Its last k are all 0.
    choices = np.ones((len(joined), full, count + 2))
    ratios = np.maximum((joined - placed)[..., None] - chosen, 0) / (chosen + 1)
    np.rint(ratios.cumprod(axis=2), out=choices[..., 1:])
    ways = np.zeros((faces - 1, full + 1, full + 1))
    ways[:, :full, :full] = choices[:, placed, np.maximum(placed[:, None] - placed, -1)]
    # The window fills if few enough dice are left to show later faces.
    left = later ** (chosen * (chosen <= joined - full)) * (chosen <= joined - full)
    ways[:, full, :full] = (choices[..., :-1] @ left[..., None])[..., 0] * waiting
    ways[:, full, full] = 1
    return np.ldexp(_swept(ways, scores, count, window), -throws.bit_length())


def _counted(scores: list[int], count: int, window: Window) -> Weights:
    """For a few fair dice: exact, and quicker than setting up arrays. ways[placed] packs the
    ways to reach each total into one integer, 64 bits a total."""
    skip, take = window
    kept = [0] * skip + [*range(take)] + [take] * (count + 1 - skip - take)
    moves = [
        (after, placed, math.comb(count - placed, after - placed), kept[after] - kept[placed])
        for after in range(count, 0, -1)
        for placed in range(after)
    ]
    ways = [1] + [0] * count
    for score in scores:
        for after, placed, choices, newly_kept in moves:
            ways[after] += choices * ways[placed] << 64 * score * newly_kept
    packed = ways[count].to_bytes(8 * (take * max(scores) + 1), "little")
    counts = np.frombuffer(packed, "<i8").astype(np.float64)
    counts /= 1 << int(counts.sum()).bit_length()
    return counts


def _swept(
    transitions: Iterable[Weights], scores: Sequence[int], count: int, window: Window
) -> Weights:
    """The state's row is how many dice are placed, and its column the total if all kept dice yet
    to come showed this face. Dice that do leave that total alone, so a face is one matrix product.
    """
    skip, take = window
    rows, width = skip + take + 1, take * max(scores) + 1
    limits.make_room(width)
    a_face = 6e-6 + rows * (1e-8 * count + width * (4e-9 + 6e-11 * rows))
    work.spend(len(scores) * a_face if rows * max(width, count) <= _MAX_CELLS else math.inf)

    def sources(step: int) -> Integers:
        """Where each cell comes from when the score changes by a step."""
        work.spend(1e-8 * rows * width)
        placed = np.arange(rows)[:, None]
        to_come = np.minimum(rows - 1 - placed, take)
        columns: Integers = (np.arange(width) - step * to_come) % width
        return columns + placed * width

    state = np.zeros((rows, width))
    state[0, take * scores[0]] = 1
    moves: dict[int, Integers] = {}  # for the last two steps
    for face, transition in enumerate(transitions):
        if (step := scores[face + 1] - scores[face]) not in moves:
            moves = dict([*list(moves.items())[-1:], (step, sources(step))])
        state = transition.dot(state).take(moves[step])
    totals: Weights = state.sum(axis=0)  # the dice still to come all show the last face
    return totals


def _transitions(weights: Weights, count: int, rows: int) -> Iterator[Weights]:
    """For each face but the last, the chances of [dice placed after it, dice placed before].
    The last row gathers all that fills the window."""
    full, size = rows - 1, _CELLS_AT_ONCE // (rows * count) + 1
    later = running_sums(weights[:0:-1])[::-1]
    for start in range(0, len(later), size):
        hits, misses = weights[:-1][start : start + size], later[start : start + size]
        # In full shape, since broadcasting short rows is slow.
        hit, miss = ((w / (hits + misses))[None].repeat(count + 1, axis=0) for w in (hits, misses))
        chances = np.zeros((rows, count + 2, len(hits)))
        chances[full, full:-1] = binomials(count - full, hits, misses)
        for placed in range(full, 0, -1):  # Pascal's rule: one more die is still to be placed
            np.add(hit * chances[placed, :-1], miss * chances[placed, 1:], chances[placed - 1, :-1])
        chances[:, full] = chances[:, full:].sum(axis=1)
        yield from np.ascontiguousarray(chances[:, :rows].T)
