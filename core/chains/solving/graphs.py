"""What follows from which moves are possible, whatever their chances.

These walks visit one state at a time, in plain Python: a ladder has nothing to do in parallel.
"""

from collections.abc import Iterator

import numpy as np

from ludosheet.core import work
from ludosheet.core.chains.arrays import Flags, Integers, starts_of


class Backwards:
    """The moves into each state. `owners` has each action's state, and `actions` each move's."""

    def __init__(self, count: int, owners: Integers, actions: Integers, targets: Integers) -> None:
        self._count, self._owners = count, owners
        self._seconds = 5e-5 + 4e-7 * count + 1e-7 * len(targets)
        work.spend(1e-7 * len(targets))
        self._starts = starts_of(targets, count).tolist()
        self._into = actions[np.argsort(targets, kind="stable")].data

    def ranks(self, ends: Flags, allowed: Flags) -> Integers:
        """The order in which a walk back from the ends finds the states; -1 if it does not."""
        work.spend(self._seconds)
        # An action that is not allowed seems to belong to a state that is found already.
        owners = np.where(allowed, self._owners, self._count).tolist()
        starts, into = self._starts, self._into
        queue, found = ends.nonzero()[0].tolist(), [*ends.tolist(), True]
        for state in queue:
            for action in into[starts[state] : starts[state + 1]]:
                if not found[owner := owners[action]]:
                    found[owner] = True
                    queue.append(owner)
        ranks = np.full(self._count, -1)
        ranks[queue] = np.arange(len(queue))
        return ranks

    def sure(self, ends: Flags, allowed: Flags) -> tuple[Integers, Flags]:
        """The ranks of the states from which some plan is sure to come to one of the ends, and
        the actions that never leave those states."""
        allowed, is_lost = allowed.copy(), np.zeros(self._count, bool)
        while True:
            ranks = self.ranks(ends, allowed)
            if not (queue := ((ranks < 0) & ~is_lost).nonzero()[0].tolist()):
                return ranks, allowed
            work.spend(self._seconds)
            allowed &= ranks[self._owners] >= 0
            left = np.bincount(self._owners[allowed], minlength=self._count).tolist()
            is_allowed, owners = allowed.data, self._owners.data
            for state in queue:
                for action in self._into[self._starts[state] : self._starts[state + 1]]:
                    if is_allowed[action]:
                        is_allowed[action] = False
                        left[owner := owners[action]] -= 1
                        if not left[owner]:
                            queue.append(owner)
            is_lost[queue] = True


def components(sources: Integers, targets: Integers, count: int) -> Iterator[list[int]]:
    """The sets of states that can all reach each other, each after those that it leads to
    (Tarjan's method). Within a set, a state comes after those that were first found through it."""
    work.spend(1.2e-6 * count + 8e-8 * len(targets))
    starts, onward = starts_of(sources, count).tolist(), targets.data
    ranks, finished, found = [0] * count, count + 1, 0
    waiting: list[int] = []
    for root in range(count):
        if ranks[root]:
            continue
        ranks[root] = found = found + 1
        path = [(root, found, iter(onward[starts[root] : starts[root + 1]].tolist()))]
        while path:
            state, own, moves = path[-1]
            for target in moves:
                if not (rank := ranks[target]):
                    ranks[target] = found = found + 1
                    further = onward[starts[target] : starts[target + 1]].tolist()
                    path.append((target, found, iter(further)))
                    break
                if rank < ranks[state]:
                    ranks[state] = rank
            else:
                path.pop()
                if ranks[state] < own:
                    waiting.append(state)
                    ranks[path[-1][0]] = min(ranks[path[-1][0]], ranks[state])
                    continue
                part, ranks[state] = [state], finished
                while waiting and ranks[waiting[-1]] >= own:
                    part.append(waiting.pop())
                    ranks[part[-1]] = finished
                yield part[::-1]
