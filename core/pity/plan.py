"""Several goals in a row, paid for from one stock of pulls.

The players who are still on course are held as one array. Its first axis is the pulls spent in
all, and it has one more for each banner that they will come back to, since how a goal ended (the
radiance counter, pulls toward the spark) bears on the next goal there.
"""

import math
from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ludosheet.core import targets, work
from ludosheet.core.cache import cached
from ludosheet.core.errors import OutOfRange
from ludosheet.core.pity import means, stepping, waiting
from ludosheet.core.pity.banner import (
    Goal,
    Promise,
    has_promise,
    promise_at,
    pulls_for_sparks,
    without_promise,
)
from ludosheet.core.pity.chain import SCALE, Chain, chain_of
from ludosheet.core.pity.timing import Floats
from ludosheet.core.pity.worst import worst_case, worst_first_copy

_TOO_MUCH = (
    "plan: it is too much work. Give fewer goals or copies, or put the goals of a banner together."
)
_MAX_CELLS = 2e7


class _Left(NamedTuple):
    """The ways in which a banner can have been left: its chain's state, and a copy to spare."""

    chain: Chain
    states: NDArray[np.intp]
    spare: NDArray[np.intp]


class _Players:
    def __init__(self) -> None:
        self.shares: Floats = np.ones(1)
        self.left: dict[str, _Left] = {}  # in the order of the axes
        self.failed = 0.0

    @property
    def on_course(self) -> float:
        """From the smaller tail, so that what is certain comes to exactly 1."""
        return 1 - self.failed if self.failed < 0.5 else float(self.shares.sum())

    def pursue_alone(self, goal: Goal, most_spent: int) -> None:
        """A goal whose banner comes only once."""
        work.require(work.current().nested_seconds + _curve_seconds(goal, most_spent))
        curve = waiting.curve(goal.banner, goal.state, goal.copies, most_spent, waiting.NEGLIGIBLE)
        self._wait(curve.on[: most_spent + 1, None], curve.after, most_spent)
        self.shares = self.shares[..., 0]

    def pursue_promised(self, goal: Goal, most_spent: int) -> None:
        """The first of a banner's goals, where a promise counts the pulls from its start."""
        chain = chain_of(goal.banner, goal.state, with_spark=True)
        pulls = min(most_spent, _horizon(goal))
        _spend(pulls * 1.5 * chain.seconds(goal.copies + 2), 2 * pulls * len(chain.landing))
        players = np.zeros((chain.size, goal.copies + 2))
        players[chain.start, 0] = SCALE
        done, after = np.zeros((pulls + 1, len(chain.landing), 2)), np.ones(pulls + 1)
        for pull in range(1, pulls + 1):
            players = chain.pulled(players, pull, promise_at(goal.banner, goal.state, pull))
            done[pull] = players[chain.landing, goal.copies :] / SCALE
            players[chain.landing, goal.copies :] = 0
            after[pull] = players.sum() / SCALE
        ends, spare = np.nonzero(done.any(axis=0))
        self.left[goal.name] = _Left(chain, chain.landing[ends], spare)
        self._wait(done[:, ends, spare], after, most_spent)

    def _wait(self, endings: Floats, after: Floats, most_spent: int) -> None:
        """Adds a wait that is the same for all. `endings[pulls, way]` gives a new last axis."""
        columns, ways = self.shares.reshape(len(self.shares), -1).T, endings.shape[1]
        length = min(len(self.shares) + len(endings) - 1, most_spent + 1)
        _spend(columns.size * endings.size * 3e-10, len(columns) * ways * length)
        most_left = min(most_spent, len(self.shares) + len(after))  # so that 32 bits hold it
        pulls_left = most_left - np.arange(len(self.shares))
        self.failed += float(columns.sum(axis=0) @ after.take(pulls_left, mode="clip"))
        spent = [np.convolve(column, way)[:length] for column in columns for way in endings.T]
        self.shares = np.array(spent).T.reshape(length, *self.shares.shape[1:], ways)

    def pursue(self, goal: Goal, most_spent: int, returning: bool) -> None:
        if goal.name not in self.left:
            self._open(goal)
        arriving = np.moveaxis(self.shares, 1 + list(self.left).index(goal.name), 1) * SCALE
        chain, start, spare = self.left.pop(goal.name)
        others, columns = arriving.shape[2:], goal.copies + 2
        batch = math.prod(others)
        _spend(
            most_spent * 1.5 * chain.seconds(columns * batch),
            batch * max(2 * most_spent * len(chain.landing), columns * chain.size),
        )
        players = np.zeros((chain.size, columns, *others))
        done = np.zeros((most_spent + 1, len(chain.landing), 2, *others))
        for spent in range(most_spent + 1):
            if spent < len(arriving):
                players[start, spare] += arriving[spent]
            done[spent] = players[chain.landing, goal.copies :] / SCALE
            players[chain.landing, goal.copies :] = 0
            players = chain.pulled(players, spent)
        self.failed += float(players.sum() / SCALE)
        if returning:
            ends, spare = np.nonzero(done.any(axis=(0, *range(3, done.ndim))))
            self.left[goal.name] = _Left(chain, chain.landing[ends], spare)
            self.shares = np.moveaxis(done[:, ends, spare], 1, -1)
        else:
            self.shares = done.sum(axis=(1, 2))

    def _open(self, goal: Goal) -> None:
        chain = chain_of(goal.banner, goal.state, with_spark=True)
        self.left[goal.name] = _Left(chain, np.array([chain.start]), np.array([0]))
        self.shares = self.shares[..., None]


def _spend(seconds: float, cells: float) -> None:
    """The curves of the goals so far count too."""
    work.require(work.current().nested_seconds + seconds if cells <= _MAX_CELLS else np.inf)
    work.spend(seconds)


def chances(goals: Sequence[Goal]) -> list[float]:
    """For each goal, the chance that it and all before it are met."""
    return _followed(tuple(goals))[0]


def pulls_to_add(goals: Sequence[Goal], target: float) -> int:
    """The fewest to add to the first goal's, for all to be met with that chance."""
    if target == 1:
        return _worst_shortfall(goals)
    first, *later = goals
    stock = sum(goal.gained for goal in goals)
    alone = first.banner, first.state, first.copies
    if (
        not later
        and waiting.curve_seconds(*alone, math.inf, min(1 - target, 0.5)) < work.LIMIT_SECONDS
    ):
        return max(waiting.pulls_needed(*alone, target) - stock, 0)
    last_cost = 0.0

    def is_enough(added: int) -> bool:
        nonlocal last_cost
        tried, before = (first._replace(gained=first.gained + added), *later), budget.nested_seconds
        work.require(before + max(last_cost, _least_seconds(tried)))
        met, failed = _followed(tried)
        last_cost = budget.nested_seconds - before
        return targets.reached(target, met[-1], failed)

    with work.Budget(_TOO_MUCH) as budget:
        joined = _joined(goals)
        usual = sum(map(_usual_pulls, joined)) * min(2 * target, 1)
        guess, step = max(int(usual) - stock, 0), 128
        work.require(2 * _least_seconds((first._replace(gained=first.gained + guess), *later)))
        if len(joined) < len(goals):
            # A banner that comes again is slow to follow. This is quick, and seldom far too low.
            at_once = [goal._replace(gained=0) for goal in joined]
            guess, step = max(pulls_to_add(at_once, target) - stock, 0), 1
        least = guess if guess and not is_enough(guess - 1) else 0
        most = guess
        while not is_enough(most):
            least, most, step = most + 1, most + step, max(2 * step, 8)
        return least + bisect_left(range(least, most), True, key=is_enough)


@cached
def _followed(goals: tuple[Goal, ...]) -> tuple[list[float], float]:
    """Each goal's chance, and the chance that some goal is missed."""
    players, names = _Players(), [goal.name for goal in goals]
    results: list[float] = []
    with work.Budget(_TOO_MUCH):
        work.require(_least_seconds(goals))
        for index, (goal, most_spent) in enumerate(zip(goals, _most_spent(goals), strict=True)):
            if names.count(goal.name) == 1:
                players.pursue_alone(goal, most_spent)
            elif goal.name not in players.left and has_promise(goal.banner, goal.state):
                players.pursue_promised(goal, most_spent)
            else:
                players.pursue(goal, most_spent, returning=goal.name in names[index + 1 :])
            results.append(min([players.on_course, *results]))
            if results[-1] == 0:
                break
    return results + [0.0] * (len(goals) - len(results)), players.failed


@cached
def _most_spent(goals: tuple[Goal, ...]) -> list[int]:
    """By the end of each goal: the pulls gained, or so many that more would change nothing."""
    beginnings = (goals[:count] for count in range(1, len(goals) + 1))
    return [
        min(sum(goal.gained for goal in so_far), sum(map(_horizon, _joined(so_far))))
        for so_far in beginnings
    ]


def _least_seconds(goals: tuple[Goal, ...]) -> float:
    """What following the goals one by one takes, before they are combined."""
    names, seconds = [goal.name for goal in goals], 0.0
    for goal, pulls in zip(goals, _most_spent(goals), strict=True):
        if names.count(goal.name) == 1:
            seconds += _curve_seconds(goal, pulls)
        else:
            chain = chain_of(goal.banner, goal.state, with_spark=True)
            seconds += min(pulls, _horizon(goal)) * 1.5 * chain.seconds(goal.copies + 2)
    return seconds


def _curve_seconds(goal: Goal, pulls: int) -> float:
    return waiting.curve_seconds(goal.banner, goal.state, goal.copies, pulls, waiting.NEGLIGIBLE)


def _usual_pulls(goal: Goal) -> float:
    """Roughly the mean, with no curve to follow."""
    by_hits = means.mean_pulls(goal.banner, goal.state, goal.copies)
    return min(by_hits, worst_case(goal.banner, goal.state, goal.copies))


def _worst_shortfall(goals: Sequence[Goal]) -> int:
    shortfall = 0.0
    for count in range(1, len(goals) + 1):
        joined = _joined(goals[:count], exactly=True)
        worst = sum(worst_case(goal.banner, goal.state, goal.copies) for goal in joined)
        shortfall = max(shortfall, worst - sum(goal.gained for goal in goals[:count]))
    if math.isinf(shortfall):
        raise OutOfRange("target: no number of pulls makes this plan certain. Try 99% or 99.9%.")
    return int(shortfall)


def _joined(goals: Sequence[Goal], exactly: bool = False) -> list[Goal]:
    """One goal a banner, that takes as many pulls as all of its own, or at least as many."""
    joined = []
    for name in dict.fromkeys(goal.name for goal in goals):
        first, *later = (goal for goal in goals if goal.name == name)
        _, banner, copies, _, state = first
        if later and banner.spark and has_promise(banner, state):
            # Sparks alone may meet the first goal, and the promise ends with it.
            sparked = int(pulls_for_sparks(banner, state, copies))
            if sparked < worst_first_copy(banner, state):
                if exactly and promise_at(banner, state, sparked) is not Promise.NOTHING:
                    raise OutOfRange(
                        "target: the worst case is not worked out where a spark can end a "
                        "banner's first goal while featured after is due. Try 99.9%."
                    )
                banner = without_promise(banner)
        copies += sum(goal.copies for goal in later)
        joined.append(first._replace(banner=banner, copies=copies))
    return joined


def _horizon(goal: Goal) -> int:
    return stepping.horizon(goal.banner, goal.state, goal.copies, waiting.NEGLIGIBLE)
