"""Whether each roll is independent of the one before: Pearson's test on overlapping pairs."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ludosheet.core import work
from ludosheet.core.cache import cached
from ludosheet.core.errors import OutOfRange
from ludosheet.core.fairness.goodness import MIN_EXPECTED
from ludosheet.core.numerics import special

SHUFFLES = 9999
_SEED = 1900
_FACE_BITS = np.uint64(1023)
_BATCH_CELLS = 100_000
# A table too large to shuffle has so many cells that χ² holds with fewer pairs in each.
_MIN_EXPECTED_IF_LARGE = 0.5


def p_value(rolls: Sequence[int]) -> float:
    seen, order = np.unique(rolls, return_inverse=True)
    return _p_value(order.astype(np.int16), len(seen))


@cached
def _p_value(order: NDArray[np.int16], faces: int) -> float:
    """`order` is the rolls, with the faces that were seen numbered from 0."""
    firsts, seconds = np.bincount(order[:-1]), np.bincount(order[1:])
    firsts, seconds = firsts[firsts > 0], seconds[seconds > 0]
    freedom = max(len(firsts) - 1, 0) * max(len(seconds) - 1, 0)
    if freedom == 0:
        raise OutOfRange("rolls: they are too few or too alike to show a pattern. Roll more.")
    expected = firsts.min() * seconds.min() / (len(order) - 1)
    cost = SHUFFLES * (len(order) * 3e-8 + faces**2 * 5e-9)
    if expected >= (MIN_EXPECTED if cost <= work.LIMIT_SECONDS else _MIN_EXPECTED_IF_LARGE):
        return float(special.chdtrc(freedom, _pearson(order, faces)))
    work.spend_at_once(
        cost,
        "rolls: some pairs of faces are too rare for the χ² curve, and the rolls or faces are too "
        "many to shuffle. Roll more, or test a part of the rolls.",
    )
    return (_shuffles_as_extreme(order, faces) + 1) / (SHUFFLES + 1)


def _pearson(order: NDArray[np.int16], faces: int) -> float:
    table = _pair_counts(order[None].astype(np.int64), faces)[0]
    expected = np.outer(table.sum(axis=1), table.sum(axis=0)) / table.sum()
    return float(((table - expected)[expected > 0] ** 2 / expected[expected > 0]).sum())


def _shuffles_as_extreme(order: NDArray[np.int16], faces: int) -> int:
    statistic = _statistics(order[None].astype(np.int64), faces)[0]
    bits = np.random.PCG64(_SEED)
    labels = order.astype(np.uint64)
    batch = max(_BATCH_CELLS // max(len(order), faces**2), 1)
    reaching = 0
    for done in range(0, SHUFFLES, batch):
        # Sorting random keys, each with a roll in its last bits, shuffles the rolls.
        keys = bits.random_raw((min(batch, SHUFFLES - done), len(order))) & ~_FACE_BITS | labels
        keys.sort(axis=1)
        shuffled = _statistics((keys & _FACE_BITS).view(np.int64), faces)
        reaching += int((shuffled >= statistic * (1 - 1e-12)).sum())
    return reaching


def _statistics(orders: NDArray[np.int64], faces: int) -> NDArray[np.float64]:
    """1 + χ² ÷ pairs, for each of several orders of the same rolls."""
    counts, each = np.bincount(orders[0]), np.arange(faces)
    rows = 1 / np.maximum(counts - (orders[:, -1:] == each), 1)
    columns = 1 / np.maximum(counts - (orders[:, :1] == each), 1)
    squares = np.square(_pair_counts(orders, faces), dtype=float)
    return np.ravel(rows[:, None, :] @ squares @ columns[:, :, None])


def _pair_counts(orders: NDArray[np.int64], faces: int) -> NDArray[np.intp]:
    cells = (orders[:, :-1] + faces * np.arange(len(orders))[:, None]) * faces + orders[:, 1:]
    return np.bincount(cells.ravel(), minlength=len(orders) * faces**2).reshape(-1, faces, faces)
