"""How long a number of copies takes."""

import math
import sys
from bisect import bisect_left
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ludosheet.core import targets
from ludosheet.core.cache import cached
from ludosheet.core.decimals import complement
from ludosheet.core.errors import OutOfRange
from ludosheet.core.pity import convolution
from ludosheet.core.pity.banner import Banner, State
from ludosheet.core.pity.timing import Floats
from ludosheet.core.pity.worst import worst_case

TABLE_CUT = 1e-12
# Shares of the players that are too small to change a chance near 1, and to be held at all.
NEGLIGIBLE, NOBODY = 1e-18, 5e-324


class Curve(NamedTuple):
    """By pull from 0: the chance of finishing on it, by it, and after it."""

    on: Floats
    by: Floats
    after: Floats


def chance(banner: Banner, state: State, copies: int, pulls: int) -> float:
    by = curve(banner, state, copies, pulls, NEGLIGIBLE).by
    return by.item(pulls) if pulls < len(by) else 1.0


def share_slower(banner: Banner, state: State, copies: int, pulls: int) -> float:
    after = curve(banner, state, copies, pulls, NOBODY).after
    return after.item(pulls) if pulls < len(after) else 0.0


def pulls_needed(banner: Banner, state: State, copies: int, target: float) -> int:
    if target == 1:
        worst = worst_case(banner, state, copies)
        if math.isinf(worst):
            raise OutOfRange(
                "target: no number of pulls makes it certain on this banner. Try 99% or 99.9%."
            )
        return int(worst)
    _, by, after = curve(banner, state, copies, math.inf, min(complement(target), 0.5))

    def enough(pulls: int) -> bool:
        return targets.reached(target, by.item(pulls), after.item(pulls))

    return bisect_left(range(len(by)), True, key=enough)


def mean_pulls(banner: Banner, state: State, copies: int) -> float:
    if banner.spark is not None or banner.promises_a_copy or convolution.applies(banner):
        return float(curve(banner, state, copies, math.inf, NEGLIGIBLE).after.sum())
    from ludosheet.core.pity import means

    return means.mean_pulls(banner, state, copies)


def table(banner: Banner, state: State, copies: int) -> tuple[NDArray[np.intp], Floats, Floats]:
    """The pulls that can be the last, the chance of finishing on each, and the chance so far."""
    ends = convolution.applies(banner) or math.isfinite(worst_case(banner, state, copies))
    on, by, after = curve(banner, state, copies, math.inf, NOBODY if ends else TABLE_CUT)
    if not ends:
        on = on[: np.count_nonzero(after >= TABLE_CUT) + 1]
    (pulls,) = (on >= sys.float_info.min).nonzero()
    return pulls, on[pulls], by[pulls]


def curve(banner: Banner, state: State, copies: int, pulls: float, left: float) -> Curve:
    """At least as far as `pulls`, or else to where less than the share `left` still waits."""
    if convolution.applies(banner):
        return _whole_curve(banner, state, copies)
    return _start_of_curve(
        banner, state, copies, _pulls_followed(banner, state, copies, pulls, left)
    )


def curve_seconds(banner: Banner, state: State, copies: int, pulls: float, left: float) -> float:
    """What `curve` will spend, for a job that needs several."""
    if convolution.applies(banner):
        return convolution.seconds(banner, copies)
    from ludosheet.core.pity import stepping

    followed = _pulls_followed(banner, state, copies, pulls, left)
    return stepping.seconds(banner, state, copies, followed)


def _pulls_followed(banner: Banner, state: State, copies: int, pulls: float, left: float) -> int:
    from ludosheet.core.pity import stepping  # scipy is slow to load, and most presets need none

    needed = int(min(pulls, stepping.horizon(banner, state, copies, left)))
    # Rounding up lets a column of cells share a few curves.
    rounded = min(
        1 << max(needed - 1, 255).bit_length(),
        max(needed, stepping.horizon(banner, state, copies, NEGLIGIBLE)),
        stepping.affordable_pulls(banner, state, copies),
    )
    return max(needed, rounded)


@cached
def _whole_curve(banner: Banner, state: State, copies: int) -> Curve:
    return _summed(convolution.finishing(banner, state, copies), 0.0)


@cached
def _start_of_curve(banner: Banner, state: State, copies: int, pulls: int) -> Curve:
    from ludosheet.core.pity import stepping

    return _summed(*stepping.finishing(banner, state, copies, pulls))


def _summed(on: Floats, later: float) -> Curve:
    """Each tail is summed from its own end, and gives the other where that is over one half."""
    by = on.cumsum()
    after, median = 1 - by, by.searchsorted(0.5)
    if median < len(on):
        late = np.concatenate(([later], on[:median:-1])).cumsum()[::-1]
        after[median:], by[median:] = late, 1 - late
    return Curve(on, by, after)
