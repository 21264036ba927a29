"""Reading the pieces of one term: its faces, its modifiers and their conditions."""

import re
from collections.abc import Sequence
from typing import Any, Final

from ludosheet.core.errors import LudoError, OutOfRange
from ludosheet.core.notation.language import spelling
from ludosheet.core.notation.language.bounds import die_span
from ludosheet.core.notation.language.cursor import Cursor
from ludosheet.core.notation.language.syntax import (
    Clamp,
    Condition,
    Explode,
    Faces,
    Keep,
    Modifier,
    Reroll,
    Successes,
)

MAX_FACES = 1_000_000
MAX_MODIFIERS = 12

_NAMED_DICE = {"%": Faces.numbered(1, 100), "f": Faces.numbered(-1, 1)}
_EXPLOSIONS: Final = {
    "!": "separate",
    "!p": "separate",
    "!!": "compound",
    "!!p": "compound",
    "xo": "once",
}
# Avrae's spellings, which always have their number.
_SAME_AS = {"mi": "min", "ma": "max", "pl": "dl", "ph": "dh"}
_MODIFIER_IN_TEST = re.compile(
    r"k[hl]|d[hl]|r[or]|!!?p?|xo|(?:min|max)(?!\()|(?:m[ia]|p[hl]|e)(?=[0-9])"
)
_SORTING = re.compile(r"s[ad](?![0-9l])|s(?!\w)")
_MODIFIER = re.compile(rf"{_MODIFIER_IN_TEST.pattern}|[<>]?=")
_TEST = re.compile(r"[<>]?=")
_COMPARISON = re.compile(r"[<>=]+-?[0-9]*")
_STATED = re.compile(r"[0-9<>={]")  # in 1d6!-1 the minus subtracts
_DIGITS = re.compile(r"[0-9]+")
_SIGNED = re.compile(r"-?[0-9]+")
_PLUS = re.compile(r"\+(?=[0-9])")
_ANOTHER_E = re.compile(r"e(?=[0-9])")
_TO = re.compile(r"\.\.")


def read_faces(cursor: Cursor) -> Faces:
    """What follows the "d"."""
    start = cursor.at
    if digits := cursor.take_digits(_DIGITS):
        faces, size = Faces.numbered(1, int(digits)), int(digits)
    elif name := cursor.take_sign("%f"):
        return _NAMED_DICE[name]
    elif cursor.rest.startswith("{"):
        stretches = _listed(cursor, copies=True)
        least, most = min(each[0] for each in stretches), max(each[1] for each in stretches)
        faces = Faces(tuple(stretches), least, most, listed=True)
        size = faces.size
    else:
        raise cursor.error(spelling.NO_FACES)
    if not 1 <= size <= MAX_FACES:
        raise cursor.error(
            f"a die or a deck cannot have {size:,} faces. Give 1 to {MAX_FACES:,}.",
            start,
            OutOfRange,
        )
    return faces


def read_condition(cursor: Cursor, before: str) -> Condition:
    """`before` is what an example in a message should start with."""
    test = cursor.take(_TEST)
    if test in ("", "=") and cursor.rest.startswith("{"):
        return Condition.joined(each[:2] for each in _listed(cursor, copies=False))
    return Condition.compared(test, _number(cursor, before + test))


def _listed(cursor: Cursor, copies: bool) -> list[tuple[int, int, int]]:
    start = cursor.at
    stretches: list[tuple[int, int, int]] = []
    example = "{0:4,1,2} or {1..13:4}" if copies else "{1,9,10} or {2..5}"

    def number(pattern: re.Pattern[str]) -> int:
        cursor.take(_PLUS)
        if digits := cursor.take_digits(pattern):
            return int(digits)
        raise cursor.error(f"a whole number is missing. List the faces like {example}.")

    cursor.take_sign("{")
    while not stretches or cursor.take_sign(",;"):
        at, first = cursor.at, number(_SIGNED)
        last = number(_SIGNED) if cursor.take(_TO) else first
        if last < first:
            raise cursor.error(f"the lower face comes first. Write {last}..{first}.", at)
        stretches.append((first, last, number(_DIGITS) if copies and cursor.take_sign(":") else 1))
    if not cursor.rest:
        raise cursor.error("this brace is never closed. Add a } after the faces.", start)
    if not cursor.take_sign("}"):
        raise cursor.error(f"faces are whole numbers, between commas. List them like {example}.")
    if not any(each[2] for each in stretches):
        raise cursor.error("every face has 0 copies. Give one of them 1 or more.", start)
    return [each for each in stretches if each[2]]


def read_modifiers(cursor: Cursor, faces: Faces, term: int, in_test: bool) -> tuple[Modifier, ...]:
    """`term` is where the dice start. In a test, a comparison is left for the total."""
    modifiers: list[Modifier] = []
    counted_at = 0
    dropped: set[str] = set()
    while name := _next_modifier(cursor, in_test):
        start = cursor.at - len(name)
        if name in dropped:
            raise cursor.error(
                f'a second "{name}" {spelling.DIFFERS} Write one, or dl or dh.', start
            )
        dropped |= {name} & {"pl", "ph"}
        if modifiers and isinstance(modifiers[-1], Successes):
            raise _counted_too_soon(cursor, faces, (term, counted_at, start))
        if len(modifiers) == MAX_MODIFIERS:
            raise cursor.error(
                f"the dice have too many modifiers. Use {MAX_MODIFIERS} at most.", start, OutOfRange
            )
        if in_test and name in _EXPLOSIONS and (test := cursor.peek(_COMPARISON)):
            raise cursor.error(spelling.advice_for_explosion_in_test(cursor.since(term), test))
        modifier, counted_at = _modifier(cursor, name, faces), start
        if _never_ends(modifier, faces):
            raise cursor.error(
                "every face rolls again, so the roll never ends. Leave a face that stops it.",
                start,
                OutOfRange,
            )
        if (target := _total_target(modifier, faces, modifiers)) is not None:
            raise cursor.error(
                f"each die is compared with {target}, which no single die shows. "
                + spelling.advice_for_total(cursor.text),
                start,
            )
        modifiers.append(modifier)
    return tuple(modifiers)


def _next_modifier(cursor: Cursor, in_test: bool) -> str:
    cursor.take(_SORTING)  # the order in which dice are shown changes no total
    return cursor.take(_MODIFIER_IN_TEST if in_test else _MODIFIER)


def _counted_too_soon(cursor: Cursor, faces: Faces, places: tuple[int, int, int]) -> LudoError:
    """Offers the count moved to the end. There it would become the condition of a bare `!`."""
    term, count, start = places
    cursor.at, later = start, ""
    while name := cursor.take(_MODIFIER_IN_TEST):
        at = cursor.at - len(name)
        _modifier(cursor, name, faces)
        later += cursor.since(at)
        if cursor.since(at) in _EXPLOSIONS:
            later += f"={faces.most}" if faces.most < 0 else str(faces.most)
    fixed = cursor.text[term:count] + later + cursor.text[count:start]
    cure = (
        f"Write {fixed}." if later else "Count once; a set such as ={1,9,10} takes several faces."
    )
    return cursor.error(f"successes are counted last. {cure}", start)


def _modifier(cursor: Cursor, name: str, faces: Faces) -> Modifier:
    match name := _SAME_AS.get(name, name):
        case "e":
            return Explode(_avrae_explosion(cursor), "separate")
        case "kh" | "kl" | "dh" | "dl":
            return Keep(name[1] == "h", int(cursor.take_digits(_DIGITS) or 1), name[0] == "d")
        case "ro" | "rr":
            return Reroll(read_condition(cursor, name), once=name == "ro")
        case "min" | "max":
            return Clamp(name, _number(cursor, name))
        case ">=" | "<=" | "=":
            cursor.at -= len(name)
            success = read_condition(cursor, "")
            failure = read_condition(cursor, "f") if cursor.take_sign("f") else None
            return Successes(success, failure)
    style: Any = _EXPLOSIONS[name]
    if cursor.peek(_STATED):
        return Explode(read_condition(cursor, name), style, penetrates="p" in name)
    return Explode(Condition.compared("=", faces.most), style, penetrates="p" in name)


def _avrae_explosion(cursor: Cursor) -> Condition:
    """Avrae reads e5e6 as one explosion, on either face. A space before the "e" is how Dice Maiden
    writes another rule, and Avrae allows none there."""
    start, faces = cursor.at - 1, [_number(cursor, "e")]
    if cursor.follows_space(start):
        raise cursor.error(spelling.advice_for_e(str(faces[0])), start)
    while cursor.take(_ANOTHER_E):
        faces.append(_number(cursor, "e"))
    return Condition.joined((face, face) for face in faces)


def _number(cursor: Cursor, modifier: str) -> int:
    digits = cursor.take_digits(_SIGNED)
    if not digits:
        raise cursor.error(spelling.advice_for_condition(cursor.rest, modifier))
    return int(digits)


def _never_ends(modifier: Modifier, faces: Faces) -> bool:
    match modifier:
        case Reroll(condition, once=False) | Explode(condition, "separate" | "compound"):
            return all(condition.holds_throughout(*each[:2]) for each in faces.stretches)
    return False


def _total_target(modifier: Modifier, faces: Faces, before: Sequence[Modifier]) -> int | None:
    """The number in a comparison that can only have been meant for the total, as in 3d6<=10."""
    match modifier:
        case Successes(condition) | Explode(condition):
            least, most = die_span(faces, before)
            for number in condition.numbers:
                if not min(least, faces.least) <= number <= max(most, faces.most):
                    return number
            if isinstance(modifier, Successes) and not condition.holds_within(least, most):
                return condition.numbers[0]
    return None
