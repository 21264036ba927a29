"""The popular ways to estimate the chance of one copy, for comparison with the truth."""

import math
from typing import Literal

from ludosheet.core.errors import NoAnswer
from ludosheet.core.pity.banner import Banner

Shortcut = Literal["base", "average", "piecewise"]


def estimate(banner: Banner, pulls: int, shortcut: Shortcut) -> float:
    share = banner.featured_chance / banner.featured_items
    if shortcut == "average":
        from ludosheet.core.pity import long_run

        return _at_least_once(long_run.hit_rate(banner) * share, pulls)
    if shortcut == "piecewise":
        if banner.hard_pity is None or not banner.guarantee or banner.featured_items > 1:
            raise NoAnswer(
                'method: "piecewise" needs a banner with hard pity, a guarantee and one featured '
                'item. Use "base" or "average".'
            )
        if pulls >= 2 * banner.hard_pity:
            return 1.0
        if pulls >= banner.hard_pity:
            return share + (1 - share) * _at_least_once(banner.rate * share, pulls - 1)
    return _at_least_once(banner.rate * share, pulls)


def _at_least_once(rate: float, pulls: int) -> float:
    return float(pulls > 0) if rate >= 1 else -math.expm1(pulls * math.log1p(-rate))
