"""Column widths, row heights and page breaks that cut no text off."""

import math
import re
import textwrap
from dataclasses import dataclass

from ludosheet.workbooks.definition.formats import GENERAL, NUMBER
from ludosheet.workbooks.xlsx.page import Cell, Page
from ludosheet.workbooks.xlsx.styles import (
    PAGE_WIDTH,
    PHONE_WIDTH,
    ROW_POINTS,
    STYLES,
    WIDTH_UNIT_CM,
)

GAP_WIDTH, MIN_WIDTH, SPARE_WIDTH, WRAP_WIDTH = 3, 10, 9, 48
_MIN_LABEL_WIDTH = 18
_TAP_POINTS = 20  # the height of an input's row, for a finger


@dataclass
class Geometry:
    widths: list[float]
    heights: dict[int, float]
    last_row: int

    def height(self, top: int, bottom: int) -> float:
        """In points."""
        if top == bottom:
            return self.heights.get(top, ROW_POINTS)
        extra = sum(tall - ROW_POINTS for row, tall in self.heights.items() if top <= row <= bottom)
        return (bottom - top + 1) * ROW_POINTS + extra

    def column_at(self, column: int, offset_cm: float) -> tuple[int, float]:
        """The column that lies `offset_cm` past the start of another, and how far into it."""
        while offset_cm >= (width := self.widths[column - 1] * WIDTH_UNIT_CM):
            column, offset_cm = column + 1, offset_cm - width
        return column, offset_cm


def measure(page: Page) -> Geometry:
    needed = dict(page.least_widths)
    running: list[tuple[int, float]] = [(1, PAGE_WIDTH)]
    cells = page.seen_cells()
    for (_, column), cell in cells.items():
        style = STYLES[cell.style]
        if style.letters:
            running.append((column, len(str(cell.value)) / style.letters * PAGE_WIDTH))
        else:
            needed[column] = max(needed.get(column, 0), MIN_WIDTH, _width(cell))
    for (_, column), width in page.input_widths.items():
        needed[column] = max(needed.get(column, 0), width)
    for column in range(1, page.phone_columns + 1):
        needed.setdefault(column, MIN_WIDTH)
    widths = [needed.get(column, GAP_WIDTH) for column in range(1, max(needed, default=0) + 1)]
    if page.phone_columns:
        widths[: page.phone_columns] = _for_a_phone(widths[: page.phone_columns], page)
    if page.charts and widths:
        widths.append(GAP_WIDTH)
    for chart, _, column, offset_cm in page.charts:
        running.append((column, (offset_cm + chart.size_cm[0]) / WIDTH_UNIT_CM + 1))
    for column, length in running if not page.bare else ():
        while sum(widths[column - 1 :]) < length:
            widths.append(SPARE_WIDTH)
    heights: dict[int, float] = {row: _TAP_POINTS for row, _ in page.input_widths}
    for (row, column), cell in cells.items():
        style = STYLES[cell.style]
        if style.size > 11 or (style.wrap and isinstance(cell.value, str)):
            lines = (
                len(textwrap.wrap(cell.value, max(int(widths[column - 1] - 1 - style.indent), 1)))
                if style.wrap
                else 1
            )
            heights[row] = max(heights.get(row, 0), max(lines, 1) * (style.size * 1.45 // 1))
    rows = [row for row, _ in cells] + [last for _, last in page.together]
    return Geometry(widths, heights, max(rows, default=1))


def _for_a_phone(widths: list[float], page: Page) -> list[float]:
    """The widest columns are narrowed first. Labels wrap, but an input in the last one cannot."""
    others = len(widths) - 1
    room = PHONE_WIDTH - (_MIN_LABEL_WIDTH if others == 1 else others * SPARE_WIDTH)
    kept = min(max(page.input_widths.values(), default=0), room)
    most = float(PHONE_WIDTH)
    while True:
        fitted = [min(width, most) for width in widths]
        fitted[-1:] = [max(width, kept) for width in fitted[-1:]]
        if sum(fitted) <= PHONE_WIDTH:
            return fitted
        most -= 0.1


def _width(cell: Cell) -> float:
    value, style = cell.value, STYLES[cell.style]
    if isinstance(value, str):
        if "header" in cell.style:  # it may take two lines
            return min(
                max([len(value) / 2 + 5, *(len(word) * 1.1 + 3.5 for word in value.split())]), 26
            )
        return min(
            len(value) * (1.05 if style.bold else 0.95) + 3, WRAP_WIDTH if style.wrap else 200
        )
    if value is None or isinstance(value, bool):
        return 0
    if cell.format.startswith("[<") or (cell.format == NUMBER and not 1 <= abs(value) < 1e12):
        return 12
    if cell.format == GENERAL:
        return len(f"{value:.10g}") + 3.5
    decimals = re.search(r"\.([0#?]+)", cell.format)
    size = abs(value) * (100 if "%" in cell.format else 1)
    digits = 5 if "E+" in cell.format else math.log10(max(size, 1)) * 4 / 3 + 1
    return digits + (len(decimals[1]) if decimals else 0) + 5
