"""Conditional formats: marks, heat maps, and headers that fade when they are empty.

None sets a number format, which Google Sheets would drop.
"""

from collections.abc import Callable, Iterator
from typing import Any

from openpyxl.formatting.rule import ColorScaleRule, Rule
from openpyxl.styles import Font, PatternFill
from openpyxl.styles.differential import DifferentialStyle

from ludosheet.workbooks.xlsx.addresses import Box, address
from ludosheet.workbooks.xlsx.page import Page
from ludosheet.workbooks.xlsx.styles import HEAT_FILL, MARK_FILL

_MARKED = DifferentialStyle(font=Font(bold=True), fill=PatternFill("solid", bgColor=MARK_FILL))
_UNFILLED = DifferentialStyle(fill=PatternFill("solid", bgColor="FFFFFF"))


def add_conditions(sheet: Any, page: Page, columns: int, spelled: Callable[[str], str]) -> None:
    def add(box: Box, test: str, style: DifferentialStyle) -> None:
        sheet.conditional_formatting.add(str(box), Rule("expression", formula=[test], dxf=style))

    for box in _live_headers(page):
        add(box, f'{address(box.top, box.left)}=""', _UNFILLED)
    for box, mark in page.marks:
        add(box._replace(width=min(box.width, columns + 1 - box.left)), spelled(mark), _MARKED)
    for box in page.heat:
        shades = ColorScaleRule(  # type: ignore[no-untyped-call]
            start_type="min", start_color="FFFFFF", end_type="max", end_color=HEAT_FILL
        )
        sheet.conditional_formatting.add(str(box), shades)


def _live_headers(page: Page) -> Iterator[Box]:
    """Each run of them along a row."""
    found = {at for at, cell in page.cells.items() if cell.formula and "header" in cell.style}
    for row, column in sorted(found):
        if (row, column - 1) not in found:
            width = 1
            while (row, column + width) in found:
                width += 1
            yield Box(row, column, 1, width)
