"""The kinds of argument that are a table of rules, and the state that it starts from."""

import re
from decimal import Decimal
from typing import Any

from ludosheet.core.errors import BadValue
from ludosheet.udfs import cells
from ludosheet.udfs.kinds import RangeKind

_NAME_GIVEN = re.compile(r"[;,\n](?=[^;,\n=()]+=)")
_PERCENT = re.compile(r"(?<![\w.])([0-9]{1,15}(?:\.[0-9]{1,15})?) ?%(?! *[\w(])")
_STATES = ("from", "to", "choice", "notes")


def _plain(cell: Any, name: str) -> str | float | None:
    if cells.is_blank(cell):
        return None
    if isinstance(cell, str | bool):
        return cells.shown(cell) if isinstance(cell, bool) else cell.strip()
    return cells.number_of(cell, name)


def _amount(given: Any, name: str) -> str | float | None:
    """The notation has no 5% or 1E-6. It does have 1/6, and keeps that exact."""
    cell = _plain(given, name)
    if not isinstance(cell, str) or re.fullmatch(r"\d+/\d+", cell):
        return cell
    if cells.number_in_text(cell) is not None:
        return cells.number_of(cell, name)
    return _PERCENT.sub(lambda found: f"{Decimal(found[1]) / 100:f}", cell)


class RuleTable(RangeKind):
    """A heading row, then a rule in each row."""

    def read(self, value: cells.Rows, name: str) -> tuple[tuple[str | float | None, ...], ...]:
        rows = self.filled(value, name)
        first = next(row for row in rows if not all(map(cells.is_blank, row)))
        readers = [_plain if str(cell).strip().lower() in _STATES else _amount for cell in first]
        return tuple(
            tuple(
                None if cell is None else read(cell, cells.place(name, r, c))
                for c, (read, cell) in enumerate(zip(readers, row, strict=True))
            )
            for r, row in enumerate(rows)
        )

    def describe(self) -> str:
        return "a range with a heading row"


class StartingState(RangeKind):
    """A label; text such as "att=10; def=10"; or a range of names and their values."""

    def read(self, value: cells.Rows, name: str) -> str | tuple[tuple[str, str | float], ...]:
        rows = [row for row in self.filled(value, name) if not all(map(cells.is_blank, row))]
        given = [_plain(cell, name) for row in rows for cell in row if not cells.is_blank(cell)]
        if len(given) == 1 and len(rows[0]) == 1 and "=" not in str(given[0]):
            return given[0] if isinstance(given[0], str) else cells.shown(given[0])
        if all("=" in str(cell) for cell in given):
            parts = _NAME_GIVEN.split(";".join(str(cell).strip(";") for cell in given))
            rows = [part.strip(" ;,").partition("=")[::2] for part in parts]
        pairs = []
        for row in rows:
            if len(row) != 2 or not isinstance(row[0], str):
                raise BadValue(
                    f'{name}: give a label, text such as "att=10; def=10", or two columns: the '
                    "names, and their values."
                )
            if (amount := _amount(row[1], name)) is None:
                raise BadValue(f"{name}: {cells.shown(row[0])} has no value. Give it a number.")
            pairs.append((row[0].strip(), amount))
        return tuple(pairs)

    def describe(self) -> str:
        return "a label, text that gives names their values, or a range of names and values"
