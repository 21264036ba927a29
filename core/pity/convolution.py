"""The whole distribution at once, for a banner that caps both a hit's pulls and a copy's hits.

Only sums and products of chances are taken, so the far tails keep their digits. An FFT loses them.
"""

import numpy as np
from numpy.lib.stride_tricks import as_strided

from ludosheet.core import work
from ludosheet.core.pity import featured, timing
from ludosheet.core.pity.banner import Banner, State
from ludosheet.core.pity.timing import Floats

_BLOCK = 16
_SECONDS_A_PRODUCT = 4e-10


def applies(banner: Banner) -> bool:
    return (
        banner.spark is None
        and featured.most_hits_a_copy(banner) is not None
        and timing.has_longest_gap(banner)
    )


def finishing(banner: Banner, state: State, copies: int) -> Floats:
    """The chance that the last copy comes on pull 0, 1, 2, …"""
    chances = timing.hit_chances(banner)
    most_hits = copies * (featured.most_hits_a_copy(banner) or 0)
    work.spend(
        most_hits**2 / 2 * len(chances) * (len(chances) + _BLOCK) * _SECONDS_A_PRODUCT,
        f"copies: {copies:,} copies of this banner are too much work. Ask for fewer.",
    )
    hits = _hits_needed(featured.draws(banner, state), copies, most_hits)
    return _pulls_for(hits, timing.gap(chances, state.pity), timing.gap(chances))


def _hits_needed(draws: featured.Draws, copies: int, most: int) -> list[float]:
    """The chance that the last copy is hit 1, 2, … `most`."""
    size = len(draws.other)
    moves = np.concatenate((draws.wanted, draws.other))
    # The first `size` columns of a row repeat the row above: the players with one copy fewer.
    players = np.zeros((copies + 1, 2 * size))
    players[0, size] = 1
    fewer, same = players[1:, :size], players[:-1, size:]
    finished = np.empty((most, size))
    for hit in range(most):
        fewer[:] = same
        after = players.dot(moves)
        same[:], finished[hit] = after[:-1], after[-1]
    return finished.sum(axis=1).tolist()  # type: ignore[no-any-return]


def _pulls_for(hits: list[float], first: Floats, gap: Floats) -> Floats:
    """The sum over h of hits[h] × first × gap^h, by Horner's rule.

    Each convolution with `gap` is a matrix product that gives a block of results a row, which is
    several times as fast as `np.convolve`.
    """
    reach, item = len(gap), gap.itemsize
    padded = np.zeros(reach + 2 * _BLOCK)
    padded[_BLOCK : _BLOCK + reach] = gap[::-1]
    band = as_strided(padded[_BLOCK:], (reach + _BLOCK, _BLOCK), (item, -item)).copy()

    length = 1 + len(first) + (len(hits) - 1) * reach
    blocks = length // _BLOCK + 1
    buffer = np.zeros(reach + blocks * _BLOCK)
    total = buffer[reach:]
    results = total.reshape(blocks, _BLOCK)
    windows = as_strided(buffer, (blocks, reach + _BLOCK), (_BLOCK * item, item))
    head = total[1 : 1 + len(first)]
    for later_hits, chance in enumerate(reversed(hits)):
        if later_hits:
            used = (len(first) + later_hits * reach) // _BLOCK + 1
            windows[:used].copy().dot(band, out=results[:used])
        if chance:
            head += chance * first
    return total[:length]
