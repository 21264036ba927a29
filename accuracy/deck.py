"""Decks against exact fractions: a listing of every hand, and sums of counts of ways."""

import math
import random
from fractions import Fraction

import ludosheet
from accuracy.measure import COMPUTED, Trial, even
from tests.core.decks.oracles import listed_chance, random_deck, random_test

ORACLE = "every hand, in fractions"
SIZES = [(40, 5), (60, 7), (99, 15), (250, 60), (1000, 30), (1000, 500)]


def _at_least(size, copies, cards, least):
    ways = (
        math.comb(copies, n) * math.comb(size - copies, cards - n) for n in range(least, cards + 1)
    )
    return Fraction(sum(ways), math.comb(size, cards))


def _after_mulligans(size, copies, cards, least):
    """A hand of 5 with none is shuffled back, twice."""
    none = 1 - _at_least(size, copies, 5, 1)
    plain = _at_least(size, copies, cards, least)
    if not none:
        return plain
    kept = plain - none * _at_least(size - 5, copies, cards - 5, least)
    return kept * (1 + none) + none**2 * plain


def _chances():
    draw = random.Random(0)
    for _ in range(300):
        deck, (need, passes), (keep, keeps) = random_deck(draw), *map(random_test, [draw] * 2)
        arguments = (deck, need, 4, keep, None, 2)
        yield (
            arguments,
            ludosheet.deck_prob(*arguments),
            listed_chance(deck, passes, 4, [keeps], None, 2),
        )
    for size, cards in SIZES:
        for copies in (4, size // 3, size // 2):
            deck = [["key", copies], ["other", size - copies]]
            for least in {int(n) for n in even(1, min(copies, cards), 12)}:
                arguments = (deck, f"key>={least}", cards)
                yield (
                    arguments,
                    ludosheet.deck_prob(*arguments),
                    _at_least(size, copies, cards, least),
                )
                arguments += (["key>0"] * 2, None, 5)
                true = _after_mulligans(size, copies, cards, least)
                yield arguments, ludosheet.deck_prob(*arguments), true


def _tables():
    for size, cards in SIZES[:-1]:
        for least in (1, 3, cards):
            arguments = ([["key", 0], ["other", size]], f"key>={least}", "key", "other", cards)
            for copies, ours in ludosheet.deck_table(*arguments, ["key>0"] * 2, None, 5)[1:]:
                yield (*arguments, copies), ours, _after_mulligans(size, copies, cards, least)


def trials():
    yield Trial("DECK_PROB", ORACLE, COMPUTED, _chances())
    yield Trial("DECK_TABLE", ORACLE, COMPUTED, _tables())
