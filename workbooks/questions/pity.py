"""How many pulls does a banner take?"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ludosheet.udfs.cells import Value
from ludosheet.udfs.functions.pity_kinds import CUSTOM
from ludosheet.udfs.functions.pity_settings import PullCost, find_preset, preset_cost

USUAL_BANNER = "genshin-character"

Rows = Sequence[Sequence[Value | None]]


class Savings(NamedTuple):
    """An amount of the game's currency, and the pulls that it buys."""

    amount: float
    pulls: int


@dataclass(frozen=True, kw_only=True)
class PityQuestion:
    """`price` is in money and `own_cost` in the game's currency. With `only_plan`, the pulls and
    the state are defaults that nobody asked about."""

    banner: str
    pulls: int
    copies: int = 1
    pity: int = 0
    guaranteed: bool = False
    counter: int = 0
    price: float | None = None
    took: int | None = None
    own: Rows = ()
    plan: Rows = ()
    own_cost: PullCost | None = None
    savings: Savings | None = None
    only_plan: bool = False
    counter_is_assumed: bool = False

    @property
    def plan_banner(self) -> str:
        """The first goal's, which savings and added pulls go to."""
        return (find_preset(self.plan[0][0]) or CUSTOM) if self.plan else self.banner

    def cost_on(self, banner: str) -> PullCost | None:
        return self.own_cost if banner == CUSTOM else preset_cost(banner)
