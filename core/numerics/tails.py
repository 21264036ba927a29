"""Both tails of the gamma and beta laws, and their quantiles, on numpy.

As a function of log(x), or of the log of the odds, each density is one smooth hump. The tail that
lies away from the hump's top is integrated outward from x, relative to the density at x. Nothing
cancels, so the far tails keep their digits, and the time is the same at any size of the shapes.
Shapes are ½ or more.
"""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.polynomial.legendre import leggauss
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]

# Gauss-Legendre panels, in units of the distance over which the density first falls away.
_EDGES = np.array([0.0, 1, 2, 3, 5, 8, 16, 32, 80])
_POINTS, _SHARES = leggauss(14)
_NODES = (_EDGES[:-1, None] + np.outer(np.diff(_EDGES), _POINTS + 1) / 2).ravel()
_WEIGHTS = np.outer(np.diff(_EDGES), _SHARES / 2).ravel()
_SERIES = [1 / math.factorial(power) for power in range(11, 1, -1)]
_STIRLING = [-691 / 360360, 1 / 1188, -1 / 1680, 1 / 1260, -1 / 360, 1 / 12]
_NEWTON_STEPS = 100

log_gamma = np.vectorize(math.lgamma, otypes=[float])


class Tails(NamedTuple):
    """The logs of the chance below x, of the chance above it, and of the hump's height there."""

    below: Floats
    above: Floats
    density: Floats


@np.errstate(all="ignore")
def gamma(shape: ArrayLike, x: ArrayLike) -> Tails:
    a, x = _floats(shape, x)
    gap = a - x
    density = np.log(a / math.tau) / 2 - _stirling(a) - _deviance(a, gap, np.log(x) - np.log(a))
    return _integrated(density, gap, x, lambda steps: x[..., None] * _past_linear(steps))


@np.errstate(all="ignore")
def beta(first: ArrayLike, second: ArrayLike, x: ArrayLike, rest: ArrayLike) -> Tails:
    """`rest` is 1 − x."""
    a, b, x, y = _floats(first, second, x, rest)
    total, gap = a + b, a * y - b * x
    # Terms of one form go in one array, since a call to numpy costs more than its arithmetic.
    shapes, shares = np.array([a, b]), np.array([x, y])
    lacks = _stirling(np.array([total, a, b]))
    off = _deviance(shapes, np.array([gap, -gap]), np.log(shares) + np.log(total / shapes))
    density = np.log(a / total * b / math.tau) / 2 + lacks[0] - lacks[1] - lacks[2]
    density = density - off[0] - off[1]

    def bend(steps: Floats) -> Floats:
        p, q = shares[..., None]
        down, up = _past_linear(np.array([-p * steps, q * steps]))
        return np.asarray(total[..., None] * np.log1p(q * down + p * up))

    return _integrated(density, gap, total * x * y, bend)


def gamma_quantile(shape: ArrayLike, chance: ArrayLike, above: bool) -> Floats:
    a, chance = _floats(shape, chance)
    return _solved(lambda x: gamma(a, x), a, chance, above)


@np.errstate(all="ignore")
def beta_quantile(first: ArrayLike, second: ArrayLike, chance: ArrayLike, above: bool) -> Floats:
    a, b, chance = _floats(first, second, chance)
    odds = _solved(lambda r: beta(a, b, r / (1 + r), 1 / (1 + r)), a / b, chance, above)
    return np.where(odds < np.inf, odds / (1 + odds), 1.0)


def _floats(*values: ArrayLike) -> tuple[Floats, ...]:
    return tuple(np.broadcast_arrays(*(np.asarray(each, float) for each in values)))


def _integrated(
    density: Floats, slope: Floats, curvature: Floats, bend: Callable[[Floats], Floats]
) -> Tails:
    """A step s away, the log of the density has grown by slope × s − bend(s)."""
    unit = 1 / (abs(slope) + np.sqrt(curvature))
    steps = np.where(slope > 0, -unit, unit)[..., None] * _NODES
    area = np.exp(slope[..., None] * steps - bend(steps)) @ _WEIGHTS * unit
    away = np.where(density > -np.inf, density + np.log(area), -np.inf)
    other = np.log(-np.expm1(away))
    return Tails(np.where(slope > 0, away, other), np.where(slope > 0, other, away), density)


@np.errstate(all="ignore")
def _solved(tails: Callable[[Floats], Tails], top: Floats, chance: Floats, above: bool) -> Floats:
    """Newton's method on the log of the smaller tail, which is concave, from the hump's top."""
    upper = (chance > 0.5) != above
    wanted, x = np.log(np.minimum(chance, 1 - chance)), top
    for _ in range(_NEWTON_STEPS):
        found = tails(x)
        tail = np.where(upper, found.above, found.below)
        step = (wanted - tail) * np.exp(tail - found.density)
        # An upper tail can fall so steeply that a whole step would land far past the answer.
        factor = np.where(upper & (step < 0), 1 - step, np.exp(np.where(upper, -step, step)))
        x = np.where(np.isnan(factor), x, x * factor)
        if not (abs(step) > 1e-13).any():
            break
    return np.asarray(x)


def _past_linear(u: Any) -> Floats:
    """eᵘ − 1 − u, by its series where subtracting would lose digits."""
    return np.asarray(np.where(abs(u) < 0.125, np.polyval(_SERIES, u) * u * u, np.expm1(u) - u))


def _deviance(count: Floats, gap: Floats, log_ratio: Floats) -> Floats:
    """count × log(count / mean) + mean − count, for a mean that is `gap` under the count."""
    near = count * _past_linear(np.log1p(-gap / count))
    return np.where(abs(gap) < count / 2, near, -gap - count * log_ratio)


def _stirling(x: Floats) -> Floats:
    """What Stirling's formula lacks of log Γ(x)."""
    small = np.clip(x, 1e-300, 10)
    exact = log_gamma(small) - (small - 0.5) * np.log(small) + small - math.log(math.tau) / 2
    return np.where(x < 10, exact, np.polyval(_STIRLING, 1 / (x * x)) / x)
