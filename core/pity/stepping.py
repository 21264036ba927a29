"""Distributions for any banner, by following its chain."""

import math

import numpy as np

from ludosheet.core import work
from ludosheet.core.cache import cached
from ludosheet.core.pity import means
from ludosheet.core.pity.banner import Banner, State, promise_at, sparks
from ludosheet.core.pity.chain import SCALE, chain_of
from ludosheet.core.pity.timing import Floats
from ludosheet.core.pity.worst import worst_case


@cached
def horizon(banner: Banner, state: State, copies: int, left: float) -> int:
    """Pulls after which less than the share `left` still waits."""
    enough = means.enough_pulls(banner, state, copies, left)
    return int(min(enough, worst_case(banner, state, copies)))


def seconds(banner: Banner, state: State, copies: int, pulls: int) -> float:
    chain = chain_of(banner, state)
    return chain.solving_seconds + pulls * chain.seconds(copies + 1)


@cached
def affordable_pulls(banner: Banner, state: State, copies: int) -> int:
    chain = chain_of(banner, state)
    return int((work.LIMIT_SECONDS - chain.solving_seconds) / chain.seconds(copies + 1))


def finishing(banner: Banner, state: State, copies: int, pulls: int) -> tuple[Floats, float]:
    """The chance that the last copy comes on pull 0, 1, … `pulls`, and that it comes later."""
    refusal = (
        f"banner: following it for {pulls:,} pulls is too much work. Ask for fewer copies or "
        "pulls, or use CUMPROB if it has no pity."
    )
    finished, waiting = _followed(banner, state, copies, pulls, refusal)
    return finished, float(waiting.sum())


def copies_from_hits(banner: Banner, state: State, pulls: int, left: float) -> Floats:
    """The chance of 0, 1, 2, … copies. The last, under `left`, is for that many or more."""
    refusal = (
        f"pulls: counting the copies in {pulls:,} pulls is too much work. Give fewer, or ask "
        "PITY_PROB about one number of copies."
    )
    banner = banner._replace(spark=None)
    usual = pulls / means.slowest_copy(banner, state)
    most = int(usual + 8 * math.sqrt(usual)) + 12
    while True:
        finished, held = _followed(banner, state, most, pulls, refusal)
        if finished.sum() < left:
            return np.append(held, finished.sum())
        most *= 2


def _followed(
    banner: Banner, state: State, copies: int, pulls: int, refusal: str
) -> tuple[Floats, Floats]:
    """The chance of reaching `copies` on each pull, and of being left with 0, 1, 2, … from hits."""
    chain = chain_of(banner, state)
    work.spend_at_once(seconds(banner, state, copies, pulls), refusal)
    players = np.zeros((chain.size, copies + 1))
    players[chain.start, 0] = SCALE
    finished = np.zeros(pulls + 1)
    for pull in range(1, pulls + 1):
        players = chain.pulled(players, pull, promise_at(banner, state, pull))
        needed = copies - sparks(banner, state, pull)
        done = players[:, needed:]
        finished[pull] = done.sum()
        done.fill(0)
        players = players[:, : needed + 1]
    return finished / SCALE, players.sum(axis=0) / SCALE
