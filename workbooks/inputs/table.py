"""A user's table, whatever file it came from, with each value's place in that file."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby

from ludosheet.core.errors import BadValue
from ludosheet.udfs.cells import shown
from ludosheet.workbooks.inputs.cells import Percent, Row, Unreadable
from ludosheet.workbooks.questions.account import LeftOut
from ludosheet.workbooks.xlsx.addresses import Box

# What a title has, and a header seldom does.
_OF_A_TITLE = re.compile(r"(?i)[,.:!]( |$)|\b(of|the|my|by|at|for|from|with|de|do|da)\b")


@dataclass(frozen=True, eq=False)
class UserTable:
    """`rows` start at the header, if there is one. A column is an index of a row's cells.

    `outside` is what else the file holds that was passed over, such as hidden sheets. `guesses`
    says, by the file's column from 0, where other columns decided what a comma or a point means.
    """

    name: str
    how_read: str
    rows: list[Row]
    title_rows: Sequence[Row] = ()
    note_rows: Sequence[Row] = ()
    blank_columns_before: int = 0
    separator: str | None = None
    outside: Sequence[LeftOut] = ()
    guesses: Mapping[int, str] = field(default_factory=dict)

    @property
    def is_spreadsheet(self) -> bool:
        return self.separator is None

    @property
    def title(self) -> list[str]:
        return [line_text(row) for row in self.title_rows]

    @property
    def notes(self) -> list[str]:
        return [line_text(row) for row in self.note_rows]

    @cached_property
    def width(self) -> int:
        return max(len(row.cells) for row in self.rows)

    @property
    def box(self) -> Box:
        """Where the rows are. As text, it is what --range takes."""
        top, bottom = self.rows[0].line, self.rows[-1].line
        return Box(top, self.blank_columns_before + 1, bottom - top + 1, self.width)

    def parts(self) -> list[list[Row]]:
        """The rows, cut at empty lines."""
        runs = groupby(enumerate(self.rows), key=lambda pair: pair[1].line - pair[0])
        return [[row for _, row in run] for _, run in runs]

    def place(self, row: Row, column: int) -> str:
        return f"{self.name}, line {row.line}, column {self.column_number(column)}"

    def column_number(self, column: int) -> int:
        return self.blank_columns_before + column + 1

    def column_name(self, column: int, header: Row | None) -> str:
        """For a message: “Worst case”, or else "column 4"."""
        heading = self.text(header, column) if header else ""
        return quoted(heading) if heading else f"column {self.column_number(column)}"

    def number(self, row: Row, column: int) -> float:
        entry = row.at(column)
        if isinstance(entry, float):
            return entry
        self.require_readable(row, column)
        cause = "the cell is empty" if entry is None else f"{shown(entry)} is not a number"
        raise BadValue(f"{self.place(row, column)}: {cause}. Put a number there.")

    def count(self, row: Row, column: int) -> float:
        """A number that should be whole, so that 1,200 can only be twelve hundred."""
        entry = row.at(column)
        if isinstance(entry, Unreadable) and entry.readings:
            return max(entry.readings, key=abs)
        return self.number(row, column)

    def text(self, row: Row, column: int) -> str:
        entry = row.at(column)
        return f"{entry:.15g}" if isinstance(entry, float) else str(entry or "")

    def label(self, row: Row, column: int) -> str:
        """Text that will be used as a name, which an error cannot be."""
        entry = row.at(column)
        if isinstance(entry, Unreadable) and not entry.readings:
            self.require_readable(row, column)
        return self.text(row, column)

    def written(self, row: Row, column: int) -> str:
        """The cell before it was read as a number: "3,3", "50/50" or "60%"."""
        if row.at(column) is None:
            return ""
        cell = row.written[column]
        if isinstance(cell, Percent):
            return f"{100 * cell:.12g}%"
        return cell.strip() if isinstance(cell, str) else self.text(row, column)

    def require_readable(self, row: Row, column: int) -> None:
        if isinstance(entry := row.at(column), Unreadable):
            raise BadValue(f"{self.place(row, column)}: {entry.problem}")


def _header_taken_for_title(table: UserTable) -> str | None:
    line = table.rows[0].line - 1
    text = "".join(line_text(row) for row in table.title_rows if row.line == line)
    could_head = len(text.split()) >= table.width > 2 and not _OF_A_TITLE.search(text)
    return f"line {line} fits no columns, and was taken for a title" if could_head else None


def cut_wrongly(table: UserTable, header: Row | None, rows: Iterable[Row]) -> str | None:
    """A sign that spaces have cut a name in two, or hidden an empty cell."""
    if header is None:
        return _header_taken_for_title(table)
    width, body = len(header.cells), [row for row in rows if row.line > header.line]
    usual = next(([*map(type, row.cells)] for row in body if len(row.cells) == width), [])
    for row in body if header.filled > 1 else ():
        if len(row.cells) != width and [*map(type, row.cells)] != usual[: len(row.cells)]:
            return f"line {row.line} does not line up with the header"
    return None


def line_text(row: Row) -> str:
    return ", ".join(str(cell) for cell in row.cells if cell)


def quoted(text: str) -> str:
    return f"“{text}”" if len(text) <= 40 else f"“{text[:40].rstrip()}…”"
