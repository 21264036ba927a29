"""Reading array constants ourselves, since the engine takes no formula of over 16,384 tokens."""

import re
from typing import Any

from ludosheet.workbooks.built_ins.values import ERROR_CODES, error, to_engine

_TEXT = r'"(?:[^"]|"")*+"'
_ARRAY = re.compile(rf'{_TEXT}|\{{((?:{_TEXT}|[^"{{}}])*+)\}}')
_CELL = re.compile(rf'\s*+({_TEXT}|[^",;\s]*+)\s*+([,;]|\Z|.)', re.DOTALL)
_NUMBER = re.compile(r"[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?")
_WORDS = {"TRUE": True, "FALSE": False} | {code: to_engine(error(code)) for code in ERROR_CODES}
_LONG = 1000
LONG_ARRAY = "LUDO.ARRAY"


def with_long_arrays_set_aside(formula: str) -> tuple[str, list[Any]]:
    """The formula with `LONG_ARRAY(n)` for each, and the arrays. A faulty one stays where it is."""
    arrays: list[Any] = []

    def call(match: re.Match[str]) -> str:
        if len(match[1] or "") < _LONG or not (rows := _rows(match[1])):
            return match[0]
        arrays.append(rows)
        return f"{LONG_ARRAY}({len(arrays) - 1})"

    return _ARRAY.sub(call, formula), arrays


def _rows(inside: str) -> list[list[Any]] | None:
    rows: list[list[Any]] = [[]]
    for cell, separator in _CELL.findall(inside):
        if cell.startswith('"'):
            rows[-1].append(cell[1:-1].replace('""', '"'))
        elif _NUMBER.fullmatch(cell):
            rows[-1].append(float(cell))
        elif cell.upper() in _WORDS:
            rows[-1].append(_WORDS[cell.upper()])
        else:
            return None
        if separator == ";":
            rows.append([])
        elif separator != ",":
            return rows if not separator and len(set(map(len, rows))) == 1 else None
    return None
