"""The template in a real LibreOffice Calc."""

import numpy as np
import pytest
from pytest import approx

from ludosheet.workbooks.definition.checks import MISSING_ADD_IN
from tests.support.calc import recalculated, without_add_in
from tests.support.workbooks import calls_in, differences, stored_values, template_fixture

template = template_fixture("game")


def unlabelled(payoffs):
    return [[None] * (len(payoffs[0]) + 1), *([None, *row] for row in payoffs)]


@pytest.mark.parametrize(
    "text", ["3,-1\n-2,4", "4,2\n2,2\n1,0\n5,2", "(6,6) (2,7)\n(7,2) (0,0)", ",A,B\nA,,6-4\nB,4-6,"]
)
def test_calc_gives_a_live_reports_stored_results(cli, tmp_path, text):
    (tmp_path / "game.csv").write_text(text)
    cli("report", "game", "game.csv", "--live")
    path = tmp_path / "game-report.xlsx"
    assert differences(stored_values(path), recalculated(path).cells) == {}


def test_new_games_give_new_answers(template):
    small = [[None, "L", "R"], ["U", 3, -1], ["D", -2, 4]]
    full = unlabelled(np.diag([1.0] * 11 + [0.25]).tolist())
    result = recalculated(template, {"two_by_two": small, "game": full})
    assert not result.errors
    assert result.named("two_by_two_worth") == 1 and "“U” 60.0% and “D” 40.0%" in result.text
    assert result.named("best_value") == approx(1 / 15) and "1/15" in result.text
    assert "mix 12 strategies at random, led by “Row 12” 26.7%" in result.text


def test_games_with_saddle_points(template):
    changes = {
        "two_by_two": unlabelled([[1, 2], [3, 4]]),
        "game": unlabelled([[4, 2, 3], [1, 0, 2]]),
    }
    result = recalculated(template, changes)
    assert not result.errors
    assert "always play “Row 2”" in result.text and "They are equal" in result.text
    assert [result.named(name) for name in ("best_value", "saddles", "dominated")] == [2, 1, 3]


@pytest.mark.parametrize(
    ("changes", "check", "message"),
    [
        ({"game": None}, "check", "the range is empty"),
        ({"game": unlabelled([[1, None], [3, 4]])}, "check", "row 1, column 2: the cell is blank"),
        ({"game": unlabelled([[1, 2], ["x", 4]])}, "check", "text or an error"),
        ({"game": unlabelled([[1, 2], ['="3"', 4]])}, "check", "text or an error"),
        ({"game": unlabelled([[1, 2], ["=1/0", 4]])}, "check", "text or an error"),
        ({"game": [[None, "L", "R"], ["U", 1, None]]}, "check", "A column has a label and no"),
        ({"Zero-sum, larger!N30": 1}, "check", "There is room for 12 rows"),
        ({"two_by_two": unlabelled([["2,1", 0], [0, 1]])}, "two_by_two_check", "“Equilibria”"),
        ({"game": unlabelled([[1, 2], [46024, 4]])}, "check", "looks like a date"),
        ({"two_by_two": unlabelled([[1, 2], [46024, 4]])}, "two_by_two_check", "like a date"),
        ({"pairs": None}, "pairs_check", "Type a pair"),
        ({"pairs": unlabelled([["1,2", 3.2]])}, "pairs_check", "does not hold two numbers"),
        ({"pairs": unlabelled([["1,2", "1,2,3"]])}, "pairs_check", "does not hold two numbers"),
        ({"pairs": unlabelled([["1,2", "1/2, 3-4"]])}, "pairs_check", "does not hold two numbers"),
        ({"pairs": unlabelled([["1,2", "1,"]])}, "pairs_check", "does not hold two numbers"),
        ({"pairs": unlabelled([["1,2", "1,2"], ["1,2", None]])}, "pairs_check", "a rectangle"),
        ({"two_by_two": None}, "two_by_two_check", "each of the four"),
    ],
)
def test_wrong_input_is_explained(template, changes, check, message):
    result = recalculated(template, changes)
    assert message in result.named(check)
    typed_errors = str(changes).count("=1/0")
    assert sum(sheet != "Internals" for sheet, _ in result.errors) == typed_errors


def test_pairs_in_any_spelling_and_size(template):
    cells = [["1,0", "(1, 2)", "0;1"], ["0, 3", "-0,5; 1", "2.5,0"]]
    result = recalculated(template, {"pairs": unlabelled(cells)})
    assert not result.errors and result.named("pairs_dominated") == 3
    assert "plays “Row 1”; the column player plays “Column 2”. They get 1 and 2." in result.text
    assert "-0.5, 1" in result.text and result.named("correlated_second") == 2


def test_more_equilibria_than_there_is_room_for(template):
    cells = [["1,1" if i == j else "0,0" for j in range(6)] for i in range(6)]
    result = recalculated(template, {"pairs": unlabelled(cells)})
    assert not result.errors and result.named("equilibrium_count") == 63
    assert "These are the first 15" in result.text


def test_it_makes_few_calls(template):
    assert calls_in(template) <= 150


def test_without_the_add_in_the_lesson_says_so_and_shows_no_error(template):
    result = without_add_in().open(template, {"two_by_two": unlabelled([[3, -1], [-2, 4]])})
    assert result.named("two_by_two_check") == MISSING_ADD_IN
    assert [at for at in result.errors if at[0] != "Internals"] == []
