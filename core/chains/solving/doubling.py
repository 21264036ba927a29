"""Very large budgets, by squaring the matrix of one unit of budget. There must be no choices.

A move that costs several units becomes a line of waiting places, one for each unit still to pay.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ludosheet.core import work
from ludosheet.core.chains.arrays import Floats
from ludosheet.core.chains.solving.budgets import Costs
from ludosheet.core.chains.solving.elimination import visits

_MAX_SIZE = 300


def suits(costs: Costs) -> bool:
    count = len(costs.free.states)
    return count == len(costs.free.owners) and _longest_waits(costs).sum() <= _MAX_SIZE


def _longest_waits(costs: Costs) -> Floats:
    longest = np.ones(len(costs.free.states) + 2)
    np.maximum.at(longest, costs.targets, costs.costs)
    return longest


@dataclass(frozen=True)
class Powers:
    """The matrices of 1, 2, 4… units. The start is the first place, and arrival is the last."""

    matrices: list[Floats]

    @classmethod
    def of(cls, costs: Costs, doublings: int) -> "Powers":
        matrices = [_one_unit(costs)]
        size = len(matrices[0])
        work.spend(doublings * (2e-5 + 3e-7 * size**2))  # above its time, to bound memory too
        for _ in range(doublings):
            square = matrices[-1] @ matrices[-1]
            matrices.append(square / square.sum(axis=1, keepdims=True))  # or errors would double
        return cls(matrices)

    def chance(self, budget: int) -> float:
        spread = self.matrices[0][0]
        for bit in range(budget.bit_length()):
            spread = spread @ self.matrices[bit] if budget >> bit & 1 else spread
        return float(spread[-1])

    def least(self, is_enough: Callable[[float, float], bool]) -> int | None:
        """The least budget above 0 whose chance and chance to miss are enough."""
        spread, short = self.matrices[0][0], 0
        for bit, matrix in reversed(list(enumerate(self.matrices))):
            further = spread @ matrix
            if not is_enough(further[-1], further[:-1].sum()):
                spread, short = further, short + 2**bit
        return short + 1 if short + 1 < 2 ** len(self.matrices) else None


def _one_unit(costs: Costs) -> Floats:
    """From each state: the free moves, and then the first unit of a move that costs something."""
    count, waits = len(costs.free.states), _longest_waits(costs).astype(int)
    places = waits.cumsum() - waits
    size, goal, lost = waits.sum() + 1, places[count], places[count + 1]
    is_inner = (costs.costs == 0) & (costs.targets < count)
    columns = places[costs.targets] + np.maximum(costs.costs - 1, 0)
    columns[(costs.costs == 0) & (costs.targets == count)] = size - 1
    free, paid = np.zeros((count, count)), np.zeros((count, size))
    np.add.at(free, (costs.actions[is_inner], costs.targets[is_inner]), costs.chances[is_inner])
    np.add.at(paid, (costs.actions[~is_inner], columns[~is_inner]), costs.chances[~is_inner])
    matrix = np.eye(size, k=-1)
    matrix[[goal, lost, -1]] = 0
    matrix[[goal, lost, -1], [-1, lost, -1]] = 1
    matrix[places[:count]] = visits(free, paid.sum(axis=1)) @ paid
    return matrix
