"""Calculates a formula that has no addresses: constants, operators, built-ins and our formulas.

A formula is read once, into nested Python functions. `$0`, `$1`… stand for values from outside.
"""

import functools
import math
import operator
import re
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from ludosheet.core.errors import LudoError
from ludosheet.udfs import registry, runner
from ludosheet.udfs.cells import OMITTED, CellError, shown
from ludosheet.workbooks.built_ins.basics import TESTS
from ludosheet.workbooks.built_ins.calling import BuiltIns, over_arrays
from ludosheet.workbooks.built_ins.comparing import COMPARISONS
from ludosheet.workbooks.built_ins.values import (
    ERROR_CODES,
    SKIPPED,
    Unsupported,
    as_result,
    error,
    from_engine,
    rows_in,
    to_engine,
)
from ludosheet.workbooks.definition.formulas import TEXT
from ludosheet.workbooks.definition.functions import FUNCTIONS, OF_NUMBERS

_NUMBER = r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"
_TOKEN = re.compile(rf"{TEXT}|{_NUMBER}|\$[0-9]+|[A-Za-z][\w.]*\(?|#[A-Z/0]+[!?]?|<[=>]|>=|\S")
_CALLED = re.compile(rf"{TEXT}|([A-Z][\w.]*)\(")
_WORDS = {"TRUE": True, "FALSE": False} | {code: to_engine(error(code)) for code in ERROR_CODES}
_PRECEDENCE = dict.fromkeys(COMPARISONS, 1) | {"&": 2, "+": 3, "-": 3, "*": 4, "/": 4, "^": 5}
_ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}
_PASSING_ON_A_CELL = ("IF(", "CHOOSE(", "INDEX(")
_BUILT_INS = BuiltIns(FUNCTIONS, dates=lambda text: None)


class _Run(NamedTuple):
    """An error's message is lost on its way out, so `failures` keeps the first of each code."""

    operands: Sequence[Any]
    failures: dict[str, LudoError]


_Part = Callable[[_Run], Any]


def evaluate(formula: str, operands: Sequence[Any] = ()) -> Any:
    """A value, a LudoError that says why, or a list of rows of either.

    Raises CellError if the formula cannot be read, or has an unknown function.
    """
    run = _Run(operands, {})

    def explained(value: Any) -> Any:
        result = as_result(value)
        return run.failures.get(result.code, result) if type(value) is dict else result

    try:
        result = _read(formula)(run)
    except RecursionError:
        raise CellError("#NAME?", "The formula is too long, or nested too deeply.") from None
    if type(result) is list and len(result) == 1 == len(result[0]):
        result = result[0][0]
    if type(result) is list:
        return [list(map(explained, row)) for row in result]
    return explained(result)


def require_known_functions(formula: str) -> None:
    for name in filter(None, _CALLED.findall(formula)):
        _require_known(name)


def _require_known(name: str) -> None:
    if name not in FUNCTIONS and name not in registry.FORMULAS:
        raise CellError("#NAME?", f"There is no function {name} here. {registry.suggestion(name)}")


@functools.lru_cache(5000)
def _read(formula: str) -> _Part:
    reader = _Reader(formula.strip().removeprefix("="))
    whole = reader.expression(is_whole=True)
    reader.expect("")
    return whole


class _Reader:
    def __init__(self, formula: str) -> None:
        self._tokens = ["", *reversed(_TOKEN.findall(formula))]

    def expect(self, *tokens: str) -> str:
        if self._tokens[-1] not in tokens:
            raise self._unreadable()
        return self._tokens.pop()

    def expression(self, loosest: int = 1, is_whole: bool = False) -> _Part:
        left = self._signed()
        while _PRECEDENCE.get(self._tokens[-1], 0) >= loosest:
            symbol = self._tokens.pop()
            right = self.expression(_PRECEDENCE[symbol] + 1)
            left = _operation(symbol, left, right, is_last=is_whole and not self._tokens[-1])
        return left

    def _signed(self) -> _Part:
        if self._took("+"):
            return self._signed()
        if self._took("-"):
            return _operation("*", lambda run: -1.0, self._signed())
        part = self._single()
        while self._took("%"):
            part = _operation("/", part, lambda run: 100.0)
        return part

    def _single(self) -> _Part:
        token = self._tokens[-1]
        if self._took("("):
            inner = self.expression()
            self.expect(")")
            return inner
        if token.endswith("("):
            return self._call(self._tokens.pop()[:-1].upper())
        if token[:1] == "$" and token[1:]:
            position = int(self._tokens.pop()[1:])
            return lambda run: _operand(run, position)
        value = self._array() if self._took("{") else self._constant()
        return lambda run: value

    def _constant(self) -> Any:
        sign = -1 if self._took("-") else 1
        token = self._tokens[-1]
        if re.fullmatch(_NUMBER, token):
            return sign * float(self._tokens.pop())
        if sign > 0 and re.fullmatch(TEXT, token):
            return self._tokens.pop()[1:-1].replace('""', '"')
        if sign > 0 and token.upper() in _WORDS:
            return _WORDS[self._tokens.pop().upper()]
        raise self._unreadable()

    def _array(self) -> list[list[Any]]:
        rows = [[self._constant()]]
        while (separator := self.expect(",", ";", "}")) != "}":
            rows += [[]] * (separator == ";")
            rows[-1].append(self._constant())
        if len(set(map(len, rows))) > 1:
            raise CellError("#NAME?", "The rows between { and } differ in length. Fill them out.")
        return rows

    def _call(self, name: str) -> _Part:
        _require_known(name)
        parts: list[_Part] = []
        closed = self._took(")")
        while not closed:
            parts.append(self._argument(name))
            closed = self.expect(",", ")") == ")"
        if name in registry.FORMULAS:
            return functools.partial(_ours, name, parts)
        if name == "IF" and len(parts) == 2:
            parts.append(lambda run: False)
        if (name, len(parts)) in (("IF", 3), ("IFERROR", 2)):
            return _choice(name, *parts)
        return _built_in(name, parts)

    def _argument(self, function: str) -> _Part:
        first = self._tokens[-1].upper()
        if first in (",", ")"):
            return lambda run: 0.0 if function in ("IF", "IFERROR") else SKIPPED
        is_cell = (first[:1] == "$" and self._tokens[-2] in ",)") or first in _PASSING_ON_A_CELL
        part = self.expression()
        if function in OF_NUMBERS and not is_cell:
            return lambda run: _as_written_number(part(run))
        return part

    def _took(self, token: str) -> bool:
        return self._tokens[-1] == token and bool(self._tokens.pop())

    def _unreadable(self) -> CellError:
        token = self._tokens[-1]
        if token[:1].isalpha():
            cure = "There are no cells here: type numbers, text in double quotes, or {1,2;3,4}."
        else:
            cure = "Check its brackets, quotes, and the commas between its arguments."
        place = shown(token) if token else "its end"
        return CellError("#NAME?", f"The formula cannot be read at {place}. {cure}")


def _operand(run: _Run, position: int) -> Any:
    return run.operands[position] if position < len(run.operands) else _WORDS["#NAME?"]


def _as_written_number(value: Any) -> Any:
    return value if type(value) in (float, list) else _BUILT_INS.converted("number", value)


def _built_in(name: str, parts: Sequence[_Part]) -> _Part:
    def result(run: _Run) -> Any:
        values = [part(run) for part in parts]
        try:
            return _BUILT_INS.call(name, *values)
        except Unsupported:  # text that a spreadsheet would take for a date
            return _WORDS["#VALUE!"]

    return result


def _operation(symbol: str, left: _Part, right: _Part, is_last: bool = False) -> _Part:
    if symbol in ("&", "^"):
        return _built_in("CONCATENATE" if symbol == "&" else "POWER", [left, right])
    if symbol in COMPARISONS:
        of_cells = TESTS[symbol]
    else:  # in a formula's last step, numbers that nearly cancel give 0
        of_cells = _arithmetic(
            FUNCTIONS[symbol] if is_last and symbol in "+-" else _ARITHMETIC[symbol]
        )

    def result(run: _Run) -> Any:
        a, b = left(run), right(run)
        return over_arrays(of_cells, [a, b]) if list in (type(a), type(b)) else of_cells(a, b)

    return result


def _arithmetic(function: Callable[[float, float], float]) -> Callable[[Any, Any], Any]:
    def result(a: Any, b: Any) -> Any:
        if type(a) is not float and type(a := _number(a)) is dict:
            return a
        if type(b) is not float and type(b := _number(b)) is dict:
            return b
        try:
            value = function(a, b)
        except ZeroDivisionError:
            return _WORDS["#DIV/0!"]
        return value if math.isfinite(value) else _WORDS["#NUM!"]

    return result


def _number(value: Any) -> Any:
    try:
        return float(value) if type(value) is bool else _BUILT_INS.converted("number", value)
    except Unsupported:
        return _WORDS["#VALUE!"]


def _choice(name: str, first: _Part, *others: _Part) -> _Part:
    """IF or IFERROR. For one value, only the branch that is taken is calculated."""

    def result(run: _Run) -> Any:
        value = first(run)
        if type(value) is list:
            return over_arrays(TESTS[name], [value, *(other(run) for other in others)])
        chosen = TESTS[name](value, *others)
        return chosen(run) if callable(chosen) else chosen

    return result


def _ours(name: str, parts: Sequence[_Part], run: _Run) -> Any:
    values = (part(run) for part in parts)
    given = [OMITTED if each == SKIPPED else from_engine(each) for each in values]
    result = runner.evaluate(registry.FORMULAS[name], given)
    for row in rows_in(result):
        for cell in row:
            if isinstance(cell, LudoError):
                run.failures.setdefault(cell.code, cell)
    return to_engine(result)
