"""Cells are left out on evidence, dice are told apart, and each doubt names its option."""

import pytest

from ludosheet import LudoError
from tests.workbooks.inputs.dice.made_up import (
    BLUE,
    D10,
    D20,
    EACH,
    FACES,
    FUDGE,
    LONG,
    PAIRS,
    RED,
    SUMS,
    beside,
    cut,
    data,
    lines,
    numbered,
    rolled,
    tally,
)

BOTH = [("red", RED), ("blue", BLUE)]


LEFT_OUT = {
    "each row's total": (beside("red,blue,Summe", RED, BLUE, SUMS), [RED, BLUE]),
    "each row's maximum": (beside("red,blue,Vorteil", RED, BLUE, map(max, PAIRS)), [RED, BLUE]),
    "“red” plus 5": (beside("red,Angriff", RED, [roll + 5 for roll in RED]), [RED]),
    "no roll": (lines(["red", "blue"], *PAIRS, ["NA", 2]), [RED, [*BLUE, 2]]),
    "empty": (lines(["red", "blue"], *([roll, ""] for roll in RED)), [RED]),
    "decimals": (beside("red,Sekunden", RED, [roll / 8 for roll in D20]), [RED]),
    "negative numbers": (beside("red,Zuschlag", RED, FUDGE), [RED]),
    "by its heading": (beside("roll,modifier", D20, RED), [D20]),
    "the total": (lines(["roll"], *EACH, [sum(RED)]), [RED]),
    "the mean": (lines(["roll"], *EACH, ["Schnitt", f"{sum(RED) / 120:.2f}"]), [RED]),
    "it counts nothing": (lines(["Bin", "Frequency"], *FACES, ["More", 0]), [tally(RED)]),
    "each face's percentage": (
        lines(["Augen", "Anzahl", "Anteil"], *([*row, round(row[1] / 1.2)] for row in FACES)),
        [tally(RED)],
    ),
    "the tally of the rolls": (
        lines(
            ["Roll", "Face", "Count"],
            *([*a, *b] for a, b in zip(EACH, FACES, strict=False)),
            *EACH[6:],
        ),
        [RED],
    ),
    "figures that follow from the rolls": (
        lines(["Roll", "", "Rolls", 120], [RED[0], "", "Sum", sum(RED)], *EACH[1:]),
        [RED],
    ),
    "text": (beside("roll,Treffer", D20, ["hit" if roll > 9 else "miss" for roll in D20]), [D20]),
    "a footnote": (lines(*cut(RED, 10), [], ["Rolled on 3 March by Ann"], between=" "), [RED]),
}


@pytest.mark.parametrize("why", LEFT_OUT)
def test_what_is_left_out_has_its_reason(read, why):
    text, expected = LEFT_OUT[why]
    dice, account = read(text)
    assert data(dice) == expected
    assert [each.why for each in account.left_out] == [why] and not account.assumed


@pytest.mark.parametrize(
    "text",
    [
        lines(["red", "blue"], *PAIRS, [6, 6, "Max"]),
        lines(["red", "blue"], *PAIRS, ["Höchster", 6, 6]),
        lines(["n", "red", "blue"], *numbered(PAIRS), ["", 6, 6], ["", 1, 1]),
        lines(["n", "red", "blue"], ["Summe", sum(RED), sum(BLUE)], *numbered(PAIRS)),
        beside("red,blue,six", RED, BLUE, [int(roll == 6) for roll in BLUE]),
    ],
    ids=lambda text: text[-20:],
)
def test_summaries_wherever_their_labels_stand(read, text):
    assert data(read(text)[0]) == [RED, BLUE]


def test_rows_of_sums_and_shares_under_a_tally_across(read):
    rows = [["red", *tally(RED)], ["blue", *tally(BLUE)], ["All", *tally(RED + BLUE)]]
    shares = ["Anteil", *(round(count / 1.2) for count in tally(RED))]
    assert data(read(lines(["Face", *range(1, 7)], *rows, shares))[0]) == [tally(RED), tally(BLUE)]


def test_a_last_bin_that_counts_something_is_not_dropped(read):
    with pytest.raises(LudoError, match="“More” could be more data"):
        read(lines(["Bin", "Frequency"], *FACES[:5], ["More", min(tally(RED, 5))]), faces=6)


def test_subtotals_are_left_out(read):
    rows = numbered(EACH)
    text = lines(
        ["n", "roll"], *rows[:60], ["Teil", sum(RED[:60])], *rows[60:], ["Teil", sum(RED[60:])]
    )
    assert data(read(text)[0]) == [RED]


@pytest.mark.parametrize(
    "text",
    [
        str(RED),
        "rolls = [\n" + ",\n".join(str(part)[1:-1] for part in cut(RED, 20)) + "\n]",
        "\n".join(f"{n}) {str(part)[1:-1]}" for n, part in enumerate(cut(RED, 40), 1)),
        "\n".join(f"Day {n}: {str(part)[1:-1]}" for n, part in enumerate(cut(RED, 7), 1)),
        "| n | roll |\n|---|---|\n" + "".join(f"| {n} | {roll} |\n" for n, roll in numbered(EACH)),
        lines(["Die 1"], *EACH),
        *(
            lines(
                *(
                    row
                    for n in range(3)
                    for row in (
                        [title.format(n + 1)],
                        *cut(RED, size)[n * 40 // size :][: 40 // size],
                    )
                ),
                between=" ",
            )
            for title, size in (("Session {}", 1), ("Day {}:", 10), ("Session {0} ({0} March)", 20))
        ),
        lines(["n", "roll", "mean"], *([*row, "#DIV/0!"] for row in numbered(EACH))),
    ],
    ids=lambda text: text[:20],
)
def test_lists_as_they_are_typed(read, text):
    assert data(read(text)[0]) == [RED]


@pytest.mark.parametrize(
    "text",
    [
        lines([f"{face}s" for face in range(1, 7)], tally(RED)),
        lines(["Ones", "Twos", "Threes", "Fours", "Fives", "Sixes"], tally(RED)),
        lines(*list(zip("⚀⚁⚂⚃⚄⚅", tally(RED), strict=True))[::-1]),
        lines(*(row[::-1] for row in FACES), between=" "),
        lines(*([f"{face}'s", count] for face, count in FACES[::-1])),
        lines(["face", "count"], *([f"{face}:", count] for face, count in FACES), between=" "),
    ],
)
def test_faces_with_marks(read, text):
    assert data(read(text)[0]) == [tally(RED)]


def test_a_count_cannot_have_decimals_so_its_comma_groups_digits(read):
    text = lines(["face", "count"], *([face, f'"1,{count:03}"'] for face, count in FACES))
    assert data(read(text)[0]) == [[1000 + count for count in tally(RED)]]


@pytest.mark.parametrize(
    "text",
    [
        lines(["red"], *EACH, [], ["blue"], *cut(BLUE, 1)),
        lines(["red:"], *cut(RED, 20), ["blue:"], *cut(BLUE, 20)),
        lines(["n", "roll"], ["red"], *numbered(EACH), ["blue"], *numbered(cut(BLUE, 1))),
        lines(
            ["red"],
            ["n", "roll"],
            *numbered(EACH),
            [],
            ["blue"],
            ["n", "roll"],
            *numbered(cut(BLUE, 1)),
        ),
        f"red: {RED}\nblue: {BLUE}",
        lines(["Satz", "die", "roll"], *([name, "d6", roll] for name, roll in LONG)),
        beside("red,,blue", RED, [""] * 120, BLUE),
    ],
    ids=lambda text: text[:20],
)
def test_two_dice_stay_apart(read, text):
    assert [(die.name.removesuffix(" d6"), die.rolls) for die in read(text)[0]] == BOTH


def test_numbered_names_between_spaces(read):
    in_lines = lines(["Die 1", *RED], ["Die 2", *BLUE], between=" ")
    as_titles = lines(["Die 1"], *cut(RED, 20), ["Die 2"], *cut(BLUE, 20), between=" ")
    for text in (in_lines, as_titles, lines(["Die 1", "Die 2"], *PAIRS, between=" ")):
        assert [(die.name, die.rolls) for die in read(text)[0]] == [("Die 1", RED), ("Die 2", BLUE)]


@pytest.mark.parametrize(("heading", "pupils"), [("Student", 10), ("Name", 26)])
def test_a_class_that_rolled_once_each_rolled_the_same_dice(read, heading, pupils):
    names = [f"{letter}nn" for letter in "ABCDEFGHIJKLMNOPQRSTUVWXYZ"[:pupils]]
    for header, rolls in (("roll", [RED[:pupils]]), ("red,blue", [RED[:pupils], BLUE[:pupils]])):
        dice, account = read(beside(f"{heading},{header}", names, *rolls))
        assert data(dice) == rolls and f"--by {heading}" in account.lines()[0]
    assert len(read(beside("die,roll", names, RED[:pupils]))[0]) == pupils


def test_no_pupil_at_the_end_of_a_class_is_taken_for_a_summary(read):
    names = [f"{first}{rest}" for first in "BDFHJKL" for rest in ("an", "en", "in", "on")]
    for seed in range(40):
        rolls = rolled(6, len(names), seed)
        text = beside("Student,roll", names, rolls)
        for summary in ("", f"\nSumme,{sum(rolls)}", f"\nMin,{min(rolls)}\nMax,{max(rolls)}"):
            assert data(read(text + summary)[0]) == [rolls], seed


def test_a_pupil_who_rolled_each_die_s_mode_is_no_summary(read):
    names = [f"{first}{rest}" for first in "BDFHJKL" for rest in ("an", "en", "in", "on")]
    dice = [[*rolls, max(rolls, key=rolls.count)] for rolls in cut(RED[:108], 27)]
    text = beside("Student,red,blue,green,black", names, *dice)
    assert data(read(text)[0]) == data(read(text + "\nHöchster,6,6,6,6")[0]) == dice


def test_a_lone_name_that_is_taken_for_a_summary_is_said_first(read):
    dice, account = read(lines(["player", "roll"], *LONG, ["Guest", 6]))
    assert data(dice) == [RED + BLUE] and "Line 242 was left out" in account.lines()[0]


def test_labels_with_few_rolls_each_may_name_no_dice(read):
    checks = [f"{skill} check" for skill in ("Stealth", "Arcana", "Insight")] * 8
    text = beside("What for,roll", checks, D20[:24])
    assert "--layout list" in read(text)[1].lines()[0]
    assert data(read(text, layout="list")[0]) == [D20[:24]]
    text = beside("What for,red,blue", checks, RED[:24], BLUE[:24])
    assert "--range B:C" in read(text)[1].lines()[0]
    assert data(read(text, cells="B:C")[0]) == [RED[:24], BLUE[:24]]


def test_lines_with_one_sum_may_be_tallies_under_any_headings(read):
    counts = [tally(part) for part in cut(RED, 24)]
    header = ["Kind", "Eins", "Zwei", "Drei", "Vier", "Fünf", "Sechs"]
    text = lines(header, *([name, *row] for name, row in zip("ABCDE", counts, strict=True)))
    assert any("--layout tally" in doubt for doubt in read(text, faces=12)[1].assumed)
    assert data(read(text, layout="tally")[0]) == counts


def test_a_column_that_never_changes_is_said_first(read):
    assert "--columns d20" in read(beside("d20,prof", D20, [3] * 120))[1].lines()[0]


def test_faces_in_words_are_taken_in_order_and_that_is_said_first(read):
    dice, account = read(beside("Face,Count", ["Sword", "Bow", "Axe", "Orb"], [9, 8, 7, 12]))
    assert data(dice) == [[9, 8, 7, 12]] and "“Sword” was taken for face 1" in account.lines()[0]


@pytest.mark.parametrize(
    ("count", "words"),
    [
        (lambda n: f"x{n}", "as a plain number"),
        (lambda n: "|" * n, "as a plain number"),
        (lambda n: "1" * (n // 4), "strokes"),
        (lambda n: f"{n} %", "percentages"),
    ],
)
def test_counts_that_are_no_plain_numbers_are_refused(read, count, words):
    with pytest.raises(LudoError, match=words):
        read(lines(*([face, count(n)] for face, n in FACES), between=" "))


@pytest.mark.parametrize(
    ("text", "words"), [("4-4-3-6\n1-4-3-6", "such as “4-4-3-6”"), ('{"1": 9, "2": 7}', "JSON")]
)
def test_a_form_that_is_not_read_is_named(read, text, words):
    with pytest.raises(LudoError, match=words):
        read(text)


def test_a_column_of_sides_shows_by_arithmetic(read):
    dice, _ = read(beside("Seiten,Wurf", [6] * 120 + [20] * 120, RED + D20))
    assert [(die.name, die.faces, die.rolls) for die in dice] == [("d6", 6, RED), ("d20", 20, D20)]


def test_a_percentile_die_has_a_hundred_faces(read):
    (_, die), _ = read(beside("d10,d%", D10, rolled(100, 120, 8)))
    assert (die.name, die.faces) == ("d%", 100)


@pytest.mark.parametrize(
    ("text", "words", "options"),
    [
        (lines(["player", "roll"], *LONG), "--by player", {"by": ["player"]}),
        (beside("session,roll", [1] * 120 + [2] * 120, RED + BLUE), "--by session", {"by": ["A"]}),
        (beside("roll,cost", RED, BLUE), "--columns roll,cost", {"columns": ["A:B"]}),
    ],
    ids=lambda value: str(value)[:20],
)
def test_an_assumption_is_said_with_the_option_that_changes_it(read, text, words, options):
    dice, account = read(text)
    assert len(dice) == 1 and words in account.lines()[0]
    dice, account = read(text, **options)
    assert data(dice) == [RED, BLUE] and not account.assumed


@pytest.mark.parametrize(
    ("text", "words", "options", "expected"),
    [
        (beside("S,West", RED, BLUE), "--columns S,West", {"columns": ["s", "west"]}, [RED, BLUE]),
        (beside("a,b", RED, BLUE, D20), "has no heading", {"columns": ["1", "2"]}, [RED, BLUE]),
        (
            lines(["n", "roll"], *numbered(EACH), ["Sechsen", 20]),
            "--range 1:121",
            {"cells": "1:121"},
            [RED],
        ),
        (
            lines(["roll"], *EACH, [], ["result"], *cut(BLUE, 1)),
            "--range A1:A121",
            {"cells": "A124:A243"},
            [BLUE],
        ),
        (
            lines(["Monday 3 5 1 6 2"], ["n", "roll"], *numbered(EACH)),
            "--range A2:B122",
            {"cells": "A2:B122"},
            [RED],
        ),
        (lines(["Face", "%"], *FACES), "percentages", {"columns": ["Face", "%"]}, [tally(RED)]),
        (
            lines(["a", *tally(RED), 120], ["b", *tally(BLUE), 120]),
            "--layout tally",
            {"layout": "tally"},
            [tally(RED), tally(BLUE)],
        ),
        (lines(*cut(SUMS, 1)), "--roll 2d6", {"roll": "2d6"}, [SUMS]),
        (lines(*cut(SUMS, 1)), "--faces 12", {"faces": 12}, [SUMS]),
        (lines(*cut(FUDGE, 1)), "--roll 4dF", {"roll": "4dF"}, [FUDGE]),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_question_names_the_option_that_answers_it(read, text, words, options, expected):
    with pytest.raises(LudoError, match=words):
        read(text)
    assert data(read(text, **options)[0]) == expected


def test_a_header_names_the_roll(read):
    dice, _ = read(beside("Sum of 2d6,4dF,d20", SUMS, FUDGE, D20))
    assert [(d.roll, d.lowest, d.faces) for d in dice] == [
        ("2d6", 2, 11),
        ("4dF", -4, 9),
        (None, 1, 20),
    ]
    counts = [SUMS.count(total) for total in range(2, 13)]
    (die,), _ = read(beside("2d6,times", range(2, 13), counts))
    assert (die.roll, die.counts) == ("2d6", counts)


def test_single_dice_under_a_header_of_two_are_not_totals(read):
    (die,), account = read(lines(["2d6"], *EACH))
    assert (die.roll, die.faces) == (None, 6) and "--roll 2d6" in account.assumed[0]
    with pytest.raises(LudoError, match=r"line \d+, column 1: 1 is not a total of 2d6"):
        read(lines(["2d6"], *EACH), roll="2d6")
