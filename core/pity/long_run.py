"""The rate of hits in the long run, which games print as the rate "including pity"."""

import numpy as np

from ludosheet.core.cache import cached
from ludosheet.core.pity import timing
from ludosheet.core.pity.banner import Banner


@cached
def hit_rate(banner: Banner) -> float:
    if banner.yields_to:
        from ludosheet.core.pity import means  # scipy is slow to load

        return means.hit_rate(banner)
    chances = timing.hit_chances(banner)
    reaching = np.concatenate(([1], (1 - chances[:-1]).cumprod()))
    return float(1 / (reaching[:-1].sum() + reaching[-1] / chances[-1]))
