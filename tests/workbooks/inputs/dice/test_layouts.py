"""Each way of keeping rolls must give the same dice as the clean file."""

from collections import Counter
from datetime import date

import openpyxl
import pytest

from ludosheet import LudoError
from ludosheet.workbooks.inputs.dice import Choices, read_dice, reading
from ludosheet.workbooks.inputs.formats import UserFile
from tests.workbooks.inputs.dice.made_up import (
    BLUE,
    D10,
    D20,
    EACH,
    FACES,
    LONG,
    PAIRS,
    RED,
    SAMPLES,
    cut,
    lines,
    numbered,
    rolled,
    tally,
    titles,
)


@pytest.fixture
def read(tmp_path):
    def run(text, **options):
        (tmp_path / "rolls.csv").write_text(text, "utf-8")
        return read_dice(UserFile(tmp_path / "rolls.csv"), Choices(**options))[0]

    return run


ONE_DIE = {
    "a column": lines(*EACH),
    "a column with a title": lines(["My new die"], ["Rolls"], *EACH),
    "a column called die": lines(["DADO"], *EACH),
    "a column called number": lines(["Number"], *EACH),
    "one line": lines(RED),
    "typed lines": lines(*cut(RED, 14), between=" "),
    "typed lines with commas": lines(*cut(RED, 11), between=", "),
    "typed lines of mixed habits": lines(RED[:50], between=" ") + "\n" + lines(RED[50:]),
    "typed lines under a title": lines(["rolls"], *cut(RED, 10), between=" "),
    "labelled lines": lines(
        *([f"Sample {n}:", *r] for n, *r in numbered(cut(RED, 20))), between=" "
    ),
    "numbered": lines(*numbered(EACH)),
    "numbered from 0, by pandas": lines(["", "roll"], *numbered(EACH, 0)),
    "numbered under roll": lines(["Roll", "Result"], *numbered(EACH)),
    "numbered, with the die last": lines(["Roll", "Die"], *numbered(EACH)),
    "numbered with gaps": lines(*([3 * n, roll] for n, roll in numbered(EACH))),
    "numbered on the right": lines(*([roll, n] for n, roll in numbered(EACH))),
    "numbered in Portuguese": lines(["Nº", "Lançamento"], *numbered(EACH), between=";"),
    "numbered within samples": lines(
        ["game", "turn", "value"], *([n // 10 + 1, n % 10 + 1, r] for n, r in enumerate(RED))
    ),
    "dated": lines(*([f"2024-03-{n % 28 + 1:02}", roll] for n, roll in enumerate(RED))),
    "dated in Portuguese": lines(
        ["Data", "Face"], *([f"{n}/03/2024", r] for n, r in zip(D20, RED, strict=True))
    ),
    "dated by numbers": lines(*([45000 + n, roll] for n, roll in zip(D20, RED, strict=True))),
    "with notes": lines(["roll", "notes"], [RED[0], "on felt"], *EACH[1:]),
    "with a total": lines(["n", "roll"], *numbered(EACH), ["Total", sum(RED)]),
    "with a first roll missing": lines(["2024-03-01", "NA"], *(["2024-03-02", r] for r in RED)),
    "joined files": lines(["roll"], *EACH[:50], ["roll"], *EACH[50:]),
    "numbered samples": lines(*numbered(cut(RED, 20))),
    "samples with sums": lines(
        ["Amostra", *titles("J", 10), "Soma"], *numbered([*r, sum(r)] for r in cut(RED, 10))
    ),
    "samples under numbers": lines(["sample", *range(1, 7)], *numbered(cut(RED, 6))),
    "samples under bare numbers": lines(range(1, 13), *cut(RED, 12)),
    "samples under ordinals": lines(["1st", "2nd", "3rd", "4th", "5th"], *cut(RED, 5)),
    "samples beside other numbers": lines(
        ["height", *titles("Roll ", 30)],
        *([h, *r] for h, r in zip(D20, cut(RED, 30), strict=False)),
    ),
    "a column a sample": lines(titles("Sample ", 4), *zip(*cut(RED, 30), strict=True)),
}
TWO_DICE = {
    "columns": lines(["red", "blue"], *PAIRS),
    "numbered columns": lines(["#", "red", "blue"], *numbered(PAIRS)),
    "columns beside roll": lines(["Roll", "red", "blue"], *numbered(PAIRS)),
    "dated columns": lines(["date", "red", "blue"], *(["5 Jan 2024", *pair] for pair in PAIRS)),
    "long": lines(["Die", "Roll"], *LONG),
    "long, in Portuguese": lines(["RESULTADO", "DADO"], *(row[::-1] for row in LONG), between=";"),
    "long, with a stray full stop": lines(["Die", "Roll"], LONG[0], ["red.", RED[1]], *LONG[2:]),
    "long, with no header": lines(*LONG),
    "long, in turns and in any case": lines(
        *(row for a, b in PAIRS for row in (["red", a], ["blue" if b == BLUE[0] else "Blue", b]))
    ),
    "long, numbered for each die": lines(
        ["die", "roll", "value"], *([die, n % 120 + 1, r] for n, (die, r) in enumerate(LONG))
    ),
    "long, with merged names": lines(
        ["die", "roll"], *([die * (n % 120 == 0), r] for n, (die, r) in enumerate(LONG))
    ),
    "samples": lines(["name", "number", *titles("r", 30)], *SAMPLES),
    "samples with no header": lines(*SAMPLES),
    "a line a die": lines(["red:", *RED], ["blue:", *BLUE], between=" "),
    "typed cells": lines(["die", "rolls"], *([d, " ".join(map(str, r))] for d, _, *r in SAMPLES)),
}
TALLIES = {
    "plain": lines(["face", "count"], *FACES),
    "with no header": lines(*FACES),
    "in any order": lines(*sorted(FACES, key=lambda row: row[1])),
    "counts first": lines(["Frequência", "Lado"], *(row[::-1] for row in FACES), between=";"),
    "with a total": lines(["Face", "N"], *FACES, ["TOTAL", 120]),
    "with an unlabelled total": lines(["roll", "times"], *FACES, ["", 120]),
    "called total": lines(["Face", "Total"], *FACES),
    "with shares": lines(
        ["Face", "Count", "Expected", "%"], *([*r, 20, r[1] / 1.2] for r in FACES)
    ),
    "across": lines(["Face", *range(1, 7), "Total"], ["Count", *tally(RED), 120]),
    "across, with no labels": lines(range(1, 7), tally(RED)),
    "counts alone": lines(["count"], *cut(tally(RED), 1)),
}
TWO_TALLIES = {
    "columns": lines(["Face", "red", "blue"], *numbered(zip(tally(RED), tally(BLUE), strict=True))),
    "rows": lines(["die", *range(1, 7)], ["red", *tally(RED)], ["blue", *tally(BLUE)]),
    "long": lines(["die", "face", "count"], *([*key, n] for key, n in Counter(LONG).items())),
}


@pytest.mark.parametrize("form", ONE_DIE)
def test_rolls_of_one_die(read, form):
    assert [(die.faces, die.rolls) for die in read(ONE_DIE[form]).dice] == [(6, RED)]


@pytest.mark.parametrize("form", TWO_DICE)
def test_rolls_of_two_dice(read, form):
    dice = read(TWO_DICE[form]).dice
    assert [(die.name, die.rolls) for die in dice] == [("red", RED), ("blue", BLUE)]


@pytest.mark.parametrize("form", TALLIES)
def test_a_tally(read, form):
    assert [die.counts for die in read(TALLIES[form]).dice] == [tally(RED)]


@pytest.mark.parametrize("form", TWO_TALLIES)
def test_two_tallies(read, form):
    dice = read(TWO_TALLIES[form]).dice
    assert [(die.name, die.counts) for die in dice] == [("red", tally(RED)), ("blue", tally(BLUE))]


@pytest.mark.parametrize("count", [6, 10, 20, 100])
def test_as_many_numbered_rolls_as_a_die_has_faces_are_no_tally(read, count):
    for header in (["Roll", "Result"], ["#", "red"], ["Trial", "red"]):
        text = lines(header, *numbered(EACH[:count]), ["Total", sum(RED[:count])])
        assert read(text).dice[0].rolls == RED[:count]


def test_a_column_of_rolls_that_counts_up_by_chance_is_kept(read):
    rows = [[*row[:3], number, *row[3:]] for number, *row in numbered(cut(RED, 30))]
    assert len(read(lines(*rows)).dice[0].rolls) == 124


def test_a_hundred_numbered_rolls_are_told_from_the_tally_of_a_d100(read):
    assert read(lines(*numbered(EACH[:100]))).dice[0].rolls == RED[:100]
    counts = tally(rolled(100, 150, 6), 100)
    assert read(lines(["value", "red"], *numbered(cut(counts, 1)))).dice[0].counts == counts


def test_columns_of_other_lengths_and_dice(read):
    rows = [
        [a, b if n < 70 else "NA", c] for n, (a, b, c) in enumerate(zip(RED, D10, D20, strict=True))
    ]
    dice = read(lines(["d6", "d10", "green"], *rows)).dice
    assert [(die.faces, die.rolls) for die in dice] == [(6, RED), (10, D10[:70]), (20, D20)]


def test_numbers_in_names_are_not_taken_for_faces(read):
    dice = read(lines(titles("d", 8), *cut(RED * 2, 8))).dice
    assert [(die.name, die.faces) for die in dice] == [(name, 6) for name in titles("d", 8)]
    dice = read(lines(["die", "roll"], *([1 + (die == "blue"), roll] for die, roll in LONG))).dice
    assert [(die.name, die.rolls) for die in dice] == [("Die 1", RED), ("Die 2", BLUE)]


@pytest.mark.parametrize("scale", [1, 10])
def test_a_d10_marked_from_zero(read, scale):
    marks = [roll % 10 * scale for roll in D10]
    found = read(lines(*cut(marks, 12), between=" "))
    assert found.dice[0].rolls == D10
    assert read(lines(["face", "count"], *Counter(marks).items())).dice[0].counts == tally(D10, 10)


def test_a_face_missing_from_a_tally_never_came_up(read):
    assert read("face,count\n1,4\n2,3\n4,1\n6,2").dice[0].counts == [4, 3, 0, 1, 0, 2]


def test_a_spreadsheet_with_dates(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Data", "red", "blue"])
    for day, pair in zip(D20, PAIRS, strict=True):
        book.active.append([date(2024, 5, day), *pair])
    book.save(tmp_path / "rolls.xlsx")
    found, account = read_dice(UserFile(tmp_path / "rolls.xlsx"), Choices())
    assert [die.rolls for die in found.dice] == [RED, BLUE]
    assert account.left_out == [("“Data”", "dates", 121)]


@pytest.mark.parametrize(
    ("text", "cure", "options", "expected"),
    [
        (lines(*PAIRS), "--layout columns", {"layout": "columns"}, [RED, BLUE]),
        (lines(*cut(RED, 3)), "--layout list", {"layout": "list"}, [RED]),
        (lines(*numbered(cut(RED, 40))), "--layout samples", {"layout": "samples"}, [RED]),
        (lines(tally(RED)), "--layout tally", {"layout": "tally"}, [tally(RED)]),
        (lines(*numbered(EACH[:6])), "--layout tally", {"layout": "tally"}, [RED[:6]]),
        (lines(*numbered(EACH[:20])), "--layout list", {"layout": "list"}, [RED[:20]]),
        (
            lines(["value", "n"], *numbered(cut(tally(D20, 20), 1))),
            "--layout tally",
            {"layout": "tally"},
            [tally(D20, 20)],
        ),
        (lines(rolled(7, 99, 5)), "--faces", {"faces": 7}, [rolled(7, 99, 5)]),
        (lines(["face", "count"], *FACES[:5]), "--faces", {"faces": 6}, [[*tally(RED, 5), 0]]),
    ],
)
def test_a_doubt_names_the_option_that_settles_it(read, text, cure, options, expected):
    with pytest.raises(LudoError, match=cure):
        read(text)
    assert [die.rolls or die.counts for die in read(text, **options).dice] == expected


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (lines(*EACH[:40], [7], *EACH[40:]), "line 41, column 1: 7 is not a face of a 6-sided"),
        (lines(RED[:9], [3, 66, *RED]), "line 2, column 2: 66 is not a face"),
        (lines([*RED[:9], "x", *RED]), 'column 10: "x" is not a roll'),
        (lines([*RED, "5?"]), 'column 121: "5\\?" is not a roll'),
        (lines(["5?", *RED]), "line 1, column 1"),
        (lines(["5?"], *EACH), "line 1, column 1"),
        (lines(*EACH, [], ["5?"]), "line 122, column 1"),
        (lines([0, *RED]), "0 is not a face"),
        (lines([2.5, *RED], between=" "), "2.5 is not a face"),
        (lines([0, *D10]), "0 is not a face of a 10-sided"),
        (lines([3, "x", 4, 1, 2], *cut(RED, 5)), 'line 1, column 2: "x" is not a roll'),
        (lines(*cut(RED, 8), [*RED[:8], "x"]), 'column 9: "x" is not a roll'),
        (lines(["red d6"], *cut(D20, 1)), "not a face of a 6-sided"),
        (lines(*cut([26654, 36643, 64153] * 5, 5)), "Separate rolls with spaces"),
        ("26654 36643 64153", "could be rolls, or the count"),
        (lines(*cut(range(1, 51), 1)), "no column holds rolls"),
        (lines(["face", "count"], *numbered([[""]] * 6)), "has no counts"),
        (lines(["face"], *cut(range(1, 7), 1)), "run from 1 to 6, as faces do"),
        ("die,roll\nred,none", "holds no rolls"),
        (lines(["face", "count"], *FACES, ["total", 121]), "the counts add up to 120"),
        (lines(["face", "count"], *FACES, FACES[0]), "face 1 is counted twice"),
        (lines(["face", "count"], *FACES[:5], [6]), "the cell is empty"),
        (lines(["face", "count"], *FACES[:5], [6, -2]), "-2 is not a count"),
        (lines(["die", "roll"], *([f"die {n}", 3] for n in range(501))), "501 dice"),
    ],
)
def test_a_fault_is_named_with_its_place(read, text, words):
    with pytest.raises(LudoError, match=words):
        read(text)


def test_the_limit_on_rolls(read, monkeypatch):
    monkeypatch.setattr(reading, "MAX_ROLLS", 240)
    assert len(read(TWO_DICE["long"]).dice) == 2
    with pytest.raises(LudoError, match="over 240 rolls"):
        read(TWO_DICE["long"] + "\nred,1")
