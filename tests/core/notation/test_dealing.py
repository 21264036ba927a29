"""Draws from one deck, against every order of its cards."""

import itertools
import math
from collections import Counter

import pytest

from ludosheet import roll_mean, roll_table
from ludosheet.core import cache
from ludosheet.core.notation.language import dealing

CARDS = (0, 1, 1, 2, 3, 3)


def _best_set(cards):
    return max(Counter(cards).values())


def _kept_and_counted(hand, count, card):
    return sum(hand[:2]) * count + hand[1] + 2 * count * card


# Each rule takes the cards in their shuffled order, and the throw of a d3.
@pytest.mark.parametrize(
    ("dice", "rule"),
    [
        ("draw(2,k)-draw(3,k)", lambda c, _: sum(c[:2]) - sum(c[2:5])),
        ("draw(6,k)+draw(0,k)+d3", lambda c, d: sum(c) + d),
        ("draw(draw(1,k),k)*2+draw(1,k)", lambda c, _: 2 * sum(c[2 : 2 + c[0]]) + c[1]),
        ("n=d3; n*draw(n,k)-draw(2,k)", lambda c, d: d * sum(c[:d]) - sum(c[4:])),
        ("draw(d3,k)*draw(1,k)", lambda c, d: sum(c[:d]) * c[5]),
        (
            "draw(1,k)+if(d3=1,draw(5,k),2*draw(4,k))",
            lambda c, d: c[0] + (sum(c[1:]) if d == 1 else 2 * sum(c[2:])),
        ),
        ("h=draw(2,k); if(h>3,h,h+draw(1,k))", lambda c, _: sum(c[: 2 if sum(c[:2]) > 3 else 3])),
        (
            "a=draw(3,k); b=a; set(b)*10+a kh1-set(draw(2,k))",
            lambda c, _: _best_set(c[:3]) * 10 + max(c[:3]) - _best_set(c[3:5]),
        ),
        (
            "draw(3,k)min2kl2+(draw(2,k)>=2)",
            lambda c, _: sum(sorted(max(n, 2) for n in c[:3])[:2]) + (c[3] >= 2) + (c[4] >= 2),
        ),
        (
            "wins(draw(2,k),draw(2,k))",
            lambda c, _: sum(a > b for a, b in zip(sorted(c[:2]), sorted(c[2:4]), strict=True)),
        ),
        (
            "a=draw(3,k)kl2; n=draw(2,k)>=2; b=a kh1; a*n+b+repeat(2,n)*draw(1,k)kh1",
            lambda c, _: _kept_and_counted(sorted(c[:3]), sum(x >= 2 for x in c[3:5]), c[5]),
        ),
        (
            "j=deck({1,2}); draw(d3,k)*draw(1,k)+draw(1,j)*draw(1,j)",
            lambda c, d: sum(c[:d]) * c[5] + 2,
        ),
        ("a=draw(2,k); b=draw(3,k); d3", lambda _, d: d),
        ("draw(3,k)kh1*5+draw(3,k)kl1", lambda c, _: max(c[:3]) * 5 + min(c[3:])),
        (
            "(draw(3,k)>=2)*5+(draw(2,k)=1)",
            lambda c, _: sum(x > 1 for x in c[:3]) * 5 + c[3:5].count(1),
        ),
        ("{draw(1,k),draw(1,k),d3}kh1", lambda c, d: max(c[0], c[1], d)),
        (
            "j=deck({1..3}); draw(1,k)*draw(2,j)+draw(1,j)*draw(1,k)",
            lambda c, d: c[0] * (6 - d) + d * c[1],
        ),
        (
            "draw(1,k)+repeat(2,j=deck({1,2}); draw(1,j)+draw(1,j))+draw(1,k)",
            lambda c, _: c[0] + c[1] + 6,
        ),
    ],
)
@pytest.mark.parametrize("one_at_a_time", [False, True])
def test_draws_from_one_deck_are_different_cards(dice, rule, one_at_a_time, monkeypatch):
    cache.clear()
    if one_at_a_time:
        monkeypatch.setattr(dealing, "at_once", lambda _: None)
    ways = Counter(rule(order, d) for order in itertools.permutations(CARDS) for d in (1, 2, 3))
    table = roll_table("k=deck({0,1,3:2,1..2}); " + dice)[1:]
    assert {row[0]: row[1] for row in table} == pytest.approx(
        {total: count / ways.total() for total, count in ways.items()}, rel=1e-13
    )


def test_two_poker_hands_are_in_reach():
    both = "k=deck({1..13:4}); if(and(set(draw(5,k))=4,set(draw(5,k))=4),1,0)"
    # The second hand has 11 ranks left for its four, and then 43 cards.
    true = 624 / math.comb(52, 5) * 11 * 43 / math.comb(47, 5)
    assert roll_mean(both) == pytest.approx(true, rel=1e-12, abs=0)


def test_exploding_dice_may_decide_how_many_cards_are_drawn():
    assert roll_mean("k=deck({1:3,0:3}); draw(min(d2!,3),k)+draw(1,k)") == pytest.approx(1.5)
