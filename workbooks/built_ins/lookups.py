"""MATCH and its kin."""

import itertools
import re
from collections.abc import Callable
from functools import partial
from typing import Any

from ludosheet.workbooks.built_ins import wildcards
from ludosheet.workbooks.built_ins.comparing import ORDER_OF_KINDS, order
from ludosheet.workbooks.built_ins.values import (
    error,
    from_engine,
    is_number,
    nearly_equal,
    rows_in,
)


def is_key(value: Any) -> Any:
    """Whether the engine can find this exactly, though it takes numbers within 1E-12 for equal."""
    if value is None or type(value) is dict:
        return value or error("#N/A")
    return type(value) is str or (is_number(value) and abs(value) >= 1)


def _place(wanted: Any, rows: list[list[Any]], down: bool, direction: int) -> int:
    """In the first column or row. `direction` is 0 for an exact match, or says how it is sorted."""
    if type(wanted) is dict:
        raise from_engine(wanted)
    cell = (lambda place: rows[place][0]) if down else rows[0].__getitem__
    count = len(rows if down else rows[0])
    if direction:
        found = _last_not_past(0.0 if wanted is None else wanted, cell, count, direction)
    else:
        cells = (row[0] for row in rows) if down else rows[0]
        found = next(itertools.compress(range(count), map(_test_for(wanted), cells)), None)
    if found is None:
        raise error("#N/A")
    return found


def _test_for(wanted: Any) -> Callable[[Any], bool]:
    if is_number(wanted):
        return lambda cell: is_number(cell) and nearly_equal(cell, wanted)
    if type(wanted) is str and re.search("[*?~]", wanted):
        return lambda cell: type(cell) is str and wildcards.matches(wanted, cell)
    return lambda cell: (
        wanted is not None and type(cell) is type(wanted) and not order(cell, wanted)
    )


def _last_not_past(
    wanted: Any, cell: Callable[[int], Any], count: int, direction: int
) -> int | None:
    """A binary search that steps over cells of another kind, which decides unsorted lists too."""

    def alike(places: range) -> int | None:
        kind = ORDER_OF_KINDS[type(wanted)]
        return next((at for at in places if ORDER_OF_KINDS.get(type(cell(at))) == kind), None)

    found, low, high = None, 0, count - 1
    while low <= high:
        middle = (low + high) // 2
        place = alike(range(middle, high + 1))
        side = 1 if place is None else direction * order(cell(place), wanted)
        if place is None or side > 0:
            high = middle - 1
        elif side < 0:
            found, low = place, place + 1
        else:
            while (after := alike(range(place + 1, count))) and not order(cell(after), wanted):
                place = after
            return place
    return found


def _match(wanted: Any, among: Any, kind: float = 1) -> int:
    rows = _table(among)
    if min(len(rows), len(rows[0])) > 1:
        raise error("#N/A")
    return _place(wanted, rows, len(rows) > 1, (kind > 0) - (kind < 0)) + 1


def _in_table(down: bool, wanted: Any, table: Any, line: float, is_sorted: bool = True) -> Any:
    rows = _table(table)
    place = _place(wanted, rows, down, is_sorted)
    if not 1 <= int(line) <= len(rows[0] if down else rows):
        raise error("#VALUE!" if line < 1 else "#REF!")
    return rows[place][int(line) - 1] if down else rows[int(line) - 1][place]


def _lookup(wanted: Any, among: Any, *results: Any) -> Any:
    rows = _table(among)
    down = len(rows) >= len(rows[0])
    place = _place(wanted, rows, down, 1)
    if not results:
        return rows[place][-1] if down else rows[-1][place]
    (line,) = map(_table, results)
    if min(len(line), len(line[0])) > 1 or place >= len(line) * len(line[0]):
        raise error("#N/A")
    return line[place][0] if len(line) > 1 else line[0][place]


def _table(value: Any) -> list[list[Any]]:
    if type(value) is dict:
        raise from_engine(value)
    return rows_in(value)


FUNCTIONS: dict[str, Callable[..., Any]] = {
    "HLOOKUP": partial(_in_table, False),
    "LOOKUP": _lookup,
    "MATCH": _match,
    "VLOOKUP": partial(_in_table, True),
}
