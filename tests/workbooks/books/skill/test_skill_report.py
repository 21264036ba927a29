import json
from pathlib import Path

import pytest

from ludosheet import skill_level, skill_probs
from tests.support.paths import ROOT
from tests.support.workbooks import stored_values

EXAMPLE = ROOT / "examples" / "queen-capture.csv"


@pytest.fixture
def report(cli):
    def run(text, *options):
        Path("moves.csv").write_text(text, "utf-8")
        return cli("report", "skill", "moves.csv", "--force", *options)

    return run


@pytest.mark.parametrize("options", [[], ["--live"]])
def test_the_worked_example(cli, options):
    found = json.loads(cli("report", "skill", EXAMPLE, "--level", 10, "--json", *options).out)
    assert found["moves"][1] == {"move": "PxQ", "score": -0.34, "rank": 2, "chance": 0.3403}
    assert (found["best_move"], found["textbook_pick"]) == ("BxQ", "PxQ")
    assert found["mean_loss"] == found["levels"][10]["mean_loss"] == pytest.approx(0.34 * 0.3403)
    assert found["levels"][20]["chances"] == {"BxQ": 1, "PxQ": 0, "Kh8": 0}


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("e4,0.25\nd4,-0.1\nf3,#-2", []),
        ("Lance;Avaliação\ne4;0,25\nd4;-0,1\nf3;-M2", []),
        ("Rank,Eval,Best move,Depth\n1,+0.25,e4,20\n2,-0.10,d4,20\n3,mate -2,f3,20", []),
        ("move,score\ne4,25\nd4,-10\nf3,#-2", ["--centipawns"]),
        ("move,score (cp)\ne4,25\nd4,-10\nf3,#-2", []),
    ],
)
def test_files_as_people_write_them(report, text, options):
    moves = json.loads(report(text, "--json", *options).out)["moves"]
    assert {each["move"]: each["score"] for each in moves} == {"e4": 0.25, "d4": -0.1, "f3": "#-2"}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("BxQ,0\nPxQ,-34\nKh8,-999", "line 3, column 2: -999 looks like centipawns. Give"),
        ("e4,18\nd4,12", "in centipawns, or --pawns if the scores are in pawns"),
        ("move,cp\ne4,31000\nd4,12", "too large for a score"),
        ("e4,good\nd4,0.1", 'line 1, column 2: "good" is not a'),
        ("e4,\nd4,0.1\nc4,0", "e4 has no score"),
        ("e4,0.1\nd4,\nc4,0", "line 2, column 2: the cell is blank"),
        ("e4,0.1\nd4,0.2\nTotal,0.9", "line 3, column 1: this row is a summary"),
        ("e4,0.1\ne4,0.2", "is there twice"),
        ("e4,d4\n0.1,0.2", "which columns hold the move and its score"),
        ("e4,0,25\nd4,0,1", "which columns hold the move and its score"),
        ("move,push\ne4,0.1", "which columns hold the move and its score"),
        ("move,score,eval\ne4,0.1,0.2", "a second column for the score"),
        ("move,score", "has 0 moves"),
        pytest.param("".join(f"m{n},0\n" for n in range(219)), "has 219 moves", id="219"),
    ],
)
def test_bad_files_say_where_and_why(report, text, message):
    outcome = report(text)
    assert outcome.status == 1
    assert message in outcome.err


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--level", 21], "--level: 21 is out of range"),
        (["--elo", 1000], "--elo: Stockfish 18 cannot be set to 1000"),
        (["--version", 15.2], "--version: the rule of Stockfish 15.2 is not known"),
        (["--multipv", 0], "--multipv: 0 is out of range"),
        (["--verify", 10], "--verify needs a position"),
    ],
)
def test_bad_options_are_named(report, options, message):
    assert message in report("e4,0", *options).err


def test_whole_pawns_pushes_and_an_elo_setting(report):
    text = "move,score,push\na3,9,1.5\na4,10,\nh3,9,"
    found = json.loads(report(text, "--pawns", "--elo", 2000, "--json").out)
    assert (found["level"], found["textbook_pick"]) == (skill_level(2000), "a3")
    assert [[move["chance"] for move in found["moves"]]] == skill_probs([9, 10, 9], found["level"])


def test_one_move(report):
    assert "plays its best move, =1+1, every time." in report("move,score\n=1+1,#-1").out


def test_moves_past_the_chart_s_colours_are_charted_together(report):
    scores = [-move / 100 for move in range(12)]
    text = "\n".join(f"m{move},{score}" for move, score in enumerate(scores))
    assert "and 2 more" in report(text, "--multipv", 10).out
    cells = stored_values("moves-report.xlsx")
    sheet, header = next(at for at, value in cells.items() if value == "Other moves")
    at_level_0 = cells[sheet, f"{header[0]}{int(header[1:]) + 1}"]
    assert at_level_0 == pytest.approx(sum(skill_probs(scores, 0, 18, 10)[0][6:]))
