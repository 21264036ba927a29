"""When hits come."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from ludosheet.core.pity.banner import CERTAIN, MAX_PITY, Banner

Floats: TypeAlias = NDArray[np.float64]


def hit_chances(banner: Banner) -> Floats:
    """The chance of a hit at each pity count from 0. The last holds for all higher counts."""
    ramps = banner.ramps
    if banner.hard_pity is not None:
        length = banner.hard_pity
    else:
        length = 1 if not ramps else MAX_PITY if ramps[-1].step else ramps[-1].start
    chances = np.full(length, banner.rate)
    reached = banner.rate
    for ramp, later in zip(ramps, [*ramps[1:], None], strict=False):
        end = length if later is None else later.start - 1
        chances[ramp.start - 1 : end] = reached + ramp.step * np.arange(1, end - ramp.start + 2)
        reached = chances[end - 1]
    if banner.hard_pity is not None:
        chances[-1] = 1
    first_certain = int(chances.searchsorted(CERTAIN))
    chances[first_certain:] = 1
    return chances[: first_certain + 1]


def both_chances(banner: Banner) -> tuple[Floats, Floats]:
    """The banner's, and those of the one that it yields to."""
    return hit_chances(banner), hit_chances(banner.yields_to) if banner.yields_to else np.zeros(1)


def rules_of(banner: Banner) -> Banner:
    """With only what decides when hits come."""
    return Banner(banner.rate, banner.hard_pity, banner.ramps, yields_to=banner.yields_to)


def has_longest_gap(banner: Banner) -> bool:
    """Whether some pull is certain to hit. A higher rarity can always take one more."""
    if banner.yields_to is not None:
        return False
    return banner.hard_pity is not None or bool(hit_chances(banner)[-1] == 1)


def gap(chances: Floats, pity: int = 0) -> Floats:
    """The chance that the next hit takes 1, 2, … pulls, where the last of `chances` is 1."""
    ahead = chances[min(pity, len(chances) - 1) :]
    result = ahead.copy()
    result[1:] *= (1 - ahead[:-1]).cumprod()
    return result
