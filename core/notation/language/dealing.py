"""Draws that share a deck, taken one at a time.

Each card is as likely in one draw as in another, so the first draw can be settled first, and the
others made from what it leaves. What decides whether that draw is made, and how large it is, has to
be settled before it.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from ludosheet.core.notation.language.syntax import (
    Clamp,
    Constant,
    Deck,
    Dice,
    Faces,
    Function,
    Let,
    Mixed,
    Name,
    Roll,
    nodes,
    parts,
    with_parts,
)

_COUNT = Name(-1, (), "")


class Draw(NamedTuple):
    """A draw of a known size, and the whole roll with something else in its place."""

    dice: Dice
    replaced: Callable[[Roll], Roll]


def draws_in(roll: Roll) -> list[Dice]:
    return [node for node in nodes(roll) if isinstance(node, Dice) and node.deck is not None]


def first_step(deck: Let) -> Draw | Roll:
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
            return inside if isinstance(roll.value, Deck) else replace(roll, body=inside)
        if isinstance(roll, Function) and roll.name == "if" and at > 0:
            return with_parts(roll, [roll.arguments[0], *map(replaced, roll.arguments[1:])])
        path.append((roll, at))
        roll = parts(roll)[at]
    if not isinstance(roll, Dice) or roll.deck is None:
        return deck.body
    if isinstance(roll.count, Constant):
        return Draw(roll, replaced)
    return Let(_COUNT.slot, roll.count, replaced(replace(roll, count=_COUNT)), "", deck.text)


def after(draw: Draw, hand: Sequence[int]) -> Roll:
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
