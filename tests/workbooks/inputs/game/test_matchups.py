import re

import numpy as np
import pytest

from ludosheet import LudoError

CHART = np.array([[0.5, 0.6, 0.4], [0.4, 0.5, 0.7], [0.6, 0.3, 0.5]])
BLANK = "deck,Aggro,Control,Combo\nAggro,,0.6,0.4\nControl,0.4,,0.7\nCombo,0.6,0.3,"


def with_column(heading, *cells):
    lines = BLANK.split("\n")
    return "\n".join(f"{line},{cell}" for line, cell in zip(lines, [heading, *cells], strict=True))


@pytest.mark.parametrize(
    ("text", "whole"),
    [
        (BLANK, 1),
        (",Aggro,Control,Combo\nAggro,-,6-4,4-6\nControl,4-6,—,7-3\nCombo,6-4,3-7,x", 1),
        (",Aggro,Control,Combo\nAggro,5-5,12:8,4 - 6\nControl,,5-5,7–3\nCombo,,,5-5", 1),
        (";Aggro;Control;Combo\nAggro;espelho;60%;40%\nControl;40%;espelho;70%\nCombo;60%;30%", 1),
        (",Aggro,Control,Combo\nAggro,50,60,40\nControl,40,50,70\nCombo,60,30,50", 100),
        (",Aggro,Control,Combo\nAggro,5,6,4\nControl,,5,7\nCombo,,,5", 10),
        (",Aggro,Control,Combo\nAggro,-\nControl,0.4,-\nCombo,0.6,0.3,-", 1),
        (",Control,Combo\nAggro,60%,40%\nControl,,70%", 1),
        (",combo,AGGRO,control\nAggro,0.4,,0.6\nControl,0.7,0.4,\nCombo,,0.6,0.3", 1),
        ("  Aggro Control Combo\nAggro - 6-4 4-6\nControl 4-6 - 7-3\nCombo 6-4 3-7 -", 1),
        (",Aggro,Control,Combo\nAggro,5/5,6/4,4/6\nControl,4/6,5/5,7/3\nCombo,6/4,3/7,5/5", 1),
        (",Aggro,Control,Combo\nAggro,,6/10,2/5\nControl,4/10,,7/10\nCombo,3/5,3/10,", 1),
        (",vs Combo,vs. Aggro,vs Control\nAggro,4,,6\nControl,7,4,\nCombo,,6,3", 10),
        (with_column("Overall", 0.52, 0.49, 0.46), 1),
        (with_column("Gesamt", 0.5, 0.55, 0.45), 1),
        (with_column("Tier", "S", "A", "B") + "\nMédia,0.5,0.45,0.55", 1),
        ("Deck,Opponent,Win rate\nAggro,Control,60%\nAggro,Combo,40%\nControl,Combo,70%", 1),
        ("Aggro,Control,6-4\nCombo,Aggro,6-4\nControl,Combo,7-3", 1),
        ("a;b;vitórias;derrotas\nAggro;Control;3;2\nAggro;Combo;8;12\nControl;Combo;7;3", 1),
        ("a,b,Wins,Losses,Draws\nAggro,Control,5,3,2\nAggro,Combo,4,6,0\nCombo,Control,3,7,0", 1),
        ("a,b,Games,Win %\nAggro,Control,99,60%\nAggro,Combo,12,40%\nControl,Combo,7,70%", 1),
    ],
    ids=lambda text: str(text)[:40],
)
def test_every_layout_gives_the_same_chart(read, text, whole):
    game, account = read(text)
    assert np.allclose(game.payoffs, whole * CHART) and game.even == whole / 2
    assert game.row_labels == game.column_labels == ["Aggro", "Control", "Combo"]
    assert not account.assumed


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (",A,B,C\nA,0,0.6,0.4\nB,0.4,0,0.7\nC,0.6,0.3,0", "the diagonal was read as 0.5"),
        (",A,B,C\nA,,60,40\nB,,,70\nC,,,", "50 as an even matchup"),
        (",A,B,C\nA,,0.6,0.4\nB,0.35,,0.7\nC,0.6,0.3,", "add up to 0.95, not 1"),
        (",A,B,C\nA,5-5,6-4,4-6\nB,4-6,5-5,7-3\nZ,6-4,3-7,5-5", "“C” was read as a strategy"),
        (",A,B,Rogue\nA,0.5,0.6,0.1\nB,0.4,0.5,0.9", "“Rogue” was read as a strategy"),
    ],
)
def test_what_is_assumed_is_said_first(read, text, words):
    game, account = read(text)
    assert words in account.lines()[0] and game.payoffs[0][0] == game.even > 0


@pytest.mark.parametrize(
    "text",
    [
        ",Rock,Paper,Scissors\nRock,0,-1,1\nPaper,1,0,-1\nScissors,-1,1,0",
        ",Heads,Tails\nHeads,1,-1\nTails,-1,1",
        ",A,B\nA,0,3\nB,7,0",
        "Me,You,Payoff\nHeads,Heads,2\nHeads,Tails,-1\nTails,Heads,-1\nTails,Tails,1",
        "Me,You,Payoff\nU,L,3\nU,R,-1\nD,L,-2\nD,R,4",
    ],
)
def test_other_games_are_no_charts(read, text):
    game, _ = read(text)
    assert game.even is None and game.size[0] == game.size[1] > 1


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (",A,B\nA,-,6-4 (20%)\nB,4-6 (40%),-", "not a score with its own percentage"),
        ("x,CT,AG,CB\nAggro,6,,4\nControl,,4,7\nCombo,3,6,", "the cell is empty"),
        (",A,B,C\nA,,6,4\nB,4,,7,1\nC,6,3,", 'line 3, column 5: "1" has no heading'),
        (",A,B,C,D\nA,5,6,4,3\nB,4,5,7,6\nC,6,3,5,4\nE,7,,6,5", "is not named both down and"),
        (",A,B,C\nA,same,6-4,4-6\nB,4-6,same,7-3\nZ,6-4,3-7,same", "is not named both down and"),
        ("  Aggro Control Combo\nAggro 6 4\nControl 4 7\nCombo 6 3", "one result fewer"),
        (",A,B,C\nZ,-,6-4,4-6\nB,4-6,-,7-3\nC,6-4,3-7,-", "is not named both down and"),
        (" Tempo Combo Ramp Games\nTempo 60\nCombo 75 60\nRamp 80 25 60", "the line ends here"),
        ("a,b,wins,games\nA,B,7,6\nB,C,1,2", "these counts cannot be"),
        ("a,b,payoff\nU,L,1\nU,R,2\nD,L,3\nM,R,4", "no line for “D” against “R”"),
        ("a,b,Loss rate\nA,B,40\nA,C,60\nB,C,30", "--columns"),
        (",A,B,C\nA,,3,17\nB,8,,40\nC,2,1,", "not clear what an even matchup is"),
        (",A,B\nA,2,\nB,-1,1", "line 2, column 3: the cell is empty"),
        (",A,B,C\nA,-,6-4,0.4\nB,4-6,-,7-3\nC,6-4,3-7,-", "stands among scores"),
        (",A,B\nA,,2026-06-04\nB,2026-04-06,", "is a date"),
        (with_column("Gewichtet", 0.58, 0.49, 0.41), "“Gewichtet” is not named both down and"),
        (BLANK.replace("\nCombo", "\nKombo"), "is not named both down and across"),
        (",L,R\nU,6-4,3-7\nD,2-8,5-5", "the same names down and across"),
        ("A,B,0.6\nB,C,0.5\nA,B,0.7", "line 1 has the same two names"),
        ("x,y,p,q\nA,B,1,2\nB,C,3,4\nA,C,5,6", "--columns"),
    ],
    ids=lambda text: text[:30],
)
def test_refusals(read, text, message):
    with pytest.raises(LudoError, match=re.escape(message)):
        read(text)


def test_names_that_end_in_a_number(read):
    game, _ = read(",Mk 1,Mk 2,Mk 3\nMk 1,-,6-4,4-6\nMk 2,4-6,-,7-3\nMk 3,6-4,3-7,-")
    assert np.allclose(game.payoffs, CHART) and game.row_labels == ["Mk 1", "Mk 2", "Mk 3"]


def chart(header, cell, mirror=""):
    lines = (
        [name, *(mirror if i == j else cell(round(10 * x)) for j, x in enumerate(row))]
        for i, (name, row) in enumerate(zip(["Aggro", "Control", "Combo"], CHART, strict=True))
    )
    return [header.split(","), *lines]


@pytest.mark.parametrize("between", [",", ";", "\t", None])
@pytest.mark.parametrize(
    "cell",
    [
        lambda won: f"{won}-{10 - won}-0 ({10 * won}%)",
        lambda won: f"{won - 1}-{9 - won}-2",
        lambda won: f"{won - 1}-{9 - won}-2 ({(won - 1) / 8:.1%})",
        lambda won: f"{10 * won}% ({won}-{10 - won})",
        lambda won: f"{10 * won}% (n=120)",
        lambda won: f"{10 * won}% ({2 * won}/20)",
        lambda won: f"{won}W-{10 - won}L",
    ],
)
def test_records_with_draws_and_percentages(read, cell, between):
    rows = chart("Deck,Aggro,Control,Combo", cell, "mirror")
    game, account = read("\n".join(map(between.join, rows)) if between else rows)
    assert np.allclose(game.payoffs, CHART)
    assert ["half a win" in each for each in account.assumed] == [True] * ("-2" in cell(6))


@pytest.mark.parametrize("header", ["x,AG,CTRL,CMB", "x,Aggro,Ctl,Combo", "x,Red,Blue,Combo"])
@pytest.mark.parametrize("cell", [str, lambda won: f"{won}-{10 - won}"])
def test_other_names_across_go_by_their_order(read, header, cell):
    game, account = read("\n".join(map(",".join, chart(header, cell, "-"))))
    assert np.allclose(game.payoffs, 2 * game.even * CHART)
    assert game.column_labels == ["Aggro", "Control", "Combo"] and "in order" in account.assumed[0]


@pytest.mark.parametrize(
    "text",
    [
        "x,AG,CT,CB,Total\nAggro,,6,4,10\nControl,4,,7,11\nCombo,6,3,,9",
        "x,AG,CT,CB,Games\nAggro,5,6,4,90\nControl,4,5,7,80\nCombo,6,3,5,70",
        "#,Deck,1,2,3,Pts\n1,Aggro,x,6,4,10\n2,Control,4,x,7,11\n3,Combo,6,3,x,9",
    ],
)
def test_short_names_beside_a_summary(read, text):
    assert np.allclose(read(text).question.payoffs, 10 * CHART)


def test_a_list_may_number_its_fighters(read):
    lines = [f"{a},{b},99,{50 + a - b}" for a in range(4) for b in range(4) if a != b]
    game, _ = read("\n".join(["Fighter 1,Fighter 2,Matches,Win rate", *lines]))
    assert game.payoffs == [[50 + a - b for b in range(4)] for a in range(4)]


def test_a_name_twice_is_two_strategies(read):
    game, account = read(",A,B,A\nA,,0.6,0.3\nB,0.4,,0.8\nA,0.7,0.2,")
    assert (game.row_labels, game.payoffs[2]) == (["A", "B", "A (2)"], [0.7, 0.2, 0.5])
    assert "is there twice" in account.assumed[0]


@pytest.mark.parametrize(
    "text",
    [
        ",A,B,C\nA,,0.6,\nB,0.4,,0.7\nC,,0.3,",
        ",A,B,C\nA,0.5,0.6,N/A\nB,0.4,0.5,0.7\nC,N/A,0.3,0.5",
        ",A,B,C\nA,0.5,0.6,0\nB,0.4,0.5,0.7\nC,0,0.3,0.5",
        ",A,B,C\nA,-,6-4,0-0-0 (0%)\nB,4-6,-,7-3\nC,0-0,3-7,-",
        "A,B,60%\nB,C,70%",
        "a,b,wins,losses\nA,B,6,4\nB,C,7,3\nA,C,0,0",
    ],
)
def test_an_unplayed_pair_is_even_and_that_is_said(read, text):
    game, account = read(text)
    assert np.allclose(game.payoffs, [[0.5, 0.6, 0.5], [0.4, 0.5, 0.7], [0.5, 0.3, 0.5]])
    assert game.unplayed == [(0, 2), (2, 0)]
    assert "no result for “A” against “C”. It was taken to be even" in account.assumed[0]


def test_a_win_rate_is_read_beside_other_figures(read):
    lines = "\nAggro,Control,3,40,60\nAggro,Combo,3,60,40\nControl,Combo,3,30,70"
    assert np.allclose(read(f"a,b,Season,Loss rate,Win rate{lines}").question.payoffs, 100 * CHART)


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        ("a,b,Season,Win rate,Loss rate\nA,B,60,40\nA,C,40,60\nB,C,70,30", []),
        ("a,b,Season,Win rate,Loss rate\nA,B,60,40\nA,C,40,60\nB,C,70,30", ["Win rate"]),
        ("a,b,Floor,P1 win rate,P2 win rate,Lead\nA,B,60,40,2\nA,C,40,60,-2\nB,C,70,30,4", []),
        ("a,b,Games,Wins,Losses\nA,B,6,4\nA,C,8,2\nB,C,7,3", []),
        ("x,Games,A,B,C\nA,5-5,6-4,4-6\nB,4-6,5-5,7-3\nC,6-4,3-7,5-5", []),
    ],
)
def test_a_header_one_cell_too_long_is_asked_about(read, text, columns):
    with pytest.raises(LudoError, match=r"more cells than any line|not named both"):
        read(text, columns=columns)
