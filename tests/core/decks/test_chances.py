"""Chances against every hand of small decks, icepool, closed forms and published tables."""

import math
import random
from fractions import Fraction

import icepool
import pytest

from ludosheet import LudoError, deck_prob, deck_table
from ludosheet.core.decks import hands
from tests.core.decks.oracles import listed_chance, random_deck, random_test
from tests.support.capped import run_capped


def _question(draw, deck):
    size = sum(row[1] for row in deck)
    cards = draw.randint(1, min(size, 6)) if draw.random() < 0.9 else size
    need, given = random_test(draw), draw.choice([(None, None), random_test(draw, 1)])
    keeps, hand = [random_test(draw, 0) for _ in range(draw.randrange(3))], draw.randint(1, 3)
    hand = min(hand, cards)
    asked = (cards, [text for text, _ in keeps] or None, given[0], hand)
    return need[0], asked, (need[1], cards, [keep for _, keep in keeps], given[1], hand)


@pytest.mark.parametrize("few_hands", [0, 300])
def test_random_questions_equal_a_listing_of_every_hand(few_hands, monkeypatch):
    monkeypatch.setattr(hands, "_FEW_HANDS", few_hands)  # small decks would never be merged
    draw, uncertain = random.Random(few_hands), 0
    for _ in range(250):
        deck = random_deck(draw)
        need, asked, rules = _question(draw, deck)
        true = listed_chance(deck, *rules)
        if true is None:
            with pytest.raises(LudoError, match="given: no hand"):
                deck_prob(deck, need, *asked)
        else:
            ours = deck_prob(deck, need, *asked)
            assert ours == pytest.approx(true, rel=1e-13, abs=0), (deck, need, asked)
            assert (ours == 1) == (true == 1)
            uncertain += 0 < true < 1
    assert uncertain > 100


def test_each_row_of_a_table_equals_a_listing(monkeypatch):
    monkeypatch.setattr(hands, "_FEW_HANDS", 0)
    draw = random.Random(1)
    for _ in range(80):
        deck = random_deck(draw)
        need, asked, rules = _question(draw, deck)
        card, other = draw.sample(deck, 2)
        names, total, true = (card[0], other[0]), card[1] + other[1], []
        for card[1] in range(total + 1):
            other[1] = total - card[1]
            chance = listed_chance(deck, *rules)
            true.append([card[1], "" if chance is None else pytest.approx(chance, rel=1e-13)])
        if any(chance != "" for _, chance in true):
            assert deck_table(deck, need, *names, *asked) == [["copies", "chance"], *true]


@pytest.mark.parametrize("seed", range(5))
def test_full_decks_equal_icepool(seed):
    draw = random.Random(seed)
    deck = random_deck(draw, most_copies=20)
    need, passes = random_test(draw)
    pile = icepool.Deck({(name, *tags.split(",")): copies for name, copies, tags in deck})
    true = pile.deal(9).expand().map(passes, star=False).probability(True)
    assert deck_prob(deck, need, 9) == pytest.approx(true, rel=1e-13)


def test_many_groups_and_far_tails_equal_closed_forms():
    singles = [[f"c{n}", 1] for n in range(99)]
    pairs = ",".join(f"and(c{2 * n}=1,c{2 * n + 1}=1)" for n in range(30))
    no_pair = sum(math.comb(30, k) * 2**k * math.comb(39, 20 - k) for k in range(21))
    assert deck_prob(singles, f"or({pairs})", 20) == pytest.approx(1 - no_pair / math.comb(99, 20))
    forty = ",".join(f"c{n}>0" for n in range(40))
    true = math.comb(59, 10) / math.comb(99, 50)
    assert deck_prob(singles, f"and({forty})", 50) == pytest.approx(true, rel=1e-12, abs=0)
    true = Fraction(1, math.comb(1000, 500))
    assert deck_prob([["a", 500], ["b", 500]], "a=500", 500) == pytest.approx(
        true, rel=1e-12, abs=0
    )


def test_an_opening_hand_may_be_most_of_the_deck():
    deck = [["key", 1], ["other", 59]]
    assert deck_prob(deck, "key=0", 59, "key=1", None, 57) == pytest.approx(3 / 60 / 60)


# Frank Karsten, "How Many Sources Do You Need to Consistently Cast Your Spells? A 2022 Update".
# A cost, and the sources that it needs in 40 cards with 17 lands, in 60 with 25 and in 99 with 41.
KARSTEN = {
    "5C": (6, 9, 14),
    "4C": (6, 9, 15),
    "3C": (7, 10, 16),
    "2C": (8, 12, 18),
    "5CC": (8, 12, 20),
    "1C": (9, 13, 19),
    "4CC": (9, 13, 22),
    "C": (9, 14, 19),
    "3CC": (10, 15, 23),
    "4CCC": (10, 16, 26),
    "2CC": (11, 16, 26),
    "3CCC": (11, 17, 28),
    "1CC": (12, 18, 28),
    "2CCC": (13, 19, 30),
    "CC": (14, 21, 30),
    "1CCC": (14, 21, 33),
}


@pytest.mark.parametrize(("cost", "published"), KARSTEN.items())
def test_the_sources_needed_are_karstens(cost, published):
    coloured = cost.count("C")
    turn, found = coloured + int(cost.strip("C") or 0), []
    for size, lands in ((40, 17), (60, 25), (99, 41)):
        deck = [["source", 0, "land"], ["rest", lands, "land"], ["spell", size - lands, ""]]
        commander = size == 99  # a free mulligan, and a draw on the first turn
        keep = ["land={3..5}"] * commander + ["land={2..5}", "land={2..5}", "land={2..6}"]
        asked = (6 + turn + commander, keep, f"land>={turn}")
        table = deck_table(deck, f"source>={coloured}", "source", "rest", *asked)[1:]
        found.append(next(n for n, chance in table if round(chance, 3) >= (89 + turn) / 100))
    assert tuple(found) == published


def test_questions_too_large_are_refused_before_they_take_memory():
    code = """
deck = [[f"c{n}", 50] for n in range(20)]
product = "*".join(f"c{n}" for n in range(8)) + ">9"
squares = "a=c1*c2;" + "".join(f"{'a' * (n + 1)}={'a' * n}*{'a' * n};" for n in range(1, 20))
for question in [(product, 500), ("c1>c2", 1000, "c3>c4", None, 500), (squares + "a" * 20 + ">1",)]:
    print(outcome(ludosheet.deck_prob, deck, *question))
print(outcome(ludosheet.deck_table, deck, "c1>c2", "c1", "c2", 600, "c1>3", None, 300))
"""
    assert set(run_capped(code, megabytes=500).split()) == {"#NUM!"}
