"""Where the deck workbook gets its chances. The portable one has built-in formulas instead."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ludosheet.workbooks.definition.formulas import F
from ludosheet.workbooks.definition.model import Sheet


@dataclass(frozen=True, kw_only=True)
class Formulas:
    """`chance` takes the cards seen, the size of the opening hand, and whether to mulligan."""

    chance: Callable[[str, str, bool], F]
    limits: Sequence[F] = ()
    workings: Callable[[], Sequence[Sheet]] = list
    lacks: str = ""


def arguments(cards: str = "seen", hand: str = "held", mulligans: bool = True) -> str:
    """Those that follow the deck and the need."""
    keeps = "keeps" if mulligans else '""'
    return f"{cards},{keeps},given,{hand}"


GIVEN = "Count only games with"
_WHY = f'LUDO_WHY("DECK_PROB",deck,need,{arguments()})'
ADD_IN = Formulas(
    chance=lambda *asked: F(f"DECK_PROB(deck,need,{arguments(*asked)})"),
    limits=[F(f'SUBSTITUTE({_WHY},"given: ","{GIVEN}: ")')],
)
