import random
import re

import pytest

from ludosheet import LudoError
from ludosheet.workbooks.inputs.asking import Unclear

GAME = [[3, -1], [-2, 4]]


@pytest.mark.parametrize(
    ("text", "options", "labels"),
    [
        ("3,-1\n-2,4", {}, "-- --"),
        (",L,R\nU,3,-1\nD,-2,4", {}, "UD LR"),
        ("L,R\nU,3,-1\nD,-2,4", {}, "UD LR"),
        ("L,R\n3,-1\n-2,4", {}, "-- LR"),
        ("U,3,-1\nD,-2,4", {}, "UD --"),
        ('My game\n\nx;=1+1;"a""b"\nU;3,0;-1\nD;-2;4', {}, 'UD =1+1a"b'),
        (",0,1\n0,3,-1\n1,-2,4", {"labels": "both"}, "01 01"),
        ("Min,3,-1\nMax,-2,4", {"labels": "rows"}, "MinMax --"),
        (',"(2,0)",1-1\n3-0,3,-1\n"(2,1)",-2,4', {}, "3-0(2,1) (2,0)1-1"),
        (",L,R\nU,$3,-$1\nD,-$2,$4", {}, "UD LR"),
        ("#,Move,L,R\n1,U,3,-1\n2,D,-2,4", {}, "UD LR"),
        (",L,R,Notes\nU,3,-1,risky\nD,-2,4,", {}, "UD LR"),
        (",Why,L,R\nU,go for it,3,-1\nD,hold back,-2,4", {}, "UD LR"),
        (",L,M,R\nU,3,9,-1\nD,-2,#N/A,4", {"columns": ["L", "R"]}, "UD LR"),
        ("L,M,R\nU,3,9,-1\nD,-2,9,4", {"columns": ["L", "R"]}, "UD LR"),
        ("3,-1\n-2,4\n\n5,6\n7,8", {"cells": "A1:B2"}, "-- --"),
        ("x,L,R,,Min\nU,3,-1,,-1\nD,-2,4,,-2", {}, "UD LR"),
        ("3,-1\n\n-2,4", {}, "-- --"),
        ("Row 1 3 -1\nRow 2 -2 4", {}, "Row 1Row 2 --"),
    ],
)
def test_every_layout_gives_the_same_game(read, text, options, labels):
    game, account = read(text, **options)
    edges = (
        "".join(label or "-" for label in edge) for edge in (game.row_labels, game.column_labels)
    )
    assert (game.payoffs, " ".join(edges), account.assumed) == (GAME, labels, [])


@pytest.mark.parametrize(
    ("text", "left_out"),
    [
        ("x,L,R,Worst case\nU,3,-1,-1\nD,-2,4,-2", ["each row's minimum"]),
        ("x;L;R;Pior caso\nU;3;-1;-1\nD;-2;4;-2\nMáximo;3;4;", ["row's min", "column's max"]),
        ("x,L,R\nU,3,-1\nD,-2,4\nWorst case,3,4", ["each column's maximum"]),
        ("x,L,R,Probability\nU,3,-1,0.6\nD,-2,4,0.4", ["chances that add up to 1"]),
        ("x,Probabilidade,L,R\nU,60,3,-1\nD,40,-2,4", ["chances that add up to 1"]),
        ("x,L,R,Min,Mean,Total\nU,3,-1,-1,1,2\nD,-2,4,-2,1,2", ["minimum", "mean", "total"]),
        ("x,L,R,EV\nU,3,-1,0\nD,-2,4,2.5\nq,0.25,0.75,", ["expected payoff", "chances"]),
        ("x,L,R,Min\nU,3,-1,-1\nD,-2,4,-2\n\nMax,3,4\nValue,1", ["minimum", "maximum", "result"]),
        ("x,L,R,Total\nU,3,-1,2\nD,-2,4,2\nTotal,1,3,4", ["row's total", "column's total"]),
    ],
)
def test_summaries_are_left_out(read, text, left_out):
    game, account = read(text)
    assert (game.payoffs, account.assumed) == (GAME, [])
    assert all(words in each.why for words, each in zip(left_out, account.left_out, strict=True))


@pytest.mark.parametrize(
    "text",
    [
        "x,L,R\nU,3,-1\nD,-2,4\nSumme,1,3",
        "x,L,R,平均\nU,3,-1,1\nD,-2,4,1",
        ",L,R,\nU,3,-1,2\nD,-2,4,2",
    ],
)
def test_a_summary_under_a_foreign_heading_or_none_is_left_out_and_that_is_said(read, text):
    game, account = read(text)
    assert game.payoffs == GAME and "was left out" in account.assumed[0]


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("x,L,R,Schlimmster Fall\nU,3,-1,-1\nD,-2,4,-2", {}),
        ("x,L,R,Kans\nU,3,-1,0.6\nD,-2,4,0.4", {}),
        ("x,Rock,Paper,Scissors\nU,-1,1,0\nD,-1,0,-1", {}),
        ("3,-1,-1\n-2,4,-2", {}),
        ("x,A,B,C\nU,3,-1,2\nD,-2,4,2", {}),
        ("x,Left,Middle,Right\nU,1,3,2\nD,4,0,2", {}),
        ("x,Bid 1,Bid 2,Bid 3\nU,1,2,3\nD,2,4,6", {}),
        ("x,L,R,Worst case\nU,3,-1,0\nD,-2,4,1", {}),
        ("x,L,R,Best shot\nU,3,-1,2\nD,-2,4,2", {}),
        ("x,L,R,Min\nU,3,-1,-1\nD,-2,4,-2", {"labels": "both"}),
    ],
)
def test_what_may_be_a_strategy_is_kept_and_said_first(read, text, options):
    game, account = read(text, **options)
    assert game.size == (2, 3)
    assert re.search("was read as a strategy.*--columns", account.lines()[0])


@pytest.mark.parametrize("turned", [False, True])
@pytest.mark.parametrize("last", [("Hedge", 14.5, 6, 40), ("Both", 29, 12, 80)])
def test_a_strategy_that_equals_a_summary_is_kept_under_its_own_name(read, last, turned):
    rows = [("x", "U", "M", "D"), ("L", 30, -2, 17), ("R", -1, 14, 63), last]
    rows = list(zip(*rows, strict=True)) if turned else rows
    game, account = read("\n".join(",".join(map(str, row)) for row in rows))
    assert game.size == (3, 3) and f"“{last[0]}” was read as a strategy" in account.assumed[0]


def test_totals_with_no_heading_do_not_shift_the_others(read):
    game, _ = read("Payoff,L,R,\nU,3,-1,2\nD,-2,4,2")
    assert (game.payoffs, game.column_labels) == (GAME, ["L", "R"])


def test_one_row_or_small_payoffs_are_no_evidence_of_a_total(read):
    assert read("A;B;C;\nF;1;0;1\nG;0;1;1").question.column_labels == ["A", "B", "C"]
    assert read(";L;M;R;\n;U;2;-1;1").question.payoffs == [[2, -1, 1]]


def test_a_total_may_be_headed_in_another_language(read):
    game, account = read("x,L,R,Yhteensä\nU,30,-1,29\nD,-2,14,12")
    assert game.size == (2, 2) and "each row's total" in account.assumed[0]


def test_labels_that_look_like_pairs_beside_decimal_commas(read):
    game, _ = read("x;(2,0);1-1\n(3,0);0,5;0,2\n2-1;0,1;0,7")
    assert (game.payoffs, game.column_payoffs) == ([[0.5, 0.2], [0.1, 0.7]], None)


def test_three_chances_beside_whole_payoffs_need_no_known_heading(read):
    game, account = read("x,L,R,Kans\nU,3,-1,0.5\nM,0,1,0.1\nD,-2,4,0.4")
    assert game.size == (3, 2) and "chances that add up to 1" in account.assumed[0]


def test_columns_keeps_what_it_names(read):
    game, account = read("x,L,R,Min\nU,3,-1,-1\nD,-2,4,-2", columns=["B:D"])
    assert game.size == (2, 3) and not account.assumed


@pytest.mark.parametrize(
    "content",
    [
        [[None, None, "Colin"], [None, None, "L", "R"], ["Rose", "U", 3, -1], [None, "D", -2, 4]],
        ",,Colin,Colin\n,,L,R\nRose,U,3,-1\nRose,D,-2,4",
        "A game\n,,,Colin\n,,L,R\n,U,3,-1\nRose,D,-2,4",
        ",,Colin\nRose,,L,R\n,U,3,-1\n,D,-2,4",
    ],
)
def test_players_names_round_a_matrix(read, content):
    game, _ = read(content)
    assert (game.payoffs, game.players) == (GAME, ("Rose", "Colin"))
    assert (game.row_labels, game.column_labels) == (["U", "D"], ["L", "R"])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1,2,3\n4,5\n6,7,8", "line 2, column 3: the line ends here"),
        ("1,2\n4,5,9\n6,7", "line 2, column 3: the line goes on"),
        ("1,2,3\n4,,6\n7,8,9", "line 2, column 2: the cell is empty"),
        ("1,x\n3,4", 'line 1, column 2: "x" is not a number'),
        ("1,2\nx,4", 'line 2, column 1: "x" is not a number'),
        (",L,R\nU,1,x\nD,3,4", 'line 2, column 3: "x" is not a number'),
        (",L,R\nU,1,x\nD,3,y", 'line 2, column 3: "x" is not a number'),
        (",L,R\nU,1,2026-01-03\nD,3,4", "is a date"),
        (",L,R\nU,1,#DIV/0!\nD,3,4", "holds the error"),
        (",L,R\nU,1\nD,3", "line 1, column 3: the line goes on"),
        (",0,1\n0,3,-1\n1,-2,4", "line 1, column 2: 0 could be a label or a payoff"),
        ("Troops,5,9\n5,3,-1\n9,-2,4", "line 1, column 2: 5 could be a label or a payoff"),
        (",L,R\n10,3,-1\n20,-2,4", "line 2, column 1: 10 could be a label or a payoff"),
        ("Bid,L,R\n1,3,-1\n2,-2,4", "line 2, column 1: 1 could be a label or a payoff"),
        (",L,7\nU,3,-1\nD,-2,4", "line 1, column 3: 7 could be a label or a payoff"),
        ("$1,$2\n3,4\n5,6", 'line 1, column 1: "$1" could be a label or a payoff'),
        (",L,R,Min\nU,3,-1,5\nD,-2,4,-2", 'line 1, column 4: "Min" looks like a summary'),
        ("3,-1\n-2,4\n\n5,6\n7,8", "holds 2 tables (A1:B2, A4:B5)"),
        ("3,-1,,5,6\n-2,4,,7,8", "holds 2 tables (A1:B2, D1:E2)"),
        (",L,R\nU,3,-1\nD,-2,4\n\nU,5,6\nD,7,8", "--range"),
        (",L,R\nU,3,-1\nD,-2,4\n,L,R\nU,5,6\nD,7,8", "not a number"),
        (",L,R\nU,3,-1\nD,-2,4\n\n,L,R\nU,5,6\nD,7,8", "--payoffs pairs"),
        ("L,R", "no payoffs"),
    ],
    ids=lambda text: text[:30],
)
def test_a_doubtful_file_is_refused_with_the_place(read, text, message):
    with pytest.raises(LudoError, match=re.escape(message)):
        read(text)


@pytest.mark.parametrize(
    ("text", "choices"),
    [(",L,7\nU,3,-1\nD,-2,4", ["both"]), ("Bid,L,R\n1,3,-1\n2,-2,4", ["both", "columns"])],
)
def test_each_answer_about_the_labels_gives_a_game(read, text, choices):
    with pytest.raises(Unclear) as asked:
        read(text)
    assert [answer.value for answer in asked.value.answers] == choices
    assert all(read(text, labels=choice).question.payoffs[1][-2:] == [-2, 4] for choice in choices)


def mean(numbers):
    return round(sum(numbers) / len(numbers), 2)


SUMMARIES = [
    (min, ["Worst case", "Min", "Mínimo", "PIOR_CASO"]),
    (max, ["Best case", "Max", "Máximo"]),
    (sum, ["Total", "Soma", "Summe", "Yhteensä"]),
    (mean, ["Average", "Média", "Moyenne", "Snitt"]),
]
NAMES = ["Rush", "Turtle", "Défense", "Boom", "Fake out", "Wait", "Throw", "Block", "Ação", "Jab"]


def dressed(draw):
    """A known game's payoffs, and a file of it with some of all that people add."""
    height, width, top = draw.randint(2, 5), draw.randint(2, 5), draw.choice([9, 99])
    halves = draw.choice([1, 1, 2])
    game = [[draw.randint(-top, top) / halves for _ in range(width)] for _ in range(height)]
    rows = [list(row) for row in game]
    if draw.random() < 0.85:
        names = draw.sample(NAMES, height + width)
        header, labels = names[:width], names[width:]
        for summary, headings in draw.sample(SUMMARIES, draw.choice([0, 0, 1, 2])):
            header.append(draw.choice(headings))
            rows = [[*row, summary(row[:width])] for row in rows]
        if draw.random() < 0.15:
            header.append(draw.choice(["Probability", "Probabilidade"]))
            rows = [[*row, 0.1 if k else 1.1 - height / 10] for k, row in enumerate(rows)]
        for summary, headings in draw.sample(SUMMARIES, draw.choice([0, 0, 1])):
            labels.append(draw.choice(headings))
            rows.append([summary(column) for column in zip(*game, strict=True)])
        rows = [[label, *row] for label, row in zip(labels, rows, strict=True)]
        rows.insert(0, [draw.choice([None, "Payoff", "Estratégia"]), *header])
        if draw.random() < 0.2:
            rows[0].append("Notes")
            rows[1].append("only on the first turn")
        if draw.random() < 0.25:
            rows = [["Rose" if k == 1 else None, *row] for k, row in enumerate(rows)]
            rows.insert(0, [None, None, "Colin"])
    margin = draw.choice([0, 0, 1])
    rows = [[None] * margin + row for row in rows]
    rows[:0] = draw.choice([[], [["Opening moves"]], [["Week 3 of the league"], []]])
    rows += draw.choice([[], [[], ["Source: our own games in 2024"]], [["* after the last patch"]]])
    if draw.random() < 0.1:
        return game, rows
    separator, mark = draw.choice([",.", ";,", ";.", "\t.", "\t,"])

    def written(cell):
        return f"{cell:g}".replace(".", mark) if isinstance(cell, float) else cell or ""

    text = draw.choice(["\n", "\r\n"]).join(separator.join(map(written, row)) for row in rows)
    return game, text.encode(draw.choice(["utf-8", "utf-8-sig", "utf-16", "cp1252"]))


def test_a_dressed_game_is_read_rightly_or_asked_about(read):
    draw, questions, files = random.Random(14), 0, 500
    for _ in range(files):
        payoffs, content = dressed(draw)
        try:
            game, _ = read(content)
        except LudoError:
            questions += 1
        else:
            assert game.payoffs == payoffs, content
    assert questions < files / 10


@pytest.mark.parametrize(
    ("text", "heading"),
    [
        ("My game\n4-0\n-3\n5", "4-0"),
        ("My game\n,4-0\nRock,-3\nPaper,5", "4-0"),
        ("My game\n\t4-0\n4-0\t-3\n3-1\t5", "4-0"),
        ('My game\n,"(4,0)"\nRock,-3\nPaper,5', "(4,0)"),
    ],
)
def test_one_column_under_a_title_may_be_named_in_figures(read, text, heading):
    game, account = read(text)
    assert (game.payoffs, game.column_labels) == ([[-3], [5]], [heading])
    assert f"“{heading}” was read as the name of the only column" in account.lines()[0]


@pytest.mark.parametrize("best", [(0, 0), (1, 1), (7, -2)], ids=["minima", "maxima", "neither"])
@pytest.mark.parametrize("turned", [False, True])
def test_strategies_may_be_called_max_and_best(read, best, turned):
    rows = [
        ["x", "Low", "Medium", "High", "Max", "Best"],
        ["Plan 1", 0, 0, 1, 1, best[0]],
        ["Plan 2", 0, 1, 1, 0, best[1]],
    ]
    rows = list(zip(*rows, strict=True)) if turned else rows
    game, account = read("\n".join(",".join(map(str, row)) for row in rows))
    assert game.payoffs == [list(row[1:]) for row in rows[1:]]
    assert "was read as a strategy" in account.lines()[0]
    assert any("“Max” was read as a strategy" in line for line in account.assumed)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("3,-1,-2,4", "one row"),
        ("6\n4\n7", "one column"),
        ("2 2\n3 -1\n-2 4", "--range 2:3"),
        ("1,2,3\n5,-1,0\n-2,4,7", "--labels columns"),
        ("1,5,-2\n2,-1,4\n3,0,7", "--labels rows"),
        ("0,1,2\n1,5,-1\n2,-2,4", "--labels both"),
    ],
)
def test_a_shape_that_is_seldom_meant_is_said_first(read, text, words):
    assert words in read(text).account.lines()[0]
    assert not any(words in doubt for doubt in read(text, labels="none").account.assumed)
