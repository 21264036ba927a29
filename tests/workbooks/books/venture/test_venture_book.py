import json
from string import digits

import pytest

from tests.support.calc import recalculated
from tests.support.workbooks import template_fixture

template = template_fixture("venture")


@pytest.mark.parametrize("live", [[], ["--live"]])
def test_the_report_answers_both_questions(cli, live):
    found = json.loads(cli("report", "venture", "--buys", "9", "--json", *live).out)
    assert found["venture_value"]["exact"] == 2.375
    assert found["mean_treasure"]["recurrence"] == pytest.approx(1.427020202020202)
    assert found["chance_of_8_coins"] == pytest.approx(25 / 143)
    assert found["best_split"]["mean"]["golds"] == 3
    assert (
        min(found["turns"], key=lambda order: order["mean"])["priority"]
        == "Province Gold Venture Silver"
    )


@pytest.mark.parametrize(
    ("options", "status", "words"),
    [
        (["--coppers", "0"], 0, "With only Ventures for treasure"),
        (["--ventures", "0"], 0, "A first one would be worth 2.00 coins"),
        (["--priority", "Province Gold Silver"], 0, "Your own order takes 16.8"),
        (["--priority", "Gold Silver"], 1, "can never win"),
        (["--coppers", "0", "--ventures", "0"], 1, "The deck has no treasure"),
        (["--golds", "-1"], 1, "Golds: give a whole number from 0"),
    ],
)
def test_the_report_on_unusual_options(cli, options, status, words):
    done = cli("report", "venture", *options)
    assert done.status == status
    assert words in done.out + done.err


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"golds": 2, "coppers": 3, "model": "exact"}, "9.25"),
        ({"ventures": 8, "coppers": 0, "others": 10, "priority": None}, "97.1% of the time"),
        ({"golds": 40, "hand": 20, "priority": "Province Gold Silver"}, "order takes 16.8"),
    ],
)
def test_changed_inputs_give_new_answers_in_calc(template, changes, words):
    result = recalculated(template, changes)
    assert (result.named("check"), result.errors) == ("OK", {})
    assert words in result.text
    chances = [
        cell
        for (sheet, at), cell in result.cells.items()
        if sheet == "Hand" and at.rstrip(digits) == "B"
    ]
    assert sum(chances[-26:]) == pytest.approx(1)


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"ventures": None, "coppers": None, "model": None}, "Ventures: give a whole number"),
        ({"golds": "two"}, "Golds: give a whole number"),
        ({"ventures": 0, "coppers": 0}, "no treasure"),
        ({"model": "best"}, "pick recurrence or exact"),
        ({"priority": "Province Smithy"}, "not a card"),
        ({"Turns!B37": "Gold"}, "beside your buying order"),
    ],
)
def test_wrong_inputs_are_named_and_leave_no_errors_in_calc(template, changes, words):
    result = recalculated(template, changes)
    assert words in result.named("check")
    assert not result.errors
