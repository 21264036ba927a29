"""Payoffs as exact numbers."""

import math
from collections.abc import Callable
from itertools import chain
from typing import NamedTuple

from ludosheet.core import decimals, work
from ludosheet.core.games.solution import Payoffs

Reading = Callable[[float], tuple[int, int]]

# The share of arbitrary doubles that may be mistaken for a simple fraction, at most.
_COINCIDENCE = 1e-6


class WholeGame(NamedTuple):
    """Payoffs as whole numerators over one denominator."""

    numerators: list[list[int]]
    denominator: int = 1


def simple_ratio(number: float) -> tuple[int, int]:
    """The simple fraction that rounds to this double (=1/3), or else the decimal as typed."""
    if not number.is_integer():
        largest = int(math.sqrt(_COINCIDENCE / max(math.ulp(number), 1e-18)))
        top, bottom = _last_convergent(*number.as_integer_ratio(), max(largest, 1))
        if top / bottom == number:
            return top, bottom
    return decimals.ratio(number)


def _last_convergent(top: int, bottom: int, largest: int) -> tuple[int, int]:
    """Of top/bottom's continued fraction, with a denominator up to `largest`.

    So simple a fraction that lies within rounding is always this one (Legendre).
    """
    p, q, earlier_p, earlier_q = 1, 0, 0, 1
    while bottom:
        whole, rest = divmod(top, bottom)
        if (next_q := whole * q + earlier_q) > largest:
            break
        p, q, earlier_p, earlier_q = whole * p + earlier_p, next_q, p, q
        top, bottom = bottom, rest
    return p, q


def whole_game(payoffs: Payoffs, reading: Reading) -> WholeGame:
    distinct = set(chain.from_iterable(payoffs))
    work.spend(len(distinct) * (8e-6 if reading is simple_ratio else 3e-6))
    ratios = {payoff: reading(payoff) for payoff in distinct}
    common = math.lcm(*{denominator for _, denominator in ratios.values()})
    work.spend(1e-9 * len(distinct) * common.bit_length())
    whole = {payoff: top * (common // bottom) for payoff, (top, bottom) in ratios.items()}
    return WholeGame([[whole[payoff] for payoff in row] for row in payoffs], common)
