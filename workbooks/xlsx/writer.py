"""A layout as the bytes of an .xlsx file, the same bytes for the same layout."""

import functools
import io
import math
import re
import zipfile
from datetime import datetime
from typing import Any

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.drawing.spreadsheet_drawing import AnchorMarker, OneCellAnchor
from openpyxl.drawing.xdr import XDRPositiveSize2D
from openpyxl.packaging.custom import StringProperty
from openpyxl.styles import Protection
from openpyxl.workbook.defined_name import DefinedName
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.protection import SheetProtection
from openpyxl.writer.excel import ExcelWriter

from ludosheet.workbooks.definition.formats import Between, TextUpTo
from ludosheet.workbooks.definition.formulas import storable
from ludosheet.workbooks.definition.model import Check
from ludosheet.workbooks.xlsx import geometry
from ludosheet.workbooks.xlsx.addresses import Box, column_letters
from ludosheet.workbooks.xlsx.charts import native_chart
from ludosheet.workbooks.xlsx.conditions import add_conditions
from ludosheet.workbooks.xlsx.layout import BookLayout
from ludosheet.workbooks.xlsx.page import Cell, DropDown, Page
from ludosheet.workbooks.xlsx.parts import add_dynamic_arrays, order_fonts
from ludosheet.workbooks.xlsx.printing import set_up_printing
from ludosheet.workbooks.xlsx.sheet_data import sheet_data
from ludosheet.workbooks.xlsx.styles import PALETTE, ROW_CM, ROW_POINTS, STYLES

_EPOCH = datetime(2026, 1, 1)
_CM = 360_000
_NO_CELLS = re.compile("<sheetData ?/>|<sheetData></sheetData>")


def xlsx_bytes(layout: BookLayout) -> bytes:
    book: Any = Workbook()
    book.remove(book.active)
    for name, style in STYLES.items():
        book.add_named_style(style.named(name))
    cells = [_write_page(book.create_sheet(page.name), page, layout) for page in layout.pages]
    for name, box in layout.defined_names.items():
        book.defined_names[name] = DefinedName(name, attr_text=box.address)
    for each in layout.book.lambdas:
        book.defined_names[each.name] = DefinedName(each.name, each.comment, attr_text=each.stored)
    book.properties.creator, book.properties.title = (
        "ludosheet",
        storable(layout.book.sheets[0].title),
    )
    book.properties.created = book.properties.modified = _EPOCH
    for key, value in _properties(layout).items():
        book.custom_doc_props.append(StringProperty(f"ludosheet.{key}", value))
    saved = io.BytesIO()
    ExcelWriter(book, zipfile.ZipFile(saved, "w")).save()
    return _with_cells(saved, cells, layout.pages)


def _properties(layout: BookLayout) -> dict[str, str]:
    book, blocks = layout.book, layout.calculation.blocks
    checks = [name for name in layout.defined_names if isinstance(blocks.get(name), Check)]
    properties = {
        "kind": book.kind,
        "format": str(book.format_version),
        "checks": ",".join(checks),
        "portable": "yes" * book.portable,
    }
    return {key: value for key, value in properties.items() if value}


def _write_page(sheet: Any, page: Page, layout: BookLayout) -> str:
    """Returns the XML of its cells, which openpyxl is not given."""
    for box, rule in page.validations:
        sheet.add_data_validation(_validation(box, rule))
    sizes = geometry.measure(page)
    spelled = functools.partial(layout.spelled, sheet=page.name)
    if not page.bare:
        add_conditions(sheet, page, len(sizes.widths), spelled)
    _set_up_page(sheet, page, sizes)
    _write_charts(sheet, page, sizes, layout)

    @functools.cache
    def style_number(style: str, format: str, unlocked: bool) -> int:
        sample = WriteOnlyCell(sheet)
        sample.style, sample.number_format = f"ludosheet {style}", format
        if unlocked:
            sample.protection = Protection(locked=False)
        return int(sample.style_id)

    texts = {at: spelled(c.formula) for at, c in page.cells.items() if c.formula}
    return sheet_data(page, texts, sizes.heights, style_number, shared=layout.book.portable)


def _validation(box: Box, rule: Between | TextUpTo | DropDown) -> DataValidation:
    if isinstance(rule, Between):
        validation = DataValidation("whole" if rule.whole else "decimal", operator="between")
        validation.formula1, validation.formula2 = f"{rule.least:.15G}", f"{rule.most:.15G}"
        validation.error = f"Type {rule.in_words}."
    elif isinstance(rule, TextUpTo):
        validation = DataValidation("textLength", str(rule.characters), operator="lessThanOrEqual")
        validation.error = f"Type {rule.characters:,} characters or fewer."
    else:
        validation = DataValidation("list", formula1=rule.cells.address)
        validation.error = "Pick one from the list."
    validation.allowBlank = True
    validation.showErrorMessage = not isinstance(rule, DropDown) or rule.strict
    validation.add(str(box))
    return validation


def _write_charts(sheet: Any, page: Page, sizes: geometry.Geometry, layout: BookLayout) -> None:
    def values_in(box: Box) -> list[Any]:
        cells = next(each for each in layout.pages if each.name == box.sheet).cells
        return [cells.get(position, Cell(None)).value for position in box.positions()]

    for chart, row, left, offset_cm in page.charts:
        column, inset_cm = sizes.column_at(left, offset_cm)
        native = native_chart(chart, layout.box, values_in)
        width, height = chart.size_cm
        height = min(height, math.ceil(height / ROW_CM) * ROW_CM - 0.2)  # within its rows
        native.anchor = OneCellAnchor(
            AnchorMarker(column - 1, int(inset_cm * _CM), row - 1, _CM // 10),
            XDRPositiveSize2D(int(width * _CM), int(height * _CM)),
        )
        sheet.add_chart(native)


def _set_up_page(sheet: Any, page: Page, sizes: geometry.Geometry) -> None:
    sheet.sheet_state = "visible" if page.shown else "hidden"
    if page.protected:  # in the file, FALSE allows a thing
        sheet.protection = SheetProtection(
            sheet=True, formatColumns=False, formatRows=False, sort=False
        )
    sheet.sheet_view.showGridLines = False
    sheet.sheet_properties.tabColor = PALETTE[-1] if page.workings else None
    sheet.sheet_format.defaultRowHeight, sheet.sheet_format.customHeight = ROW_POINTS, True
    for column, width in enumerate(sizes.widths, start=1):
        sheet.column_dimensions[column_letters(column)].width = round(width, 1)
    for column in page.hidden_columns:
        sheet.column_dimensions[column_letters(column)].hidden = True
    if page.shown:
        set_up_printing(sheet, page, sizes)


def _with_cells(saved: io.BytesIO, cells: list[str], pages: list[Page]) -> bytes:
    with zipfile.ZipFile(saved) as source:
        parts = {name: source.read(name) for name in source.namelist()}
    for number, (page, xml) in enumerate(zip(pages, cells, strict=True), start=1):
        name = f"xl/worksheets/sheet{number}.xml"
        before, after = _NO_CELLS.split(parts[name].decode())
        rows, columns = zip((1, 1), *page.cells, strict=True)
        used = f'<dimension ref="{Box(1, 1, max(rows), max(columns))}"'
        parts[name] = (re.sub('<dimension ref="[^"]*"', used, before) + xml + after).encode()
    order_fonts(parts)
    if any(page.dynamic_arrays for page in pages):
        add_dynamic_arrays(parts)
    patched = io.BytesIO()
    with zipfile.ZipFile(patched, "w") as target:
        for name, content in parts.items():
            entry = zipfile.ZipInfo(name, _EPOCH.timetuple()[:6])
            target.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return patched.getvalue()
