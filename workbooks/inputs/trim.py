"""Rows and columns that were worked out from the data: totals, means and the like.

Arithmetic is the evidence, and a heading only supports it. Titles and footnotes are already apart
when a table gets here: see `finder`.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ludosheet.workbooks.inputs.cells import Entry, Row
from ludosheet.workbooks.inputs.derived import (
    STATISTICS,
    Numbers,
    statistic_of,
    statistics_named,
    summary_named,
)
from ludosheet.workbooks.inputs.ledger import Ledger
from ludosheet.workbooks.inputs.table import quoted

_MAX_SUMMARY_ROWS = 12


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


def without_named_summaries(
    ledger: Ledger, rows: list[Row], label: int, columns: Sequence[int]
) -> list[Row]:
    """A list of items, less the last rows that sum up its `columns` and say so, or have no label.

    A row that only says so is kept, and the report mentions it.
    """
    table, end = ledger.table, len(rows)
    while end > max(len(rows) - _MAX_SUMMARY_ROWS, 1):
        text = table.text(rows[end - 1], label)
        if text and not summary_named(text):
            break
        end -= 1
    groups = [[c for row in rows[:end] if type(c := row.at(j)) is float] for j in columns]
    kept = rows[:end]
    for row in rows[end:]:
        text = table.text(row, label)
        found = derived_line(text, [row.at(j) for j in columns], groups, [] if text else ["total"])
        if found:
            ledger.leave_out_row(row, f"the {found.what}")
            continue
        kept.append(row)
        if text:
            ledger.assume(
                f"{quoted(text)} in line {row.line} was kept, since its numbers do not follow from "
                "the rest. If it is a summary, leave it out of --range."
            )
    return kept
