"""What every portable template must be. Its refills are with its own book's tests."""

import re
import subprocess

import openpyxl
import pytest

from ludosheet.workbooks import books
from tests.support import calc
from tests.support.programs import require
from tests.support.workbooks import (
    CLASSIC_FUNCTIONS,
    differences,
    formulas_in,
    functions_in,
    sheets_xml,
    stored_values,
)

MAX_BYTES = 700_000

pytestmark = pytest.mark.parametrize("kind", books.KINDS)


def path(kind):
    return books.prebuilt(kind, portable=True)


def test_it_has_only_functions_that_every_program_has(kind):
    used = set(functions_in(path(kind)))
    assert "IF" in used
    assert used - set(CLASSIC_FUNCTIONS.split()) == set()
    assert 't="array"' not in sheets_xml(path(kind))


def test_no_formula_needs_array_entry_in_excel_2016(kind):
    """There IF does not work through a range, even inside SUMPRODUCT. Calc would not show that."""
    for formula in formulas_in(path(kind)):
        opened = []
        for name, bracket, area in re.findall(r"(\w*)([()])|(:)", formula):
            if bracket:
                opened = [*opened, name] if bracket == "(" else opened[:-1]
            functions = [each for each in opened if each]
            assert not (area and "SUMPRODUCT" in opened and functions[-1].startswith("IF")), formula


def test_it_is_small_and_marked(kind):
    book = openpyxl.load_workbook(path(kind), read_only=True)
    assert path(kind).stat().st_size < MAX_BYTES
    assert book.custom_doc_props["ludosheet.portable"].value == "yes"
    assert "check" in book.defined_names
    assert "What this file lacks" in stored_values(path(kind)).values()


def test_calc_with_no_add_in_gives_the_stored_results(kind):
    found = calc.without_add_in().open(path(kind))
    assert differences(stored_values(path(kind)), found.cells) == {}


@pytest.mark.filterwarnings("ignore:Workbook contains no default style")
def test_gnumeric_gives_the_stored_results(kind, tmp_path):
    again = tmp_path / "again.xlsx"
    command = [require("ssconvert"), "--recalc", path(kind), again]
    subprocess.run(command, check=True, capture_output=True)
    found = {at: with_15_digits(value) for at, value in stored_values(again).items()}
    assert differences(stored_values(path(kind)), found) == {}


def with_15_digits(value):
    """Gnumeric may put 20 digits of a number into a sentence."""
    if not isinstance(value, str):
        return value
    return re.sub(r"[0-9]+\.[0-9]{16,}", lambda number: f"{float(number[0]):.15g}", value)
