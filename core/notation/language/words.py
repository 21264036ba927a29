"""A roll in words, so that its author can see how it was read."""

import math
from collections.abc import Callable

from ludosheet.core.errors import LudoError
from ludosheet.core.notation.language.cursor import named
from ludosheet.core.notation.language.misreadings import notes
from ludosheet.core.notation.language.parser import parse
from ludosheet.core.notation.language.syntax import (
    Arithmetic,
    Clamp,
    Condition,
    Constant,
    Dice,
    Explode,
    Faces,
    Function,
    Keep,
    Let,
    Measure,
    Mixed,
    Modifier,
    Name,
    Part,
    Reroll,
    Roll,
    ShuffledDeck,
    Successes,
    nodes,
)

_OPERATORS = {"+": "plus", "-": "minus", "*": "times", "/": "divided by"}
_OF_A_LIST = {"min": "the lowest of {}", "max": "the highest of {}"}
_FUNCTIONS = {
    "-": "minus {}",
    "floor": "{} rounded down",
    "ceil": "{} rounded up",
    "abs": "{} without its sign",
    "mod": "the remainder of {} divided by {}",
    "repeat": "the sum of {} separate rolls of {}",
    "rounds": "the number of separate rolls of {} that it takes for their sum to reach {}",
    "not": "it is not so that {}",
}
_TESTS = {
    ">=": "is at least",
    ">": "is over",
    "=": "is",
    "<>": "is not",
    "<": "is under",
    "<=": "is at most",
}
_MEASURES = {
    "set": "the size of the {detail} group of equal faces in {}",
    "run": "the length of the longest straight in {}",
    "count": "how many of {} show {detail}",
    "wins": "how many of {} beat those of {}, highest against highest, with ties to the second",
}
_PENETRATING = {
    "separate": "roll an extra die for each {} (extra dice explode too, and count one less)",
    "compound": "on each {}, roll again and add one less to that die (as often as that happens)",
}
_EXPLOSIONS = {
    "separate": "roll an extra die for each {} (extra dice explode too)",
    "compound": "on each {}, roll again and add it to the same die (as often as that happens)",
    "once": "roll an extra die for each {} (extra dice do not explode)",
}


def explained(notation: str, part: Part = "all") -> str:
    try:
        roll = parse(notation)
    except LudoError as error:
        raise named(error, "dice") from None
    reading = [] if part == "notes" else _sentences(roll)
    return " ".join(dict.fromkeys([*reading, *([] if part == "reading" else notes(roll))]))


def _sentences(roll: Roll) -> list[str]:
    sentences, body = [], roll
    while isinstance(body, Let):
        sentences.append(f"Let {body.name} be {_given(body.value, phrase)}.")
        body = body.body
    if isinstance(body, Dice | Mixed):
        steps = _steps(body)
        sentences.append(f"{steps[0].upper()}{steps[1:]}.")
    else:
        sentences.append(f"Take {phrase(body)}.")
    pools = _used_as_pools(roll)
    sentences += [
        f"For {term.text}, {_steps(term, adding=id(term) not in pools)}."
        for term in nodes(roll)
        if term is not body and isinstance(term, Dice | Mixed | Name)
        if term.modifiers or not isinstance(term, Name)
    ]
    return sentences


def _given(value: Roll, words: Callable[[Roll], str]) -> str:
    if isinstance(value, ShuffledDeck):
        return f"one shuffled deck of {value.faces.size} ({_faces(value.faces)})"
    return f"one result of {words(value)}"


def _used_as_pools(roll: Roll) -> set[int]:
    """The identities of the terms whose dice are looked at, and not just added up."""
    pools = [pool for node in nodes(roll) if isinstance(node, Measure) for pool in node.pools]
    names = [node for node in nodes(roll) if isinstance(node, Name) and node.modifiers]
    slots = {name.slot for name in (*pools, *names) if isinstance(name, Name)}
    pools += [node.value for node in nodes(roll) if isinstance(node, Let) and node.slot in slots]
    return set(map(id, pools))


def phrase(roll: Roll) -> str:
    match roll:
        case Arithmetic(first, steps):
            later = (f"{_OPERATORS[sign]} {_operand(operand)}" for sign, operand in steps)
            return " ".join([_operand(first), *later])
        case Let(_, value, body, name):
            return f"with {name} as {_given(value, _operand)}: {phrase(body)}"
        case Measure(name, pools, detail):
            words = values(detail.success) if isinstance(detail, Successes) else _place(detail)
            return _MEASURES[name].format(*map(_operand, pools), detail=words)
        case Function():
            return _call(roll)
    return roll.text


def _call(call: Function) -> str:
    name, operands = call.name, [_operand(argument) for argument in call.arguments]
    if name == "if":
        return f"{operands[1]} if {phrase(call.arguments[0])}, and otherwise {operands[2]}"
    if call.among:
        return f"{_compared(call.arguments[0])} is {values(call.among)}"
    if name in _TESTS:
        return f" {_TESTS[name]} ".join(map(_compared, call.arguments))
    if name in ("and", "or"):
        return listed(operands, name)
    if name == "each":
        return f"a different card is each of {listed(operands, 'and')}"
    if name in _OF_A_LIST:
        return _OF_A_LIST[name].format(listed(operands, "and"))
    return _FUNCTIONS[name].format(*operands)


def _compared(roll: Roll) -> str:
    if not isinstance(roll, Dice | Mixed):
        return _operand(roll)
    counted = any(isinstance(modifier, Successes) for modifier in roll.modifiers)
    return f"the {'count' if counted else 'total of'} {roll.text}"


def _operand(roll: Roll) -> str:
    return roll.text if isinstance(roll, Dice | Mixed | Name | Constant) else f"({phrase(roll)})"


def _place(place: int | None) -> str:
    if place is None or place == 1:
        return "largest"
    ending = {1: "st", 2: "nd", 3: "rd"}.get(place % 10 * (place % 100 // 10 != 1), "th")
    return f"{place}{ending} largest"


def _steps(term: Dice | Mixed | Name, adding: bool = True) -> str:
    single = isinstance(term, Dice) and term.count == Constant(1)
    match term:
        case Dice():
            steps = [_thrown(term, single)]
        case Mixed(items):
            steps = [f"take one value from each of {listed(list(map(_operand, items)), 'and')}"]
        case Name():
            steps = [f"take the dice of {term.text.split()[0]}"]
    for modifier in term.modifiers:
        steps.append(_step(modifier))
        match modifier:
            case Keep(_, 1, drop=False) | Successes():
                single = True
            case Explode(_, "separate" | "once"):
                single = False
    return listed(steps if single or not adding else [*steps, "add them up"], "then")


def _thrown(dice: Dice, single: bool) -> str:
    faces, noun = dice.faces, "die" if single else "dice"
    if dice.drawn:
        kind = f"card{'s' * (not single)}"
    elif faces.listed:
        kind = f"{noun} with {faces.size} sides ({_faces(faces)})"
    elif faces.least < 0:
        kind = f"Fate {noun} (−1, 0 or +1)"
    else:
        kind = f"{noun} with {faces.size} sides"
    if isinstance(dice.count, Constant):
        some = f"{'one' if single else dice.count.value} {kind}"
    else:
        some = f"as many {kind} as {_operand(dice.count)} gives"
    if dice.deck is not None:
        return f"draw {some} that no other draw from that deck has"
    if dice.drawn:
        return f"draw {some} from a deck of {faces.size} ({_faces(faces)}), putting none back"
    return f"roll {some}"


def _faces(faces: Faces) -> str:
    def stretch(first: int, last: int, copies: int) -> str:
        each = "each of " * (first < last)
        return f"{copies} showing {each}{_stretch(first, last)}"

    if all(copies == 1 for *_, copies in faces.stretches):
        return listed([_stretch(first, last) for first, last, _ in faces.stretches], "and")
    return listed([stretch(*each) for each in faces.stretches], "and")


def _step(modifier: Modifier) -> str:
    match modifier:
        case Keep(highest, number, drop):
            which = f"{'drop' if drop else 'keep'} the {'highest' if highest else 'lowest'}"
            return which if number == 1 else f"{which} {number}"
        case Reroll(condition, once):
            return f"reroll each {values(condition)} {'once' if once else 'until none is left'}"
        case Explode(condition, style, penetrates):
            return (_PENETRATING if penetrates else _EXPLOSIONS)[style].format(values(condition))
        case Clamp(side, number):
            return f"count any die {'under' if side == 'min' else 'over'} {number} as {number}"
        case Successes(success, failure):
            less = f", less those that show {values(failure)}" if failure else ""
            return f"count the dice that show {values(success)}{less}"


def values(condition: Condition) -> str:
    return listed([_stretch(*each) for each in condition.stretches], "or")


def _stretch(low: float, high: float) -> str:
    if math.isinf(low) or math.isinf(high):
        return f"{high} or less" if math.isinf(low) else f"{low} or more"
    return str(low) if low == high else f"{low} to {high}"


def listed(parts: list[str], last: str) -> str:
    if len(parts) == 1:
        return parts[0]
    return f"{', '.join(parts[:-1])}{',' * (last == 'then')} {last} {parts[-1]}"
