"""From tests to the counts that they need, and the checks that they make of those counts.

A sum of names, each times a number, is one counter however many names it has. A counter stops at
the largest value that a comparison tells apart.
"""

import itertools
import math
import operator
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from ludosheet.core import work
from ludosheet.core.decks.cards import Groups
from ludosheet.core.errors import BadValue, OutOfRange
from ludosheet.core.notation.distributions.distribution import LARGEST
from ludosheet.core.notation.distributions.weights import Integers
from ludosheet.core.notation.language.folding import OF_NUMBERS
from ludosheet.core.notation.language.syntax import (
    TESTS,
    Arithmetic,
    Constant,
    Function,
    Let,
    Name,
    Roll,
)

_MIRRORED = str.maketrans("<>", "><")
_OPERATORS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": Fraction}
_SECONDS_A_FRACTION = 4e-6


class Counted(NamedTuple):
    """What one card of each row adds, in the opening hand only or in all the cards drawn."""

    weights: tuple[int, ...]
    opening: bool


class HandRule(NamedTuple):
    """`of` takes the counters, with a column for each hand, and gives a value for each hand."""

    counters: frozenset[int]
    of: Callable[[Integers], Any]


class Test(NamedTuple):
    """It comes out as `usual` if all of its checks do, and otherwise the other way."""

    usual: bool
    checks: list[HandRule]


class _Sum(NamedTuple):
    """A number, and so much for each card of some rows."""

    constant: int | Fraction
    weights: Mapping[int, int | Fraction]

    def times(self, factor: int | Fraction) -> "_Sum":
        return _Sum(self.constant * factor, {r: w * factor for r, w in self.weights.items()})

    def plus(self, other: "_Sum") -> "_Sum":
        weights = dict(self.weights)
        for row, weight in other.weights.items():
            weights[row] = weights.get(row, 0) + weight
        return _Sum(self.constant + other.constant, weights)


_Value: TypeAlias = _Sum | HandRule


class Counters:
    """The counters of several tests of one deck. `caps` has each, in the order of their rows."""

    def __init__(self, groups: Groups) -> None:
        self._groups = groups
        self.caps: dict[Counted, int] = {}
        self._rows: dict[Counted, int] = {}
        self._named: dict[int, _Value] = {}
        self._argument, self._opening = "", False

    def test(self, tree: Roll, argument: str, opening: bool = False) -> Test:
        self._argument, self._opening = argument, opening
        joiner = _joiner_of(tree)
        test = Test(joiner == "and", list(self._checks(tree, joiner)))
        if not any(check.counters for check in test.checks):
            example = self._groups.written(0)
            raise BadValue(f"{argument}: it names no card. Write it like {example}>=1.")
        return test

    def _checks(self, tree: Roll, joiner: str) -> Iterator[HandRule]:
        if isinstance(tree, Function) and tree.name == joiner:
            for part in tree.arguments:
                yield from self._checks(part, joiner)
        elif isinstance(tree, Function) and (tree.name, joiner) == ("each", "and"):
            yield from self._hall(tree.arguments)
        else:
            yield self._check(tree)

    def _check(self, tree: Roll) -> HandRule:
        if isinstance(tree, Let):
            self._named[tree.slot] = self._value(tree.value)
            return self._check(tree.body)
        assert isinstance(tree, Function), "the parser lets nothing else be a test"
        if tree.name in TESTS:
            left, right = map(self._value, tree.arguments)
            if isinstance(left, _Sum) and isinstance(right, _Sum):
                return self._compared(left.plus(right.times(-1)), tree.name)
            return _joined(OF_NUMBERS[tree.name], [self._exact(left), self._exact(right)])
        if tree.among:
            value = self._value(tree.arguments[0])
            if isinstance(value, _Sum):
                return self._among(value, tree.among.stretches)
            work.spend(1e-5 * len(tree.among.stretches))
            return self._applied(tree.among.holds, [value], bool)
        if tree.name == "not":
            return _joined(np.logical_not, [self._check(tree.arguments[0])])
        return _all_or_any(_joiner_of(tree), list(self._checks(tree, _joiner_of(tree))))

    def _hall(self, roles: Sequence[Roll]) -> Iterator[HandRule]:
        """Each role has a card of its own if every set of roles has as many cards as places. A set
        that falls into parts with no card in common is short only if one of its parts is."""
        wanted = Counter(role.slot for role in roles if isinstance(role, Name))
        rows = {slot: frozenset(self._groups.all[slot].rows) for slot in wanted}
        sets = {frozenset([slot]): rows[slot] for slot in wanted}
        places: dict[frozenset[int], int] = {}
        while sets:
            work.spend(len(sets) * len(wanted) * (1e-6 + 1e-7 * len(self._groups.deck)))
            for slots, cards in sets.items():
                places[cards] = max(places.get(cards, 0), sum(wanted[slot] for slot in slots))
            sets = {
                slots | {slot}: cards | rows[slot]
                for (slots, cards), slot in itertools.product(sets.items(), wanted)
                if slot not in slots and cards & rows[slot]
            }
        for cards, count in places.items():
            yield self._compared(_Sum(-count, dict.fromkeys(cards, 1)), ">=")

    def _compared(self, difference: _Sum, test: str) -> HandRule:
        """With 0."""
        weights, unit = self._whole(difference)
        test = test if unit > 0 else test.translate(_MIRRORED).replace("><", "<>")
        bound = _quotient(-difference.constant, unit)
        if test in ("=", "<>") and bound % 1:
            test, bound = "<" if test == "<>" else ">", LARGEST
        rounded = math.ceil(bound) if test in (">=", "<") else math.floor(bound)
        number, compare = max(min(rounded, LARGEST), -LARGEST), OF_NUMBERS[test]
        row = self._row(weights, number + (test not in (">=", "<")))
        return HandRule(_rows_of(row, difference), lambda counts: compare(counts[row], number))

    def _among(self, value: _Sum, stretches: Sequence[tuple[int, int]]) -> HandRule:
        def bound(test: str, end: int) -> HandRule:
            return self._compared(value.plus(_Sum(-end, {})), test)

        inside = [_all_or_any("and", [bound(">=", a), bound("<=", b)]) for a, b in stretches]
        checks = [_all_or_any("or", inside)]
        if any(each % 1 for each in (value.constant, *value.weights.values())):
            checks.append(self._applied(lambda x: x % 1 == 0, [self._exact(value)], bool))
        return _all_or_any("and", checks)

    def _whole(self, value: _Sum) -> tuple[tuple[int, ...], int | Fraction]:
        """The smallest whole weights in the same proportion, and what one of their units is."""
        work.spend(2e-5 + 1e-6 * len(self._groups.deck))
        scale = math.lcm(*(weight.denominator for weight in value.weights.values()))
        scaled = {row: int(weight * scale) for row, weight in value.weights.items()}
        common = math.gcd(*scaled.values()) or 1
        common *= -1 if max(scaled.values(), default=1) <= 0 else 1
        weights = tuple(scaled.get(row, 0) // common for row in range(len(self._groups.deck)))
        self._require_small(max(map(abs, weights)) * 10_000)
        return weights, _quotient(common, scale)

    def _row(self, weights: tuple[int, ...], cap: int) -> int:
        count = Counted(weights, self._opening)
        cap = max(cap, 0) if min(weights) >= 0 else LARGEST
        self.caps[count] = max(self.caps.get(count, 0), cap)
        return self._rows.setdefault(count, len(self._rows))

    def _value(self, tree: Roll) -> _Value:
        match tree:
            case Constant(number):
                return _Sum(number, {})
            case Name(slot) if slot < len(self._groups.all):
                return _Sum(0, dict.fromkeys(self._groups.all[slot].rows, 1))
            case Name(slot):
                return self._named[slot]
            case Let(slot, value, body):
                self._named[slot] = self._value(value)
                return self._value(body)
            case Arithmetic(first, steps):
                result = self._value(first)
                for sign, operand in steps:
                    result = self._step(result, sign, self._value(operand))
                return result
            case Function("-", (operand,)):
                return self._step(_Sum(0, {}), "-", self._value(operand))
            case Function("if", (test, *branches)):
                return _choice(self._check(test), *(self._exact(self._value(b)) for b in branches))
        assert isinstance(tree, Function), "the parser refuses dice"
        operands = [self._exact(self._value(operand)) for operand in tree.arguments]
        return self._applied(OF_NUMBERS[tree.name], operands)

    def _step(self, left: _Value, sign: str, right: _Value) -> _Value:
        if isinstance(left, _Sum) and isinstance(right, _Sum):
            work.spend(_SECONDS_A_FRACTION * (len(left.weights) + len(right.weights)))
            if sign in "+-":
                return left.plus(right.times(-1 if sign == "-" else 1))
            if sign == "*" and not left.weights:
                left, right = right, left
            if not right.weights and (sign == "*" or right.constant):
                self._require_small(abs(right.constant.numerator) * right.constant.denominator)
                return left.times(right.constant if sign == "*" else 1 / Fraction(right.constant))
        return self._applied(_OPERATORS[sign], [self._exact(left), self._exact(right)])

    def _exact(self, value: _Value) -> HandRule:
        """As exact numbers, one for each hand."""
        if isinstance(value, HandRule):
            return value
        weights, unit = self._whole(value)
        row = self._row(weights, LARGEST)
        counted = HandRule(_rows_of(row, value), lambda counts: counts[row].astype(object))
        return self._applied(lambda count: count * unit + value.constant, [counted])

    def _applied(
        self, rule: Callable[..., Any], to: Sequence[HandRule], kind: type = object
    ) -> HandRule:
        argument = self._argument

        def exactly(*numbers: Any) -> Any:
            try:
                result = rule(*numbers)
            except ZeroDivisionError:
                raise OutOfRange(
                    f"{argument}: some hands divide by zero. Guard the division with if, or write "
                    "land>2*spell in place of land/spell>2."
                ) from None
            self._require_small(abs(result.numerator) * result.denominator, argument)
            return result

        def of_hands(*operands: Any) -> Any:
            work.spend(2e-5 + _SECONDS_A_FRACTION * len(operands) * len(operands[0]))
            return np.array(list(map(exactly, *operands)), kind)

        return _joined(of_hands, to)

    def _require_small(self, size: float, argument: str = "") -> None:
        if size > LARGEST:
            raise OutOfRange(
                f"{argument or self._argument}: a number has too many digits to hold exactly. Use "
                "smaller numbers, and fewer decimals."
            )


def _joiner_of(tree: Roll) -> str:
    """Any test but an `or` is an `and`, perhaps of one part."""
    return "or" if isinstance(tree, Function) and tree.name == "or" else "and"


def _quotient(above: int | Fraction, below: int | Fraction) -> int | Fraction:
    return above if below == 1 else Fraction(above, below)


def _rows_of(row: int, value: _Sum) -> frozenset[int]:
    return frozenset([row] if value.weights else [])


def _joined(rule: Callable[..., Any], checks: Sequence[HandRule]) -> HandRule:
    def of(counts: Integers) -> Any:
        work.spend(len(checks) * (3e-6 + 3e-9 * counts.shape[1]))
        return rule(*(check.of(counts) for check in checks))

    return HandRule(frozenset().union(*(check.counters for check in checks)), of)


def _all_or_any(joiner: str, checks: Sequence[HandRule]) -> HandRule:
    join = np.logical_or if joiner == "or" else np.logical_and
    return checks[0] if len(checks) == 1 else _joined(lambda *each: join.reduce(each), checks)


def _choice(test: HandRule, *branches: HandRule) -> HandRule:
    """A branch is calculated only for the hands that take it, so it may divide by zero."""

    def of(counts: Integers) -> Any:
        work.spend(2e-5 + 2e-8 * counts.size)
        passes, values = test.of(counts), np.empty(counts.shape[1], object)
        for taken, branch in zip((passes, ~passes), branches, strict=True):
            values[taken] = branch.of(counts[:, taken])
        return values

    return HandRule(test.counters.union(*(branch.counters for branch in branches)), of)
