"""What can be read off a pool, as its faces are visited from the highest.

Each tally owns some rows of the sweep's state. At a face it is told how many kept dice show it.
"""

from fractions import Fraction
from typing import NamedTuple

import numpy as np

from ludosheet.core.notation.distributions.weights import Integers
from ludosheet.core.notation.language.syntax import Successes


class Visit(NamedTuple):
    """A face: its value times the common denominator, whether the face before was 1 higher, and
    how many are still to come."""

    value: int
    scale: int
    adjacent: bool
    later: int


class Shown(NamedTuple):
    """For each state: the kept dice that show this face, and those that are still to come."""

    here: Integers
    later: Integers


class PoolTally:
    """The last row is the result."""

    rows = 1

    def add(self, state: Integers, face: Visit, pools: list[Shown]) -> None:
        raise NotImplementedError


class Total(PoolTally):
    def add(self, state: Integers, face: Visit, pools: list[Shown]) -> None:
        state[0] += face.value * pools[0].here


class MatchCount(PoolTally):
    def __init__(self, counted: Successes) -> None:
        self.counted = counted

    def add(self, state: Integers, face: Visit, pools: list[Shown]) -> None:
        value, failure = Fraction(face.value, face.scale), self.counted.failure
        score = self.counted.success.holds(value) - bool(failure and failure.holds(value))
        state[0] += score * pools[0].here


class LargestGroups(PoolTally):
    """The sizes of the largest groups of equal faces, falling."""

    def __init__(self, rows: int) -> None:
        self.rows = rows

    def add(self, state: Integers, face: Visit, pools: list[Shown]) -> None:
        size = pools[0].here
        for row in state:
            row[:], size = np.maximum(row, size), np.minimum(row, size)


class LongestRun(PoolTally):
    """The length of the straight that ends here, and of the longest."""

    rows = 2

    def add(self, state: Integers, face: Visit, pools: list[Shown]) -> None:
        here, later = pools[0]
        length = (state[0] * face.adjacent + 1) * (here > 0)
        np.maximum(state[1], length, out=state[1])
        # One that can no longer be the longest is forgotten, so that more states are the same.
        state[0] = length * (length + np.minimum(later, face.later) > state[1])


class Wins(PoolTally):
    """How many more dice the first pool has placed than the second, and its wins. A die wins if
    the second pool's die of the same rank is still to come."""

    rows = 2

    def add(self, state: Integers, face: Visit, pools: list[Shown]) -> None:
        ours, theirs = pools
        lead = state[0] - theirs.here
        state[0] = lead + ours.here
        state[1] += np.maximum(np.minimum(state[0], theirs.later) - np.maximum(lead, 0), 0)
        state[0] *= (ours.later > 0) & (theirs.later > 0)


class Values(PoolTally):
    """The kept values themselves, from the lowest, and in the last row how many there are."""

    def __init__(self, most_dice: int) -> None:
        self.rows = most_dice + 1

    def add(self, state: Integers, face: Visit, pools: list[Shown]) -> None:
        here, later = pools[0]
        ranks = np.arange(self.rows - 1)[:, None]
        state[:-1][(ranks >= later) & (ranks < later + here)] = face.value
        state[-1] += here
