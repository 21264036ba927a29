"""From notation to a tree, by recursive descent.

roll     = {name "=" sum ";"} sum
test     = {name "=" sum ";"} (sum comparison sum | ("and" | "or" | "not") "(" tests ")")
changes  = {name "=" sum ";"} [name "="] sum [";"]
sum      = product {("+" | "-") product}
product  = signed {("*" | "/") signed}
signed   = {"+" | "-"} value
value    = number | "(" roll ")" | function "(" arguments ")" | pool {modifier}
pool     = [number | "(" roll ")"] "d" faces | "{" rolls "}" | "draw(" roll "," deck ")" | name
deck     = faces | a name that was given as name "=deck(" faces ");"
"""

import re
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from ludosheet.core.errors import LudoError
from ludosheet.core.notation.language import spelling, terms
from ludosheet.core.notation.language.cursor import Cursor
from ludosheet.core.notation.language.dealing import draws_in
from ludosheet.core.notation.language.folding import uses
from ludosheet.core.notation.language.scope import DICE_WORD, OUTSIDE_WORD, WORD, NameScope
from ludosheet.core.notation.language.signatures import JOINING_TESTS, SIGNATURES
from ludosheet.core.notation.language.syntax import (
    Arithmetic,
    Constant,
    Function,
    Let,
    Measure,
    Roll,
    ShuffledDeck,
    Successes,
)
from ludosheet.core.notation.language.term_reader import TermReader

_NUMBER = re.compile(r"[0-9]*\.[0-9]+|[0-9]+")
_SIGNS = re.compile(r"[+-]+")
_FUNCTION = re.compile(rf"(?:{'|'.join(SIGNATURES)})(?=\()")
_DEFINITION = re.compile(rf"(?!{DICE_WORD.pattern}){WORD.pattern}(?==)")
_CHANGE = re.compile(rf"{OUTSIDE_WORD.pattern}(?==)")
_COMPARISON = re.compile(r"<>|[<>]=?|=")
_FACE_SET = re.compile(r"\{[-0-9.,;]+\}(?=[,;)]|$)")
_SPAN = re.compile(r"\{[-0-9,;]+\.\.")
_PLAIN_DIE = re.compile(r"1?d[1-9][0-9]{0,4}(?=[,}])")
_PLACE = re.compile(r"[1-9][0-9]*(?=[,;)]|$)")
_DICE = re.compile(r"d(?![hl])")
_ONE = Constant(1, "1")
_A_DECK_IS_NAMED = (
    f"a deck is given a name, and then drawn from. Write it like {SIGNATURES['deck'].example}."
)


class Change(NamedTuple):
    """Later uses of the name have this `slot`. A last roll with no name has "" and -1."""

    name: str
    slot: int
    value: Roll


def parse(notation: str, names: Sequence[str] = (), test: bool = False) -> Roll:
    """`names`, in lower case, stand for numbers from outside. The slot of each is its place."""
    return NotationParser(notation, names).whole(test)


def parse_changes(notation: str, names: Sequence[str]) -> list[Change]:
    """Such as `r=d6; s=s+r`, where a name may be given again."""
    return NotationParser(notation, names).changes()


class NotationParser:
    def __init__(self, notation: str, names: Sequence[str]) -> None:
        self._cursor = Cursor(notation)
        self._scope = NameScope(self._cursor, names)
        self._terms = TermReader(self._cursor, self._scope)

    def whole(self, is_test: bool) -> Roll:
        roll = self._roll(is_test)
        if self._cursor.rest:
            raise self._stray()
        return roll

    def changes(self) -> list[Change]:
        cursor, scope = self._cursor, self._scope
        changes: list[Change] = []
        while cursor.rest or not changes:
            name = cursor.peek(_CHANGE)
            if name not in scope.known and (name := cursor.peek(_DEFINITION)):
                scope.check_new(name, cursor.at)
            cursor.at += len(name) + 1 if name else 0
            value = self._sum()
            changes.append(Change(name, scope.define(name, value, 0) if name else -1, value))
            if cursor.rest and not ((name or cursor.rest == ";") and cursor.take_sign(";")):
                raise self._stray()
        return changes

    def _stray(self) -> LudoError:
        cursor = self._cursor
        return cursor.error(spelling.advice_after_value(cursor.text, cursor.at, self._scope.known))

    def _roll(self, is_test: bool = False) -> Roll:
        """Its names last to its end."""
        cursor, scope, outer = self._cursor, self._scope, self._terms.in_test
        self._terms.in_test, given = False, []
        while (name := cursor.peek(_DEFINITION)) and not (is_test and self._is_compared(name)):
            given.append((cursor.at, name, *self._definition(name, is_test)))
        self._terms.in_test = is_test
        roll = self._test() if is_test else self._sum()
        self._terms.in_test = outer
        for start, name, slot, value in reversed(given):
            del scope.known[name]
            # In and(a=1; b=2; c=3), a misspelt "a" must not pass for a new name.
            if is_test and scope.outside and not uses(slot, roll):
                cursor.at = start
                raise self._unknown()
            roll = Let(slot, value, roll, name, cursor.since(start))
        return roll

    def _is_compared(self, name: str) -> bool:
        """Whether `name=` starts a comparison, and does not give a new name."""
        rest = self._cursor.rest[len(name) + 1 :]
        return bool(self._scope.name_in(name)) or ";" not in rest or bool(_SPAN.match(rest))

    def _unknown(self) -> LudoError:
        return self._cursor.error(spelling.advice_for_value(self._cursor.rest, self._scope.known))

    def _definition(self, name: str, is_test: bool) -> tuple[int, Roll]:
        cursor, scope, start = self._cursor, self._scope, self._cursor.at
        scope.check_new(name, start)
        cursor.at += len(name) + 1
        deepest, scope.deepest = scope.deepest, scope.nesting
        value = self._call("deck") if cursor.peek(_FUNCTION) == "deck" else self._sum()
        if not cursor.take_sign(";"):
            if isinstance(value, ShuffledDeck):
                raise cursor.error(_A_DECK_IS_NAMED)
            if cursor.rest[:1] not in ("", ",", ")"):
                raise self._stray()
            if is_test:
                cursor.at = start
                raise self._unknown()
            raise cursor.error(f"a semicolon and a roll follow a name, as in {name}=1d6; {name}*2.")
        slot = scope.define(name, value, scope.deepest - scope.nesting + 1)
        scope.deepest = max(deepest, scope.deepest)
        return slot, value

    def _test(self) -> Roll:
        cursor, start = self._cursor, self._cursor.at
        if (name := cursor.peek(_FUNCTION)) in JOINING_TESTS:
            return self._call(name)
        left = self._sum()
        if not (test := cursor.take(_COMPARISON)):
            if cursor.rest[:1] in ("", ",", ";", ")", "!"):
                raise cursor.error(spelling.advice_for_test(cursor.rest))
            raise self._stray()
        if test in ("=", "<>") and cursor.peek(_FACE_SET):
            faces = terms.read_condition(cursor, test)
            among = Function("among", (left,), cursor.since(start), faces)
            return among if test == "=" else Function("not", (among,), among.text)
        if cursor.peek(_COMPARISON):
            raise cursor.error("this is not a comparison. Write one of = <> < <= > >=.")
        right = self._sum()
        if cursor.peek(_COMPARISON):
            raise cursor.error(
                "a test has one comparison. Write and(a>=2, a<=5) for two, or put a count in "
                "brackets, as in (5d10>=8)>=2."
            )
        return Function(test, (left, right), cursor.since(start))

    def _sum(self) -> Roll:
        return self._chain("+-", self._product)

    def _product(self) -> Roll:
        return self._chain("*/", self._signed)

    def _chain(self, signs: str, operand: Callable[[], Roll]) -> Roll:
        start, first, steps = self._cursor.at, operand(), []
        while sign := self._cursor.take_sign(signs):
            steps.append((sign, operand()))
        return Arithmetic(first, tuple(steps), self._cursor.since(start)) if steps else first

    def _signed(self) -> Roll:
        start, signs, value = self._cursor.at, self._cursor.take(_SIGNS), self._value()
        return Function("-", (value,), self._cursor.since(start)) if signs.count("-") % 2 else value

    def _value(self) -> Roll:
        cursor, start = self._cursor, self._cursor.at
        value: Roll
        if self._scope.outside_name():
            return self._terms.name()
        if digits := cursor.take_digits(_NUMBER):
            value = Constant(Fraction(digits) if "." in digits else int(digits), digits)
        elif cursor.peek(DICE_WORD):
            value = _ONE
        elif cursor.rest.startswith("("):
            (value,) = self._enclosed(")", lambda _: self._roll(), separators="")
        elif cursor.rest.startswith("{"):
            return self._terms.mixed(self._enclosed("}", self._item), start)
        elif (name := cursor.peek(_FUNCTION)) in JOINING_TESTS:
            raise cursor.error(f"{name} is a test. Write it like if({name}(…), 1, 0).")
        elif name == "deck":
            raise cursor.error(_A_DECK_IS_NAMED)
        elif name:
            return self._call(name)
        else:
            return self._terms.name()
        if not cursor.peek(DICE_WORD) and cursor.peek(WORD) in self._scope.known:
            raise self._stray()
        return self._terms.dice(value, start) if cursor.take(_DICE) else value

    def _item(self, _: int) -> Roll:
        """Pools of many plain dice are common, and those need no descent."""
        plain = self._cursor.take(_PLAIN_DIE)
        return self._terms.plain_die(plain) if plain else self._roll()

    def _enclosed(self, closing: str, read: Callable[[int], Any], separators: str = ",;") -> Any:
        cursor, start = self._cursor, self._cursor.at
        self._scope.nesting += 1
        self._scope.reach(0)
        cursor.at += 1
        items = [read(0)]
        while cursor.take_sign(separators):
            items.append(read(len(items)))
        if not cursor.rest:
            raise cursor.error(f"this bracket is never closed. Add a {closing} after it.", start)
        if not cursor.take_sign(closing):
            raise self._stray()
        self._scope.nesting -= 1
        return tuple(items)

    def _refuse_outer_decks(self, function: str, arguments: Sequence[Roll], start: int) -> None:
        drawn = {dice.deck for argument in arguments for dice in draws_in(argument)}
        for name, known in self._scope.known.items():
            if known.slot in drawn:
                raise self._cursor.error(
                    f"{function} cannot draw from {name}, a deck from outside it. Write each draw "
                    "out, or to shuffle each time, give the deck its name inside the brackets.",
                    start,
                )

    def _call(self, name: str) -> Roll:
        cursor, start, signature = self._cursor, self._cursor.at, SIGNATURES[name]
        wrong = f"{name} takes {signature.takes}. Write it like {signature.example}."
        given: list[Let] = []

        def argument(place: int) -> Any:
            kind = signature.kinds[min(place, len(signature.kinds) - 1)]
            if kind == "deck" and cursor.rest.startswith("{"):
                return terms.read_faces(cursor)
            known = self._scope.known.get(cursor.peek(WORD)) if kind == "deck" else None
            if known and name == "draw" and isinstance(known.value, ShuffledDeck):
                cursor.take(WORD)
                return known
            if kind == "place" and (digits := cursor.take_digits(_PLACE)):
                return int(digits)
            if place >= signature.most or kind in ("deck", "place"):
                raise cursor.error(wrong, start)
            if kind == "condition":
                return Successes(terms.read_condition(cursor, ""), None)
            at, roll = cursor.at, self._roll(is_test=kind == "test")
            if kind == "pool":
                while isinstance(roll, Let):  # the names go round the call, so that a pool is left
                    given.append(roll)
                    roll = roll.body
                self._scope.require_pool(roll, name, at)
            return roll

        cursor.at += len(name)
        arguments = self._enclosed(")", argument)
        if not signature.fewest <= len(arguments) <= signature.most:
            raise cursor.error(wrong, start)
        if name == "draw":
            return self._terms.draw(arguments[0], arguments[1], start)
        if name == "deck":
            return ShuffledDeck(arguments[0], cursor.since(start))
        if name in ("repeat", "rounds"):
            self._refuse_outer_decks(name, arguments, start)
        if signature.kinds[0] != "pool":
            return Function(name, arguments, cursor.since(start))
        pools = arguments if name == "wins" else arguments[:1]
        detail = {"set": (*arguments, 1)[1], "count": arguments[-1]}.get(name)
        call: Roll = Measure(name, pools, detail, cursor.since(start))
        for let in reversed(given):
            call = Let(let.slot, let.value, call, let.name, call.text)
        return call
