"""Comparing as spreadsheets do: numbers to 15 digits, and text in any case."""

import operator
from collections.abc import Callable
from typing import Any

from ludosheet.workbooks.built_ins.values import CLOSE, nearly_equal

ORDER_OF_KINDS = {float: 0, int: 0, str: 1, bool: 2}

COMPARISONS: dict[str, Callable[[Any, Any], Any]] = {
    "=": operator.eq,
    "<>": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


def order(a: Any, b: Any) -> int:
    """-1, 0 or 1. Numbers come before text, and text before FALSE and TRUE."""
    if a is None:
        a = 0 if b is None else type(b)()
    if b is None:
        b = type(a)()
    kinds = ORDER_OF_KINDS[type(a)], ORDER_OF_KINDS[type(b)]
    if kinds[0] != kinds[1]:
        a, b = kinds
    elif type(a) is str:
        a, b = a.lower(), b.lower()
    elif nearly_equal(a, b):
        return 0
    return int(a > b) - int(a < b)


def comparison(symbol: str) -> Callable[[Any, Any], Any]:
    holds = COMPARISONS[symbol]

    def compare(a: Any, b: Any) -> Any:
        if type(a) is float is type(b) and abs(a - b) >= abs(a) * CLOSE:
            return holds(a, b)
        if type(a) is dict or type(b) is dict:
            return a if type(a) is dict else b
        return holds(order(a, b), 0)

    return compare
