"""What solving a zero-sum game gives."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

Payoffs = Sequence[Sequence[float]]
Real = float | Fraction


class Solution(NamedTuple):
    """The value and an optimal mix for each player. `unique` is True only where that is proven."""

    value: Real
    rows: Sequence[Real]
    columns: Sequence[Real]
    unique: bool = False


def for_column_player(payoffs: Payoffs) -> list[list[float]]:
    """The same game with the players' places swapped."""
    return [[-payoff for payoff in column] for column in zip(*payoffs, strict=True)]
