"""Files as users stored them with a release. Every later version must give the same results.

The workbooks in saved/ are the templates, filled in, calculated and saved by LibreOffice Calc, and
named after the release. Calc cannot calculate the LAMBDA workbook, so `recalc` saved that one.
"""

import json
from pathlib import Path

import openpyxl
import pytest

from ludosheet.workbooks.books import KINDS, TEMPLATES, prebuilt
from tests.support.workbooks import differences, stored_values

SAVED = Path(__file__).with_name("saved")


def format_of(path):
    return openpyxl.load_workbook(path, read_only=True).custom_doc_props["ludosheet.format"].value


def shown(path):
    """The hidden sheet has the version of the add-in, which may change."""
    return {at: value for at, value in stored_values(path).items() if at[0] != "Internals"}


@pytest.mark.parametrize("kind", KINDS)
def test_a_filled_in_template_recalculates_to_its_saved_results(kind, cli):
    paths = sorted(SAVED.glob(f"{kind}-*.xlsx"))
    assert paths
    for path in paths:
        outcome = cli("recalc", path, "-o", path.name)
        assert (outcome.status, outcome.err) == (0, ""), outcome.out
        assert "Check of the input: OK" in shown(path).values()
        assert differences(shown(path), shown(path.name)) == {}


@pytest.mark.parametrize("name", [*TEMPLATES, *(f"{kind}-portable" for kind in KINDS)])
def test_each_template_has_a_saved_copy_of_its_format(name):
    copies = {format_of(path) for path in SAVED.glob(f"{name}-[0-9]*.xlsx")}
    assert format_of(prebuilt(name)) in copies


@pytest.mark.parametrize("path", sorted(SAVED.glob("lambda-*")), ids=lambda path: path.name)
def test_a_saved_lambda_workbook_gives_its_saved_results(cli, path):
    assert cli("recalc", path, "-o", "again.xlsx").status == 0
    assert shown(path)["Mine", "A3"] == 1
    assert differences(shown(path), shown("again.xlsx")) == {}


@pytest.mark.parametrize("path", sorted(SAVED.glob("selfcheck-*")), ids=lambda path: path.name)
def test_a_saved_self_check_still_passes(cli, path):
    assert cli("recalc", path, "-o", "again.xlsx").status == 0
    assert any(str(value).startswith("All good") for value in shown("again.xlsx").values())


def test_a_saved_banner_file_means_the_same(cli):
    found = json.loads(cli("report", "pity", "--banner", SAVED / "banner-1.csv", "--json").out)
    # One hit in two is featured, and the second is if the first was not.
    hit = sum(0.99**pull for pull in range(50))
    assert found["pulls_needed"]["mean"] == pytest.approx(1.5 * hit)
    assert found["pulls_needed"]["worst_case"] == 100


def test_a_saved_banner_with_a_first_copy_means_the_same(cli):
    found = json.loads(cli("report", "pity", SAVED / "banner-1.1.csv", "--json").out)
    assert found["pulls_needed"]["mean"] == pytest.approx(sum(0.995**pull for pull in range(120)))
