"""Dice notation against icepool, which returns exact fractions where we return doubles.

No call has the dice of the call before it, and both sides forget what they have calculated.
"""

import itertools

import icepool
import icepool.math

import ludosheet
from benchmarks.measure import compare, memory
from ludosheet.core import cache

PEER = "icepool, cold (exact fractions; ours are doubles)"


def _die(sides):
    return icepool.Die(range(1, sides + 1))


def _sum(count, sides):
    return f"{count}d{sides}", lambda: count @ _die(sides)


def _keep(count, sides, kept):
    return f"{count}d{sides}kh{kept}", lambda: _die(sides).highest(count, kept)


def _attacks(bonus, extra):
    def damage(roll):
        return 4 @ _die(6) + extra if roll == 20 else 2 @ _die(6) + extra if roll >= needed else 0

    needed = 15 - bonus
    text = f"repeat(40,a=2d20kh1; if(a=20,4d6+{extra},if(a+{bonus}>=15,2d6+{extra},0)))"
    return text, lambda: 40 @ _die(20).highest(2, 1).map(damage)


def _set(count, sides):
    return f"set({count}d{sides})", lambda: _die(sides).pool(count).largest_count()


def _run(count, sides):
    return f"run({count}d{sides})", lambda: _die(sides).pool(count).largest_straight()


def _mixed(*counts):
    sides = [n for n, count in zip((4, 6, 8, 10, 12), counts, strict=True) for _ in range(count)]
    text = "{" + ",".join(f"d{n}" for n in sides) + "}kh5"
    return text, lambda: icepool.Pool(list(map(_die, sides))).highest(5).sum()


def _near(*numbers):
    """The numbers and their neighbours. The last changes at every step."""
    return list(itertools.product(*((n, n - 1, n + 1) for n in numbers)))


_MIXES = [(3, 3, 3, 3, 3), (2, 4, 3, 4, 2), (4, 2, 3, 2, 4), (1, 2, 3, 4, 5), (5, 4, 3, 2, 1)]

# A name, what makes the notation and the same roll for icepool, its arguments, a total, the goal.
ROLLS = [
    ("`100d20`", _sum, _near(100, 20), 1050, 500),
    ("`50d10kh10`", lambda n, k, sides: _keep(n, sides, k), _near(50, 10, 10), 80, 50),
    ("`4d6kh3`", lambda sides: _keep(4, sides, 3), _near(6), 12, 5),
    ("40 attacks with advantage and critical hits", _attacks, _near(7, 4), 400, 100),
    ("`set(20d10)`", _set, _near(20, 10), 5, 10),
    ("`run(20d20)`", _run, _near(20, 20), 6, 10),
    ("a mixed pool of 15 keeping 5", _mixed, _MIXES, 40, 10),
]


def forget_icepool():
    for evaluator in vars(icepool.evaluator).values():
        if isinstance(evaluator, icepool.MultisetEvaluator):
            vars(evaluator).pop("_cache", None)
    icepool.Pool.clear_cache()
    icepool.math.comb_row_cache.clear()


def _speed(name, make, arguments, total, goal):
    def ours(roll):
        cache.clear()
        return ludosheet.roll_prob(roll[0], total)

    def peer(roll):
        forget_icepool()
        return roll[1]().probability(">=", total)

    rolls = [make(*each) for each in arguments]
    assert abs(ours(rolls[0]) / peer(rolls[0]) - 1) < 1e-12, name
    case = f"`ROLL_PROB` of {name}"
    return compare(case, ours, PEER, peer, lambda n: rolls[n % len(rolls)], goal)


def cases():
    for roll in ROLLS:
        yield _speed(*roll)
    tables = {name: make(*arguments[0])[0] for name, make, arguments, *_ in ROLLS}
    for name, dice in (tables | {f"`{dice}`": dice for dice in ("1000d6", "100d100kh50")}).items():
        code = f"import ludosheet; ludosheet.roll_table({dice!r})"
        yield memory(f"`ROLL_TABLE` of {name}, peak memory", code, 300)
