"""Users' own formulas and programs point at a template's names, so each keeps its meaning."""

import openpyxl
import pytest

from ludosheet.workbooks import books
from ludosheet.workbooks.xlsx.addresses import Box
from tests.support import calc
from tests.support.paths import ROOT

SAVED = sorted((ROOT / "tests/release/saved").glob("*-1.1.xlsx"))


def name_of(path):
    return path.name.removesuffix("-1.1.xlsx")


def places(book):
    """Of a LAMBDA, None."""
    found = {name: each.type == "RANGE" and each for name, each in book.defined_names.items()}
    return {
        name: next(Box.at(cells)._replace(sheet=sheet) for sheet, cells in each.destinations)
        if each
        else None
        for name, each in found.items()
    }


def checks(book):
    listed = (each.value for each in book.custom_doc_props if each.name == "ludosheet.checks")
    return {name for value in listed for name in value.split(",")}


def rows_of(book, box):
    rows = book[box.sheet].iter_rows(box.top, box.bottom, box.left, box.right, values_only=True)
    return [list(row) for row in rows]


@pytest.mark.parametrize("saved", SAVED, ids=name_of)
def test_the_names_and_checks_of_release_1_1_stay(saved):
    paths = saved, books.prebuilt(name_of(saved))
    old, new = (openpyxl.load_workbook(path, read_only=True) for path in paths)
    before, now = places(old), places(new)
    assert before.keys() - now.keys() == set()
    assert checks(old) - checks(new) == set()
    shrunk = (x for x, box in before.items() if box and now[x].height < box.height)
    reshaped = (x for x, box in before.items() if box and now[x].width < box.width)
    assert [*shrunk, *reshaped] == []
    formats = [int(book.custom_doc_props["ludosheet.format"].value) for book in (old, new)]
    moved = [x for x, box in before.items() if box and box.sheet != "Internals" and box != now[x]]
    assert not moved or formats[1] > formats[0], f"Raise format_version, since {moved} moved."


@pytest.mark.parametrize(
    "saved",
    [x for x in SAVED if name_of(x) not in books.TEMPLATES.keys() - books.KINDS],
    ids=name_of,
)
def test_the_inputs_of_release_1_1_give_its_numbers(saved):
    typed, stored = (
        openpyxl.load_workbook(saved, read_only=True, data_only=x) for x in (False, True)
    )
    inputs, numbers = {}, {}
    for name, box in places(typed).items():
        rows = rows_of(typed, box)
        if not str(rows[0][0]).startswith("="):
            inputs[name] = rows
        elif isinstance(value := rows_of(stored, box)[0][0], int | float):
            numbers[name] = float(value)
    found = calc.recalculated(books.prebuilt(name_of(saved)), inputs)
    assert {found.named(check) for check in checks(typed)} == {"OK"}
    assert {name: found.named(name) for name in numbers} == pytest.approx(numbers, rel=1e-9)
