"""A number's unit may stand beside it, over it or in a title."""

import pytest

from ludosheet import LudoError
from ludosheet.workbooks.inputs.odds import read_drops
from ludosheet.workbooks.inputs.pity import read_banner
from ludosheet.workbooks.inputs.skill.moves import read_moves


@pytest.mark.parametrize(
    ("text", "rates"),
    [
        ("Sword 0.5 %\nAxe 0.8 %", [0.005, 0.008]),
        ("Sword 0,5 %\nAxe 2 %", [0.005, 0.02]),
        ("Sword 0.5 percent\nAxe 8 percent", [0.005, 0.08]),
        ("item,rate,unit\nSword,0.5,%\nAxe,1/8,", [0.005, 0.125]),
        ("item,rate\nBones,Always\nAxe,1/8", [1, 0.125]),
        ("item,rate\nSword,Rare (2%)\nAxe,1/128 (0.8%)", [0.02, 1 / 128]),
        ("Item,Drop %\nSword,2\nAxe,0.5", [0.02, 0.005]),
        ("With a 10% bonus\nitem,rate\nSword,0.5", [0.5]),
    ],
)
def test_rates(file, text, rates):
    drops, _, account = read_drops(file(text))
    assert ([drop.rate for drop in drops], account.assumed) == (rates, [])


@pytest.mark.parametrize("rate", ["1/128 (5%)", "2% (x3)", "Rare (2)"])
def test_a_rate_beside_another_figure_is_refused(file, rate):
    with pytest.raises(LudoError, match="is not a number"):
        read_drops(file(f"item,rate\nSword,{rate}"))


@pytest.mark.parametrize(
    "text",
    [
        "item,rate\nSword,0.5\nAxe,2%",
        "Drop rates in %\nitem,rate\nSword,0.5",
        "item,rate\nSword,0.5\n\nAll figures are percentages.",
        "item,rate (per 1000)\nSword,0.5",
        "item,rate ‰\nSword,0.5",
    ],
)
def test_a_rate_whose_unit_is_in_doubt_is_spelled_out_first(file, text):
    drops, _, account = read_drops(file(text))
    assert drops[0].rate == 0.5 and "was read as 50%" in account.lines()[0]


@pytest.mark.parametrize(
    ("text", "scores"),
    [
        ("Scores in centipawns\ne4,3\nd4,-5", [0.03, -0.05]),
        ("A pawn ending\ne4,3\nd4,-5", [3, -5]),
        ("Converted from centipawns\ne4,0.3\nd4,-5", [0.3, -5]),
        ("move,loss\ne4,0\nd4,-0.5", [0, -0.5]),
    ],
)
def test_scores(file, text, scores):
    assert [move.score for move in read_moves(file(text), None)[0]] == scores


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("move,score\ne4,55%\nd4,52%", "percentages"),
        ("move,win %\ne4,55.1\nd4,52.3", "percentages"),
        ("move,cp loss\ne4,0\nd4,20", "losses"),
        ("A pawn ending\ne4,35\nd4,20", "--centipawns"),
    ],
)
def test_what_only_looks_like_scores(file, text, words):
    with pytest.raises(LudoError, match=words):
        read_moves(file(text), None)


def test_a_mean_under_an_unknown_label_among_nicknames_is_said_first(file):
    text = "move,score\ntake it,0.5\nwait,0.25\ne4,0.25\nUnterm Strich,0.333"
    assert "is their mean" in read_moves(file(text), None)[1].lines()[0]


def test_scores_under_an_unknown_heading_are_said_first(file):
    assert "“Verlust” was taken for" in read_moves(file("Zug,Verlust\ne4,0.2"), None)[1].lines()[0]


@pytest.mark.parametrize(
    ("rate", "value", "doubted"),
    [
        ("0.6", 0.6, True),
        ("1", 1, True),
        ("0.6 %", 0.006, False),
        ("60%", 0.6, False),
        ("0.006", 0.006, False),
    ],
)
def test_a_banners_rate_that_may_lack_its_sign_is_spelled_out(file, rate, value, doubted):
    settings, _, account = read_banner(file(f"rate {rate}\nhard pity 90"))
    assert settings[0] == ["rate", pytest.approx(value)] and bool(account.assumed) == doubted
