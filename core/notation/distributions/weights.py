"""Arrays of relative weights, and sums of them that keep their digits in the far tails.

Weights sum to between a half and about 1, and are scaled only by powers of two, so small rolls
stay exact. Whatever is possible weighs at least FAINT, so that 0 always means impossible.
"""

import math
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ludosheet.core import work
from ludosheet.core.notation import limits

Weights: TypeAlias = NDArray[np.float64]
Integers: TypeAlias = NDArray[np.int64]

FAINT = math.ulp(0.0)
# A longer dot product leaves the cache, and starts threads that stall on a busy machine.
_PIECE = 2048
SECONDS_A_PRODUCT = 2.5e-10

_LIFT = 2.0**500


def rescaled(weights: Weights) -> tuple[Weights, float]:
    """The weights, doubled until they sum to a half or more, and that sum."""
    total = float(weights.sum())
    if total >= 0.5:
        return weights, total
    total, exponent = math.frexp(total)
    return np.ldexp(weights, -exponent), total


def with_faint(weights: Weights, possible: Any) -> Weights:
    """Lifts what is possible, but has underflowed, off zero."""
    return np.where(possible & (weights == 0), FAINT, weights)


def running_sums(weights: Weights) -> Weights:
    """Cumulative sums, with the rounding error of each addition added back."""
    sums = weights.cumsum()
    lost = weights[1:] - (sums[1:] - sums[:-1])
    sums[1:] += lost.cumsum()
    return sums


def convolved(a: Weights, b: Weights) -> Weights:
    """By direct sums: a Fourier transform would bury small chances in its rounding error."""
    limits.make_room(len(a) + len(b) - 1)
    if _smallest(a) * _smallest(b) > 1e-300:
        return _direct(a, b)
    # Skip the ends that have underflowed, and lift the rest clear of slow subnormal products.
    inner_a, inner_b = _inner(a), _inner(b)
    inner = _direct(a[inner_a] * _LIFT, b[inner_b] * _LIFT) / _LIFT**2
    weights = np.zeros(len(a) + len(b) - 1)
    weights[inner_a.start + inner_b.start :][: len(inner)] = inner
    return with_faint(weights, _reached(a, b))


def _direct(a: Weights, b: Weights) -> Weights:
    work.spend(SECONDS_A_PRODUCT * len(a) * len(b))
    if min(len(a), len(b)) <= _PIECE:
        return np.convolve(a, b)
    sums = np.zeros(len(a) + len(b) - 1)
    for start in range(0, len(b), _PIECE):
        sums[start : start + _PIECE + len(a) - 1] += np.convolve(a, b[start : start + _PIECE])
    return sums


def _smallest(weights: Weights) -> float:
    return float(weights.min(where=weights > 0, initial=1.0))


def _inner(weights: Weights) -> slice:
    held = np.flatnonzero(weights > 16 * FAINT)
    return slice(held[0], held[-1] + 1)


def _reached(a: Weights, b: Weights) -> Any:
    """Which sums are possible. Counts of ways are whole, so here a transform is safe."""
    if a.all() and b.all():
        return True
    size = len(a) + len(b) - 1
    padded = 1 << size.bit_length()
    work.spend(1e-7 * padded)
    ways = np.fft.irfft(np.fft.rfft(a > 0, padded) * np.fft.rfft(b > 0, padded))
    return ways[:size] > 0.5


def binomials(count: int, hits: Weights, misses: Weights) -> Weights:
    """At [c, i]: the chance that c of `count` dice hit, at odds of hits[i] to misses[i]."""
    before = np.arange(float(count))[:, None]
    with np.errstate(over="ignore"):
        ratios = (count - before) / (before + 1) * (hits / misses)
    return from_ratios(ratios)


def from_ratios(ratios: Weights) -> Weights:
    """Columns of chances, from the falling ratio of each chance to the one above it."""
    # Multiplying outwards from the likeliest number overflows nowhere.
    chances = np.ones((len(ratios) + 1, ratios.shape[1]))
    chances[1:] = np.minimum(ratios, 1.0).cumprod(axis=0)
    chances[-2::-1] *= (1 / np.maximum(ratios[::-1], 1.0)).cumprod(axis=0)
    chances /= chances.sum(axis=0)
    return chances


def binomial(count: int, hit: float, miss: float) -> list[float]:
    """The same for one pair of odds, where both a hit and a miss are possible."""
    work.spend(3e-5 + 1e-7 * count)
    chances = binomials(count, np.array([hit]), np.array([miss]))[:, 0]
    return np.maximum(chances, FAINT).tolist()  # type: ignore[no-any-return]
