"""Cells such as (3, 2) and 6-4, which must be cut from a line as one number is."""

import re

from ludosheet.workbooks.inputs.cells import Compound, Lines
from ludosheet.workbooks.inputs.numbers import looks_numeric

# While lines are cut, a figure's characters are moved to Unicode's private plane, where no
# separator is. A digit at each end shows where a number stands.
_PRIVATE = 0xF0000
_GLUED = re.compile("0([\U000f0000-\U000fffff]+)0")


def glued(text: str, figures: re.Pattern[str]) -> str:
    return figures.sub(lambda found: f"0{_moved(found[0], _PRIVATE)}0", text)


def unglued(lines: Lines) -> Lines:
    def restored(cell: str) -> str:
        text = _GLUED.sub(lambda found: _moved(found[1], -_PRIVATE), cell)
        return Compound(text.strip()) if _GLUED.fullmatch(cell.strip()) else text

    return [(line, [cell and restored(str(cell)) for cell in cells]) for line, cells in lines]


def is_figure(text: str) -> bool:
    return looks_numeric(text) or _GLUED.fullmatch(text.strip()) is not None


def _moved(text: str, by: int) -> str:
    return "".join(chr(ord(character) + by) for character in text)
