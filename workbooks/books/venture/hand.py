"""The coins of one hand."""

from dataclasses import replace

from ludosheet.workbooks.books.venture.formulas import TOTALS, DeckCards, Formulas
from ludosheet.workbooks.books.venture.pieces import PROVINCE_COST
from ludosheet.workbooks.definition.charts import Chart, Series
from ludosheet.workbooks.definition.formats import DECIMAL
from ludosheet.workbooks.definition.formulas import F
from ludosheet.workbooks.definition.model import Block, Figure, Note, Sheet
from ludosheet.workbooks.definition.sentences import percent, when
from ludosheet.workbooks.definition.tables import Column, Table

_LIVE_ROWS = 26  # five Golds and ten Ventures make 25 coins
_IF_POSSIBLE = '[=0]"";[<0.00005]"<0.01%";0.00%'


def sheet(live: bool, formulas: Formulas) -> Sheet:
    figures = [
        Figure("Mean coins", formulas.mean_coins(DeckCards()), DECIMAL, name="mean_coins"),
        Figure("Most coins", formulas.most_coins, name="most_coins"),
        Figure(
            f"Chance of {PROVINCE_COST} or more",
            formulas.at_least(str(PROVINCE_COST)),
            "0.00%",
            name="province_chance",
        ),
    ]
    if live:  # a live chart cannot grow, so there a row may have to cover several totals
        step = F(f"ROUNDUP((most_coins+1)/{_LIVE_ROWS},0)")
        figures.append(Figure("Totals in a row", step, name="coins_a_row"))
    sentence = when(
        f"most_coins<{PROVINCE_COST}",
        "No hand from this deck can buy a Province.",
        "A hand makes the {cost} coins for a Province {chance} of the time.",
        cost=PROVINCE_COST,
        chance=percent("province_chance", certain=f"{formulas.least_coins}>={PROVINCE_COST}"),
    )
    chart = Chart(
        "Coins in a hand from a freshly shuffled deck",
        "totals.coins",
        [Series("totals.chance", "bars")],
        x_title="Coins",
        y_title="Chance",
        size_cm=(18, 7),
    )
    blocks: list[Block] = [Note(sentence, "answer"), *figures, chart, _totals(live, formulas)]
    return Sheet("Hand", "What one hand makes", blocks)


def _totals(live: bool, formulas: Formulas) -> Table:
    coins, chance = Column("coins", "Coins"), Column("chance", "Chance", "0.00%")
    at_least = Column("at_least", "At least", "0.00%", mark=F(f"[coins]={PROVINCE_COST}"))
    if not live:
        return Table("totals", [coins, chance, at_least], call=TOTALS)
    columns = [
        replace(coins, formula=F("([#]-1)*coins_a_row")),
        # Nothing lies past the last row.
        replace(chance, format=_IF_POSSIBLE, formula=F("[at_least]-[at_least+1]")),
        replace(at_least, format=_IF_POSSIBLE, formula=formulas.at_least("[coins]"), lifted=True),
    ]
    return Table("totals", columns, rows=_LIVE_ROWS)
