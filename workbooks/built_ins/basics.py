"""The operators and the built-ins that nearly every workbook has."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

from ludosheet.workbooks.built_ins.comparing import COMPARISONS, comparison
from ludosheet.workbooks.built_ins.typed import FLAGS
from ludosheet.workbooks.built_ins.values import (
    cells_in,
    error,
    from_engine,
    is_number,
    nearly_equal,
    rows_in,
    to_engine,
)


def _sum(sign: int, a: Any, b: Any) -> Any:
    """What is left when two nearly equal numbers cancel is 0."""
    if not (is_number(a) and is_number(b)):
        return NotImplemented
    return 0.0 if nearly_equal(a, -sign * b) else a + sign * b


def _power(base: float, exponent: float) -> Any:
    if base == 0 == exponent:
        return error("#NUM!")
    return float(base) ** exponent if base >= 0 or exponent % 1 == 0 else NotImplemented


def _side(axis: int, value: Any) -> Any:
    if type(value) is dict:
        return from_engine(value)
    return len(rows_in(value)[0] if axis else rows_in(value))


def _sumproduct(*arrays: Any) -> float:
    if len({(len(rows), len(rows[0])) for rows in map(rows_in, arrays)}) != 1:
        raise error("#VALUE!")
    factors = [[cell if is_number(cell) else 0 for cell in cells_in(each)] for each in arrays]
    return math.fsum(map(math.prod, zip(*factors, strict=True)))


def _chosen(condition: Any, if_true: Any, if_false: Any) -> Any:
    if type(condition) is str:
        condition = FLAGS.get(condition.lower(), to_engine(error("#VALUE!")))
    return condition if type(condition) is dict else if_true if condition else if_false


FUNCTIONS: dict[str, Callable[..., Any]] = {
    "+": partial(_sum, 1),
    "-": partial(_sum, -1),
    "COLUMNS": partial(_side, 1),
    "POWER": _power,
    "ROWS": partial(_side, 0),
    "SUMPRODUCT": _sumproduct,
    "VALUE": float,
}

# These take any cell as it comes and never raise, so they can run straight down a long range.
TESTS: dict[str, Callable[..., Any]] = {
    **{symbol: comparison(symbol) for symbol in COMPARISONS},
    "IF": _chosen,
    "IFERROR": lambda value, other: other if type(value) is dict else value,
    "IFNA": lambda value, other: other if type(value) is dict and value["kind"] == "Na" else value,
    "ISBLANK": lambda value: value is None,
    "ISERROR": lambda value: type(value) is dict,
    "ISNUMBER": is_number,
    "ISTEXT": lambda value: type(value) is str,
}
