import random

import pytest

import ludosheet
from tests.support.portable import refilled, ten_digits
from tests.support.workbooks import place_of, template_fixture

template = template_fixture("venture", portable=True)

NAMES = "ventures", "golds", "coppers", "silvers", "others", "hand"
EDGES = [
    (0, 0, 1, 0, 0, 1),
    (1, 0, 0, 0, 0, 5),
    (20, 0, 0, 0, 100, 20),
    (20, 100, 100, 100, 100, 20),
    (20, 20, 0, 0, 0, 20),
    (20, 19, 0, 0, 0, 20),
    (0, 100, 0, 0, 0, 20),
    (10, 0, 1, 0, 3, 5),
    (3, 1, 1, 1, 1, 20),
    (0, 0, 1, 0, 100, 1),
]


def cases():
    rng = random.Random(16)

    def deck():
        piles = [rng.randint(0, rng.choice([1, 8, 8, 100])) for _ in range(4)]
        return rng.randint(1, 20), *piles, rng.choice([5, rng.randint(1, 20)])

    for each in [*EDGES, *(deck() for _ in range(100))]:
        model = rng.choice(["exact", "recurrence"])
        yield dict(zip(NAMES, each, strict=True), model=model, buys=rng.choice([1, 9, 14, 100]))


def test_refills_equal_our_formulas(template):
    asked = list(cases())
    totals, table = (
        place_of(template, "Hand", "Coins", 26, 3),
        place_of(template, "Treasure", "0 Golds", 11, 11),
    )
    splits = [place_of(template, "Best buys", "Buys", 10, 4, nth) for nth in range(2)]
    wanted = ["mean_coins", "province_chance", "Answer!A4:A40", totals, table, *splits]
    for case, found in zip(asked, refilled(template, asked, wanted), strict=True):
        deck = [case[name] for name in NAMES]
        assert found["check"] == "OK", case
        assert found["mean_coins"] == ten_digits(ludosheet.venture_coins(*deck)), case
        assert found["province_chance"] == ten_digits(ludosheet.venture_prob(8, *deck), 0), case
        for coins, _, at_least in found[totals]:
            assert at_least == ten_digits(ludosheet.venture_prob(coins, *deck), 0), case
        if case["coppers"] + case["silvers"]:
            expected = ludosheet.venture_table(11, 11, *deck[2:4], case["model"])
            assert found[table] == [ten_digits(list(row)) for row in expected], case
        for goal, place in zip(["mean", "recurrence"], splits, strict=True):
            for buys, *split in found[place]:
                assert split == ten_digits(
                    list(ludosheet.venture_best(buys, goal, *deck[2:])[0])
                ), case
        golds, _, _ = ludosheet.venture_best(case["buys"], "mean", *deck[2:])[0]
        text = " ".join(line for (line,) in found["Answer!A4:A40"])
        assert f" is {golds} Gold" in text, case


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"ventures": 21}, "up to 20 Ventures. The template venture.xlsx"),
        ({"golds": 46_024}, "Golds: give a whole number"),
        ({"ventures": 0, "coppers": 0}, "no treasure"),
        ({"Draws!D6": 1}, "do not add up"),
    ],
)
def test_past_its_capacity_it_shows_no_answer(template, changes, words):
    (found,) = refilled(template, [changes], ["mean_coins"])
    assert (words in found["check"], found["mean_coins"]) == (True, ""), found
