"""The states whose values are unknown, numbered from 0, and the moves among them."""

from dataclasses import dataclass

import numpy as np

from ludosheet.core import work
from ludosheet.core.chains.arrays import Flags, Floats, Integers, firsts_of, sums_by
from ludosheet.core.chains.exploration import Process


@dataclass(frozen=True)
class Network:
    """A move that stays in its state is left out, and an action's other chances count relative to
    their sum. So nothing is ever taken from 1, and a small chance to leave keeps its digits.

    `states` and `kept` are the process's numbers for the states and the actions here.
    """

    states: Integers
    kept: Integers
    # Of each action: its state, and its chance to leave the network
    owners: Integers
    exits: Floats
    # Of each move
    actions: Integers
    targets: Integers
    chances: Floats

    @classmethod
    def of(cls, process: Process, unknown: Flags, allowed: Flags, inner: Flags) -> "Network":
        """Moves that are not `inner` leave the network."""
        work.spend(1e-4 + 6e-8 * len(inner))
        allowed = allowed & unknown[process.owners]
        places, action_places = (each.cumsum(dtype=np.int32) - 1 for each in (unknown, allowed))
        exits = sums_by(process.actions, process.chances * ~inner, len(allowed))
        moves = inner & allowed[process.actions]
        moves &= process.targets != process.owners[process.actions]
        return cls(
            unknown.nonzero()[0],
            allowed.nonzero()[0],
            places[process.owners[allowed]],
            exits[allowed],
            action_places[process.actions[moves]],
            places[process.targets[moves]],
            process.chances[moves],
        )

    def plan_towards(self, ranks: Integers, arriving: Floats) -> Integers:
        """For each state, the action that is likeliest to lower its rank, or else to do what
        `arriving` has the chance of. Such a plan is sure to leave the network."""
        count = len(self.owners)
        if count == len(self.states):
            return np.arange(count)
        nearer = ranks[self.targets] < ranks[self.owners[self.actions]]
        good = arriving + sums_by(self.actions, self.chances * nearer, count)
        total = self.exits + sums_by(self.actions, self.chances, count)
        order = np.lexsort([-good / np.where(total > 0, total, 1), self.owners])
        return order[firsts_of(self.owners)]
