"""The whole distribution at once, for a banner that caps both a hit's pulls and a copy's hits.

Only sums and products of chances are taken, so the far tails keep their digits. An FFT loses them.
"""

import functools

import numpy as np

from ludosheet.core import work
from ludosheet.core.pity import featured, timing
from ludosheet.core.pity.banner import Banner, State
from ludosheet.core.pity.timing import Floats

_BLOCK, _BLOCKS_IN_CACHE = 32, 64
_SECONDS_A_PRODUCT = 1.5e-10


def applies(banner: Banner) -> bool:
    return (
        banner.spark is None
        and not banner.promises_a_copy
        and featured.most_hits_a_copy(banner) is not None
        and timing.has_longest_gap(banner)
    )


def seconds(banner: Banner, copies: int) -> float:
    longest = len(timing.hit_chances(banner))
    return _seconds(copies * (featured.most_hits_a_copy(banner) or 0), longest)


def _seconds(most_hits: int, longest: int) -> float:
    return most_hits**2 / 2 * longest * (longest + _BLOCK / 2) * _SECONDS_A_PRODUCT


def finishing(banner: Banner, state: State, copies: int) -> Floats:
    """The chance that the last copy comes on pull 0, 1, 2, …"""
    chances = timing.hit_chances(banner)
    most_hits = copies * (featured.most_hits_a_copy(banner) or 0)
    work.spend_at_once(
        _seconds(most_hits, len(chances)),
        f"copies: {copies:,} copies of this banner are too much work. Ask for fewer.",
    )
    hits = _hits_needed(featured.rules_of(banner), state._replace(pity=0), copies, most_hits)
    gap = timing.gap(chances)
    return _pulls_for(hits, timing.gap(chances, state.pity) if state.pity else gap, gap)


@functools.lru_cache(maxsize=64)  # it stays the same while a rate or a pity count is tried out
def _hits_needed(rules: Banner, state: State, copies: int, most: int) -> Floats:
    """The chance that the last copy is hit 1, 2, … `most`."""
    draws = featured.draws(rules, state)
    size = len(draws.other)
    moves = np.concatenate((draws.wanted, draws.other))
    # By copies held, from -1, and standing. Each count draws on itself and on the one before.
    players = np.zeros((copies + 1) * size)
    players[size] = 1
    pairs = _windows(players, copies, 2 * size, size)
    waiting, one_short = players[size:].reshape(copies, size), players[-size:]
    nearly = np.empty((most, size))
    for hit in range(most):
        nearly[hit] = one_short
        pairs.copy().dot(moves, out=waiting)
    return nearly.dot(draws.wanted).sum(axis=1)  # type: ignore[no-any-return]


def _pulls_for(hits: Floats, first: Floats, gap: Floats) -> Floats:
    """The sum over h of hits[h] × first × gap^h, by Horner's rule, two hits a step.

    Each step is a matrix product that gives a block of results a row, which is several times as
    fast as `np.convolve`.
    """
    two_gaps = np.convolve(gap, gap)
    starts = np.zeros((2, 1 + len(first) + len(gap)))  # the pull of the first hit, and the second's
    starts[0, 1 : 1 + len(first)] = first
    starts[1, 2:] = two_gaps if first is gap else np.convolve(first, gap)
    pairs = (np.append(hits, 0) if len(hits) % 2 else hits).reshape(-1, 2)
    terms, length = pairs[::-1].dot(starts), 1 + len(first) + (len(hits) - 1) * len(gap)
    if len(terms) == 1:
        return terms[0, :length]  # type: ignore[no-any-return]

    reach, width = 2 * len(gap), starts.shape[1]
    padded = np.zeros(reach + 2 * _BLOCK)
    padded[_BLOCK + 1 : _BLOCK + reach] = two_gaps
    band = _windows(padded, reach + _BLOCK, _BLOCK, 1)[::-1].copy()
    blocks = (width + (len(terms) - 1) * reach) // _BLOCK + 1
    buffer = np.zeros(reach + blocks * _BLOCK)
    windows = _windows(buffer, blocks, reach + _BLOCK, _BLOCK)
    results, head = buffer[reach:].reshape(blocks, _BLOCK), buffer[reach : reach + width]
    head += terms[0]
    for step in range(1, len(terms)):
        used = (width + step * reach) // _BLOCK + 1
        for end in range(used, 0, -_BLOCKS_IN_CACHE):  # last first, since each reads those before
            some = slice(max(end - _BLOCKS_IN_CACHE, 0), end)
            windows[some].copy().dot(band, out=results[some])
        head += terms[step]
    return buffer[reach : reach + length]


def _windows(line: Floats, rows: int, width: int, step: int) -> Floats:
    """A view whose rows overlap. numpy's `sliding_window_view` takes longer than the products."""
    return np.ndarray((rows, width), float, line, 0, (step * line.itemsize, line.itemsize))
