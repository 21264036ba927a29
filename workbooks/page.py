"""A workbook laid out: what stands in which cell. Rows and columns count from 1."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from openpyxl.utils import get_column_letter

from ludosheet.workbooks.model import GENERAL, Between, Chart


class Cell(NamedTuple):
    """`style` is a key of `styles.STYLES`. The formula still has names in it."""

    value: Any
    style: str = "cell"
    format: str = GENERAL
    formula: str | None = None


class Box(NamedTuple):
    sheet: str
    top: int
    left: int
    height: int = 1
    width: int = 1

    @property
    def local(self) -> str:
        """As in $A$1:$B$2."""
        first = f"${get_column_letter(self.left)}${self.top}"
        last = f"${get_column_letter(self.left + self.width - 1)}${self.top + self.height - 1}"
        return first if first == last else f"{first}:{last}"

    @property
    def address(self) -> str:
        return "'" + self.sheet.replace("'", "''") + f"'!{self.local}"

    def part(self, rows: slice = slice(None), columns: slice = slice(None)) -> "Box":
        down, across = range(self.height)[rows], range(self.width)[columns]
        top, left = self.top + down.start, self.left + across.start
        return Box(self.sheet, top, left, len(down), len(across))


class PlacedChart(NamedTuple):
    chart: Chart
    row: int
    column: int
    offset_cm: float


@dataclass
class Page:
    name: str
    hidden: bool = False
    cells: dict[tuple[int, int], Cell] = field(default_factory=dict)
    rows_in_use: set[int] = field(default_factory=set)
    least_widths: dict[int, float] = field(default_factory=dict)
    charts: list[PlacedChart] = field(default_factory=list)
    validations: list[tuple[Box, Between | Box]] = field(default_factory=list)
    marks: list[tuple[Box, str]] = field(default_factory=list)
    heat: list[Box] = field(default_factory=list)
    # First and last rows of what a printed page should not cut.
    together: list[tuple[int, int]] = field(default_factory=list)

    def widen(self, column: int, width: float) -> None:
        self.least_widths[column] = max(width, self.least_widths.get(column, 0))
