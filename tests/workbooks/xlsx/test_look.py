"""What a reader sees, on the screen and in print."""

import io
import subprocess

import openpyxl
import pytest

from ludosheet.workbooks.build import build
from ludosheet.workbooks.definition.charts import Chart, Series
from ludosheet.workbooks.definition.formats import NUMBER
from ludosheet.workbooks.definition.formulas import F
from ludosheet.workbooks.definition.model import Book, Figure, Input, Note, Section, Sheet
from ludosheet.workbooks.definition.sentences import say, when
from ludosheet.workbooks.definition.tables import Column, InputGrid, Table
from tests.support import calc
from tests.support.programs import require

NUMBERS = {"0": "0", "4.5": "4.5", "-1/3": "-0.3333", "1234": "1,234.0", "1.2E-7": "0.00000012"}


def sample():
    def table(name, header, **more):
        return Table(name, [Column("n", header, formula=F("[#]"))], **more)

    columns = [
        Column("total", "Total", formula=F("[#]+9")),
        Column("first", "First", formula=F("[#]/100")),
        Column("second", F('spare&""'), formula=F("0")),
    ]
    series = [Series("bars.first", "bars"), Series("bars.second")]
    first = [
        Input("spare", "Spare", None),
        *(Figure("Number", F(number), NUMBER) for number in NUMBERS),
        Note(say("{4:number}, {2/3:number} and {0.00123456:number}.")),
        Chart("Bars", "bars.total", series, x_title="X", y_title="Y", key=True),
        Section(None, [table("unused", "Hidden header", rows=2)], unless=when('spare=""', "None.")),
    ]
    sheets = [
        Sheet("Answer", "Answer", first, guard=None),
        Sheet("Long", "Long", [table("long", "Repeated", rows=120)], guard=None),
        Sheet("Room", "Room", [table("roomy", "Roomy", rows=5, room=101)], guard=None),
        Sheet("Typed", "Typed", [InputGrid("typed", [[1]], room=(900, 1))], guard=None),
        Sheet(
            "Sums",
            "Sums",
            [Table("bars", columns, rows=45), table("more", "More", rows=900)],
            guard=None,
            workings=True,
        ),
    ]
    return Book("test", sheets, method=[], limits=[], portable=True)


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    path = tmp_path_factory.mktemp("look") / "sample.xlsx"
    path.write_bytes(build(sample(), live=True).content)
    calc.without_add_in().open(path, outputs=[path.with_suffix(".pdf")])
    command = [require("pdftotext"), "-layout", path.with_suffix(".pdf"), "-"]
    return subprocess.run(command, capture_output=True, text=True).stdout.split("\f")[:-1]


def test_no_page_is_blank_and_a_long_table_repeats_its_header(pages):
    starts = [page.split()[0] for page in pages]
    assert starts == ["Answer", "Long", "Repeated", "Repeated", "Room", "Typed", "About"]
    assert "on hidden sheets: Sums, Internals" in pages[-1]


def test_numbers_show_the_digits_that_they_need(pages):
    shown = [line.split()[1] for line in pages[0].splitlines() if line.startswith("Number")]
    assert shown == list(NUMBERS.values())
    assert "4, 0.6667 and 0.001235." in pages[0]


def test_a_report_picks_the_same_formats_by_value():
    sheet = openpyxl.load_workbook(io.BytesIO(build(sample(), live=False).content))["Answer"]
    formats = [cell.number_format for cell in sheet["B"] if isinstance(cell.value, int | float)]
    assert formats == ["#,##0", NUMBER, NUMBER, "#,##0", "0.0##E+00"]


def test_what_is_not_in_use_has_no_key_and_no_header(pages):
    assert (pages[0].count("■"), "Hidden header" in pages[0]) == (1, False)
