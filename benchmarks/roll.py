"""Dice notation against icepool, which returns exact fractions where we return doubles."""

import icepool
import icepool.math

import ludosheet
from benchmarks.measure import compare, memory
from ludosheet.core import cache

PEER = "icepool, cold (exact fractions; ours are doubles)"

# The notation, the same roll for icepool, totals to ask about, and the goal.
ROLLS = [
    ("100d20", lambda: 100 @ icepool.Die(range(1, 21)), range(900, 1200), 500),
    ("50d10kh10", lambda: icepool.Die(range(1, 11)).highest(50, 10), range(70, 101), 50),
    ("4d6kh3", lambda: icepool.Die(range(1, 7)).highest(4, 3), range(4, 19), 5),
]


def _forget_icepool():
    vars(icepool.evaluator.sum_evaluator).pop("_cache", None)
    icepool.Pool.clear_cache()
    icepool.math.comb_row_cache.clear()


def _speed(dice, build, totals, goal):
    def ours(total):
        cache.clear()
        return ludosheet.roll_prob(dice, total)

    def peer(total):
        _forget_icepool()
        return build().probability(">=", total)

    case = f"`ROLL_PROB` of `{dice}`, cold"
    return compare(case, ours, PEER, peer, lambda n: totals[n % len(totals)], goal)


def cases():
    for roll in ROLLS:
        yield _speed(*roll)
    for dice in [*(roll[0] for roll in ROLLS), "1000d6", "100d100kh50"]:
        code = f"import ludosheet; ludosheet.roll_table({dice!r})"
        yield memory(f"`ROLL_TABLE` of `{dice}`, peak memory", code, 300)
