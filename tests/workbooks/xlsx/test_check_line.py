"""What the check line notices, and what a workbook is too small for."""

import io

import openpyxl
import pytest

from ludosheet import LudoError
from ludosheet.workbooks.build import build
from ludosheet.workbooks.definition.checks import cells_outside, holds_a_date
from ludosheet.workbooks.definition.formulas import F
from ludosheet.workbooks.definition.model import Beside, Book, Check, Figure, Note, Sheet
from ludosheet.workbooks.definition.sentences import say, when
from ludosheet.workbooks.definition.tables import Column, InputGrid, Table
from ludosheet.workbooks.recalc import recalculate
from tests.support import calc
from tests.support.portable import refilled
from tests.support.workbooks import differences, stored_values

DATE = 46_024  # 2 January 2026


def sample(first=1, header=("A", "B"), label="Mine", sheet="Other"):
    """The grid's cells are C4:D5, or C3:D4 with no header."""
    counts = InputGrid("counts", [[first, 2], [3, 4]], header=header)
    twice = Column("twice", "Twice", formula=F("2*[#]"), mark=F("[twice]=largest"))
    blocks = [
        Beside([Table("before", [twice], rows=2), counts, Table("after", [twice], rows=2)]),
        Note(say("{names[1,1]} and {names[1,1]}")),
    ]
    problems = [when(f"{cells_outside('counts')}>0", "Outside."), holds_a_date("counts", "Counts")]
    first_blocks = [
        Check(problems),
        Figure("Largest", F("MAX(counts)"), name="largest"),
        InputGrid("names", [[label]]),
    ]
    sheets = [Sheet("Answer", "A", first_blocks), Sheet("Data", "D", blocks)]
    others = [Sheet(sheet, "Another", []) for _ in range(2)]
    return Book("test", [*sheets, *others], method=[], limits=[], portable=True)


def written(folder, **changes):
    path = folder / "sample.xlsx"
    path.write_bytes(build(sample(**changes), live=True).content)
    return path


def test_data_on_any_side_of_a_grid_fails(tmp_path):
    places = ["C6", "D6", "E6", "B6", "E4", "E5", "B4", "C3"]
    results = refilled(written(tmp_path), [{}, *({f"Data!{at}": 7} for at in places)], [])
    *beside, over_the_heading = (each["check"] for each in results)
    assert beside == ["OK", *["Outside."] * (len(places) - 1)]
    assert over_the_heading.startswith("The heading above the yellow cells was typed over")


def test_a_date_fails_until_the_user_says_that_it_is_a_number(tmp_path):
    cases = [
        {"counts": [[DATE, 2], [3, 4]]},
        {"counts": [[DATE, DATE + 1], [DATE + 2.5, DATE]]},
        {"counts": [[DATE, 2], [3, 4]], "no_dates": "yes"},
        {"counts": [[DATE, 2], [-30_000, 4]]},
    ]
    one, every, meant, among_large = refilled(written(tmp_path), cases, ["largest"])
    assert one["check"].startswith("Counts: 46,024 looks like a date")
    assert "looks like a date" in every["check"]
    assert meant == among_large == {"check": "OK", "largest": DATE}


def test_a_number_that_the_workbook_is_made_with_is_meant(tmp_path):
    assert refilled(written(tmp_path, first=DATE), [{}], []) == [{"check": "OK"}]


def test_a_mark_that_needs_another_sheet_reads_a_hidden_column(tmp_path):
    path = written(tmp_path)
    sheet = openpyxl.load_workbook(path, data_only=True)["Data"]
    (rule,) = sheet.conditional_formatting["A4:A5"]
    letters = rule.formula[0].strip("$4")
    assert sheet.column_dimensions[letters].hidden
    assert [sheet[f"{letters}{row}"].value for row in (4, 5)] == [False, True]
    assert differences(stored_values(path), calc.without_add_in().open(path).cells) == {}
    assert recalculate(path).failures == []


def test_the_properties_name_the_checks(tmp_path):
    book = openpyxl.load_workbook(written(tmp_path))
    assert book.custom_doc_props["ludosheet.checks"].value == "check"


@pytest.mark.parametrize("label", ["x" * 40_000, "x" * 20_000, "🎲" * 16_384], ids=len)
def test_a_label_that_is_too_long_is_named(label):
    with pytest.raises(LudoError, match=rf"has {len(label):,} characters.*Shorten it"):
        build(sample(label=label), live=True)


def test_a_sheets_name_has_at_most_31_utf16_units():
    content = build(sample(sheet="🎲" * 20), live=True).content
    assert openpyxl.load_workbook(io.BytesIO(content)).sheetnames[2:4] == [
        "🎲" * 15,
        "🎲" * 14 + " 2",
    ]
