import pytest

from ludosheet import skill_level, skill_loss, skill_probs
from tests.support.calc import recalculated
from tests.support.workbooks import differences, stored_values, template_fixture

template = template_fixture("skill")


def test_new_moves_settings_and_pushes(template):
    moves = [["a3", -0.2], ["f3", "#-2"], ["e4", 0.3], ["d4", 0.25], ["c4", 0.1], ["h3", -0.1]]
    changes = {"moves": moves, "elo": 2000, "version": 15.1, "multipv": 5, "pushes": [[0.6]]}
    result = recalculated(template, changes)
    arguments = [score for _, score in moves], skill_level(2000, 15.1), 15.1, 5
    assert not result.errors
    assert result.named("best_move") == "e4"
    assert result.named("best_chance") == pytest.approx(skill_probs(*arguments)[0][2])
    assert result.named("loss") == pytest.approx(skill_loss(*arguments))
    assert "At Elo 2000, which is level 6.56" in result.text
    assert "the pick is a3." in result.text


def test_centipawns_once_they_are_chosen(template):
    moves = [["e4", 25], ["d4", 10], ["f3", "#-2"], ["a3", -150]]
    result = recalculated(template, {"moves": moves, "score_unit": "centipawns"})
    assert result.named("best_chance") == skill_probs([0.25, 0.1, "#-2", -1.5], 10)[0][0]
    assert "With scores in pawns: e4 (0.25)" in result.text


def test_a_lone_mate(template):
    result = recalculated(template, {"moves": [["Qh7", "#1"]], "pushes": None})
    assert not result.errors
    assert "Qh7, every time." in result.text
    assert "The mean loss has no chart" in result.text
    assert list(result.cells.values()).count("mate") >= 21 + 17


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"moves": None}, "Type the candidate moves"),
        ({"moves": [["e4", 0.1], ["d4"]]}, "lacks its name or its score"),
        ({"moves": [["e4", 25], ["d4", -120]]}, "looks like centipawns"),
        ({"Which move!C30": "e4"}, "There is room for 16 moves"),
        ({"level": None}, "Type a skill level"),
        ({"level": "easy"}, '"easy" is not a number'),
        ({"level": 2.5, "version": 9}, "has only whole levels"),
        ({"elo": 900}, "cannot be set to 900"),
        ({"version": None}, "Type the version"),
        ({"multipv": None}, "Type the MultiPV"),
    ],
)
def test_wrong_input_is_named_by_the_check(template, changes, message):
    result = recalculated(template, changes)
    assert message in result.named("check")
    assert message in result.named("push_check")
    assert not result.errors


def test_an_error_in_a_score_shows_only_there(template):
    result = recalculated(template, {"moves": [["e4", "=1/0"]]})
    assert "An input holds an error" in result.named("check")
    assert [sheet for sheet, _ in result.errors if sheet not in ("Internals", "Pawns")] == [
        "Which move"
    ]


@pytest.mark.parametrize(
    ("changes", "message"),
    [({"pushes": [["big"]]}, '"big" is not a number'), ({"gap": None}, "Type the blunder gap")],
)
def test_a_wrong_push_stops_only_its_own_sheet(template, changes, message):
    result = recalculated(template, changes)
    assert message in result.named("push_check")
    assert result.named("best_chance") == pytest.approx(0.6597)
    assert not result.errors


def test_a_live_report_from_an_engine_follows_the_level_to_its_depth(cli, fake_engine):
    assert cli("report", "skill", *fake_engine, "--verify", 5, "--live").status == 0
    path = "skill-report.xlsx"
    assert differences(stored_values(path), recalculated(path).cells) == {}
    deeper = recalculated(path, {"level": 4})
    assert (deeper.named("best_move"), deeper.named("played_level")) == ("Nb1-c3", 0)
    assert deeper.named("loss") == pytest.approx(skill_loss([0.3, 0.25, 0.2, 0.15], 4, 16))
    wrong = recalculated(path, {"level": -1})
    assert "from 0 to 20" in wrong.named("check")
    assert not wrong.errors
