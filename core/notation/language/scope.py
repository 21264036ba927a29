"""The names that are known at a place in the notation."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ludosheet.core.errors import OutOfRange
from ludosheet.core.notation.language import spelling
from ludosheet.core.notation.language.cursor import Cursor
from ludosheet.core.notation.language.syntax import (
    Constant,
    Dice,
    Explode,
    Mixed,
    Name,
    Roll,
    Successes,
)

MAX_NAMES = 40
MAX_NESTING = 32

WORD = re.compile(r"[^\W\d]+")
# Only a name from outside may have digits.
OUTSIDE_WORD = re.compile(r"\w+")
# Letters that are dice: "d" before its faces, or Fate dice with the modifiers that need no number.
DICE_WORD = re.compile(
    r"d(?=[0-9%{])|df(?:k[hl]|d[hl]|xo)*(?:r[or]|min|max)?(?![^\W\d])"
    r"|(?<=[0-9)])df(?:s[ad]?|m[ia]|p[hl]|e)(?![^\W\d])"
)
_KEEPS = re.compile(r"(?:[kd][hl])*")
# Saved rolls use "mod" and "deck" as names, so those are functions only before a bracket.
_OWN_WORDS = {*spelling.FUNCTIONS, "kh", "kl", "dh", "dl", "ro", "rr", "xo"} - {"mod", "deck"}
_A_NUMBER = Constant(0)


class Known(NamedTuple):
    """`depth` is how far the named roll nests, which counts wherever the name is used."""

    slot: int
    value: Roll
    depth: int


class NameScope:
    """The names from `outside` stand for numbers, and take the first slots."""

    def __init__(self, cursor: Cursor, outside: Sequence[str]) -> None:
        self._cursor, self.outside = cursor, outside
        self._values: list[Roll] = [_A_NUMBER] * len(outside)
        self.known = {name: Known(slot, _A_NUMBER, 0) for slot, name in enumerate(outside)}
        self.nesting = self.deepest = 0

    def reach(self, deeper: int) -> None:
        self.deepest = max(self.deepest, self.nesting + deeper)
        if self.deepest > MAX_NESTING:
            raise self._cursor.error(
                f"the brackets are too deep. Nest {MAX_NESTING} at most, counting each name that "
                "is made from another.",
                kind=OutOfRange,
            )

    def check_new(self, name: str, at: int) -> None:
        if name in self.known:
            raise self._cursor.error(
                f'"{name}" is a name already, and a name is given once. Choose another, or to '
                f"compare it, write if({name}=1, 1, 0).",
                at,
            )
        if name in _OWN_WORDS:
            raise self._cursor.error(
                f'"{name}" is one of the notation\'s own words. Choose another name.', at
            )
        if len(self._values) - len(self.outside) >= MAX_NAMES:
            raise self._cursor.error(
                f"there are too many names. Use {MAX_NAMES} at most.", at, OutOfRange
            )

    def define(self, name: str, value: Roll, depth: int) -> int:
        self.known[name] = Known(len(self._values), value, depth)
        self._values.append(value)
        return self.known[name].slot

    def outside_name(self) -> str:
        """The name from outside that stands at the cursor, if one does."""
        word = self._cursor.peek(OUTSIDE_WORD) if self.outside else ""
        return word if word in self.outside and self._cursor.rest[len(word) :][:1] != "(" else ""

    def name_in(self, word: str) -> str:
        """The name that a word is, or starts with. Spaces are gone, so `p kh1` has "pkh"."""
        names = (n for n in self.known if word.startswith(n) and _KEEPS.fullmatch(word, len(n)))
        return max(names, key=len, default="")

    def require_pool(self, roll: Roll, user: str, at: int) -> None:
        value = roll
        while isinstance(value, Name):
            value = self._values[value.slot]
        modifiers = value.modifiers if isinstance(value, Dice | Mixed) else None
        if modifiers is None or any(isinstance(modifier, Successes) for modifier in modifiers):
            cause = "is one number. Give dice such as 5d6, a draw, or a list such as {d6,d8+1}"
        elif any(isinstance(modifier, Explode) for modifier in modifiers):
            cause = (
                "explodes. Count exploding dice like 5d6!6>=5, or list them like {d6!,d6!} to "
                "make each one value"
            )
        else:
            return
        raise self._cursor.error(f"{user} needs a pool, and {roll.text[:40]} {cause}.", at)
