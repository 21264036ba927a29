import math
import random
import subprocess
from fractions import Fraction
from operator import mul

import numpy as np
import pytest

from ludosheet import game_nash, game_value
from ludosheet.core.games.equilibria import cuts, vertices
from ludosheet.core.games.rationals import simple_ratio
from tests.core.games.oracles import lrsnash_input, small_games
from tests.support.programs import require


def by_lrsnash(first, second, folder):
    """Its output has groups of column mixes (2), each followed by the row mixes (1) that fit."""
    path = folder / "game.txt"
    path.write_text(lrsnash_input(first, second))
    printed = subprocess.run([require("lrsnash"), path], capture_output=True, text=True, check=True)
    found, waiting = set(), []
    for line in printed.stdout.splitlines():
        if line[:2] in ("1 ", "2 "):
            *mix, payoff = map(Fraction, line.split()[1:])
            if line[0] == "2":
                waiting.append((payoff, mix))
            else:
                found |= {(pay, payoff, *mix, *columns) for pay, columns in waiting}
                waiting = []
    return sorted((list(map(float, equilibrium)) for equilibrium in found), reverse=True)


def pairs(count, sizes, seed):
    draw = random.Random(seed)
    for _ in range(count):
        m, n, top = draw.choice(sizes), draw.choice(sizes), draw.choice([1, 2, 4, 99])
        yield [[[draw.randint(1, 1 + top) for _ in range(n)] for _ in range(m)] for _ in "ab"]


@pytest.mark.parametrize(
    ("count", "sizes"), [(600, [1, 2, 3, 4, 5]), (60, [6, 7, 8]), (3, [11]), (12, [3, 9])]
)
def test_equilibria_agree_with_lrsnash(tmp_path, count, sizes):
    for first, second in pairs(count, sizes, seed=count):
        assert game_nash(first, second)[1:] == by_lrsnash(first, second, tmp_path)


@pytest.mark.parametrize(("game", "count"), [(np.eye(8), 255), (np.zeros((8, 8)), 64)])
def test_games_with_many_equilibria(game, count):
    assert len(game_nash(game, game)) - 1 == count


def test_every_equilibrium_of_a_zero_sum_game_pays_its_value():
    for game in small_games(200):
        value = game_value(game)
        assert {(a, b) for a, b, *_ in game_nash(game, -np.array(game))[1:]} == {(value, -value)}


def test_thirds_tie_as_whole_numbers_do():
    for first, second in pairs(100, [3, 4], seed=5):
        thirds = game_nash(np.array(first) / 3, (np.array(second) - 3) / 7)
        assert [row[2:] for row in thirds] == [row[2:] for row in game_nash(first, second)]


def test_fourteen_a_side_agrees_with_lrsnash(tmp_path):
    first, second = np.random.default_rng(14).integers(1, 100, (2, 14, 14))
    assert game_nash(first, second)[1:] == by_lrsnash(first, second, tmp_path)


def test_more_strategies_than_bits_in_a_word(tmp_path):
    first, second = np.random.default_rng(2).integers(1, 1000, (2, 2, 64))
    assert game_nash(first, second)[1:] == by_lrsnash(first, second, tmp_path)


@pytest.mark.parametrize("shape", [(2, 190), (190, 2), (3, 90)])
def test_a_long_thin_game(tmp_path, shape):
    first, second = np.random.default_rng(3).integers(1, 10_000, (2, *shape))
    assert game_nash(first, second)[1:] == by_lrsnash(first, second, tmp_path)


def test_simple_fractions_are_the_nearest_with_a_small_denominator():
    draw = random.Random(7)
    for _ in range(3000):
        fraction = Fraction(draw.randint(-(10**5), 10**5), int(10 ** draw.uniform(0, 7)))
        number = draw.choice([float(fraction), draw.uniform(-9, 9) * 10 ** draw.randint(-30, 14)])
        largest = int(math.sqrt(1e-6 / max(math.ulp(number), 1e-18)))
        near = Fraction(number).limit_denominator(max(largest, 1))
        expected = near if float(near) == number else Fraction(repr(number))
        assert Fraction(*simple_ratio(number)) == expected


AWKWARD = {
    "few payoffs": lambda draw: draw.randint(1, 3),
    "ties among larger numbers": lambda draw: draw.choice([1, 40, 41, 80, 120]),
    "ties among long numbers": lambda draw: draw.randint(1, 3) * (10**9 + 7),
    "ties but for the last digit": lambda draw: draw.randint(1, 3) * 10**15 + draw.randint(0, 1),
    "near ties": lambda draw: draw.randint(1, 3) * 10**7 + draw.randint(0, 9),
    "nearly equal": lambda draw: 10**6 + draw.randint(0, 5),
    "wild sizes": lambda draw: draw.randint(1, 9) * 10 ** draw.randint(0, 12),
    "past the range of doubles": lambda draw: draw.randint(1, 9) * 10 ** draw.choice([0, 200, 400]),
}


@pytest.mark.parametrize("kind", AWKWARD)
def test_doubles_find_the_vertices_that_whole_numbers_do(kind):
    draw = random.Random(kind)
    for _ in range(25):
        height, width = draw.randint(1, 7), draw.randint(1, 7)
        matrix = [[AWKWARD[kind](draw) for _ in range(width)] for _ in range(height)]
        matrix += draw.choices(matrix, k=draw.randint(0, 1))
        assert set(cuts.by_cutting(matrix)) == set(vertices.one_by_one(matrix))


@pytest.mark.parametrize("kind", AWKWARD)
def test_every_slack_lies_within_its_bound(kind):
    draw = random.Random(kind)
    polytope = cuts._Polytope([[AWKWARD[kind](draw) for _ in range(6)] for _ in range(9)])
    while polytope.waiting:
        for k, basis in enumerate(polytope.bases.tolist()[1:], 1):  # the origin is first
            weights, determinant = vertices.coordinates(polytope.matrix, basis)
            for at, i in enumerate(polytope.waiting):
                exact = 1 - Fraction(sum(map(mul, polytope.matrix[i], weights)), determinant)
                assert abs(Fraction(polytope.slacks[at, k]) - exact) <= 2 * polytope.errors[at, k]
        polytope.cut()


def test_strategies_that_are_never_best_do_not_swell_the_work():
    """The weak rows alone would make millions of vertices."""
    weak = np.random.default_rng(4).integers(1, 100, (40, 18))
    strong = 1 + 2000 * np.eye(18, dtype=int)[:3] + 100 * (np.arange(18) > 2)
    matrix = np.vstack([weak, strong]).tolist()
    assert set(cuts.by_cutting(matrix)) == set(vertices.one_by_one(matrix))
