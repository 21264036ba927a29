"""The built-ins that a definition may use. Excel 2016 and Calc 7.4 have them all."""

import math
import operator
import statistics
from collections.abc import Callable
from decimal import ROUND_DOWN, ROUND_HALF_UP, ROUND_UP, Context, Decimal
from functools import partial
from typing import Any

from ludosheet.workbooks.built_ins import basics, criteria, lookups, texts
from ludosheet.workbooks.built_ins.values import (
    ERROR_CODES,
    MAX_TEXT_LENGTH,
    cells_in,
    error,
    from_engine,
    is_number,
    rows_in,
)

_EVERY_DIGIT = Context(prec=700)


def _numbers(*parts: Any) -> list[float]:
    return [cell for part in parts for cell in cells_in(part) if is_number(cell)]


def _all_cells(*parts: Any) -> list[Any]:
    """Errors too."""
    return [cell for part in parts for row in rows_in(part) for cell in row]


def _joined_conditions(join: Callable[[list[Any]], bool], *parts: Any) -> Any:
    cells = [cell for part in parts for cell in cells_in(part) if type(cell) in (bool, float)]
    return join(cells) if cells else error("#VALUE!")


def _rounded(way: str, number: float, places: float = 0) -> Decimal:
    """From the 15 digits that a spreadsheet shows, so that 2.675 is a tie."""
    digits = Decimal(f"{number:.15g}" if abs(number) < 1e15 else number)
    return digits.quantize(Decimal(1).scaleb(-min(int(places), 340)), way, _EVERY_DIGIT)


def _fixed(number: float, places: float = 2, no_commas: bool = False) -> str:
    rounded = _rounded(ROUND_HALF_UP, number, places)
    return f"{rounded or abs(rounded):{'' if no_commas else ','}f}"


def _index(table: Any, row: float, column: float | None = None) -> Any:
    if type(table) is dict:
        return from_engine(table)
    rows = rows_in(table)
    if column is None:
        row, column = (1, row) if len(rows) == 1 else (row, 0)
    r, c = int(row), int(column)
    if not (0 <= r <= len(rows) and 0 <= c <= len(rows[0])):
        return error("#VALUE!" if min(r, c) < 0 else "#REF!")
    picked = [each[c - 1 : c] if c else each for each in (rows[r - 1 : r] if r else rows)]
    return picked[0][0] if len(picked) == 1 == len(picked[0]) else picked


def _ranked(from_the_top: bool, among: Any, rank: float) -> Any:
    numbers = sorted(_numbers(among), reverse=from_the_top)
    place = math.ceil(rank) if from_the_top else int(rank)
    return numbers[place - 1] if 1 <= place <= len(numbers) else error("#NUM!")


def _squared_deviations(*parts: Any) -> float:
    numbers = _numbers(*parts)
    mean = statistics.fmean(numbers)
    return math.fsum((each - mean) ** 2 for each in numbers)


def _part(text: str, start: float, count: float) -> Any:
    return text[int(start) - 1 :][: int(count)] if start >= 1 and count >= 0 else error("#VALUE!")


def _find(wanted: str, text: str, start: float = 1) -> Any:
    return (start >= 1 and text.find(wanted, int(start) - 1) + 1) or error("#VALUE!")


def _repeated(text: str, times: float) -> Any:
    fits = times >= 0 and len(text) * int(times) <= MAX_TEXT_LENGTH
    return text * int(times) if fits else error("#VALUE!")


def _substitute(text: str, old: str, new: str, which: float | None = None) -> Any:
    pieces = text.split(old) if old else [text]
    if which is None:
        return new.join(pieces)
    if which < 1:
        return error("#VALUE!")
    before, after = pieces[: int(which)], pieces[int(which) :]
    return old.join(before) + new + old.join(after) if after else text


def _combinations(count: float, chosen: float) -> Any:
    return float(math.comb(int(count), int(chosen))) or error("#NUM!")


def _law(name: str, *shapes: float, at: float) -> float:
    """A special function, or NaN where a spreadsheet has #NUM!."""
    from ludosheet.core.numerics import special  # slow to load

    return float(getattr(special, name)(*shapes, at)) if min(shapes) > 0 <= at else math.nan


def _poisson(count: float, mean: float, cumulative: bool) -> float:
    if cumulative or min(count, mean) < 0:
        return _law("gammaincc", count // 1 + 1, at=mean)
    if mean == 0:
        return float(count < 1)
    return math.exp(int(count) * math.log(mean) - mean - math.lgamma(int(count) + 1))


def _binomial_quantile(trials: float, rate: float, level: float) -> float:
    low, high = -1, int(trials)
    while low < (middle := (low + high) // 2):
        reached = _law("betaincc", middle + 1, int(trials) - middle, at=rate) >= level
        low, high = (low, middle) if reached else (middle, high)
    return high if 0 < rate < 1 and 0 < level < 1 and trials >= 0 else math.nan


_LOGIC: dict[str, Callable[..., Any]] = {
    "AND": partial(_joined_conditions, all),
    "CHOOSE": lambda k, *values: (
        values[int(k) - 1] if 0 < k // 1 <= len(values) else error("#VALUE!")
    ),
    "ERROR.TYPE": lambda value: (
        ERROR_CODES.index(from_engine(value).code) + 1 if type(value) is dict else error("#N/A")
    ),
    "INDEX": _index,
    "ISLOGICAL": lambda value: type(value) is bool,
    "ISNA": lambda value: type(value) is dict and value["kind"] == "Na",
    "N": lambda value: value if type(value) in (float, dict) else float(value is True),
    "NA": lambda: error("#N/A"),
    "NOT": operator.not_,
    # A definition is calculated before it has a place, and the same at any time.
    "NOW": lambda: 0,
    "ROW": lambda *cells: error("#N/A") if cells else 1,
    "OR": partial(_joined_conditions, any),
}
_ARITHMETIC: dict[str, Callable[..., Any]] = {
    "ABS": abs,
    "COMBIN": _combinations,
    "EXP": math.exp,
    "GAMMALN": lambda x: math.lgamma(x) if x > 0 else math.nan,
    "INT": math.floor,
    "LN": lambda number: math.log(number),
    "LOG10": math.log10,
    "MOD": operator.mod,
    "ROUND": lambda number, places: float(_rounded(ROUND_HALF_UP, number, places)),
    "ROUNDDOWN": lambda number, places: float(_rounded(ROUND_DOWN, number, places)),
    "ROUNDUP": lambda number, places: float(_rounded(ROUND_UP, number, places)),
    "SIGN": lambda number: (number > 0) - (number < 0),
    "SQRT": math.sqrt,
}
# These pass over text and TRUE in a range, but read them where they are written as arguments.
OF_NUMBERS: dict[str, Callable[..., Any]] = {
    "AVERAGE": lambda *parts: math.fsum(_numbers(*parts)) / len(_numbers(*parts)),
    "DEVSQ": _squared_deviations,
    "MAX": lambda *parts: max(_numbers(*parts), default=0),
    "MIN": lambda *parts: min(_numbers(*parts), default=0),
    "PRODUCT": lambda *parts: math.prod(_numbers(*parts) or [0]),
    "STDEV": lambda *parts: math.sqrt(_squared_deviations(*parts) / (len(_numbers(*parts)) - 1)),
    "SUM": lambda *parts: math.fsum(_numbers(*parts)),
    "SUMSQ": lambda *parts: math.fsum(each * each for each in _numbers(*parts)),
}
_COUNTS: dict[str, Callable[..., Any]] = {
    "COUNT": lambda *parts: sum(map(is_number, _all_cells(*parts))),
    "COUNTA": lambda *parts: sum(cell is not None for cell in _all_cells(*parts)),
    "COUNTBLANK": lambda among: sum(cell in (None, "") for cell in _all_cells(among)),
    "LARGE": partial(_ranked, True),
    "SMALL": partial(_ranked, False),
}
_LAWS: dict[str, Callable[..., Any]] = {
    "BETADIST": lambda x, a, b: _law("betainc", a, b, at=x),
    "BETAINV": lambda p, a, b: _law("betaincinv", a, b, at=p) if 0 < p < 1 else math.nan,
    "CHIDIST": lambda x, freedom: _law("chdtrc", int(freedom), at=x),
    "CHIINV": lambda p, freedom: _law("chdtri", int(freedom), at=p),
    "CRITBINOM": _binomial_quantile,
    "NORMSDIST": lambda score: math.erfc(-score / math.sqrt(2)) / 2,
    "POISSON": _poisson,
}
_TEXT: dict[str, Callable[..., Any]] = {
    "EXACT": operator.eq,
    "FIND": _find,
    "FIXED": _fixed,
    "LEFT": lambda text, count=1: _part(text, 1, count),
    "LEN": len,
    "MID": _part,
    "REPT": _repeated,
    "RIGHT": lambda text, count=1: _part(text, max(len(text) - int(count), 0) + 1, count),
    "SUBSTITUTE": _substitute,
}

FUNCTIONS: dict[str, Callable[..., Any]] = {
    **basics.FUNCTIONS,
    **basics.TESTS,
    **criteria.FUNCTIONS,
    **lookups.FUNCTIONS,
    **texts.FUNCTIONS,
    **_LOGIC,
    **_ARITHMETIC,
    **OF_NUMBERS,
    **_COUNTS,
    **_LAWS,
    **_TEXT,
}
for _newer in ("CONCAT", "MAXIFS", "MINIFS", "TEXTJOIN"):  # Excel 2016 lacks them
    del FUNCTIONS[_newer]
