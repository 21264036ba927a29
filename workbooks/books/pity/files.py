"""The user's banner and savings plan, checked here so that a message can name the file's line."""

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

_OTHER_HEADINGS = {"preset": "banner", "gained": "pulls gained", "pulls": "pulls gained"}


def read_banner(path: Path, sheet: str | None) -> Rows:
    table = read_table(path, sheet)
    lines = []
    for row in table.rows:
        if len(row.cells) > 2:
            raise BadValue(
                f"{table.place(row, 2)}: a line holds one setting and its value. "
                "Remove the rest, or put quotes round a value that has a comma."
            )
        where = f"{table.name}, line {row.line}"
        if len(row.cells) == 1 and not is_setting(row.cells[0]):
            raise _one_cell(where, table.text(row, 0))
        lines.append(Line(where, *[*row.cells, None][:2]))
    for title in table.title:
        if plain(title).startswith(KEYS) and any(map(str.isdigit, title)) and not is_setting(title):
            raise _one_cell(table.name, title)
    settings = read_settings(lines)
    banner_of(settings, table.name)
    return [[key, _in_words(value)] for key, value in settings.items()]


def read_plan(path: Path, sheet: str | None, own: Rows) -> Rows:
    table = read_table(path, sheet)
    first, *rest = table.rows
    has_header = not any(isinstance(cell, float) for cell in first.cells)
    order = _order(table, first) if has_header else PLAN_COLUMNS
    lines = []
    for row in rest if has_header else table.rows:
        if len(row.cells) > len(order):
            raise BadValue(
                f"{table.place(row, len(order))}: it is past the last column, {order[-1]}. "
                "Remove it."
            )
        cells = dict(zip(order, row.cells, strict=False))
        lines.append((f"{table.name}, line {row.line}", [cells.get(key) for key in PLAN_COLUMNS]))
    if not lines:
        raise BadValue(f"{table.name} has no goals. Give a line a goal: banner, copies, pulls.")
    goals_of(lines, list(own) or None)
    return [cells for _, cells in lines]


def _one_cell(where: str, text: str) -> BadValue:
    """Skipping it could drop a setting whose separator was mistyped."""
    return BadValue(f"{where}: {shown(text)} is not a setting and a value. Write it like rate,1%.")


def _order(table: UserTable, header: Row) -> tuple[str, ...]:
    order = tuple(_OTHER_HEADINGS.get(plain(cell), plain(cell)) for cell in header.cells)
    for column, heading in enumerate(order):
        if heading not in PLAN_COLUMNS or heading in order[:column]:
            raise BadValue(
                f"{table.place(header, column)}: {shown(table.text(header, column))} is not a "
                f"heading, or comes twice. The headings are {', '.join(PLAN_COLUMNS)}."
            )
    for heading in PLAN_COLUMNS[:3]:
        if heading not in order:
            raise BadValue(
                f"{table.name}, line {header.line}: it has no {heading}. Add the column."
            )
    return order


def _in_words(value: Value) -> Value:
    return ("yes" if value else "no") if isinstance(value, bool) else value
