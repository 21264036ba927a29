"""Numbers as people write them, with the whole file deciding between 0.5 and 0,5."""

import math
import re
from collections.abc import Iterator, Sequence

from ludosheet.core.errors import BadValue
from ludosheet.udfs.cells import number_in_text, shown
from ludosheet.workbooks.readers.table import ERROR_TEXTS, Entry, Row, error_cell, place

_GROUPED = {
    ".": re.compile(r"[+−-]?[1-9][0-9]{0,2}(,[0-9]{3})+(\.[0-9]*)?\s*%?"),
    ",": re.compile(r"[+−-]?[1-9][0-9]{0,2}(\.[0-9]{3})+(,[0-9]*)?\s*%?"),
}


def looks_numeric(text: str) -> bool:
    return any(_number(text.strip(), mark) is not None for mark in ".,")


def entries(
    lines: Sequence[tuple[int, Sequence[Entry]]], name: str, commas_are_decimal: bool = False
) -> Iterator[Row]:
    """Rows with their text read as numbers where it is one.

    `commas_are_decimal` is a hint from the file's form: it makes 1.234 doubtful.
    """
    texts = {cell for _, cells in lines for cell in cells if isinstance(cell, str)}
    readings = {text: {mark: _number(text.strip(), mark) for mark in ".,"} for text in texts}
    proven = {
        mark
        for reading in readings.values()
        for mark, other in (".,", ",.")
        if reading[mark] is not None and reading[other] is None
    }
    known: dict[Entry, Entry] = {}
    for line, cells in lines:
        for column, text in enumerate(cells, start=1):
            if isinstance(text, str) and text not in known:
                if text.strip() in ERROR_TEXTS:
                    raise error_cell(name, line, column, text.strip())
                where = place(name, line, column)
                known[text] = _entry(
                    text.strip(), readings[text], proven, commas_are_decimal, where
                )
        yield Row(line, [known.get(cell, cell) for cell in cells])


def _entry(
    text: str, reading: dict[str, float | None], proven: set[str], hinted: bool, where: str
) -> Entry:
    numbers = {number for number in reading.values() if number is not None}
    if len(numbers) < 2:
        return numbers.pop() if numbers else text or None
    if len(proven) == 1:
        return reading[min(proven)]
    if not proven and not hinted and "," not in text:
        return reading["."]
    raise BadValue(
        f"{where}: {shown(text)} could be {min(numbers, key=abs):g} or {max(numbers, key=abs):g}. "
        "Write it with no thousands separator, or with a fourth decimal."
    )


def _number(text: str, mark: str) -> float | None:
    other = "," if mark == "." else "."
    if other in text:
        if not _GROUPED[mark].fullmatch(text):
            return None
        text = text.replace(other, "")
    number = number_in_text(text.replace(mark, "."))
    return number if number is not None and math.isfinite(number) else None
