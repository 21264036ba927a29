"""Whether one row or column follows from others."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ludosheet.workbooks.inputs.cells import Entry
from ludosheet.workbooks.inputs.columns import Column
from ludosheet.workbooks.inputs.derived import STATISTICS, Numbers, statistic_of, statistics_named

# With fewer rows, a column of data could be the greatest of the others, or the like, by chance.
MIN_DECISIVE_ROWS = 10
MAX_DERIVED_COLUMNS = 8
_FIRST_ROWS, _SAMPLED_ROWS = 12, 2000


class Derived(NamedTuple):
    """`what` is a statistic, such as "mean". `is_named` is whether the heading says so too."""

    what: str
    is_named: bool


def derived_line(
    heading: str,
    figures: Sequence[Entry],
    groups: Sequence[Numbers],
    among: Iterable[str] = STATISTICS,
) -> Derived | None:
    """What a row or a column holds, if each of its figures follows from its group of data.

    Where real data can equal a statistic, as a game's strategy can, leave the line out only if it
    `is_named`, and otherwise keep it and say so.
    """
    named = statistics_named(heading)
    what = statistic_of(figures, groups, [*named, *among])
    return Derived(what, what in named) if what else None


def derived_column(
    column: Column, others: Sequence[Column], least_rows: int = MIN_DECISIVE_ROWS
) -> str | None:
    """How a column follows from its neighbours, among which more may be derived."""
    largest = max(max(other.seen, default=0) for other in others)
    if statistics_named(column.heading) and column.index > others[0].index:
        least_rows = 1
    elif any(number % 1 or number > 2 * largest for number in column.seen):
        least_rows = min(2, least_rows)
    if len(column.numbers) < least_rows:
        return None
    for start in range(min(3, len(others))):
        for end in range(len(others), max(len(others) - MAX_DERIVED_COLUMNS, start + 1), -1):
            inputs = others[start:end]
            if what := _statistic(column, inputs, _FIRST_ROWS) and _statistic(column, inputs):
                is_chance = what != "total" and _agrees_by_chance(column, inputs)
                return None if is_chance else f"each row's {what}"
    near = others[-MAX_DERIVED_COLUMNS:] if len(column.numbers) >= MIN_DECISIVE_ROWS else ()
    return next(filter(None, (_made_from(column, other) for other in near)), None)


def _statistic(column: Column, inputs: Sequence[Column], rows: int = _SAMPLED_ROWS) -> str | None:
    lines = zip(*(each.cells[:rows] for each in inputs), strict=True)
    groups = [[cell for cell in line if type(cell) is float] for line in lines]
    return statistic_of(column.cells[:rows], groups)


def _agrees_by_chance(column: Column, inputs: Sequence[Column]) -> bool:
    """A d20 is the greatest beside a coin, and a die stuck on 6 is the greatest anywhere."""
    if statistics_named(column.heading) and len(column.numbers) >= MIN_DECISIVE_ROWS:
        return False
    return len(column.seen) == 1 or any(each.cells == column.cells for each in inputs)


def _made_from(column: Column, other: Column) -> str | None:
    pairs = list(zip(column.cells[:_SAMPLED_ROWS], other.cells, strict=False))
    is_decided = len(set(pairs)) == len({b for _, b in pairs}) < len(pairs) / 2
    if is_decided and set(column.seen) == {0, 1}:
        return f"a flag that follows from {other.name}"
    gaps = {a - b if type(a) is float and type(b) is float else 0 for a, b in pairs}
    is_shifted = len(gaps) == 1 and min(gaps) > 0 and len(column.seen) > 2
    return f"{other.name} plus {min(gaps):g}" if is_shifted else None
