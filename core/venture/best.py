"""The best split of some buys between Golds and Ventures."""

from dataclasses import replace
from fractions import Fraction
from typing import Literal

from ludosheet.core.venture import hand, worth
from ludosheet.core.venture.hand import Deck

Goal = Literal["mean", "recurrence"] | int


def best_split(buys: int, goal: Goal, start: Deck) -> tuple[int, int, float]:
    """Golds, Ventures and the score. The best jumps about as buys grow, so all are tried."""
    fewest_golds = max(0, buys - worth.VENTURES_IN_SUPPLY)
    if goal == "recurrence" and start.treasure.basics == 0 and buys:
        fewest_golds = max(fewest_golds, 1)  # Ventures alone have no estimate
    scores = {}
    for golds in range(fewest_golds, buys + 1):
        treasure = replace(start.treasure, golds=golds, ventures=buys - golds)
        scores[golds] = _score(replace(start, treasure=treasure), goal)
    best = max(scores, key=scores.__getitem__)
    return best, buys - best, float(scores[best])


def _score(deck: Deck, goal: Goal) -> Fraction:
    if goal == "mean":
        return hand.mean_coins(deck)
    if goal == "recurrence":
        return worth.recurrence_fraction(deck.treasure)
    return hand.chance_of_at_least(goal, deck)
