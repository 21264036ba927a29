import random

import pytest

import ludosheet
from tests.support.portable import refilled, ten_digits
from tests.support.workbooks import place_of, template_fixture

template = template_fixture("odds", portable=True)

EDGES = [
    (1, 0.5, 1, 0),
    (1, 0.999, 100, 100),
    (0.5, 0.5, 2, 3),
    (0.5, 0.75, 1, 2),
    (0.1, 0.19, 1, 2),
    (0.9, 0.9999, 1, 4),
    (0.999999, 0.999999999999, 100, 99),
    (1e-12, 0.95, 1, 10**12),
    (1e-12, 0.01, 1, 1),
    (1e-9, 0.9, 7, 10**9),
    (0.5, 0.9, 100, 10**12),
    (0.001, 0.9, 100, 100),
]


def cases():
    rng = random.Random(16)

    def rate():
        return rng.choice(
            [1 / rng.randint(1, 100), round(rng.uniform(0.01, 1), 2), 10 ** -rng.uniform(0, 7)]
        )

    def question():
        p, copies = rate(), rng.choice([1, 1, 2, 7, rng.randint(1, 100)])
        target = rng.choice([0.01, 0.5, 0.999999, round(rng.uniform(0.01, 0.99), 3)])
        return p, target, copies, int(copies / p * rng.uniform(0, 2.5))

    for each in [*EDGES, *(question() for _ in range(100))]:
        loot = [
            [
                "Item",
                rng.choice([1, rate()]),
                rng.choice([None, 2, 6, int(10 ** rng.uniform(0, 5))]),
            ]
            for _ in range(5)
        ]
        yield dict(
            zip(["rate", "target", "copies", "rolls"], each, strict=True), loot=loot, no_dates="yes"
        )


def test_refills_equal_our_formulas(template):
    asked = list(cases())
    targets, thumbs, curve, rough, runs = places = [
        place_of(template, "Odds", "Target", 4, 3),
        place_of(template, "Lessons", "Target for your drop", 4, 3),
        place_of(template, "Players", "By roll", 27, 4),
        place_of(template, "Workings", "Rolls", 27, 2),
        place_of(template, "Loot", "Runs for one item", 15, 2),
    ]
    for case, found in zip(asked, refilled(template, asked, ["chance", *places]), strict=True):
        rate, target, copies = case["rate"], case["target"], case["copies"]
        assert found["check"] == "OK", case
        assert found["chance"] == ten_digits(ludosheet.cumprob(rate, case["rolls"], copies), 1e-300)
        for level, needed, reached in found[targets]:
            assert needed == ten_digits(ludosheet.cumprob_rolls(rate, level, copies)), case
            assert reached == ten_digits(ludosheet.cumprob(rate, needed, copies)), case
        for level, _, thumb in found[thumbs]:
            assert thumb == ten_digits(ludosheet.cumprob_rolls(rate, level, copies, "continuous"))
        for rolls, _, _, chance in found[curve]:
            assert chance == ten_digits(ludosheet.cumprob(rate, rolls, copies)), case
        for rolls, thumb in found[rough]:
            assert thumb == ten_digits(ludosheet.cumprob(rate, rolls, copies, "continuous")), case
        for (_, share, items), (one, every) in zip(case["loot"], found[runs], strict=False):
            each = share / (items or 1)
            assert one == ten_digits(ludosheet.cumprob_rolls(each, target)), case
            assert every == ten_digits(ludosheet.cumprob_set_rolls(each, target, items or 1)), case


def test_it_reads_rates_as_players_type_them(template):
    rates = {
        **dict.fromkeys(["1 in 5000", "1/5,000", "1 IN 5.000", " 1 / 5 000", "0.02%"], 1 / 5000),
        **dict.fromkeys(["0,02 %", "0.0002", "2E-4", 0.0002], 1 / 5000),
        **{"1/6": 1 / 6, "3/128": 3 / 128, "1/25.6": 1 / 25.6, "1/25,6": 1 / 25.6, "100%": 1},
        **{"1/1,365.33": 1 / 1365.33, "1/1.365,33": 1 / 1365.33, "1/1,048,576": 2**-20},
    }
    wrong = ["5", "5000", "1:20", "1/2/2024", "1/3-4", "1/5k", "1/0", "1/", "5%/2", "1/273.067"]
    wrong += ["1,000/5,000", "-5%", "often"]
    cases = [{"typed_rate": text, "typed_loot": [["Gem", text]]} for text in [*rates, *wrong]]
    found = refilled(template, cases, ["rate", "loot"])
    for (text, rate), each in zip(rates.items(), found, strict=False):
        assert (each["rate"], each["loot"][0][1]) == (ten_digits(rate), ten_digits(rate)), text
    for text, each in zip(wrong, found[len(rates) :], strict=True):
        assert each["check"].startswith("Rate: give a chance such as"), text


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"copies": 101}, "up to 100 copies. The template odds.xlsx"),
        ({"target": 0.001, "typed_loot": [["Armour", "25%", 4]]}, "a target of 1% or more"),
        ({"rate": 1e-12, "target": 1e-14, "copies": 50, "loot": None}, "too extreme"),
        ({"loot": [["Dust", 1e-12, 1000]]}, "Loot: a rate is too small"),
        ({"rate": "often"}, "Rate: give a chance"),
        ({"rolls": 46_024}, "looks like a date"),
        ({"loot": [["Sword", "often"]]}, "Loot, row 1: give a rate"),
        ({"Loot!E12": 5}, "outside the yellow cells"),
    ],
)
def test_past_its_capacity_it_shows_no_answer(template, changes, words):
    (found,) = refilled(template, [changes], ["chance"])
    assert (words in found["check"], found["chance"]) == (True, ""), found
