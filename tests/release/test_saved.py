"""Files as users stored them with a release. Every later version must give the same results.

The workbooks in saved/ are the templates, filled in, calculated and saved by LibreOffice Calc.
"""

import json
from pathlib import Path

import pytest

from ludosheet.workbooks.books import KINDS
from tests.support.workbooks import differences, stored_values

SAVED = Path(__file__).with_name("saved")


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


def test_a_saved_self_check_still_passes(cli):
    assert cli("recalc", SAVED / "selfcheck-1.xlsx", "-o", "again.xlsx").status == 0
    assert any(str(value).startswith("All good") for value in shown("again.xlsx").values())


def test_a_saved_banner_file_means_the_same(cli):
    found = json.loads(cli("report", "pity", "--banner", SAVED / "banner-1.csv", "--json").out)
    # One hit in two is featured, and the second is if the first was not.
    hit = sum(0.99**pull for pull in range(50))
    assert found["pulls_needed"]["mean"] == pytest.approx(1.5 * hit)
    assert found["pulls_needed"]["worst_case"] == 100
