"""COUNTIF and its kin."""

import itertools
import math
import re
from collections.abc import Callable, Container
from functools import partial
from typing import Any, NamedTuple

from ludosheet.workbooks.built_ins import wildcards
from ludosheet.workbooks.built_ins.comparing import COMPARISONS
from ludosheet.workbooks.built_ins.typed import FLAGS, DateReader, number_in
from ludosheet.workbooks.built_ins.values import (
    CLOSE,
    ERROR_CODES,
    cells_in,
    error,
    is_number,
    rows_in,
    to_engine,
)

_SYMBOL = re.compile("<=|>=|<>|[<>=]|")
_WORDS = re.compile(r"(?!inf|nan)(?:\*?[^\W\d][^~*?]*)(?<! )\*?")


class Criterion(NamedTuple):
    """`symbol` is empty where none was written."""

    symbol: str
    value: Any
    dates: DateReader

    @classmethod
    def read(cls, given: Any, dates: DateReader) -> "Criterion":
        if type(given) is not str:
            return cls("", 0.0 if given is None else given, dates)
        symbol = _SYMBOL.findall(given)[0]
        text = given.removeprefix(symbol)
        value: Any = number_in(text, dates)
        if text.upper() in ERROR_CODES:
            value = to_engine(error(text.upper()))
        elif value is None:
            value = FLAGS.get(text.lower(), text.lower())
        elif value % 1 and symbol not in ("", "=", "<>"):
            # Allow for rounding, so that "<="&x, with its 15 digits, still takes in x.
            value += abs(value) * CLOSE * (1 if symbol in ("<=", ">") else -1)
        return cls(symbol, value, dates)

    def for_the_engine(self, counting: bool, numbers_in_text: Container[float | None]) -> Any:
        """In a form that the engine gets right, or else an error.

        It counts no blanks past a sheet's last cell, and finds no number in text such as "1,000".
        """
        symbol, value = self.symbol.removeprefix("="), self.value
        if is_number(value) and symbol != "<>" and (symbol or value not in numbers_in_text):
            return f"{symbol}{value!r}" if symbol else value
        is_words = type(value) is str and _WORDS.fullmatch(value)
        if is_words and (not symbol or (symbol == "<>" and not counting)):
            return symbol + value
        return "<>" if (symbol, value) == ("<>", "") else to_engine(error("#N/A"))

    def test(self) -> Callable[[Any], bool]:
        symbol, value = self.symbol, self.value
        if symbol == "<>":
            equal = self._equal(numbers_in_text=False)
            return lambda cell: not equal(cell)
        if symbol in ("", "="):
            return self._equal(numbers_in_text=True)
        holds = COMPARISONS[symbol]
        if is_number(value):
            return lambda cell: is_number(cell) and holds(cell, value)
        if type(value) is str:
            return lambda cell: type(cell) is str and value != "" and holds(cell.lower(), value)
        if type(value) is bool:
            return lambda cell: type(cell) is bool and holds(cell, value)
        place = _ERRORS_IN_ORDER.index
        return lambda cell: cell in _ERRORS_IN_ORDER and holds(place(cell), place(value))

    def _equal(self, numbers_in_text: bool) -> Callable[[Any], bool]:
        value = self.value
        if value == "":
            return lambda cell: cell is None or (cell == "" == self.symbol)
        if type(value) is dict:
            return lambda cell: type(cell) is dict and cell["kind"] == value["kind"]
        if type(value) is bool:
            return lambda cell: cell is value
        if type(value) is not str:
            return lambda cell: (
                numbers_in_text and number_in(cell, self.dates) == value
                if type(cell) is str
                else cell == value and type(cell) is not bool
            )
        if re.search("[*?~]", value):
            return lambda cell: type(cell) is str and wildcards.matches(value, cell)
        return lambda cell: type(cell) is str and cell.lower() == value


_ERRORS_IN_ORDER = [to_engine(error(code)) for code in ERROR_CODES]


def _chosen(values: Any, *conditions: Any) -> list[Any]:
    """The cells of `values` whose place meets each range and criterion."""
    ranges = [rows_in(each) for each in (values, *conditions[::2])]
    if len({(len(rows), len(rows[0])) for rows in ranges}) > 1 or len(conditions) % 2:
        raise error("#VALUE!")
    cells, *tested = map(itertools.chain.from_iterable, ranges)
    tests = map(map, map(Criterion.test, conditions[1::2]), tested)
    return list(itertools.compress(cells, map(all, zip(*tests, strict=True))))


def _count(among: Any, *conditions: Any) -> int:
    return len(_chosen(among, among, *conditions))


def _of_chosen(function: Callable[[list[float]], float], *arguments: Any) -> float:
    return function([cell for cell in cells_in([_chosen(*arguments)]) if is_number(cell)])


def _of_one(several: Callable[..., float], among: Any, criterion: Any, values: Any = None) -> float:
    return several(among if values is None else values, among, criterion)


_sum = partial(_of_chosen, math.fsum)
_average = partial(_of_chosen, lambda numbers: math.fsum(numbers) / len(numbers))

FUNCTIONS: dict[str, Callable[..., Any]] = {
    "AVERAGEIF": partial(_of_one, _average),
    "AVERAGEIFS": _average,
    "COUNTIF": _count,
    "COUNTIFS": _count,
    "MAXIFS": partial(_of_chosen, partial(max, default=0)),
    "MINIFS": partial(_of_chosen, partial(min, default=0)),
    "SUMIF": partial(_of_one, _sum),
    "SUMIFS": _sum,
}
