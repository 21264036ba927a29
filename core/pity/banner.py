"""A banner's rules and a player's place in them, with the checks that they make sense."""

import math
from enum import Enum, auto
from itertools import pairwise
from typing import NamedTuple

from ludosheet.core.errors import BadValue, OutOfRange

MAX_PITY = 2000
CERTAIN_RADIANCE = 3
# A ramp that misses 100% only by rounding has reached it.
CERTAIN = 1 - 1e-12


class Ramp(NamedTuple):
    """From pull `start` on, that one included, each pull adds `step` to the chance."""

    start: int
    step: float


class Banner(NamedTuple):
    rate: float
    hard_pity: int | None = None
    ramps: tuple[Ramp, ...] = ()
    featured_chance: float = 1.0
    featured_items: int = 1
    guarantee: bool = False
    fate_points: int | None = None
    radiance: float | None = None
    spark: int | None = None
    yields_to: "Banner | None" = None
    first_copy: int | None = None
    featured_after: int | None = None

    @property
    def has_pity(self) -> bool:
        return self.hard_pity is not None or bool(self.ramps)

    @property
    def promises_a_copy(self) -> bool:
        """Whether a rule helps with the first copy only."""
        return self.first_copy is not None or self.featured_after is not None

    @property
    def counts_hits(self) -> bool:
        """Whether hits move its counter. Otherwise pulls do, if it has one."""
        return self.fate_points is not None or self.radiance is not None


class Promise(Enum):
    """What one pull promises to a player whose hits have brought no copy."""

    NOTHING = auto()
    WANTED_IF_HIT = auto()
    WANTED = auto()


class State(NamedTuple):
    """`counter` is fate points held, the radiance counter, or pulls made on the banner."""

    pity: int = 0
    guaranteed: bool = False
    counter: int = 0


class Goal(NamedTuple):
    """A row of a plan. Goals of one `name` share a state, which is the first one's."""

    name: str
    banner: Banner
    copies: int
    gained: int
    state: State


def check_banner(banner: Banner, name: str) -> None:
    """Refuse settings that contradict each other."""
    counters = {
        "fate points": banner.fate_points,
        "radiance": banner.radiance,
        "spark": banner.spark,
    }
    used = [setting for setting, value in counters.items() if value is not None]
    if len(used) > 1:
        raise BadValue(
            f"{name}: {used[0]} and {used[1]} both need the banner's one counter. "
            "Set one of them to none."
        )
    if banner.promises_a_copy and banner.counts_hits:
        promise = "first copy" if banner.first_copy else "featured after"
        raise BadValue(
            f"{name}: {used[0]} and {promise} both need the banner's one counter. "
            "Set one of them to none."
        )
    if not (banner.featured_chance or banner.guarantee or banner.counts_hits):
        raise OutOfRange(
            f"{name}: with a featured chance of 0 the wanted item never comes. "
            "Raise it, or add a guarantee."
        )
    if banner.yields_to and banner.yields_to.yields_to:
        raise BadValue(
            f"{name}: yields to names a banner that itself yields. Name one of the top rarity."
        )
    _check_pity(banner, name)


def _check_pity(banner: Banner, name: str) -> None:
    ramps, hard_pity = banner.ramps, banner.hard_pity
    for number, (ramp, later) in enumerate(pairwise(ramps), start=2):
        if later.start <= ramp.start:
            raise OutOfRange(
                f"{name}: soft pity {number} starts at pull {later.start}, and the one before it "
                f"at {ramp.start}. Put them in rising order."
            )
    if hard_pity is not None:
        if ramps and ramps[-1].start > hard_pity:
            raise OutOfRange(
                f"{name}: soft pity at pull {ramps[-1].start} comes after hard pity at "
                f"{hard_pity}. Lower it, or set it to none."
            )
        return
    edges = pairwise([*(ramp.start for ramp in ramps), MAX_PITY + 1])
    rises = [ramp.step * (end - start) for ramp, (start, end) in zip(ramps, edges, strict=True)]
    highest = banner.rate + sum(rises)
    if highest == 0:
        raise OutOfRange(
            f"{name}: at a rate of 0 with no pity, the top rarity never comes. Raise the rate."
        )
    if ramps and ramps[-1].step and highest < CERTAIN:
        raise OutOfRange(
            f"{name}: soft pity is still rising after {MAX_PITY:,} pulls. "
            "Give a larger soft pity step, or a hard pity."
        )


def check_state(banner: Banner, state: State, prefix: str = "") -> None:
    """Refuse a state that the banner cannot be in. `prefix` says where it was given."""
    if banner.hard_pity is not None and state.pity >= banner.hard_pity:
        raise OutOfRange(
            f"{prefix}pity: {state.pity} cannot happen, since pull "
            f"{banner.hard_pity} is certain. Give 0 to {banner.hard_pity - 1}."
        )
    if state.guaranteed and not banner.guarantee and banner.featured_chance < 1:
        raise OutOfRange(f"{prefix}guaranteed: this banner has no guarantee. Give FALSE.")
    if state.counter and not banner.promises_a_copy:
        most, meaning = _counter(banner)
        if state.counter > most:
            raise OutOfRange(
                f"{prefix}counter: {state.counter} cannot happen, since {meaning}. "
                f"Give 0{f' to {most}' if most else ''}."
            )


def _counter(banner: Banner) -> tuple[int, str]:
    if banner.fate_points is not None:
        return banner.fate_points, "it is the fate points held"
    if banner.radiance is not None:
        return CERTAIN_RADIANCE, "it is the radiance counter"
    if banner.spark is not None:
        return banner.spark - 1, "it is the pulls toward the next spark"
    return 0, "this banner has no fate points, radiance or spark"


def sparks(banner: Banner, state: State, pulls: int) -> int:
    """The copies that this many pulls bring, whatever they hit."""
    return 0 if banner.spark is None else (state.counter % banner.spark + pulls) // banner.spark


def pulls_for_sparks(banner: Banner, state: State, copies: int) -> float:
    """The pulls that bring this many copies, whatever they hit."""
    if banner.spark is None:
        return math.inf if copies else 0
    return max(copies * banner.spark - state.counter % banner.spark, 0)


def has_promise(banner: Banner, state: State) -> bool:
    """Whether the help with the first copy is still to come."""
    return banner.promises_a_copy and state.counter < (banner.first_copy or math.inf)


def promise_at(banner: Banner, state: State, pull: int) -> Promise:
    """`pull` counts from now, from 1."""
    if not has_promise(banner, state):
        return Promise.NOTHING
    if state.counter + pull == banner.first_copy:
        return Promise.WANTED
    is_due = state.counter + pull > (banner.featured_after or math.inf)
    return Promise.WANTED_IF_HIT if is_due else Promise.NOTHING


def without_promise(banner: Banner) -> Banner:
    return banner._replace(first_copy=None, featured_after=None)
