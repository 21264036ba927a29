"""The greatest value of each state, among plans that are sure to leave a network.

States are settled from the end backwards, a component at a time. Within a cycle this is policy
iteration: start from a plan that arrives, and switch only for a strict gain, so that a free wait
is never taken.
"""

import decimal
import math
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import chain, islice
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from ludosheet.core import work
from ludosheet.core.chains.arrays import (
    Flags,
    Floats,
    Integers,
    firsts_of,
    spread,
    starts_of,
    sums_by,
)
from ludosheet.core.chains.solving import elimination, graphs
from ludosheet.core.chains.solving.elimination import Option
from ludosheet.core.chains.solving.network import Network

# Relative differences that floats cannot tell from rounding.
_TIE = 1e-13
# A gain too small to see is harmless if it is taken this often at most.
_FEW_STEPS = 1000
_SPARE_DIGITS, _MOST_DIGITS = 30, 360

NO_BOUND = math.inf

# Each move's target and chance.
_Pairs: TypeAlias = Iterator[tuple[int, Any]]


class Planner:
    """`plan` has an action for each state, and is sure to leave the network."""

    def __init__(self, network: Network, plan: Integers) -> None:
        sources, count = network.owners[network.actions], len(network.states)
        self.plan = plan.tolist()
        self.parts = list(graphs.components(sources, network.targets, count))
        work.spend(2e-4 + 3e-7 * len(network.owners) + 1e-7 * len(sources))
        sizes, order = list(map(len, self.parts)), np.fromiter(chain(*self.parts), int)
        # Each state's part, and its place in that
        part, place = np.empty((2, count), np.int32)
        part[order], place[order] = np.arange(len(sizes)).repeat(sizes), np.arange(count)
        place -= np.cumsum([0, *sizes])[part]
        inner, actions = part[sources] == part[network.targets], len(network.owners)
        starts = starts_of(network.owners, count)
        self._actions, in_turn = starts.tolist(), spread(starts, order)[1]
        exits = network.exits + sums_by(network.actions, network.chances * ~inner, actions)
        totals = network.exits + sums_by(network.actions, network.chances, actions)
        self._exits, self._totals = exits.data, totals.data
        # Moves to earlier parts, by state; and within a part, by place in it.
        self._outer = _Moves.of(network, ~inner, network.targets, in_turn)
        self._inner = _Moves.of(network, inner, place[network.targets], in_turn)
        self._inner_moves = np.bincount(part[sources[inner]], minlength=len(sizes)).tolist()

    def values(self, gains: Floats) -> Floats:
        """`gains` has each action's mean reward, with the values of the states that it leaves to.
        `plan` becomes the best one."""
        actions, totals, counts = self._actions, self._totals, self._outer.counts
        work.spend(1e-5 + 8e-7 * len(totals) + 1e-7 * len(self._outer.targets))
        values, gained, guess = [0.0] * len(self.plan), gains.tolist(), math.nan
        outer, inner = self._outer.pairs(), self._inner.pairs()
        for part, size in zip(self.parts, self._inner_moves, strict=True):
            for state in part:
                for action in range(actions[state], actions[state + 1]):
                    if counts[action]:
                        gain = gained[action]
                        for target, chance in islice(outer, counts[action]):
                            gain += chance * values[target]
                        gained[action] = gain
            if size:
                settled = self._settled(part, size, gained, inner, guess)
                for state, value in zip(part, settled, strict=True):
                    values[state] = guess = value
                continue
            (state,), best = part, -math.inf
            for action in range(actions[state], actions[state + 1]):
                gain, total = gained[action], totals[action]
                value = gain / total if total else NO_BOUND if gain > 0 else -math.inf
                if value > best:
                    if not value - best <= _TIE * abs(value) or value == NO_BOUND:
                        self.plan[state] = action
                    best = value
            values[state] = best
        return np.array(values)

    def _settled(
        self, part: list[int], size: int, gains: list[float], moves: _Pairs, guess: float
    ) -> list[float]:
        """The values of a cycle, which has the next `size` of the moves."""
        actions, exits, totals = self._actions, self._exits, self._totals
        work.spend(2e-6 * len(part) + 1.5e-7 * size)
        work.require(1.5e-6 * size)  # for its memory
        options, plan, has_bound, counts = [], [], True, self._inner.counts
        for state in part:
            own: list[Option] = []
            for action in range(actions[state], actions[state + 1]):
                gain, total = gains[action], totals[action]
                if gain > 0 and (gain == NO_BOUND or not total):
                    has_bound = False
                if action == self.plan[state]:
                    plan.append(len(own))
                inner = dict(islice(moves, counts[action])) if counts[action] else {}
                if total:
                    own.append((gain, exits[action], inner, total, action))
            options.append(own)
        best = _Cycle(options, plan, size).best(guess) if has_bound else [NO_BOUND] * len(part)
        for state, own, taken in zip(part, options, plan, strict=True):
            self.plan[state] = own[taken][-1]
        return best


class _Moves(NamedTuple):
    """Some of a network's moves, in the order in which plain Python reads them. `counts` has their
    number for each action, which has a target once."""

    counts: list[int]
    targets: Integers
    chances: Floats

    @classmethod
    def of(cls, network: Network, which: Flags, targets: Integers, order: Integers) -> "_Moves":
        actions, targets, chances = network.actions[which], targets[which], network.chances[which]
        if not (is_first := firsts_of(actions, targets)).all():
            actions, targets = actions[is_first], targets[is_first]
            chances = np.add.reduceat(chances, is_first.nonzero()[0])
        starts = starts_of(actions, len(network.owners))
        moves = spread(starts, order)[1]
        return cls(np.diff(starts).tolist(), targets[moves], chances[moves])

    def pairs(self) -> _Pairs:
        return zip(self.targets.data, self.chances.data, strict=True)


class _Cycle:
    """States that can all reach each other. `plan` has places in `options`, and is improved."""

    def __init__(self, options: list[list[Option]], plan: list[int], moves: int) -> None:
        self._options, self._plan = options, plan
        self._choices = sum(map(len, options)) - len(options)
        self._size = moves + 4 * (len(options) + self._choices)
        self._is_tangled = False

    def best(self, guess: float) -> list[float]:
        """Floats decide, unless they underflow or leave a doubt. Where the goal is rare, a gain of
        1E-30 in one step can be taken 1E+30 times, so an apparent tie is such a doubt.

        `guess` is a value from the cycle before. The plan that suits it is often the best already,
        though it may not arrive."""
        first = self._plan.copy()
        for is_guessed in (True, False) if self._choices and math.isfinite(guess) else (False,):
            if is_guessed:
                self._improve(self._options, [guess] * len(first), _TIE, has_switched=True)
            try:
                values, has_ties = self._iterated(self._options, _TIE, 0)
                if math.isfinite(sum(values)) and (not has_ties or self._ties_are_harmless(values)):
                    return values
                break
            except ArithmeticError:
                self._plan[:] = first
        return self._in_decimals()

    def _in_decimals(self) -> list[float]:
        digits = _SPARE_DIGITS
        if self._choices:
            rarest = (min(_rarest(option) for option in own) for own in self._options)
            digits = min(digits + int(-sum(map(math.log10, rarest))), _MOST_DIGITS)
        work.spend(5e-7 * self._size)
        with decimal.localcontext(decimal.Context(digits, Emin=-(10**8), Emax=10**8)):
            options = [list(map(_as_decimals, own)) for own in self._options]
            try:
                exact, _ = self._iterated(options, Decimal(10) ** (10 - digits), 1.5 + digits / 70)
            except ArithmeticError:  # a strict gain has closed a loop
                return [NO_BOUND] * len(options)
        if any(math.isinf(value) for value in map(float, exact)):
            raise OverflowError
        return list(map(float, exact))

    def _ties_are_harmless(self, values: list[float]) -> bool:
        least_cost = min(-gain / total for own in self._options for gain, _, _, total, _ in own)
        if least_cost > 0 and max(map(abs, values)) < _FEW_STEPS * least_cost:
            return True
        # Decimals would be too slow for a tangle, so its own plan's length has to do.
        steps = [(option[3], *option[1:]) for option in self._taken(self._options)]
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
            has_switched, has_ties = self._improve(options, values, tie)
            if not has_switched:
                return values, has_ties

    def _improve(
        self, options: list[list[Option]], values: list[Any], tie: Any, has_switched: bool = False
    ) -> tuple[bool, bool]:
        """A gain is passed on at once to the states that follow, which saves most of the rounds."""
        plan, has_ties = self._plan, False
        work.spend(1.5e-7 * self._size * (1 if tie is _TIE else 3))
        clearly = -4 * tie * max(map(abs, values))  # a greater loss is no tie
        for state, own in enumerate(options):
            taken = plan[state]
            if has_switched:
                value, _, moves, total, _ = own[taken]
                for target, chance in moves.items():
                    value += chance * values[target]
                values[state] = value / total
            for at, option in enumerate(own):
                if at == taken:
                    continue
                value, _, moves, total, _ = option
                for target, chance in moves.items():
                    value += chance * values[target]
                if (gain := value / total - values[state]) < clearly:
                    continue
                size = abs(option[0])
                for target, chance in moves.items():
                    size += abs(chance * values[target])
                blur = tie * size / total
                if gain > blur:
                    plan[state], values[state], has_switched = at, value / total, True
                elif gain >= -blur and moves and option[:3] != own[taken][:3]:
                    has_ties = True
        return has_switched, has_ties


def _rarest(option: Option) -> float:
    _, leaving, moves, total, _ = option
    return max(float(min([*moves.values(), leaving or total]) / total), 1e-300)


def _as_decimals(option: Option) -> Option:
    gain, leaving = (Decimal(repr(number)) for number in option[:2])
    moves = {target: Decimal(repr(chance)) for target, chance in option[2].items()}
    return gain, leaving, moves, leaving + sum(moves.values()), option[-1]
