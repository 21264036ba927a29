"""Means, by solving the chain's linear equations. They leave out the spark and any promise."""

import math

import numpy as np

from ludosheet.core import work
from ludosheet.core.cache import cached
from ludosheet.core.numerics.sparse import until_leaving
from ludosheet.core.pity.banner import Banner, State
from ludosheet.core.pity.chain import chain_of, pity_moves


@cached
def mean_pulls(banner: Banner, state: State, copies: int) -> float:
    chain = chain_of(banner, state)
    work.spend_at_once(
        copies * chain.size * 1e-7,
        f"copies: {copies:,} copies of this banner are too much work. Ask for fewer.",
    )
    stay, gain = chain.moves
    solve = until_leaving(stay, gain)
    pulls = np.zeros(chain.size)
    for _ in range(copies):
        pulls = solve(1 + gain @ pulls)
    return float(pulls[chain.start])


@cached
def hit_rate(banner: Banner) -> float:
    """Hits a pull, in the long run."""
    miss, hit, *_ = pity_moves(banner)
    solve = until_leaving(miss, hit)
    after_hit = np.flatnonzero(hit.sum(axis=0))
    from_hit_to_hit = solve(hit[:, after_hit].toarray())[after_hit]
    # The steady shares of those states: unchanged by one more hit, and adding up to 1.
    equations = np.eye(len(after_hit)) - from_hit_to_hit.T + 1
    shares = np.linalg.solve(equations, np.ones(len(after_hit)))
    return float(1 / (shares @ solve(np.ones(miss.shape[0]))[after_hit]))


@cached
def slowest_copy(banner: Banner, state: State) -> float:
    """The mean pulls for one copy, from the worst state that the player can get into."""
    chain = chain_of(banner, state)
    return float(until_leaving(*chain.moves)(np.ones(chain.size)).max())


def enough_pulls(banner: Banner, state: State, copies: int, left: float) -> int:
    """Pulls after which less than the share `left` still waits.

    By Kac's moment formula no copy's wait has larger moments than an exponential one with the
    slowest mean, so Chernoff's bound for the gamma distribution holds.
    """
    rarity = -math.log(left)
    in_means = copies + math.sqrt(2 * copies * rarity) + rarity
    return math.ceil(slowest_copy(banner, state) * in_means)
