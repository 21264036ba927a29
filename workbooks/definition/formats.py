"""How a cell shows its number, and what may be typed in it."""

import functools
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

GENERAL, WHOLE, DECIMAL, PERCENT = "General", "#,##0", "#,##0.00", "0.0%"
NUMBER = "#,##0.0###"  # of unknown size: 4, 4.5, 0.3333 or 1.2E-07
# For what is often exactly 0 or 100%, or may lie outside them. PERCENT is for chances.
SHARE = "[=0]0%;[=1]0%;0.0%"
ONE_IN = '[<100]"1 in "0.0;[<1000000000000]"1 in "#,##0;"1 in "0.0E+00'  # of a cell that holds 1/p
# Typing 1/6 makes a date under General, and text under a percent format. Here it is a sixth.
TYPED_RATE = "#/#######"


@dataclass(frozen=True)
class Between:
    least: float
    most: float
    whole: bool = False

    @property
    def in_words(self) -> str:
        noun = "a whole number" if self.whole else "a number"
        return f"{noun} from {self.least:,.15g} to {self.most:,.15g}"


@dataclass(frozen=True)
class OneOf:
    options: Sequence[str]


@dataclass(frozen=True)
class TextUpTo:
    characters: int


Valid: TypeAlias = Between | OneOf | TextUpTo | None


class Special(NamedTuple):
    """Another format for some values, since one format holds only two conditions.

    `test` is a formula with {0} for the cell, and `applies` is the same in Python.
    """

    format: str
    test: str
    applies: Callable[[float], bool]


@functools.cache
def usual_format(format: str) -> str:
    """A plain percent format becomes one under which no chance near 0 passes for 0."""
    if (decimals := _percent_decimals(format)) is None:
        return format
    step = 10.0 ** -(decimals + 2)
    return f'[=0]0%;[<{step / 2:.{decimals + 3}f}]"<{step:.{decimals}%}";{format}'


@functools.cache
def special_formats(format: str) -> list[Special]:
    """The first that applies is taken."""
    if format == NUMBER:
        return [
            Special("0.0##E+00", "AND({0}<>0,ABS({0})<0.001)", lambda x: 0 < abs(x) < 0.001),
            Special("0.0##E+00", "ABS({0})>=1E+12", lambda x: abs(x) >= 1e12),
            Special(WHOLE, "ABS({0}-ROUND({0},0))<0.00005", lambda x: abs(x - round(x)) < 5e-5),
            Special("#,##0.0#", "ABS({0})>=1000", lambda x: abs(x) >= 1000),
        ]
    if (decimals := _percent_decimals(format)) is not None:
        step = 10.0 ** -(decimals + 2)
        high, shown = 1 - step / 2, f'">{1 - step:.{decimals}%}"'
        return [Special(shown, f"AND({{0}}>={high:.15g},{{0}}<1)", lambda x: high <= x < 1)]
    return []


def _percent_decimals(format: str) -> int | None:
    plain = re.fullmatch(r"0(?:\.(0+))?%", format)
    return len(plain[1] or "") if plain else None
