"""How a table is read, and what is said of a mistake in one."""

import pytest

from ludosheet import (
    LudoError,
    chain_compare,
    chain_explain,
    chain_mean,
    chain_plan,
    chain_prob,
    chain_quantile,
    chain_share,
    chain_tallies,
)
from ludosheet.core import cache
from ludosheet.core.chains import exploration


def table(*lines):
    rows = [line.split("|") for line in lines]
    return [row + [""] * (len(rows[0]) - len(row)) for row in rows]


COIN = table("from|to|chance", "|s+1|0.5", "|0")
RETRY = table("from|choice|to|chance|gold", "0|pay|1||5", "0|try|1|0.4|1", "0|try|||1")


@pytest.mark.parametrize(
    "start", ["s=0; p=1/2", "S = 0, p = 50%", "s=0;p=0.5;", [["s", 0], ["p", 0.5]], ["s=0", "p=.5"]]
)
def test_ways_to_give_the_start(start):
    assert chain_mean(table(" Chance |TO|From", "p|s+1", "", "|0"), start, 3) == 14


def test_labels_ignore_case_and_keep_the_order_in_which_they_appear():
    rules = table("from|to|chance", "Zed|+1|1/3", "zed|alpha", "ALPHA|1", "1|done")
    assert [row[0] for row in chain_plan(rules, "zed")[1:]] == ["Zed", "+1", "alpha"]


def test_the_first_group_that_fits_decides_and_a_choice_opens_the_later_ones():
    rules = table(
        "from|choice|to|gold",
        "s=0||1|1",
        "s<=1|a|2|10",
        "s=1||2|0",  # no choice, and too late
        "s>=1|a|2|1",  # the first "a" counts
        "|b|2|7",
    )
    assert chain_plan(rules, "s=0", 2, "gold")[1:] == [["s=0", "", 8], ["s=1", "b", 7]]


def test_rows_of_a_group_may_stand_apart_and_be_spelled_differently():
    assert chain_prob(table("from|to|chance", "0|1|0.25", "1|2", "S = 0|3"), "s=0", 2) == 0.25


def test_arithmetic_is_exact():
    assert chain_prob(table("from|to|chance", "|s+1|0.9-0.15*s", "|s"), "s=0", 7) == 0
    thirds = [["from", "to", "chance"], *([0, 1, 1 / 3] for _ in range(3)), [0, 2, None]]
    assert chain_mean(thirds, "s=0", 1) == 1
    rare = [["from", "to", "chance"], [0, 0, 0.999999999999], [0, 1, None]]
    assert chain_mean(rare, "s=0", 1) == pytest.approx(1e12, rel=1e-14)


def test_percents_in_an_expression():
    assert chain_mean(table("from|to|chance", "|s+1|50% - 37.5%*s", "|s"), "s=0", 2) == 10


def test_a_change_that_only_looks_like_a_sum_is_pointed_out():
    def notes(*lines):
        return str(chain_explain(table("from|to", *lines), "s=0", 5, "notes"))

    assert "Row 2 sets s to +1. To add it, write s+1." in notes("s<5|+1")
    assert "sets" not in notes("0|+1", "s>0|s+1")


def test_always_one_choice_and_the_tallies_of_a_plan():
    asked = RETRY, "s=0", 1, "gold"
    assert chain_compare(*asked)[1:] == [["pay", 5], ["try", 2.5]]
    assert chain_tallies(*asked)[1:] == [["steps", 2.5], ["gold", 2.5]]
    assert chain_tallies(RETRY, "s=0", 1)[1:] == [["steps", 1], ["gold", 5]]


def test_rules_in_words():
    assert chain_explain(RETRY + table("5||6||"), "s=0")[2:] == [
        [
            3,
            'When s is 0, if you choose "try": with a chance of 40%, s becomes 1. Adds to gold: 1.',
            "yes",
        ],
        [4, 'When s is 0, if you choose "try": otherwise, stay. Adds to gold: 1.', "yes"],
        [5, "When s is 5: s becomes 6.", "never"],
    ]


def test_cells_that_ask_about_one_table_explore_it_once(monkeypatch):
    cache.clear()
    explored, explore = [], exploration._Explorer.explore
    monkeypatch.setattr(exploration._Explorer, "explore", lambda x: explored.append(explore(x)))
    asked = COIN, "s=0", 3
    chain_prob(*asked, list(range(500))), chain_mean(*asked), chain_quantile(*asked, 0.9)
    assert len(explored) == 1


@pytest.mark.parametrize(
    ("lines", "start", "code", "message"),
    [
        (
            ["|s+1|0.5", "|0|0.4"],
            "s=0",
            "#NUM!",
            "rows 2 and 3, in the state s=0: the chances add up to 0.9",
        ),
        (["|s+1|60", "|0"], "s=0", "#NUM!", "For 60 in 100, write 60%."),
        (
            ["|s+1|0.9-0.2*s", "|0"],
            "s=0",
            "#NUM!",
            "row 2, chance, in the state s=5: the chance is -0.1",
        ),
        (["|s+1|1/(3-s)", "|0"], "s=0", "#NUM!", "in the state s=3: it divides by zero"),
        (["|s+1", "|0"], "s=0", "#VALUE!", "rows 2 and 3: they start from the same states"),
        (["|s+1|d6/6"], "s=0", "#VALUE!", 'row 2, chance: "d6/6" has dice'),
        (["|levle+1"], "level=0", "#VALUE!", "row 2, to: at character 1"),
        (["|levle=level+1"], "level=0", "#VALUE!", 'would be lost. Did you mean "level"?'),
        (["|s+0.5"], "s=0", "#NUM!", "row 2, to, in the state s=0: s becomes 0.5"),
        (["|s*10"], "s=1", "#NUM!", "s keeps growing, past 1E+15"),
        (["|s=1-s; n=n-1"], "s=0; n=0", "#NUM!", "over 200,000 states, and n keeps falling"),
        (["|(2-s)d6+3"], "s=0", "#NUM!", "the number of dice in"),
        (["3|a=1; b=2"], "a=0; b=0", "#VALUE!", "row 2, from: several names change (a, b)"),
        (["|s+1"], "p=0.5; s=0", "#NUM!", "start: p is first, so it is the name that changes"),
        (["|s+1"], "0", "#VALUE!", 'give each its first value, as in "level=0"'),
        (["deuce|won"], "duece", "#VALUE!", 'Did you mean "deuce"?'),
        (["|__import__('os').getpid()"], "s=0", "#VALUE!", "is not a function"),
        (["0-4|s+1"], "s=0", "#VALUE!", "For a range, write s={0..4}."),
        (["<5|s+1"], "s=0", "#VALUE!", "Put the name first: s<5."),
        (["|s += 1"], "s=0", "#VALUE!", "Write s=s+1."),
        (["|a=a-1, b=b-1"], "a=0; b=0", "#VALUE!", "Put a semicolon between two changes."),
        (["|stay"], "s=0", "#VALUE!", "For no change, leave it blank."),
        (["|s+1"], "s=d6", "#VALUE!", "is not one number"),
    ],
)
def test_a_mistake_names_its_place(lines, start, code, message):
    with pytest.raises(LudoError) as raised:
        chain_mean(table("from|to|chance", *lines), start)
    assert raised.value.code == code
    assert message in str(raised.value)


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda: chain_mean(COIN, "s=0", 3, "gold"), 'of: the table has no tally "gold"'),
        (lambda: chain_mean(table("from|to", "0|d2"), "s=0", 1), "can stop at s=2"),
        (lambda: chain_share(table("from|to", "0|d2", "|s"), "s=0", 1), "s=1 and s=2 never lead"),
        (lambda: chain_quantile(COIN, "s=0", 3, 1), "no budget makes the goal certain"),
        (lambda: chain_plan(COIN, "s=0", 3, "chance", "best"), "not one of the choices"),
        (lambda: chain_plan(RETRY, "s=0", None, "chance"), "goal: it is missing"),
    ],
)
def test_a_question_with_no_answer_says_why(ask, message):
    with pytest.raises(LudoError, match=message):
        ask()
