"""Cells and ranges as every host hands them to the runner.

A cell is a number, text, a boolean, None for a blank, or a LudoError. A range is a list of rows.
"""

import math
import numbers
import re
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from typing import Any, Final, TypeAlias

from ludosheet.core.errors import BadValue, LudoError, OutOfRange

Value: TypeAlias = float | str | bool
Table: TypeAlias = Sequence[Sequence[Value]]
Rows: TypeAlias = list[Sequence[Any]]
# A range as a caller has it: rows, a flat list (one row), an array or one cell.
Range: TypeAlias = Any

OMITTED: Final[Any] = type("Omitted", (), {"__repr__": lambda _: "OMITTED"})()

_PLAIN = frozenset({float, int, str, bool, type(None)})
_DECIMAL = r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)"
_THOUSANDS = r"[1-9][0-9]{0,2}(?:,[0-9]{3})+"
_OUT_OF = r"/|(?i:in)\s(?!\s*[0-9]{1,3}\.[0-9]{3}$)"  # to many, "1 in 5.000" has no decimals
_NUMBER = re.compile(
    rf"([+-]?{_DECIMAL}(?:[eE][+-]?[0-9]{{1,4}})?)\s*"
    rf"(?:(%)|(?:{_OUT_OF})\s*({_DECIMAL}|{_THOUSANDS}))?"
)


class CellError(LudoError):
    """An error that was in a cell before any of our formulas read it."""

    def __init__(self, code: str, message: str = "") -> None:
        super().__init__(message or f"The cell holds {code}.")
        self.code = code


class Columns(Sequence[Sequence[Value]]):
    """A long table of numbers, as a header and one numpy array a column, to be shaped quickly."""

    def __init__(self, header: Sequence[str], *columns: Any) -> None:
        self.header, self.columns = header, columns
        self.nbytes = sum(column.nbytes for column in columns)

    def __len__(self) -> int:
        return 1 + len(self.columns[0])

    def __getitem__(self, index: Any) -> Any:
        return self.rows()[index]

    def rows(self) -> list[list[Value]]:
        import numpy as np

        table = np.empty((len(self), len(self.header)), object)  # so that whole numbers stay ints
        table[0] = self.header
        for index, column in enumerate(self.columns):
            table[1:, index] = column
        return list(table.tolist())


def is_range(value: Any) -> bool:
    return (
        type(value) not in _PLAIN
        and isinstance(value, Iterable)
        and not isinstance(value, str | bytes | Mapping | set | frozenset)
        and getattr(value, "ndim", 1) > 0
    )


def is_blank(cell: Any) -> bool:
    """Calc cannot tell empty text in a range from a blank, so no host does."""
    return cell is None or (isinstance(cell, str) and not cell.strip())


def rows_of(value: Any, name: str) -> Rows:
    """Any range, or one cell, as a rectangle of rows."""
    if type(value) not in (list, tuple):
        if not is_range(value):
            return [[value]]
        # Iterating over a data frame would give its headers.
        value = value.to_numpy() if hasattr(value, "to_numpy") else value
        value = value.tolist() if hasattr(value, "tolist") else list(value)
    if not value:
        return [[None]]
    if not set(map(type, value)) <= {list, tuple}:
        if not any(map(is_range, value)):
            return [value]
        if not all(map(is_range, value)):
            raise BadValue(f"{name}: it mixes rows with single values. Give a list of rows.")
        value = [row.tolist() if hasattr(row, "tolist") else list(row) for row in value]
    widths = set(map(len, value))
    if len(widths) > 1:
        odd = next(index for index, row in enumerate(value) if len(row) != len(value[0]))
        raise BadValue(
            f"{name}, row {odd + 1}: it has {len(value[odd])} values and row 1 has "
            f"{len(value[0])}. Make all rows the same length."
        )
    return [[None]] if widths == {0} else list(value)


def trimmed(rows: Rows) -> Rows:
    """Without the wholly blank rows and columns at the end; no rows if all are blank."""
    if not is_blank(rows[-1][-1]):
        return rows
    height, width = len(rows), len(rows[0])
    while height and all(map(is_blank, rows[height - 1])):
        height -= 1
    rows = rows[:height]
    while rows and all(is_blank(row[width - 1]) for row in rows):
        width -= 1
    return [row[:width] for row in rows] if rows and width < len(rows[0]) else rows


def place(name: str, row: int, column: int) -> str:
    """A cell of an argument, for a message. Takes positions from 0 and shows them from 1."""
    return f"{name}, row {row + 1}, column {column + 1}"


def shown(cell: Any) -> str:
    """A cell as a message quotes it."""
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, float | int):
        return f"{cell:.15g}"
    text = " ".join(str(cell).split())
    return f'"{text}"' if len(text) <= 40 else f'"{text[:40]}…"'


def number_in_text(text: str) -> float | None:
    """The number in "12", "0.6%", "1/6" or "1 in 5,000". None if two readers could differ."""
    text = text.strip().replace("−", "-")
    match = _NUMBER.fullmatch(text) if len(text) <= 400 else None
    if match is None:
        return None
    digits, percent, divisor = match.groups()
    if divisor:
        out_of = float(divisor.replace(",", ""))
        return float(digits) / out_of if out_of else None
    return float(Decimal(digits).scaleb(-2)) if percent else float(digits)


def number_of(cell: Any, name: str) -> float:
    """One cell as a finite number."""
    if isinstance(cell, str):
        number = number_in_text(cell)
    elif isinstance(cell, numbers.Real | Decimal) or getattr(cell, "ndim", None) == 0:
        try:
            number = float(cell)
        except OverflowError:
            number = math.inf
        except (TypeError, ValueError):
            number = None
    else:
        number = None
    if number is None:
        raise BadValue(f"{name}: {shown(cell)} is not a number. Write it like 12, 0.6% or 1/6.")
    if not math.isfinite(number):
        raise OutOfRange(f"{name}: this is not a finite number. Give one under 1E+308 in size.")
    return number


def numbers_of(rows: Rows, name: str, blanks: bool = False) -> list[list[Any]]:
    """Every cell as a number. A blank is None where `blanks` allows it, and else an error."""
    return [
        list(row)
        if set(map(type, row)) == {float} and math.isfinite(sum(row))
        else [_number_at(cell, name, r, c, blanks) for c, cell in enumerate(row)]
        for r, row in enumerate(rows)
    ]


def _number_at(cell: Any, name: str, row: int, column: int, blanks: bool) -> float | None:
    if type(cell) in (int, float) and -1e308 < cell < 1e308:
        return float(cell)
    if not is_blank(cell):
        return number_of(cell, place(name, row, column))
    if blanks:
        return None
    raise BadValue(f"{place(name, row, column)}: the cell is blank. Fill it in, with 0 for none.")


def snapped(number: float) -> int | None:
    """The whole number that this is but for rounding (0.29*100 is 29), or None."""
    whole = round(number)
    return whole if abs(number - whole) <= 1e-14 * max(abs(number), 1) else None
