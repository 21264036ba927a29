"""Notation that has a meaning, but is usually written with another in mind."""

import itertools
import math
import re
from collections import Counter
from collections.abc import Iterator

from ludosheet.core.notation.language.syntax import (
    Condition,
    Constant,
    Dice,
    Explode,
    Keep,
    Reroll,
    Roll,
    Successes,
    nodes,
)
from ludosheet.core.notation.pools.ranks import window_of

_DIGIT_DICE = {66: "10*d6+d6", 666: "100*d6+10*d6+d6"}


def notes(roll: Roll) -> Iterator[str]:
    for dice in nodes(roll):
        if isinstance(dice, Dice) and not dice.drawn:
            checks = _digits, _total, _successes, _letter_e, _keeps, _rerolls
            found = (check(dice) for check in checks)
            yield from (f"Note: {note}" for note in found if note)
    draws = [dice for dice in nodes(roll) if isinstance(dice, Dice) and dice.drawn]
    lists = Counter(dice.faces for dice in draws if dice.deck is None)
    for faces in (faces for faces, count in lists.items() if count > 1):
        cards = ",".join(
            f"{first}{f'..{last}' * (first < last)}{f':{copies}' * (copies > 1)}"
            for first, last, copies in faces.stretches
        )
        yield (
            "Note: each draw from a list has a full deck of its own. To draw different cards from "
            f"one deck, start with k=deck({{{cards}}}); and write each draw like draw(7, k)."
        )


def _digits(dice: Dice) -> str:
    sides = dice.faces.most
    if dice.faces.listed or sides not in _DIGIT_DICE:
        return ""
    return (
        f"d{sides} is one die with {sides} sides here. It usually means a d6 for each digit: for "
        f"that, write {_DIGIT_DICE[sides]}."
    )


def _total(dice: Dice) -> str:
    match dice:
        case Dice(Constant(count), faces, (*before, Successes(Condition(((low, high),)), None))):
            counted = window_of(int(count), [m for m in before if isinstance(m, Keep)]).take
            if counted not in (2, 3) or any(isinstance(m, Explode) for m in before):
                return ""
            if low == -math.inf or (low, high) == (faces.most, math.inf):
                sign, number = ("<=", high) if low == -math.inf else (">=", low)
                plain = dice.text.rpartition(sign)[0]
                test = ', "<="' * (sign == "<=")
                return (
                    f"{dice.text} counts dice, but the total is usually meant. For that, write "
                    f'if({dice.text}, 1, 0), or ask ROLL_PROB("{plain}", {number}{test}).'
                )
    return ""


def _successes(dice: Dice) -> str:
    match dice.modifiers:
        case (*_, Explode(Condition(((low, math.inf),)))) if dice.count != Constant(1):
            plain = dice.text.rpartition(">=")[0]
            return (
                f"{dice.text} explodes on {low} or more and adds the dice up, but a count of "
                f"successes is usually meant. For that, write {plain}{dice.faces.most}>={low}."
            )
    return ""


def _letter_e(dice: Dice) -> str:
    if not (found := re.search(r"e([0-9]+)[^()]*$", dice.text)):
        return ""
    return (
        f"e{found[1]} here explodes again and again, as in Avrae. In Dice Maiden it explodes "
        f"once: for that, write xo>={found[1]}."
    )


def _keeps(dice: Dice) -> str:
    for pair in itertools.pairwise(dice.modifiers):
        match pair:
            case Keep(_, _, False), Keep(_, _, False):
                return (
                    f"in {dice.text} the second keep chooses among the dice that the first has "
                    "kept. Avrae keeps the dice of both: for that, name the pool, as in "
                    "p=4d6; p kh1 + p kl1."
                )
    return ""


def _rerolls(dice: Dice) -> str:
    """Rerolls in a row, where a later one can bring back what an earlier one took away."""
    kinds = itertools.groupby(dice.modifiers, lambda m: m.once if isinstance(m, Reroll) else None)
    for once, modifiers in kinds:
        conditions = [modifier.condition for modifier in modifiers if isinstance(modifier, Reroll)]
        together = Condition.joined(each for c in conditions for each in c.stretches)
        if not conditions or together == conditions[-1]:
            continue
        least, most = dice.faces.least, dice.faces.most
        stretches = [(max(low, least), min(high, most)) for low, high in together.stretches]
        faces = [
            ",".join(map(str, range(low, high + 1))) if high - low < 3 else f"{low}..{high}"
            for low, high in stretches
            if low <= high
        ]
        if faces:
            return (
                f"in {dice.text} the rerolls come one after another, so a later one can bring back "
                "a face that an earlier one took away. One reroll of them all is usually meant: "
                f"for that, write {'ro' if once else 'rr'}{{{','.join(faces)}}}."
            )
    return ""
