"""The venture workbook in built-in formulas.

decks   the mean treasure and the mean hand of each deck that a sheet asks about
totals  the chance of each total of coins
"""

from ludosheet.workbooks.books import venture
from ludosheet.workbooks.books.venture.formulas import DeckCards, Formulas
from ludosheet.workbooks.books.venture.portable import totals
from ludosheet.workbooks.books.venture.portable.decks import Decks, mean_treasure
from ludosheet.workbooks.definition.formulas import F
from ludosheet.workbooks.definition.model import Book
from ludosheet.workbooks.definition.sentences import when

_SIBLING = "The template venture.xlsx, with the add-in, or “ludosheet report venture” can do this."
_LACKS = (
    f"It takes up to {totals.MAX_VENTURES} Ventures, where its sibling takes 100. It simulates no "
    "games, so it does not rank buying orders, and it has no best split for the chance of a "
    "Province."
)
_DECKS = Decks()
_LEAST = F("MIN(made.possible)")


def _last_venture(cards: DeckCards, model: str) -> F:
    return F(f"(1+{mean_treasure(cards._replace(ventures=f'({cards.ventures}-1)'), model)})")


def _certificate() -> F:
    by_totals, by_cards = "SUMPRODUCT(made.coins,made.chance)", _DECKS.mean_coins(DeckCards())
    gaps = f"ABS(SUM(made.chance)-1)+ABS({by_totals}/{by_cards}-1)"
    wrong = f"The chances of a hand do not add up, so no answer is shown. {_SIBLING}"
    return when(f"{gaps}>1E-11", wrong)


PORTABLE = Formulas(
    mean_treasure=mean_treasure,
    last_venture=_last_venture,
    mean_table=lambda *_: None,
    mean_coins=_DECKS.mean_coins,
    most_coins=F("MAX(made.possible)"),
    least_coins=_LEAST,
    at_least=lambda n: F(f'IF({n}<={_LEAST},1,SUMIF(made.coins,">="&({n}),made.chance))'),
    best_split=_DECKS.best_split,
    goals=("mean", "recurrence"),
    limits=[
        when(
            f"ventures>{totals.MAX_VENTURES}",
            f"This file takes up to {totals.MAX_VENTURES} Ventures. {_SIBLING}",
        )
    ],
    certificates=[_certificate()],
)


def template() -> Book:
    sheets = venture.exact_sheets(venture.EXAMPLE, [], True, PORTABLE)
    sheets += [_DECKS.sheet(), *totals.sheets(_DECKS.held(DeckCards()))]
    return Book(
        "venture",
        sheets,
        method=venture.METHOD,
        limits=venture.LIMITS,
        format_version=2,
        portable=True,
        lacks=_LACKS,
    )
