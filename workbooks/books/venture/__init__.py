"""The venture workbook: what are Ventures worth, and how many should Big Money buy?"""

from argparse import ArgumentParser, Namespace
from typing import get_args

from ludosheet.core.venture.worth import Model
from ludosheet.workbooks.books.venture import answer, buying, hand, treasure
from ludosheet.workbooks.books.venture.answer import Question
from ludosheet.workbooks.model import Book, F

_METHOD = [
    "Venture costs 5. It gives 1 coin, then reveals cards until a treasure turns up, and plays "
    "that too, which may be another Venture.",
    "The published estimate values a new Venture at 1 plus the mean treasure so far, and then "
    "takes the mean again. It never revalues the earlier Ventures, and it assumes that there is "
    "always a treasure left to find.",
    "The real rule is counted exactly, over every order of a freshly shuffled deck, with chains of "
    "Ventures and with decks that run out of treasure.",
    "Only the sheet Turns is simulated. Its games start with 7 Coppers and 3 Estates, and play all "
    "treasures and buy one card each turn, with real reshuffles and a pile of 10 Ventures.",
]
_LIMITS = [
    "Hands come from a freshly shuffled deck. Cards that are not treasures do nothing.",
    "The best split takes the buys as given, although a Gold costs 6 and a Venture only 5. The "
    "simulated games do pay the prices.",
    "The games are solitaire: nobody attacks, and no pile but the Ventures runs out.",
]
_COUNTS = {
    "ventures": "Ventures in the deck",
    "golds": "Golds in the deck",
    "silvers": "Silvers in the deck",
    "coppers": "Coppers in the deck",
    "others": "cards that are not treasures",
    "hand": "cards in a hand",
    "buys": "cards to split between Golds and Ventures",
    "provinces": "Provinces that end a simulated game",
}


def add_options(parser: ArgumentParser) -> None:
    for name, meaning in _COUNTS.items():
        parser.add_argument(f"--{name}", type=int, metavar="N", help=f"{meaning} (%(default)s)")
    parser.add_argument("--model", choices=get_args(Model), help="for the heat maps (%(default)s)")
    parser.add_argument(
        "--priority", metavar="CARDS", help="a buying order of your own to simulate"
    )
    parser.set_defaults(**Question()._asdict())


def report(options: Namespace) -> Book:
    return _book(Question(*(getattr(options, name) for name in Question._fields)), options.live)


def template() -> Book:
    return _book(Question(priority="Province Venture Silver"), live=True)


def _book(question: Question, live: bool) -> Book:
    own_order = live or bool(question.priority)
    sheets = [
        answer.sheet(question, [buying.ORDER_PROBLEM] if own_order else []),
        treasure.own_deck_sheet(),
        treasure.coppers_sheet(),
        treasure.estimate_sheet(),
        hand.sheet(live),
        buying.best_sheet(),
        buying.turns_sheet(question.priority, live),
    ]
    summary = [*answer.SUMMARY, *([F("own_order")] if question.priority else [])]
    findings = answer.findings(question) | buying.findings(question.priority)
    return Book(
        "venture", sheets, method=_METHOD, limits=_LIMITS, summary=summary, findings=findings
    )
