"""What the user asks, and the pieces of formula that every sheet builds from it."""

from collections.abc import Sequence
from dataclasses import dataclass

from ludosheet.udfs.cells import Value
from ludosheet.udfs.functions.pity_kinds import CUSTOM
from ludosheet.workbooks.model import Column, F

CHANCE = "0.00%"
STATE = 'pity,guaranteed="yes",counter'
GOAL = f"copies,{STATE}"
IS_CUSTOM = f'TRIM(banner)="{CUSTOM}"'

Rows = Sequence[Sequence[Value | None]]


@dataclass(frozen=True, kw_only=True)
class Question:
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
    live: bool = True

    @property
    def rules(self) -> str:
        """The name that holds the banner. Live, it has to follow the drop-down."""
        return "rules" if self.live else "own" if self.own else "banner"

    @property
    def asks_luck(self) -> bool:
        return self.live or self.took is not None

    def call(self, function: str, *arguments: object) -> F:
        return F(f"{function}({','.join(map(str, (self.rules, *arguments)))})")

    def why(self, function: str, *arguments: object) -> F:
        return F(f'LUDO_WHY("{function}",{",".join(map(str, (self.rules, *arguments)))})')


def pulls_column(last: str, points: int) -> Column:
    """Whole pulls from 0 to `last`, evenly spread."""
    return Column("at", "Pulls", "#,##0", formula=F(f"ROUND({last}*([#]-1)/{points - 1},0)"))
