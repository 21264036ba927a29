"""Our own routes, which run where scipy is absent, against mpmath and scipy."""

import importlib.util
import itertools
import math

import mpmath
import numpy as np
import pytest

import ludosheet
from ludosheet.core import numerics
from ludosheet.core.numerics import dense, plain_sparse, sparse, special

SHAPES = [0.5, 1, 2.5, 9.9, 10, 77, 1234.5, 1e6]
SCORES = [-30, -8, -4.6, -1, -0.01, 0, 0.3, 2, 4.6, 9, 30]
CHANCES = [1e-100, 1e-15, 1e-4, 0.025, 0.5, 0.8, 1 - 1e-9]


def without_scipy(module):
    """A second copy of the module, as it loads in a browser."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(numerics, "HAS_SCIPY", False)
        copy = importlib.util.module_from_spec(module.__spec__)
        module.__spec__.loader.exec_module(copy)
    return copy


plain = without_scipy(special)
either = pytest.mark.parametrize("route", [special, plain], ids=["scipy", "numpy"])


def close(value, digits=11):
    return pytest.approx(float(value), rel=10.0**-digits, abs=1e-305)


@mpmath.workdps(40)
def gamma_tails(a, x):
    a, x = mpmath.mpf(a), mpmath.mpf(x)
    if x > a + 60 * mpmath.sqrt(a) or a < 1e4:
        return [mpmath.gammainc(a, *ends, regularized=True) for ends in ((0, x), (x, mpmath.inf))]
    with mpmath.workdps(260):
        front = mpmath.exp(a * mpmath.log(x) - x - mpmath.loggamma(a + 1))
        below = front * mpmath.hyp1f1(1, a + 1, x, maxterms=10**6)
        return below, 1 - below


@mpmath.workdps(340)
def beta_tails(a, b, x):
    """By the series of positive terms, from whichever end is nearer."""
    a, b, x = map(mpmath.mpf, (a, b, x))
    if x > 0.5:
        return beta_tails(b, a, 1 - x)[::-1]
    term = total = x**a * (1 - x) ** b / (a * mpmath.beta(a, b))
    steps = itertools.count()
    while term > total * mpmath.eps:
        n = next(steps)
        term *= (a + b + n) / (a + 1 + n) * x
        total += term
    return total, 1 - total


@either
@pytest.mark.parametrize("shape", SHAPES)
def test_both_gamma_tails(route, shape):
    points = [shape + score * math.sqrt(shape) for score in SCORES] + [1e-200, 1e-3, 600]
    for x in (x for x in points if x > 0):
        below, above = gamma_tails(shape, x)
        assert route.gammainc(shape, x) == close(below), x
        assert route.gammaincc(shape, x) == close(above), x


@pytest.mark.parametrize("a", [0.5, 1, 3, 40.5, 900])
@pytest.mark.parametrize("b", [0.5, 1, 12, 700, 1e9, 1e15])
def test_both_beta_tails(a, b):
    odds = [a / b * math.exp(score * math.sqrt(1 / a + 1 / b) / 2) for score in SCORES]
    for x in (each / (1 + each) for each in odds):
        if 0 < x < 1 and b * x < 5000:
            below, above = beta_tails(a, b, x)
            assert plain.betainc(a, b, x) == close(below), x
            assert plain.betaincc(a, b, x) == close(above), x


def test_the_ends_of_each_law():
    assert [plain.gammainc(3, x) for x in (0, 1e300, math.inf)] == [0, 1, 1]
    assert [plain.gammaincc(3, x) for x in (0, 1e300, math.inf)] == [1, 0, 0]
    assert plain.betainc(2, 3, np.array([0.0, 1.0])).tolist() == [0, 1]
    assert [plain.gammaincinv(3, chance) for chance in (0, 1)] == [0, math.inf]
    assert [plain.betaincinv(2, 3, chance) for chance in (0, 1)] == [0, 1]


@either
@pytest.mark.parametrize("shape", [*SHAPES, 1e12])
def test_gamma_quantiles_undo_the_tails(route, shape):
    for chance in CHANCES:
        for quantile, tail, sign in (
            (route.gammaincinv, plain.gammainc, 1),
            (route.gammainccinv, plain.gammaincc, -1),
        ):
            x = quantile(shape, chance)
            low, high = (tail(shape, x * (1 + way * sign * 1e-11)) for way in (-1, 1))
            assert low <= chance <= high


@pytest.mark.parametrize(("a", "b"), [(1, 1), (1, 1e6), (5, 26), (1e5, 5e5), (1e6, 1), (2, 1e12)])
def test_beta_quantiles_undo_the_tails(a, b):
    for chance in CHANCES:
        for quantile, tail, sign in (
            (plain.betaincinv, plain.betainc, 1),
            (plain.betainccinv, plain.betaincc, -1),
        ):
            x = quantile(a, b, chance)
            low, high = (tail(a, b, min(x * (1 + way * sign * 1e-11), 1)) for way in (-1, 1))
            assert low <= chance <= high


@either
@mpmath.workdps(50)
def test_the_small_functions(route):
    for x in [-800, -36, -34, -3, -1e-9, 0.5, 8]:
        assert route.log_ndtr(x) == close(mpmath.log(mpmath.ncdf(x)), 13)
        assert route.exprel(np.array([x]))[0] == close(mpmath.expm1(x) / x, 14)
    for z in [1e-20 + 3e-18j, -0.3 + 0.1j, 4 - 9j]:
        assert route.log1p(np.array([z]))[0] == pytest.approx(complex(mpmath.log1p(z)), 1e-14, 0)


def test_a_poisson_tail_that_scipy_gets_wrong():
    chance = ludosheet.cumprob(0.5, 1990800, 1000000, "continuous")
    assert chance == close(gamma_tails(1000000, 995400)[0], 12)
    assert f"{chance:.7E}" == "2.0451658E-06"


@pytest.mark.parametrize("seed", range(10))
def test_sparse_matrices_act_as_dense_ones(seed):
    random = np.random.default_rng(seed)
    a, b = (random.random((7, 5)) * (random.random((7, 5)) < 0.3) for _ in "ab")
    first, second = map(without_scipy(sparse).from_dense, (a, b))
    x = random.random((5, 3))
    for ours, right in [
        ((first + second).T.toarray(), (a + b).T),
        (first[:, np.array([3, 0])].toarray(), a[:, [3, 0]]),
        (plain_sparse.kron(first, second).toarray(), np.kron(a, b)),
        (plain_sparse.vstack([first, second]) @ x, np.vstack([a, b]) @ x),
        (first @ x[:, 0], a @ x[:, 0]),
        (first.sum(axis=0), a.sum(axis=0)),
        (first.sum(axis=1), a.sum(axis=1)),
    ]:
        np.testing.assert_allclose(ours, right, rtol=1e-14)


@pytest.mark.parametrize("route", [sparse, without_scipy(sparse)], ids=["scipy", "numpy"])
@pytest.mark.parametrize("seed", range(10))
def test_the_time_until_leaving(route, seed):
    random = np.random.default_rng(seed)
    moves = random.random((9, 10)) * (random.random((9, 10)) < 0.4) + np.eye(9, 10, k=1)
    moves /= moves.sum(axis=1, keepdims=True)
    solve = route.until_leaving(route.from_dense(moves[:, :9]), route.from_dense(moves[:, 9:]))
    for sides in (random.random(9), random.random((9, 2))):
        right = np.linalg.solve(np.eye(9) - moves[:, :9], sides)
        np.testing.assert_allclose(solve(sides), right, rtol=1e-11)


@pytest.mark.parametrize("route", [dense, without_scipy(dense)], ids=["scipy", "numpy"])
def test_small_systems(route):
    matrix = np.array([[2.0, 1], [-4, 3]], order="F")
    system = route.Factored(matrix)
    assert system.solve([3.0, -1]).tolist() == pytest.approx([1, 1])
    assert system.solve([-2.0, 4], transposed=True).tolist() == pytest.approx([1, 1])
    assert system.inverse_norm() == pytest.approx(math.sqrt(30) / 10)
    assert (bool(system.is_singular), route.largest(matrix)) == (False, 4)
    assert route.Factored(np.ones((2, 2))).is_singular
    route.subtract_outer(matrix, np.array([1.0, 2]), np.array([2.0, 0]))
    assert matrix.tolist() == [[0, 1], [-8, 3]]
