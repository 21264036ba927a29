"""What a state is, and how cells that speak of states are read.

A state is a row of whole numbers: the place of a label, or the values of the names that change.
"""

import contextlib
import difflib
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import TypeAlias

from ludosheet.core.chains.rules.ratios import fraction_of
from ludosheet.core.chains.rules.rolling import TOTAL, has_dice, slots_in
from ludosheet.core.errors import BadValue, LudoError, OutOfRange
from ludosheet.core.notation.language import folding
from ludosheet.core.notation.language.cursor import named
from ludosheet.core.notation.language.parser import Change, parse, parse_changes
from ludosheet.core.notation.language.syntax import Constant, Function, Name, Roll

Cell: TypeAlias = str | float
# A label, or each name with its value.
Start: TypeAlias = str | tuple[tuple[str, Cell], ...]

MAX_NAMES = 40
LARGEST = 10**15
_NAME = re.compile(r"(?!d\d+$)[^\W\d]\w*")
_NUMBER = re.compile(r"[+-]?(?:\d{1,15}(?:\.\d{0,15})?|\.\d{1,15})")
_LISTED = 6
# What people write where the notation wants something else, and the cure. {s} is a state's name.
_SLIPS_IN_TESTS = {
    r"(\d+) ?(?:-|–|to|\.\.) ?(\d+)": r"For a range, write {s}={\1..\2}.",
    r"(\d+)\+": r"Write {s}>=\1.",
    r"([<>=]+ ?-?\d+)": r"Put the name first: {s}\1.",
    r"(\w+ ?[<>=]+ ?\w+) ?(?:[;,&]|&&) ?(\w+ ?[<>=]+ ?\w+)": r"For both, write and(\1, \2).",
    r"\w+": "Compare a name with a number, as in {s}>0. For any state, leave it blank.",
}
_SLIPS_IN_CHANGES = {
    r"(\w+) ?([-+*])= ?(\w+)": r"Write \1=\1\2\3.",
    r"\w+ ?=[^;=]*(?:,| and) ?\w+ ?=[^;]*": "Put a semicolon between two changes.",
    r"(?i:stay|same|nothing|none|-)": "For no change, leave it blank.",
}


def text_of(cell: Cell) -> str:
    return " ".join(cell.split()) if isinstance(cell, str) else f"{cell + 0.0:.15g}"


def quoted(cell: Cell) -> str:
    text = text_of(cell)
    return f'"{text[:40]}{"…" * (len(text) > 40)}"'


def key_of(cell: Cell) -> str:
    """Equal for two spellings of one label. A spreadsheet turns +5 into 5."""
    text = text_of(cell).casefold()
    return text_of(float(text)) if _NUMBER.fullmatch(text) else text


def suggestion(cell: Cell, known: Iterable[str]) -> str:
    spelled = {key_of(each): each for each in known}
    if near := difflib.get_close_matches(key_of(cell)[:60], spelled, n=1):
        return f"Did you mean {quoted(spelled[near[0]])}?"
    some = ", ".join(map(quoted, list(spelled.values())[:_LISTED]))
    return f"Give one of {some}{', …' if len(spelled) > _LISTED else '.'}"


def _number(cell: float) -> Constant:
    return Constant(fraction_of(cell), text_of(cell))


def _is(slot: int, value: int | Fraction, name: str) -> Roll:
    return Function("=", (Name(slot, (), name), Constant(value, str(value))), "")


@dataclass(frozen=True)
class Labels:
    """States that are labels, in the order in which they first appear."""

    labels: tuple[str, ...]
    places: dict[str, int]
    start: tuple[int, ...]
    slots = (0,)

    @classmethod
    def read(cls, start: str, cells: Iterable[Cell]) -> "Labels":
        spelled: dict[str, str] = {}
        for cell in cells:
            spelled.setdefault(key_of(cell), text_of(cell))
        places = {key: at for at, key in enumerate(spelled)}
        if key_of(start) not in places:
            advice = suggestion(start, spelled.values()) if spelled else ""
            if not spelled or any(re.search(r"[=<>(]|[^\W\d]\s*[-+*]\s*\d", k) for k in spelled):
                advice = 'If the rules use names, give each its first value, as in "level=0".'
            raise BadValue(f"start: no row has the state {quoted(start)}. {advice}")
        return cls(tuple(spelled.values()), places, (places[key_of(start)],))

    def _place(self, cell: Cell) -> int:
        if key_of(cell) not in self.places:
            raise BadValue(f"no row has the state {quoted(cell)}. {suggestion(cell, self.labels)}")
        return self.places[key_of(cell)]

    def test(self, cell: Cell) -> Roll:
        return _is(0, self._place(cell), "")

    def changes(self, cell: Cell) -> list[Change]:
        return [Change("", 1, Constant(self._place(cell)))]

    def results(self, changes: Sequence[Change]) -> list[int]:
        return [len(changes)]

    def expression(self, cell: Cell) -> Roll:
        return _number(cell) if isinstance(cell, float) else parse(cell)

    def settled(self, roll: Roll) -> Roll:
        return roll

    def shown(self, state: Sequence[int]) -> str:
        return self.labels[state[0]]


@dataclass(frozen=True)
class NamedStates:
    """States that are the values of the names at `slots`. The other names are constants."""

    names: tuple[str, ...]
    spelled: tuple[str, ...]
    values: tuple[int | Fraction, ...]
    slots: tuple[int, ...]

    @classmethod
    def read(cls, start: Sequence[tuple[str, Cell]]) -> "NamedStates":
        """Until `changing` says otherwise, every name is a constant."""
        if len(start) > MAX_NAMES:
            raise OutOfRange(f"start: it has {len(start):,} names. Give {MAX_NAMES} at most.")
        known = cls((), (), (), ())
        for spelled, cell in start:
            name = "".join(spelled.lower().split())
            if not _NAME.fullmatch(name):
                raise BadValue(
                    f"start: {quoted(spelled)} cannot be a name. Use letters, digits and _, "
                    'starting with a letter, as in "att=10; def=10".'
                )
            if name in known.names:
                raise BadValue(f"start: {quoted(spelled)} is given twice. Give it once.")
            try:
                value = known.settled(known.expression(cell))
            except LudoError as error:
                raise named(error, f"start, {spelled[:40]}") from None
            if not isinstance(value := folding.folded(value, -1, {}), Constant):
                raise BadValue(
                    f"start: {quoted(cell)} is not one number. Give {spelled[:40]} a number; to "
                    "roll it, add a first row that does."
                )
            known = cls(
                (*known.names, name), (*known.spelled, spelled), (*known.values, value.value), ()
            )
        return known

    def changing(self, assigned: set[str]) -> "NamedStates":
        slots = tuple(at for at, name in enumerate(self.names) if name in assigned) or (0,)
        for slot in slots:
            if self.values[slot].denominator > 1 or abs(int(self.values[slot])) >= LARGEST:
                name = self.spelled[slot][:40]
                cure = "Count it in smaller units." if assigned else "Put the one that does first."
                cause = "changes" if assigned else "is first, so it is the name that changes"
                raise OutOfRange(
                    f"start: {name} {cause}, and must be a whole number under 1E+15. {cure}"
                )
        return NamedStates(self.names, self.spelled, self.values, slots)

    @property
    def start(self) -> tuple[int, ...]:
        return tuple(int(self.values[slot]) for slot in self.slots)

    def _only(self, example: str) -> int:
        if len(self.slots) > 1:
            names = ", ".join(self.spelled[slot][:20] for slot in self.slots[:_LISTED])
            raise BadValue(
                f"several names change ({names}), so say which is meant, as in "
                f"{self.spelled[self.slots[0]][:20]}={example[:40]}."
            )
        return self.slots[0]

    def test(self, cell: Cell) -> Roll:
        if isinstance(cell, float) or _NUMBER.fullmatch(cell):
            slot, value = self._only(text_of(cell)), fraction_of(float(cell))
            if value.denominator > 1:
                raise OutOfRange(f"{text_of(cell)} is no state. Give a whole number, or a test.")
            return _is(slot, value, self.names[slot])
        with self._curing(cell, _SLIPS_IN_TESTS):
            test = parse(cell, self.names, test=True)
        return without_dice(test)

    @contextlib.contextmanager
    def _curing(self, cell: str, slips: dict[str, str]) -> Iterator[None]:
        try:
            yield
        except BadValue:
            for slip, cure in slips.items():
                if found := re.fullmatch(slip, text_of(cell)[:200]):
                    name = self.spelled[self.slots[0] if self.slots else 0][:20]
                    cure = found.expand(cure).replace("{s}", name)
                    raise BadValue(f"{quoted(cell)} cannot be read. {cure}") from None
            raise

    def changes(self, cell: Cell) -> list[Change]:
        last = len(self.names) + 10**6  # past any slot that the parser gives
        if isinstance(cell, float):
            return [Change("", last, _number(cell))]
        with self._curing(cell, _SLIPS_IN_CHANGES):
            changes = parse_changes(cell, self.names)
        for at, (name, slot, _) in enumerate(changes):
            is_used = any(slot in slots_in(later.value) for later in changes[at + 1 :])
            if name and name not in self.names and not is_used:
                near = difflib.get_close_matches(name, self.names, n=1)
                if near or at == len(changes) - 1:
                    cure = f'Did you mean "{near[0]}"?' if near else "Add it to the start."
                    raise BadValue(
                        f"{quoted(name)} is not a name in the start, so its new value would be "
                        f"lost. {cure}"
                    )
        return [change if change.name else change._replace(slot=last) for change in changes]

    def results(self, changes: Sequence[Change]) -> list[int]:
        """The slots that hold the state after the changes."""
        newest = {self.names[slot]: slot for slot in self.slots}
        for name, slot, value in changes:
            if not name or name in newest:
                newest[name or self.names[self._only(value.text)]] = slot
        return list(newest.values())

    def expression(self, cell: Cell) -> Roll:
        return _number(cell) if isinstance(cell, float) else parse(cell, self.names)

    def settled(self, roll: Roll) -> Roll:
        """With the constants written in."""
        for slot in slots_in(roll):
            if slot < len(self.names) and slot not in self.slots:
                roll = folding.folded(roll, slot, {TOTAL: Constant(self.values[slot])})
        return roll

    def shown(self, state: Sequence[int]) -> str:
        pairs = zip(self.slots, state, strict=True)
        return "; ".join(f"{self.spelled[slot]}={value}" for slot, value in pairs)


States: TypeAlias = Labels | NamedStates


def without_dice(roll: Roll) -> Roll:
    if has_dice(roll):
        raise BadValue(
            f"{quoted(roll.text)} has dice, which cannot be rolled here. Roll them in the column "
            "to, as in r=d20; hp=if(r>=11, hp-1, hp)."
        )
    return roll
