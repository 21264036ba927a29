"""Special functions of numbers or arrays, under scipy's names.

An "inc" is the chance below x and an "incc" the chance above it; "inv" finds x from that chance.
"""

import math
from typing import TYPE_CHECKING, Any

import numpy as np

from ludosheet.core.numerics import HAS_SCIPY, tails

__all__ = ["betainc", "betaincc", "betainccinv", "betaincinv", "exprel", "gammaln", "log_ndtr"]

# Past this shape, scipy ends a series too early, and its lower tail keeps as few as 5 digits.
_LARGE_SHAPE = 1e5
_FAR_SCORE = -35.0

if HAS_SCIPY:
    from scipy import special as _scipy

if HAS_SCIPY and not TYPE_CHECKING:
    from scipy.special import betainc, betaincc, betainccinv, betaincinv, exprel, gammaln, log_ndtr
else:
    gammaln = tails.log_gamma

    def betainc(a: Any, b: Any, x: Any) -> Any:
        return np.exp(tails.beta(a, b, x, 1 - x).below)

    def betaincc(a: Any, b: Any, x: Any) -> Any:
        return np.exp(tails.beta(a, b, x, 1 - x).above)

    def betaincinv(a: Any, b: Any, chance: Any) -> Any:
        return tails.beta_quantile(a, b, chance, above=False)

    def betainccinv(a: Any, b: Any, chance: Any) -> Any:
        return tails.beta_quantile(a, b, chance, above=True)

    @np.errstate(all="ignore")
    def exprel(x: Any) -> Any:
        """(eˣ − 1) / x."""
        return np.where(x == 0, 1.0, np.expm1(x) / x)

    @np.vectorize
    def log_ndtr(score: float) -> float:
        """The log of the normal law's chance below a score."""
        if score > _FAR_SCORE:
            tail = math.erfc(abs(score) / math.sqrt(2)) / 2
            return math.log1p(-tail) if score > 0 else math.log(tail)
        y = 1 / score**2
        series = math.log1p(-y * (1 - 3 * y * (1 - 5 * y * (1 - 7 * y))))
        return series - score**2 / 2 - math.log(-score * math.sqrt(math.tau))


def gammainc(shape: Any, x: Any) -> Any:
    return _scipy.gammainc(shape, x) if _suits_scipy(shape) else np.exp(tails.gamma(shape, x).below)


def gammaincc(shape: Any, x: Any) -> Any:
    if _suits_scipy(shape):
        return _scipy.gammaincc(shape, x)
    return np.exp(tails.gamma(shape, x).above)


def gammaincinv(shape: Any, chance: Any) -> Any:
    if _suits_scipy(shape):
        return _scipy.gammaincinv(shape, chance)
    return tails.gamma_quantile(shape, chance, above=False)


def gammainccinv(shape: Any, chance: Any) -> Any:
    if _suits_scipy(shape):
        return _scipy.gammainccinv(shape, chance)
    return tails.gamma_quantile(shape, chance, above=True)


def chdtrc(freedom: Any, statistic: Any) -> Any:
    """The χ² law's chance above a statistic."""
    return gammaincc(freedom / 2, statistic / 2)


def chdtri(freedom: Any, chance: Any) -> Any:
    """The statistic that has this chance above it."""
    return 2 * gammainccinv(freedom / 2, chance)


@np.errstate(all="ignore")
def log1p(z: Any) -> Any:
    """Of complex numbers, where numpy's own loses the digits of a small one."""
    size = np.log1p(z.real * (2 + z.real) + z.imag**2) / 2
    size = np.where(abs(z) < 0.5, size, np.log(np.hypot(1 + z.real, z.imag)))
    return size + 1j * np.arctan2(z.imag, 1 + z.real)


def _suits_scipy(shape: Any) -> bool:
    return HAS_SCIPY and (shape.max() if type(shape) is np.ndarray else shape) <= _LARGE_SHAPE
