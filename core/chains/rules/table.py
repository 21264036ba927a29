"""From the cells of a table to its rules. Rows are numbered from 1, the heading included."""

import contextlib
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from ludosheet.core import work
from ludosheet.core.chains.rules.states import (
    Cell,
    Labels,
    NamedStates,
    Start,
    States,
    key_of,
    quoted,
    text_of,
    without_dice,
)
from ludosheet.core.errors import BadValue, LudoError, OutOfRange
from ludosheet.core.notation.language.cursor import named
from ludosheet.core.notation.language.parser import Change
from ludosheet.core.notation.language.syntax import Constant, Roll

Cells: TypeAlias = tuple[tuple[Cell | None, ...], ...]

MAX_ROWS = 10_000
MAX_TALLIES = 20
HEADINGS = ("from", "to", "chance", "choice", "steps", "notes")
_RANGE = re.compile(r"(\d{1,15}) ?[-–] ?(\d{1,15})")
_DECIMAL_COMMA = re.compile(r"\((?=[^()]*;)[^()]*\d,\d")  # as in max(1,5; level)
_WITH_UNIT = re.compile(r"[\d.,]+ ?(?!df)[a-z]+", re.IGNORECASE)  # but not the dice 4dF


class RuleRow(NamedTuple):
    """`results` are the slots that hold the new state after the changes."""

    number: int
    chance: Roll | None
    changes: list[Change]
    results: list[int]
    tallies: list[Roll]


class Group(NamedTuple):
    test: Roll | None
    choice: str
    rows: list[RuleRow]


@dataclass(frozen=True)
class Rules:
    """The first tally is `steps`."""

    states: States
    tallies: list[str]
    groups: list[Group]

    @property
    def choices(self) -> list[str]:
        return list(dict.fromkeys(group.choice for group in self.groups if group.choice))


@contextlib.contextmanager
def blaming(place: str, advice: str = "") -> Iterator[None]:
    try:
        yield
    except LudoError as error:
        raise named(type(error)(f"{error}{advice}"), place) from None


def read_rules(cells: Cells, start: Start) -> Rules:
    headings, rows = _headed(cells)
    letters = sum(len(cell) for row in rows.values() for cell in row.values() if type(cell) is str)
    work.spend(1e-5 * len(rows) * len(headings) + 4e-6 * letters)
    states = _states(rows, start)
    tallies = ["steps", *(key for key in headings if key not in HEADINGS)]
    groups: dict[tuple[Roll | None, str], Group] = {}
    choices: dict[str, str] = {}
    for number, row in rows.items():
        with blaming(f"rules, row {number}, from"):
            test = states.test(row["from"]) if "from" in row else None
        choice = text_of(row.get("choice", ""))
        choice = choices.setdefault(key_of(choice), choice)
        group = groups.setdefault((test, choice), Group(test, choice, []))
        group.rows.append(_row(number, row, states, tallies))
    for group in groups.values():
        _require_one_rest(group, headings)
    return Rules(states, [headings.get(key, key) for key in tallies], list(groups.values()))


def _headed(cells: Cells) -> tuple[dict[str, str], dict[int, dict[str, Cell]]]:
    """Each heading as it was spelled, and the filled cells of each row that has a rule."""
    (_, first), *body = [(at, row) for at, row in enumerate(cells, 1) if set(row) != {None}]
    keys = [None if cell is None else key_of(cell) for cell in first]
    if missing := [heading for heading in ("from", "to") if heading not in keys]:
        raise BadValue(
            f'rules: the first row has no heading "{missing[0]}". Start the table with a row of '
            "headings: from, to, and perhaps chance, choice and tallies such as gold."
        )
    headings: dict[str, str] = {}
    for column, (key, cell) in enumerate(zip(keys, first, strict=True)):
        if key is None and any(row[column] is not None for _, row in body):
            raise BadValue(f'rules, column {column + 1}: it has no heading. Give one, or "notes".')
        if key is not None and cell is not None:
            if key in headings and key != "notes":
                raise BadValue(f"rules: two columns are headed {quoted(cell)}. Keep one of them.")
            headings[key] = text_of(cell)
    if len(body) > MAX_ROWS or len(headings.keys() - HEADINGS) > MAX_TALLIES:
        raise OutOfRange(
            f"rules: the table is too large. Give {MAX_ROWS:,} rows and {MAX_TALLIES} tallies at "
            "most. One row with a name, such as level+1, can stand for many."
        )
    rows = {}
    for number, row in body:
        pairs = zip(keys, row, strict=True)
        if filled := {k: cell for k, cell in pairs if k and k != "notes" and cell is not None}:
            rows[number] = filled
    if not rows:
        raise BadValue(
            "rules: it has headings and no rules. Add a row for each thing that happens."
        )
    return headings, rows


def _states(rows: dict[int, dict[str, Cell]], start: Start) -> States:
    if isinstance(start, str):
        cells = (row[key] for row in rows.values() for key in ("from", "to") if key in row)
        return Labels.read(start, cells)
    names, assigned = NamedStates.read(start), set()
    for number, row in rows.items():
        with blaming(f"rules, row {number}, to"):
            assigned |= (
                {change.name for change in names.changes(row["to"])} if "to" in row else {""}
            )
    return names.changing(assigned & set(names.names))


def _row(number: int, row: dict[str, Cell], states: States, tallies: list[str]) -> RuleRow:
    place = f"rules, row {number}"
    amounts: list[Roll] = []
    with blaming(f"{place}, to"):
        changes = states.changes(row["to"]) if "to" in row else []
        results = states.results(changes)
    with blaming(f"{place}, chance"):
        chance = without_dice(_amount(row["chance"], states)) if "chance" in row else None
    for tally in tallies:
        if tally not in row:
            amounts.append(Constant(int(tally == "steps")))
            continue
        advice = ' This column is a tally; if it holds remarks, head it "notes".'
        with blaming(f"{place}, {tally[:40]}", advice * (tally != "steps")):
            amounts.append(_amount(row[tally], states))
    return RuleRow(number, chance, changes, results, amounts)


def _amount(cell: Cell, states: States) -> Roll:
    """A chance or a tally. The notation would misread these slips, or speak of dice."""
    if not isinstance(cell, str):
        return states.expression(cell)
    text = text_of(cell)
    if (ends := _RANGE.fullmatch(text)) and int(ends[1]) < int(ends[2]):
        raise BadValue(
            f"{text} subtracts. For any number between, write d{{{ends[1]}..{ends[2]}}}."
        )
    if _DECIMAL_COMMA.search(text):
        raise BadValue("a comma between brackets separates, as a semicolon does. Write 1,5 as 1.5.")
    if _WITH_UNIT.fullmatch(text):
        raise BadValue(f"{quoted(text)} is no number. Write it in full, with no unit, as in 1500.")
    return states.expression(cell)


def _require_one_rest(group: Group, headings: dict[str, str]) -> None:
    blank = [row.number for row in group.rows if row.chance is None]
    if len(blank) > 1:
        cure = "Fill in all but one, which then gets what is left."
        if "chance" not in headings:
            cure = 'Head the column of chances "chance".'
        elif not group.test and group.rows[0].chance is None:
            cure = f"A blank from is any state, and not the one above it. {cure}"
        raise BadValue(
            f"rules, rows {blank[0]} and {blank[1]}: they start from the same states, and both "
            f'have no chance. {cure} If the player picks one, name them in a column "choice".'
        )
