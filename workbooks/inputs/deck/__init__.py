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
from ludosheet.workbooks.inputs.ledger import Ledger
from ludosheet.workbooks.questions.account import Account, Answer, counted
from ludosheet.workbooks.questions.deck import GAMES

# The sections and tags that only one game's lists have.
_SIGNS = {
    "pokemon": "pokemon|trainers?",
    "yugioh": "extra( deck)?|monsters?|monster cards|traps?",
    "commander": "commanders?",
    "hearthstone": r"cost \d+",
}
# With no such sign, a list of this size is taken for Magic's, and may well be this game's.
_RIVALS = {30: "hearthstone", **dict.fromkeys(range(40, 46), "yugioh")}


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
    found = sum(card.copies for card in cards)
    game, in_all = game or _guessed_game(lines, found, ledger), counted(found, "card")
    # Whatever was misread, such as a sideboard under an unknown heading, shows in the size.
    if not size and GAMES[game].sizes and found not in GAMES[game].sizes:
        ledger.assume(
            f"The deck has {in_all}, which is unusual for {GAMES[game].label}. Check that each "
            "card has its copies, and that any sideboard is under the heading Sideboard.",
            Answer("the size is right", "--size", str(found)),
        )
    account = ledger.close(f"a deck of {in_all}, with {counted(len(cards), 'name')}")
    return Decklist(cards, ranges, game, account)


def _guessed_game(lines: list[DeckLine], size: int, ledger: Ledger) -> str:
    labels = [line.name for line in lines if line.copies is None]
    labels += [tag for line in lines for tag in line.tags]
    words = set(map(folded, labels))
    games = (game for game, sign in _SIGNS.items() if any(re.fullmatch(sign, w) for w in words))
    game = next(games, "commander" if size in GAMES["commander"].sizes else "magic")
    if other := _RIVALS.get(size) if game == "magic" else "magic":
        answer = Answer(f"it is for {GAMES[other].label}", "--game", other)
        ledger.assume(f"The list is taken as one for {GAMES[game].label}.", answer)
    return game
