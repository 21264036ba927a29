"""The mean treasure and the mean hand of each deck that the other sheets ask about."""

from collections.abc import Callable

from ludosheet.core.venture.worth import VENTURES_IN_SUPPLY
from ludosheet.workbooks.books.venture.answer import MAX_HAND, MAX_PILE
from ludosheet.workbooks.books.venture.formulas import DeckCards
from ludosheet.workbooks.definition.formulas import F
from ludosheet.workbooks.definition.model import Block, Note, Sheet
from ludosheet.workbooks.definition.tables import Column, Grid, Table

_FINE = "0.0000"
_MAX_TREASURES = 4 * MAX_PILE


def mean_treasure(cards: DeckCards, model: str) -> F:
    basics = f"({cards.coppers}+{cards.silvers}+{cards.golds})"
    plain = f"({cards.coppers}+2*{cards.silvers}+3*{cards.golds})/{basics}"
    exact = f"{cards.ventures}/({basics}+1)"
    estimate = f"INDEX(harmonic.sum,{basics}+{cards.ventures})-INDEX(harmonic.sum,{basics})"
    by_model = {'"exact"': exact, '"recurrence"': estimate}
    gain = by_model.get(model, f'IF({model}="exact",{exact},{estimate})')
    return F(f"({plain}+{gain})")


def ways(of: object, chosen: object) -> str:
    """COMBIN, but 0 where it would be an error."""
    return f"IF(OR({chosen}<0,{chosen}>{of}),0,COMBIN({of},{chosen}))"


class Decks:
    """Each deck that is asked about gets a row."""

    def __init__(self) -> None:
        self._rows: list[tuple[str, DeckCards]] = []

    def mean_coins(self, cards: DeckCards) -> F:
        return F(f"decks.mean[{self._first_row([cards])}]")

    def held(self, cards: DeckCards) -> Callable[[int], str]:
        """The chance that a hand holds a number of treasures."""
        row = self._first_row([cards])
        return lambda count: f"held[{row},{count}]"

    def best_split(self, buys: str, goal: str) -> tuple[F, F]:
        most = min(int(buys), VENTURES_IN_SUPPLY) if buys.isdigit() else VENTURES_IN_SUPPLY
        counts = [f"MIN({n},{buys})" for n in range(most, -1, -1)]  # the fewest Golds first
        first = self._first_row([DeckCards(n, f"{buys}-{n}") for n in counts], f"Split of {buys}")
        rows = f"[{first}:{first + most}]"
        key = "mean" if goal == "mean" else "estimate"
        ranked = f"decks.rounded_{key}{rows}"
        golds = f"INDEX(decks.golds{rows},MATCH(MAX({ranked}),{ranked},0))"
        return F(golds), F(f"MAX(decks.{key}{rows})")

    def sheet(self) -> Sheet:
        def counted(key: str) -> Column:
            return Column(key, key.title(), values=[F(getattr(x, key)) for _, x in self._rows])

        cards = DeckCards("[ventures]", "[golds]", "[coppers]")
        each = "[coins]/MAX([basics],1)+[ventures]/([basics]+1)"
        few = "SUMPRODUCT(held[[#],:]*counts[1,:]*(counts[1,:]<=[basics]))"
        many = "SUMPRODUCT(held[[#],:]*(counts[1,:]>[basics]))"
        estimate = mean_treasure(cards, '"recurrence"')
        columns = [
            Column("row", "Row", formula=F("[#]")),
            Column("purpose", "For", values=[purpose for purpose, _ in self._rows], width=18),
            *map(counted, ("ventures", "golds", "coppers")),
            Column("basics", "Basic treasures, B", formula=F("[golds]+silvers+[coppers]")),
            Column("coins", "Their coins, T", formula=F("3*[golds]+2*silvers+[coppers]")),
            Column("drawn", "Cards drawn", formula=F("MIN(hand,[basics]+[ventures]+others)")),
            Column(
                "estimate", "Treasure: estimate", _FINE, formula=F(f"IF([basics]=0,0,{estimate})")
            ),
            Column("each", "Treasure: real rule", _FINE, formula=F(each)),
            Column(
                "mean",
                "Mean coins a hand",
                _FINE,
                formula=F(f"[each]*{few}+([coins]+[ventures])*{many}"),
            ),
            *(
                Column(
                    f"rounded_{key}",
                    f"{key.title()}, rounded for ties",
                    _FINE,
                    formula=F(f"ROUND([{key}],11)"),
                )
                for key in ("estimate", "mean")
            ),
        ]
        rule = (
            "With n Ventures, each treasure in a hand brings T ÷ B + n ÷ (B + 1) coins on average. "
            "A hand with more than B treasures plays the whole deck, for T + n. The estimate is "
            "T ÷ B + H(B + n) − H(B), where H(k) is 1 + 1/2 + … + 1/k."
        )
        harmonic = [
            Column("k", "k", formula=F("[k-1]+1")),
            Column("sum", "H(k)", _FINE, formula=F("[sum-1]+1/[k]")),
        ]
        held, rows = range(MAX_HAND + 1), range(1, len(self._rows) + 1)
        blocks: list[Block] = [
            Note(rule),
            Table("decks", columns),
            Note("The hypergeometric chance that a hand from each of those decks has t treasures."),
            Grid("counts", range(1, 2), held, lambda _, t: t, corner="Row", header="t = {}"),
            Grid("held", rows, held, _held, corner="Row", header="t = {}", format="0.00%"),
            Table("harmonic", harmonic, rows=_MAX_TREASURES),
        ]
        return Sheet("Decks", "The mean hand of each deck", blocks, workings=True)

    def _first_row(self, decks: list[DeckCards], purpose: str = "Your deck, varied") -> int:
        rows = [("Your deck" if cards == DeckCards() else purpose, cards) for cards in decks]
        if rows[0] not in self._rows:
            self._rows += rows
        return self._rows.index(rows[0]) + 1


def _held(row: int, count: int) -> F:
    treasures, drawn = f"(decks.basics[{row}]+decks.ventures[{row}])", f"decks.drawn[{row}]"
    hands = f"{ways(treasures, count)}*{ways('others', f'{drawn}-{count}')}"
    return F(f"{hands}/COMBIN({treasures}+others,{drawn})")
