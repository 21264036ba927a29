import subprocess

import openpyxl
import pytest

from ludosheet.udfs.registry import FORMULAS
from ludosheet.workbooks.recalc import recalculate
from tests.support import calc
from tests.support.workbooks import stored_values
from tools import templates


def verdict(cells):
    """Its lines, joined again."""
    return "".join(cells.get(("Verdict", f"A{row}")) or "" for row in range(6, 10))


@pytest.fixture(scope="module")
def fresh(tmp_path_factory):
    path = tmp_path_factory.mktemp("selfcheck") / "selfcheck.xlsx"
    path.write_bytes(templates.fresh("selfcheck"))
    return path


@pytest.fixture(scope="module")
def passed(fresh):
    """A copy that has been saved after a good run."""
    path = fresh.with_name("passed.xlsx")
    done = recalculate(fresh)
    assert (done.failures, done.warnings) == ([], [])
    path.write_bytes(done.content)
    return path


def test_it_has_every_documented_example(fresh):
    held = "\n".join(str(c.value) for row in openpyxl.load_workbook(fresh)["Examples"] for c in row)
    for formula in FORMULAS.values():
        for example in formula.examples:
            assert example.formula in held


def test_a_preview_shows_no_pass_and_says_how_to_calculate(fresh):
    stored = stored_values(fresh)
    assert verdict(stored).startswith("Not checked yet.")
    assert verdict(stored).endswith("Ctrl+Shift+F9 (Calc).")
    assert "passed" not in stored.values()


def test_a_saved_pass_says_how_to_calculate_too(passed):
    assert verdict(stored_values(passed)).startswith("All good")
    assert verdict(stored_values(passed)).endswith("Ctrl+Shift+F9 (Calc).")


def test_opening_it_in_calc_is_enough(fresh):
    seen = calc.shared().open(fresh, hard=False)
    assert verdict(seen.cells).startswith("All good"), verdict(seen.cells)
    assert seen.errors == {}


@pytest.mark.parametrize("fault", [0.5, "1", "=1/0", None])
def test_a_wrong_result_is_named(fresh, fault):
    seen = calc.recalculated(fresh, {"Examples!D4": fault})
    assert verdict(seen.cells).startswith("FAILED: 1 of ")
    assert verdict(seen.cells).endswith("The first is: a range.")


def test_a_saved_pass_fails_where_the_add_in_is_missing(passed, tmp_path):
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    convert = ["--headless", "--convert-to", "xlsx", "--outdir", tmp_path, passed]
    subprocess.run([calc.soffice(), profile, *convert], check=True, capture_output=True)
    seen = stored_values(tmp_path / passed.name)
    assert verdict(seen) == "FAILED: the ludosheet add-in is missing."
    assert "#NAME?" not in seen.values()
