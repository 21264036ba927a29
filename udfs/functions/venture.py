"""Dominion's Venture."""

from typing import Annotated

from ludosheet.core.venture import worth
from ludosheet.core.venture.worth import Model, Treasure
from ludosheet.udfs.kinds import Choice, Count
from ludosheet.udfs.registry import Family

__all__ = ["venture_mean"]

formula = Family("Venture")

MOST_CARDS = 10_000

Ventures = Annotated[int, Count("Ventures in the deck.", most=MOST_CARDS)]
Golds = Annotated[int, Count("Golds in the deck.", most=MOST_CARDS)]
Coppers = Annotated[int, Count("Coppers in the deck.", most=MOST_CARDS)]
Silvers = Annotated[int, Count("Silvers in the deck.", most=MOST_CARDS)]
WhichModel = Annotated[Model, Choice("The published estimate, or the card's real rule.")]


@formula
def venture_mean(
    ventures: Ventures,
    golds: Golds,
    coppers: Coppers = 7,
    silvers: Silvers = 0,
    model: WhichModel = "recurrence",
) -> float:
    """Mean value of a treasure in the deck. The default model is the published estimate.

    =VENTURE_MEAN(4, 0) → 1.427
    =VENTURE_MEAN(4, 0, 7, 0, "exact") → 1.5
    """
    return worth.mean_treasure(Treasure(ventures, golds, coppers, silvers), model)
