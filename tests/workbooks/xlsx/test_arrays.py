"""Tables that take one call of ours, in Calc and in recalc."""

import pytest

import ludosheet
from ludosheet.workbooks.build import build
from ludosheet.workbooks.definition.formulas import F
from ludosheet.workbooks.definition.model import Book, Check, Figure, Input, Sheet
from ludosheet.workbooks.definition.tables import Column, Table
from ludosheet.workbooks.recalc import recalculate
from tests.support import calc
from tests.support.workbooks import calls_in, differences, stored_values


def sample(roll="d4", rate=0.25):
    def lifted(key, formula):
        return Column(key, key, formula=F(formula), lifted=True)

    totals = [
        Column("total", "Total"),
        Column("at_least", "At least", take=3),
        lifted("again", "ROLL_PROB(roll,[total])"),
        lifted("gain", "100*(CUMPROB(rate,[#])-CUMPROB(rate,[#]-1))"),
        lifted("picked", "INDEX(ROLL_TABLE(roll),[#]+1,2)"),
    ]
    blocks = [
        Input("roll", "Roll", roll),
        Input("rate", "Rate", rate),
        Check([F('LUDO_WHY("ROLL_TABLE",roll)')]),
        Table("totals", totals, call=F("ROLL_TABLE(roll)"), room=8),
        Figure("Gains", F("SUM(totals.gain)"), name="gains"),
    ]
    sheets = [Sheet("Answer", "A sample", blocks), Sheet("Other", "Another", [])]
    return Book("roll", sheets, method=[], limits=[], findings={"totals": F("totals")})


def written(folder, **inputs):
    path = folder / "sample.xlsx"
    path.write_bytes(build(sample(**inputs), live=True).content)
    return path


def test_a_lifted_column_equals_a_call_for_each_row():
    rows = build(sample(), live=False).findings["totals"]
    assert rows == [
        pytest.approx([n, (5 - n) / 4, (5 - n) / 4, 25 * 0.75 ** (n - 1), 0.25])
        for n in range(1, 5)
    ]


def test_a_call_that_fails_for_a_row_in_use_refuses_the_report():
    with pytest.raises(ludosheet.LudoError, match="rate"):
        build(sample(rate=2), live=False)


@pytest.mark.parametrize("roll", ["d4", "7", "d8"])
def test_calc_shows_results_that_are_shorter_than_the_room(roll, tmp_path, tmp_path_factory):
    found = calc.recalculated(written(tmp_path), {"roll": roll})
    expected = stored_values(written(tmp_path_factory.mktemp("expected"), roll=roll))
    assert (found.errors, differences(expected, found.cells)) == ({}, {})


def test_calc_with_the_add_in_opens_it_as_it_is_stored(tmp_path):
    path = written(tmp_path)
    assert differences(stored_values(path), calc.shared().open(path, hard=False).cells) == {}


def test_recalc_gives_the_stored_results(tmp_path):
    path, again = written(tmp_path), tmp_path / "again.xlsx"
    result = recalculate(path)
    again.write_bytes(result.content)
    assert (result.failures, differences(stored_values(path), stored_values(again))) == ([], {})


def test_calc_makes_each_call_once(tmp_path):
    path = written(tmp_path)
    assert calls_in(path) == 9
    assert (
        calc.calls_made(path, ("roll", 0, 0), ["d8", "d6"]) == 7
    )  # all but those that look for the add-in


@pytest.mark.parametrize("hard", [False, True])
def test_without_the_add_in_every_sheet_says_so(hard, tmp_path):
    found = calc.without_add_in().open(written(tmp_path), hard=hard)
    for sheet in ("Answer", "Other", "About"):
        assert "add-in is missing" in found.cells[sheet, "A2"]
        assert "roll-portable.xlsx" in found.cells[sheet, "A2"]
    assert [at for at in found.errors if at[0] != "Internals"] == []
    assert found.named("gains") == ("" if hard else pytest.approx(100 * (1 - 0.75**4)))
