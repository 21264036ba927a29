"""Draws that share a deck: all at once where that can be done, and else one at a time.

Each card is as likely in one draw as in another. So draws of known sizes can all be made, whether
or not the roll looks at them. Otherwise the first is settled, and the others take what it leaves.
What decides whether that draw is made, and how large it is, has to be settled before it.
"""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from ludosheet.core.notation.language.folding import uses
from ludosheet.core.notation.language.syntax import (
    Clamp,
    Constant,
    Dice,
    Faces,
    Function,
    Let,
    Measure,
    Mixed,
    Name,
    Roll,
    ShuffledDeck,
    Successes,
    nodes,
    parts,
    with_parts,
)

_COUNT = Name(-1, (), "")


class NextDraw(NamedTuple):
    """A draw of a known size, and the whole roll with something else in its place."""

    dice: Dice
    replaced: Callable[[Roll], Roll]


class AllDraws(NamedTuple):
    """Draws of known sizes, by the slot of the name that stands for each in the `rest`."""

    by_slot: dict[int, Dice]
    rest: Roll


def at_once(deck: Let) -> AllDraws | None:
    """None if their sizes are rolled or too large, or the roll needs their very cards."""
    draws = [dice for dice in draws_in(deck) if dice.deck == deck.slot]
    sizes = [dice.count.value for dice in draws if isinstance(dice.count, Constant)]
    if not (1 < len(draws) == len(sizes) and min(sizes) > 0 and sum(sizes) <= draws[0].faces.size):
        return None
    if any(isinstance(modifier, Clamp) for dice in draws for modifier in dice.modifiers):
        return None
    by_slot: dict[int, Dice] = {}

    def named(roll: Roll, given: Mapping[int, Name]) -> Roll:
        if isinstance(roll, Name) and roll.slot in given:
            return replace(given[roll.slot], modifiers=roll.modifiers)
        if isinstance(roll, Dice) and roll.deck == deck.slot:
            name = Name(_COUNT.slot - 1 - len(by_slot), (), roll.text)
            by_slot[name.slot] = replace(roll, deck=None)
            counts = [each for each in roll.modifiers if isinstance(each, Successes)]
            return Measure("count", (name,), counts[0], roll.text) if counts else name
        if not isinstance(roll, Let):
            return with_parts(roll, [named(part, given) for part in parts(roll)])
        if isinstance(value := named(roll.value, given), Name) and value.slot in by_slot:
            return named(roll.body, {**given, roll.slot: value})
        return with_parts(roll, [value, named(roll.body, given)])

    rest = named(deck.body, {})
    if any(use.name == "values" for slot in by_slot for use in uses(slot, rest)):
        return None
    # `first_step` may have left another deck's draws in this one's care.
    return AllDraws(by_slot, replace(deck, body=rest) if draws_in(rest) else rest)


def draws_in(roll: Roll) -> list[Dice]:
    return [node for node in nodes(roll) if isinstance(node, Dice) and node.deck is not None]


def first_step(deck: Let) -> NextDraw | Roll:
    """The first draw, or an equal roll in which what must come before it stands outside."""
    path: list[tuple[Roll, int]] = []

    def replaced(new: Roll) -> Roll:
        for outer, at in reversed(path):
            new = with_parts(outer, [*parts(outer)[:at], new, *parts(outer)[at + 1 :]])
        return replace(deck, body=new)

    roll = deck.body
    while (at := _first_with_draw(roll)) is not None:
        if isinstance(roll, Let) and at == 1:
            inside = replaced(roll.body)
            return inside if isinstance(roll.value, ShuffledDeck) else replace(roll, body=inside)
        if isinstance(roll, Function) and roll.name == "if" and at > 0:
            return with_parts(roll, [roll.arguments[0], *map(replaced, roll.arguments[1:])])
        path.append((roll, at))
        roll = parts(roll)[at]
    if not isinstance(roll, Dice) or roll.deck is None:
        return deck.body
    if isinstance(roll.count, Constant):
        return NextDraw(roll, replaced)
    return Let(_COUNT.slot, roll.count, replaced(replace(roll, count=_COUNT)), "", deck.text)


def after(draw: NextDraw, hand: Sequence[int]) -> Roll:
    """What is left of the roll once the draw is known to be that hand."""
    dice, taken = draw.dice, Counter(hand)
    left = []
    for first, last, copies in dice.faces.stretches:
        for face in range(first, last + 1):
            gone = min(taken[face], copies)
            taken[face] -= gone
            left += [(face, face, copies - gone)] * (gone < copies)
    for clamp in dice.modifiers:
        if isinstance(clamp, Clamp):
            hand = [(max if clamp.side == "min" else min)(face, clamp.number) for face in hand]
    others = tuple(modifier for modifier in dice.modifiers if not isinstance(modifier, Clamp))
    rest = draw.replaced(Mixed(tuple(map(Constant, hand)), others, dice.text))
    return _with_cards(rest, dice.deck, dice.faces._replace(stretches=tuple(left)))


def _first_with_draw(roll: Roll) -> int | None:
    """A deck inside `repeat` or `rounds` is shuffled anew each time, and is dealt there."""
    if isinstance(roll, Function) and roll.name in ("repeat", "rounds"):
        return None
    return next((at for at, part in enumerate(parts(roll)) if _has_draw(part)), None)


def _has_draw(roll: Roll) -> bool:
    return (isinstance(roll, Dice) and roll.deck is not None) or _first_with_draw(roll) is not None


def _with_cards(roll: Roll, deck: int | None, cards: Faces) -> Roll:
    roll = with_parts(roll, [_with_cards(part, deck, cards) for part in parts(roll)])
    return replace(roll, faces=cards) if isinstance(roll, Dice) and roll.deck == deck else roll
