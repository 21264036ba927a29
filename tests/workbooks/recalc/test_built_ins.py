"""The built-ins beside a real Calc. tools/against_excel.py compares them with Excel."""

import collections
import math
import re
from pathlib import Path

from ludosheet.workbooks.built_ins.signatures import CHECKED, SIGNATURES
from tests.support import calc
from tests.support.paths import ROOT
from tests.support.workbooks import stored_values
from tests.workbooks.recalc.files import workbook

LINES = Path(__file__).with_name("built_ins.txt").read_text("utf-8").splitlines()
CALLS = [call for line in LINES if line and line[0] != "#" for call in line.split(" | ")]
COLUMNS = {
    "A": [3, 1, 4, 1, 5, 9],
    "B": [2.5, "x", None, -7, "12", 0],
    "C": ["apple", "Banana", "fig", "apple", "mango", "cherry"],
    "D": [10, 20, 30, 40, 50, 60],
    "E": [1, "=NA()", 3],
    "G": ['=""', "=2>1", "=1/3"],
    "H": [2, 1, 0],
    "I": [1, 3, 1],
    "J": [0, 5, 4],
    "K": [45322, 45400.5732291667],
    "L": [0, 1e-14, "=0.1+0.2", "Élan", "x"],
}
FIRST_ROW = 20
FUNCTION = re.compile(r"\b[A-Z][A-Z0-9.]*(?=\()")
# A file marks the functions that came after Excel 2007: these, and most with a point.
NEWER = """ARABIC BITAND BITOR BITXOR COMBINA CONCAT DAYS GAMMA IFNA IFS ISOWEEKNUM MAXIFS MINIFS
NUMBERVALUE SWITCH TEXTJOIN UNICHAR UNICODE XOR"""


def as_in_a_file(match):
    newer = match[0] in NEWER.split() or ("." in match[0] and match[0] != "ERROR.TYPE")
    return f"_xlfn.{match[0]}" if newer else match[0]


def agree(ours, calcs):
    if isinstance(ours, str) or isinstance(calcs, str):
        # Calc has its own codes for a bad argument, where Excel has #NUM!, #REF! or #VALUE!.
        own_code = str(calcs).startswith("Err:") or calcs == "#VALUE!"
        return ours == calcs or (own_code and ours in ("#NUM!", "#REF!", "#VALUE!"))
    return math.isclose(ours, calcs, rel_tol=1e-11)


def test_every_call_gives_what_calc_gives(recalc):
    cells = {f"{key}{row}": v for key in COLUMNS for row, v in enumerate(COLUMNS[key], start=1)}
    calls = {f"M{row}": call for row, call in enumerate(CALLS, start=FIRST_ROW)}
    copy = recalc(
        workbook(cells | {at: "=" + FUNCTION.sub(as_in_a_file, call) for at, call in calls.items()})
    )
    ours, calcs = stored_values(copy.path), calc.recalculated(copy.source).cells
    pairs = {call: (ours.get(("S", at), ""), calcs["S", at]) for at, call in calls.items()}
    wrong = [f"{call} gave {pair}" for call, pair in pairs.items() if not agree(*pair)]
    assert not wrong, "\n".join(wrong)
    assert "#NAME?" not in copy.out
    assert set(re.findall(r"Warning: ([\w.]+)", copy.err)) <= set(SIGNATURES) - CHECKED


def test_every_listed_built_in_has_several_calls():
    counts = collections.Counter(name for call in CALLS for name in set(FUNCTION.findall(call)))
    assert [name for name in CHECKED if counts[name] < 2] == []


def test_the_manual_has_the_list():
    page = (ROOT / "docs" / "recalc.md").read_text("utf-8")
    assert page.partition("## Checked built-ins")[2].split("```")[1].split()[1:] == sorted(CHECKED)


def test_any_other_gets_one_warning(recalc):
    copy = recalc(workbook({"A1": 4, "B2": "=ROMAN(A1)", "B3": "=ROMAN(A1)&SUM(A1)"}))
    assert (copy.status, copy.cells["B3"]) == (0, "IV4")
    assert copy.err.count("\n") == 1
    assert "ROMAN, first used in S!B2," in copy.err


def test_eval_warns_too(cli):
    status, out, err = cli("eval", "=SUM(SEQUENCE(3))", "=ROWS(SEQUENCE(2))", "--json")
    assert (status, out) == (0, "6\n2\n")
    assert err.count("Warning: SEQUENCE ") == 1 == err.count("\n")
