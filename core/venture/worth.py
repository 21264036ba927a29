"""What a treasure is worth, on average, in a deck with Ventures."""

import math
from dataclasses import dataclass
from typing import Literal

from ludosheet.core.errors import OutOfRange

Model = Literal["recurrence", "exact"]


@dataclass(frozen=True)
class Treasure:
    ventures: int
    golds: int
    coppers: int
    silvers: int

    @property
    def basics(self) -> int:
        return self.coppers + self.silvers + self.golds

    @property
    def basic_coins(self) -> int:
        return self.coppers + 2 * self.silvers + 3 * self.golds


def mean_treasure(treasure: Treasure, model: Model) -> float:
    basics, ventures = treasure.basics, treasure.ventures
    if basics == 0:
        raise OutOfRange(
            "coppers: the deck has no Copper, Silver or Gold for a Venture to find. Add one."
        )
    plain = treasure.basic_coins / basics
    if model == "exact":
        return plain + ventures / (basics + 1)
    # The recurrence telescopes: the n-th Venture adds 1/(basics + n) to the mean.
    return plain + math.fsum(1 / cards for cards in range(basics + 1, basics + ventures + 1))
