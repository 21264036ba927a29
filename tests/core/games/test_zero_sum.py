import itertools
import random
import statistics
import subprocess
import sys
from fractions import Fraction

import nashpy
import numpy as np
import pytest
from pytest import approx

import ludosheet
from ludosheet import game2x2_solve, game2x2_value, game_col, game_row, game_solve, game_value
from ludosheet.core import cache
from ludosheet.core.games.zero_sum import simplex
from tests.core.games.oracles import (
    guarantees,
    optimal_corners,
    parts,
    proven,
    small_games,
    swapped,
    typed,
)
from tests.support.paths import ROOT

KUHN = np.loadtxt(ROOT / "examples/kuhn-poker.csv", delimiter=",")


def solved(game):
    return parts(game_solve(game), len(game))


def close(expected, rel=1e-11):
    return approx(np.array(expected, dtype=float), rel=rel, abs=0)


def assert_optimal(game, tolerance=1e-12):
    value, x, y = solved(game)
    assert min(x + y) >= 0 and [sum(x), sum(y)] == close([1, 1], 1e-13)
    assert [(x @ np.array(game)).min(), (np.array(game) @ y).max()] == approx(
        [value] * 2, abs=tolerance
    )
    return value


def test_two_by_two_is_correctly_rounded_at_every_scale():
    draw = random.Random(1)
    for _ in range(1500):
        offset, powers = draw.choice([0, 0, 1e8, -1e12]), draw.choice([1, 20, 300])
        four = [
            offset + float(f"{draw.randint(-99, 99)}e{draw.randint(-powers, powers)}")
            for _ in range(4)
        ]
        game = [four[:2], four[2:]]
        value, corners = optimal_corners(typed(game))
        table = dict(game2x2_solve(*four))
        assert game2x2_value(*four) == game_value(game) == table["Value"] == float(value)
        if table["Method"] == "mixed":
            assert [table["Column 1"], table["Column 2"]] == list(map(float, corners[0]))
            assert table["Row 2"] == float(optimal_corners(swapped(typed(game)))[1][0][1])


def test_saddle_points_come_in_reading_order_and_the_first_is_played():
    for game in small_games(1500, most=4):
        expected = [
            [i + 1, j + 1]
            for i, row in enumerate(game)
            for j, payoff in enumerate(row)
            if payoff == min(row) == max(other[j] for other in game)
        ]
        table = dict(game_solve(game))
        assert table["Method"] == ludosheet.game_method(game) == ("saddle" if expected else "mixed")
        assert table["Maximin"] == ludosheet.game_maximin(game) == np.min(game, axis=1).max()
        assert table["Minimax"] == ludosheet.game_minimax(game) == np.max(game, axis=0).min()
        first = [table["Saddle row"], table["Saddle column"]]
        if expected:
            assert ludosheet.game_saddles(game) == expected and first == expected[0]
            assert game_row(game, first[0]) == game_col(game, first[1]) == 1
        else:
            assert first == ["", ""]


def test_fractions_close_the_duality_gap_and_doubles_agree_with_them():
    for game in small_games(2500, most=11):
        value, x, y = parts(game_solve(game, True), len(game))
        value, x, y = Fraction(value), list(map(Fraction, x)), list(map(Fraction, y))
        assert sum(x) == sum(y) == 1 and min(x + y) >= 0
        assert guarantees(game, x, y) == (value, value)
        ours, rows, columns = solved(game)
        assert np.array([ours, *rows, *columns]) == close([value, *x, *y])


def test_shift_scale_transpose_and_permutation():
    draw = random.Random(2)
    for game in small_games(400, most=10, seed=2):
        value, matrix = Fraction(game_solve(game, True)[1][1]), np.array(game)
        assert game_value(matrix + 1e12) == close(value + 10**12, 1e-15)
        x, y = solved(matrix + 1e12)[1:]
        assert guarantees(game, x, y) == approx((value, value), abs=1e-11)
        for power in (-300, -10, 160):
            scaled = [[float(f"{payoff}e{power}") for payoff in row] for row in game]
            assert game_value(scaled) == close(value * Fraction(10) ** power)
        assert game_value(swapped(game)) == close(-value)
        rows, columns = (draw.sample(range(size), size) for size in matrix.shape)
        assert game_value(matrix[rows + rows[:1]][:, columns]) == close(value)


@pytest.mark.parametrize("size", [2, 3, 7, 12, 40, 150])
@pytest.mark.parametrize("powers", [[-20], [20], [-100, -40, 7, 100]])
def test_diagonal_games_keep_their_tiniest_chances(size, powers):
    diagonal = ([Fraction(10) ** power for power in powers] + [Fraction(1)] * size)[:size]
    value = 1 / sum(1 / entry for entry in diagonal)
    ours, x, y = solved(np.diag([float(entry) for entry in diagonal]))
    assert np.array([ours, *x, *y]) == close([value, *[value / entry for entry in diagonal] * 2])


def uneven_games(size, seed):
    draw = np.random.default_rng(seed)
    base = draw.uniform(0.1, 1, (size, size)).round(6)
    small = np.arange(size) < size // 2
    yield base * 10.0 ** draw.integers(-15, 15, (size, size))
    yield (base - 0.5) * 10.0 ** draw.integers(-8, 8, (size, 1))
    yield np.where(draw.random((size, size)) < 0.1, -1e15, base)
    yield np.where(np.equal.outer(small, small), base, 0) * np.where(small, 1e-20, 1)
    yield base.round(3) + 1e11
    yield (base - 0.55) * 2 * 1.7e308


@pytest.mark.parametrize(("size", "seeds"), [(4, 20), (8, 12), (24, 2), (44, 1)])
def test_payoffs_of_very_different_sizes(size, seeds):
    for seed in range(seeds):
        for game in uneven_games(size, seed):
            ours, rows, columns = solved(game)
            value, x, y = proven(game, rows, columns)
            assert np.array([ours, *rows, *columns]) == close([value, *x, *y])


@pytest.mark.parametrize("size", [8, 60])
def test_a_tiny_value_from_ordinary_payoffs_is_not_taken_for_zero(size):
    weights = [(10 ** (k + 1) - 1) // 9 for k in range(size)]
    assert game_value(np.eye(size) - 10 * np.eye(size, k=1)) == close(Fraction(1, sum(weights)))


@pytest.mark.parametrize("size", [3, 9, 61])
def test_a_tiny_edge_in_a_fair_game_is_found(size):
    steps = np.subtract.outer(range(size), range(size)) % size
    game = np.where(steps == 0, 1e-20, np.where(steps % 2, 1, -1))
    assert game_value(game) == close(1e-20 / size)


def test_long_mixes_keep_the_digits_of_their_rarest_chances():
    worst = []
    for game in np.random.default_rng(7).uniform(-1, 1, (21, 50, 50)).round(5):
        _, x, y = parts(game_solve(game), 50)
        _, rows, columns = proven(game, x, y)
        pairs = zip([*x, *y], [*rows, *columns], strict=True)
        worst.append(max(abs(Fraction(ours) / true - 1) for ours, true in pairs if true))
    assert statistics.median(worst) < 6e-14  # any one game varies with the processor


def test_large_degenerate_games():
    draw = np.random.default_rng(3)
    tournament = np.triu(draw.choice([-1, 1], (150, 150)), 1)
    assert assert_optimal(tournament - tournament.T) == 0
    assert assert_optimal(KUHN) == -1 / 3
    part = draw.uniform(-1, 1, (60, 70))
    assert assert_optimal(np.tile(part, (2, 2))) == close(game_value(part))
    troops = np.array([c for c in itertools.product(range(16), repeat=3) if sum(c) == 15])
    assert assert_optimal(np.sign(troops[:, None] - troops).sum(axis=2) / 3) == 0
    places = np.linspace(0, 1, 120)
    assert assert_optimal(abs(np.subtract.outer(places, places))) == approx(0.5)
    assert_optimal(np.exp(-30 * np.subtract.outer(places, places) ** 2))


@pytest.mark.parametrize("shape", [(10, 10), (2, 300), (300, 3), (90, 120)])
def test_random_games_agree_with_nashpy(shape):
    game = np.random.default_rng(4).normal(size=shape)
    x, y = nashpy.Game(game).linear_program()
    assert np.ravel(game_row(game)) == approx(x, abs=1e-7)
    assert game_col(game)[0] == approx(y, abs=1e-7)


@pytest.mark.parametrize("size", [8, 45])
def test_a_wrong_proposal_is_caught(monkeypatch, size):
    game = np.random.default_rng(5).integers(-999, 999, (size, size))
    game[:2, :2] = [[900, -800], [-700, 950]]
    right = game_value(game)
    cache.clear()
    wrong = simplex.Basis(list(range(size)), list(range(size)), 2)
    monkeypatch.setattr(simplex, "best_basis", lambda *_: wrong)
    assert game_value(game) == close(right)


def test_a_small_game_loads_neither_numpy_nor_scipy():
    code = (
        "import sys; from ludosheet.cli import main;"
        "main(['eval', '=GAME2X2_VALUE(3,0,0,1)', '=GAME_SOLVE({3,-1,0;-2,4,1})']);"
        "sys.exit(bool({'numpy', 'scipy'} & set(sys.modules)))"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert done.returncode == 0 and "0.75" in done.stdout
