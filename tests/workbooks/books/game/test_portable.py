"""The portable template in a Calc with no add-in, against our formulas."""

import itertools

import numpy as np
import pytest
from pytest import approx

from ludosheet import game2x2_value, game_method, game_nash, game_saddles, game_value
from tests.support import calc
from tests.support.portable import refilled, ten_digits
from tests.support.workbooks import place_of, stored_values, template_fixture

template = template_fixture("game", portable=True)
IN_PORTUGUESE = """<?xml version="1.0"?>
<oor:items xmlns:oor="http://openoffice.org/2001/registry">
<item oor:path="/org.openoffice.Setup/L10N">
<prop oor:name="ooSetupSystemLocale" oor:op="fuse"><value>pt-BR</value></prop></item>
</oor:items>"""


def unlabelled(payoffs):
    return [[None] * (len(payoffs[0]) + 1), *([None, *row] for row in payoffs)]


def games():
    draw = np.random.default_rng(16)
    yield from ([[7]], [[3, 1, 2]], [[3], [9]], np.zeros((10, 10)), np.eye(10), -np.eye(10))
    yield [[0, -1, 1], [1, 0, -1], [-1, 1, 0]]
    yield [[99999998, 100000003], [100000003, 99999996]]
    yield [[3, -1, 5], [-2, 4, 5], [-1e9, 9, 9]]
    for k in range(96):
        shape = (10, 10) if k % 3 == 0 else draw.integers(2, 11, 2)
        game = [
            draw.integers(-1, 2, shape),
            draw.integers(-99, 100, shape),
            draw.uniform(0, 1, shape).round(3),
            draw.normal(size=shape) * 10.0 ** draw.integers(-6, 4),
        ][k % 4]
        yield game - game.T if k % 15 == 0 else game


def chances(rows, title, count):
    """The column of chances below the heading that starts a player's table."""
    start = [k for k, row in enumerate(rows) if row[:2] == ["Strategy", "Chance"]][title] + 1
    return np.array([row[1] for row in rows[start : start + count]])


def test_it_agrees_with_the_formulas(template):
    every = [np.array(game, float) for game in games()]
    cases = [{"game": unlabelled(game.tolist())} for game in every]
    names = ["best_value", "method", "saddles", "Larger, each strategy!A1:B45"]
    for game, found in zip(every, refilled(template, cases, names), strict=True):
        value, method = game_value(game), game_method(game)
        assert (found["check"], found["method"]) == ("OK", method), game
        assert found["best_value"] == ten_digits(value, least=0), game
        assert found["saddles"] == (len(game_saddles(game)) if method == "saddle" else 0)
        x, y = (chances(list(map(list, found[names[3]])), *side) for side in enumerate(game.shape))
        assert min(*x, *y) >= 0 and [x.sum(), y.sum()] == approx([1, 1])
        assert (game @ y).max() - (x @ game).min() <= 1e-10 * np.median(abs(game)) + 1e-13


def test_the_lesson_agrees_with_the_formula(template):
    draw = np.random.default_rng(2)
    every = [*draw.integers(-3, 4, (25, 2, 2)), *draw.normal(size=(10, 2, 2)), np.diag([1, 1e-11])]
    cases = [{"two_by_two": unlabelled(game.tolist())} for game in every]
    for game, found in zip(every, refilled(template, cases, ["two_by_two_worth"]), strict=True):
        assert found["two_by_two_worth"] == ten_digits(game2x2_value(game), least=0)


def test_a_game_of_wild_sizes_gets_the_right_value_or_none(template):
    draw = np.random.default_rng(3)
    every = draw.integers(-9, 10, (15, 8, 8)) * 10.0 ** draw.integers(-11, 11, (15, 8, 8))
    results = refilled(template, [{"game": unlabelled(g.tolist())} for g in every], ["best_value"])
    for game, found in zip(every, results, strict=True):
        solved = found["check"] == "OK"
        assert found["best_value"] == (ten_digits(game_value(game), least=0) if solved else "")
    assert any("cannot solve that game reliably" in found["check"] for found in results)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"game": None}, "There are no payoffs"),
        ({"game": unlabelled([[1, None], [3, 4]])}, "A payoff is missing"),
        ({"game": unlabelled([[None, None], [3, 4]])}, "A payoff is missing"),
        ({"game": unlabelled([[1, 2], ["x", 4]])}, "text or an error"),
        ({"game": [[None, "L", "R"], ["U", 1, None]]}, "A column has a label and no"),
        ({"game": unlabelled([[1, 0], [0, 1e-20]])}, "from 1E-12 to 1E+12"),
        ({"game": unlabelled([[1, 2], [46024, 4]])}, "looks like a date"),
        ({"Zero-sum, larger!L30": 1}, "There is room for 10 rows"),
    ],
)
def test_wrong_input_is_explained(template, changes, message):
    (found,) = refilled(template, [changes], ["best_value"])
    assert message in found["check"] and found["best_value"] == ""


def pairs_of(first, second):
    rows = zip(first, second, strict=True)
    return unlabelled([[f"{a:.15g}, {b:.15g}" for a, b in zip(*row, strict=True)] for row in rows])


def games_with_pairs():
    """Equilibria depend on the signs of four gains, so the first 81 are every kind of game."""
    draw = np.random.default_rng(25)
    for signs in itertools.product((-1, 0, 1), repeat=4):
        gains = np.reshape(signs, (2, 2)) * draw.integers(1, 9, (2, 2))
        base = draw.integers(-5, 6, (2, 2))
        yield np.array([base[0] + gains[0], base[0]]), np.array([base[1] + gains[1], base[1]]).T
    for scale in (1e-9, 1e-3, 1, 1e9) * 5:
        yield draw.integers(-999, 1000, (2, 2, 2)) / 100 * scale


def test_every_equilibrium_of_a_2x2_game_agrees_with_the_formula(template):
    every = [
        [[[float(f"{x:.15g}") for x in row] for row in each] for each in game]
        for game in games_with_pairs()
    ]
    table, words = place_of(template, "Pairs", "Row payoff", 4, 6, nth=1), "Equilibria!A1:A20"
    cases = [{"pairs": pairs_of(*game)} for game in every]
    results = refilled(template, cases, ["pairs_check", "equilibrium_count", table, words])
    for game, found in zip(every, results, strict=True):
        expected = game_nash(*game)[1:]
        assert (found["pairs_check"], found["equilibrium_count"]) == ("OK", len(expected)), game
        listed = found[table][: len(expected)]
        assert [row[0] for row in listed] == ten_digits([row[0] for row in expected], least=0)
        in_order = (sorted(rows, key=lambda row: tuple(row[2:])) for rows in (listed, expected))
        for own, theirs in zip(*in_order, strict=True):
            assert list(own) == ten_digits(list(theirs), least=0), game
        has_blends = any(len({row[k] for row in expected}) < len(expected) for k in (2, 4))
        assert (["Infinitely many"] in map(list, found[words])) == has_blends, game


def test_it_opens_on_the_prisoner_s_dilemma(template):
    cells = stored_values(template)
    first = [cells.get(("Equilibria", f"A{row}"), "") for row in range(1, 27)]
    assert "Defect, Defect" in first
    assert "Both would do better with “Cooperate”" in " ".join(" ".join(first).split())


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ([["1,2", "3,4"]], "each of the four cells"),
        ([["1,2", "3,4"], ["5,6", 7.8]], "does not hold two numbers"),
        ([["1,2", "3,4"], ["5,6", "1E+99, 0"]], "from 1E-12 to 1E+12"),
    ],
)
def test_wrong_pairs_are_explained(template, cells, message):
    names = ["pairs_check", "equilibrium_count"]
    (found,) = refilled(template, [{"pairs": unlabelled(cells)}], names)
    assert message in found["pairs_check"] and found["equilibrium_count"] == ""


def test_pairs_do_not_pass_for_decimals_in_portuguese(template, tmp_path):
    settings = tmp_path / "profile/user/registrymodifications.xcu"
    settings.parent.mkdir(parents=True)
    settings.write_text(IN_PORTUGUESE)
    as_numbers = unlabelled([[2.1, 0], [0, 1.2]])  # what typing 2,1 and 0,0 gives there
    typed = {
        "game": as_numbers,
        "two_by_two": as_numbers,
        "pairs": unlabelled([["2,1", "0,0"], ["0,0", "0,5; 2"]]),
    }
    meant = {"game_decimals": "yes", "two_by_two_decimals": "yes"}
    office = calc.Calc(tmp_path)
    try:
        shipped, asked, told = (office.open(template, x) for x in ({}, typed, typed | meant))
    finally:
        office.close()
    for check in ("check", "two_by_two_check"):
        assert "could be a pair" in asked.named(check)
        assert shipped.named(check) == told.named(check) == "OK"
    assert told.named("best_value") == approx(game_value([[2.1, 0], [0, 1.2]]))
    assert asked.named("equilibrium_count") == 3
    assert "They get 0,5 and 2." in " ".join(asked.text.split())
