"""The sum of the kept dice where `ranks` cannot go: unlike dice, or kept dice that roll on.

The faces are visited from the highest. Each state is the dice yet to be placed and the ranks yet to
be filled, and holds the distribution of the total so far.
"""

import functools
import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from ludosheet.core import work
from ludosheet.core.notation.distributions.lattice import Lattice, Share, mixture
from ludosheet.core.notation.distributions.weights import binomial, running_sums
from ludosheet.core.notation.language.syntax import Keep
from ludosheet.core.notation.pools.ranks import window_of

# Groups of like, independent dice: each die, and how many there are.
Pool: TypeAlias = frozenset[tuple[Lattice, int]]

_SECONDS_A_MOVE = 8e-6


class _Face(NamedTuple):
    """One value of one group's die, with its weight and that of the die's lower values."""

    value: int
    group: int
    hit: float
    miss: float


class _State(NamedTuple):
    unplaced: tuple[int, ...]
    skip: int
    take: int


_FINISHED = _State((), 0, 0)


def mixed_window_total(
    pools: Mapping[Pool, float], keeps: Sequence[Keep], worth_of: Callable[[int], Lattice]
) -> Lattice:
    """`worth_of` gives what a kept die of some value adds to the total."""
    dice = sorted({die for pool in pools for die, _ in pool}, key=Lattice.key)
    work.spend(len(pools) * (_SECONDS_A_MOVE + 1e-6 * len(dice)))
    nothing = Lattice.certain(0)
    states: dict[_State, list[Share]] = defaultdict(list)
    for pool, chance in pools.items():
        counts = dict(pool)
        unplaced = tuple(counts.get(die, 0) for die in dice)
        states[_state(unplaced, *window_of(sum(unplaced), keeps))].append((chance, nothing))
    faces, marks = sorted(_faces(dice)), [work.current().seconds] * 3
    while faces:
        # The first face may be expensive, but two such in a row show what the rest will cost.
        work.require(len(faces) * min(marks[-1] - marks[-2], marks[-2] - marks[-3]))
        face = faces.pop()
        states = _placed(states, face, worth_of(face.value))
        marks.append(work.current().seconds)
    return mixture(states[_FINISHED])


def _faces(dice: Sequence[Lattice]) -> Iterator[_Face]:
    work.spend(3e-5 * sum(map(len, dice)))
    for group, die in enumerate(dice):
        values, weights = die.possible()
        lower = [0.0, *running_sums(weights[:-1]).tolist()]
        for value, hit, miss in zip(values.tolist(), weights.tolist(), lower, strict=True):
            yield _Face(value, group, hit, miss)


def _state(unplaced: tuple[int, ...], skip: int, take: int) -> _State:
    return _State(unplaced, skip, take) if take else _FINISHED


def _placed(
    states: Mapping[_State, list[Share]], face: _Face, worth: Lattice
) -> dict[_State, list[Share]]:
    """The states after deciding how many of one group's dice show one value."""
    group = face.group
    worth_of_several = functools.cache(worth.repeated)
    chances_of = functools.cache(lambda count: binomial(count, face.hit, face.miss))
    moves_each = (min(s.skip + s.take, s.unplaced[group]) for s in states if s is not _FINISHED)
    work.spend(_SECONDS_A_MOVE * (len(states) + (sum(moves_each) if face.miss else 0)))
    after: dict[_State, list[Share]] = defaultdict(list)
    for state, shares in states.items():
        if state is _FINISHED or not state.unplaced[group]:
            after[state] += shares
            continue
        unplaced, skip, take = state
        count = unplaced[group]
        if not face.miss:
            moves = [(count, 1.0)]
        else:  # more than the window holds is all one case
            chances, full = chances_of(count), min(skip + take, count)
            moves = [*enumerate(chances[:full]), (full, math.fsum(chances[full:]))]
        chance, total = math.fsum(chance for chance, _ in shares), mixture(shares)
        for shown, share in moves:
            kept = min(max(shown - skip, 0), take)
            left = (*unplaced[:group], count - shown, *unplaced[group + 1 :])
            reached = _state(left, max(skip - shown, 0), take - kept)
            after[reached].append((chance * share, total.plus(worth_of_several(kept))))
    return after
