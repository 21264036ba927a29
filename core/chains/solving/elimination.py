"""The values of one plan among states that lead to each other.

Gaussian elimination in the way of Grassmann, Taksar and Heyman: each pivot is the sum of the
chances to move on, and not 1 less the chance to stay. With no subtraction, a mean of 1E+33 is as
accurate as one of 3.
"""

import itertools
from collections.abc import Sequence
from heapq import heappop, heappush
from typing import Any, TypeAlias

import numpy as np

from ludosheet.core import work
from ludosheet.core.chains.arrays import Floats, starts_of

# Below this, doubles start to lose digits.
_TINY = 1e-290
_SECONDS_A_PRODUCT = 1.3e-7
# What a state costs in blocks, in products of plain Python.
_PRODUCTS_A_STATE = 150
_BLOCK = 48
_SECONDS_A_STORED_NUMBER = 1.5e-7  # above its time, so that the limit bounds memory too

# An action: its gain, its chance to leave, its chance of each state, the total of those chances,
# and its number. Its value is (gain + each chance times that state's value) / total. The numbers
# are all floats or all Decimals. A named tuple would take a tenth longer.
Option: TypeAlias = tuple[Any, Any, dict[int, Any], Any, int]


class Tangled(Exception):
    """Too many states lead to each other to take them one by one."""


def one_by_one(plan: Sequence[Option], slowness: float = 0) -> list[Any]:
    """`slowness` is how many times slower than floats the Decimals are. An ArithmeticError says
    that the plan never leaves, or that floats cannot tell."""
    rows: list[tuple[Any, Any, dict[int, Any], Any]] = []
    products = charged = 0
    work.spend(2.5e-6 * len(plan) * (slowness or 1))
    for state, (gain, leaving, moves, _, _) in enumerate(plan):
        if not moves and leaving > _TINY:
            rows.append((gain, leaving, moves, leaving))
            continue
        row, earlier = moves.copy(), sorted(moves)
        while earlier and (other := heappop(earlier)) < state:
            its_gain, its_leaving, its_moves, its_total = rows[other]
            chance = row.pop(other) / its_total
            gain += chance * its_gain
            leaving += chance * its_leaving
            products += 3 + len(its_moves)
            for target, share in its_moves.items():
                if target in row:
                    row[target] += chance * share
                else:
                    row[target] = chance * share
                    if target < state:
                        heappush(earlier, target)
        row.pop(state, None)
        total = leaving + sum(row.values())
        if not slowness and (total < _TINY or 0 < leaving < _TINY):
            raise FloatingPointError
        rows.append((gain, leaving, row, total))
        if products > charged:
            work.spend(_SECONDS_A_PRODUCT * (products - charged + 300) * (slowness or 1))
            charged = products + 300
            if not slowness and products > _PRODUCTS_A_STATE * (state + 50):
                raise Tangled
    values: list[Any] = [0] * len(rows)
    for state in reversed(range(len(rows))):
        value, _, onward, total = rows[state]
        for target, share in onward.items():
            value += share * values[target]
        values[state] = value / total
    return values


def in_blocks(plan: Sequence[Option]) -> list[float]:
    """A block of states at a time, holding only the states that touch those already taken."""
    count = len(plan)
    order = _far_first(plan)
    places = np.argsort(order)
    gains, exits, onward_moves, _, _ = zip(*plan, strict=True)
    sizes = list(map(len, onward_moves))
    work.spend(2e-5 * count + 4e-7 * sum(sizes))
    sources = places.repeat(sizes)
    targets = places[np.fromiter(itertools.chain(*onward_moves), np.intp)]
    chances = np.fromiter(itertools.chain(*map(dict.values, onward_moves)), float)
    ends = np.array([exits, gains]).T[order]
    blocks = np.minimum(sources, targets) // _BLOCK
    by_block, starts = np.argsort(blocks), starts_of(blocks, count // _BLOCK + 1)
    front, matrix, solved = np.zeros(0, np.intp), np.zeros((0, 2)), []
    for block, first in enumerate(range(0, count, _BLOCK)):
        own = np.arange(first, min(first + _BLOCK, count))
        moves, size = by_block[starts[block] : starts[block + 1]], len(own)
        wider = np.unique(np.concatenate([front, own, sources[moves], targets[moves]]))
        work.spend(len(wider) * (1.5e-8 * len(wider) + _SECONDS_A_STORED_NUMBER * size))
        work.require(4e-7 * len(wider) ** 2)
        old, matrix = matrix, np.zeros((len(wider), len(wider) + 2))
        at = wider.searchsorted(front)
        matrix[np.ix_(at, np.append(at, [-2, -1]))] = old
        rows, columns = wider.searchsorted(sources[moves]), wider.searchsorted(targets[moves])
        matrix[rows, columns] += chances[moves]
        matrix[:size, -2:] += ends[own]
        onward = matrix[:size, size:]
        onward = visits(matrix[:size, :size], onward[:, :-1].sum(axis=1)) @ onward
        if 0 < onward[:, -2].max() < _TINY:
            raise FloatingPointError
        front, matrix = wider[size:], matrix[size:, size:] + matrix[size:, :size] @ onward
        solved.append((own, front, onward))
    values = np.zeros(count)
    for own, front, onward in reversed(solved):
        values[own] = onward[:, :-2] @ values[front] + onward[:, -1]
    return values[places].tolist()  # type: ignore[no-any-return]


def _far_first(plan: Sequence[Option]) -> list[int]:
    """By falling distance from the last state, which keeps neighbours together."""
    order: list[int] = []
    found = [False] * len(plan)
    for root in reversed(range(len(plan))):
        queue, found[root] = [] if found[root] else [root], True
        for state in queue:
            for target in plan[state][2]:
                if not found[target]:
                    found[target] = True
                    queue.append(target)
        order += queue
    return order[::-1]


def visits(between: Floats, exits: Floats) -> Floats:
    """From each state, the mean number of steps in each, until one of the exits is taken."""
    size = len(exits)
    table = np.hstack([between, exits[:, None], np.eye(size)])
    for state, row in enumerate(table):
        row[state] = 0
        if (total := row[: size + 1].sum()) < _TINY:
            raise OverflowError
        row /= total
        table += table[:, state, None] * row
        table[:, state] = 0
    return table[:, size + 1 :]
