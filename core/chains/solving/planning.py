"""The greatest value of each state, among plans that are sure to leave a network.

States are settled from the end backwards, a component at a time. Within a cycle this is policy
iteration: start from a plan that arrives, and switch only for a strict gain, so that a free wait
is never taken.
"""

import decimal
import math
from collections.abc import Sequence
from decimal import Decimal
from typing import Any

import numpy as np

from ludosheet.core import work
from ludosheet.core.chains.arrays import Floats, Integers, starts_of
from ludosheet.core.chains.solving import elimination, graphs
from ludosheet.core.chains.solving.elimination import Option
from ludosheet.core.chains.solving.network import Network

# Relative differences that floats cannot tell from rounding.
_TIE = 1e-13
# A gain too small to see is harmless if it is taken this often at most.
_FEW_STEPS = 1000
_SPARE_DIGITS, _MOST_DIGITS = 30, 360

NO_BOUND = math.inf


class Planner:
    """`plan` has an action for each state, and is sure to leave the network."""

    def __init__(self, network: Network, plan: Integers) -> None:
        self._network, self.plan = network, plan.tolist()
        sources, count = network.owners[network.actions], len(network.states)
        self.parts = list(graphs.components(sources, network.targets, count))
        self._actions = starts_of(network.owners, count).tolist()
        self._moves = starts_of(network.actions, len(network.owners)).tolist()
        self._exits = network.exits.tolist()

    def values(self, gains: Floats) -> Floats:
        """`gains` has each action's mean reward, with the values of the states that it leaves to.
        `plan` becomes the best one."""
        network, actions, moves, exits = self._network, self._actions, self._moves, self._exits
        work.spend(1e-5 + 8e-7 * len(exits) + 1.2e-7 * len(network.targets))
        targets, chances = network.targets.data, network.chances.data
        values, own = [0.0] * len(network.states), gains.tolist()
        for part in self.parts:
            if len(part) > 1:
                self._settle(part, own, values)
                continue
            state, best = part[0], -math.inf
            for action in range(actions[state], actions[state + 1]):
                value, total = own[action], exits[action]
                for move in range(moves[action], moves[action + 1]):
                    value += chances[move] * values[targets[move]]
                    total += chances[move]
                if not total and value <= 0:
                    continue
                value = value / total if total else NO_BOUND
                if value > best:
                    if not value - best <= _TIE * abs(value) or value == NO_BOUND:
                        self.plan[state] = action
                    best = value
            values[state] = best
        return np.array(values)

    def _settle(self, part: list[int], gains: list[float], values: list[float]) -> None:
        actions, moves = self._actions, self._moves
        targets, chances = self._network.targets.data, self._network.chances.data
        size = sum(moves[actions[state + 1]] - moves[actions[state]] for state in part)
        work.spend(3e-6 * len(part) + 5e-7 * size)
        work.require(1.5e-6 * size)  # for its memory
        places = {state: at for at, state in enumerate(part)}
        options, plan, has_bound = [], [], True
        for state in part:
            own: list[Option] = []
            for action in range(actions[state], actions[state + 1]):
                gain, leaving = gains[action], self._exits[action]
                inner: dict[int, float] = {}
                for move in range(moves[action], moves[action + 1]):
                    if (place := places.get(targets[move])) is not None:
                        inner[place] = inner.get(place, 0.0) + chances[move]
                    else:
                        gain += chances[move] * values[targets[move]]
                        leaving += chances[move]
                total = leaving + sum(inner.values())
                has_bound &= gain != NO_BOUND and (total > 0 or gain <= 0)
                if action == self.plan[state]:
                    plan.append(len(own))
                if total:
                    own.append(Option(gain, leaving, inner, total, action))
            options.append(own)
        best = _Cycle(options, plan).best() if has_bound else [NO_BOUND] * len(part)
        for state, own, taken, value in zip(part, options, plan, best, strict=True):
            values[state], self.plan[state] = value, own[taken].action


class _Cycle:
    """States that can all reach each other. `plan` has places in `options`, and is improved."""

    def __init__(self, options: list[list[Option]], plan: list[int]) -> None:
        self._options, self._plan = options, plan
        self._choices = sum(map(len, options)) - len(options)
        self._size = sum(4 + len(option.moves) for own in options for option in own)
        self._is_tangled = False

    def best(self) -> list[float]:
        """Floats decide, unless they underflow or leave a doubt. Where the goal is rare, a gain of
        1E-30 in one step can be taken 1E+30 times, so an apparent tie is such a doubt."""
        first = self._plan.copy()
        try:
            with np.errstate(all="ignore"):
                values, has_ties = self._iterated(self._options, _TIE, 0)
            if math.isfinite(sum(values)) and (not has_ties or self._ties_are_harmless(values)):
                return values
        except ArithmeticError:
            self._plan[:] = first
        digits = _SPARE_DIGITS
        if self._choices:
            rarest = (min(_rarest(option) for option in own) for own in self._options)
            digits = min(digits + int(-sum(map(math.log10, rarest))), _MOST_DIGITS)
        work.spend(5e-7 * self._size)
        with decimal.localcontext(decimal.Context(digits, Emin=-(10**8), Emax=10**8)):
            options = [list(map(_in_decimals, own)) for own in self._options]
            try:
                exact, _ = self._iterated(options, Decimal(10) ** (10 - digits), 1.5 + digits / 70)
            except ArithmeticError:  # a strict gain has closed a loop
                return [NO_BOUND] * len(options)
        if any(math.isinf(value) for value in map(float, exact)):
            raise OverflowError
        return list(map(float, exact))

    def _ties_are_harmless(self, values: list[float]) -> bool:
        least_cost = min(-option.gain / option.total for own in self._options for option in own)
        if least_cost > 0 and max(map(abs, values)) < _FEW_STEPS * least_cost:
            return True
        # Decimals would be too slow for a tangle, so its own plan's length has to do.
        steps = [option._replace(gain=option.total) for option in self._taken(self._options)]
        return self._is_tangled and max(self._solved(steps, 0)) < _FEW_STEPS

    def _taken(self, options: list[list[Option]]) -> list[Option]:
        return [own[taken] for own, taken in zip(options, self._plan, strict=True)]

    def _solved(self, plan: Sequence[Option], slowness: float) -> list[Any]:
        if slowness or not self._is_tangled:
            try:
                return elimination.one_by_one(plan, slowness)
            except elimination.Tangled:
                self._is_tangled = True
        return elimination.in_blocks(plan)

    def _iterated(
        self, options: list[list[Option]], tie: Any, slowness: float
    ) -> tuple[list[Any], bool]:
        """The best values, and whether an option that was not taken seems as good."""
        while True:
            values = self._solved(self._taken(options), slowness)
            if not self._choices:
                return values, False
            work.spend(1.5e-7 * self._size * (slowness or 1))
            has_switched, has_ties = self._improve(options, values, tie)
            if not has_switched:
                return values, has_ties

    def _improve(
        self, options: list[list[Option]], values: list[Any], tie: Any
    ) -> tuple[bool, bool]:
        """A gain is passed on at once to the states that follow, which saves most of the rounds."""
        plan, has_switched, has_ties = self._plan, False, False
        for state, own in enumerate(options):
            taken = plan[state]
            if has_switched:
                value, _, moves, total, _ = own[taken]
                for target, chance in moves.items():
                    value += chance * values[target]
                values[state] = value / total
            for at, (value, _, moves, total, _) in enumerate(own):
                if at == taken:
                    continue
                size = abs(value)
                for target, chance in moves.items():
                    value += (share := chance * values[target])
                    size += abs(share)
                gain, blur = value / total - values[state], tie * size / total
                if gain > blur:
                    plan[state], values[state], has_switched = at, value / total, True
                elif gain >= -blur and moves and own[at][:3] != own[taken][:3]:
                    has_ties = True
        return has_switched, has_ties


def _rarest(option: Option) -> float:
    least = min([*option.moves.values(), option.exit or option.total])
    return max(float(least / option.total), 1e-300)


def _in_decimals(option: Option) -> Option:
    gain, leaving = Decimal(repr(option.gain)), Decimal(repr(option.exit))
    moves = {target: Decimal(repr(chance)) for target, chance in option.moves.items()}
    return Option(gain, leaving, moves, leaving + sum(moves.values()), option.action)
