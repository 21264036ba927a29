"""How a table was read, and what looks like a mistake in it."""

import difflib
import itertools
import re
from collections.abc import Iterator
from typing import Literal

import numpy as np

from ludosheet.core import work
from ludosheet.core.chains.arrays import Flags
from ludosheet.core.chains.exploration import ChainSpec, Process, explored
from ludosheet.core.chains.rules.moves import listed_rows
from ludosheet.core.chains.rules.states import Labels, NamedStates, States, key_of, quoted, text_of
from ludosheet.core.chains.rules.table import Cells, Group, RuleRow, Rules
from ludosheet.core.chains.solving.values import backwards
from ludosheet.core.notation.language.syntax import Constant, Function, Roll
from ludosheet.core.notation.language.words import phrase

Part = Literal["rules", "notes", "facts"]

_LISTED_STATES = 5
_DIGITS = re.compile(r"\d+")
_SIGNED = re.compile(r"[+-]\d*d?\d+")


def explained(chain: ChainSpec, part: Part) -> list[tuple[str | int, ...]]:
    """A heading row, and then the part."""
    process = explored(chain)
    rules = process.rules
    with work.Budget():
        match part:
            case "rules":
                rows = sorted(pair for group in rules.groups for pair in _readings(group, rules))
                used = ["yes" if process.used_rows[number] else "never" for number, _ in rows]
                return [
                    ("row", "rule", "used"),
                    *((*r, u) for r, u in zip(rows, used, strict=True)),
                ]
            case "notes":
                return [("note",), *((note,) for note in _notes(process, chain))]
    return [
        ("fact", "value"),
        ("start", _start(process)),
        ("goal", _test(rules.states.test(chain.goal), rules.states) if chain.goal else ""),
        ("states", len(process.states)),
        ("choices", len(rules.choices) * process.has_choices),
        ("goal states", int(process.is_goal.sum())),
    ]


def _start(process: Process) -> str:
    states = process.rules.states
    if isinstance(states, Labels):
        return process.shown(0)
    pairs = zip(states.spelled, states.values, strict=True)
    return "; ".join(f"{name}={float(value):.15g}" for name, value in pairs)


def _test(test: Roll, states: States) -> str:
    match test, states:
        case Function(_, (_, Constant(int(place)))), Labels(labels):
            return f'the state is "{labels[place]}"'
    return phrase(test)


def _readings(group: Group, rules: Rules) -> Iterator[tuple[int, str]]:
    if group.test:
        when = f"When {_test(group.test, rules.states)}"
    else:
        is_first = all(other.test is None for other in rules.groups[: rules.groups.index(group)])
        when = "In any state" if is_first or group.choice else "In any other state"
    if group.choice:
        when += f', if you choose "{group.choice}"'
    for row in group.rows:
        yield row.number, f"{when}: {_chance(row, group)}{_changes(row, rules)}.{_adds(row, rules)}"


def _chance(row: RuleRow, group: Group) -> str:
    match row.chance:
        case None:
            return "otherwise, " * (len(group.rows) > 1)
        case Constant(value):
            return f"with a chance of {float(100 * value):.6g}%, "
    return f"with a chance of {phrase(row.chance)}, "


def _changes(row: RuleRow, rules: Rules) -> str:
    states = rules.states
    if not row.changes:
        return "stay"
    if not isinstance(states, NamedStates):
        place = row.changes[0].value
        assert isinstance(place, Constant)
        return f'go to "{states.labels[int(place.value)]}"'
    steps = []
    for name, _, value in row.changes:
        name = name or states.names[states.slots[0]]
        words = phrase(value)
        steps.append(
            f"{name} becomes {words}" if name in states.names else f"let {name} be {words}"
        )
    return "; then ".join(steps)


def _adds(row: RuleRow, rules: Rules) -> str:
    amounts = [
        f"{name}: {phrase(amount) or 0}"
        for name, amount in zip(rules.tallies, row.tallies, strict=True)
        if amount != Constant(int(name == rules.tallies[0]))
    ]
    return f" Adds to {'; '.join(amounts)}." if amounts else ""


def _notes(process: Process, chain: ChainSpec) -> Iterator[str]:
    if process.is_goal[0]:
        yield "The start is the goal already, so no row is used."
        return
    numbers = sorted(row.number for group in process.rules.groups for row in group.rows)
    if unused := [number for number in numbers if not process.used_rows[number]]:
        rows, verb = listed_rows(unused).capitalize(), "are" if len(unused) > 1 else "is"
        yield (
            f"{rows} {verb} never used. A row is unused if its state is never reached or is the "
            "goal, if an earlier row fits first, or if its chance is 0."
        )
    ends = process.is_goal if chain.goal else process.is_end
    if chain.goal and not ends.any():
        yield "The goal is never reached."
    if chain.goal and (short := process.is_end & ~ends).any():
        yield f"The process can stop short of the goal, where no row fits: {_some(process, short)}."
    yield from _misspellings(process)
    if isinstance(process.rules.states, NamedStates):
        yield from itertools.islice(_signed_changes(chain.rules, process.rules.states), 1)
    ranks = backwards(process).ranks(process.is_end, np.ones(len(process.owners), bool))
    if ends.any() and (ranks < 0).any():
        yield f"The process never ends once it comes to {_some(process, ranks < 0)}."


def _signed_changes(cells: Cells, states: NamedStates) -> Iterator[str]:
    """A change such as +1 or -d6 sets the state. From a whole range of states, it rarely should."""
    keys = ["" if cell is None else key_of(cell) for cell in next(filter(any, cells))]
    name = states.spelled[states.slots[0]]
    for number, row in enumerate(cells, 1):
        before, after = (text_of(row[keys.index(key)] or "") for key in ("from", "to"))
        if _SIGNED.fullmatch(after) and (row[keys.index("from")] is None or {*"<>"} & {*before}):
            yield f"Row {number} sets {name} to {after}. To add it, write {name}{after}."


def _some(process: Process, which: Flags) -> str:
    (states,) = which.nonzero()
    states = states[np.lexsort(process.states[states].T[::-1])]
    listed = ", ".join(f'"{process.shown(state)}"' for state in states[:_LISTED_STATES])
    more = len(states) - _LISTED_STATES
    return f"{listed} and {more:,} more" if more > 0 else listed


def _misspellings(process: Process) -> Iterator[str]:
    """A label that ends the process, and is nearly the label of another state."""
    states = process.rules.states
    if isinstance(states, Labels):
        stops = process.states[process.is_end & ~process.is_goal, 0][:_LISTED_STATES].tolist()
        others = {key_of(x): x for at, x in enumerate(states.labels[:500]) if at not in stops}
        for label in (states.labels[place] for place in stops):
            near = difflib.get_close_matches(key_of(label)[:60], others, n=1, cutoff=0.74)
            # "level 5" is no misspelling of "level 4"
            if near and _DIGITS.sub("", near[0]) != _DIGITS.sub("", key_of(label)):
                yield f"No row starts from {quoted(label)}. Is {quoted(others[near[0]])} meant?"
