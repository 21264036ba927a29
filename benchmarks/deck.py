"""Decks against icepool's deals, which return exact fractions where we return doubles.

No call has the deck of the call before it. icepool gets the cards already merged into kinds, and
the quickest of its ways that we found for each question.
"""

import icepool

import ludosheet
from benchmarks.measure import compare
from benchmarks.roll import PEER, forget_icepool


class _Needs(icepool.MultisetEvaluator):
    """Whether the count of each kind is in its range."""

    def __init__(self, ranges):
        self.ranges = ranges

    def initial_state(self, *_):
        return True

    def next_state(self, state, order, kind, count):
        return state and count in self.ranges.get(kind, [count])


class _Hall(icepool.MultisetEvaluator):
    """Whether each role can have a card of its own. A kind is the bits of its roles, and the state
    is the cards found for each set of roles, up to the size of that set."""

    def __init__(self, roles):
        self.sets = [(bits, bits.bit_count()) for bits in range(1, 2**roles)]

    def initial_state(self, *_):
        return (0,) * len(self.sets)

    def next_state(self, state, order, kind, count):
        found = zip(state, self.sets, strict=True)
        return tuple(min(n + count, size) if kind & bits else n for n, (bits, size) in found)

    def final_outcome(self, state, *_):
        return all(n == size for n, (_, size) in zip(state, self.sets, strict=True))


def _ranges(groups, size, cards):
    """Each group is its copies, and the least and the most that are wanted."""
    deck = [[name, copies] for name, (copies, _, _) in groups.items()]
    deck.append(["other", size - sum(row[1] for row in deck)])
    tests = (
        f"{name}>={least}" if most == cards else f"{name}={{{least}..{most}}}"
        for name, (_, least, most) in groups.items()
    )
    ranges = {name: range(least, most + 1) for name, (_, least, most) in groups.items()}
    return (deck, f"and({','.join(tests)})", cards), dict(deck), lambda: _Needs(ranges)


def _three_groups(n):
    return _ranges({"land": (22 + n % 5, 3, 5), "ramp": (8, 1, 10), "threat": (12, 1, 10)}, 60, 10)


def _eight_groups(n):
    return _ranges({name: (5 + n % 3 * (name == "a"), 1, 15) for name in "abcefghi"}, 99, 15)


def _overlapping(n):
    roles = ["white", "blue", "black"]
    kinds = {1: 4 + n % 3, 2: 4, 4: 3, 3: 4, 5: 4, 6: 4, 7: 2, 0: 35 - n % 3}
    deck = [
        [f"kind {bits}", copies, ",".join(role for at, role in enumerate(roles) if bits >> at & 1)]
        for bits, copies in kinds.items()
    ]
    return (deck, "each(white,blue,black)", 9), kinds, lambda: _Hall(3)


def _ours(question):
    return ludosheet.deck_prob(*question[0])


def _peer(question):
    (*_, cards), kinds, evaluator = question
    forget_icepool()
    return evaluator().evaluate(icepool.Deck(kinds).deal(cards)).probability(True)


def _sources(n):
    deck = [["source", 14, "land"], ["rest", 11, "land"], ["spell", 35 + n, ""]]
    return deck, "source>=2", 9, ["land={2..5}", "land={2..5}", "land={2..6}"], "land>=3"


def _table(question):
    deck, need, *others = question
    return ludosheet.deck_table(deck, need, "source", "rest", *others)


def _row_by_row(question):
    (_, _, spell), *others = question
    decks = ([["source", n, "land"], ["rest", 25 - n, "land"], spell] for n in range(26))
    return [ludosheet.deck_prob(deck, *others) for deck in decks]


def cases():
    for name, make in [
        ("three groups in 60 cards", _three_groups),
        ("eight groups in 99 cards", _eight_groups),
        ("`each` of three overlapping tags", _overlapping),
    ]:
        assert abs(_ours(make(0)) / _peer(make(0)) - 1) < 1e-12, name
        yield compare(f"`DECK_PROB` of {name}", _ours, PEER, _peer, make, 2)
    case, peer = "`DECK_TABLE` of 26 rows, with three mulligans", "`DECK_PROB` for each row"
    yield compare(case, _table, peer, _row_by_row, lambda n: _sources(n % 900), None)
