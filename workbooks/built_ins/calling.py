"""Calling a built-in: its arguments are read, and it is applied to each cell of an array."""

import functools
import itertools
import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from ludosheet.core.errors import LudoError
from ludosheet.udfs.cells import CellError
from ludosheet.workbooks.built_ins.basics import TESTS
from ludosheet.workbooks.built_ins.criteria import Criterion
from ludosheet.workbooks.built_ins.signatures import ONE_VALUE, OPERATOR, SIGNATURES
from ludosheet.workbooks.built_ins.typed import DateReader, read_as
from ludosheet.workbooks.built_ins.values import (
    MAX_CELLS,
    SKIPPED,
    Unsupported,
    error,
    repeated,
    rows_in,
    text_of,
    to_engine,
)

NO_RANGE = ONE_VALUE | {"any"}
_READ = frozenset({"number", "strict", "flag", "logical", "date"})
_MAX_CHARACTERS = 100_000_000


class BuiltIns:
    """`functions` get their arguments as signatures.py says."""

    def __init__(self, functions: Mapping[str, Callable[..., Any]], dates: DateReader) -> None:
        self._functions, self._dates = functions, dates

    def otherwise(self, name: str, arguments: Sequence[Any]) -> Any:
        """The result where there is no function, or it gives NotImplemented."""
        return to_engine(error("#NUM!"))

    def call(self, name: str, *arguments: Any) -> Any:
        kinds = kinds_of(name, len(arguments))
        spread = [
            i for i, each in enumerate(arguments) if type(each) is list and kinds[i] in NO_RANGE
        ]
        if not spread:
            return self._once(name, arguments)
        if name in TESTS and len(arguments) == TESTS[name].__code__.co_argcount:
            return over_arrays(TESTS[name], arguments)
        function = self._of_cells(name, list(arguments), spread)
        return over_arrays(function, [arguments[i] for i in spread])

    def _of_cells(self, name: str, arguments: list[Any], spread: list[int]) -> Callable[..., Any]:
        """A function of the arguments at `spread`, which is asked once for equal cells."""
        characters = 0

        def result(*cells: Any) -> Any:
            nonlocal characters
            for position, cell in zip(spread, cells, strict=True):
                arguments[position] = cell
            value = rows_in(self._once(name, arguments))[0][0]
            characters += len(value) if type(value) is str else 0
            return value if characters <= _MAX_CHARACTERS else to_engine(error("#VALUE!"))

        known = (
            result if name == "RANDBETWEEN" else functools.lru_cache(100_000, typed=True)(result)
        )
        return lambda *cells: result(*cells) if dict in map(type, cells) else known(*cells)

    def _once(self, name: str, arguments: Sequence[Any]) -> Any:
        try:
            result: Any = NotImplemented
            if name in self._functions:
                read = list(map(self._read, arguments, kinds_of(name, len(arguments))))
                result = self._functions[name](*read)
                if result is NotImplemented:
                    pairs = zip(arguments, read, strict=True)
                    arguments = [given if given == SKIPPED else each for given, each in pairs]
            if result is NotImplemented:
                return self.otherwise(name, arguments)
            if type(result) is float and not math.isfinite(result):
                raise error("#NUM!")
        except Unsupported:
            raise
        except LudoError as failure:
            result = failure
        except ZeroDivisionError:
            result = error("#DIV/0!")
        except (ArithmeticError, ValueError):
            result = error("#NUM!")
        except TypeError:
            result = CellError("#VALUE!", f"{name} has too many or too few arguments.")
        return to_engine(result)

    def converted(self, kind: str, value: Any) -> Any:
        """An argument as a function that the engine calculates needs it."""
        if type(value) is list:
            if kind == "number" and not any(str in map(type, row) for row in value):
                return value
            return [[self.converted(kind, cell) for cell in row] for row in value]
        try:
            return self._read(value, kind)
        except Unsupported:
            raise
        except LudoError as failure:
            return to_engine(failure)

    def _read(self, value: Any, kind: str) -> Any:
        if value == SKIPPED:
            if kind == "strict":
                raise error("#N/A")
            value = None
        if kind == "text":
            return text_of(value)
        if kind == "criterion":
            return Criterion.read(value, self._dates)
        return read_as(kind, value, self._dates) if kind in _READ else value


def over_arrays(function: Callable[..., Any], values: Sequence[Any]) -> Any:
    """A function of single cells, applied to each place. A value, row or column repeats."""
    arrays = list(map(rows_in, values))
    height, width = max(map(len, arrays)), max(len(rows[0]) for rows in arrays)
    if height * width > MAX_CELLS:
        return to_engine(error("#NUM!"))
    cells = (itertools.chain.from_iterable(repeated(rows, height, width)) for rows in arrays)
    results = list(map(function, *cells))
    return [results[start : start + width] for start in range(0, len(results), width)]


@functools.cache
def kinds_of(name: str, count: int) -> tuple[str, ...]:
    return tuple(map(SIGNATURES.get(name, OPERATOR).takes, range(count)))
