"""Will I draw the cards that I need?"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ludosheet.core.decks.cards import Card

MAX_TURN = 99


class CardGame(NamedTuple):
    """The opening hand, the cards drawn on turn 1 going first and going second, and those drawn on
    each later turn. The second player's hand has `extra` cards more. `redraws` says whether a
    mulligan replaces the whole hand. `sizes` are its decks' usual ones, if it has any."""

    label: str
    hand: int
    first_draws: int
    second_draws: int
    draws: int = 1
    extra: int = 0
    redraws: bool = True
    sizes: Sequence[int] = ()


GAMES = {
    "magic": CardGame("Magic", 7, 0, 1, sizes=(40, 60, 80)),
    "commander": CardGame("Commander", 7, 1, 1, sizes=(98, 99, 100)),
    "yugioh": CardGame("Yu-Gi-Oh", 5, 0, 1, sizes=range(40, 61)),
    "pokemon": CardGame("Pokémon", 7, 1, 1, sizes=(60,)),
    "hearthstone": CardGame("Hearthstone", 3, 1, 1, extra=1, redraws=False, sizes=(30, 40)),
    "lorcana": CardGame("Lorcana", 7, 0, 1, redraws=False, sizes=(60,)),
    "dominion": CardGame("Dominion", 5, 0, 0, draws=5),
}


@dataclass(frozen=True, kw_only=True)
class DeckQuestion:
    """`need`, `keep` and `given` are tests, as DECK_PROB takes them. Turn 0 is the opening hand.
    The chart varies the copies of `card`, and `other` makes up the rest."""

    deck: Sequence[Card]
    need: str
    game: CardGame = GAMES["magic"]
    turn: int = 0
    second: bool = False
    keep: str | None = None
    mulligans: int = 1
    given: str | None = None
    card: str | None = None
    other: str | None = None
