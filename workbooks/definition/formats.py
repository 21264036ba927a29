"""How a cell shows its number, and what may be typed in it."""

import functools
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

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
    """Unless it is `strict`, other text may be typed too."""

    options: Sequence[str]
    strict: bool = True


@dataclass(frozen=True)
class TextUpTo:
    characters: int


Valid: TypeAlias = Between | OneOf | TextUpTo | None


@functools.cache
def for_any_value(format: str) -> str:
    """For a cell whose value will change: no chance passes for 0 or 100%, and no number for 0.

    A format holds only two conditions, so 0 itself shows as <0.1%, and 1 as >99.9%.
    """
    if format == NUMBER:
        return f"[>=0.001]{NUMBER};[<0]-{NUMBER};General"
    if (decimals := _percent_decimals(format)) is None:
        return format
    step = 10.0 ** -(decimals + 2)
    low, high = (f"{edge:.{decimals + 3}f}" for edge in (step / 2, 1 - step / 2))
    return f'[<{low}]"<{step:.{decimals}%}";[>={high}]">{1 - step:.{decimals}%}";{format}'


def for_value(format: str, value: float) -> str:
    """For a cell that holds a plain value."""
    if format == NUMBER:
        if value and not 0.001 <= abs(value) < 1e12:
            return "0.0##E+00"
        if abs(value - round(value)) < 5e-5:
            return WHOLE
        return "#,##0.0#" if abs(value) >= 1000 else format
    if _percent_decimals(format) is None:
        return format
    return "0%" if value in (0, 1) else for_any_value(format) if 0 < value < 1 else format


def _percent_decimals(format: str) -> int | None:
    plain = re.fullmatch(r"0(?:\.(0+))?%", format)
    return len(plain[1] or "") if plain else None
