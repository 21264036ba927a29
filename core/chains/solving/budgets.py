"""The best chance of the goal within a budget of 0, 1, 2 and so on.

Each budget is a layer, with a value for each state. A move that costs something reads an earlier
layer, and a free move reads its own.
"""

import array
import math
import threading
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from ludosheet.core import decimals, work
from ludosheet.core.chains.arrays import Flags, Floats, Integers, firsts_of, starts_of, sums_by
from ludosheet.core.chains.exploration import Process
from ludosheet.core.chains.solving.network import Network
from ludosheet.core.chains.solving.planning import Planner

_MAX_CELLS = 2_500_000
_MAX_LAYERS = 5_000_000
_MOVES_AT_ONCE = 30_000

# A value is the chance; or minus the chance to miss, which keeps its digits near certainty; or
# only the sign of that.
Measure = Literal["chance", "miss", "sure"]


@dataclass(frozen=True)
class Costs:
    """The moves of the states that can still arrive, which are numbered from 0. The next two
    numbers are the goal, and all the rest. Costs are in `unit`s, and `free` has the free moves."""

    unit: int
    seconds: float  # that exploring took
    free: Network
    plan: Integers
    # Of each move
    actions: Integers
    targets: Integers
    chances: Floats
    costs: Integers

    @classmethod
    def of(cls, process: Process, tally: Floats, unknown: Flags, ranks: Integers) -> "Costs":
        is_free = (tally == 0) & unknown[process.targets]
        free = Network.of(process, unknown, np.ones(len(process.owners), bool), is_free)
        count, kept = len(free.states), unknown[process.owners][process.actions]
        places = np.where(unknown, unknown.cumsum() - 1, np.where(process.is_goal, 0, 1) + count)
        amounts = np.unique(tally[kept])
        work.spend(1e-6 * len(amounts))
        whole, _ = decimals.scaled_to_whole(amounts.tolist())
        unit = math.gcd(*whole) or 1
        costs = [min(amount // unit, 2**31 - 1) for amount in whole]  # no budget goes so far
        return cls(
            unit,
            process.seconds,
            free,
            free.plan_towards(ranks[unknown], free.exits),
            free.kept.searchsorted(process.actions[kept]).astype(np.int32),
            places.astype(np.int32)[process.targets[kept]],
            process.chances[kept],
            np.array(costs, np.int32)[amounts.searchsorted(tally[kept])],
        )


class _Stage(NamedTuple):
    """States that are calculated together, for some layers at once."""

    states: Integers
    first_actions: Integers | None
    first_moves: Integers
    cells: Integers
    chances: Floats


class Sweep:
    """Goes on from where it stopped, so that many budgets cost one pass. What it can afford
    depends only on the process."""

    def __init__(self, costs: Costs, measure: Measure, seconds: float) -> None:
        self._costs, self._measure, self._lock = costs, measure, threading.Lock()
        self._count = count = len(costs.free.states)
        self._width, paid = count + 2, costs.costs[costs.costs > 0]
        self.depth = int(paid.max(initial=1))
        self._reach = min(self.depth, _MAX_CELLS // self._width)
        at_once = min(self._reach, _MOVES_AT_ONCE // len(costs.costs) + 1)
        self._block = int(paid.min(initial=at_once))
        self._planner = Planner(costs.free, costs.plan) if len(costs.free.targets) else None
        if self._planner and len(self._planner.parts) < count:
            self._block, self._stages = 1, []
            each = 5e-5 + 2e-6 * len(costs.free.owners) + 2e-7 * len(costs.costs)
        else:
            self._stages, self._planner = self._in_stages(), None
            each = 1e-5 * len(self._stages) / self._block + 6e-9 * len(costs.costs)
            each += 2e-8 * len(costs.free.owners) + 1e-8 * count
        self.seconds_a_layer, self._seconds_left = each, seconds
        self.most = min(int(seconds / each), _MAX_LAYERS)
        if self._reach < self.depth:
            self.most = min(self.most, self._reach)
        lost = 0.0 if measure == "chance" else -1.0
        spare = max(self._reach, self._block * (4096 // self._width // self._block + 1))
        self._layers = np.full((self._reach + spare, self._width), lost)
        self._layers[self._reach :, count] = lost + 1
        self._at, self._curve = self._reach, array.array("d")
        self._unsure = self._last_change = 0
        a_move = 60 if self._planner else 12 + 8 * self._block
        self.nbytes = self._layers.nbytes + a_move * len(costs.costs)

    def _cells(self, moves: Integers) -> Integers:
        """Where these moves read, from the first of the layers that are held."""
        back = self._reach - np.minimum(self._costs.costs[moves], self._reach)
        layers = back + np.arange(self._block)[:, None]
        return np.asarray(layers * self._width + self._costs.targets[moves], np.intp)

    def _in_stages(self) -> list[_Stage]:
        """A state comes after those that it has free moves to."""
        costs, free, levels = self._costs, self._costs.free, [0] * self._count
        if self._planner:
            starts = starts_of(free.owners[free.actions], self._count).tolist()
            targets = free.targets.tolist()
            for (state,) in self._planner.parts:
                onward = targets[starts[state] : starts[state + 1]]
                levels[state] = 1 + max([levels[target] for target in onward], default=-1)
        work.spend(2e-7 * len(costs.costs) + 6e-5 * max(levels))
        owners = free.owners[costs.actions]
        (moves,) = ((costs.costs > 0) | (costs.targets != owners)).nonzero()
        totals = sums_by(costs.actions[moves], costs.chances[moves], len(free.owners))
        level = np.array(levels)[owners[moves]]
        stages = []
        for own in np.split(moves[level.argsort(kind="stable")], np.bincount(level).cumsum()[:-1]):
            (first_moves,) = firsts_of(costs.actions[own]).nonzero()
            (first_actions,) = firsts_of(owners[own[first_moves]]).nonzero()
            states = owners[own[first_moves[first_actions]]]
            chances = costs.chances[own] / totals[costs.actions[own]]
            choosing = first_actions if len(states) < len(first_moves) else None
            stages.append(_Stage(states, choosing, first_moves, self._cells(own), chances))
        return stages

    def reaches(self, layer: int) -> bool:
        """Calculate as far as this layer, if the work limit allows."""
        with self._lock:
            while len(self._curve) <= layer < self.most and self._seconds_left > 0:
                new = self._next()
                self._curve.extend(new[:, 0].tolist())
                if self._measure == "sure" and (unsure := np.count_nonzero(new)) != self._unsure:
                    self._unsure, self._last_change = int(unsure), len(self._curve)
            return layer < min(len(self._curve), self.most)

    def __getitem__(self, layer: int) -> float:
        """The start's value in a layer that has been reached."""
        return self._curve[layer]

    @property
    def is_never_sure(self) -> bool:
        """Every layer that a move can read is alike, so all later ones will be."""
        return len(self._curve) - self._last_change > self.depth and self._curve[-1] < 0

    def _next(self) -> Floats:
        layers, reach = self._layers, self._reach
        if self._at + self._block > len(layers):
            layers[:reach] = layers[self._at - reach : self._at]
            self._at = reach
        held, new = layers[self._at - reach :].ravel(), layers[self._at : self._at + self._block]
        for states, first_actions, first_moves, cells, chances in self._stages:
            values = np.add.reduceat(held[cells] * chances, first_moves, axis=1)
            if first_actions is not None:
                values = np.maximum.reduceat(values, first_actions, axis=1)
            new[:, states] = np.sign(values) if self._measure == "sure" else values
        if self._planner:
            values = self._through_cycles(self._planner, held)
            new[0, : self._count] = np.sign(values) if self._measure == "sure" else values
        self._at += self._block
        return new

    def _through_cycles(self, planner: Planner, held: Floats) -> Floats:
        costs = self._costs
        (moves,) = ((costs.costs > 0) | (costs.targets >= self._count)).nonzero()
        gains = held[self._cells(moves)[0]] * costs.chances[moves]
        with work.Budget(work.current().refusal) as spent:
            values = planner.values(sums_by(costs.actions[moves], gains, len(costs.free.owners)))
        self._seconds_left -= spent.seconds + self.seconds_a_layer
        return values
