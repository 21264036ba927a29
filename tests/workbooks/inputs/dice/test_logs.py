"""Logs as players keep them: many dice, days and sessions, row numbers, and a bot's throws."""

import pytest

from ludosheet import LudoError
from tests.workbooks.inputs.dice.made_up import (
    BLUE,
    D20,
    EACH,
    FACES,
    FUDGE,
    PAIRS,
    RED,
    beside,
    cut,
    data,
    lines,
    numbered,
    rolled,
    tally,
    titles,
)

WEEK = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday"]


@pytest.mark.parametrize("options", [{}, {"by": ["set", "die"]}])
@pytest.mark.parametrize("form", ["opal {}", "set {}", "{}"])
def test_each_of_95_dice_stays_apart(read, form, options):
    sizes = [(form.format(n + 1), faces) for n in range(19) for faces in (4, 6, 8, 12, 20)]
    dice = {key: rolled(key[1], 30, seed) for seed, key in enumerate(sizes)}
    rows = [[name, f"d{faces}", roll] for (name, faces), rolls in dice.items() for roll in rolls]
    found, _ = read(lines(["set", "die", "result"], *rows), **options)
    assert data(found) == list(dice.values())
    assert found[-1].name.endswith(" 19 d20")


def test_the_account_counts_what_each_table_leaves_out(read):
    tables = [lines(["n", name], *numbered(EACH)) for name in ("red", "blue")]
    assert read("\n\n".join(tables))[1].left_out == [("“n”", "numbering", 242)]


def test_a_great_many_dice_with_few_rolls_each_are_asked_about(read):
    text = beside("die,roll", titles("die ", 60) * 2, RED)
    with pytest.raises(LudoError, match=r"60 dice, with few rolls each\. Give --by die"):
        read(text)
    assert len(read(text, by=["die"])[0]) == 60
    assert data(read(text, layout="list")[0]) == [RED]


@pytest.mark.parametrize("options", [{}, {"columns": ["roll"]}])
@pytest.mark.parametrize(
    ("heading", "labels"),
    [
        ("day of week", WEEK),
        ("Wochentag", ["Mon", "Tue", "Wed"]),
        ("x", ["segunda-feira", "terça-feira"]),
        ("x", ["January", "February", "March"]),
        ("x", titles("Session ", 4)),
        ("game night", ["first", "second"]),
        ("night", [1, 2, 3]),
    ],
)
def test_a_column_that_says_when_names_no_dice(read, heading, labels, options):
    when = [label for label in labels for _ in range(120 // len(labels))]
    assert data(read(beside(f"{heading},roll", when, RED), **options)[0]) == [RED]


@pytest.mark.parametrize("gap", [[], [[]]], ids=["close", "apart"])
@pytest.mark.parametrize("width", [1, 10])
@pytest.mark.parametrize(
    "subheadings",
    [titles("Session ", 3), ["Day 1:", "Day 2:"], WEEK[:3], ["Round 1 (May)", "Round 2 (June)"]],
    ids=lambda texts: texts[0],
)
def test_sessions_under_subheadings_are_one_die(read, subheadings, width, gap):
    parts = zip(subheadings, cut(RED, 120 // len(subheadings)), strict=True)
    rows = [row for text, part in parts for row in ([text], *cut(part, width), *gap)]
    assert data(read(lines(*rows))[0]) == [RED]


@pytest.mark.parametrize("headings", [titles("night ", 3), WEEK[:3], titles("2024-03-0", 3)])
def test_a_tally_with_a_column_or_a_row_for_each_night_is_one_die(read, headings):
    nights = [tally(part) for part in cut(RED, 40)]
    down = [["face", *headings], *numbered(zip(*nights, strict=True))]
    assert data(read(lines(*down))[0]) == [tally(RED)]
    assert data(read(lines(*zip(*down, strict=True)))[0]) == [tally(RED)]
    assert data(read(lines(*down, ["total", 40, 40, 40]))[0]) == [tally(RED)]
    with pytest.raises(LudoError, match="column 3: the total is 41, but the counts add up to 40"):
        read(lines(*down, ["total", 40, 41, 40]))


@pytest.mark.parametrize("header", ["rownames,spots,Freq", ",Augen,count", "#,face,n"])
def test_row_numbers_are_not_a_tally_s_faces(read, header):
    text = lines(header.split(","), *numbered(sorted(FACES, key=lambda row: row[1])))
    assert data(read(text)[0]) == [tally(RED)]


@pytest.mark.parametrize("header", ["dice_1,dice_2", "red,blue"])
def test_a_die_by_which_the_rows_are_sorted_is_kept(read, header):
    dice, account = read(lines(header.split(","), *sorted(PAIRS)))
    assert data(dice) == [list(rolls) for rolls in zip(*sorted(PAIRS), strict=True)]
    assert "by which the rows are sorted" in account.assumed[0]


def test_lettered_columns_are_dice_or_samples(read):
    text = lines(["sample", *"abcd"], *numbered(cut(RED, 4)))
    dice, account = read(text)
    assert data(dice) == [RED[start::4] for start in range(4)]
    assert "--layout samples" in account.assumed[0]
    assert data(read(text, layout="samples")[0]) == [RED]


def test_a_few_rolls_under_n_are_not_dropped_in_silence(read):
    _, account = read(beside("East,N", RED[:12], BLUE[:12]))
    assert "--columns East,N" in account.assumed[0]


def test_numbered_names_keep_their_numbers_before_a_colon(read):
    text = lines(["Die 1:", *RED, ","], ["Die 2:", *BLUE, ","], between=" ").replace(" ,", ",")
    assert data(read(text)[0]) == [RED, BLUE]


@pytest.mark.parametrize("corner", [[], ["die"]])
def test_faces_keep_their_numbers_between_spaces(read, corner):
    rows = [[*corner, *titles("Face ", 6)], ["red", *tally(RED)], ["blue", *tally(BLUE)]]
    assert data(read(lines(*rows, between=" "))[0]) == [tally(RED), tally(BLUE)]


@pytest.mark.parametrize(
    "form", ["1d20 ({})", "17, Ann, 1d20 ({})", "Ann rolled 1d20 (**{}**) + 5", "[{}] 1d20"]
)
def test_a_bot_s_log(read, form):
    (die,), _ = read("\n".join(map(form.format, D20)))
    assert (die.name, die.faces, die.rolls) == ("d20", 20, D20)


def test_a_bot_s_log_has_a_die_for_each_size_and_counts_dropped_dice(read):
    pairs = [f"Ann,2d6kh1 (~~{red}~~, {blue})" for red, blue in PAIRS]
    text = "\n".join([*pairs, "Bob,nice one", *(f"Bob,1d20 ({roll})" for roll in D20)])
    dice, account = read(text)
    assert data(dice) == [[roll for pair in PAIRS for roll in pair], D20]
    assert "line 121" in account.lines()[-1]
    assert [die.name for die in read(text, by=["1"])[0]] == ["Ann d6", "Bob d20"]


def test_rows_with_a_word_for_a_missing_date_are_no_summaries(read):
    dates = [f"2024-03-{n // 2 + 1:02}" for n in range(40)] + ["None"] * 80
    assert data(read(beside("date,red,blue", dates, RED, BLUE))[0]) == [RED, BLUE]


def test_a_few_totals_of_fate_dice_get_the_option_that_reads_them(read):
    text = lines(*cut([-3, 4, 3, -2, 2, 1], 1), *cut(FUDGE[:4], 1))
    with pytest.raises(LudoError, match="--roll 4dF"):
        read(text)
    assert read(text, roll="4dF")[0][0].rolls[:3] == [-3, 4, 3]


def test_rounds_that_start_again_for_each_die_are_no_counts(read):
    dice = {"red": [6, 4, 1, 2, 5], "blue": [3, 1, 1, 6, 5]}
    rows = [[n, name, roll] for name, rolls in dice.items() for n, roll in enumerate(rolls, 1)]
    assert data(read(lines(["round", "which", "face"], *rows))[0]) == list(dice.values())


def test_a_running_total_is_left_out_whatever_the_order_of_the_faces(read):
    rows = [[face, count, sum(tally(RED, face))] for face, count in FACES]
    assert data(read(lines(["face", "red", "Running"], *rows[::-1]))[0]) == [tally(RED)]


def test_a_remark_among_rolls_makes_no_bot_s_log(read):
    text = lines(["roll", "note"], [RED[0], "then 1d20 (18)"], *EACH[1:])
    assert data(read(text)[0]) == [RED]


def test_a_blank_between_spaces_does_not_shift_rolls_in_silence(read):
    rows = [["felt" * (n % 3 > 0), *pair] for n, pair in enumerate(PAIRS)]
    with pytest.raises(LudoError, match="line 2: cut at its spaces, it does not fit"):
        read(lines(["surface", "red", "blue"], *rows, between=" "))
