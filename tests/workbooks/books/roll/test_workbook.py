"""The report, and the template in real Calc."""

import json

import openpyxl
import pytest

from ludosheet.workbooks.xlsx.addresses import Box, address
from tests.support.calc import recalculated
from tests.support.workbooks import place_of, stored_values, template_fixture


def totals_of(cells):
    """The Totals sheet's rows of numbers."""
    rows = {}
    for (sheet, at), value in cells.items():
        if sheet == "Totals" and at[1].isdigit() and not isinstance(value, str):
            rows.setdefault(int(at[1:]), {})[at[0]] = value
    return [[row[column] for column in sorted(row)] for _, row in sorted(rows.items())]


@pytest.mark.parametrize("live", [[], ["--live"]])
def test_the_findings(cli, live):
    done = cli("report", "roll", "4d6kh3", "1d20", "--target", 15, "--json", *live)
    findings = json.loads(done.out)
    first, second = findings["rolls"]
    assert first["mean"] == pytest.approx(15869 / 1296)
    assert first["at_least_target"] == pytest.approx(25 / 108)
    assert second["quantiles"] == {"0.05": 1, "0.25": 5, "0.5": 10, "0.75": 15, "0.95": 19}
    (contest,) = findings["versus"]
    assert contest["tie"] == pytest.approx(1 / 20)
    assert contest["win"] == pytest.approx((15869 / 1296 - 1) / 20)


@pytest.mark.parametrize(
    ("arguments", "answer"),
    [
        (["d20"], "d20 averages 10.50. At least 9 rolls in 10 give from 1 to 19."),
        (["3d6", "d20"], "All have the same mean, 10.50."),
        (["3d6", "d20", "d4"], "3d6 (tied) has the highest mean, 10.50, and d4 the lowest, 2.50."),
        (["d4", "d6", "--target", 7], "None reaches 7."),
        (["d6!", "--target", 100], "The chance of 100 or more is under 0.1%."),
    ],
)
def test_the_answer(cli, arguments, answer):
    assert cli("report", "roll", *arguments).out.splitlines()[0].endswith(answer)


@pytest.mark.parametrize(
    "dice", ["d100", "d101", "100d20", "1d6/10", "2d6/3", "4dF", "7", "d6*1000"]
)
def test_the_totals_cover_the_roll_in_few_rows(cli, dice):
    assert cli("report", "roll", dice).status == 0
    rows = totals_of(stored_values("roll-report.xlsx"))
    assert len(rows) <= 101
    assert 0.9998 <= sum(row[1] for row in rows) <= 1 + 1e-12
    assert rows[0][3] >= 0.9999


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["4d6k3"], "Roll 1: at character 4"),
        (["d6", "Sword:"], "Roll 2: it is blank"),
        (["a" * 41 + ": d6"], "Shorten it to 40"),
        (["3d6", " "], "Roll 2: it is blank"),
        (["d6"] * 7, "6 at most"),
        (["d6", "--target", "high"], '--target: "high" is not a number'),
    ],
)
def test_bad_input_writes_nothing(cli, tmp_path, arguments, message):
    done = cli("report", "roll", *arguments)
    assert done.status == 1
    assert message in done.err
    assert not list(tmp_path.iterdir())


def test_a_bad_roll_is_left_out_and_said_first(cli):
    rolls = ["3d6", "4d6k3", "d4"]
    first, answer, *_ = cli("report", "roll", *rolls).out.splitlines()
    assert first.startswith("Roll 2: at character 4") and first.endswith("This roll is left out.")
    assert answer == "3d6 has the highest mean, 10.50, and d4 the lowest, 2.50."
    assert "Roll 2: at character 4" in str(stored_values("roll-report.xlsx"))
    findings = json.loads(cli("report", "roll", *rolls, "--json", "--force").out)
    assert [roll["mean"] for roll in findings["rolls"]] == [10.5, None, 2.5]
    assert [bool(roll["problem"]) for roll in findings["rolls"]] == [False, True, False]
    assert [pair["tie"] for pair in findings["versus"]] == [None, pytest.approx(1 / 216), None]


def test_titles_and_notes(cli):
    rolls = ["Axe [+1]: d{0:3,4}", "d66[a: b]", "a=d20; if(a=20,4d6,if(a>=8,2d6,0))"]
    answer, note, *_ = cli("report", "roll", *rolls).out.splitlines()
    assert answer == "d66[a: b] has the highest mean, 33.50, and Axe [+1] the lowest, 1.00."
    assert "10*d6+d6" in note
    shown = stored_values("roll-report.xlsx")
    assert any("10*d6+d6" in str(text) for (sheet, _), text in shown.items() if sheet == "Rolls")
    assert shown["Versus", "D4"] == "Roll 3"


def test_what_is_out_of_reach_is_left_out_with_the_reason(cli):
    done = cli("report", "roll", "d100!*d20!", "1000000000", "--target", 1e9, "--json")
    assert json.loads(done.out)["rolls"][0]["at_least_target"] == "n/a"
    assert "differ too much" in str(stored_values("roll-report.xlsx"))


template = template_fixture("roll")


def test_the_template_follows_new_rolls_with_a_gap(template):
    sheet = recalculated(
        template, {"rolls": [["2d20kh1"], [None], ["1d20+3"]], "titles": None, "target": 20}
    )
    assert not sheet.errors
    assert (
        "2d20kh1 has the highest mean, 13.83, and 1d20+3 the lowest, 13.50."
        in sheet.text.replace("\n", "")
    )
    assert "reach 20, at 20.0%." in sheet.text.replace("\n", "")
    rows = totals_of(sheet.cells)
    assert [row[0] for row in rows] == list(range(1, 24))
    assert rows[19] == pytest.approx([20, 39 / 400, 1 / 20, 20, 39 / 400, 4 / 20])


@pytest.mark.parametrize(
    ("roll", "totals", "chances"),
    [
        ("d4", range(26), [0, *[1 / 4] * 4, *[0] * 21]),
        ("d100", range(1, 105, 4), [*[1 / 25] * 25, 0]),
        ("d2-9", range(-20, 6), [*[0] * 12, 1 / 2, 1 / 2, *[0] * 12]),
    ],
)
def test_the_charts_columns_hold_the_whole_roll(template, roll, totals, chances):
    cells = Box.at(place_of(template, "Workings", "Row of the totals", 26, 3).partition("!")[2])
    found = recalculated(template, {"rolls": [[roll]]}).cells
    _, drawn_totals, heights = (
        [found["Workings", address(cells.top + r, cells.left + c)] for r in range(26)]
        for c in range(3)
    )
    assert (drawn_totals, heights) == (list(totals), pytest.approx(chances))


def test_the_charts_name_only_the_rolls_that_are_filled_in(template):
    charts = [chart for sheet in openpyxl.load_workbook(template) for chart in sheet._charts]
    assert {chart.legend for chart in charts} == {None}
    cells = recalculated(template, {"rolls": [["d4"], [None], ["d8"]]}).cells.values()
    assert {cell for cell in cells if str(cell).startswith("■")} == {"■ d4", "■ d8"}


def test_a_bad_roll_blanks_no_other_in_the_template(template):
    sheet = recalculated(template, {"rolls": [["4d6k3"], ["3d6"], ["2d6rr1rr2"]]})
    text = sheet.text.replace("\n", "")
    assert sheet.named("check").startswith("Roll 1: at character 4")
    assert "3d6: Roll 3 dice" in text and "Problem: Roll 1: at character 4" in text
    assert "rr{1,2}" in text
    assert len(totals_of(sheet.cells)) == 17
    assert not sheet.errors


def test_the_template_holds_six_wide_rolls_and_no_target(template):
    rolls = [["100d20"], ["250d6!"], ["20d100"], ["d1000"], ["500"], ["(d4)d600/2"]]
    sheet = recalculated(template, {"rolls": rolls, "target": None})
    assert (sheet.named("check"), sheet.errors, sheet.named("step")) == ("OK", {}, 20)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"rolls": None}, "There is no roll."),
        ({"rolls": [["3d6"], ["2d6>=7"]]}, "Roll 2: at character 4"),
        ({"rolls": [["9999d9999"]]}, "Roll 1: the roll is too much work"),
        ({"Rolls!A11": "d6"}, "A roll stands outside the list"),
        ({"target": "high"}, "Total to reach: give a number"),
    ],
)
def test_the_template_names_wrong_input(template, changes, message):
    sheet = recalculated(template, changes)
    assert sheet.named("check").startswith(message)
    assert not sheet.errors
