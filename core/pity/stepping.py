"""Distributions for any banner, by following its chain."""

import math

import numpy as np

from ludosheet.core import work
from ludosheet.core.cache import remembered
from ludosheet.core.pity import means
from ludosheet.core.pity.banner import Banner, State, sparks
from ludosheet.core.pity.chain import EVERYONE, chain_of
from ludosheet.core.pity.timing import Floats
from ludosheet.core.pity.worst import worst_case


@remembered
def horizon(banner: Banner, state: State, copies: int, left: float) -> int:
    """Pulls after which less than the share `left` still waits."""
    enough = means.enough_pulls(banner, state, copies, left)
    return int(min(enough, worst_case(banner, state, copies)))


@remembered
def affordable_pulls(banner: Banner, state: State, copies: int) -> int:
    return int(work.LIMIT_SECONDS / chain_of(banner, state).seconds(copies + 1))


def finishing(banner: Banner, state: State, copies: int, pulls: int) -> tuple[Floats, float]:
    """The chance that the last copy comes on pull 0, 1, … `pulls`, and that it comes later."""
    chain = chain_of(banner, state)
    work.spend(
        pulls * chain.seconds(copies + 1),
        f"banner: following it for {pulls:,} pulls is too much work. Ask for fewer copies or "
        "pulls, or use CUMPROB if it has no pity.",
    )
    players = np.zeros((chain.size, copies + 1))
    players[chain.start, 0] = EVERYONE
    finished = np.zeros(pulls + 1)
    for pull in range(1, pulls + 1):
        players = chain.pulled(players, pull)
        needed = copies - sparks(banner, state, pull)
        done = players[:, needed:]
        finished[pull] = done.sum()
        done.fill(0)
        players = players[:, : needed + 1]
    return finished / EVERYONE, float(players.sum() / EVERYONE)


@remembered
def copies_held(banner: Banner, state: State, pulls: int, left: float) -> tuple[Floats, Floats]:
    """The chances of exactly, and of at least, 0, 1, 2, … copies, until under `left` remains."""
    usual = pulls / means.slowest_copy(banner, state)
    most = int(usual + 8 * math.sqrt(usual)) + 12
    while (exactly := _copies_from_hits(banner, state, pulls, most))[-1] >= left:
        most *= 2
    exactly = np.concatenate((np.zeros(sparks(banner, state, pulls)), exactly))
    fewer = np.concatenate(([0], exactly[:-1].cumsum()))
    at_least = np.where(fewer < 0.5, 1 - fewer, exactly[::-1].cumsum()[::-1])
    rows = np.count_nonzero(at_least >= left)
    return np.minimum(exactly[:rows], 1), at_least[:rows]


def _copies_from_hits(banner: Banner, state: State, pulls: int, most: int) -> Floats:
    """The chance of 0, 1, 2, … copies. The last is that of `most` or more."""
    chain = chain_of(banner, state)
    work.spend(
        pulls * chain.seconds(most + 1),
        f"pulls: counting the copies in {pulls:,} pulls is too much work. Give fewer, or ask "
        "PITY_PROB about one number of copies.",
    )
    players = np.zeros((chain.size, most + 1))
    players[chain.start, 0] = EVERYONE
    at_the_top = 0.0
    for pull in range(1, pulls + 1):
        players = chain.pulled(players, pull)
        at_the_top += players[:, most].sum()
        players[:, most] = 0
    held: Floats = players.sum(axis=0)
    held[most] = at_the_top
    return held / EVERYONE
