"""A definition's formulas: finding the names in them, and putting text into them safely.

Formulas are `F("...")`; any other string is text, whatever it starts with. They name what they
use, in lower case, and never an address:

    faces               an Input, a named Figure or Note, or a Check
    tally               the body of a Table or an InputGrid
    tally.count         one column of a Table, or an area of an InputGrid
    tally.face:count    adjacent columns of a Table
    [count], [#]        inside a Column: this row's cell, and this row's number
    [count-1]           the cell in the row above, or `Column.outside` where there is none
    tally.count[3]      one cell of a column, and with [3:7] those from row 3 to row 7
    ways[2,5]           one cell of a grid, and with [2:9,5] or [2,:] a part of it
"""

import re
from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from ludosheet.udfs.cells import Value

TEXT = r'"(?:[^"]|"")*"'
_KEY = r"[a-z][a-z0-9_]*"
_INDEX = r"\[[-0-9:,]+\]"
_SHEET = r"'(?:[^']|'')*'!"  # the writer's own formulas have addresses
_NAME = re.compile(rf"{TEXT}|{_SHEET}|\b({_KEY}(?:\.{_KEY}(?::{_KEY})?)?\b(?:{_INDEX})?)")
_ROW_CELL = re.compile(rf"{TEXT}|\[(#|{_KEY}(?:[-+][0-9]+)?)\]")
_LIKE_AN_ADDRESS = re.compile(r"[a-z]{1,3}[0-9]+|(r[0-9]*)?(c[0-9]*)?|true|false")
_ILLEGAL_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_MAX_LITERAL_LENGTH = 250  # Excel refuses text of over 255 characters in a formula


class F(str):
    """A formula, without its "=". Built-ins and our functions are in upper case."""


Content: TypeAlias = Value | F | None


class Reference(NamedTuple):
    """As in name.part[index]."""

    name: str
    part: str
    indices: str

    @classmethod
    def read(cls, text: str) -> "Reference":
        whole, _, indices = text.rstrip("]").partition("[")
        name, _, part = whole.partition(".")
        return cls(name, part, indices)

    def within(self, rows: range, columns: range) -> tuple[slice, slice]:
        """The part that the index picks, as slices from 0, of cells that are numbered so."""
        down, _, across = self.indices.partition(",")
        return self._picked(down, rows), self._picked(across, columns)

    def _picked(self, index: str, numbers: range) -> slice:
        first, colon, last = index.partition(":")
        start = int(first) if first else numbers[0]
        end = int(last) if last else start if first and not colon else numbers[-1]
        if not numbers[0] <= start <= end <= numbers[-1]:
            raise IndexError(f"{self} is not within {numbers[0]}:{numbers[-1]}.")
        return slice(start - numbers[0], end - numbers[0] + 1)


def with_names(formula: str, spell: Callable[[str], str]) -> str:
    return _NAME.sub(lambda match: spell(match[1]) if match[1] else match[0], formula)


def names_in(formula: str) -> list[str]:
    return [name for name in _NAME.findall(formula) if name]


def with_row_cells(formula: str, spell: Callable[[str], str | None]) -> str:
    """Those that `spell` gives None for stay as they are."""
    return _ROW_CELL.sub(lambda match: (match[1] and spell(match[1])) or match[0], formula)


def with_short_literals(formula: str) -> str:
    if len(formula) <= _MAX_LITERAL_LENGTH:
        return storable(formula)
    return re.sub(TEXT, lambda match: quoted(match[0][1:-1].replace('""', '"')), formula)


def quoted(text: str) -> str:
    """Any text, also a user's, as a piece of a formula."""
    text = storable(text)
    parts = [text[at : at + _MAX_LITERAL_LENGTH] for at in range(0, len(text), _MAX_LITERAL_LENGTH)]
    literals = ['"' + part.replace('"', '""') + '"' for part in parts or [""]]
    return literals[0] if len(literals) == 1 else f"({'&'.join(literals)})"


def storable(text: str) -> str:
    """Without the characters that a workbook cannot hold."""
    return _ILLEGAL_IN_XML.sub("\ufffd", text)


def is_good_name(name: str) -> bool:
    return bool(re.fullmatch(_KEY, name)) and not _LIKE_AN_ADDRESS.fullmatch(name)
