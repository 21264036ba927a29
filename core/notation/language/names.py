"""Moving each name to the least part of a roll that needs it.

A name costs one calculation of its Let's body for each of its results, so the less that is in that
body, the better. What is left outside is independent of the name.
"""

from dataclasses import replace

from ludosheet.core.notation.language.dealing import draws_in
from ludosheet.core.notation.language.syntax import (
    Arithmetic,
    Constant,
    Dice,
    Function,
    Let,
    Measure,
    Mixed,
    Name,
    Roll,
    ShuffledDeck,
    nodes,
    parts,
    with_parts,
)

# Which argument is rolled many times. A name from outside stays the same in all of them.
_ROLLED_ANEW = {"repeat": 1, "rounds": 0}


def narrowed(roll: Roll) -> Roll:
    roll = with_parts(roll, [narrowed(part) for part in parts(roll)])
    # A deck stays round all of its draws, and a draw is made even if its name is never used.
    if not isinstance(roll, Let) or isinstance(roll.value, ShuffledDeck) or draws_in(roll.value):
        return roll
    if isinstance(roll.value, Name) or _times_used(roll.slot, roll.body) < 2:
        return _written_in(roll, roll.body)
    return _placed(roll, roll.body)


def has_names(roll: Roll) -> bool:
    return any(isinstance(node, Let) for node in nodes(roll))


def _times_used(slot: int, roll: Roll) -> int:
    """A use in what is rolled anew counts as several."""
    if isinstance(roll, Name):
        return int(roll.slot == slot)
    counts = [_times_used(slot, part) for part in parts(roll)]
    again = _rolled_anew(roll)
    return sum(counts) + (again is not None and counts[again] > 0)


def _rolled_anew(roll: Roll) -> int | None:
    return _ROLLED_ANEW.get(roll.name) if isinstance(roll, Function) else None


def _written_in(let: Let, roll: Roll) -> Roll:
    if not (isinstance(roll, Name) and roll.slot == let.slot):
        return with_parts(roll, [_written_in(let, part) for part in parts(roll)])
    if isinstance(let.value, Dice | Mixed | Name):
        return replace(let.value, modifiers=let.value.modifiers + roll.modifiers)
    return let.value


def _placed(let: Let, roll: Roll) -> Roll:
    """The roll, with the Let round the least part of it that holds every use."""
    inner = list(parts(roll))
    users = [at for at, part in enumerate(inner) if _times_used(let.slot, part)]
    if len(users) == 1 and _takes_a_total(roll, users[0]):
        inner[users[0]] = _placed(let, inner[users[0]])
        return with_parts(roll, inner)
    if isinstance(roll, Arithmetic) and roll.steps[0][0] in "+-" and len(users) < len(inner):
        steps = [("+", roll.first), *roll.steps]
        together = Arithmetic(Constant(0), tuple(steps[at] for at in users), roll.text)
        others = tuple(step for at, step in enumerate(steps) if at not in users)
        return Arithmetic(replace(let, body=together), others, roll.text)
    return replace(let, body=roll)


def _takes_a_total(roll: Roll, at: int) -> bool:
    """Whether a part is rolled once, and only its total matters."""
    if isinstance(roll, Let) and at == 0:
        return not isinstance(roll.value, Dice | Mixed | Name)
    return not isinstance(roll, Measure) and at != _rolled_anew(roll)
