"""Decks of cards."""

from typing import Annotated

from ludosheet.core.decks.cards import Card
from ludosheet.udfs.cells import Table
from ludosheet.udfs.functions.deck_kinds import DeckList, Tests
from ludosheet.udfs.kinds import Count, Text
from ludosheet.udfs.registry import Family

__all__ = ["deck_prob", "deck_table"]

formula = Family("Decks")

Deck = Annotated[
    tuple[Card, ...],
    DeckList("A row for each card: its name, its copies, and any tags. A heading row is allowed."),
]
Need = Annotated[
    str, Text('A test of names and tags, such as "and(land={2..4},ramp>=1)" or "each(red,blue)".')
]
Cards = Annotated[int, Count("How many cards are seen, with the opening hand.", least=1)]
Keep = Annotated[
    tuple[str, ...] | None,
    Tests(
        "A test of the opening hand, or one for each mulligan. A hand that fails is shuffled back "
        "and drawn again. Cards put back after a mulligan are not taken out."
    ),
]
Given = Annotated[
    str | None, Text("A test of the same cards. Only the hands that pass it are counted.")
]
Hand = Annotated[int, Count("The size of the opening hand, which keep tests.", least=1)]


@formula
def deck_prob(
    deck: Deck, need: Need, cards: Cards = 7, keep: Keep = None, given: Given = None, hand: Hand = 7
) -> float:
    """The chance that the first cards of a shuffled deck pass a test.

    A name or a tag stands for how many such cards were drawn, and Sol Ring is written sol_ring.
    A card with two tags counts for both, but each(starter,extender) needs a different card for
    each role.

    =DECK_PROB({"land",24;"spell",36}, "land={2..4}") → 0.7746
    =DECK_PROB({"land",24;"spell",36}, "land>=4", 10, "land={2..5}") → 0.7078
    =DECK_PROB({"a",6,"x";"b",6,"y";"c",3,"x,y";"rest",25,""}, "each(x,y)", 5) → 0.5066
    """
    from ludosheet.core.decks import questions

    return questions.chance(deck, questions.Question(need, cards, keep or (), given, hand))


@formula.cached
def deck_table(
    deck: Deck,
    need: Need,
    card: Annotated[str, Text("The name of the card whose copies change.")],
    other: Annotated[str, Text("The name of the card that makes up the rest.")],
    cards: Cards = 7,
    keep: Keep = None,
    given: Given = None,
    hand: Hand = 7,
) -> Table:
    """A table of the chance of DECK_PROB with each number of copies of one card.

    The copies run from 0 to the two cards' total, and the deck keeps its size. A chance is blank
    where given cannot happen.

    =INDEX(DECK_TABLE({"land",24;"spell",36}, "land>=2", "land", "spell"), 22, 2) → 0.7530
    """
    from ludosheet.core.decks import questions

    question = questions.Question(need, cards, keep or (), given, hand)
    chances = enumerate(questions.table(deck, question, card, other))
    return [("copies", "chance"), *((n, "" if p is None else p) for n, p in chances)]
