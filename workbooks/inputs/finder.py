"""The one step that finds the tables in a sheet, each with its title and its footnotes."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, pairwise

from ludosheet.workbooks.inputs.asking import Answer, Unclear
from ludosheet.workbooks.inputs.cells import (
    Row,
    could_be_data,
    filled_rows,
    holds_data,
    is_date,
    is_prose,
)
from ludosheet.workbooks.inputs.table import UserTable

_NOTE_MARK = re.compile(r"[*†‡#(]|//|[^\W\d]+: ")
_MAX_HEAD_LINES, _MAX_SPLIT_WIDTH, _MAX_LISTED = 10, 2000, 5


def find_tables(sheet: UserTable) -> list[UserTable]:
    """Tables stand apart, by empty lines or columns. So do the parts of many a single table, so
    a part is a table only if it has a header of its own, or other lines than its neighbour."""
    return [
        framed(table)
        for band in _stacked(sheet)
        for side in _side_by_side(band)
        for table in ([side] if side is band else _stacked(side))
    ]


def only_table(tables: list[UserTable]) -> UserTable:
    if len(tables) > 1:
        raise several_tables(tables)
    return tables[0]


def several_tables(tables: list[UserTable], doubt: str = "") -> Unclear:
    places = [str(table.box) for table in tables]
    listed = ", ".join(places[:_MAX_LISTED]) + "…" * (len(places) > _MAX_LISTED)
    largest = max(tables, key=lambda table: len(table.rows)).box
    answers = [Answer(f"it is {place}", "--range", place) for place in places[:_MAX_LISTED]]
    what = f"it holds {len(tables)} tables ({listed}){doubt}"
    cure = f"Pick one with --range, as in --range {largest}."
    return Unclear(tables[0].name, what, answers, cure)


def framed(block: UserTable) -> UserTable:
    """With its title and footnotes set apart, and no empty columns on the left."""
    rows = block.rows
    start, end = _title_length(rows), _notes_start(rows)
    if start >= end:
        end = len(rows)
    body = replace(block, rows=rows[start:end], title_rows=rows[:start], note_rows=rows[end:])
    if any(row.cells[0] is not None for row in body.rows):
        return body
    margin = min(next(i for i, c in enumerate(row.cells) if c is not None) for row in body.rows)
    return columns_of(body, margin, None)


def columns_of(table: UserTable, start: int, end: int | None) -> UserTable:
    rows = filled_rows((row.line, row.cells[start:end], row.written[start:]) for row in table.rows)
    return replace(table, rows=rows, blank_columns_before=table.blank_columns_before + start)


def runs_of_columns(table: UserTable) -> list[list[int]]:
    """The filled ones, cut at empty ones."""
    used = [any(row.at(j) is not None for row in table.rows) for j in range(table.width)]
    return [list(run) for filled, run in groupby(range(table.width), used.__getitem__) if filled]


def _stacked(sheet: UserTable) -> Iterator[UserTable]:
    rows, start = sheet.rows, 0
    if rows[-1].line - rows[0].line >= len(rows):
        after_gaps = [i for i in range(1, len(rows)) if rows[i].line > rows[i - 1].line + 1]
        first_data = next((i for i, row in enumerate(rows) if holds_data(row)), len(rows))
        for index in after_gaps if 2 * len(after_gaps) < len(rows) else ():  # or double spaced
            if index > first_data and (head := _head_length(rows, index, rows[start:first_data])):
                yield replace(sheet, rows=rows[start:index])
                start, first_data = index, index + head
    yield replace(sheet, rows=rows[start:]) if start else sheet


def _head_length(rows: list[Row], start: int, earlier_head: list[Row]) -> int:
    """How many lines of text stand over the data that follows. 0 if they head no new table."""
    head = rows[start : start + _MAX_HEAD_LINES]
    length = next((index for index, row in enumerate(head) if holds_data(row)), 0)
    if length == 0 or is_date(head[length - 1].cells[0]):
        return 0
    header, data = head[length - 1], head[length]
    earlier = earlier_head[-1] if earlier_head else Row(0, [])
    if length == 1 and header.cells == earlier.cells:
        return 0  # joined files
    if header.filled == 1:
        return 0 if earlier.filled > 1 else length  # a subheading, under the same header
    over_data = (header.at(i) for i, cell in enumerate(data.cells) if could_be_data(cell))
    return length if any(over_data) else 0


def _side_by_side(band: UserTable) -> list[UserTable]:
    if band.width > _MAX_SPLIT_WIDTH or not any(None in row.cells for row in band.rows):
        return [band]
    body = band.rows[_title_length(band.rows) : _notes_start(band.rows)] or band.rows
    tables, start, inner = [], 0, replace(band, rows=body)
    starts = [run[0] for run in runs_of_columns(inner)[1:]]
    for edge, end in pairwise([*starts, band.width]):
        if _are_apart(columns_of(inner, start, edge).rows, columns_of(inner, edge, end).rows, body):
            tables.append(columns_of(band, start, edge))
            start = edge
    return [*tables, columns_of(band, start, None)] if tables else [band]


def _are_apart(left: list[Row], right: list[Row], body: list[Row]) -> bool:
    if not (any(map(holds_data, left)) and any(map(holds_data, right))):
        return False
    headings = [{c for c in side[0].cells if type(c) is str} for side in (left, right)]
    if len(headings[0] & headings[1]) > 1:
        return True
    shorter, longer = sorted((left, right), key=len)
    spanned = sum(shorter[0].line <= row.line <= shorter[-1].line for row in body)
    is_solid = 3 * len(shorter) > 2 * spanned  # a label on every tenth row is no table
    return is_solid and len(longer) - len(shorter) > 1


def _title_length(rows: list[Row]) -> int:
    """A title is lines of one text cell at the top, or of text above a wider header.

    Over a single column, the last such line is the header.
    """
    for index, row in enumerate(rows):
        if holds_data(row):
            return index if row.filled > 1 else max(index - 1, 0)
        below = rows[index + 1 : index + _MAX_HEAD_LINES]
        header = next((each for each in below if each.filled > 1), row)
        is_over_a_header = row.filled < header.filled and not holds_data(header)
        if row.filled > 1 and not is_over_a_header and not _stands_apart(row, below):
            return index
    return 0


def _stands_apart(row: Row, below: list[Row]) -> bool:
    """Whether it is a sentence, with an empty line and then more text under it."""
    has_a_gap = bool(below) and below[0].line > row.line + 1
    return has_a_gap and is_prose(row.cells[0]) and not holds_data(below[0])


def _notes_start(rows: list[Row]) -> int:
    """Footnotes are the last lines of text, from an empty line, a mark or a lone sentence on."""
    start = index = len(rows)
    while (index := index - 1) > 0 and not holds_data(row := rows[index]):
        first = next(cell for cell in row.cells if cell is not None)
        if (
            row.line > rows[index - 1].line + 1
            or _NOTE_MARK.match(str(first))
            or (row.filled == 1 and is_prose(first))
        ):
            start = index
    return start if holds_data(rows[max(index, 0)]) else len(rows)
