"""Means, by solving the chain's linear equations. They leave out the spark and any promise."""

import functools
import math
from collections.abc import Callable

import numpy as np

from ludosheet.core import work
from ludosheet.core.cache import cached
from ludosheet.core.numerics.sparse import until_leaving
from ludosheet.core.pity.banner import Banner, State
from ludosheet.core.pity.chain import chain_of, pity_moves
from ludosheet.core.pity.timing import Floats


@cached
def mean_pulls(banner: Banner, state: State, copies: int) -> float:
    chain = chain_of(banner, state)
    work.spend_at_once(
        chain.solving_seconds + copies * chain.size * 1e-7,
        f"copies: {copies:,} copies of this banner are too much work. Ask for fewer.",
    )
    solve, gain = _solver(banner, state), chain.moves[1]
    pulls = np.zeros(chain.size)
    for _ in range(copies):
        pulls = solve(1 + gain @ pulls)
    return float(pulls[chain.start])


@cached
def hit_rate(banner: Banner) -> float:
    """Hits a pull, in the long run."""
    miss, hit, *_ = pity_moves(banner)
    work.spend(miss.shape[0] * 1.2e-5)
    solve = until_leaving(miss, hit)
    after_hit = np.flatnonzero(hit.sum(axis=0))
    parts = np.array_split(after_hit, len(after_hit) // 16 + 1)  # all at once can take 500 MB
    from_hit_to_hit = np.hstack([solve(hit[:, part].toarray())[after_hit] for part in parts])
    # The steady shares of those states: unchanged by one more hit, and adding up to 1.
    equations = np.eye(len(after_hit)) - from_hit_to_hit.T + 1
    shares = np.linalg.solve(equations, np.ones(len(after_hit)))
    return float(1 / (shares @ solve(np.ones(miss.shape[0]))[after_hit]))


@cached
def slowest_copy(banner: Banner, state: State) -> float:
    """The mean pulls for one copy, from the worst state that the player can get into."""
    chain = chain_of(banner, state)
    work.spend(chain.solving_seconds)
    return float(_solver(banner, state)(np.ones(chain.size)).max())


@functools.lru_cache(maxsize=1)  # the usual cache cannot tell its size
def _solver(banner: Banner, state: State) -> Callable[[Floats], Floats]:
    return until_leaving(*chain_of(banner, state).moves)


def enough_pulls(banner: Banner, state: State, copies: int, left: float) -> int:
    """Pulls after which less than the share `left` still waits.

    By Kac's moment formula no copy's wait has larger moments than an exponential one with the
    slowest mean, so Chernoff's bound for the gamma distribution holds.
    """
    rarity = -math.log(left)
    in_means = copies + math.sqrt(2 * copies * rarity) + rarity
    return math.ceil(slowest_copy(banner, state) * in_means)
