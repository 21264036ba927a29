"""The everyday built-ins and operators that the engine lacks or gets wrong.

Arguments arrive as signatures.py says. NotImplemented leaves a call to the engine.
"""

import math
import random
from collections.abc import Callable
from functools import partial
from typing import Any

from ludosheet.workbooks.built_ins import basics, criteria, lookups, texts
from ludosheet.workbooks.built_ins.typed import read_as
from ludosheet.workbooks.built_ins.values import cells_in, error
from ludosheet.workbooks.engine.compat import formatting, statistics
from ludosheet.workbooks.engine.dates import date_reader


def _time(hours: float, minutes: float, seconds: float) -> Any:
    parts = int(hours), int(minutes), int(seconds)
    total = parts[0] * 3600 + parts[1] * 60 + parts[2]
    return error("#NUM!") if total < 0 or max(parts) > 32_767 else total % 86_400 / 86_400


def _refusing(code: str, is_bad: Callable[..., bool]) -> Callable[..., Any]:
    """For a function that the engine calculates even where Excel has no answer."""
    return lambda *arguments: error(code) if is_bad(*arguments) else NotImplemented


def _to_multiple(rounded: Callable[[float], int], number: float, step: float) -> float:
    if number > 0 > step:
        raise error("#NUM!")
    if step == 0:
        return 0.0 if number == 0 or rounded is math.ceil else 1 / step
    return float(f"{rounded(float(f'{number / step:.15g}')) * step:.15g}")


def _to_multiple_math(
    rounded: Callable[[float], int], number: float, step: float = 1, mirrored: float = 0
) -> float:
    return step and _to_multiple(
        rounded, number, abs(step) * (-1 if mirrored and number < 0 else 1)
    )


def _of_whole_numbers(function: Callable[..., int], *parts: Any) -> float:
    """A blank counts for 0 in a range, and is passed over by itself."""
    cells = [cell for part in parts if part is not None for cell in cells_in(part)]
    whole = [math.floor(read_as("strict", cell, date_reader())) for cell in cells]
    if not whole:
        raise error("#VALUE!")
    if min(whole) < 0 or max(*whole, result := function(*whole)) > 2**53:
        raise error("#NUM!")
    return float(result)


def _type(value: Any) -> int:
    return {str: 2, bool: 4, dict: 16, list: 64}.get(type(value), 1)


_inverse_of_binomial = _refusing("#NUM!", lambda _, rate, level: not 0 < level < 1 > rate > 0)
_inverse_of_beta = _refusing("#NUM!", lambda chance, *_: not 0 < chance < 1)

REPAIRED: dict[str, Callable[..., Any]] = {
    "is key": lookups.is_key,
    "BETA.INV": _inverse_of_beta,
    "BETAINV": _inverse_of_beta,
    "BINOM.INV": _inverse_of_binomial,
    "CEILING": partial(_to_multiple, math.ceil),
    "CEILING.MATH": partial(_to_multiple_math, math.ceil),
    "COMBINA": _refusing("#NUM!", lambda kinds, chosen: kinds < 1 <= chosen),
    "CRITBINOM": _inverse_of_binomial,
    "FLOOR": partial(_to_multiple, math.floor),
    "FLOOR.MATH": partial(_to_multiple_math, math.floor),
    "GAMMA": math.gamma,
    "GCD": partial(_of_whole_numbers, math.gcd),
    "LCM": partial(_of_whole_numbers, math.lcm),
    "LOG": _refusing("#DIV/0!", lambda number, base=10: number > 0 and base == 1),
    "PMT": _refusing("#NUM!", lambda rate, *_: rate <= -1),
    # The engine draws the same number for every call in one cell, so two dice always match.
    "RAND": lambda: random.random(),
    "RANDBETWEEN": lambda least, most: random.randint(math.ceil(least), math.floor(most)),
    "TIME": _time,
    "TYPE": _type,
    **basics.FUNCTIONS,
    **criteria.FUNCTIONS,
    **formatting.FUNCTIONS,
    **lookups.FUNCTIONS,
    **statistics.FUNCTIONS,
    **texts.FUNCTIONS,
}
