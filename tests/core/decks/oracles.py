"""Random questions about small decks, and their answers from a listing of every hand."""

import itertools
import math
import operator
from collections import Counter
from fractions import Fraction

TAGS = ["red", "blue", "land", "ramp"]
COMPARISONS = {">=": operator.ge, ">": operator.gt, "=": operator.eq}
COMPARISONS |= {"<>": operator.ne, "<": operator.lt, "<=": operator.le}


def random_deck(draw, most_copies=3):
    names = ["ace", "king", "queen", "jack", "ten"]
    tags = [draw.sample(TAGS, draw.randrange(3)) for _ in names]
    return [
        [name, draw.randint(at < 4, most_copies), ",".join({*its, *TAGS[at : at + 1]})]
        for at, (name, its) in enumerate(zip(names, tags, strict=True))
    ]


def _can_fill(roles, hand):
    """By trying every card in the first role."""
    return not roles or any(
        roles[0] in card and _can_fill(roles[1:], hand[:at] + hand[at + 1 :])
        for at, card in enumerate(hand)
    )


def _random_value(draw, depth):
    """Its text, and its value for a hand, which is a tuple of each card's name and tags."""
    if depth <= 0 or draw.random() < 0.3:
        if draw.random() < 0.25 and depth < 1:
            text = draw.choice(["1", "2", "3", "0.1", "1.5"])
            return text, lambda _: Fraction(text)
        name = draw.choice([*TAGS, "ace", "king"])
        return name, lambda hand: Fraction(sum(name in card for card in hand))
    (a, x), (b, y) = _random_value(draw, depth - 1), _random_value(draw, depth - 1)
    test, passes = random_test(draw, depth - 2)
    return draw.choice(
        [
            (f"({a}+{b})", lambda hand: x(hand) + y(hand)),
            (f"({a}-2*{b})", lambda hand: x(hand) - 2 * y(hand)),
            (f"(-{a}/3)", lambda hand: -x(hand) / 3),
            (f"({a}*{b})", lambda hand: x(hand) * y(hand)),
            (f"min({a},{b})", lambda hand: min(x(hand), y(hand))),
            (f"floor({a}/2)", lambda hand: Fraction(math.floor(x(hand) / 2))),
            (f"mod({a},2)", lambda hand: x(hand) % 2),
            (f"if({b}=0,1,{a}/{b})", lambda hand: x(hand) / y(hand) if y(hand) else Fraction(1)),
            (f"if({test},{a},{b})", lambda hand: x(hand) if passes(hand) else y(hand)),
        ]
    )


def random_test(draw, depth=2):
    shape = draw.choice(["compare"] * 3 + ["among", "each"] + ["and", "or", "not"] * (depth > 0))
    if shape == "each":
        roles = draw.choices([*TAGS, "ace"], k=draw.randint(1, 4))
        return f"each({','.join(roles)})", lambda hand: _can_fill(roles, hand)
    if shape == "not":
        text, passes = random_test(draw, depth - 1)
        return f"not({text})", lambda hand: not passes(hand)
    if shape in ("and", "or"):
        parts = [random_test(draw, depth - 1) for _ in range(draw.randint(2, 3))]
        join = all if shape == "and" else any
        text = f"{shape}({','.join(text for text, _ in parts)})"
        return text, lambda hand: join(passes(hand) for _, passes in parts)
    name = draw.choice(TAGS)
    text, value = _random_value(draw, depth) if draw.random() < 0.5 else ("0", lambda _: 0)

    def left(hand):
        return sum(name in card for card in hand) + value(hand)

    if shape == "among":
        return f"{name}+{text}={{0,2..3}}", lambda hand: left(hand) in (0, 2, 3)
    sign, number = draw.choice(list(COMPARISONS)), draw.choice(["0", "1", "1", "2", "3", "1.5"])
    compare, flipped = COMPARISONS[sign], draw.random() < 0.2
    if flipped:
        return f"{number}{sign}{name}+{text}", lambda hand: compare(Fraction(number), left(hand))
    return f"{name}+{text}{sign}{number}", lambda hand: compare(left(hand), Fraction(number))


def _hands(cards, size):
    return Counter(itertools.combinations(cards, size))


def listed_chance(deck, need, cards, keeps=(), given=None, hand=7):
    """None if `given` cannot happen."""
    pile = [(name, *tags.split(",")) for name, copies, tags in deck for _ in range(copies)]
    hand = hand if keeps else cards
    deals = []
    for opening, ways in _hands(pile, hand).items():
        left = list((Counter(pile) - Counter(opening)).elements())
        for later, more in _hands(left, cards - hand).items():
            seen = opening + later
            deals.append((opening, ways * more, not given or given(seen), need(seen)))
    whole = sum(ways for _, ways, _, _ in deals)
    reached, counted, passing = Fraction(1), 0, 0
    for keep in [*keeps, lambda _: True]:
        kept = [deal[1:] for deal in deals if keep(deal[0])]
        counted += reached * sum(ways for ways, counts, _ in kept if counts)
        passing += reached * sum(ways for ways, counts, passes in kept if counts and passes)
        reached *= 1 - Fraction(sum(ways for ways, _, _ in kept), whole)
    return passing / counted if counted else None
