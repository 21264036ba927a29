import json
from pathlib import Path

import openpyxl
import pytest
from pytest import approx

from ludosheet.workbooks.books.game import book
from ludosheet.workbooks.build import build
from ludosheet.workbooks.questions.game import GameQuestion
from tests.support.paths import ROOT

EXAMPLES = ROOT / "examples"


@pytest.fixture
def report(cli):
    def run(text, *options):
        Path("game.csv").write_text(text, "utf-8")
        return cli("report", "game", "game.csv", "-o", "out.xlsx", "--force", *options)

    return run


def cells_of(sheet):
    return [cell for row in openpyxl.load_workbook("out.xlsx")[sheet] for cell in row]


@pytest.mark.parametrize("live", [[], ["--live"]])
def test_penalty_kicks(cli, live):
    out = cli("report", "game", EXAMPLES / "penalty-kicks.csv", "-o", "out.xlsx", *live).out
    assert "worth 79.573 to the row player" in out
    assert "play “Kicks left” 38.5% and “Kicks right” 61.5% of the time" in out
    saved = openpyxl.load_workbook("out.xlsx")
    assert len(saved["Answer"]._charts) == 3 and "Step by step" in saved.sheetnames


def test_kuhn_poker(cli):
    findings = json.loads(cli("report", "game", EXAMPLES / "kuhn-poker.csv", "--json").out)
    assert findings["value"] == approx(-1 / 3) and findings["saddle_points"] == 0
    assert [len(findings["rows"]), len(findings["columns"])] == [27, 64]
    assert sum(each["probability"] for each in findings["columns"]) == approx(1)


def test_a_game_past_the_limit_is_refused(report):
    outcome = report("1," * 1000 + "1\n" + "2," * 1000 + "2")
    assert outcome.status == 1 and "up to 1,000 strategies" in outcome.err
    assert not Path("out.xlsx").exists()


def test_a_workbook_is_read(cli):
    saved = openpyxl.Workbook()
    for row in (["Wins", "L", "R"], ["U", 3, -1], ["D", -2, 4]):
        saved.active.append([None, *row])
    saved.save("game.xlsx")
    findings = json.loads(cli("report", "game", "game.xlsx", "--json").out)
    assert findings["rows"][0] == {"label": "U", "probability": 0.6}


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("7", "always play “Row 1”"),
        ("3,1,2", "always play “Column 2”"),
        ("3\n9\n2", "always play “Row 2”"),
        ("1E-20,0\n0,1", "worth 1.000E-20 to"),
        ("1E-20,0\n0,1", "“Row 1” over 99.9% and “Row 2” under 0.1%"),
        ("-2E+160,3E+160\n3E+160,-4E+160", "worth 8.333E158 to"),
        ("0,-1,1\n1,0,-1\n-1,1,0", "worth 0 to the row player, so it is fair."),
        ("3,0\n0,3\n1,1", "strikes out 1 strategy."),
        ("\n".join(",".join("01"[i == j] for j in range(5)) for i in range(5)), "mix 5 strategies"),
    ],
)
def test_the_sentences(report, text, words):
    assert words in report(text).out


def test_just_the_saddle_points_are_marked(report):
    assert "There are 2 saddle points" in report("4,2,3\n1,0,2\n5,2,2.5").out
    sheet = openpyxl.load_workbook("out.xlsx")["Saddle points"]
    marked = [(cell.column, cell.value) for row in sheet for cell in row if "marked" in cell.style]
    assert marked == [(3, 2), (3, 2)]


def test_the_first_sheet_has_the_payoffs_and_an_unused_move_shows_its_cost(report):
    findings = json.loads(report(",L,R\nU,3,-1\nD,-2,4\nWait,0.25,0.75", "--json").out)
    assert findings["row_payoffs"] == [1, 1, 0.5] and findings["column_payoffs"] == [1, 1]
    assert [c.value for c in cells_of("Answer") if "marked" in c.style] == [3, -1, -2, 4]
    wait = next(cell for cell in cells_of("Strategies") if cell.value == "Wait")
    assert [cell.value for cell in wait.parent[wait.row]][3:5] == [0.5, 0.5]


def test_players_are_called_by_name(report):
    out = report(',,"Col ""{x}"""\n,,L,R\nRose,U,3,-1\n,D,-2,4').out
    assert "worth 1 to Rose." in out and 'Col "{x}" should play “L” 50.0%' in out


CHICKEN = ",Swerve,Dare\nSwerve,(6,6),(2,7)\nDare,(7,2),(0,0)"


@pytest.mark.parametrize("live", [[], ["--live"]])
def test_every_equilibrium_is_worded(report, live):
    out = report(CHICKEN, *live).out
    assert "has 3 equilibria" in out and "they can get 5.25 and 5.25" in out
    assert (
        "1. The row player plays “Dare”; the column player plays “Swerve”. They get 7 and 2" in out
    )
    assert "2. The row player mixes “Swerve” (66.7%), “Dare” (33.3%);" in out
    assert len(openpyxl.load_workbook("out.xlsx")["Answer"]._charts) == 1


def test_pairs_in_json(report):
    findings = json.loads(report(CHICKEN, "--json").out)
    first, mixed, _ = findings["equilibria"]
    assert (first["row_payoff"], first["column_payoff"]) == (7, 2) and "value" not in findings
    assert mixed["columns"][1] == {"label": "Dare", "probability": approx(1 / 3)}
    assert findings["correlated"]["probabilities"] == [[0.5, 0.25], [0.25, 0]]


def test_the_prisoners_dilemma(report):
    out = report(",Quiet,Talk\nQuiet,3;3,0;5\nTalk,5;0,1;1").out
    assert "Both would do better with “Quiet” and “Quiet”" in out and "strikes out 2" in out
    cells = cells_of("Answer")
    assert {"3, 3", "0, 5*", "5*, 0"} <= {cell.value for cell in cells}
    assert [cell.value for cell in cells if "marked" in cell.style] == ["1*, 1*", 1]


@pytest.mark.parametrize("size", [2, 19])
def test_a_constant_sum_is_solved_both_ways_even_past_the_limit_of_listing(report, size):
    lines = (" ".join("(7,3)" if i == j else "(0,10)" for j in range(size)) for i in range(size))
    findings = json.loads(report("\n".join(lines), "--json").out)
    (only,) = findings["equilibria"]
    assert only["row_payoff"] == findings["value"] == approx(7 / size)
    assert only["column_payoff"] == approx(10 - 7 / size) and only["rows"] == findings["rows"]


def test_a_matchup_chart_says_what_to_play_and_what_never(report):
    chart = ",A,B,C,D,E\nA,-,6-4,4-6,6-4,5-5\nB,,-,7-3,6-4,7-3\nC,,,-,4-6,9-1\nD,,,,-,5-5\nE,,,,,-"
    out = report(chart).out
    cells = [
        cell for sheet in openpyxl.load_workbook("out.xlsx") for row in sheet.values for cell in row
    ]
    assert any("is sure of only 40.0%" in str(cell) for cell in cells)
    assert "You should play “A” 50.0%, “B” 25.0% and “C” 25.0%" in out and "at least 50.0%" in out
    assert "Never worth playing against best play: “D”, “E”." in out


@pytest.mark.parametrize(("pair", "words"), [((0, 3), "rests on 1 pair"), ((3, 4), "No pick")])
def test_a_chart_says_whether_its_mix_rests_on_unplayed_pairs(pair, words):
    leads = [[0, 1, -1, 1, 1], [-1, 0, 1, 1, 1], [1, -1, 0, 1, 1], *[[-1, -1, -1, 0, 0]] * 2]
    rates = [[0.5 + lead / 10 for lead in row] for row in leads]
    for i, j in (pair, pair[::-1]):
        rates[i][j] = 0.5
    chart = GameQuestion(rates, "ABCDE", "ABCDE", even=0.5, unplayed=[pair, pair[::-1]])
    assert words in build(book(chart, False), False).summary[-1]


def test_a_pick_that_is_as_good_is_not_called_never_worth_playing(report):
    assert "Every pick has a place" in report(",A,B\nA,-,5-5\nB,5-5,-").out
    assert "As good" in [cell.value for cell in cells_of("Answer")]
