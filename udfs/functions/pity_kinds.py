"""The arguments that hold a banner or a plan."""

import functools
from collections.abc import Iterable, Sequence
from typing import Any

from ludosheet.core.errors import BadValue, LudoError, OutOfRange
from ludosheet.core.pity.banner import Banner, Goal, State, check_state
from ludosheet.udfs import cells
from ludosheet.udfs.functions.pity_settings import (
    YES_OR_NO,
    SettingLine,
    Settings,
    banner_of,
    preset,
    preset_name,
    read_settings,
)
from ludosheet.udfs.kinds import Count, Flag, RangeKind

CUSTOM, CUSTOM_LABEL = "custom", "My own banner"
MAX_COPIES, MAX_GOALS = 1000, 50

PITY = Count("Pulls since your last five-star, or whatever the top rarity is.", most=1e15)
GUARANTEED = Flag("Whether your next five-star is certain to be featured.")
COUNTER = Count(
    "Fate points held, the radiance counter (1 on a new account), or pulls made toward a spark or "
    "a promised first copy."
)
COPIES = Count("Copies wanted.", least=1, most=MAX_COPIES)
_GAINED = Count("")
PLAN_COLUMNS = ("banner", "copies", "pulls gained", "pity", "guaranteed", "counter")


class BannerSettings(RangeKind):
    """A preset's name or two columns of settings, as the settings that are on."""

    def read(self, value: cells.Rows, name: str) -> Any:
        return _read(value, name)[1]

    def describe(self) -> str:
        return "a preset's name, or two columns of settings and values"


class BannerRules(BannerSettings):
    """The same, as a Banner."""

    def read(self, value: cells.Rows, name: str) -> Banner:
        return _read(value, name)[0]


class Untouched(RangeKind):
    """Rows that the formula reads itself, and only if it needs them."""

    def read(self, value: cells.Rows, name: str) -> cells.Rows:
        return _free_of_errors(value)


def _free_of_errors(rows: cells.Rows) -> cells.Rows:
    """An error is passed on even from a cell that would not be read."""
    for row in rows:
        for cell in row:
            if isinstance(cell, LudoError):
                raise cell
    return rows


def _read(rows: cells.Rows, name: str) -> tuple[Banner, Settings]:
    if len(rows) > 1:  # whole columns would fill the cache
        rows = rows[: len(cells.trimmed(rows)) or 1]
    key = tuple(map(tuple, rows))
    try:
        hash(key)
    except TypeError:
        raise BadValue(f"{name}: a cell holds several values. Give one in each.") from None
    return _banner_in(key, name)


# Every cell of a column passes the same banner again.
@functools.lru_cache(maxsize=64)
def _banner_in(given: tuple[tuple[Any, ...], ...], name: str) -> tuple[Banner, Settings]:
    rows = cells.trimmed(_free_of_errors(list(given))) or [[None]]
    if len(rows) == 1 and len(rows[0]) == 1:
        return preset(preset_name(rows[0][0], name))[:2]
    if len(rows[0]) > 2 or len(given[0]) < 2:
        raise BadValue(
            f"{name}: the range is {len(rows)}×{len(rows[0])}. Give one preset's name, or two "
            "columns: the settings and their values."
        )
    lines = (SettingLine(f"{name}, row {r}", *row[:2]) for r, row in enumerate(given, start=1))
    settings = read_settings(lines)
    return banner_of(settings, name), settings


def is_custom(given: Any) -> bool:
    return str(given).strip().lower() in (CUSTOM, CUSTOM_LABEL.lower())


def plan_lines(rows: cells.Rows, name: str) -> list[tuple[str, Sequence[Any]]]:
    filled = cells.trimmed(rows)
    if not filled:
        raise BadValue(f"{name}: it is empty. Give a row a goal: banner, copies, pulls gained.")
    width = max(len(filled[0]), 3)  # blank pulls gained are 0, and stay a column
    return [(f"{name}, row {r + 1}", rows[r][:width]) for r in range(len(filled))]


def goals_of(lines: Iterable[tuple[str, Sequence[Any]]], custom: cells.Rows | None) -> list[Goal]:
    """`lines` are a plan's rows, each after its place, for messages."""
    goals: list[Goal] = []
    for where, row in lines:
        if len(goals) == MAX_GOALS:
            raise OutOfRange(f"{where}: a plan can have {MAX_GOALS} goals. Split it.")
        if not 3 <= len(row) <= len(PLAN_COLUMNS):
            raise BadValue(f"{where}: it has {len(row)} columns. Give {', '.join(PLAN_COLUMNS)}.")
        goal = _goal(where, [None if cells.is_blank(cell) else cell for cell in row], custom)
        if goal.state != State() and any(goal.name == earlier.name for earlier in goals):
            raise BadValue(
                f"{where}: {goal.name} takes its state from its earlier goal. "
                "Clear pity, guaranteed and counter here."
            )
        goals.append(goal)
    return goals


def _goal(where: str, row: list[Any], custom: cells.Rows | None) -> Goal:
    given, copies, gained, pity, guaranteed, counter = row + [None] * (len(PLAN_COLUMNS) - len(row))
    if all(cell is None for cell in row):
        raise BadValue(f"{where}: it is blank. Move the later goals up.")
    if not is_custom(given):
        name = preset_name(given, f"{where}, banner")
        banner = preset(name).banner
    elif custom is None:
        raise BadValue(f"{where}: it names a custom banner, and none is given. Give its settings.")
    else:
        name, banner = CUSTOM, _read(custom, CUSTOM)[0]
    if copies is None:
        raise BadValue(f"{where}, copies: it is blank. Give the copies wanted.")
    state = State(
        PITY.read(pity, f"{where}, pity"),
        YES_OR_NO.read(guaranteed, f"{where}, guaranteed"),
        COUNTER.read(counter, f"{where}, counter"),
    )
    check_state(banner, state, f"{where}, ")
    copies = COPIES.read(copies, f"{where}, copies")
    return Goal(name, banner, copies, _GAINED.read(gained, f"{where}, pulls gained"), state)
