"""The notation's trees, calculated for many states at once.

Arithmetic works on arrays. Dice go to the notation's own evaluator, once for each different
term: `(min(att,3))d6` is three terms, however many states there are.
"""

import functools
import itertools
from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from ludosheet.core import work
from ludosheet.core.chains.arrays import Floats, Integers, firsts_of, spread, starts_of
from ludosheet.core.chains.rules import ratios
from ludosheet.core.chains.rules.ratios import Ratios
from ludosheet.core.errors import OutOfRange
from ludosheet.core.notation import evaluation
from ludosheet.core.notation.language import folding
from ludosheet.core.notation.language.folding import Use
from ludosheet.core.notation.language.parser import Change
from ludosheet.core.notation.language.syntax import (
    Arithmetic,
    Constant,
    Dice,
    Function,
    Mixed,
    Name,
    Roll,
    nodes,
    parts,
    with_parts,
)

EXPLOSION_CUTOFF = 1e-60
TOTAL = Use("total")
_MAX_CELLS = 6_000_000
_ROLLED_MANY_TIMES = ("repeat", "rounds")


class TooMany(OutOfRange):
    """These states have too many results to hold at once. Fewer states may not."""


class Frame(NamedTuple):
    """Rows of values for the names, by slot."""

    size: int
    columns: dict[int, Ratios]

    def at(self, rows: Integers) -> "Frame":
        _make_room(len(rows) * len(self.columns))
        return Frame(len(rows), {slot: each.at(rows) for slot, each in self.columns.items()})


class RollResults(NamedTuple):
    """What each row of a frame can give, in the order of the rows. Where each gives one certain
    value, there are no `rows` or `chances`."""

    values: Ratios
    rows: Any = None
    chances: Any = None

    def listed(self, size: int) -> "RollResults":
        return (
            RollResults(self.values, np.arange(size), np.ones(size)) if self.rows is None else self
        )


class Pool(NamedTuple):
    """A named pool. Its column in a frame holds places in `throws`, which has each use's result."""

    uses: list[Use]
    throws: list[tuple[Roll, ...]]


Calculation: TypeAlias = Callable[[Frame], RollResults]


def has_dice(roll: Roll) -> bool:
    return any(isinstance(node, Dice) for node in nodes(roll))


def slots_in(roll: Roll) -> set[int]:
    return {node.slot for node in nodes(roll) if isinstance(node, Name)}


def compiled(roll: Roll, known: set[int], pools: dict[int, Pool]) -> Calculation:
    """`known` are the slots that the frame has as numbers."""

    def inner(part: Roll) -> Calculation:
        return compiled(part, known, pools)

    match roll:
        case Constant(value):
            constant = RollResults(Ratios.of(value))
            return lambda _: constant
        case Name(slot) if slot in known:
            return lambda frame: RollResults(frame.columns[slot])
        case _ if not slots_in(roll) and has_dice(roll):
            pass
        case Arithmetic(first, steps):
            return _in_turn(inner(first), [(sign, inner(operand)) for sign, operand in steps])
        case Function("if", (test, then, otherwise)):
            is_safe = _is_plain(then, known) and _is_plain(otherwise, known)
            return _choice(inner(test), inner(then), inner(otherwise), is_safe)
        case Function(_, (only,), _, among) if among:
            return _applied(lambda a: Ratios(among.holds(a.above / a.below) * 1.0), inner(only))
        case Function(name, (only,)):
            return _applied(ratios.OF_ONE[name], inner(only))
        case Function(name, (first, *others)) if name not in _ROLLED_MANY_TIMES:
            return _in_turn(inner(first), [(name, inner(other)) for other in others])
    return _Term(roll, known, pools)


def _is_plain(roll: Roll, known: set[int]) -> bool:
    """Whether it has one value in every state, and cannot fail."""
    match roll:
        case Constant():
            return True
        case Name(slot):
            return slot in known
        case Arithmetic(_, steps):
            divisors = [operand for sign, operand in steps if sign == "/"]
        case Function(name, arguments) if name not in _ROLLED_MANY_TIMES:
            divisors = list(arguments[1:]) if name == "mod" else []
        case _:
            return False
    are_safe = all(isinstance(divisor, Constant) and divisor.value for divisor in divisors)
    return are_safe and all(_is_plain(part, known) for part in parts(roll))


def _applied(operation: Callable[[Ratios], Ratios], operand: Calculation) -> Calculation:
    def calculate(frame: Frame) -> RollResults:
        values, rows, chances = operand(frame)
        return _merged(RollResults(operation(values), rows, chances))

    return calculate


def _in_turn(first: Calculation, steps: Sequence[tuple[str, Calculation]]) -> Calculation:
    def calculate(frame: Frame) -> RollResults:
        a = first(frame)
        for sign, operand in steps:
            b, operation = operand(frame), ratios.OF_TWO[sign]
            if a.rows is None and b.rows is None:
                a = RollResults(operation(a.values, b.values))
                continue
            if a.rows is None or b.rows is None:
                _, rows, chances = b if a.rows is None else a
                _make_room(2 * len(rows))
                both = (x.values.at(rows) if x.rows is None else x.values for x in (a, b))
                a = RollResults(operation(*both), rows, chances)
                a = a if sign in ("+", "-") else _merged(a)
                continue
            left, right = _spread(starts_of(b.rows, frame.size), a.rows)
            values = operation(a.values.at(left), b.values.at(right))
            a = _merged(RollResults(values, a.rows[left], a.chances[left] * b.chances[right]))
        return a

    return calculate


def _choice(
    test: Calculation, then: Calculation, otherwise: Calculation, is_safe: bool
) -> Calculation:
    def calculate(frame: Frame) -> RollResults:
        passed = test(frame)
        if is_safe and passed.rows is None:
            passes = passed.values.above != 0
            return RollResults(ratios.chosen(passes, then(frame).values, otherwise(frame).values))
        passed, pieces = passed.listed(frame.size), []
        passes = passed.values.floats(len(passed.rows)) != 0
        for branch, taken in ((then, passes), (otherwise, ~passes)):
            if len(rows := passed.rows[taken]):
                values, at, chances = branch(frame.at(rows)).listed(len(rows))
                above, below = (np.broadcast_to(part, len(at)) for part in values)
                pieces.append((above, below, rows[at], passed.chances[taken][at] * chances))
        above, below, rows, chances = map(np.concatenate, zip(*pieces, strict=True))
        results = _merged(RollResults(Ratios(above, below), rows, chances))
        return RollResults(results.values) if len(results.rows) == frame.size else results

    return calculate


def _merged(results: RollResults) -> RollResults:
    if results.rows is None:
        return results
    kept, chances = _distinct([results.values], results.rows, results.chances)
    return RollResults(results.values.at(kept), results.rows[kept], chances)


def _distinct(
    columns: Sequence[Ratios], rows: Integers, chances: Floats
) -> tuple[Integers, Floats]:
    """One place for each different row of values, and the sum of its chances."""
    keys = [*(column.floats(len(rows)) for column in columns), rows]
    work.spend(3e-5 + 6e-8 * len(rows) * len(keys))
    order = np.lexsort(keys)
    (starts,) = firsts_of(*(key[order] for key in keys)).nonzero()
    return order[starts], np.add.reduceat(chances[order], starts)


def _spread(starts: Integers, items: Integers) -> tuple[Integers, Integers]:
    _make_room(4 * int((starts[items + 1] - starts[items]).sum(dtype=np.int64)))
    return spread(starts, items)


def _make_room(cells: int) -> None:
    if cells > _MAX_CELLS:
        raise TooMany("its dice have too many results. Use fewer dice, or split it into rows.")
    work.spend(1e-5 + 1e-8 * cells)


class _Term:
    """Dice, or a use of a pool. The numbers that it takes from the state are its `holes`."""

    def __init__(
        self, roll: Roll, known: set[int], pools: dict[int, Pool], names: Pool | None = None
    ) -> None:
        self._pools = {slot: pools[slot] for slot in sorted(slots_in(roll) & pools.keys())}
        self._holes: list[Calculation] = []
        self._roll, self._names = self._with_holes(roll, known), names
        self._table = functools.cache(self._calculated)

    def _with_holes(self, roll: Roll, known: set[int]) -> Roll:
        if slots_in(roll) and _is_plain(roll, known):
            self._holes.append(compiled(roll, known, {}))
            return Name(-len(self._holes), (), roll.text)
        return with_parts(roll, [self._with_holes(part, known) for part in parts(roll)])

    def __call__(self, frame: Frame) -> RollResults:
        given = [frame.columns[slot].above for slot in self._pools]
        given += [part for hole in self._holes for part in hole(frame).values]
        work.spend(4e-5 + 1e-7 * frame.size * len(given))
        kinds: dict[tuple[float, ...], int] = {}
        if given:
            keys = zip(*(Ratios(part).floats(frame.size).tolist() for part in given), strict=True)
            kind = np.array([kinds.setdefault(key, len(kinds)) for key in keys])
        else:
            kind, kinds = np.zeros(frame.size, int), {(): 0}
        tables = [self._table(key) for key in kinds]
        starts = np.array([0, *itertools.accumulate(table.shape[1] for table in tables)])
        _make_room(3 * int(starts[-1]) + 100 * len(tables))
        above, below, chances = np.concatenate(tables, axis=1)
        values = Ratios(above, below if below.max() > 1 else 1.0)
        if len(above) == len(tables):
            return RollResults(values.at(kind))
        rows, at = _spread(starts, kind)
        return RollResults(values.at(at), rows, chances[at])

    def _calculated(self, key: tuple[float, ...]) -> Floats:
        """Three rows: numerators, denominators and chances."""
        roll, given = self._roll, iter(key)
        work.spend(2e-5 + 3e-6 * len(key) * sum(1 for _ in nodes(roll)))
        for slot, (uses, throws) in self._pools.items():
            results = dict(zip(uses, throws[int(next(given))], strict=True))
            roll = folding.folded(roll, slot, results)
        for hole in range(len(self._holes)):
            number = Fraction(next(given)) / Fraction(next(given))
            roll = folding.folded(roll, -hole - 1, {TOTAL: Constant(number)})
        if isinstance(roll, Constant):
            return np.array([*Ratios.of(roll.value), 1.0])[:, None]
        with work.Budget() as spent:
            table = self._thrown(roll, self._names) if self._names else self._rolled(roll)
        work.spend(1e-4 + spent.nested_seconds)
        table[2] /= table[2].sum()
        return table

    @staticmethod
    def _rolled(roll: Roll) -> Floats:
        result = evaluation.evaluated(roll, EXPLOSION_CUTOFF)
        return np.array([result.numerators, result.denominators, result.weights])

    @staticmethod
    def _thrown(roll: Roll, pool: Pool) -> Floats:
        throws, weights = evaluation.joint(roll, pool.uses, EXPLOSION_CUTOFF)
        pool.throws.extend(throws)
        places = np.arange(len(pool.throws) - len(throws), len(pool.throws))
        return np.array([places, np.ones(len(throws)), weights])


class Changes:
    """A `to` cell. `results` are the slots that hold the new state when it ends."""

    def __init__(self, changes: Sequence[Change], known: set[int], results: Sequence[int]) -> None:
        known, slots = set(known), [change.slot for change in changes]
        rolls = [*(change.value for change in changes), *(Name(slot, (), "") for slot in results)]
        pools: dict[int, Pool] = {}
        self._steps: list[tuple[int, Calculation, set[int], bool]] = []
        for at, slot in enumerate(slots):
            if isinstance(other := rolls[at], Name):  # another name for a value or a pool
                rolls[at + 1 :] = [_renamed(roll, slot, other) for roll in rolls[at + 1 :]]
        for at, (slot, roll) in enumerate(zip(slots, rolls, strict=False)):
            later = rolls[at + 1 :]
            uses = list(dict.fromkeys(use for each in later for use in folding.uses(slot, each)))
            if uses == [TOTAL]:
                calculation = compiled(roll, known, pools)
                known.add(slot)
            elif uses:
                assert isinstance(roll, Dice | Mixed), "the parser lets nothing else be a pool"
                pools[slot] = Pool(uses, [])
                calculation = _Term(roll, known, pools, pools[slot])
            else:
                continue
            needed = set().union(*map(slots_in, later))
            self._steps.append((slot, calculation, needed, any(map(has_dice, later))))
        self._results = [compiled(roll, known, pools) for roll in rolls[len(slots) :]]

    def __call__(self, frame: Frame) -> tuple[list[Ratios], Integers, Floats]:
        """The new states, with the frame's row that each comes from, and its chance."""
        origins, chances = np.arange(frame.size), np.ones(frame.size)
        for slot, calculation, needed, dice_follow in self._steps:
            values, rows, shares = calculation(frame)
            kept = {each: column for each, column in frame.columns.items() if each in needed}
            frame = Frame(frame.size, kept)
            if rows is not None:
                frame, origins, chances = frame.at(rows), origins[rows], chances[rows] * shares
            frame.columns[slot] = values
            if dice_follow and frame.size > origins[-1] + 1:  # or the dice would multiply up
                rows, chances = _distinct(list(frame.columns.values()), origins, chances)
                frame, origins = frame.at(rows), origins[rows]
        return [result(frame).values for result in self._results], origins, chances


def _renamed(roll: Roll, slot: int, other: Name) -> Roll:
    if isinstance(roll, Name) and roll.slot == slot:
        return replace(other, modifiers=other.modifiers + roll.modifiers)
    return with_parts(roll, [_renamed(part, slot, other) for part in parts(roll)])
