"""The user's banner and savings plan, checked here so that a message can name the file's line."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from ludosheet.core.errors import BadValue
from ludosheet.udfs.cells import Value, shown
from ludosheet.udfs.functions.pity_kinds import PLAN_COLUMNS, goals_of
from ludosheet.udfs.functions.pity_settings import (
    KEYS,
    Line,
    banner_of,
    is_setting,
    plain,
    read_settings,
)
from ludosheet.workbooks.books.pity.question import Rows
from ludosheet.workbooks.readers import Row, UserTable, read_table
from ludosheet.workbooks.readers.table import Entry

_BANNER_COLUMNS = ("setting", "value")
_OTHER_HEADINGS = {"preset": "banner", "gained": "pulls gained", "pulls": "pulls gained"}
_REMARKS = re.compile("(note|remark|comment|meaning)s?")
_STARTS_LIKE_A_SETTING = re.compile(rf"({'|'.join(KEYS)})\b")


def read_banner(path: Path, sheet: str | None) -> Rows:
    table = read_table(path, sheet)
    for title in table.title:
        if _STARTS_LIKE_A_SETTING.match(plain(title)) and not is_setting(title):
            raise _one_cell(table.name, title)
    has_header = set(_BANNER_COLUMNS) <= set(map(plain, table.rows[0].cells))
    lines = [Line(where, *cells) for where, cells in _lines(table, _BANNER_COLUMNS, has_header, 2)]
    for where, key, value in lines:
        if value is None and key is not None and not is_setting(key):
            raise _one_cell(where, key)
    settings = read_settings(lines)
    banner_of(settings, table.name)
    return [[key, _in_words(value)] for key, value in settings.items()]


def read_plan(path: Path, sheet: str | None, own: Rows) -> Rows:
    table = read_table(path, sheet)
    has_header = not any(isinstance(cell, float) for cell in table.rows[0].cells)
    lines = list(_lines(table, PLAN_COLUMNS, has_header, 3))
    if not lines:
        raise BadValue(f"{table.name} has no goals. Give a line a goal: banner, copies, pulls.")
    goals_of(lines, list(own) or None)
    return [cells for _, cells in lines]


def _lines(
    table: UserTable, columns: Sequence[str], has_header: bool, needed: int
) -> Iterator[tuple[str, list[Entry]]]:
    """Each line's place, and its cells in the order of `columns`, whose first few are needed."""
    order = _order(table, table.rows[0], columns, needed) if has_header else columns
    for row in table.rows[has_header:]:
        if len(row.cells) > len(order):
            raise BadValue(
                f"{table.place(row, len(order))}: it is past the last column, {order[-1]}. "
                "Remove it, or put quotes round a value that has a comma."
            )
        cells = dict(zip(order, row.cells, strict=False))
        yield f"{table.name}, line {row.line}", [cells.get(column) for column in columns]


def _order(table: UserTable, header: Row, columns: Sequence[str], needed: int) -> list[str]:
    order = [_OTHER_HEADINGS.get(plain(cell), plain(cell)) for cell in header.cells]
    for index, heading in enumerate(order):
        if not _REMARKS.fullmatch(heading) and (heading not in columns or heading in order[:index]):
            raise BadValue(
                f"{table.place(header, index)}: {shown(table.text(header, index))} is not a "
                f"heading, or comes twice. The headings are {', '.join(columns)} and notes."
            )
    for heading in columns[:needed]:
        if heading not in order:
            raise BadValue(
                f"{table.name}, line {header.line}: it has no {heading}. Add the column."
            )
    return order


def _one_cell(where: str, cell: Entry) -> BadValue:
    """Skipping it could drop a setting whose separator was mistyped."""
    return BadValue(f"{where}: {shown(cell)} is not a setting and a value. Write it like rate,1%.")


def _in_words(value: Value) -> Value:
    return ("yes" if value else "no") if isinstance(value, bool) else value
