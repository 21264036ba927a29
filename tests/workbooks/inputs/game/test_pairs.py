import re

import pytest

from ludosheet import LudoError

DILEMMA = [[3, 0], [5, 1]], [[3, 5], [0, 1]]
AS_DECIMALS = ',C,D\nC,"3,3","0,5"\nD,"5,0","1,1"'


def both(read_game):
    return read_game.question.payoffs, read_game.question.column_payoffs


@pytest.mark.parametrize(
    "content",
    [
        ',C,D\nC,"(3,3)","(0,5)"\nD,"(5,0)","(1,1)"',
        ",C,D\nC,(3,3),(0,5)\nD,(5,0),(1,1)",
        "The dilemma (1950, 1951)\n  C D\nC (3, 3) (0, 5)\nD (5, 0) (1, 1)",
        "(3,3) (0,5)\n(5,0) (1,1)",
        "| | C | D |\n|--|--|--|\n| C | 3, 3 | 0, 5 |\n| D | 5, 0 | 1, 1 |",
        ",C,D\nC,3;3,0;5\nD,5;0,1;1",
        ";C;D\nC;(3;3);(0;5)\nD;(5,0; 0);(1;1)",
        '"3, 3","0, 5"\n"5, 0","1, 1"',
        "Mine,Yours,Payoffs\nC,C,3;3\nC,D,0;5\nD,C,5;0\nD,D,1;1",
        [["x", "C", "D"], ["C", "3,3", "0,5"], ["D", "5,0", "1,1"]],
        'NFG 1 R "" { "1" "2" } { 2 2 }\n3 3 5 0 0 5 1 1',
        'NFG 1 D "A \\"dilemma\\"" { "1" "2" } { { "C" "D" } { "C" "D" } } ""\n'
        '{ { "" 1, 1 } { "" 6/2, 3.0 } { "x" 5 0 } { "" 0, 5 } }\n2 3 4 1',
    ],
    ids=lambda content: str(content)[:30],
)
def test_pairs_in_any_spelling(read, content):
    assert both(read(content)) == DILEMMA


@pytest.mark.parametrize(
    "content",
    [
        AS_DECIMALS,
        ",C,D\nC,3/3,0/5\nD,5/0,1/1",
        ",C,D\nC,3,3,0,5\nD,5,0,1,1",
        ",C,,D,\nC,3,3,0,5\nD,5,0,1,1",
        ",C,D\nC,3,0\nC,3,5\nD,5,1\nD,0,1",
        ",C,D\nC,3,0\n,3,5\nD,5,1\n,0,1",
        "3,3,0,5\n5,0,1,1",
        "3,0\n5,1\n\n3,5\n0,1",
        "Mine\n,C,D\nC,3,0\nD,5,1\n\nYours\n,C,D\nC,3,5\nD,0,1",
        "C,C,3,3\nC,D,0,5\nD,C,5,0\nD,D,1,1",
    ],
)
def test_pairs_on_request(read, content):
    assert both(read(content, payoffs="pairs")) == DILEMMA


def test_the_other_players_last_column_is_not_taken_for_totals(read):
    found = read(",L,R\nU,3,1,5,9\nD,2,4,7,13", payoffs="pairs")
    assert both(found) == ([[3, 5], [2, 7]], [[1, 9], [4, 13]])


def test_where_decimals_are_as_likely_they_are_kept_and_that_is_said_first(read):
    game, account = read(AS_DECIMALS)
    assert (game.payoffs, game.column_payoffs) == ([[3.3, 0.5], [5, 1.1]], None)
    assert "--payoffs pairs" in account.lines()[0]
    assert not read(AS_DECIMALS, payoffs="decimals").account.assumed


@pytest.mark.parametrize(
    "text", [",C,D\nC,3/3,1/5\nD,5/1,2/2", ",C,C,D,D\nC,3,3,0,5\nD,5,0,1,1", ",C,D\nC,3,0\n,3,5"]
)
def test_other_forms_that_may_be_pairs_are_said_first(read, text):
    game, account = read(text)
    assert game.column_payoffs is None and "--payoffs pairs" in account.lines()[0]
    assert read(text, payoffs="pairs").question.column_payoffs
    assert not read(text, payoffs="decimals").account.assumed


def test_fractions_in_lowest_terms_are_not_doubted(read):
    assert not read("1/2,1/3\n-3/4,5/2").account.assumed


@pytest.mark.parametrize("cell", ["0,05", "-0,5", "2"])
def test_one_cell_can_show_that_they_are_decimals(read, cell):
    game, account = read([[None, "C", "D"], ["C", "3,3", cell], ["D", "5,0", "1,1"]])
    assert game.column_payoffs is None and not account.assumed


def test_a_constant_sum_or_a_second_minus_shows_pairs(read):
    constant = ";L;R\nU;7,3;2,8\nD;4,6;6,4"
    game, account = read(constant)
    assert game.payoffs == [[7, 2], [4, 6]] and "--payoffs decimals" in account.lines()[0]
    assert read(constant, payoffs="decimals").question.payoffs[0] == [7.3, 2.8]
    assert both(read(";L;R\nU;1,-1;0,5")) == ([[1, 0]], [[-1, 5]])


def test_gambits_first_player_changes_fastest(read):
    text = 'NFG 1 R "t" { "Ann" "B" } { { "a" "b" "c" } { "x" "y" } } { { "" 1 2 } } 0 1 0 0 0 1'
    game, _ = read(text)
    assert (game.payoffs, game.players) == ([[0, 0], [1, 0], [0, 1]], ("Ann", "Player B"))
    assert (game.row_labels, game.column_labels) == (["a", "b", "c"], ["x", "y"])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (',C,D\nC,"(3,3)",4\nD,"(5,0)","(1,1)"', 'line 2, column 3: "4" is not a pair'),
        (',C,D\nC,"(3,3,1)","(0,5)"\nD,"(5,0)","(1,1)"', "is not a pair"),
        (",C,D\nC,3,3,0,5\nD,5,0,1,1", "--payoffs pairs"),
        (",C,D\nC,3/3,0/5\nD,5/0,1/1", "--payoffs pairs"),
        (";C;D\nC;100,100;200,100", "--payoffs pairs"),
        ('NFG 1 R "" { "1" "2" "3" } { 1 1 1 } 1 2 3', "a game of 3 players"),
        ('EFG 2 R "" { "1" "2" }', "game tree"),
        ('NFG 1 R "" { "1" "2" } { 2 2 }\n1 2 3', "line 2: the file ends where a payoff should"),
        ('NFG 1 R "" { "1" "2" } { 1 1 }\n1 2 3', '"3" stands where the end of the file'),
        ('NFG 1 R "" { "1" "2" } { 1 1 } 1/0 2', "where a payoff should"),
        ('NFG 1 R "" { "1" "2" } { 1 1 } 1e999 2', "where a payoff should"),
        ('NFG 1 R "" { "1" "2" } { 0 1 }', "a whole number from 1"),
        ('NFG 1 R "" { "1" "2" } { 1 1 } { { "" 1 2 } } 2', "a whole number from 0 to 1"),
        ('NFG 1 R "" { "1', "a name in quotes"),
    ],
    ids=lambda text: text[:30],
)
def test_refusals(read, text, message):
    with pytest.raises(LudoError, match=re.escape(message)):
        read(text)


def test_two_tables_must_have_the_same_strategies(read):
    with pytest.raises(LudoError, match="different strategies"):
        read(",C,D\nC,3,0\nD,5,1\n\n,D,C\nC,5,3\nD,1,0", payoffs="pairs")
