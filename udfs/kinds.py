"""The kinds of argument. Each turns what a host passes into what a solver takes, or says why not.

A family with a kind of its own subclasses `Kind` or `RangeKind` beside its declarations.
"""

import math
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, ClassVar, Literal, get_args, get_origin

from ludosheet.core.errors import BadValue, OutOfRange
from ludosheet.udfs import cells
from ludosheet.udfs.cells import OMITTED, shown


@dataclass
class Kind:
    """An argument of one cell. Given a range, the runner lifts the function over it."""

    help: str
    takes_range: ClassVar[bool] = False

    def read(self, value: Any, name: str) -> Any:
        raise NotImplementedError

    def means_default(self, value: Any) -> bool:
        """Whether this value, for an optional argument, stands for its default."""
        return cells.is_blank(value)

    def learn(self, annotation: Any) -> None:
        """Called once, with the type that the declaration gives the argument."""

    def within(self, arguments: Sequence[Any]) -> "Kind":
        """The kind to use in a call with these arguments."""
        return self

    def describe(self) -> str:
        """What the argument takes, for the help."""
        return "text"


@dataclass
class Number(Kind):
    _: KW_ONLY
    least: float = -math.inf
    most: float = math.inf
    above: float = -math.inf
    below: float = math.inf
    noun: ClassVar[str] = "a number"

    def read(self, value: Any, name: str) -> float:
        if type(value) is not float or not math.isfinite(value):
            value = 0.0 if value is None else cells.number_of(value, name)
        return self.checked(value, name)

    def allows(self, number: float) -> bool:
        return self.least <= number <= self.most and self.above < number < self.below

    def checked(self, number: float, name: str) -> float:
        if not self.allows(number):
            raise OutOfRange(f"{name}: {shown(number)} is out of range. {self.cure(number)}")
        return number

    def cure(self, number: float) -> str:
        return f"Give {self.describe()}."

    def means_default(self, value: Any) -> bool:
        return cells.is_blank(value) and not self.allows(0)

    def describe(self) -> str:
        if math.isfinite(self.least) and math.isfinite(self.most):
            bounds = [f"from {self.least:,.16g} to {self.most:,.16g}"]
        else:
            named = {"at least": self.least, "at most": self.most}
            bounds = [f"of {word} {x:,.16g}" for word, x in named.items() if math.isfinite(x)]
        strict = {"above": self.above, "below": self.below}
        limits = [f"{word} {x:,.16g}" for word, x in strict.items() if math.isfinite(x)]
        return " ".join([self.noun, ", ".join(bounds + limits)]).strip()


@dataclass(kw_only=True)
class Probability(Number):
    least: float = 0
    most: float = 1
    noun: ClassVar[str] = "a probability"

    def cure(self, number: float) -> str:
        hint = f" For {shown(number)} in 100, write {shown(number)}%." if 1 < number <= 100 else ""
        return super().cure(number) + hint


@dataclass(kw_only=True)
class Count(Number):
    least: float = 0
    noun: ClassVar[str] = "a whole number"

    def read(self, value: Any, name: str) -> int:
        if type(value) is int and -1e15 < value < 1e15:
            whole = value
        else:
            number = 0.0 if value is None else cells.number_of(value, name)
            near = cells.snapped(number)
            if near is None and number < 0 <= self.least:  # truncating would hide the sign
                self.checked(number, name)
            whole = int(number) if near is None else near
        self.checked(whole, name)
        return whole


class Flag(Kind):
    def read(self, value: Any, name: str) -> bool:
        spelled = value.strip().upper() if isinstance(value, str) else value
        if spelled is None or spelled in (0, "0", "FALSE"):
            return False
        if spelled in (1, "1", "TRUE"):
            return True
        raise BadValue(f"{name}: {shown(value)} is neither yes nor no. Give TRUE or FALSE.")

    def describe(self) -> str:
        return "TRUE or FALSE"


class Text(Kind):
    def read(self, value: Any, name: str) -> str:
        if cells.is_blank(value):
            raise BadValue(f"{name}: it is blank. Fill it in. {self.help}")
        if isinstance(value, str):
            return value.strip()
        return shown(cells.number_of(value, name))


class Choice(Kind):
    """One of the words in the argument's `Literal` type."""

    options: tuple[str, ...] = ()

    def learn(self, annotation: Any) -> None:
        if get_origin(annotation) is not Literal:
            raise TypeError(f"A Choice needs a Literal type, not {annotation}.")
        self.options = get_args(annotation)

    def read(self, value: Any, name: str) -> str:
        if isinstance(value, str) and (word := value.strip().lower()) in self.options:
            return word
        given = "a blank" if cells.is_blank(value) else shown(value)
        raise BadValue(f"{name}: {given} is not one of the choices. Give {self.describe()}.")

    def describe(self) -> str:
        *others, last = [f'"{option}"' for option in self.options]
        return f"{', '.join(others)} or {last}"


class RangeKind(Kind):
    """An argument that takes a whole range. `read` gets it as rows, untrimmed."""

    takes_range: ClassVar[bool] = True

    def means_default(self, value: Any) -> bool:
        return not cells.trimmed(cells.rows_of(value, "range"))

    def filled(self, rows: cells.Rows, name: str) -> cells.Rows:
        rows = cells.trimmed(rows)
        if not rows:
            raise BadValue(f"{name}: the range is empty. Fill it in. {self.help}")
        return rows

    def describe(self) -> str:
        return "a range"


class Matrix(RangeKind):
    """A rectangle of numbers with no holes, as a list of rows."""

    def read(self, value: cells.Rows, name: str) -> list[list[float]]:
        return cells.numbers_of(self.filled(value, name), name)

    def describe(self) -> str:
        return "a range of numbers"


@dataclass
class Line(RangeKind):
    """One row or one column of numbers, each within the bounds of `each`, as a flat list."""

    _: KW_ONLY
    each: Number
    skip_blanks: bool = False

    def read(self, value: cells.Rows, name: str) -> list[float]:
        rows = self.filled(value, name)
        if len(rows) > 1 and len(rows[0]) > 1:
            raise BadValue(
                f"{name}: the range is {len(rows)}×{len(rows[0])}. Give one row or one column."
            )
        return [
            self.each.read(number, cells.place(name, r, c))
            for r, row in enumerate(cells.numbers_of(rows, name, blanks=self.skip_blanks))
            for c, number in enumerate(row)
            if number is not None
        ]

    def describe(self) -> str:
        return f"a row or column, each cell {self.each.describe()}"


class MatrixOrNumber(Matrix):
    """A matrix where it is the only argument, and the first of several numbers otherwise."""

    def within(self, arguments: Sequence[Any]) -> Kind:
        alone = len(arguments) == 1 or all(other is OMITTED for other in arguments[1:])
        return self if alone else Number(self.help)


class Anything(RangeKind):
    """Passed on untouched, errors and all."""

    def read(self, value: Any, name: str) -> Any:
        return value

    def means_default(self, value: Any) -> bool:
        return False

    def describe(self) -> str:
        return "anything"
