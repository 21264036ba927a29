"""A workbook laid out: what stands in which cell. Rows and columns count from 1."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ludosheet.workbooks.definition.charts import Chart
from ludosheet.workbooks.definition.formats import GENERAL, Between, TextUpTo
from ludosheet.workbooks.xlsx.addresses import Box


class Cell(NamedTuple):
    """`style` is a key of `styles.STYLES`. The formula still has names in it."""

    value: Any
    style: str = "cell"
    format: str = GENERAL
    formula: str | None = None
    unlocked: bool = False  # as an input's style is anyway


class DropDown(NamedTuple):
    """A drop-down's list."""

    cells: Box
    strict: bool


class PlacedChart(NamedTuple):
    chart: Chart
    row: int
    column: int
    offset_cm: float


@dataclass
class Page:
    """A `bare` page gets no layout for the eye. `phone_columns` must fit a phone's width."""

    name: str
    shown: bool = True
    bare: bool = False
    protected: bool = False
    phone_columns: int = 0
    workings: bool = False
    printed_pages: int = 0
    cells: dict[tuple[int, int], Cell] = field(default_factory=dict)
    rows_in_use: set[int] = field(default_factory=set)
    least_widths: dict[int, float] = field(default_factory=dict)
    charts: list[PlacedChart] = field(default_factory=list)
    validations: list[tuple[Box, Between | TextUpTo | DropDown]] = field(default_factory=list)
    marks: list[tuple[Box, str]] = field(default_factory=list)
    arrays: list[Box] = field(default_factory=list)  # each has its formula in its first cell
    dynamic_arrays: bool = False  # whether `arrays` are stored as Excel 365 stores them
    # What each Input needs, by its cell: on a phone it is the last to be narrowed.
    input_widths: dict[tuple[int, int], float] = field(default_factory=dict)
    hidden_columns: list[int] = field(default_factory=list)
    heat: list[Box] = field(default_factory=list)
    # The header's row and the last row of each table.
    headed: list[tuple[int, int]] = field(default_factory=list)
    # First and last rows of what a printed page should not cut.
    together: list[tuple[int, int]] = field(default_factory=list)

    def seen_cells(self) -> dict[tuple[int, int], Cell]:
        return {at: cell for at, cell in self.cells.items() if at[1] not in self.hidden_columns}

    def widen(self, column: int, width: float) -> None:
        self.least_widths[column] = max(width, self.least_widths.get(column, 0))
