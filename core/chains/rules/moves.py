"""The moves that the rules give from some states."""

import functools
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, TypeVar

import numpy as np

from ludosheet.core import work
from ludosheet.core.chains.arrays import Flags, Floats, Integers
from ludosheet.core.chains.rules import ratios, rolling
from ludosheet.core.chains.rules.ratios import Ratios
from ludosheet.core.chains.rules.rolling import Frame
from ludosheet.core.chains.rules.states import LARGEST, NamedStates, States
from ludosheet.core.chains.rules.table import Group, RuleRow, Rules
from ludosheet.core.errors import LudoError, OutOfRange
from ludosheet.core.notation.language.syntax import Constant, Function, Name, Roll, nodes

SUM_TOLERANCE = 1e-9
# Thirds that are typed with 15 digits leave this much, which is no chance.
_ROUNDING = 2e-15
_LISTED_ROWS = 6

T = TypeVar("T")


class Moves(NamedTuple):
    """One entry a move. A source is a place among the states that were given."""

    sources: Integers
    groups: Integers
    rows: Integers
    chances: Floats
    targets: Integers
    tallies: Floats

    def at(self, kept: Integers | Flags) -> "Moves":
        return Moves(*(column[kept] for column in self))


class StateFormula:
    """A test or an expression of the state. `place` is where it was written."""

    def __init__(self, roll: Roll, states: States, place: str) -> None:
        self._states, self._place = states, place
        self._size = sum(1 for _ in nodes(roll))
        self._calculation = rolling.compiled(states.settled(roll), set(states.slots), {})

    def __call__(self, values: Integers) -> rolling.RollResults:
        work.spend(self._size * (2e-6 + 3e-9 * len(values)))
        return _located(self._calculation, values, self._states, self._place)

    def floats(self, values: Integers) -> Floats:
        return self(values).values.floats(len(values))


def _located(calculate: Callable[[Frame], T], values: Integers, states: States, place: str) -> T:
    """If the calculation fails, the error names the first state that it fails in."""
    columns = dict(zip(states.slots, map(Ratios, values.T.astype(float)), strict=True))
    try:
        return calculate(Frame(len(values), columns))
    except LudoError as error:
        if str(error) == work.current().refusal:
            raise
        if len(values) == 1:
            raise _mistake(place, states, values[0], str(error), type(error)) from None
        if not isinstance(error, rolling.TooMany):
            for half in np.array_split(values, 2):
                _located(calculate, half, states, place)
        raise


def _mistake(
    place: str, states: States, state: Integers, cause: str, kind: type[LudoError] = OutOfRange
) -> LudoError:
    return kind(f"{place}, in the state {states.shown(state.tolist())[:150]}: {cause}")


class _Outcome:
    """One row, ready to calculate."""

    def __init__(self, row: RuleRow, rules: Rules) -> None:
        self.number, self._states = row.number, rules.states
        self.place = place = f"rules, row {row.number}"
        self.chance = row.chance and StateFormula(row.chance, rules.states, f"{place}, chance")
        self._tallies = [
            float(roll.value)
            if isinstance(roll, Constant)
            else StateFormula(roll, rules.states, f"{place}, {name[:40]}")
            for name, roll in zip(rules.tallies, row.tallies, strict=True)
        ]
        changes = [each._replace(value=rules.states.settled(each.value)) for each in row.changes]
        self._changes = rolling.Changes(changes, set(rules.states.slots), row.results)
        self._size = sum(1 for change in changes for _ in nodes(change.value))
        work.spend(4e-5 + 1e-5 * self._size)

    def moves(self, values: Integers) -> tuple[Integers, Floats, Integers, Floats]:
        """Sources, chances, targets and tallies."""
        sources, chances, targets = _located(self._moved, values, self._states, f"{self.place}, to")
        tallies = np.empty((len(sources), len(self._tallies)))
        work.spend(5e-5 + self._size * 2e-6 + 4e-9 * (self._size * len(sources) + tallies.size))
        for column, tally in enumerate(self._tallies):
            if isinstance(tally, float):
                tallies[:, column] = tally
                continue
            amounts, at, shares = tally(values[sources])
            if at is not None:
                sources, targets, tallies = sources[at], targets[at], tallies[at]
                chances = chances[at] * shares
            tallies[:, column] = amounts.floats(len(sources))
        return sources, chances, targets, tallies

    def _moved(self, frame: Frame) -> tuple[Integers, Floats, Integers]:
        columns, sources, chances = self._changes(frame)
        targets = np.empty((len(sources), len(columns)))
        for at, column in enumerate(columns):
            targets[:, at] = column.above / column.below
        wrong = (targets != np.floor(targets)) | ~(np.abs(targets) < LARGEST)
        if wrong.any():
            assert isinstance(self._states, NamedStates)
            row, at = np.argwhere(wrong)[0]
            name, value = self._states.spelled[self._states.slots[at]][:40], targets[row, at]
            if abs(value) < LARGEST:
                raise OutOfRange(
                    f"{name} becomes {value:.6g}, and a name that changes stays whole. Round it "
                    "with floor or ceil, or count it in smaller units."
                )
            raise OutOfRange(f"{name} keeps growing, past 1E+15. Cap it with min, or end there.")
        return sources, chances, targets.astype(np.int64)


class Mover:
    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._tests: dict[int, StateFormula | None] = {}
        # A long table mostly has rows for one state each, and those are looked up.
        self._by_state: dict[int, list[int]] = {}
        for at, group in enumerate(rules.groups):
            match group.test:
                case Function("=", (Name(slot), Constant(int(state)))) if rules.states.slots == (
                    slot,
                ):
                    self._by_state.setdefault(state, []).append(at)
                case test:
                    place = f"rules, row {group.rows[0].number}, from"
                    self._tests[at] = StateFormula(test, rules.states, place) if test else None
        self._outcomes = functools.cache(
            lambda at: [_Outcome(row, rules) for row in rules.groups[at].rows]
        )

    def moves(self, values: Integers, ended: Flags) -> Moves:
        nothing, width = np.zeros(0, np.int64), len(self._rules.tallies)
        pieces = [Moves(nothing, nothing, nothing, np.zeros(0), values[:0], np.zeros((0, width)))]
        for at, places in self._fitting(values, ended):
            outcomes = self._outcomes(at)
            shares = self._chances(self._rules.groups[at], outcomes, values[places])
            for outcome, share in zip(outcomes, shares, strict=True):
                if len(possible := places[share > 0]):
                    sources, chances, targets, tallies = outcome.moves(values[possible])
                    group, row = np.full(len(sources), at), np.full(len(sources), outcome.number)
                    chances = chances * share[share > 0][sources]
                    pieces.append(Moves(possible[sources], group, row, chances, targets, tallies))
        return Moves(*map(np.concatenate, zip(*pieces, strict=True)))

    def _fitting(self, values: Integers, ended: Flags) -> Iterator[tuple[int, Integers]]:
        """Each group that applies, with the states where it does."""
        found = {}
        if self._by_state:
            for place, state in enumerate(values[:, 0].tolist()):
                for at in self._by_state.get(state, ()):
                    found[at] = np.array([place])
        undecided, may_choose = ~ended, ~ended
        offered: dict[str, Flags] = {}
        for at in sorted([*found, *self._tests]):
            work.spend(5e-6)
            choice, free = self._rules.groups[at].choice, undecided
            if choice:
                taken = offered.setdefault(choice, np.zeros(len(values), bool))
                free = may_choose & ~taken
            places = found[at][free[found[at]]] if at in found else free.nonzero()[0]
            if len(places) and (test := self._tests.get(at)):
                places = places[test.floats(values[places]) != 0]
            if len(places):
                undecided[places] = False
                if choice:
                    taken[places] = True
                else:
                    may_choose[places] = False
                yield at, places

    def _chances(self, group: Group, rows: Sequence[_Outcome], values: Integers) -> list[Floats]:
        size, states = len(values), self._rules.states
        if len(rows) == 1 and rows[0].chance is None:
            return [np.ones(size)]
        left, chances = Ratios(1.0), {}
        for row in rows:
            if row.chance:
                work.spend(1.5e-5)
                exact = row.chance(values).values
                left, chances[row] = ratios.OF_TWO["-"](left, exact), exact.floats(size)
                wrong = ~((chances[row] >= -_ROUNDING) & (chances[row] <= 1 + SUM_TOLERANCE))
                if wrong.any():
                    cause = _out_of_range(chances[row][wrong][0])
                    raise _mistake(f"{row.place}, chance", states, values[wrong][0], cause)
        rest, has_blank = left.floats(size), len(chances) < len(rows)
        wrong = (-rest if has_blank else np.abs(rest)) > SUM_TOLERANCE
        if wrong.any():
            total = 1 - rest[wrong][0]
            cure = (
                "Lower one"
                if total > 1
                else "For the rest, add a row with the same from and no chance"
            )
            if total < 1 and not (group.test or group.choice):
                cure += "; an empty row does not count, so for no change write s=s or the like"
            cause = f"the chances add up to {total:.10g}, and not to 1. {cure}."
            raise _mistake(f"rules, {rows_of(group)}", states, values[wrong][0], cause)
        blank = np.where(rest > _ROUNDING, rest, 0.0) * has_blank
        return [chances.get(row, blank) / (1 - rest + blank) for row in rows]


def _out_of_range(chance: float) -> str:
    if 2 <= chance <= 100:
        return f"the chance is {chance:.10g}. For {chance:.10g} in 100, write {chance:.10g}%."
    cure = "max(0, …)" if chance < 0 else "min(1, …)"
    return f"the chance is {chance:.10g}. Keep it from 0 to 1, perhaps with {cure}."


def rows_of(group: Group) -> str:
    return listed_rows([row.number for row in group.rows])


def listed_rows(numbers: Sequence[int]) -> str:
    if len(numbers) == 1:
        return f"row {numbers[0]}"
    *some, last = map(str, numbers[:_LISTED_ROWS])
    if len(numbers) > _LISTED_ROWS:
        some, last = [*some, last], f"{len(numbers) - _LISTED_ROWS:,} more"
    return f"rows {', '.join(some)} and {last}"
