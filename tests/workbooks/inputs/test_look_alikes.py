"""A file that looks like one of another meaning is read rightly, or its doubt is told."""

import pytest

from ludosheet import LudoError
from ludosheet.workbooks.inputs.asking import Unclear
from ludosheet.workbooks.inputs.dice import Choices, read_dice
from ludosheet.workbooks.inputs.game import read_game
from ludosheet.workbooks.inputs.odds import read_drops
from ludosheet.workbooks.inputs.pity import read_banner
from ludosheet.workbooks.inputs.skill.moves import read_moves
from tests.workbooks.inputs.dice.made_up import BLUE, RED, beside, cut, data, lines, rolled

FOUR = [rolled(20, 24, seed) for seed in range(4)]
SESSIONS = [1 + k // 8 for k in range(24)]


@pytest.fixture
def dice(file):
    def read(text, answer=None, **options):
        """`answer` is one that an earlier reading has offered."""
        key, value = (answer.option[2:], answer.value) if answer else ("layout", None)
        options = {key: value.split(",") if key in ("columns", "by") else value} | options
        source = file(text, cells=options.pop("range", None), columns=options.get("columns", ()))
        found, account = read_dice(source, Choices(**options))
        return data(found.dice), account.assumed

    return read


def test_a_maximum_between_lettered_dice_and_their_sessions_is_no_die(dice):
    assert dice(beside("a,b,c,d,Max,Spiel", *FOUR, map(max, *FOUR), SESSIONS))[0] == FOUR


def test_a_maximum_before_a_modifier_is_no_die(dice):
    text = beside("red,blue,Höchster,modifier", RED, BLUE, map(max, RED, BLUE), rolled(4, 120, 9))
    assert dice(text) == ([RED, BLUE], [])


@pytest.mark.parametrize("layout", [None, "columns"])
def test_another_column_beside_lettered_dice_is_asked_about(dice, layout):
    few = [rolls[:6] for rolls in FOUR]
    text = beside("Spiel,a,b,c,d", [1] * 6, *few)
    with pytest.raises(Unclear, match="“Spiel” is not a usual name") as asked:
        dice(text, layout=layout)
    assert [len(dice(text, answer)[0]) for answer in asked.value.answers] == [5, 4]
    assert dice(text, asked.value.answers[1]) == (few, [])


@pytest.mark.parametrize(
    ("text", "options", "said", "truth"),
    [
        ("4,3,6,4,5,2", {}, "taken for rolls", [[4, 3, 6, 4, 5, 2]]),
        ("red,1,4,2,5,6\nblue,1,6,1,2,2", {}, "number the lines", [[4, 2, 5, 6], [6, 1, 2, 2]]),
        (beside("Spiel,red", SESSIONS[:10], RED[:10]), {}, "hardly changes", [RED[:10]]),
        (beside("k,x", [1] * 9 + [2] * 9, RED[:18]), {"columns": ["x"]}, "“k”", cut(RED[:18], 9)),
        (
            beside("mod,red,blue", [0, 4, 1, 3, "Kleinster"], [3, 6, 2, 5, 2], [4, 1, 6, 6, 1]),
            {},
            "could be a summary",
            [[3, 6, 2, 5], [4, 1, 6, 6]],
        ),
    ],
)
def test_a_guess_is_said_with_the_option_that_changes_it(dice, text, options, said, truth):
    _, (guess,) = dice(text, **options)
    assert said in guess and dice(text, guess.answers[0], **options)[0] == truth


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (beside("red,All", RED, RED), "“All” repeats “red”"),
        (beside("Spiel,die", SESSIONS, FOUR[0]), "values of “die” were taken for different dice"),
        (lines(*zip(RED, ["ok", "", "again", "ok", "off"] * 24, strict=True)), "different dice"),
        ("row Roll 1 Roll 2 Roll 3\n1 86 43 15", "line 2 does not line up"),
        ("side Old glass New metal\n1 27 17\n2 8 13\n3 13 13\n4 12 17", "line 1 fits no columns"),
    ],
)
def test_a_doubt_about_dice_is_said(dice, text, said):
    assert said in " ".join(dice(text)[1])


@pytest.mark.parametrize(
    ("text", "truth"),
    [
        ("My dice\nDie 1: 4 6 2 5\nDie 2: 1 3 3 6", [[4, 6, 2, 5], [1, 3, 3, 6]]),
        ("side,East\n1s,3\n3s,1\n4s,1\n5s,1\n6s,4", [[3, 0, 1, 1, 1, 4]]),
        ("face,total,Running\n1,7,7\n2,9,16\n3,8,24\n4,6,30", [[7, 9, 8, 6]]),
        ("roll\n4\n3\n6\n4\n5\n2", [[4, 3, 6, 4, 5, 2]]),
        (lines(RED[:20]), [RED[:20]]),
        (
            "face a b\nFace 1 7 3\nFace 2 9 8\nFace 3 8 9\nFace 4 6 10",
            [[7, 9, 8, 6], [3, 8, 9, 10]],
        ),
        (beside("n,roll", range(1, 26), [3, 5, 2, 6, 4] * 5), [[3, 5, 2, 6, 4] * 5]),
        ("1,0,0\n2,3,50\n3,1,17\n4,2,33", [[0, 3, 1, 2]]),
        ("red,1,4,2,5\nblue,1,6,1,2", [[1, 4, 2, 5], [1, 6, 1, 2]]),
        ("die sample r1 r2\nA 1 1 3\nA 2 6 5\nA 3 2", [[1, 3, 6, 5, 2]]),
        ("Test of my dice\n" + lines(*cut(RED[:30], 10), between=" "), [RED[:30]]),
    ],
)
def test_dice_that_need_no_remark(dice, text, truth):
    assert dice(text) == (truth, [])


def test_rolls_that_are_numbered_twice_are_not_taken_for_a_tally(dice):
    with pytest.raises(Unclear, match="could number the rolls"):
        dice("1,red,1,35\n2,red,2,44\n3,red,3,56\n4,red,4,87")


def test_pairs_with_semicolons_under_numbered_names(file):
    game = read_game(file(",Bid 1,Bid 2\nBid 6,7;2,7;9\nBid 7,3;9,8;3")).question
    assert (game.payoffs, game.column_payoffs) == ([[7, 7], [3, 8]], [[2, 9], [9, 3]])


def test_a_heading_of_two_words_does_not_shift_the_names_of_a_chart(file):
    text = "Rush Wall Win rate\nRush 0.5 0.3 0.4\nWall 0.7 0.5 0.6"
    game = read_game(file(text)).question
    assert (game.column_labels, game.payoffs) == (["Rush", "Wall"], [[0.5, 0.3], [0.7, 0.5]])
    with pytest.raises(Unclear, match="where each heading belongs"):
        read_game(file("Rush Wall Win rate Games\nRush 0.5 0.3 0.4 20\nWall 0.7 0.5 0.6 20"))


def test_a_triangle_of_matchups_needs_more_than_spaces(file):
    rows = ["", "A", "B", "C"], ["A", "5-5", "5-5", "5-5"], ["B", "", "5-5", "3-7"]
    rows += (["C", "", "", "5-5"],)
    with pytest.raises(Unclear, match="spaces do not show where each result belongs"):
        read_game(file(lines(*rows, between=" ")))
    dashed = lines(*([cell or "-" for cell in row] for row in rows), between=" ")
    assert read_game(file(dashed)).question.payoffs[1:] == [[0.5, 0.5, 0.3], [0.5, 0.7, 0.5]]


@pytest.mark.parametrize(
    "text", [" A B Overall\nB 65% 50% 0.57\nA 50%  0.42", "Mono red Ramp 35\nRamp   Mono red   65"]
)
def test_matchups_that_spaces_have_shifted_are_asked_about(file, text):
    with pytest.raises(Unclear, match="where each result belongs"):
        read_game(file(text))


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (",L,R\nUp,2,-1\nMoyenne,2,-1", "“Moyenne” was read as a strategy"),
        (",,L,R\nU,5,2,3\nD,1,4,-3", "A column with no name"),
        ("Bid 9 2 0\nBid 1 1 6", "The rows have one name"),
        ("Deck,Opponent,Win rate\nTempo,Ramp,25", "one row"),
        ("Deck Win rate Ramp Tempo\nRamp 5.5 5 6\nTempo 4.5 4 5", "line 1 fits no columns"),
    ],
)
def test_a_doubt_about_a_game_is_said(file, text, said):
    assert said in " ".join(read_game(file(text)).account.assumed)


def test_rates_with_no_unit_that_add_up_past_1(file):
    text = "Range;0.8\nCoins;0.25\nGesamt;1.05"
    with pytest.raises(Unclear, match="have no unit") as asked:
        read_drops(file(text))
    drops, _, account = read_drops(file(text, cells=asked.value.answers[0].value))
    assert ([drop.rate for drop in drops], account.assumed) == ([0.8, 0.25], [])
    assert "have no unit" in read_drops(file(text.replace("Gesamt", "Total")))[2].assumed[0]
    drops = read_drops(file("Range;0.8%\nCoins;0.25%\nGesamt;1.05%"))[0]
    assert [drop.rate for drop in drops] == [0.008, 0.0025]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Pet,1/4\nCape,1/50\nGesamt,0.27", ["Pet", "Cape"]),
        ("Pet,1/50\n,0.02", ["Pet"]),
        ("Pet,1/4\nCape,1/4\nBones,1/2", ["Pet", "Cape", "Bones"]),
    ],
)
def test_the_total_of_few_drops(file, text, names):
    drops, _, account = read_drops(file(text))
    assert ([drop.name for drop in drops], account.assumed) == (names, [])


@pytest.mark.parametrize(
    ("text", "names"),
    [("e4,0.5\nBest,0.5", ["e4"]), ("e4,0.5\nwait,0.1\nSchnitt,0.3", ["e4", "wait"])],
)
def test_the_summary_of_few_moves(file, text, names):
    assert [move.name for move in read_moves(file(text), None)[0]] == names


def test_a_portuguese_setting_is_not_lost_as_a_title(file):
    text = "Kept by Ann, since March\n\nAjuste Valor\nchance de destaque   50%\nguarantee   TRUE"
    with pytest.raises(LudoError, match="chance de destaque"):
        read_banner(file(f"{text}\nRate   0.008\nHard_Pity 90"))
