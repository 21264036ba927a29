"""The worst case, from what the rules allow and never from a chance that rounds to 1."""

import math

import numpy as np

from ludosheet.core.cache import cached
from ludosheet.core.pity import featured, timing
from ludosheet.core.pity.banner import (
    Banner,
    Promise,
    State,
    has_promise,
    promise_at,
    pulls_for_sparks,
    without_promise,
)


@cached
def worst_case(banner: Banner, state: State, copies: int) -> float:
    """The pulls that make the copies certain; infinite if none do."""
    if has_promise(banner, state):
        first = worst_first_copy(banner, state)
        later = _worst_by_hits(without_promise(banner), State(), copies - 1)
        by_hits = [0.0, first, *(first + pulls for pulls in later)]
    else:
        by_hits = [0.0, *_worst_by_hits(banner, state, copies)]
    return min(
        max(by_hits[copies - sparks], pulls_for_sparks(banner, state, sparks))
        for sparks in range(copies + 1 if banner.spark else 1)
    )


@cached
def worst_first_copy(banner: Banner, state: State) -> float:
    """With no spark, for a player who has the banner's promise."""
    if not timing.has_longest_gap(banner):
        return banner.first_copy - state.counter if banner.first_copy else math.inf
    chances, can_lose = timing.hit_chances(banner), featured.draws(banner, state).other > 0
    waiting = np.zeros((len(chances), len(can_lose)), dtype=bool)  # by pity and standing
    waiting[min(state.pity, len(chances) - 1), 0] = True
    can_hit, pull = chances > 0, 0
    unpromised = min(filter(None, (banner.first_copy, banner.featured_after))) - state.counter - 1
    cycle, before = len(chances), None
    while waiting.any():
        if pull % cycle == 0 and pull < unpromised and before == (before := waiting.tobytes()):
            pull += (unpromised - pull) // cycle * cycle  # it repeats until the promise
        pull += 1
        promise = promise_at(banner, state, pull)
        if promise is Promise.WANTED:
            break
        lost = can_hit @ waiting @ can_lose
        waiting[1:] = waiting[:-1]
        waiting[0] = lost if promise is Promise.NOTHING else False
    return pull


def _worst_by_hits(banner: Banner, state: State, copies: int) -> list[float]:
    """For 1, 2, … copies, with no spark."""
    if not timing.has_longest_gap(banner):
        return [math.inf] * copies
    longest = len(timing.hit_chances(banner))
    first = max(longest - state.pity, 1)
    return [first + (hits - 1) * longest for hits in _most_hits(banner, state, copies)]


def _most_hits(banner: Banner, state: State, copies: int) -> list[float]:
    other, wanted, _ = featured.draws(banner, state)
    gained = np.where(other > 0, 0, np.where(wanted > 0, 1, math.inf))
    fewest = np.full(len(gained), math.inf)  # copies held, by standing, after the unluckiest hits
    fewest[0] = 0
    most: list[float] = []
    hits = 0
    # A run of misses longer than the number of standings has a loop, so it can go on for ever.
    while len(most) < copies and hits - max(most[-1:], default=0) <= len(gained):
        fewest = (fewest[:, None] + gained).min(axis=0)
        hits += 1
        if fewest.min() > len(most):
            most.append(hits)
    return most + [math.inf] * (copies - len(most))
