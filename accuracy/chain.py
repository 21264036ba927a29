"""Chains against exact fractions: every plan of small processes, and long ladders."""

import itertools
import math
import random
from fractions import Fraction

import ludosheet
from accuracy.measure import COMPUTED, Trial, typed
from tests.core.chains import oracles
from tests.core.chains.oracles import GOAL

HEAD = ["from", "to", "chance"]
RISES = (0.05, 0.3, 0.45, 0.499999, 0.55, 0.99)


def _processes(count, **options):
    for seed, rare in itertools.product(range(count), (False, True)):
        process = oracles.random_process(random.Random(seed), choices=2, rare=rare, **options)
        yield process, (oracles.as_rules(process), 0, GOAL)


def _chances():
    for process, chain in _processes(100):
        yield chain, ludosheet.chain_prob(*chain), max(map(oracles.chance, oracles.plans(process)))
    for process, chain in _processes(15):
        for budget, true in enumerate(oracles.within(process, 8)):
            yield (chain, budget), ludosheet.chain_prob(*chain, budget, "gold"), true
    # The gambler's ruin. From 100 to 1,000 at roulette, the chance is 7E-42.
    for rise, (start, goal) in itertools.product(("18/38", *RISES), [(1, 9), (100, 1000)]):
        chain = [HEAD, ["s>0", "s+1", rise], ["s>0", "s-1", None]], f"s={start}", goal
        odds = 1 / Fraction(str(rise)) - 1
        yield chain, ludosheet.chain_prob(*chain), (odds**start - 1) / (odds**goal - 1)


def _means():
    for process, chain in _processes(100):
        if means := [x for x in map(oracles.mean, oracles.plans(process)) if x is not None]:
            yield chain, ludosheet.chain_mean(*chain, "gold"), min(means)
    # 26 levels at 5% take 2E+33 steps.
    for rise, levels in itertools.product(RISES, (1, 5, 26, 200)):
        chain = [HEAD, [None, "s+1", rise], [None, "max(s-1,0)", None]], "s=0", levels
        yield chain, ludosheet.chain_mean(*chain), oracles.ladder_mean([typed(rise)] * levels)


def _shares():
    for rise, top in itertools.product(RISES, (3, 30, 150)):
        rules = [HEAD, [None, f"min(s+1,{top})", rise], [None, "max(s-1,0)", None]]
        weights = [(typed(rise) / (1 - typed(rise))) ** level for level in range(top + 1)]
        for level in (0, math.isqrt(top), top):
            ours = ludosheet.chain_share(rules, "s=0", level)
            yield (rise, top, level), ours, weights[level] / sum(weights)


def trials():
    oracle = "every plan, and closed forms, in fractions"
    yield Trial("CHAIN_PROB", oracle, COMPUTED, _chances())
    yield Trial("CHAIN_MEAN", oracle, COMPUTED, _means())
    yield Trial("CHAIN_SHARE", "a ladder's closed form, in fractions", COMPUTED, _shares())
