"""Cumulative probability: repeated rolls at a fixed rate."""

from typing import Annotated

from ludosheet.core import cumulative
from ludosheet.core.cumulative import Method
from ludosheet.udfs.kinds import Choice, Count, Probability
from ludosheet.udfs.registry import Family

__all__ = ["cumprob_rolls"]

formula = Family("Cumulative probability")

Rate = Annotated[float, Probability("Chance of success on one roll.")]
Target = Annotated[float, Probability("How sure you want to be.")]
Copies = Annotated[int, Count("Successes wanted.", least=1, most=1_000_000)]
Counting = Annotated[Method, Choice("Whole rolls, parts of a roll, or the rule of thumb.")]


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
