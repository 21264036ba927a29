"""Text that stands for a number, a date or TRUE, read as Excel does in US English."""

import functools
import math
import re
from collections.abc import Callable
from typing import Any

from ludosheet.workbooks.built_ins.values import beyond_the_engine, error, from_engine

DateReader = Callable[[str], float | None]

_DECIMAL = r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[-+]?[0-9]+)?"
_AMOUNT = re.compile(
    rf"([-+]?) *([$€£¥]?) *([-+]?)((?:[0-9]+,(?=[0-9]{{3}}))*{_DECIMAL}) *([%€]?)", re.IGNORECASE
)
_FRACTION = re.compile(r"(-?)([0-9]{1,9}) ([0-9]{1,5})/([1-9][0-9]{0,4})")
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}"
_PLAIN = re.compile(rf"[-+]?{_DECIMAL}%?", re.IGNORECASE)
_WORTH_READING = re.compile(
    rf"(?=.{{1,40}}\Z)(?=.*[0-9])(?:[-+0-9.,:/ ()%$€£¥et]|[ap]m?|{_MONTH})+", re.IGNORECASE
)
_DAY = "(?:0?[1-9]|[12][0-9]|3[01])"
_NO_YEAR = re.compile(
    rf"(?:0?[1-9]|1[0-2])[-/]{_DAY}|{_DAY}[-/ ]{_MONTH}|{_MONTH}[-/ ]{_DAY}", re.IGNORECASE
)
FLAGS = {"true": True, "false": False}
_LAST_DATE = 2_958_465


def only_we_read(text: str) -> bool:
    """Whether this may be a value in a form that the engine does not read everywhere."""
    if _WORTH_READING.fullmatch(text):
        return not _PLAIN.fullmatch(text)
    return text.lower() in FLAGS


def stands_for_a_value(text: str, dates: DateReader) -> bool:
    is_number_or_date = number_in(text, dates) is not None or _NO_YEAR.fullmatch(text)
    return bool(is_number_or_date) or text.lower() in FLAGS


@functools.lru_cache(100_000)
def number_in(text: str, dates: DateReader) -> float | None:
    if not (_PLAIN.fullmatch(text) or _WORTH_READING.fullmatch(text)):
        return None
    bare = text.strip(" ")
    in_brackets = bare[0] + bare[-1] == "()"
    if amount := _AMOUNT.fullmatch(bare[1:-1] if in_brackets else bare):
        before, currency, after, digits, unit = amount.groups()
        signs = before + after + "-" * in_brackets
        number = float(digits.replace(",", "")) / (100 if unit == "%" else 1)
        if len(signs) > 1 or (currency and unit) or math.isinf(number):
            return None
        return -number if signs == "-" else number
    if fraction := _FRACTION.fullmatch(bare):
        return (int(fraction[2]) + int(fraction[3]) / int(fraction[4])) * (-1 if fraction[1] else 1)
    if text.startswith(" ") or _NO_YEAR.fullmatch(bare):
        return None
    return dates(bare)


def read_as(kind: str, value: Any, dates: DateReader) -> Any:
    """One value of a kind in signatures.py, or a "date" that a function gave. Raises its error."""
    if type(value) is dict:
        raise from_engine(value)
    if type(value) is bool and kind == "strict":
        raise error("#VALUE!")
    if kind == "date" and not 0 <= value <= _LAST_DATE:
        raise error("#NUM!")
    if type(value) is not str:
        return bool(value) if kind in ("flag", "logical") else float(value or 0)
    if kind == "logical":  # among other conditions, text is passed over as in a range
        return FLAGS.get(value.lower(), [[value], [None]])
    read = FLAGS.get(value.lower()) if kind == "flag" else number_in(value, dates)
    if read is None and kind != "flag" and _NO_YEAR.fullmatch(value):
        raise beyond_the_engine(f"with the text “{value}”, which Excel takes for a date this year")
    if read is None:
        raise error("#VALUE!")
    return read
