"""The Venture formulas, against exact fractions."""

import functools
import itertools
from collections import Counter
from fractions import Fraction

import ludosheet
from accuracy.measure import CLOSED_FORM, Trial

BASICS = [(0, 7, 0), (0, 1, 0), (3, 3, 2), (100, 7, 40), (10_000, 10_000, 10_000)]
VENTURES = [1, 2, 4, 10, 100, 999]
DECKS = [
    (4, 0, 7, 0, 3, 5),
    (8, 0, 0, 0, 10, 5),
    (10, 0, 1, 0, 3, 5),
    (10, 8, 7, 10, 20, 5),
    (40, 1, 2, 1, 10_000, 5),
    (3, 2, 10_000, 3, 10_000, 8),
]
COINS = (1, 3, 1, 2, 0)  # of a Venture, Gold, Copper, Silver and other card


@functools.cache
def _means(golds, coppers, silvers, model):
    """M(0), M(1), …, a step at a time."""
    basics = golds + coppers + silvers
    means = [Fraction(3 * golds + coppers + 2 * silvers, basics)]
    for count in range(1, max(VENTURES) + 1):
        venture = 1 + means[-1]
        if model == "recurrence":
            means.append((venture + means[-1] * (basics + count - 1)) / (basics + count))
        else:
            means.append((venture * count + means[0] * basics) / (basics + count))
    return means


def _treasures(function, true):
    for basics, model in itertools.product(BASICS, ["recurrence", "exact"]):
        for ventures in VENTURES:
            at = ventures, *basics, model
            yield at, function(*at), true(_means(*basics, model), ventures)


def _tables():
    for basics, model in itertools.product(BASICS[:-1], ["recurrence", "exact"]):
        golds, *others = basics
        table = ludosheet.venture_table(1000, golds + 1, *others, model)
        for ventures in VENTURES:
            yield (
                (ventures, *basics, model),
                table[ventures][golds],
                _means(*basics, model)[ventures],
            )


@functools.cache
def _draws(piles, to_draw, digs):
    """The chance of each further number of coins, card by card."""
    if to_draw == 0:
        piles = (*piles[:-1], 0)  # a dig passes over the other cards
    if to_draw + digs == 0 or sum(piles) == 0:
        return {0: Fraction(1)}
    chances = Counter()
    for kind, count in enumerate(piles):
        if count:
            rest = tuple(pile - (each == kind) for each, pile in enumerate(piles))
            later = _draws(rest, max(to_draw - 1, 0), digs + (kind == 0) - (to_draw == 0))
            for coins, chance in later.items():
                chances[coins + COINS[kind]] += chance * Fraction(count, sum(piles))
    return chances


def _hand(deck):
    return _draws(deck[:-1], deck[-1], 0)


def _mean(deck):
    return sum(coins * chance for coins, chance in _hand(deck).items())


def _at_least(least, deck):
    return sum(chance for coins, chance in _hand(deck).items() if coins >= least)


def _hand_tables():
    for deck in DECKS:
        for coins, chance, at_least in ludosheet.venture_hand(*deck)[1:]:
            yield (coins, deck), chance, _hand(deck)[coins]
            yield (coins, deck), at_least, _at_least(coins, deck)


def _best_scores():
    for buys, coppers in itertools.product([1, 4, 9], [1, 7]):
        decks = [(buys - golds, golds, coppers, 0, 3, 5) for golds in range(buys + 1)]
        for goal, score in ("mean", _mean), (8, functools.partial(_at_least, 8)):
            ours = ludosheet.venture_best(buys, goal, coppers)[0][2]
            yield (buys, goal, coppers), ours, max(map(score, decks))


def trials():
    points = {
        "MEAN": _treasures(ludosheet.venture_mean, lambda means, n: means[n]),
        "VALUE": _treasures(ludosheet.venture_value, lambda means, n: 1 + means[n - 1]),
        "TABLE": _tables(),
        "COINS": ((deck, ludosheet.venture_coins(*deck), _mean(deck)) for deck in DECKS),
        "PROB": (
            ((coins, deck), ludosheet.venture_prob(coins, *deck), _at_least(coins, deck))
            for deck in DECKS
            for coins in _hand(deck)
        ),
        "HAND": _hand_tables(),
        "BEST": _best_scores(),
    }
    for name, each in points.items():
        yield Trial(f"VENTURE_{name}", "exact fractions", CLOSED_FORM, each)
