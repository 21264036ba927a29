"""What recalc reads, what it leaves alone, and what it refuses."""

import re

import openpyxl
import pytest
from openpyxl.chart import BarChart, Reference
from openpyxl.packaging.relationship import Relationship
from openpyxl.styles import Font
from openpyxl.workbook.defined_name import DefinedName
from openpyxl.workbook.external_link.external import ExternalBook, ExternalLink

from ludosheet.workbooks import books
from ludosheet.workbooks.recalc import package, sheets
from ludosheet.workbooks.xlsx import archive
from tests.support import calc
from tests.support.workbooks import differences, stored_values
from tests.workbooks.recalc.files import (
    MAIN,
    RELATIONS,
    SHEET,
    parts_of,
    with_rows,
    workbook,
    zipped,
)
from tools import templates

SIMPLE = {"A1": 0.5, "B1": "=CUMPROB_ROLLS(A1,0.75)"}


def test_only_the_results_change(recalc):
    book = workbook(SIMPLE, Notes={"A1": "untouched"})
    book["S"]["B1"].font = Font(bold=True)
    chart = BarChart()
    chart.add_data(Reference(book["S"], 1, 1, 2, 1))
    book["S"].add_chart(chart)
    before = parts_of(book) | {"customXml/unknown.bin": bytes(range(256))}
    copy = recalc(zipped(before))
    assert copy.out.splitlines()[0] == "Calculated 1 formula: no errors."
    assert copy.parts == before | {SHEET: re.sub(rb"<v ?/>|<v></v>", b"<v>2</v>", before[SHEET])}
    assert list(copy.parts) == list(before)
    assert recalc(copy.path.read_bytes()).parts == parts_of(copy.source.read_bytes())


@pytest.mark.parametrize(
    "spelling",
    [
        "cumprob_rolls",
        "[1]!CUMPROB_ROLLS",
        "_xludf.CUMPROB_ROLLS",
        "_xldudf_CUMPROB_ROLLS",
        "_xll.CUMPROB_ROLLS",
        "ludosheet.xlam!CUMPROB_ROLLS",
        r"'C:\Users\Zoë O''Neil\XLSTART\ludosheet.xlam'!CUMPROB_ROLLS",
        "ORG.LUDOSHEET.ADDIN.CUMPROB_ROLLS",
    ],
)
def test_each_spelling_is_read_and_written_bare(recalc, spelling):
    book = workbook({"A1": f'={spelling}(0.5,0.75)&"cumprob(<"', "A2": "=rolls"})
    book.defined_names["rolls"] = DefinedName("rolls", attr_text=f"{spelling}(0.5,0.5)")
    copy = recalc(book)
    assert copy.cells == {"A1": "2cumprob(<", "A2": 1}
    written = openpyxl.load_workbook(copy.path)
    assert written["S"]["A1"].value == '=CUMPROB_ROLLS(0.5,0.75)&"cumprob(<"'
    assert written.defined_names["rolls"].attr_text == "CUMPROB_ROLLS(0.5,0.5)"


@pytest.mark.parametrize(("target", "kept"), [("ludosheet.xlam", False), ("rates.xlsx", True)])
def test_excels_link_to_the_add_in_is_dropped(recalc, target, kept):
    book = workbook({"A1": "=[1]!CUMPROB_ROLLS(0.5,0.75)"})
    link = ExternalLink(ExternalBook(id="rId1"))
    link.file_link = Relationship(
        type="externalLinkPath", Target=f"file:///C:\\XLSTART\\{target}", TargetMode="External"
    )
    book._external_links.append(link)
    copy = recalc(book)
    assert len(openpyxl.load_workbook(copy.path)._external_links) == kept
    assert any(b"external" in name.encode() + xml for name, xml in copy.parts.items()) == kept


def test_a_file_that_calc_saved(recalc, tmp_path):
    cells = SIMPLE | {"A2": " é & <b> ", "B2": "=A2&B1", "A3": True, "B3": "=SUM(A:A)>0"}
    workbook(cells).save(tmp_path / "first.xlsx")
    calc.recalculated(tmp_path / "first.xlsx", save_as=tmp_path / "saved.xlsx")
    parts = parts_of((tmp_path / "saved.xlsx").read_bytes())
    parts[SHEET] = parts[SHEET].replace(b"<v>0.5</v>", b"<v>0.25</v>")
    copy = recalc(zipped(parts))
    assert [copy.cells[at] for at in ("B1", "B2", "B3")] == [5, " é & <b> 5", True]
    assert b">CUMPROB_ROLLS(" in copy.parts[SHEET]
    assert calc.shared().open(copy.path, hard=False).cells["S", "B2"] == " é & <b> 5"


ROWS = (
    '<row r="1"><c r="A1" t="inlineStr"><is><r><t>0.</t></r><r><t>5</t></r><rPh><t>x</t></rPh></is>'
    '</c><c r="B1" t="e"><f>CUMPROB_ROLLS(A1,0.75)</f><v>#NAME?</v></c>'
    '<c r="C1"><f t="array" ref="C1:C2">{1;2}*B1</f></c></row>'
)


def prefixed(xml):
    return re.sub(rb"<(/?)(?=\w)", rb"<\1x:", xml).replace(b"xmlns=", b"xmlns:x=")


def strict(xml):
    xml = xml.replace(MAIN.encode(), b"http://purl.oclc.org/ooxml/spreadsheetml/main")
    return xml.replace(
        RELATIONS.encode(), b"http://purl.oclc.org/ooxml/officeDocument/relationships"
    )


@pytest.mark.parametrize(
    "rewritten",
    [
        prefixed,
        strict,
        lambda xml: re.sub(rb' r="\w+"', b"", xml),
        lambda xml: xml.replace(b'"', b"'").replace(b"><", b">\r\n  <"),
        lambda xml: xml.decode().encode("utf-16"),
        lambda xml: b"\xef\xbb\xbf" + xml,
    ],
    ids=["prefixes", "strict", "no addresses", "indented", "UTF-16", "byte order mark"],
)
def test_other_ways_to_write_the_xml(recalc, rewritten):
    parts = with_rows(ROWS)
    parts |= {name: rewritten(parts[name]) for name in (SHEET, "xl/workbook.xml")}
    copy = recalc(zipped(parts))
    assert copy.status == 0, copy.out + copy.err
    assert re.findall(rb"v>([^<\s]+)</", copy.parts[SHEET]) == [b"2", b"2", b"4"]
    assert recalc(copy.path.read_bytes()).status == 0


def test_text_that_xml_cannot_hold(recalc):
    rows = (
        '<row><c t="inlineStr"><is><t>a_x000D__x005F_x0041_\n😀</t></is></c>'
        '<c><f>LEN(A1)</f></c><c><f>A1&amp;CHAR(1)&amp;"_x005F_x0042_"</f></c></row>'
    )
    xml = recalc(zipped(with_rows(rows))).parts[SHEET].decode()
    assert "<v>11</v>" in xml
    assert "<v>a_x000D__x005F_x0041_\n😀_x0001__x005F_x0042_</v>" in xml


@pytest.mark.parametrize("kind", books.KINDS)
def test_a_template_recalculates_to_its_stored_results(recalc, kind):
    copy = recalc(templates.fresh(kind))
    assert (copy.status, copy.err) == (0, ""), "It must use only the checked built-ins."
    assert differences(stored_values(copy.source), stored_values(copy.path)) == {}


@pytest.mark.parametrize("last_roll", [6, 7, "six", None])
def test_a_filled_in_template_gives_what_calc_gives(recalc, tmp_path, last_roll):
    (tmp_path / "dice.xlsx").write_bytes(templates.fresh("dice"))
    book = openpyxl.load_workbook(tmp_path / "dice.xlsx")
    ((sheet, area),) = book.defined_names["rolls"].destinations
    rolls = [*map(int, "1234566616263646566" * 7), last_roll]
    for row, roll in zip(book[sheet][area], rolls, strict=False):
        row[0].value = roll
    copy = recalc(book)
    assert differences(stored_values(tmp_path / "dice.xlsx"), stored_values(copy.path))
    assert differences(calc.recalculated(copy.source).cells, stored_values(copy.path)) == {}


def with_password():
    content = bytearray(zipped(with_rows("")))
    content[content.index(b"PK\x01\x02") + 8] |= 1
    return bytes(content)


DAMAGED = {
    "empty": (b"", "is no .xlsx"),
    "text": (b"die,roll\n", "is no .xlsx"),
    "cut short": (zipped(with_rows(ROWS))[:-200], "is damaged"),
    "encrypted by Excel": (b"\xd0\xcf\x11\xe0" + bytes(600), "has a password"),
    "encrypted zip": (with_password(), "has a password"),
    "ods": (zipped({"content.xml": "<a/>"}), "Save it as .xlsx"),
    "another zip": (zipped({"notes.txt": ""}), "is no workbook"),
    "broken XML": (zipped(with_rows("<row>")), "is damaged"),
    "no number": (zipped(with_rows("<row><c><v>1,5</v></c></row>")), "is damaged"),
    "not finite": (zipped(with_rows("<row><c><v>inf</v></c></row>")), "is damaged"),
    "no such string": (zipped(with_rows('<row><c t="s"><v>4</v></c></row>')), "is damaged"),
    "off the sheet": (zipped(with_rows('<row r="1048577"/>')), "is damaged"),
    "in the wrong row": (zipped(with_rows('<row r="1"><c r="A2"/></row>')), "is damaged"),
    "shared with none": (
        zipped(with_rows('<row><c><f t="shared" si="3"/></c></row>')),
        "is damaged",
    ),
    "entities": (
        zipped(with_rows("") | {SHEET: b'<!DOCTYPE a [<!ENTITY b "c">]>' + with_rows("")[SHEET]}),
        "is damaged",
    ),
}


@pytest.mark.parametrize("kind", DAMAGED)
def test_a_bad_file_is_refused(recalc, kind):
    content, said = DAMAGED[kind]
    copy = recalc(content)
    assert (copy.status, copy.out, copy.path.exists()) == (1, "", False)
    assert said in copy.err


def test_the_unpacked_size_is_checked_before_anything_is_read(recalc):
    padding = bytes(archive.MAX_UNPACKED_BYTES + 1)
    assert "unpacks to over 300 MB" in recalc(zipped({"xl/workbook.xml": padding})).err


@pytest.mark.parametrize(
    ("module", "limit", "said"),
    [(sheets, "MAX_CELLS", "cells"), (package, "MAX_BYTES", "MB"), (archive, "MAX_PARTS", "parts")],
)
def test_each_limit_holds_just_over_it(recalc, monkeypatch, module, limit, said):
    parts = parts_of(workbook(SIMPLE, T=SIMPLE))
    size = {"MAX_CELLS": 4, "MAX_BYTES": len(zipped(parts)), "MAX_PARTS": len(parts)}[limit]
    content = zipped(parts)
    monkeypatch.setattr(module, limit, size)
    assert recalc(content).status == 0
    monkeypatch.setattr(module, limit, size - 1)
    assert said in recalc(content).err


def test_nothing_is_overwritten(cli, tmp_path):
    workbook(SIMPLE).save(tmp_path / "in.xlsx")
    original = (tmp_path / "in.xlsx").read_bytes()
    assert cli("recalc", "in.xlsx").status == 0
    assert "already exists" in cli("recalc", "in.xlsx").err
    assert "never replaced" in cli("recalc", "in.xlsx", "-o", "in.xlsx", "--force").err
    assert "End its name with .xlsx" in cli("recalc", "in.xlsx", "-o", "out.csv").err
    assert "does not exist" in cli("recalc", "gone.xlsx").err
    assert (tmp_path / "in.xlsx").read_bytes() == original
