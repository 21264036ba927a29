"""Zero-sum games. Payoffs are the row player's."""

from typing import Annotated

from ludosheet.core.errors import BadValue
from ludosheet.core.games import two_by_two
from ludosheet.udfs.cells import Range
from ludosheet.udfs.kinds import MatrixOrNumber, Number
from ludosheet.udfs.registry import Family

__all__ = ["game2x2_value"]

formula = Family("Games")

FourPayoffs = Annotated[
    Range, MatrixOrNumber("The row player's payoffs: a 2×2 range, a line of four, or the first.")
]
TopRight = Annotated[float | None, Number("Row 1, column 2, if the payoffs come one by one.")]
BottomLeft = Annotated[float | None, Number("Row 2, column 1, if the payoffs come one by one.")]
BottomRight = Annotated[float | None, Number("Row 2, column 2, if the payoffs come one by one.")]


@formula
def game2x2_value(
    payoffs: FourPayoffs, b: TopRight = None, c: BottomLeft = None, d: BottomRight = None
) -> float:
    """What a 2×2 zero-sum game is worth to the row player when both sides play their best.

    =GAME2X2_VALUE({3,-1;-2,4}) → 1
    =GAME2X2_VALUE(3, 0, 0, 1) → 0.75
    """
    return two_by_two.value(*_four(payoffs, b, c, d))


def _four(payoffs: Range, b: float | None, c: float | None, d: float | None) -> list[float]:
    if isinstance(payoffs, list):
        four = [payoff for row in payoffs for payoff in row]
    else:
        four = [payoff for payoff in (payoffs, b, c, d) if payoff is not None]
    if len(four) != 4:
        raise BadValue(
            f"payoffs: a 2×2 game has four payoffs, not {len(four)}. "
            "For a game of another size, use GAME_VALUE."
        )
    return four
