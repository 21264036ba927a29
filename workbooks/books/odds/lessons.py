"""Three things that hold for every rate: no memory, the 63%, and the rule of thumb's error."""

from ludosheet.workbooks.books.odds.answer import TARGET
from ludosheet.workbooks.books.odds.formulas import CURVE_STEPS, LEVELS, Formulas
from ludosheet.workbooks.definition.charts import Chart, Series, chance_curves
from ludosheet.workbooks.definition.formats import DECIMAL, ONE_IN, PERCENT, SHARE, WHOLE
from ludosheet.workbooks.definition.formulas import F
from ludosheet.workbooks.definition.model import Block, Figure, Note, Section, Sheet
from ludosheet.workbooks.definition.sentences import say, when
from ludosheet.workbooks.definition.tables import Column, Table

_DICE = [6, 8, 10, 12, 20, 100]
_LEVELS = [50, 90, 99]


def sheet(formulas: Formulas) -> Sheet:
    sections = [_streaks(formulas), _average(formulas), _rule_of_thumb(formulas)]
    return Sheet("Lessons", "Three things that hold for every drop", sections)


def workings(formulas: Formulas) -> Table:
    thumb = formulas.thumb("rate", "[rolls]", "copies")
    columns = [
        Column("rolls", "Rolls", WHOLE, formula=F("([#]-1)*step")),
        Column("chance", "Rule of thumb", PERCENT, formula=thumb, lifted=True),
    ]
    return Table("rough", columns, rows=1 + CURVE_STEPS)


def _rule_of_thumb(formulas: Formulas) -> Section:
    columns = [Column("faces", "Die", '"d"0', values=_DICE)]
    for level in _LEVELS:
        exact = formulas.rolls_for_one("1/[faces]", str(level / 100))
        thumb = formulas.thumb_for_one("1/[faces]", str(level / 100))
        columns += [
            Column(
                f"exact_{level}",
                f"{level}%: exact",
                WHOLE,
                formula=exact,
                lifted=True,
                mark=F("TRUE"),
            ),
            Column(
                f"thumb_{level}", f"{level}%: rule of thumb", DECIMAL, formula=thumb, lifted=True
            ),
        ]
    sentence = say(
        "To be 99% sure of a six takes {INDEX(dice.exact_99,1)} rolls of a d6, where the widely "
        "copied table says {INDEX(dice.thumb_99,1):2}."
    )
    why = (
        "That table uses the rule of thumb, −ln(1 − target) ÷ rate, which treats rolls as a steady "
        "trickle. Rounded up, it never asks for too few rolls, but at 99% it asks for two or "
        "three more than are needed."
    )
    yours = [
        Column("level", "Target for your drop", TARGET, values=LEVELS),
        Column("exact", "Exact", WHOLE, formula=F("targets.needed[[#]]"), mark=F("TRUE")),
        Column("thumb", "Rule of thumb", DECIMAL, formula=formulas.thumb_needed, lifted=True),
    ]
    series = [
        Series("curve.chance", name="Exact"),
        Series("rough.chance", "dashed", x="rough.rolls", colour=3),
    ]
    blocks: list[Block] = [
        Note(sentence, "answer"),
        Table("dice", columns),
        Note(why),
        Table("thumbs", yours),
        chance_curves("Your drop, by each method", "curve.rolls", series, "Rolls", "Chance"),
    ]
    return Section("Where the rule of thumb is wrong", blocks)


def _average(formulas: Formulas) -> Section:
    one_in = [
        Column("n", "Rate", '"1 in "#,##0', values=[2, 3, 6, 10, 20, 100, 1000, 10**6], width=16),
        Column("rolls", "Rolls", WHOLE, formula=F("[n]")),
        Column(
            "chance",
            "Chance of success",
            "0.000%",
            formula=formulas.once("1/[n]", "[n]"),
            lifted=True,
        ),
    ]
    curves = [
        Column("times", "Rolls × rate", "0.0", formula=F("([#]-1)/2")),
        *(
            Column(
                f"in_{n}",
                f"1 in {n}",
                SHARE,
                formula=formulas.once(f"1/{n}", f"[times]*{n}"),
                lifted=True,
            )
            for n in (2, 6, 20)
        ),
        Column(
            "limit", "Very rare", SHARE, formula=formulas.thumb("1", "[times]", "1"), lifted=True
        ),
    ]
    sentence = say(
        "A 1 in 100 drop is far from certain in 100 rolls. The rarer the drop, the closer that "
        "chance comes to 1 − 1/e, or {scaled.limit[3]:percent}."
    )
    chart = Chart(
        "Measured in average waits, all rare drops follow one curve",
        "scaled.times",
        [
            *(Series(f"scaled.{column.key}") for column in curves[1:-1]),
            Series("scaled.limit", "dashed"),
        ],
        x_title="Rolls × rate",
        y_title="Chance of success",
        x_range=(0, 4),
        y_range=(0, 1),
        numeric_x=True,
    )
    blocks: list[Block] = [
        Note(sentence, "answer"),
        Table("one_in", one_in),
        chart,
        Table("scaled", curves, rows=9),
    ]
    return Section("Why 1 in N is only 63% in N rolls", blocks)


def _streaks(formulas: Formulas) -> Section:
    before, after = formulas.once("rate", "[failures]"), formulas.once("rate", "[failures]+stretch")
    columns = [
        Column("failures", "Failures so far", WHOLE, formula=F("[#]*stretch")),
        Column(
            "waiting", "Players who go that dry", "0.00%", formula=F(f"1-{before}"), lifted=True
        ),
        Column("odds", "That is", ONE_IN, formula=F("1/[waiting]")),
        Column(
            "next",
            "Players who succeed in the next stretch",
            "0.00%",
            formula=F(f"{after}-{before}"),
            lifted=True,
        ),
        Column(
            "share",
            "Their share of those still waiting",
            PERCENT,
            formula=F("[next]/[waiting]"),
            mark=F("TRUE"),
        ),
    ]
    sentence = say(
        "However long you have failed, your chance of a success in the next {rolls} is still "
        "{INDEX(streaks.share,1):percent}.",
        rolls=when("stretch=1", "roll", "{stretch:# roll}"),
    )
    why = (
        "A long run of failures is rare, but only before it starts. The dice remember nothing, so "
        "those who are still waiting succeed at the same pace as those who have just begun. No "
        "success is ever due, unless the game has pity."
    )
    blocks: list[Block] = [
        Note(sentence, "answer"),
        Note(why),
        Figure("Rolls in a stretch", formulas.rolls_for_one("rate", "0.5"), WHOLE, name="stretch"),
        Table("streaks", columns, rows=6),
    ]
    unless = when("rate>0.9", "At a rate above 90%, runs of failures are too rare to show.")
    return Section("Why a dry streak changes nothing", blocks, unless=unless)
