"""The portable template, refilled in a Calc with no add-in, against our formulas."""

import itertools
import random

import openpyxl
import pytest

from ludosheet import roll_mean, roll_prob, roll_quantile, roll_sd, roll_versus
from tests.support.portable import refilled, ten_digits
from tests.support.workbooks import template_fixture

template = template_fixture("roll", portable=True)

INPUTS = ("dice_count", "sides", "keep", "keep_end", "plus")
SHARES = (0.05, 0.25, 0.5, 0.75, 0.95)


def under(path, sheet, header, height, width):
    """The range below the first cell that holds a header."""
    rows = openpyxl.load_workbook(path, data_only=True)[sheet]
    cell = next(cell for row in rows for cell in row if cell.value == header)
    return f"{sheet}!{cell.offset(1, 0).coordinate}:{cell.offset(height, width - 1).coordinate}"


def case(first, second, target):
    names = [*INPUTS, *(f"{name}_2" for name in INPUTS), "target"]
    return dict(zip(names, [*first, *second, target], strict=True))


def notation(count, sides, keep, end, plus):
    return f"{count}d{sides}k{end[0]}{keep or count}+{plus or 0}"


def rolls():
    draw, ends = random.Random(0), ("highest", "lowest")
    yield from itertools.product((1, 10), (1, 2, 20), (None, 1, 9), ends, [None])
    while True:
        keep, plus = draw.choice([None, *range(1, 11)]), draw.choice([None, -7, 3, 20, 1000, -1000])
        yield draw.randint(1, 10), draw.randint(1, 20), keep, draw.choice(ends), plus


def test_refills_agree_with_our_formulas(template):
    draw, listed = random.Random(1), list(itertools.islice(rolls(), 110))
    pairs = list(zip(listed, draw.sample(listed, len(listed)), strict=True))
    targets = [
        roll_quantile(notation(*first), draw.choice([0, 1, draw.random()]))
        + draw.choice([0, 0, 1, -0.5])
        for first, _ in pairs
    ]
    ranges = [
        under(template, "Rolls", "Mean", 2, 8),
        under(template, "Versus", "3d6", 2, 2),
        under(template, "Versus", "The chance of a tie", 2, 3),
        under(template, "Totals", "Total", 101, 7),
    ]
    cases = [case(*pair, target) for pair, target in zip(pairs, targets, strict=True)]
    results = refilled(template, cases, ["chance", "step", "shown", *ranges])
    for pair, target, result in zip(pairs, targets, results, strict=True):
        both = [notation(*roll) for roll in pair]
        figures, wins, (_, (_, _, tie)), totals = (result[each] for each in ranges)
        assert result["check"] == "OK", both
        assert result["chance"] == ten_digits(roll_prob(both[0], target), 0), both
        for dice, row in zip(both, figures, strict=True):
            quantiles = [roll_quantile(dice, share) for share in SHARES]
            true = [roll_mean(dice), roll_prob(dice, target), roll_sd(dice), *quantiles]
            assert row == ten_digits(true), dice
        assert [wins[0][1], tie, wins[1][0]] == ten_digits(roll_versus(*both)[0], 0), both
        for total, *chances in totals[: int(result["shown"])]:
            at_least = [roll_prob(dice, total) for dice in both]
            beyond = [roll_prob(dice, total + result["step"]) for dice in both]
            assert chances[4:] == ten_digits(at_least, 0), both
            assert chances[:2] == ten_digits([a - b for a, b in zip(at_least, beyond, strict=True)])


@pytest.mark.parametrize(
    ("changes", "message", "means"),
    [
        ({"dice_count_2": None}, "OK", [15869 / 1296, ""]),
        (
            {"dice_count": 11},
            "Roll 1, Dice: give a whole number from 1 to 10. For larger",
            ["", 13],
        ),
        ({"sides_2": 100}, "Roll 2, Sides of each die", [15869 / 1296, ""]),
        ({"keep": "all", "plus_2": 0.5}, "Roll 1, Dice to keep", ["", ""]),
        ({"dice_count": None}, "Roll 1, Dice", ["", 13]),
        ({"keep_end": "best"}, "Roll 1, Keep the", ["", 13]),
        ({"target": "high"}, "Total to reach", [15869 / 1296, 13]),
    ],
)
def test_a_wrong_roll_has_no_answer_and_blanks_no_other(template, changes, message, means):
    column = under(template, "Rolls", "Mean", 2, 1)
    both = case((4, 6, 3, "highest", None), (2, 6, None, "highest", 6), 15)
    (result,) = refilled(template, [both | changes], [column])
    assert result["check"].startswith(message)
    assert [mean for (mean,) in result[column]] == pytest.approx(means)


def test_damaged_workings_show_no_answer(template):
    cell = under(template, "Counting 1", "0 less", 1, 1).partition(":")[0]
    (result,) = refilled(template, [{cell: 2}], ["chance"])
    assert result["check"].startswith("The counts of roll 1 do not add up")
    assert result["chance"] == ""
