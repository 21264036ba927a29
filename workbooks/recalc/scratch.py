"""The bare workbook that the engine loads. Loading one is far quicker than setting each cell."""

import io
import zipfile
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from ludosheet.core.errors import LudoError
from ludosheet.workbooks.built_ins.values import ERROR_CODES
from ludosheet.workbooks.engine.workspace import BLANK_SHEET
from ludosheet.workbooks.recalc.sheets import StoredSheet
from ludosheet.workbooks.recalc.workbook import Workbook
from ludosheet.workbooks.xlsx.addresses import Position, column_letters
from ludosheet.workbooks.xlsx.markup import encoded, escaped, in_quotes

_FORMATS = "http://schemas.openxmlformats.org"
_MAIN = f'xmlns="{_FORMATS}/spreadsheetml/2006/main"'
_RELATION = f"{_FORMATS}/officeDocument/2006/relationships"
_SPREADSHEET = "application/vnd.openxmlformats-officedocument.spreadsheetml"
HOLDING_SHEET = "LUDO_HOLDING_SHEET"


class ScratchFormula(NamedTuple):
    text: str


def scratch_workbook(
    book: Workbook, contents: Mapping[str, Mapping[Position, Any]], holders: Sequence[str]
) -> bytes:
    """The book's typed values, with each sheet's `contents`, and `holders` on a sheet apart."""
    sheets = [
        *book.with_linked_sheets,
        *(StoredSheet(name, "", b"") for name in (BLANK_SHEET, HOLDING_SHEET)),
    ]
    contents = {
        **contents,
        HOLDING_SHEET: {(row, 1): ScratchFormula(text) for row, text in enumerate(holders, 1)},
    }
    parts = [f"sheet{index}.xml" for index in range(len(sheets))]
    tabs = "".join(
        f'<sheet name={in_quotes(engine_name(sheet))} sheetId="{index + 1}" r:id="r{index}"/>'
        for index, sheet in enumerate(sheets)
    )
    types = "".join(
        f'<Override PartName="/xl/{part}" ContentType="{_SPREADSHEET}.{kind}+xml"/>'
        for part, kind in {
            "workbook.xml": "sheet.main",
            **dict.fromkeys(parts, "worksheet"),
        }.items()
    )
    written = io.BytesIO()
    with zipfile.ZipFile(written, "w") as archive:
        archive.writestr(
            "[Content_Types].xml",
            f'<Types xmlns="{_FORMATS}/package/2006/content-types">{types}</Types>',
        )
        archive.writestr("_rels/.rels", _relations("officeDocument", ["xl/workbook.xml"]))
        archive.writestr("xl/_rels/workbook.xml.rels", _relations("worksheet", parts))
        archive.writestr(
            "xl/workbook.xml",
            f'<workbook {_MAIN} xmlns:r="{_RELATION}">'
            f'<workbookPr date1904="{book.dates_from_1904:d}"/><sheets>{tabs}</sheets></workbook>',
        )
        for part, sheet in zip(parts, sheets, strict=True):
            rows = "".join(_rows(sheet, contents.get(sheet.name, {})))
            archive.writestr(
                f"xl/{part}", f"<worksheet {_MAIN}><sheetData>{rows}</sheetData></worksheet>"
            )
    return written.getvalue()


def engine_name(sheet: StoredSheet) -> str:
    """The engine calculates nothing on a sheet whose name is its default one in another case."""
    return "Sheet1" if sheet.name.lower() == "sheet1" else sheet.name


def _relations(kind: str, targets: Sequence[str]) -> str:
    listed = "".join(
        f'<Relationship Id="r{index}" Type="{_RELATION}/{kind}" Target="{target}"/>'
        for index, target in enumerate(targets)
    )
    return f'<Relationships xmlns="{_FORMATS}/package/2006/relationships">{listed}</Relationships>'


def _rows(sheet: StoredSheet, contents: Mapping[Position, Any]) -> Iterator[str]:
    added: dict[int, dict[int, Any]] = defaultdict(dict)
    for (number, column), content in contents.items():
        added[number][column] = content
    for number in sorted({*sheet.rows, *added}):
        typed = sheet.rows[number].values if number in sheet.rows else {}
        cells = "".join(
            f'<c r="{column_letters(column)}{number}"{_content(content)}</c>'
            for column, content in sorted((typed | added.get(number, {})).items())
            if content is not None
        )
        if cells:
            yield f'<row r="{number}">{cells}</row>'


def _content(value: Any) -> str:
    if type(value) is float:
        return f"><v>{value!r}</v>"
    if type(value) is ScratchFormula:
        return f"><f>{escaped(value.text)}</f>"
    if type(value) is bool:
        return f' t="b"><v>{value:d}</v>'
    if isinstance(value, LudoError):
        return f"><f>{value.code if value.code in ERROR_CODES else '#VALUE!'}</f>"
    if not value:
        return '><f>""</f>'
    return f' t="inlineStr"><is><t xml:space="preserve">{encoded(value)}</t></is>'
