"""Distributions against GGanalysis, a column of cells against CUMPROB, and a million players."""

from GGanalysis import gacha_layers
from GGanalysis.games.genshin_impact import classic_up_5star_character

import ludosheet
from benchmarks.measure import compare, memory
from ludosheet.core import cache

BANNER = "genshin-character-classic"
CELLS = 1260


def _distributions(copies):
    def ours(pity):
        cache.clear()
        return ludosheet.pity_table(BANNER, copies, pity)

    def peer(pity):
        gacha_layers.PityLayer._forward.cache_clear()
        return classic_up_5star_character(copies, item_pity=pity)

    case = f"`PITY_TABLE`, {copies} {'copy' if copies == 1 else 'copies'}, no cache"
    return compare(case, ours, "GGanalysis", peer, lambda n: n % 60, goal=4)


def _pity_column(pity):
    cache.clear()
    return [ludosheet.pity_prob(BANNER, pulls, 7, pity) for pulls in range(1, CELLS + 1)]


def _plain_column(number):
    rate = 0.006 + number / 10_000
    return [ludosheet.cumprob(rate, rolls) for rolls in range(1, CELLS + 1)]


def cases():
    yield _distributions(1)
    yield _distributions(7)
    yield compare(
        f"{CELLS:,} `PITY_PROB` cells, 7 copies",
        _pity_column,
        f"{CELLS:,} `CUMPROB` cells",
        _plain_column,
        lambda n: n % 60,
        goal=1 / 3,
    )
    yield memory(
        "`PITY_SIMULATE`, a million players",
        f"import ludosheet; ludosheet.pity_simulate({BANNER!r}, 180, 1_000_000, 1)",
        500,
    )
