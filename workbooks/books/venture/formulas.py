"""Where the workbook gets its figures. These come from the add-in; see also `portable`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ludosheet.workbooks.books.venture.pieces import PROVINCE_COST
from ludosheet.workbooks.definition.formulas import F


class DeckCards(NamedTuple):
    """A deck's treasures, as pieces of formula. Those not given are the user's."""

    ventures: str = "ventures"
    golds: str = "golds"
    coppers: str = "coppers"
    silvers: str = "silvers"

    def __str__(self) -> str:
        return ",".join(self)


ONE_OR_MORE = DeckCards("MAX(ventures,1)")  # with no Ventures, for the worth of a first one
TOTALS = F(f"VENTURE_HAND({DeckCards()},others,hand)")


@dataclass(frozen=True, kw_only=True)
class Formulas:
    """The functions take and give pieces of formula."""

    mean_treasure: Callable[[DeckCards, str], F]  # of a deck, by a model
    last_venture: Callable[[DeckCards, str], F]
    mean_table: Callable[[int, DeckCards], F | None]  # one call for a heat map, if there is one
    mean_coins: Callable[[DeckCards], F]
    most_coins: F
    least_coins: F
    at_least: Callable[[str], F]  # so many coins in a hand
    best_split: Callable[[str, str], tuple[F, F]]  # of buys, for a goal: the Golds and the score
    goals: Sequence[str]
    limits: Sequence[F] = ()
    certificates: Sequence[F] = ()


def _best_split(buys: str, goal: str) -> tuple[F, F]:
    argument = PROVINCE_COST if goal == "province" else f'"{goal}"'
    call = f"VENTURE_BEST({buys},{argument},coppers,silvers,others,hand)"
    return F(f"INDEX({call},1,1)"), F(f"INDEX({call},1,3)")


ADD_IN = Formulas(
    mean_treasure=lambda cards, model: F(f"VENTURE_MEAN({cards},{model})"),
    last_venture=lambda cards, model: F(f"VENTURE_VALUE({cards},{model})"),
    mean_table=lambda side, cards: F(
        f"VENTURE_TABLE({side},{side},{cards.coppers},{cards.silvers},model)"
    ),
    mean_coins=lambda cards: F(f"VENTURE_COINS({cards},others,hand)"),
    most_coins=F(f"MAX(INDEX({TOTALS},0,1))"),
    least_coins=F(f"INDEX({TOTALS},2,1)"),
    at_least=lambda coins: F(f"VENTURE_PROB({coins},{DeckCards()},others,hand)"),
    best_split=_best_split,
    goals=("mean", "province", "recurrence"),
)
