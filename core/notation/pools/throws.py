"""From a pool to the results that a roll asks of it."""

import functools
import math
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from ludosheet.core import work
from ludosheet.core.errors import OutOfRange
from ludosheet.core.notation.distributions.distribution import (
    Distribution,
    common_denominator,
    require_exact,
)
from ludosheet.core.notation.distributions.lattice import Lattice
from ludosheet.core.notation.distributions.repetition import Counts
from ludosheet.core.notation.distributions.weights import Integers, Weights
from ludosheet.core.notation.language import bounds
from ludosheet.core.notation.language.bounds import Span
from ludosheet.core.notation.language.folding import Use
from ludosheet.core.notation.language.syntax import (
    Clamp,
    Constant,
    Dice,
    Faces,
    Keep,
    Mixed,
    Modifier,
    Roll,
    Successes,
    Unseen,
)
from ludosheet.core.notation.pools import any_order, measures, one_die, sweep
from ludosheet.core.notation.pools.ranks import window_of
from ludosheet.core.notation.pools.sweep import Throw, View


class Thrown(NamedTuple):
    """A pool before its last keeps. `size` bounds its number of dice, and `cut_short` says that
    explosions in that number or in its items leave something out."""

    throw: Throw
    keeps: tuple[Keep, ...]
    size: Span
    cut_short: bool


def of_dice(dice: Dice, counts: Counts, count_bounds: Span | None) -> Thrown:
    """A count among the modifiers is left to the caller."""
    modifiers = [modifier for modifier in dice.modifiers if not isinstance(modifier, Successes)]
    size, cut_short = count_bounds or Span(counts[0][0], counts[-1][0]), count_bounds is not None
    if dice.drawn:
        deck = Distribution.of_faces(dice.faces)
        values = one_die.relabelled(deck.numerators, [m for m in modifiers if isinstance(m, Clamp)])
        deck = Distribution.gathered(values, deck.denominators, deck.weights, None)
        throw = Throw([deck], [([count], weight) for count, weight in counts], drawn=True)
        return Thrown(throw, keeps_in(modifiers), size, cut_short)
    term = one_die.FreshDie(Lattice.fair(dice.faces), 0)
    ways, keeps = any_order.remaining(counts, modifiers, term)
    kinds = sorted({die for pool in ways for die, _ in pool}, key=Lattice.key)
    work.spend(1e-6 * len(ways) * len(kinds))
    starts = [([dict(pool).get(die, 0) for die in kinds], weight) for pool, weight in ways.items()]
    throw = Throw([Distribution.of_lattice(die, None) for die in kinds], starts)
    if len(keeps) < len(keeps_in(modifiers)):  # some are applied already
        size = Span(0, size.most)
    return Thrown(throw, tuple(keeps), size, cut_short)


def of_items(items: Sequence[tuple[Distribution, int]], keeps: tuple[Keep, ...]) -> Thrown:
    """Each kind of item, with how many there are."""
    dice, counts = [item for item, _ in items], [count for _, count in items]
    size = Span(sum(counts), sum(counts))
    return Thrown(Throw(dice, [(counts, 1.0)]), keeps, size, any(die.bounds for die in dice))


def keeps_in(modifiers: Sequence[Modifier]) -> tuple[Keep, ...]:
    return tuple(modifier for modifier in modifiers if isinstance(modifier, Keep))


def measured(thrown: Sequence[Thrown], use: Use) -> Distribution:
    """One result, of one pool or for "wins" of two."""
    (rows,), weights, scale = _joint(thrown, [use])
    over = np.full(len(weights), scale if use.name == "total" else 1, np.int64)
    span = None
    if any(pool.cut_short for pool in thrown):
        span = Span(*map(min, zip(*(_span(pool, use) for pool in thrown), strict=True)))
    return Distribution.gathered(rows[-1], over, weights, span)


def outcomes(thrown: Thrown, uses: Sequence[Use]) -> tuple[list[tuple[Roll, ...]], list[float]]:
    """The results that one throw can give together, and their weights."""
    return _outcomes([thrown], uses, [0] * len(uses))


def dealt(
    draws: Sequence[Thrown], uses: Sequence[Sequence[Use]]
) -> tuple[list[tuple[Roll, ...]], list[float]]:
    """The same for draws from one deck, each with its own uses."""
    later = [draw._replace(throw=draw.throw._replace(follows=True)) for draw in draws[1:]]
    owners = [at for at, each in enumerate(uses) for _ in each]
    return _outcomes([draws[0], *later], [use for each in uses for use in each], owners)


def _outcomes(
    thrown: Sequence[Thrown], uses: Sequence[Use], owners: Sequence[int]
) -> tuple[list[tuple[Roll, ...]], list[float]]:
    tallies, weights, scale = _joint(thrown, uses, owners)
    work.spend(5e-6 * len(weights) * sum(map(len, tallies)))
    results = [_results(use, rows, scale) for use, rows in zip(uses, tallies, strict=True)]
    return list(zip(*results, strict=True)), weights.tolist()


def hands(draw: Thrown) -> tuple[list[list[int]], list[float]]:
    """Each set of cards that a draw of a known size can be, and their weights."""
    (rows,), weights, _ = _joint([draw], [Use("values")])
    work.spend(5e-7 * rows.size)
    return rows[:-1].T.tolist(), weights.tolist()


def left_out(thrown: Thrown, use: Use) -> Roll:
    """A stand-in for a result of the throws that explosions were not followed to."""
    if use.name != "values":
        return Unseen(*_span(thrown, use))
    # A pool of any size, which is all that bounds its wins.
    return Dice(Unseen(0, thrown.size.most), Faces.numbered(1, 1), (), "")


def _span(thrown: Thrown, use: Use) -> Span:
    keeps = thrown.keeps + keeps_in(use.keeps)
    endless = thrown.size.most == math.inf
    most = window_of(10**18 if endless else int(thrown.size.most), keeps).take
    size = Span(window_of(int(thrown.size.least), keeps).take, math.inf if most > 10**17 else most)
    if use.name != "total":
        fails = isinstance(use.detail, Successes) and use.detail.failure
        return Span(-size.most if fails else 0, size.most)
    spans = [die.span for die in thrown.throw.dice] or [bounds.UNBOUNDED]
    value = Span(min(span.least for span in spans), max(span.most for span in spans))
    if thrown.size.least < thrown.size.most or len(thrown.throw.starts) > 1:
        return bounds.combined(bounds.product, size, value)
    # The total rises with each item, so it is least when each is least.
    counts = thrown.throw.starts[0][0]
    each = [span for span, count in zip(spans, counts, strict=False) for _ in range(count)]
    skip, take = window_of(len(each), keeps)
    ranked = (sorted((span[end] for span in each), reverse=True) for end in (0, 1))
    return Span(*(sum(ends[skip : skip + take]) for ends in ranked))


def _joint(
    thrown: Sequence[Thrown], uses: Sequence[Use], owners: Sequence[int] = (0,)
) -> tuple[list[Integers], Weights, int]:
    """`owners` has the pool of each use. "wins" also has the pool after that."""
    throws = [pool.throw for pool in thrown]
    if all(use.name == "count" for use in uses):
        counted = [use.detail for use in uses if isinstance(use.detail, Successes)]
        throws = [_coarse(throw, counted) for throw in throws]
    dice = [die for throw in throws for die in throw.dice]
    scale = common_denominator(dice)
    tallies = []
    for use, owner in zip(uses, owners, strict=True):
        seen = range(owner, owner + 1 + (use.name == "wins"))
        views = [View(at, thrown[at].keeps + keeps_in(use.keeps)) for at in seen]
        most_dice = max(sum(counts) for counts, _ in throws[owner].starts)
        kept = window_of(most_dice, views[0].keeps).take
        if use.name == "total":
            require_exact(kept * scale * max((np.abs(d.totals).max() for d in dice), default=0))
        if use.name == "run" and scale > 1:
            raise OutOfRange("a straight needs whole numbers. Round the items with floor or ceil.")
        tallies.append((_tally(use, kept), views))
    return *sweep.joint(throws, tallies, scale), scale


def _tally(use: Use, most_dice: int) -> measures.PoolTally:
    match use.name, use.detail:
        case "count", Successes() as counted:
            return measures.MatchCount(counted)
        case "set", int(place):
            return measures.LargestGroups(min(place, most_dice + 1))
        case "values", _:
            return measures.Values(most_dice)
    return {"total": measures.Total, "run": measures.LongestRun, "wins": measures.Wins}[use.name]()


def _coarse(throw: Throw, counted: Sequence[Successes]) -> Throw:
    """Neighbouring faces that no count tells apart become the lowest of them."""
    if not throw.dice:
        return throw
    above = np.concatenate([die.numerators for die in throw.dice])
    below = np.concatenate([die.denominators for die in throw.dice])
    totals, first = np.unique(above / below, return_index=True)
    conditions = [each for count in counted for each in (count.success, count.failure) if each]
    work.spend(len(above) * (2e-7 + 3e-8 * sum(len(each.stretches) for each in conditions)))
    changes = np.any([np.diff(each.holds(totals)) for each in conditions], axis=0)
    starts = np.flatnonzero(np.append(True, changes))
    dice = []
    for die in throw.dice:
        lowest = first[starts[totals[starts].searchsorted(die.totals, side="right") - 1]]
        coarse = Distribution.gathered(above[lowest], below[lowest], die.weights, None)
        dice.append(replace(coarse, bounds=die.bounds))
    return throw._replace(dice=dice)


def _results(use: Use, rows: Integers, scale: int) -> list[Roll]:
    @functools.cache
    def value(scaled: int) -> Constant:
        return Constant(scaled if scale == 1 else Fraction(scaled, scale))

    if use.name == "values":
        listed = (column[: column[-1]] for column in rows.T.tolist())
        return [Mixed(tuple(map(value, values)), (), "") for values in listed]
    return list(map(value if use.name == "total" else Constant, rows[-1].tolist()))
