"""The simulation's cost and its cache, which the exact chain helps to judge."""

import math
from typing import NamedTuple

from ludosheet.core import work
from ludosheet.core.cache import cached
from ludosheet.core.pity import convolution, long_run, simulation, waiting
from ludosheet.core.pity.banner import Banner, State
from ludosheet.core.pity.worst import worst_case

_SHORT = 20_000  # pulls for which the whole curve is quick


class _Sizes(NamedTuple):
    """Pulls: the mean, those that a batch's slowest player takes, and those that nobody passes."""

    mean: float
    slowest: int
    last: int


def share_finished(
    banner: Banner, state: State, copies: int, players: int, seed: int, pulls: int
) -> float:
    last = _sizes(banner, state, copies).last
    pulls = min(pulls, last)
    # Playing on lets a column of cells share a few runs.
    played = min(1 << max(pulls - 1, 255).bit_length(), last)
    if _seconds(banner, state, copies, players, played) > work.LIMIT_SECONDS:
        played = pulls
    return _finished_by(banner, state, copies, players, seed, played).item(pulls) / players


@cached
def _finished_by(
    banner: Banner, state: State, copies: int, players: int, seed: int, pulls: int
) -> simulation.Numbers:
    work.spend_at_once(
        _seconds(banner, state, copies, players, pulls),
        f"players: {players:,} players making up to {pulls:,} pulls are too much work. "
        "Give fewer, or use PITY_PROB, which is exact.",
    )
    return simulation.finishers(banner, state, copies, players, seed, pulls).cumsum()


def _seconds(banner: Banner, state: State, copies: int, players: int, pulls: int) -> float:
    with work.Budget() as judging:
        mean, slowest, _ = _sizes(banner, state, copies)
        a_pull = 5e-9 * (2 if banner.yields_to else 1) + 6e-8 * long_run.hit_rate(banner)
    batches = math.ceil(players / simulation.BATCH)
    playing = players * min(pulls, mean) * a_pull + batches * min(pulls, slowest) * 4e-5
    return judging.nested_seconds + playing


@cached
def _sizes(banner: Banner, state: State, copies: int) -> _Sizes:
    goal, rare = (banner, state, copies), 1 / simulation.BATCH
    if convolution.applies(banner) and (worst := worst_case(*goal)) <= _SHORT:
        return _Sizes(waiting.mean_pulls(*goal), waiting.pulls_needed(*goal, 1 - rare), int(worst))
    from ludosheet.core.pity import means, stepping  # scipy is slow to load

    last = stepping.horizon(*goal, waiting.NEGLIGIBLE)
    return _Sizes(means.mean_pulls(*goal), stepping.horizon(*goal, rare), last)
