"""Values during a calculation: an error is a dictionary, and an array a list of rows.

That is how formualizer, the engine of users' formulas, passes them.
"""

import math
from decimal import Decimal
from typing import Any

from ludosheet.core.errors import LudoError
from ludosheet.udfs.cells import CellError

# The engine hands over a skipped argument as 0, so this text is written in its place.
SKIPPED = "\ue000skipped"
MAX_CELLS = 5_000_000
MAX_TEXT_LENGTH = 32_767
CLOSE = 2.0**-48  # a relative difference that spreadsheets put down to rounding

_KINDS = {
    "#NULL!": "Null",
    "#DIV/0!": "Div",
    "#VALUE!": "Value",
    "#REF!": "Ref",
    "#NAME?": "Name",
    "#NUM!": "Num",
    "#N/A": "Na",
    "#SPILL!": "Spill",
    "#CALC!": "Calc",
}
ERROR_CODES = tuple(_KINDS)
_CODES = {kind: code for code, kind in _KINDS.items()} | {"Circ": "#REF!", "NImpl": "#N/A"}
_REASONS = {
    "Div": "The formula divides by zero. Check its divisors.",
    "Ref": "The formula asks for a sheet, row or column that is not there. Check its positions.",
    "Num": "A number in the formula is out of range. Check the built-in functions' arguments.",
    "Na": "A value in the formula is not available. Check what it looks up.",
    "Name": "The formula has a name that means nothing here. Put text in double quotes.",
    "Spill": "The result runs into filled cells, or has over 10,000. Clear room, or ask for less.",
    "Calc": "The result is empty, or is a function. Check the formula's conditions.",
    "Circ": "The formula depends on its own result, or on one that does. Break the circle.",
    "NImpl": "The embedded engine cannot calculate this formula. Use a spreadsheet program.",
}
_OTHER_REASON = "A value in the formula is of the wrong kind. Check the functions' arguments."
_AS_THEY_ARE = frozenset({float, str, bool, type(None)})


class Unsupported(CellError):
    """A failure of ours, where Excel would calculate. No formula may catch it as a cell's error."""


class Circular(Unsupported):
    """The error of a formula that reads its own result."""


def error(code: str) -> CellError:
    """An error with the usual reason for it."""
    return CellError(code, _REASONS.get(_KINDS[code], _OTHER_REASON))


def beyond_the_engine(what: str) -> Unsupported:
    return Unsupported(
        "#N/A", f"The embedded engine cannot calculate {what}. Use a spreadsheet program."
    )


def from_engine(value: Any) -> Any:
    if type(value) is list:
        return [
            row if _AS_THEY_ARE.issuperset(map(type, row)) else [from_engine(cell) for cell in row]
            for row in value
        ]
    if type(value) is dict:
        kind = value.get("kind", "")
        shown = {"Circ": Circular, "NImpl": Unsupported}.get(kind, CellError)
        return shown(_CODES.get(kind, "#VALUE!"), _REASONS.get(kind, _OTHER_REASON))
    return float(value) if type(value) is int else value


def to_engine(value: Any) -> Any:
    if isinstance(value, list):
        return [to_engine(part) for part in value]
    if isinstance(value, LudoError):
        return {"type": "Error", "kind": _KINDS[value.code]}
    return float(value) if type(value) is int else value


def as_result(value: Any) -> Any:
    """What a cell would show for one value of the engine's: a blank is 0, and all is finite."""
    if type(value) is float:
        return value + 0.0 if math.isfinite(value) else error("#NUM!")
    return 0.0 if value is None else from_engine(value)


def text_of(value: Any) -> str:
    """One value as `&` joins it: a number has 15 digits."""
    if type(value) is str:
        return value
    if type(value) is dict:
        raise from_engine(value)
    if type(value) is bool:
        return str(value).upper()
    if value is None:
        return ""
    digits = f"{value + 0.0:.15G}"
    return f"{Decimal(digits):f}" if 1e-9 <= abs(value) < 1 else digits


def rows_in(value: Any) -> list[list[Any]]:
    return value if type(value) is list else [[value]]


def cells_in(value: Any) -> list[Any]:
    """Row by row. The first error among them is raised."""
    cells = [cell for row in rows_in(value) for cell in row]
    if dict in map(type, cells):
        raise from_engine(next(cell for cell in cells if type(cell) is dict))
    return cells


def is_number(value: Any) -> bool:
    return type(value) is float or type(value) is int


def nearly_equal(a: float, b: float) -> bool:
    """Equal as spreadsheets judge it: to about 15 digits, but whole numbers exactly."""
    if a == b:
        return True
    close = abs(a - b) < min(abs(a), abs(b)) * CLOSE
    return close and not (a % 1 == 0 == b % 1 and abs(a) < 2**53)


def repeated(rows: list[list[Any]], height: int, width: int) -> list[list[Any]]:
    """An array at another size: a single row or column repeats, and what is missing is #N/A."""
    missing = to_engine(error("#N/A"))
    if len(rows[0]) == 1 < width:
        rows = [row * width for row in rows]
    elif len(rows[0]) != width:
        rows = [row[:width] + [missing] * (width - len(row)) for row in rows]
    if len(rows) == 1:
        return rows * height
    return rows[:height] + [[missing] * width] * (height - len(rows))
