"""The values in the sheets of an .xlsx or .ods file."""

import contextlib
import io
import warnings
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any
from xml.etree.ElementTree import Element

import openpyxl
from defusedxml import ElementTree
from openpyxl.cell.read_only import EMPTY_CELL

from ludosheet.core.errors import BadValue, LudoError
from ludosheet.workbooks.inputs.asking import Answer, Unclear
from ludosheet.workbooks.inputs.cells import (
    MAX_CELLS,
    Entry,
    Lines,
    Percent,
    Unreadable,
    error_cell,
    holds_data,
)
from ludosheet.workbooks.inputs.numbers import parsed
from ludosheet.workbooks.inputs.table import quoted
from ludosheet.workbooks.questions.account import LeftOut
from ludosheet.workbooks.xlsx.archive import open_archive

_Line = tuple[int, list[Entry]]

_MAX_LINES_OF_NOTES = 200
_ONLY_THE_DATA = "Save only the data, as CSV."
_NO_STORED_RESULT = Unreadable(
    "(a formula)",
    "this formula has no stored result. "
    "Open the file in a spreadsheet program and save it, or run “ludosheet recalc” on it.",
)
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
_STYLE = "{urn:oasis:names:tc:opendocument:xmlns:style:1.0}"
_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_CALC = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}"


class Spreadsheet:
    def __init__(self, content: bytes, name: str) -> None:
        self.name = name
        self.sheets: dict[str, Callable[[], Iterator[_Line]]] = {}
        self.hidden: list[str] = []
        with self._parsing(), open_archive(content, name, _ONLY_THE_DATA) as archive:
            if "content.xml" in archive.namelist():
                self._open_ods(archive.read("content.xml"))
            else:
                self._open_xlsx(content)

    def chosen(self, wanted: str | None) -> tuple[str, list[LeftOut]]:
        """The sheet to read, and the others that were passed over unasked."""
        if wanted is not None:
            return self._title_like(wanted), []
        heads = {title: self.lines(title, _MAX_LINES_OF_NOTES) for title in self.sheets}
        filled = list(filter(heads.get, heads)) or list(heads)[:1]
        shown = [title for title in filled if title not in self.hidden] or filled
        candidates = [title for title in shown if not _are_notes(heads[title])] or shown
        if len(candidates) != 1:
            answers = [Answer(f"it is {quoted(title)}", "--sheet", title) for title in candidates]
            what = f"it has several sheets ({', '.join(candidates)})"
            raise Unclear(self.name, what, answers, "Pick one with --sheet.")
        filled.remove(candidates[0])
        why = dict.fromkeys(filled, "hidden") | dict.fromkeys(shown, "no numbers")
        return candidates[0], [LeftOut(f"the sheet {quoted(t)}", why[t], None) for t in filled]

    def lines(self, sheet: str, most: int | None = None) -> Lines:
        """The filled lines, or the first few."""
        lines: Lines = []
        cells = 0
        with self._parsing():
            for line in self.sheets[sheet]():
                if (cells := cells + len(line[1])) > MAX_CELLS:
                    raise _too_large(self.name)
                lines.append(line)
                if len(lines) == most:
                    break
        return lines

    def _title_like(self, wanted: str) -> str:
        for title in self.sheets:
            if title.strip().casefold() == wanted.strip().casefold():
                return title
        raise BadValue(
            f"{self.name} has no sheet “{wanted}”. Give one of: {', '.join(self.sheets)}."
        )

    @contextlib.contextmanager
    def _parsing(self) -> Iterator[None]:
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")  # openpyxl's, about features that it would not keep
                yield
        except LudoError:
            raise
        except Exception as error:  # a damaged file can fail anywhere in the zip and XML parsers
            raise BadValue(
                f"{self.name} is damaged, has a password or is no spreadsheet. "
                "Save it as .xlsx or CSV."
            ) from error

    def _open_xlsx(self, content: bytes) -> None:
        values, formulas = (
            openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=stored)
            for stored in (True, False)
        )
        for sheet in values.worksheets:
            self.sheets[sheet.title] = partial(_xlsx_lines, sheet, formulas[sheet.title])
            if sheet.sheet_state != "visible":
                self.hidden.append(sheet.title)

    def _open_ods(self, content: bytes) -> None:
        document = ElementTree.fromstring(content)
        hiding = {
            style.get(f"{_STYLE}name")
            for style in document.iter(f"{_STYLE}style")
            if any(each.get(f"{_TABLE}display") == "false" for each in style)
        }
        for table in document.iter(f"{_TABLE}table"):
            title = table.get(f"{_TABLE}name", "")
            self.sheets[title] = partial(_ods_lines, table, self.name)
            if table.get(f"{_TABLE}style-name") in hiding:
                self.hidden.append(title)


def _are_notes(lines: Lines) -> bool:
    return len(lines) < _MAX_LINES_OF_NOTES and not any(map(holds_data, parsed(lines)[0]))


def _xlsx_lines(values: Any, formulas: Any) -> Iterator[_Line]:
    values.reset_dimensions()  # some programs state a wrong size, which would drop cells
    formulas.reset_dimensions()
    sources = enumerate(formulas.rows, start=1)  # parsed only as far as a cell with no value
    for line, row in enumerate(values.rows, start=1):
        cells = [_xlsx_entry(cell) for cell in row]
        valueless = [
            column
            for column, cell in enumerate(row)
            if cell.value is None and cell is not EMPTY_CELL and cell.data_type != "str"
        ]
        if valueless:
            source = next(source for number, source in sources if number == line)
            for column in valueless:
                cells[column] = _NO_STORED_RESULT if source[column].data_type == "f" else None
        if cells.count(None) < len(cells):
            yield line, cells


def _xlsx_entry(cell: Any) -> Entry:
    if type(cell.value) in (int, float):
        return (Percent if "%" in (cell.number_format or "") else float)(cell.value)
    if cell.value is None:
        return None
    return error_cell(cell.value) if cell.data_type == "e" else str(cell.value)


def _ods_lines(table: Element, name: str) -> Iterator[_Line]:
    line = 1
    for row in table.iter(f"{_TABLE}table-row"):
        cells: list[Entry] = []
        column = 1
        for cell in row:
            entry = _ods_entry(cell)
            repeats = int(cell.get(f"{_TABLE}number-columns-repeated", 1))
            if entry is not None:
                if column + repeats > MAX_CELLS:
                    raise _too_large(name)
                cells += [None] * (column - 1 - len(cells)) + [entry] * repeats
            column += repeats
        repeats = int(row.get(f"{_TABLE}number-rows-repeated", 1))
        for repeat in range(repeats if cells else 0):
            yield line + repeat, cells
        line += repeats


def _ods_entry(cell: Element) -> Entry:
    kind = cell.get(f"{_OFFICE}value-type")
    text = " ".join("".join(part.itertext()) for part in cell.findall(f"{_TEXT}p"))
    if cell.get(f"{_CALC}value-type") == "error":
        return error_cell(text)
    if kind is None and cell.get(f"{_TABLE}formula") and len(cell) == 0:
        return _NO_STORED_RESULT
    if kind in ("float", "percentage", "currency"):
        return (Percent if kind == "percentage" else float)(cell.get(f"{_OFFICE}value", ""))
    return cell.get(f"{_OFFICE}date-value") or text or None


def _too_large(name: str) -> BadValue:
    return BadValue(f"{name} unpacks to over {MAX_CELLS:,} cells. {_ONLY_THE_DATA}")
