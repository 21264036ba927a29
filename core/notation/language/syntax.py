"""A roll as a tree. `parser` builds it; the other modules read it.

Each node's `text` is as it was written, without spaces. Nodes that differ only in it are equal.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any, Literal, NamedTuple, TypeAlias

# How a total is compared with a value. Each sign in it is a side that passes.
Test: TypeAlias = Literal[">=", ">", "=", "<>", "<", "<="]
TESTS = (">=", ">", "=", "<>", "<", "<=")
# Of a roll's explanation.
Part: TypeAlias = Literal["all", "reading", "notes"]


@dataclass(frozen=True)
class Condition:
    """Which values of one die a modifier acts on: rising stretches that do not touch, each from
    one whole number to another. `<=` and `>=` leave an end infinite."""

    stretches: tuple[tuple[Any, Any], ...]

    @classmethod
    def compared(cls, test: str, number: int) -> "Condition":
        low, high = -math.inf if test == "<=" else number, math.inf if test == ">=" else number
        return cls(((low, high),))

    @classmethod
    def joined(cls, stretches: Iterable[tuple[Any, Any]]) -> "Condition":
        merged: list[tuple[Any, Any]] = []
        for low, high in sorted(stretches):
            if merged and low <= merged[-1][1] + 1:
                merged[-1] = (merged[-1][0], max(high, merged[-1][1]))
            else:
                merged.append((low, high))
        return cls(tuple(merged))

    @property
    def numbers(self) -> list[int]:
        """The ends that are not infinite."""
        return [end for stretch in self.stretches for end in stretch if abs(end) != math.inf]

    def holds(self, values: Any) -> Any:
        """For a number, or for each of an array. A fraction meets only `<=` and `>=`."""
        holds: Any = False
        for low, high in self.stretches:
            if low == -math.inf or high == math.inf:
                holds = holds | ((values >= low) & (values <= high))
            else:
                holds = holds | ((values >= low) & (values <= high) & (values % 1 == 0))
        return holds

    def holds_within(self, least: float, most: float) -> bool:
        return any(max(low, least) <= min(high, most) for low, high in self.stretches)

    def holds_throughout(self, least: float, most: float) -> bool:
        return any(low <= least and most <= high for low, high in self.stretches)


class Faces(NamedTuple):
    """Of a die or a deck. Each stretch is a first face, a last, and the copies of each."""

    stretches: tuple[tuple[int, int, int], ...]
    least: int
    most: int
    listed: bool = False

    @classmethod
    def numbered(cls, least: int, most: int) -> "Faces":
        return cls(((least, most, 1),), least, most)

    @property
    def size(self) -> int:
        return sum((last - first + 1) * copies for first, last, copies in self.stretches)


@dataclass(frozen=True)
class Keep:
    """Keep `number` dice from one end of the ranking, or with `drop`, all but those."""

    highest: bool
    number: int
    drop: bool


@dataclass(frozen=True)
class Reroll:
    condition: Condition
    once: bool


@dataclass(frozen=True)
class Explode:
    """With `penetrates`, each extra throw counts one less."""

    condition: Condition
    style: Literal["separate", "compound", "once"]
    penetrates: bool = False


@dataclass(frozen=True)
class Clamp:
    side: Literal["min", "max"]
    number: int


@dataclass(frozen=True)
class Successes:
    success: Condition
    failure: Condition | None


Modifier: TypeAlias = Keep | Reroll | Explode | Clamp | Successes


@dataclass(frozen=True)
class Dice:
    """With `drawn`, cards: a face that has come up is not put back. Draws with the same `deck`,
    which is the slot of its name, take different cards."""

    count: "Roll"
    faces: Faces
    modifiers: tuple[Modifier, ...]
    text: str = field(compare=False)
    drawn: bool = False
    deck: int | None = None


@dataclass(frozen=True)
class ShuffledDeck:
    """Only ever the value of a Let."""

    faces: Faces
    text: str = field(compare=False)


@dataclass(frozen=True)
class Mixed:
    """A pool in which each item's total is one value."""

    items: tuple["Roll", ...]
    modifiers: tuple[Modifier, ...]
    text: str = field(compare=False)


@dataclass(frozen=True)
class Name:
    """A use of the Let with the same `slot`. A pool's name may be followed by keeps."""

    slot: int
    modifiers: tuple[Modifier, ...]
    text: str = field(compare=False)


@dataclass(frozen=True)
class Let:
    """`value` is rolled once, and stands for each use of the name in `body`."""

    slot: int
    value: "Roll"
    body: "Roll"
    name: str = field(compare=False)
    text: str = field(compare=False)


@dataclass(frozen=True)
class Constant:
    value: int | Fraction
    text: str = field(default="", compare=False)


@dataclass(frozen=True)
class Unseen:
    """Stands for a name's totals that lie beyond where its explosions were followed."""

    least: Any
    most: Any
    text: str = field(default="", compare=False)


@dataclass(frozen=True)
class Arithmetic:
    """Operators of one precedence and their right operands, applied from the left."""

    first: "Roll"
    steps: tuple[tuple[str, "Roll"], ...]
    text: str = field(compare=False)


@dataclass(frozen=True)
class Function:
    """Of totals. `name` is a function's, one of TESTS, "among" (a total is one of a set), or "-"
    for a minus sign in front. A test's total is 1 where it passes, and 0 where it fails."""

    name: str
    arguments: tuple["Roll", ...]
    text: str = field(compare=False)
    among: Condition | None = None


@dataclass(frozen=True)
class Measure:
    """Of pools: set, with its place; count, with its condition; run; wins."""

    name: str
    pools: tuple["Roll", ...]
    detail: int | Successes | None
    text: str = field(compare=False)


Roll: TypeAlias = (
    Dice | ShuffledDeck | Mixed | Name | Let | Constant | Unseen | Arithmetic | Function | Measure
)


def parts(roll: Roll) -> tuple[Roll, ...]:
    match roll:
        case Function():
            return roll.arguments
        case Arithmetic():
            return (roll.first, *(operand for _, operand in roll.steps))
        case Dice():
            return (roll.count,)
        case Let():
            return (roll.value, roll.body)
        case Mixed():
            return roll.items
        case Measure():
            return roll.pools
    return ()


def with_parts(roll: Roll, new: Sequence[Roll]) -> Roll:
    match roll:
        case Function():
            return Function(roll.name, tuple(new), roll.text, roll.among)
        case Arithmetic():
            steps = zip((sign for sign, _ in roll.steps), new[1:], strict=True)
            return Arithmetic(new[0], tuple(steps), roll.text)
        case Dice():
            return roll if new[0] is roll.count else replace(roll, count=new[0])
        case Let():
            return Let(roll.slot, new[0], new[1], roll.name, roll.text)
        case Mixed():
            return Mixed(tuple(new), roll.modifiers, roll.text)
        case Measure():
            return Measure(roll.name, tuple(new), roll.detail, roll.text)
    return roll


def nodes(roll: Roll) -> Iterator[Roll]:
    """The roll and all within it, in the order written."""
    waiting = [roll]
    while waiting:
        yield (node := waiting.pop())
        waiting += parts(node)[::-1]
