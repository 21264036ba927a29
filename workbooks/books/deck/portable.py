"""The deck workbook in built-in formulas.

The ways to draw t cards of a group are a polynomial, cut to the group's range, and the product of
the groups' polynomials counts the hands. The group that decides mulligans is multiplied in last,
with the share of its hands that would have been kept.
"""

from ludosheet.workbooks.books.deck import answer, groups
from ludosheet.workbooks.books.deck.formulas import Formulas
from ludosheet.workbooks.definition.formats import GENERAL
from ludosheet.workbooks.definition.formulas import Content, F
from ludosheet.workbooks.definition.model import Block, Book, Figure, Note, Sheet
from ludosheet.workbooks.definition.sentences import when
from ludosheet.workbooks.definition.tables import Column, Grid, Table

MAX_SEEN = 60
_CARDS = range(MAX_SEEN + 1)
_LARGE = "0.00E+00"
_IS_KEPT = 'AND([cards]>=IF(ISNUMBER(keep_least),keep_least,0),OR(keep_most="",[cards]<=keep_most))'
_LACKS = (
    f"It follows up to {MAX_SEEN} cards seen, and has no chart by copies. For a whole decklist, "
    "cards with two roles or needs with “or”, use the report."
)


def _ways(copies: str, least: str, most: str, drawn: str) -> str:
    return f"IF(AND({drawn}>={least},{drawn}<=MIN({most},{copies})),COMBIN({copies},{drawn}),0)"


def _of_group(row: str) -> tuple[str, str, str]:
    copies, least, most = (f"INDEX(wishes.{key},{row})" for key in ("copies", "least", "most"))
    return copies, least, most


def _factors() -> Table:
    """Upside down, so that a product of polynomials is a SUMPRODUCT."""

    def column(r: int) -> Column:
        ways = _ways(*_of_group(str(r)), "[drawn]")
        formula = F(f"IF(keep_row={r},IF([drawn]=0,1,0),{ways})")
        return Column(f"group_{r}", f"Group {r}", _LARGE, formula=formula)

    last = F(_ways(*_of_group("keep_row"), "[drawn]"))
    columns = [
        Column("drawn", "Cards of the group", formula=lambda row: MAX_SEEN - row),
        *map(column, groups.ROWS),
        Column("last", "The mulligan's group", _LARGE, formula=last),
    ]
    return Table("factors", columns, rows=len(_CARDS), first_row=0)


def _times(ways: str, factor: str, cards: int, share: str = "") -> str:
    pieces = [f"hands.{ways}[0:{cards}]", f"factors.{factor}[{MAX_SEEN - cards}:{MAX_SEEN}]"]
    return f"SUMPRODUCT({','.join([*pieces, share] if share else pieces)})"


def _hands() -> Table:
    def column(r: int) -> Column:
        def cell(cards: int) -> F:
            return F(_times(f"with_{r - 1}", f"group_{r}", cards))

        return Column(f"with_{r}", f"With group {r}", _LARGE, formula=cell)

    def share(cards: int, kept: str = "") -> F:
        ways = _times(f"with_{groups.ROWS[-1]}", "last", cards, kept)
        return F(f"IF([cards]>size,0,MIN(1,{ways}/COMBIN(size,[cards])))")

    rest = "size-SUM(wishes.copies)"
    copies = _of_group("keep_row")[0]
    failing = f"COMBIN(size-{copies},hand-[cards])*COMBIN({copies},[cards])"
    possible = f"AND([is_kept]=0,[cards]<=MIN(hand,{copies}),hand-[cards]<=size-{copies})"
    # A power that underflows is an error in Calc.
    after = "MIN(1,[kept]*tries+POWER(MAX(fails,1E-30),mulligans)*IF(fails=0,0,[plain]))"
    columns = [
        Column("cards", "Cards seen", formula=lambda cards: cards),
        Column("with_0", "Cards in no group", _LARGE, formula=F(_ways(rest, "0", rest, "[cards]"))),
        *map(column, groups.ROWS),
        Column("plain", "Chance", GENERAL, formula=share),
        Column("kept", "Chance, and kept", formula=lambda n: share(n, f"kept[0:{n},{n}]")),
        Column("is_kept", "So many of the group are kept", formula=F(f"IF({_IS_KEPT},1,0)")),
        Column(
            "failing", "Opening hands not kept", _LARGE, formula=F(f"IF({possible},{failing},0)")
        ),
        Column("after", "Chance with mulligans", formula=F(f'IF(rule="",[plain],{after})')),
    ]
    return Table("hands", columns, rows=len(_CARDS), first_row=0)


def _kept() -> Grid:
    """By the last card seen, which is either of the mulligan's group or not."""

    def cell(others: int, cards: int) -> Content:
        if others > cards:
            return None
        without = [f"{others}*kept[{others - 1},{cards - 1}]"] if others else []
        without += [f"{cards - others}*kept[{others},{cards - 1}]"] if others < cards else []
        later = f"({'+'.join(without)})/{cards}" if cards else "0"
        return F(f"IF(hand<{cards},{later},hands.is_kept[{cards - others}])")

    return Grid(
        "kept",
        _CARDS,
        _CARDS,
        cell,
        corner="Cards of other groups",
        header="{} seen",
        format="0.000",
    )


def _workings() -> list[Sheet]:
    tries = "+".join(["1", *(f"(mulligans>{n})*POWER(MAX(fails,1E-30),{n})" for n in range(1, 10))])
    hands: list[Block] = [
        Figure("Chance of a mulligan", F("SUM(hands.failing)/COMBIN(size,hand)"), name="fails"),
        Figure("Mean hands tested", F(tries), name="tries"),
        _hands(),
    ]
    words = "Of the cards seen, the share of orders whose opening hand would have been kept."
    return [
        Sheet("Ways", "The ways to draw each group", [_factors()], workings=True),
        Sheet("Hands", "The ways to draw what you need", hands, workings=True),
        Sheet("Kept", "Hands that are kept", [Note(words), _kept()], workings=True),
    ]


def _chance(cards: str, _hand: str, mulligans: bool) -> F:
    return F(f"INDEX(hands.{'after' if mulligans else 'plain'},{cards}+1)")


PORTABLE = Formulas(
    chance=_chance,
    limits=[
        when(
            f"seen>{MAX_SEEN}",
            f"You see {{seen}} cards, and this file follows {MAX_SEEN}. Give an earlier turn.",
        )
    ],
    workings=_workings,
    lacks=_LACKS,
)


def template() -> Book:
    return answer.book(groups.asking(with_tests=False), PORTABLE, live=True)
