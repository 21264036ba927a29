"""The mean treasure by Ventures and Golds, and how far the estimate is from the truth."""

from typing import get_args

from ludosheet.core.venture.worth import VENTURES_IN_SUPPLY, Model
from ludosheet.workbooks.books.venture.formulas import ONE_OR_MORE, DeckCards, Formulas
from ludosheet.workbooks.books.venture.pieces import NO_BASICS, needs_basics
from ludosheet.workbooks.definition.charts import Chart, Series
from ludosheet.workbooks.definition.formats import DECIMAL, OneOf
from ludosheet.workbooks.definition.formulas import F, quoted
from ludosheet.workbooks.definition.model import Block, Input, Note, Section, Sheet
from ludosheet.workbooks.definition.sentences import say, when
from ludosheet.workbooks.definition.tables import Column, Table
from ludosheet.workbooks.questions.account import counted

_SIDE = VENTURES_IN_SUPPLY + 1
_CHARTED_GOLDS = (0, 1, 2, 4, 10)
_WHAT = 'Mean coins of a treasure, by the {IF(model="exact","real rule","published estimate")}'
MODEL_PROBLEM = when(
    'OR(model="recurrence",model="exact")', "", "Sheet Treasure, Model: pick recurrence or exact."
)


def sheet(model: Model, formulas: Formulas) -> Sheet:
    hint = "“exact” is the real rule, and “recurrence” the published estimate."
    note = Note(say(_WHAT + ", with {coppers:# Copper} and {silvers:# Silver}."))
    unless = when(
        "coppers+silvers=0",
        "This is left out: with no Copper or Silver, the column for no Golds has "
        "nothing for a Venture to find.",
    )
    trashed = [
        Section(
            f"With {counted(count, 'Copper')} and no Silvers",
            _heat_map(f"coppers_{count}", DeckCards(coppers=str(count), silvers="0"), formulas),
        )
        for count in (7, 3, 1)
    ]
    blocks: list[Block] = [
        Input("model", "Model", model, valid=OneOf(get_args(Model)), hint=hint),
        Section("In your deck", [note, *_heat_map("own", DeckCards(), formulas)], unless=unless),
        *trashed,
    ]
    return Sheet("Treasure", "The mean treasure, by Ventures and Golds", blocks)


def estimate_sheet(live: bool, formulas: Formulas) -> Sheet:
    lesson = (
        "The estimate runs low while there is treasure to find, since it never revalues the "
        "earlier Ventures. It runs high in a thin deck, where Ventures dig and find nothing."
    )
    how = (
        "The estimate of a hand is its mean number of treasures times the estimated mean treasure. "
        "Errors of over 10% are marked."
    )
    blocks: list[Block] = [
        Note(lesson, "answer"),
        Note(_published(formulas), name="published"),
        Note(how),
        Section(
            "Your deck, with more and more Ventures",
            [_compared("ventures", range(_SIDE), formulas)],
            unless=needs_basics("coppers+silvers+golds"),
        ),
        Section(
            "Your deck, with fewer and fewer Coppers",
            [_compared("coppers", range(7, 0, -1), formulas)],
        ),
    ]
    return Sheet("Estimate", "The published estimate beside the truth", blocks, hidden=live)


def _published(formulas: Formulas) -> F:
    sentence = say(
        "The published estimate puts {which} Venture at {value:2} coins and the mean treasure at "
        "{guess:2}, where the real rule gives {real:2}. Both take it that a Venture has the rest "
        "of the deck to dig in.",
        which=when("ventures>1", "the last", "the"),
        value=formulas.last_venture(ONE_OR_MORE, '"recurrence"'),
        guess=formulas.mean_treasure(DeckCards(), '"recurrence"'),
        real=formulas.mean_treasure(DeckCards(), '"exact"'),
    )
    return when(NO_BASICS, "", sentence)


def _heat_map(name: str, cards: DeckCards, formulas: Formulas) -> list[Block]:
    call = formulas.mean_table(_SIDE, cards)

    def column(golds: int) -> Column:
        deck = cards._replace(ventures="[ventures]", golds=str(golds))
        formula = None if call else formulas.mean_treasure(deck, "model")
        return Column(
            f"golds_{golds}", f"{golds} Gold{'s' * (golds != 1)}", DECIMAL, formula=formula
        )

    columns = [Column("ventures", "Ventures", formula=F("[#]-1")), *map(column, range(_SIDE))]
    heat = f"golds_0:golds_{_SIDE - 1}"
    chart = Chart(
        "Mean treasure, by Ventures and Golds",
        f"{name}.ventures",
        [Series(f"{name}.golds_{n}") for n in _CHARTED_GOLDS],
        x_title="Ventures",
        y_title="Mean coins of a treasure",
        y_format="0.0",
        y_range=(1, None),
        size_cm=(22, 6.3),
    )
    return [Table(name, columns, call=call, call_has_header=False, rows=_SIDE, heat=heat), chart]


def _compared(pile: str, counts: range, formulas: Formulas) -> Table:
    def deck(count: object) -> DeckCards:
        return DeckCards(**{pile: str(count)})

    def treasure(key: str, header: str, model: str) -> Column:
        formula = formulas.mean_treasure(deck("[count]"), quoted(model))
        return Column(key, f"Treasure: {header}", DECIMAL, formula=formula, lifted=True)

    treasures = f"({'+'.join(deck('[count]'))})"
    held = f"{treasures}*MIN(1,hand/({treasures}+others))"
    real = [formulas.mean_coins(deck(count)) for count in counts]
    columns = [
        Column("count", pile.title(), values=counts),
        treasure("mean", "estimate", "recurrence"),
        treasure("exact", "real rule", "exact"),
        Column("guess", "Hand: estimate", DECIMAL, formula=F(f"[mean]*{held}")),
        Column("real", "Hand: real rule", DECIMAL, values=real),
        Column(
            "error",
            "Error of the estimate",
            "+0%;-0%;0%",
            formula=F("ROUND([guess]/[real]-1,12)"),
            mark=F("ABS([error])>0.1"),
        ),
    ]
    return Table(f"by_{pile}", columns)
