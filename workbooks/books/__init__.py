"""One definition for each kind of workbook, in the module of that name."""

import importlib
from pathlib import Path
from typing import Any, Protocol, cast

from ludosheet.workbooks.definition.model import Book

KINDS = {
    "game": "the best strategies of a two-player game or matchup chart",
    "odds": "how many rolls a drop takes",
    "pity": "the pulls that a gacha banner takes",
    "dice": "whether dice are fair, from a file of rolls",
    "venture": "what Dominion's Ventures are worth",
    "skill": "which move a weakened Stockfish plays",
    "roll": "the odds of dice notation, such as 4d6kh3",
    "deck": "the chance of drawing the cards that you need",
    "chain": "what an upgrade, a battle or a board takes, from a table of rules",
}
TEMPLATES = KINDS | {
    "lambda": "the commonest formulas for Excel 365 and 2024, with no add-in",
    "selfcheck": "whether the add-in works on this machine",
}


class Definition(Protocol):
    """What each kind's module offers."""

    def book(self, question: Any, live: bool) -> Book:
        """The definition for a question of its kind. A `live` one has room for other inputs."""

    def template(self) -> Book:
        """The definition with a worked example and room to grow."""


def definition(kind: str) -> Definition:
    module = "lambdas" if kind == "lambda" else kind  # Python keeps that word for itself
    return cast(Definition, importlib.import_module(f"{__name__}.{module}"))


def template(kind: str, portable: bool = False) -> Book:
    """A portable template has only built-in formulas, so it needs no add-in."""
    return definition(f"{kind}.portable" if portable else kind).template()


def prebuilt(kind: str, portable: bool = False) -> Path:
    return Path(__file__).parents[1] / "templates" / f"{kind}{'-portable' * portable}.xlsx"
