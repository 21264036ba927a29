"""What is left of a roll once a name's result is known.

Numbers are worked out and settled tests choose their branch, so results that lead to the same roll
leave equal trees, and that roll is calculated once.
"""

import math
import operator
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any, NamedTuple

from ludosheet.core.notation.language.syntax import (
    Arithmetic,
    Constant,
    Function,
    Measure,
    Mixed,
    Modifier,
    Name,
    Roll,
    Successes,
    nodes,
    parts,
    with_parts,
)

OF_NUMBERS: dict[str, Callable[..., Any]] = {
    "-": operator.neg,
    "floor": math.floor,
    "ceil": math.ceil,
    "abs": abs,
    "mod": operator.mod,
    "min": min,
    "max": max,
    "and": min,
    "or": max,
    "not": operator.not_,
    ">=": operator.ge,
    ">": operator.gt,
    "=": operator.eq,
    "<>": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
}
# The result of one test that settles several.
_SETTLES = {"and": 0, "or": 1}


class Use(NamedTuple):
    """What is asked of a name, after some keeps: "total", a Measure's name, or "values" where it
    meets another pool."""

    name: str
    keeps: tuple[Modifier, ...] = ()
    detail: int | Successes | None = None


def uses(slot: int, roll: Roll) -> list[Use]:
    found, measured = [], set()
    for node in nodes(roll):
        if isinstance(node, Measure):
            for pool in node.pools:
                if isinstance(pool, Name) and pool.slot == slot:
                    found.append(_use(node, pool))
                    measured.add(id(pool))
        elif isinstance(node, Name) and node.slot == slot and id(node) not in measured:
            found.append(Use("total", node.modifiers))
    return list(dict.fromkeys(found))


def _use(measure: Measure, pool: Name) -> Use:
    return Use("values" if measure.name == "wins" else measure.name, pool.modifiers, measure.detail)


def folded(roll: Roll, slot: int, results: Mapping[Use, Roll]) -> Roll:
    """What cannot be worked out, such as a division by 0, is left for the evaluator to refuse."""
    if isinstance(roll, Constant):
        return roll
    if isinstance(roll, Name):
        return results[Use("total", roll.modifiers)] if roll.slot == slot else roll
    if isinstance(roll, Function):
        return _function(roll, slot, results)
    if isinstance(roll, Measure):
        return _measure(roll, slot, results)
    inner = [folded(part, slot, results) for part in parts(roll)]
    return _arithmetic(roll, inner) if isinstance(roll, Arithmetic) else with_parts(roll, inner)


def _function(roll: Function, slot: int, results: Mapping[Use, Roll]) -> Roll:
    first = folded(roll.arguments[0], slot, results)
    if roll.name == "if" and isinstance(first, Constant):
        return folded(roll.arguments[1 if first.value else 2], slot, results)
    inner = [first, *[folded(part, slot, results) for part in roll.arguments[1:]]]
    numbers = [part.value for part in inner if isinstance(part, Constant)]
    if roll.name in _SETTLES and _SETTLES[roll.name] in numbers:
        return Constant(_SETTLES[roll.name])
    by_zero = roll.name == "mod" and inner[1] == Constant(0)
    if len(numbers) == len(inner) and roll.name in OF_NUMBERS and not by_zero:
        return Constant(OF_NUMBERS[roll.name](*numbers) + 0)
    if numbers and roll.among:
        return Constant(int(roll.among.holds(numbers[0])))
    return with_parts(roll, inner)


def _measure(roll: Measure, slot: int, results: Mapping[Use, Roll]) -> Roll:
    pools = [
        results[_use(roll, pool)]
        if isinstance(pool, Name) and pool.slot == slot
        else folded(pool, slot, results)
        for pool in roll.pools
    ]
    if roll.name != "wins":
        named = isinstance(roll.pools[0], Name) and roll.pools[0].slot == slot
        return pools[0] if named else with_parts(roll, pools)
    ours, theirs = map(_numbers, pools)
    if ours is None or theirs is None:
        return with_parts(roll, pools)
    return Constant(sum(map(operator.gt, ours, theirs)))


def _numbers(pool: Roll) -> list[int | Fraction] | None:
    """A pool's values from the highest, if they are all known."""
    if not isinstance(pool, Mixed) or pool.modifiers:
        return None
    numbers = [item.value for item in pool.items if isinstance(item, Constant)]
    return sorted(numbers, reverse=True) if len(numbers) == len(pool.items) else None


def _arithmetic(roll: Arithmetic, operands: list[Roll]) -> Roll:
    adding = roll.steps[0][0] in "+-"
    signs = ["+" if adding else "*", *[sign for sign, _ in roll.steps]]
    number: int | Fraction = 0 if adding else 1
    left = []
    for sign, operand in zip(signs, operands, strict=True):
        if not isinstance(operand, Constant) or (sign == "/" and not operand.value):
            left.append((sign, operand))
        elif adding:
            number += operand.value if sign == "+" else -operand.value
        else:
            number = number * operand.value if sign == "*" else Fraction(number, operand.value)
    if len(left) == len(operands):
        return with_parts(roll, operands)
    return Arithmetic(Constant(number), tuple(left), roll.text) if left else Constant(number)
