"""The cells of a user's file, and what their text alone says about them."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

# None is a blank. Dates, times and booleans are text.
Entry = float | str | None
# Each line's number, and its cells as the file has them: text, or a spreadsheet's numbers.
Lines = list[tuple[int, Sequence[Entry]]]

MAX_LINES, MAX_CELLS = 2_000_100, 5_000_000

_DATE_OR_TIME = re.compile(r"\d[-/.]\w+[-/.]\d|\d:\d\d|\d.*\b(19|20)\d\d\b|^\d\d?[-/ ][^\W\d]{3}$")
_WORD = re.compile(r"[^\W\d_]{2,}|[\u3040-\u9fff\uac00-\ud7af]")
_FIGURE = re.compile(r"(?<![^\W_])[0-9]+(?:[-.,/:][0-9]+)*")
_ONLY_FIGURES = re.compile(r"[\W\d]*[0-9][\W\d]*")


class Row(NamedTuple):
    """A line that is not empty, without its trailing blanks. `written` is its unparsed cells."""

    line: int
    cells: list[Entry]
    written: Sequence[Entry] = ()

    def at(self, column: int) -> Entry:
        return self.cells[column] if column < len(self.cells) else None

    def shifted(self) -> "Row":
        """One cell to the right, as a header that lacks its corner should be."""
        return Row(self.line, [None, *self.cells], [None, *self.written])

    @property
    def filled(self) -> int:
        return len(self.cells) - self.cells.count(None)


class Percent(float):
    """A number that a spreadsheet shows as a percentage. Only `Row.written` holds these."""


class Compound(str):
    """Data that is not one number, such as the pair (3, 2) or the score 6-4."""


class Unreadable(str):
    """An error, or a number with two `readings`. It stops a report only if it is used."""

    problem: str
    readings: tuple[float, ...]

    def __new__(cls, text: str, problem: str, readings: tuple[float, ...] = ()) -> "Unreadable":
        cell = super().__new__(cls, text)
        cell.problem, cell.readings = problem, readings
        return cell


def filled_rows(lines: Iterable[tuple[int, list[Entry], Sequence[Entry]]]) -> list[Row]:
    rows = []
    for line, cells, written in lines:
        while cells and cells[-1] is None:
            cells.pop()
        if cells:
            rows.append(Row(line, cells[:], written))  # the copy has no spare room
    return rows


def only_numbers(cells: Iterable[Entry]) -> list[float]:
    return [cell for cell in cells if type(cell) is float]


def error_cell(error: str) -> Unreadable:
    return Unreadable(error, f"the cell holds the error {error}. Fix it.")


def is_date(cell: Entry) -> bool:
    return type(cell) is str and len(cell) <= 40 and bool(_DATE_OR_TIME.search(cell))


def is_prose(cell: Entry) -> bool:
    """Running text: three words or more, which outnumber its figures."""
    if type(cell) is not str:
        return False
    words = len(_WORD.findall(cell[:2000]))
    return words >= 3 and words > len(_FIGURE.findall(cell[:2000]))


def is_mostly_figures(text: str) -> bool:
    """As "Tuesday: 3 5 1 6" is."""
    figures = len(_FIGURE.findall(text[:2000]))
    return figures > 3 and figures > 2 * len(_WORD.findall(text[:2000]))


def could_be_data(cell: Entry) -> bool:
    """A number, or figures with no word, such as "5?" and "3 5 1". A date is not."""
    if type(cell) is not str:
        return cell is not None
    return _ONLY_FIGURES.fullmatch(cell[:200]) is not None and not (
        is_date(cell) and cell.count(" ") < 2
    )


def holds_data(row: Row) -> bool:
    return any(map(could_be_data, row.cells))
