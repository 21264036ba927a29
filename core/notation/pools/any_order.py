"""The total of a term of dice, whatever the order of its modifiers.

Keeping depends on all the dice at once. Up to a Keep, a term is therefore followed as the pools
that it can become, each made of groups of like, independent dice.
"""

import itertools
import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeAlias

from ludosheet.core import work
from ludosheet.core.notation.distributions.lattice import Lattice
from ludosheet.core.notation.distributions.weights import binomial
from ludosheet.core.notation.language.syntax import Clamp, Explode, Keep, Modifier, Successes
from ludosheet.core.notation.pools import one_die
from ludosheet.core.notation.pools.mixed_ranks import Pool, mixed_window_total
from ludosheet.core.notation.pools.one_die import AddedDice, FreshDie
from ludosheet.core.notation.pools.ranks import window_of, window_total

Group: TypeAlias = tuple[Lattice, int]
# The ways that some dice can turn out, each with its chance.
Ways: TypeAlias = list[tuple[Sequence[Group], float]]

_SECONDS_A_POOL = 1.5e-5


def kept_total(count: int, modifiers: Sequence[Modifier], term: FreshDie) -> Lattice:
    """For modifiers with a Keep among them."""
    early, keeps, late = _around_keeps(modifiers)
    if any(map(one_die.adds_dice, early)) or not all(
        isinstance(modifier, Clamp | Successes) for modifier in late
    ):
        return _total({_pool([(term.fresh, count)]): 1.0}, modifiers, term)
    die = one_die.worth(term.fresh, early, term)
    scores = one_die.relabelled(die.possible()[0], late)
    return window_total(die, count, window_of(count, keeps), scores)


def remaining(
    counts: Sequence[tuple[int, float]], modifiers: Sequence[Modifier], term: FreshDie
) -> tuple[dict[Pool, float], list[Keep]]:
    """The pools that dice become, and the Keeps that are still to be applied to them. A clamp
    changes no ranking, so it can go before a Keep."""
    pools = {_pool([(term.fresh, count)]): weight for count, weight in counts}
    keeps: list[Keep] = []
    for modifier in modifiers:
        if isinstance(modifier, Keep):
            keeps.append(modifier)
            continue
        if keeps and not isinstance(modifier, Clamp):
            pools, keeps = _kept(pools, keeps), []
        pools = _modified(pools, modifier, term)
    return pools, keeps


def _total(pools: dict[Pool, float], modifiers: Sequence[Modifier], term: FreshDie) -> Lattice:
    early, keeps, late = _around_keeps(modifiers)
    for modifier in early:
        pools = _modified(pools, modifier, term)
    if any(isinstance(modifier, Keep) for modifier in late):
        return _total(_kept(pools, keeps), late, term)
    return mixed_window_total(
        pools, keeps, lambda value: one_die.worth(Lattice.certain(value), late, term)
    )


def _around_keeps(
    modifiers: Sequence[Modifier],
) -> tuple[Sequence[Modifier], list[Keep], Sequence[Modifier]]:
    """Those before the first run of Keeps, that run, and those after."""
    start = next(at for at, modifier in enumerate(modifiers) if isinstance(modifier, Keep))
    keeps = []
    for modifier in modifiers[start:]:
        if not isinstance(modifier, Keep):
            break
        keeps.append(modifier)
    return modifiers[:start], keeps, modifiers[start + len(keeps) :]


def _pool(groups: Iterable[Group]) -> Pool:
    counts: dict[Lattice, int] = {}
    for die, count in groups:
        if count:
            counts[die] = counts.get(die, 0) + count
    return frozenset(counts.items())


def _modified(pools: dict[Pool, float], modifier: Modifier, term: FreshDie) -> dict[Pool, float]:
    groups = {group for pool in pools for group in pool}
    ways: dict[Group, Ways]
    if isinstance(modifier, Explode) and one_die.adds_dice(modifier):
        ways = {group: list(_explosions(group, modifier, term)) for group in groups}
    else:
        dice = {die: one_die.changed(die, modifier, term) for die in {die for die, _ in groups}}
        ways = {(die, count): [([(dice[die], count)], 1.0)] for die, count in groups}
    a_pool = _SECONDS_A_POOL + 3e-8 * max((len(die) for die, _ in groups), default=0)
    work.spend(a_pool * sum(math.prod(len(ways[group]) for group in pool) for pool in pools))
    after: dict[Pool, float] = defaultdict(float)
    for pool, chance in pools.items():
        for turn in itertools.product(*(ways[group] for group in pool)):
            merged = _pool(group for parts, _ in turn for group in parts)
            after[merged] += chance * math.prod(share for _, share in turn)
    return after


def _explosions(
    group: Group, explode: Explode, term: FreshDie
) -> Iterator[tuple[Sequence[Group], float]]:
    """By how many of the dice explode, and how many of the extra dice do."""
    die, count = group
    exploding, calm = one_die.split(die, explode.condition)
    if exploding is None:
        yield [group], 1.0
        return
    again, last = one_die.chain_of(explode, term.fresh)
    counting = AddedDice(again and (again[0], Lattice.certain(1)), (last[0], Lattice.certain(0)))
    one_chain = one_die.chain_total(counting, lambda each: each, term.cutoff)
    chances = enumerate(binomial(count, exploding[0], calm[0])) if calm else [(count, 1.0)]
    for exploded, chance in chances:
        groups = [(exploding[1], exploded), (last[1], exploded)]
        groups += [(calm[1], count - exploded)] if calm else []
        lengths = one_chain.repeated(exploded, term.cutoff)
        work.spend(_SECONDS_A_POOL * len(lengths))
        for more, share in lengths.outcomes():
            yield [*groups, (again[1], more)] if again else groups, chance * share


def _kept(pools: dict[Pool, float], keeps: Sequence[Keep]) -> dict[Pool, float]:
    """The values that the kept dice can show, by listing every throw. For a Keep that is not the
    last, since what comes later needs more than their sum."""
    sizes = [
        math.prod(math.comb(len(die) + count - 1, count) for die, count in pool)
        * (1 + sum(count for _, count in pool) // 10)
        for pool in pools
    ]
    work.spend(_SECONDS_A_POOL * min(sum(sizes), 10**9))
    shown: dict[tuple[int, ...], float] = defaultdict(float)
    for pool, chance in pools.items():
        skip, take = window_of(sum(count for _, count in pool), keeps)
        for throws in itertools.product(*map(_throws, pool)):
            values = sorted((value for throw, _ in throws for value in throw), reverse=True)
            shown[tuple(values[skip : skip + take])] += chance * math.prod(p for _, p in throws)
    work.spend(5 * _SECONDS_A_POOL * len(shown))
    return {
        _pool((Lattice.certain(value), count) for value, count in Counter(values).items()): chance
        for values, chance in shown.items()
    }


def _throws(group: Group) -> list[tuple[tuple[int, ...], float]]:
    """Each set of values that a group can show, and its chance."""
    die, count = group
    *outcomes, (highest, later) = die.outcomes()
    throws: list[tuple[tuple[int, ...], float]] = [((), 1.0)]
    for at, (value, hit) in enumerate(outcomes):
        miss = math.fsum([later, *(chance for _, chance in outcomes[at + 1 :])])
        chances = {left: binomial(left, hit, miss) for left in {count - len(t) for t, _ in throws}}
        work.spend(1e-6 * (len(throws) + len(outcomes)))
        throws = [
            (throw + (value,) * shown, chance * share)
            for throw, chance in throws
            for shown, share in enumerate(chances[count - len(throw)])
        ]
    return [(throw + (highest,) * (count - len(throw)), chance) for throw, chance in throws]
