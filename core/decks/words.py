"""A test of cards in words, so that its author can see how it was read."""

import itertools
from collections import Counter
from collections.abc import Iterator, Sequence

from ludosheet.core.decks.cards import Card, Groups
from ludosheet.core.decks.parser import parse_test
from ludosheet.core.notation.language import words
from ludosheet.core.notation.language.syntax import Constant, Function, Name, Part, Roll, nodes

_AMOUNTS = {
    ">=": "at least {}",
    ">": "more than {}",
    "=": "exactly {}",
    "<>": "any number but {} of",
    "<": "fewer than {}",
    "<=": "at most {}",
}


def explained(text: str, deck: Sequence[Card], part: Part = "all") -> str:
    """The reading fits after "the chance of"."""
    groups = Groups(deck)
    test = parse_test(text, groups, "dice")
    notes = " ".join(dict.fromkeys(_notes(test, groups)))
    if part != "all":
        return _phrase(test) if part == "reading" else notes
    return f"Draw {_phrase(test)}. {notes}".strip()


def _phrase(test: Roll, inner: bool = False) -> str:
    match test:
        case Function("and" | "or" as joiner, tests):
            listed = words.listed([_phrase(each, inner=True) for each in tests], joiner)
            return f"({listed})" if inner else listed
        case Function("each", roles):
            wanted = Counter(role.text for role in roles).items()
            listed = words.listed([f"{count} {role}" for role, count in wanted], "and")
            listed = f"at least {listed}{' (all different cards)' * (len(wanted) > 1)}"
            return f"({listed})" if inner and len(wanted) > 1 else listed
        case Function("not", (other,)):
            return f"anything but ({_phrase(other)})"
        case Function("=" | "<=", (Name() as card, Constant(0))):
            return f"no {card.text}"
        case Function(sign, (Name() as card, Constant() as number)) if sign in _AMOUNTS:
            return f"{_AMOUNTS[sign].format(number.text)} {card.text}"
        case Function("among", (Name() as card,)) if test.among:
            return f"{words.values(test.among)} {card.text}"
    return f"cards for which {words.phrase(test)}"


def _notes(test: Roll, groups: Groups) -> Iterator[str]:
    for node in nodes(test):
        if isinstance(node, Function) and node.name == "and":
            wanted = [
                slot for each in node.arguments if (slot := _wanted(each, groups)) is not None
            ]
            yield from itertools.islice(_shared(wanted, groups), 3)


def _wanted(test: Roll, groups: Groups) -> int | None:
    """The group that this test needs some of."""
    match test:
        case Function(">=" | ">" | "=" as sign, (Name(slot), Constant(number))):
            is_wanted = number > 0 or sign == ">"
        case Function("among", (Name(slot),)) if test.among:
            is_wanted = test.among.stretches[0][0] > 0
        case _:
            return None
    return slot if is_wanted and slot < len(groups.all) else None


def _shared(slots: Sequence[int], groups: Groups) -> Iterator[str]:
    """One group inside another, such as red lands among lands, is meant to count for both."""
    for pair in itertools.combinations(slots, 2):
        first, second = (set(groups.all[slot].rows) for slot in pair)
        both = sum(groups.deck[row].copies for row in first & second)
        if both and not (first <= second or second <= first):
            yield (
                f"Note: {both} card{' counts' if both == 1 else 's count'} as both "
                f"{' and '.join(groups.all[slot].label for slot in pair)}. If each needs a card of "
                f"its own, write each({','.join(map(groups.written, pair))})."
            )
