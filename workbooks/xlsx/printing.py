"""How a sheet is printed: mostly one page wide, with no blank page and no chart cut in two."""

import itertools
import math
from typing import Any

from openpyxl.worksheet.page import PageMargins
from openpyxl.worksheet.pagebreak import Break
from openpyxl.worksheet.properties import PageSetupProperties

from ludosheet.workbooks.xlsx.addresses import Box
from ludosheet.workbooks.xlsx.geometry import Geometry
from ludosheet.workbooks.xlsx.page import Page
from ludosheet.workbooks.xlsx.styles import ROW_POINTS, WIDTH_UNIT_CM

_PORTRAIT_WIDTH = 135  # past this width a page is turned on its side
_PORTRAIT_WIDTH_WITH_CHARTS = 150  # a turned page is too short for a chart under its table
_MAX_PAGE_WIDTH = 300  # past this width a sheet goes on to further pages
_TALL_OVER_WIDE = 1.34  # the printable part of a Letter page, which is squatter than A4
_MAX_BREAKS = 40  # later pages break where they will
# A sheet is shrunk to save a page: a little for its last rows, and more for room that is not used,
# unless its book limits its pages.
_MAX_SHRINK, _MAX_SHRINK_FOR_ROOM = 1.3, 2.2


def set_up_printing(sheet: Any, page: Page, sizes: Geometry) -> None:
    widths = sizes.widths
    landscape = sum(widths) > (_PORTRAIT_WIDTH_WITH_CHARTS if page.charts else _PORTRAIT_WIDTH)
    across = math.ceil(sum(widths) / _MAX_PAGE_WIDTH)
    shape = 1 / 1.5 if landscape else _TALL_OVER_WIDE
    points = sum(widths) / across * WIDTH_UNIT_CM / 2.54 * 72 * shape
    ends = _page_ends(page, sizes, points)
    if header := _repeated_header(page, ends):
        sheet.print_title_rows = f"{header}:{header}"
        # The top of a chart beside it would be repeated too.
        page.charts = [each._replace(row=each.row + (each.row == header)) for each in page.charts]
        ends = _page_ends(page, sizes, points - sizes.height(header, header))
    last_shown = max(
        row for (row, _), cell in page.seen_cells().items() if cell.value not in (None, "")
    )
    last_shown = max([last_shown, *(chart.row for chart in page.charts)])
    filled = 1 + sum(end < last_shown for end in ends)
    pages = min(filled, page.printed_pages or filled)
    length = sizes.height(1, sizes.last_row) / points
    keeps_room = filled == 1 and not page.printed_pages
    fits = length <= (_MAX_SHRINK_FOR_ROOM if keeps_room else _MAX_SHRINK)
    if not fits:
        ends = ends[:pages]
        sheet.row_breaks.brk = [Break(row) for row in ends[:-1]]
    printed = Box(1, 1, ends[-1], len(widths))
    if ends[-1] != sizes.last_row:
        sheet.oddFooter.left.text = f"Only the cells {printed} of this sheet are printed."
    sheet.print_area = printed.local
    sheet.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=True)
    sheet.page_setup.fitToWidth, sheet.page_setup.fitToHeight = across, int(fits)
    if across > 1:
        sheet.print_title_cols = "A:A"
    sheet.page_setup.orientation = "landscape" if landscape else "portrait"
    sheet.page_margins = PageMargins(0.5, 0.5, 0.4, 0.4, 0.2, 0.15)


def _page_ends(page: Page, sizes: Geometry, points: float) -> list[int]:
    """Each page's last row. A page ends early to keep a chart or a short table whole."""
    ends: list[int] = []
    top, used, row = 1, 0.0, 1
    short = 0.7 * points / ROW_POINTS
    while row <= sizes.last_row and len(ends) < _MAX_BREAKS:
        used += sizes.height(row, row)
        if used > points and row > top:
            starts = [a for a, b in page.together if top < a < row <= b and b - a < short]
            top = row = min(starts, default=row)
            ends.append(top - 1)
            used = sizes.height(row, row)
        row += 1
    return [*ends, sizes.last_row]


def _repeated_header(page: Page, ends: list[int]) -> int | None:
    """A sheet can repeat only one row, on every later page. So all of those must start under it."""
    for header, last in page.headed:
        later = list(itertools.dropwhile(header.__gt__, ends[:-1]))
        if later and later[-1] < last:
            return header
    return None
