"""The total of a pool, by the quickest method that its modifiers allow."""

import functools
import math
from collections.abc import Sequence
from dataclasses import replace

from ludosheet.core.notation.distributions import arithmetic, repetition
from ludosheet.core.notation.distributions.distribution import Distribution
from ludosheet.core.notation.distributions.lattice import Lattice, mixture
from ludosheet.core.notation.distributions.repetition import Counts
from ludosheet.core.notation.language.bounds import Span, term_span
from ludosheet.core.notation.language.folding import Use
from ludosheet.core.notation.language.syntax import (
    Constant,
    Dice,
    Explode,
    Keep,
    Mixed,
    Modifier,
    Roll,
    Successes,
    Unseen,
)
from ludosheet.core.notation.pools import any_order, one_die, ranks, throws

_ONE = Constant(1)


def of_dice(dice: Dice, counts: Counts, count_bounds: Span | None, cutoff: float) -> Distribution:
    if dice.drawn:
        return throws.measured([throws.of_dice(dice, counts, count_bounds)], _use(dice.modifiers))
    if dice.faces.listed and not dice.modifiers:  # its faces may lie far apart
        die = Distribution.of_faces(dice.faces)
        die = replace(die, weights=die.weights * 0.5 ** dice.faces.size.bit_length())
        return repetition.repeated(die, counts, count_bounds, cutoff)
    bounds = None
    if count_bounds or any(isinstance(m, Explode) and m.style != "once" for m in dice.modifiers):
        count_span = count_bounds or Span(counts[0][0], counts[-1][0])
        bounds = term_span(count_span, dice.faces, dice.modifiers)
    term = one_die.FreshDie(Lattice.fair(dice.faces), cutoff)
    if any(isinstance(modifier, Keep) for modifier in dice.modifiers):
        shares = [(weight, any_order.kept_total(n, dice.modifiers, term)) for n, weight in counts]
    else:
        endless = bounds is not None and bounds.most == math.inf
        worth = one_die.worth(term.fresh, dice.modifiers, term)
        shares = list(repetition.sums(worth, counts, cutoff if endless else 0))
    return Distribution.of_lattice(mixture(shares), bounds)


def of_plain_pool(pool: Mixed) -> Distribution | None:
    """For keeps among single dice numbered from 1. None for a pool that `of_items` does better."""
    sides = [
        item.faces.most
        for item in pool.items
        if isinstance(item, Dice) and not (item.modifiers or item.faces.listed)
        if item.faces.least == 1 and item.count == _ONE
    ]
    keeps = throws.keeps_in(pool.modifiers)
    window = ranks.window_of(len(sides), keeps)
    if len(sides) < len(pool.items) or len(keeps) < len(pool.modifiers):
        return None
    if window.take in (0, len(sides)) or window in ((0, 1), (len(sides) - 1, 1)):
        return None  # a sum, a maximum or a minimum
    total = ranks.numbered_total(sides, window)
    return Distribution.of_lattice(total, None) if total else None


def of_items(items: list[tuple[Distribution, int]], modifiers: Sequence[Modifier]) -> Distribution:
    """Of a mixed pool: each kind of item, with how many there are."""
    each, use = [item for item, count in items for _ in range(count)], _use(modifiers)
    keeps = throws.keeps_in(modifiers)
    skip, take = ranks.window_of(len(each), keeps)
    if use.name == "total":
        if take == len(each):
            return functools.reduce(arithmetic.added, each)
        if take == 1 and skip in (0, len(each) - 1):
            return functools.reduce(arithmetic.lower if skip else arithmetic.higher, each)
        if len(each) - skip < skip + take:  # from the low end, the window fills sooner
            mirrored = [(arithmetic.negated(item), count) for item, count in items]
            keeps = tuple(replace(keep, highest=not keep.highest) for keep in keeps)
            return arithmetic.negated(throws.measured([throws.of_items(mirrored, keeps)], use))
    return throws.measured([throws.of_items(items, keeps)], use)


def left_out(roll: Roll, result: Distribution) -> list[list[Roll]]:
    """Stand-ins for the totals that a roll's explosions were not followed to."""
    if result.bounds is None:
        return []
    (least, most), seen = result.bounds, result.seen
    gapless = result.whole and seen.most - seen.least < len(result.weights)
    if not gapless and not isinstance(roll, Dice):  # a gap may hide a rare total
        return [[Unseen(least, most)]]
    ends = [Unseen(least, seen.least)] * (least < seen.least) + [Unseen(seen.most, most)]
    return [[end] for end in ends]


def _use(modifiers: Sequence[Modifier]) -> Use:
    last = modifiers[-1] if modifiers else None
    return Use("count", (), last) if isinstance(last, Successes) else Use("total")
