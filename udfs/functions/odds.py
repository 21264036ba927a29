"""Cumulative probability: repeated rolls at a fixed rate."""

from typing import Annotated, Any

from ludosheet.core import cumulative
from ludosheet.core.cumulative import Method
from ludosheet.udfs import cells
from ludosheet.udfs.kinds import Choice, Count, Number, Probability
from ludosheet.udfs.registry import Family

__all__ = ["cumprob", "cumprob_rolls"]

formula = Family("Cumulative probability")


class NearlyWhole(Number):
    """A number that may have a fraction, but not one that is only rounding."""

    def read(self, value: Any, name: str) -> float:
        number = super().read(value, name)
        return float(cells.snapped(number) or number)


Rate = Annotated[float, Probability("Chance of success on one roll.")]
Target = Annotated[float, Probability("How sure you want to be.")]
Copies = Annotated[int, Count("Successes wanted.", least=1, most=1_000_000)]
Counting = Annotated[Method, Choice("Whole rolls, parts of a roll, or the rule of thumb.")]


@formula
def cumprob(
    rate: Rate,
    rolls: Annotated[float, NearlyWhole("Rolls made.")],
    copies: Copies = 1,
    method: Counting = "exact",
) -> float:
    """Chance of at least one success, or of that many copies, in a number of rolls.

    "continuous" is the rule of thumb that wikis print. Negative rolls give 0.

    =CUMPROB(1/6, 6) → 0.6651
    =CUMPROB(0.05, 100, 7) → 0.2340
    """
    return cumulative.chance(rate, rolls, copies, method)


@formula
def cumprob_rolls(
    rate: Rate, target: Target, copies: Copies = 1, method: Counting = "exact"
) -> float:
    """Rolls needed to reach a target chance of success.

    "continuous" is the rule of thumb that wikis print. It overstates the rolls.

    =CUMPROB_ROLLS(1/6, 0.9) → 13
    =CUMPROB_ROLLS(1/6, 0.9, 1, "continuous") → 13.8155
    """
    return cumulative.rolls_needed(rate, target, copies, method)
