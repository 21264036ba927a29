"""A deck, from a list as games and deck sites export it, or from a table.

lists     each line of a list as a card or a heading
tables    each row of a table as the same
sections  from those to the deck: headings become tags, and sideboards are left out
needs     what is needed, where it is written like "2-4 lands, 1 ramp"
"""

import re
from typing import NamedTuple

from ludosheet.core.decks.cards import Card
from ludosheet.workbooks.inputs.deck import lists, sections, tables
from ludosheet.workbooks.inputs.deck.sections import DeckLine
from ludosheet.workbooks.inputs.formats import UserFile
from ludosheet.workbooks.inputs.headings import folded
from ludosheet.workbooks.questions.account import Account, Answer, counted
from ludosheet.workbooks.questions.deck import GAMES

# The sections and tags that only one game's lists have.
_SIGNS = {
    "pokemon": "pokemon|trainers?",
    "yugioh": "extra( deck)?|monsters?|monster cards|traps?",
    "commander": "commanders?",
    "hearthstone": r"cost \d+",
}
_COMMANDER_SIZES = (98, 99, 100)


class Decklist(NamedTuple):
    """`ranges` are the least and most of each group, where a table gives them."""

    cards: list[Card]
    ranges: dict[str, tuple[int, int | None]]
    game: str
    account: Account


def read_deck(file: UserFile, size: int | None = None, game: str | None = None) -> Decklist:
    ledger, lines = lists.read(file) or tables.read(file)
    ranges = {line.name: line.wanted for line in lines if line.wanted}
    cards = sections.deck_of(lines, ledger, size, may_fill=bool(ranges))
    size = sum(card.copies for card in cards)
    if game is None and (game := _game_of(lines, size)):
        answers = [Answer("it is for Magic", "--game", "magic")]
        ledger.assume(f"The list looks like one for {GAMES[game].label}.", *answers)
    account = ledger.close(f"a deck of {counted(size, 'card')}, with {counted(len(cards), 'name')}")
    return Decklist(cards, ranges, game or "magic", account)


def _game_of(lines: list[DeckLine], size: int) -> str | None:
    labels = [line.name for line in lines if line.copies is None]
    labels += [tag for line in lines for tag in line.tags]
    words = set(map(folded, labels))
    games = (game for game, sign in _SIGNS.items() if any(re.fullmatch(sign, w) for w in words))
    return next(games, "commander" if size in _COMMANDER_SIZES else None)
