"""The chance within a number of tries, from the tables of 1, 2, 4… tries.

A table has a row and a column for each level, from the lowest, and a last one for the goal.
SUMPRODUCT multiplies a row only by a row, so each table is also kept on its side.
"""

from collections.abc import Callable

from ludosheet.workbooks.books.chain.pieces import TARGETS
from ludosheet.workbooks.books.chain.portable import levels
from ludosheet.workbooks.definition.formulas import F
from ludosheet.workbooks.definition.model import Block, Figure, Note, Sheet
from ludosheet.workbooks.definition.tables import Column, Grid, Table

MOST, POINTS = 100_000, 32
_TABLES = MOST.bit_length()
_GOAL, _SIZE = levels.MOST, levels.MOST + 1
_PLACES, _ROWS = range(_SIZE), range(_TABLES * _SIZE)

CHANCE = F(f"MIN(1,walk_0[{_TABLES},{_GOAL}])")


def needed(row: int) -> F:
    short = f"taken_{row}.tries[{_TABLES}]"
    return F(f'IF({short}>={MOST},"over {MOST:,}",{short}+1)')


def on_the_curve(point: int) -> F:
    return F(f"MIN(1,along[{point},{_GOAL}])")


def _grid(name: str, rows: range, cell: Callable[[int, int], F], corner: str = "Row") -> Grid:
    return Grid(name, rows, _PLACES, cell, corner=corner, format="0.000")


def _one_try(row: int, to: int) -> F:
    if row == _GOAL:
        return F(str(int(to == _GOAL)))
    rise, stay, fall, broken = (
        f"climbs.{key}[{row + 1}]" for key in ("rise", "stay", "fall", "broken")
    )
    if to == _GOAL:
        return F(f"IF(lowest+[row]+1=goal,{rise},0)")
    moves = f"([row]={to - 1})*{rise}+([row]={to})*{stay}+([row]={to + 1})*{fall}"
    return F(f"IF(lowest+{to}<goal,{moves}+(restart=lowest+{to})*{broken},0)")


def _power(row: int, to: int) -> F:
    if row < _SIZE:
        return _one_try(row, to)
    before = (row // _SIZE - 1) * _SIZE
    return F(f"SUMPRODUCT(powers[{row - _SIZE},:],turned[{before + to},:])")


def _turned(row: int, column: int) -> F:
    first = row // _SIZE * _SIZE
    return F(f"INDEX(powers[{first + column},:],1,[row]-{first - 1})")


def _at_the_start(place: int) -> F:
    return F(f"IF(start-lowest={place},1,0)" if place < _GOAL else "0")


def _walk(number: int, is_taken: Callable[[str, str], str]) -> list[Block]:
    """From the longest table to the shortest, each is taken or not. `is_taken` gets the tries and
    the chance that taking it would come to."""
    walk, taken = f"walk_{number}", f"taken_{number}"

    def after(step: int, to: int) -> str:
        return f"SUMPRODUCT({walk}[{step - 1},:],turned[{(_TABLES - step) * _SIZE + to},:])"

    def cell(step: int, to: int) -> F:
        if not step:
            return _at_the_start(to)
        return F(f"IF({taken}.is_taken[{step}]=1,{after(step, to)},{walk}[{step - 1},{to}])")

    def decision(step: int) -> F:
        return F(f"IF({is_taken('[tries-1]+[length]', after(step, _GOAL))},1,0)")

    columns = [
        Column("length", "Tries in the table", formula=lambda step: 2 ** (_TABLES - step)),
        Column("is_taken", "Taken", formula=decision),
        Column("tries", "Tries so far", formula=F("[tries-1]+[is_taken]*[length]")),
    ]
    return [Table(taken, columns, rows=_TABLES), _grid(walk, range(_TABLES + 1), cell, "Step")]


def _curve() -> list[Block]:
    def cell(point: int, to: int) -> F:
        step = f"SUMPRODUCT(along[{point - 1},:],one_stride[{to},:])"
        return F(step) if point else _at_the_start(to)

    longest = f"taken_{len(TARGETS)}.tries[{_TABLES}]+1"
    doublings = f"MAX(0,ROUNDUP(LN(({longest})/{POINTS})/LN(2)-1E-9,0))"
    return [
        Figure("Doublings in a step of the curve", F(doublings), name="doublings"),
        Figure("Tries in a step", F("2^doublings"), name="stride"),
        _grid(
            "one_stride", _PLACES, lambda _, c: F(f"INDEX(turned[:,{c}],doublings*{_SIZE}+[row]+1)")
        ),
        _grid("along", range(POINTS + 1), cell, "Step"),
    ]


def sheets() -> list[Sheet]:
    def short_of(target: float) -> Callable[[str, str], str]:
        return lambda _, chance: f"{chance}<{target}-1E-13"

    walks = _walk(0, lambda tries, _: f"{tries}<=tries")
    for number, target in enumerate(TARGETS, start=1):
        walks += _walk(number, short_of(target))
    words = f"Each {_SIZE} rows are one table, of twice as many tries as the one above it."
    return [
        Sheet(
            "Powers",
            "From level to level",
            [Note(words), _grid("powers", _ROWS, _power)],
            workings=True,
        ),
        Sheet(
            "Turned",
            "The same tables, on their sides",
            [_grid("turned", _ROWS, _turned)],
            workings=True,
        ),
        Sheet("Walks", "Your tries, and those for each chance", [*walks, *_curve()], workings=True),
    ]
