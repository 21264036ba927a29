"""Reading the four kinds of pool, each with the modifiers that it takes."""

import math

from ludosheet.core.errors import OutOfRange
from ludosheet.core.notation.language import spelling, terms
from ludosheet.core.notation.language.bounds import rough_span
from ludosheet.core.notation.language.cursor import Cursor
from ludosheet.core.notation.language.scope import WORD, Known, NameScope
from ludosheet.core.notation.language.syntax import (
    Clamp,
    Constant,
    Dice,
    Faces,
    Keep,
    Mixed,
    Modifier,
    Name,
    Roll,
    ShuffledDeck,
    Successes,
)
from ludosheet.core.notation.limits import MAX_DICE

_ONE = Constant(1, "1")
_ANY_FACES = Faces.numbered(-(10**16), 10**16)


class TermReader:
    """Each `start` is where the term began. `in_test` leaves a comparison for the total."""

    def __init__(self, cursor: Cursor, scope: NameScope) -> None:
        self._cursor, self._scope = cursor, scope
        self._plain: dict[str, Dice] = {}
        self.in_test = False

    def dice(self, count: Roll, start: int) -> Dice:
        self._check_count(count, "dice cannot be rolled", MAX_DICE, start)
        faces = terms.read_faces(self._cursor)
        modifiers = self._modifiers(faces, start)
        return Dice(count, faces, modifiers, self._cursor.since(start).replace("df", "dF"))

    def plain_die(self, text: str) -> Dice:
        if text not in self._plain:
            self._plain[text] = Dice(_ONE, Faces.numbered(1, int(text.split("d")[1])), (), text)
        return self._plain[text]

    def draw(self, count: Roll, source: Faces | Known, start: int) -> Dice:
        deck, slot = (source, None) if isinstance(source, Faces) else _named_deck(source)
        self._check_count(count, "cards cannot be drawn", min(deck.size, MAX_DICE), start)
        at, modifiers = self._cursor.at, self._modifiers(deck, start)
        if not all(isinstance(modifier, Keep | Clamp | Successes) for modifier in modifiers):
            raise self._cursor.error(
                "cards are not rolled again. Follow a draw with keeps, drops, clamps or a count.",
                at,
            )
        return Dice(count, deck, modifiers, self._cursor.since(start), drawn=True, deck=slot)

    def mixed(self, items: tuple[Roll, ...], start: int) -> Mixed:
        cursor, at = self._cursor, self._cursor.at
        if len(items) == 1:
            raise cursor.error(
                "a pool of one item means different things in different dice rollers. List each "
                "value, as in {d6,d6,d4}kh2, or write plain dice, as in 4d6kh3.",
                start,
            )
        counted = any(sign in cursor.rest for sign in "<>=")
        modifiers = self._modifiers(_faces_of(items) if counted else _ANY_FACES, start)
        if not all(isinstance(modifier, Keep | Successes) for modifier in modifiers):
            raise cursor.error(
                "only keeps, drops and counts follow a mixed pool. Put other modifiers on its "
                "dice, as in {d8!,d6!}kh1.",
                at,
            )
        return Mixed(items, modifiers, cursor.since(start))

    def name(self) -> Name:
        cursor, scope, start = self._cursor, self._scope, self._cursor.at
        if not (name := scope.outside_name() or scope.name_in(cursor.peek(WORD))):
            raise cursor.error(spelling.advice_for_value(cursor.rest, scope.known))
        if isinstance(scope.known[name].value, ShuffledDeck):
            raise cursor.error(f"{name} is a deck, and no number. Draw from it: draw(7, {name}).")
        scope.reach(scope.known[name].depth)
        cursor.at += len(name)
        keeps = () if cursor.rest[:1] not in ("k", "d") else self._keeps(start)
        use = Name(
            scope.known[name].slot, keeps, f"{name} {cursor.since(start + len(name))}".strip()
        )
        if keeps:
            scope.require_pool(Name(use.slot, (), name), "a keep or a drop", start)
        if not self.in_test and cursor.rest[:1] in ("<", ">", "="):
            raise cursor.error(
                f"a name is compared only in a test. Write if({use.text}>=8, 1, 0) for its total, "
                f"or count({use.text}, >=8) for its dice."
            )
        return use

    def _keeps(self, start: int) -> tuple[Modifier, ...]:
        modifiers = terms.read_modifiers(self._cursor, _ANY_FACES, start, in_test=True)
        if not all(isinstance(modifier, Keep) for modifier in modifiers):
            raise self._cursor.error(spelling.AFTER_A_NAME, start)
        return modifiers

    def _modifiers(self, faces: Faces, start: int) -> tuple[Modifier, ...]:
        cursor = self._cursor
        modifiers = terms.read_modifiers(cursor, faces, start, self.in_test)
        if modifiers and isinstance(modifiers[-1], Successes):
            neighbours = cursor.text[:start][-1:] + cursor.rest[:1]
            if any(sign in "+-*/" for sign in neighbours):
                raise cursor.error(
                    "a count of successes needs brackets inside arithmetic. Write "
                    f"({cursor.since(start)}) to count the dice that pass. "
                    + spelling.advice_for_total(cursor.text),
                    start,
                )
        return modifiers

    def _check_count(self, count: Roll, cause: str, most: int, start: int) -> None:
        if isinstance(count, Constant) and (count.value.denominator > 1 or count.value > most):
            raise self._cursor.error(
                f"{count.text} {cause}. Give a whole number up to {most:,}.", start, OutOfRange
            )


def _named_deck(known: Known) -> tuple[Faces, int]:
    assert isinstance(known.value, ShuffledDeck)
    return known.value.faces, known.slot


def _faces_of(items: tuple[Roll, ...]) -> Faces:
    """A die that has every value that the items may."""
    spans = [rough_span(item) for item in items]
    least = max(min(span.least for span in spans), _ANY_FACES.least)
    most = min(max(span.most for span in spans), _ANY_FACES.most)
    return Faces.numbered(math.floor(least), math.ceil(most))
