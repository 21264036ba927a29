"""A test of cards: the notation's tests, with cards for names, with `each`, and with no dice."""

import re

from ludosheet.core.decks.cards import Groups, compact
from ludosheet.core.errors import LudoError, OutOfRange
from ludosheet.core.notation.language.cursor import named
from ludosheet.core.notation.language.parser import NotationParser
from ludosheet.core.notation.language.scope import OUTSIDE_WORD
from ludosheet.core.notation.language.syntax import Dice, Function, Name, Roll

MAX_ROLES = 8

_BRACKETED = re.compile(r"\[[^][]+\]")
_OF_DICE = re.compile(r"(?:repeat|rounds|draw|deck|set|run|count|wins)\(|[0-9]*d[0-9%{]|\{")
_LEFT_OPERAND = re.compile(r"[0-9]+(?=[-+<>=])")
_DASHED = re.compile(r"=([0-9]+)-([0-9]+)(?=[,;)]|$)")
_JOINING = re.compile(r"[,;&|]|and|or")
_ENDS = ("", ",", ";", ")")


def parse_test(text: str, groups: Groups, argument: str) -> Roll:
    """Each Name's slot is its place in `groups.all`, and its text is the card's own name."""
    try:
        return _CardParser(text, groups).whole(is_test=True)
    except LudoError as error:
        raise named(error, argument) from None


class _CardParser(NotationParser):
    def __init__(self, text: str, groups: Groups) -> None:
        super().__init__(text, groups.spellings)
        self._groups = groups

    def _test(self) -> Roll:
        cursor, start = self._cursor, self._cursor.at
        if cursor.rest.startswith("each("):
            return self._each()
        card = self._card()
        if card and cursor.rest[:1] in _ENDS:
            name = self._groups.written(card.slot)
            raise cursor.error(f"say how many, as in {name}>=1 or {name}={{2..4}}.")
        if card and (span := _DASHED.match(cursor.rest)):
            name = self._groups.written(card.slot)
            raise cursor.error(
                f"this subtracts. For a range, write {name}={{{span[1]}..{span[2]}}}."
            )
        cursor.at = start
        return super()._test()

    def _each(self) -> Roll:
        cursor, start = self._cursor, self._cursor.at

        def role(_: int) -> Name:
            if not (card := self._card(digits=True)):
                raise self._unknown()
            if cursor.rest[:1] not in _ENDS:
                raise cursor.error("each takes names alone. For two of one, write it twice.")
            return card

        cursor.at += len("each")
        roles = self._enclosed(")", role)
        if len({role.slot for role in roles}) > MAX_ROLES:
            raise cursor.error(
                f"each has too many different roles. Give {MAX_ROLES} at most.", start, OutOfRange
            )
        return Function("each", roles, cursor.since(start))

    def _value(self) -> Roll:
        cursor, start = self._cursor, self._cursor.at
        if card := self._card():
            return card
        word = cursor.peek(OUTSIDE_WORD)
        if cursor.rest.startswith("each("):
            raise cursor.error("each is a test. Write it like if(each(…), 1, 0).")
        number = cursor.peek(_LEFT_OPERAND)
        if number in self._groups.spellings and cursor.text[:start][-1:] not in ("*", "/"):
            raise cursor.error(
                f"{number} could be a card or a number. Write [{number}] for the card, or "
                f"{number}.0 for the number."
            )
        if cursor.peek(_OF_DICE):
            raise self._no_dice()
        is_number = word[:1].isdigit() and "_" not in word
        is_call = cursor.rest[len(word) :].startswith("(")
        if word and not (is_number or is_call or word in self._scope.known):
            raise self._unknown()
        value = super()._value()
        if isinstance(value, Dice):
            cursor.at = start
            raise self._no_dice()
        return value

    def _card(self, digits: bool = False) -> Name | None:
        """A card or a tag: as one word, in square brackets, or just as the deck has it."""
        cursor, groups = self._cursor, self._groups
        if text := cursor.peek(_BRACKETED):
            found = groups.find_label(text[1:-1])
            if not found:
                raise cursor.error(groups.advice(text[1:-1], found))
        else:
            text = cursor.peek(OUTSIDE_WORD)
            is_own = text in self._scope.known and text not in groups.spellings
            if is_own or cursor.rest[len(text) :].startswith("("):
                return None
            if text.isdigit() and not digits and cursor.rest[len(text) :][:1] in _ENDS:
                return None
            found = groups.find_word(text) if digits or not text.isdigit() else []
            if not found:
                text, found = self._as_in_the_deck()
        if len(found) > 1:
            raise cursor.error(groups.advice(text, found))
        if not found:
            return None
        cursor.at += len(text)
        return Name(found[0], (), groups.all[found[0]].label)

    def _as_in_the_deck(self) -> tuple[str, list[int]]:
        rest, best = self._cursor.rest.replace("’", "'"), ""
        for group in self._groups.all:
            label = compact(group.label)
            fits = rest.startswith(label) and not OUTSIDE_WORD.match(rest, len(label))
            if fits and len(label) > len(best) and any(map(str.isalpha, label)):
                best = label
        return best, self._groups.find_label(best) if best else []

    def _is_compared(self, name: str) -> bool:
        return super()._is_compared(name) or bool(self._groups.find_word(name))

    def _unknown(self) -> LudoError:
        if word := self._cursor.peek(OUTSIDE_WORD):
            return self._cursor.error(self._groups.advice(word, []))
        return self._cursor.error("a card or a tag is missing. Write it like each(land, ramp).")

    def _no_dice(self) -> LudoError:
        return self._cursor.error(
            "a test of cards has no dice or pools. Compare names with numbers, as in land>=2 or "
            "land={2..4}."
        )

    def _stray(self) -> LudoError:
        if self._cursor.peek(_JOINING):
            return self._cursor.error(
                "tests are joined in front. Write it like and(land>=2, ramp>=1), or with or(…)."
            )
        return super()._stray()
