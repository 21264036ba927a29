"""TEXT and ADDRESS, where the engine gets them wrong."""

import re
from collections.abc import Callable
from typing import Any

from ludosheet.workbooks.built_ins.typed import number_in, only_we_read
from ludosheet.workbooks.built_ins.values import beyond_the_engine, error, is_number, text_of
from ludosheet.workbooks.engine.dates import date_reader

_SECTION = r'(?:[-+($]|"[^";]*")*(?:[#0][#0,]*(?:\.[#0]+)?%?)?(?:[ )]|"[^";]*")*'
_PLAIN_FORMAT = re.compile(rf"{_SECTION}(?:;{_SECTION}){{0,2}}|[-/:, ymdhsYMDHS]+(?:AM/PM)?")
_GENERAL_WIDTH = 11


def _text(value: Any, style: str) -> Any:
    if not (is_number(value) or value is None):
        text = text_of(value)
        value = number_in(text, date_reader())
        if (value is not None and only_we_read(text)) or re.search(r".@|@.|(;.*){3}", style):
            raise beyond_the_engine(f"TEXT of the text “{text}” with the format “{style}”")
        if value is None or style == "@":
            return text
    value = value or 0.0
    if style.lower() in ("general", "@"):
        return _general(value)
    if scientific := re.fullmatch(r"0(?:\.(0+))?([Ee])\+(0+)", style):
        decimals, letter, places = scientific.groups("")
        digits, _, exponent = f"{value:.{len(decimals)}e}".partition("e")
        return f"{digits}{letter}{int(exponent):+0{len(places) + 1}}"
    if not _PLAIN_FORMAT.fullmatch(style):
        raise beyond_the_engine(f"TEXT with the format “{style}”")  # it would pass over parts
    return NotImplemented


def _general(number: float) -> str:
    """As many digits as fit a cell of the standard width."""
    size = abs(number)
    if size == 0 or 1e-4 <= size < 10**_GENERAL_WIDTH - 1:
        return text_of(round(number, max(0, _GENERAL_WIDTH - 1 - len(str(int(size))))))
    if 1e-9 <= size < 1 and len(text_of(size)) <= _GENERAL_WIDTH:
        return text_of(number)
    return re.sub(r"\.?0*E", "E", f"{number:.5E}")


def _address(
    row: float, column: float, fixed: float = 1, in_a1_style: bool = True, *sheet: Any
) -> Any:
    """The engine writes A1 even when asked for R1C1."""
    if in_a1_style:
        return NotImplemented
    if sheet and not re.fullmatch(r"[A-Za-z]{4,}[0-9]*", text_of(sheet[0])):
        raise beyond_the_engine("ADDRESS in the R1C1 style for this sheet")
    if not 1 <= fixed < 5 or (fixed < 3 and row < 1) or (int(fixed) % 2 and column < 1):
        raise error("#VALUE!")
    down = int(row) if fixed < 3 else f"[{int(row)}]".replace("[0]", "")
    across = int(column) if int(fixed) % 2 else f"[{int(column)}]".replace("[0]", "")
    return "!".join([*sheet, f"R{down}C{across}"])


FUNCTIONS: dict[str, Callable[..., Any]] = {"ADDRESS": _address, "TEXT": _text}
