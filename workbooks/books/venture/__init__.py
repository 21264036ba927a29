"""The venture workbook: what are Ventures worth, and how many should Big Money buy?

pieces    pieces of formulas that the sheets share
formulas  where the figures come from
answer    the first sheet
hand      the coins of one hand
buying    the best split of buys, and simulated games
treasure  the mean treasure, and the published estimate beside it
portable  all but the games, with no add-in
"""

from ludosheet.workbooks.books.venture import answer, buying, hand, treasure
from ludosheet.workbooks.books.venture.formulas import ADD_IN, Formulas
from ludosheet.workbooks.definition.formulas import F
from ludosheet.workbooks.definition.model import Book, Sheet
from ludosheet.workbooks.questions.venture import VentureQuestion

METHOD = [
    "Venture is a card of Dominion: Prosperity's first edition; the second leaves it out. "
    "It costs 5. It gives 1 coin, then reveals cards until a treasure turns up, and plays "
    "that too, which may be another Venture.",
    "The published estimate values a new Venture at 1 plus the mean treasure so far, and then "
    "takes the mean again. It never revalues the earlier Ventures, and it assumes that there is "
    "always a treasure left to find.",
    "The real rule is counted exactly, over every order of a freshly shuffled deck, with chains of "
    "Ventures and with decks that run out of treasure.",
]
LIMITS = [
    "Hands come from a freshly shuffled deck. Cards that are not treasures do nothing.",
    "The best split takes the buys as given, although a Gold costs 6 and a Venture only 5.",
]
_GAMES_METHOD = (
    "Only the sheet Turns is simulated. Its games start with 7 Coppers and 3 Estates, and play all "
    "treasures and buy one card each turn, with real reshuffles and a pile of 10 Ventures."
)
_GAMES_LIMIT = (
    "The simulated games do pay the prices. They are solitaire: nobody attacks, and no pile but "
    "the Ventures runs out."
)
EXAMPLE = VentureQuestion(model="exact", priority="Province Venture Silver")


def template() -> Book:
    return book(EXAMPLE, live=True)


def book(question: VentureQuestion, live: bool) -> Book:
    sheets = exact_sheets(question, buying.problems(question, live), live, ADD_IN)
    sheets.insert(3, buying.turns_sheet(question, live))
    summary = [*answer.SUMMARY, *([F("own_order")] if question.priority else [])]
    findings = answer.findings(question) | buying.findings(question.priority)
    method, limits = [*METHOD, _GAMES_METHOD], [*LIMITS, _GAMES_LIMIT]
    return Book(
        "venture",
        sheets,
        method=method,
        limits=limits,
        summary=summary,
        findings=findings,
        format_version=3,
    )


def exact_sheets(
    question: VentureQuestion, more_problems: list[F], live: bool, formulas: Formulas
) -> list[Sheet]:
    return [
        answer.sheet(question, [treasure.MODEL_PROBLEM, *more_problems], formulas),
        hand.sheet(live, formulas),
        buying.best_sheet(formulas),
        treasure.sheet(question.model, formulas),
        treasure.estimate_sheet(live, formulas),
    ]
