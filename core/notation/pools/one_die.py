"""What the modifiers do to one die, and what that die then adds to the total."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from ludosheet.core import work
from ludosheet.core.notation.distributions.lattice import Lattice, Share, mixture
from ludosheet.core.notation.distributions.weights import Integers
from ludosheet.core.notation.language.syntax import (
    Clamp,
    Condition,
    Explode,
    Modifier,
    Reroll,
    Successes,
)


class FreshDie(NamedTuple):
    """What all dice of a term share: a newly rolled die, and the chance at which to stop
    following an explosion."""

    fresh: Lattice
    cutoff: float


class AddedDice(NamedTuple):
    """The dice that an explosion adds: any number of `again`, then one `last`."""

    again: Share | None
    last: Share


def adds_dice(modifier: Modifier) -> bool:
    return isinstance(modifier, Explode) and modifier.style != "compound"


def worth(die: Lattice, modifiers: Sequence[Modifier], term: FreshDie) -> Lattice:
    """What a die adds to the total, with all that it explodes into. No modifier is a Keep."""
    if not modifiers:
        return die
    first, later = modifiers[0], modifiers[1:]
    if isinstance(first, Explode) and adds_dice(first):
        return _exploded(die, first, term, lambda each: worth(each, later, term))
    return worth(changed(die, first, term), later, term)


def changed(die: Lattice, modifier: Modifier, term: FreshDie) -> Lattice:
    """After a modifier that leaves it one die."""
    if isinstance(modifier, Explode):
        return _exploded(die, modifier, term, lambda each: each)
    if isinstance(modifier, Reroll):
        return _rerolled(die, modifier, term.fresh)
    values, weights = die.possible()
    return Lattice.gathered(relabelled(values, [modifier]), weights)


def relabelled(values: Integers, modifiers: Sequence[Modifier]) -> Integers:
    """What each value counts as after modifiers that roll nothing."""
    for modifier in modifiers:
        match modifier:
            case Clamp(side, number):
                values = np.maximum(values, number) if side == "min" else np.minimum(values, number)
            case Successes(success, failure):
                failures = failure.holds(values) if failure else 0
                values = success.holds(values).astype(np.int64) - failures
    return values


def split(die: Lattice, condition: Condition) -> tuple[Share | None, Share | None]:
    """The die where the condition holds, and where it does not."""
    holds = condition.holds(die.possible()[0])
    return die.part(holds), die.part(~holds)


def chain_of(explode: Explode, fresh: Lattice) -> AddedDice:
    again, last = (
        (None, (1.0, fresh)) if explode.style == "once" else split(fresh, explode.condition)
    )
    assert last, "the parser refuses an explosion that never ends"
    if explode.penetrates:
        return AddedDice(again and (again[0], again[1].shifted(-1)), (last[0], last[1].shifted(-1)))
    return AddedDice(again, last)


def chain_total(chain: AddedDice, worth_of: Callable[[Lattice], Lattice], cutoff: float) -> Lattice:
    """Each round doubles the length of the chains covered, until longer ones are negligible."""
    total = worth_of(chain.last[1])
    if chain.again is None:
        return total
    chance, stretch = chain.again[0], worth_of(chain.again[1])
    log_chance = math.log(chance) if chance < 0.5 else math.log1p(-chain.last[0])
    while True:
        total = mixture([(1.0, total), (math.exp(log_chance), total.plus(stretch))])
        log_chance *= 2
        if math.exp(log_chance) < cutoff:
            return total.trimmed(cutoff)
        stretch = stretch.plus(stretch)


def _exploded(
    die: Lattice, explode: Explode, term: FreshDie, worth_of: Callable[[Lattice], Lattice]
) -> Lattice:
    work.spend(1e-4)
    exploding, calm = split(die, explode.condition)
    shares = [(calm[0], worth_of(calm[1]))] if calm else []
    if exploding:
        extra = chain_total(chain_of(explode, term.fresh), worth_of, term.cutoff)
        shares.append((exploding[0], worth_of(exploding[1]).plus(extra)))
    return mixture(shares)


def _rerolled(die: Lattice, reroll: Reroll, fresh: Lattice) -> Lattice:
    rerolled, kept = split(die, reroll.condition)
    if rerolled is None:
        return die
    if not reroll.once and (stopping := split(fresh, reroll.condition)[1]):
        fresh = stopping[1]
    return mixture([kept, (rerolled[0], fresh)]) if kept else fresh
