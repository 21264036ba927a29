"""What can be asked of a deck."""

import math
import sys
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from ludosheet.core import work
from ludosheet.core.decks.cards import Card, Groups
from ludosheet.core.decks.counters import Counters
from ludosheet.core.decks.hands import Deal, Hands, Kind
from ludosheet.core.decks.parser import parse_test
from ludosheet.core.errors import BadValue, NoAnswer, OutOfRange

_TOO_LARGE = (
    "need: the question is too large to calculate exactly. Draw fewer cards, or name fewer groups: "
    "one tag can stand for several cards."
)
_IMPOSSIBLE = "given: no hand passes it, so there is no chance to give. Ask for what can be drawn."
_MAX_CELLS = 5_000_000


class Question(NamedTuple):
    need: str
    cards: int = 7
    keep: Sequence[str] = ()
    given: str | None = None
    hand: int = 7


def chance(deck: Sequence[Card], question: Question) -> float:
    with work.Budget(_TOO_LARGE):
        deal, hands, kinds = _prepared(Groups(deck), question)
        copies = _copies_of(kinds, deck)
        last = max(copies, key=lambda kind: (not any(kind), copies[kind]))
        filling = copies.pop(last)
        hands.deal(_in_order(copies), [last])
        weights = hands.weights * deal.weights(filling, hands.fill(last))
        passing, failing = _weighed(hands, question, lambda chosen: weights.dot(chosen))
    if not passing + failing:
        raise NoAnswer(_IMPOSSIBLE)
    return _share(passing, failing)


def table(deck: Sequence[Card], question: Question, card: str, other: str) -> list[float | None]:
    """The chance with each number of copies of `card`; None where `given` cannot happen.

    The hands are listed once, with the two cards last. Their copies then change only weights.
    """
    groups = Groups(deck)
    rows = [groups.rows_named(card, "card"), groups.rows_named(other, "other")]
    if set(rows[0]) & set(rows[1]):
        raise BadValue("other: it is the same as card. Name the card that gives up its places.")
    with work.Budget(_TOO_LARGE):
        deal, hands, kinds = _prepared(groups, question)
        for argument, name, its in zip(("card", "other"), (card, other), rows, strict=True):
            if len({kinds[row] for row in its}) > 1:
                raise BadValue(
                    f'{argument}: "{name[:40]}" stands for several rows, which the tests tell '
                    "apart. Name one row."
                )
        ours, theirs = kinds[rows[0][0]], kinds[rows[1][0]]
        varied = {*rows[0], *rows[1]}
        total = sum(deck[row].copies for row in varied)
        fixed = [card._replace(copies=0) if r in varied else card for r, card in enumerate(deck)]
        copies = _copies_of(kinds, fixed)
        like_ours, like_theirs = copies.pop(ours, 0), copies.pop(theirs, 0)
        hands.deal(_in_order(copies), [ours, theirs])
        our_moves = deal.moves(like_ours + total)
        ours_taken = hands.branch(ours, our_moves, like_ours)
        filled = hands.fill(theirs)
        places, theirs_taken = np.unique(
            filled[0] * (deal.later + 1) + filled[1], return_inverse=True
        )
        their_moves = np.array(np.divmod(places, deal.later + 1))
        shape = our_moves.shape[1], len(places)
        cells = max(math.prod(shape), (total + 1) * max(shape))
        work.spend(1e-7 * len(ours_taken) if cells <= _MAX_CELLS else math.inf)
        pairs = ours_taken * shape[1] + theirs_taken
        counts = range(total + 1)
        our_weights = np.array([deal.weights(like_ours + n, our_moves) for n in counts])
        their_weights = np.array([deal.weights(like_theirs + n, their_moves) for n in counts[::-1]])

        def weight_of(chosen: Any) -> Any:
            work.spend(2e-8 * (len(pairs) + cells) + 1e-9 * len(counts) * math.prod(shape))
            by_moves = np.bincount(pairs, hands.weights * chosen, math.prod(shape)).reshape(shape)
            return (our_weights @ by_moves * their_weights).sum(axis=1)

        weighed = zip(*_weighed(hands, question, weight_of), strict=True)
        chances = [_share(*each) if sum(each) else None for each in weighed]
    if all(each is None for each in chances):
        raise NoAnswer(_IMPOSSIBLE)
    return chances


def _prepared(groups: Groups, question: Question) -> tuple[Deal, Hands, list[Kind]]:
    """The tests are `need`, then `given` if there is one, then each different `keep`."""
    need, cards, keep, given, hand = question
    counters = Counters(groups)
    texts = [(need, "need"), *([(given, "given")] if given else [])]
    texts += [(text, "keep") for text in dict.fromkeys(keep)]
    tests = [
        counters.test(parse_test(text, groups, argument), argument, opening=argument == "keep")
        for text, argument in texts
    ]
    size = sum(card.copies for card in groups.deck)
    if cards > size:
        raise OutOfRange(
            f"cards: the deck has {size:,} cards, so {cards:,} cannot be drawn. Give fewer."
        )
    if keep and cards < hand:
        raise OutOfRange(
            f"cards: it counts the opening hand too, so {cards} is too few. Give {hand} or more, "
            "or a smaller hand."
        )
    opening = hand if keep else cards
    deal = Deal(opening, cards - opening, size)
    work.spend(2e-7 * len(counters.caps) * len(groups.deck))
    kinds = list(zip(*(count.weights for count in counters.caps), strict=True))
    return deal, Hands(counters, tests, deal), kinds


def _copies_of(kinds: Sequence[Kind], deck: Sequence[Card]) -> Counter[Kind]:
    copies: Counter[Kind] = Counter()
    for kind, card in zip(kinds, deck, strict=True):
        copies[kind] += card.copies
    return +copies


def _in_order(copies: Counter[Kind]) -> list[tuple[Kind, int]]:
    """The kinds that the first counter needs come first, so that its check is made soonest."""
    return sorted(copies.items(), key=lambda item: [not weight for weight in item[0]])


def _weighed(hands: Hands, question: Question, weight_of: Callable[[Any], Any]) -> tuple[Any, Any]:
    """The weights of ending with cards that pass `given`: those that pass `need`, and the rest."""
    outcomes = hands.outcomes()
    need = next(outcomes)
    given = next(outcomes) if question.given else True
    kept = dict(zip(dict.fromkeys(question.keep), outcomes, strict=True))
    passing, failing = weight_of(given & need), weight_of(given & ~need)
    whole = weight_of(np.ones_like(need)) if kept else 1
    for keep in map(kept.__getitem__, reversed(question.keep)):
        again = weight_of(~keep) / whole
        passing = weight_of(keep & given & need) + again * passing
        failing = weight_of(keep & given & ~need) + again * failing
    return passing, failing


def _share(passing: float, failing: float) -> float:
    share = float(passing / (passing + failing))
    return share if share >= sys.float_info.min else 0.0
