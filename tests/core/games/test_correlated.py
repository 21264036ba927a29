import numpy as np
import pytest
from pytest import approx

from ludosheet import game_correlated, game_nash
from ludosheet.core.games.equilibria import correlated, dual_simplex
from ludosheet.core.numerics import linear_programs
from tests.core.games.oracles import correlated_by_highs, correlated_corner, temptations


def rivals(seed, m, n, top=99):
    """Opposed enough that a single cell is seldom the answer."""
    first, second = np.random.default_rng(seed).integers(0, top + 1, (2, m, n))
    return first, second // 2 - first


@pytest.mark.parametrize("top", [2, 99])
@pytest.mark.parametrize(("m", "n"), [(1, 1), (1, 4), (2, 2), (3, 4), (5, 5), (7, 4), (12, 12)])
def test_it_is_an_equilibrium_with_the_total_of_a_plain_linear_program(m, n, top):
    for seed in range(8 if m < 12 else 2):
        first, second = rivals(seed, m, n, top)
        chances = np.array(game_correlated(first, second))
        assert chances.shape == (m, n) and chances.min() >= 0 and chances.sum() == approx(1)
        assert all(gains @ chances.ravel() < 1e-13 for gains in temptations(first, second))
        total = (chances * (first + second)).sum()
        assert total == approx(correlated_by_highs(first, second), abs=1e-7)


def test_no_nash_equilibrium_has_a_greater_total():
    for seed in range(30):
        first, second = rivals(seed, 3, 3, 5)
        total = (game_correlated(first, second) * (first + second)).sum()
        assert total >= max(a + b for a, b, *_ in game_nash(first, second)[1:]) - 1e-12


def test_the_only_best_corner_is_correctly_rounded():
    for seed in range(6):
        first, second = rivals(seed, 7, 8)
        chances = game_correlated(first, second)
        exact, _ = correlated_corner(first, second, chances)
        assert [*np.ravel(chances)[list(exact)]] == [float(chance) for chance in exact.values()]


def test_forbidden_cells_do_not_blur_the_rest(monkeypatch):
    for seed in range(4):
        first, second = rivals(seed, 6, 6)
        first[np.random.default_rng(seed).random((6, 6)) < 0.1] = -(10**9)
        refined = correlated.best(first.astype(float).tolist(), second.astype(float).tolist())
        with monkeypatch.context() as patch:
            patch.setattr(correlated, "_ALWAYS_EXACT", 36)
            exact = correlated_corner(first, second, game_correlated(first, second))[1]
        assert correlated_corner(first, second, refined)[1] == exact


def test_a_wrong_proposal_is_not_returned(monkeypatch):
    solve, quick = linear_programs.minimise, dual_simplex.best_corner
    monkeypatch.setattr(dual_simplex, "best_corner", lambda worth, gains: quick(worth[::-1], gains))
    monkeypatch.setattr(
        linear_programs, "minimise", lambda costs, *more, **rest: solve(0 * costs, *more, **rest)
    )
    first, second = rivals(77, 6, 5)
    total = (game_correlated(first, second) * (first + second)).sum()
    assert total == approx(correlated_by_highs(first, second))


@pytest.mark.parametrize("top", [2, 9, 99])
def test_the_quick_corner_is_the_one_that_highs_finds(monkeypatch, top):
    games = [
        [each.astype(float).tolist() for each in rivals(seed, 6, 7, top)] for seed in range(20)
    ]
    quick = [correlated.best(*game) for game in games]
    monkeypatch.setattr(dual_simplex, "MAX_ENTRIES", 0)
    assert quick == [correlated.best(*game) for game in games]


def test_a_typical_game_needs_no_highs(monkeypatch):
    monkeypatch.delattr(linear_programs, "minimise")
    first, second = rivals(5, 9, 9)
    total = (game_correlated(first, second) * (first + second)).sum()
    assert total == approx(correlated_by_highs(first, second))
