"""An upgrade ladder in built-in formulas: each level may rise, stay, fall or break.

levels  the user's table, its check, and the mean of each level's climb
tries   the chance within a number of tries
"""

from ludosheet.workbooks.books.chain.pieces import AMOUNT, TARGETS, amount
from ludosheet.workbooks.books.chain.portable import levels, tries
from ludosheet.workbooks.definition.charts import Series, chance_curves
from ludosheet.workbooks.definition.checks import out_of_range
from ludosheet.workbooks.definition.formats import PERCENT, WHOLE, Between
from ludosheet.workbooks.definition.formulas import F
from ludosheet.workbooks.definition.model import (
    Block,
    Book,
    Check,
    Figure,
    Input,
    KeyFigure,
    Note,
    Section,
    Sheet,
)
from ludosheet.workbooks.definition.sentences import percent_or_one_in, say, when
from ludosheet.workbooks.definition.tables import Column, Table

_METHOD = [
    "Each try costs its level's price. The item then rises a level, stays, falls a level, or "
    "breaks. After a break you pay for that too, and go on from the level that you gave.",
    "The mean climb from a level to the next is one try, plus the climb back after each fall or "
    "break, over the chance to rise. The mean to the goal is the sum of those climbs.",
    "The chance within some tries comes from the table of one try, multiplied by itself to give 2, "
    "4, 8 tries and so on. Nothing is simulated.",
]
_LIMITS = [
    f"A ladder has up to {levels.MOST} levels, and chances are followed for {tries.MOST:,} tries. "
    "A fall is of one level. The chances depend only on the level, so there is no pity."
]
_LACKS = (
    "It has no choices such as a protection item, no pity, and no chance within a budget of money. "
    "A table of rules can state all of those, and battles and boards too."
)


def template() -> Book:
    sheets = [_answer(), _chances(), levels.sheet(), *tries.sheets()]
    return Book("chain", sheets, method=_METHOD, limits=_LIMITS, portable=True, lacks=_LACKS)


def _answer() -> Sheet:
    level = Between(0, levels.HIGHEST, whole=True)
    inputs = [
        Input("start", "Level now", 0, valid=level),
        Input("goal", "Level wanted", 5, valid=level),
        Input("tries", "Tries", 20, valid=Between(0, tries.MOST, whole=True)),
        Input("restart", "Level after a break", 0, valid=level),
        Input("break_cost", "Cost of a break", None, valid=Between(0, 1e15), optional=True),
    ]
    grid = levels.grid()
    breaks = when(
        "mean_breaks>0",
        " It breaks {breaks} times on average, and each break costs {cost} and leads to level "
        "{restart}.",
        breaks=amount("mean_breaks"),
        cost=amount("SUM(break_cost)"),
    )
    is_sure = "AND(tries>=goal-start,mean_tries=goal-start)"
    sentence = say(
        "From level {start} to {goal} takes {mean} tries and costs {cost} on average. Within "
        "{tries:# try/tries}, the chance is {chance}.{breaks}",
        mean=amount("mean_tries"),
        cost=amount("mean_cost"),
        chance=percent_or_one_in("chance", is_sure, "tries<goal-start"),
        breaks=breaks,
    )
    blocks: list[Block] = [
        *inputs,
        KeyFigure("Mean tries", amount("mean_tries"), name="key_figure"),
        Note(sentence, "answer", name="answer", lines=6),
        Check([*map(out_of_range, inputs), *levels.problems(grid)]),
        Section(
            "A try at each level", [Note("A blank Stay is what the rest leave.", "muted"), grid]
        ),
    ]
    return Sheet("Ladder", "What does the upgrade take?", blocks, phone_columns=6)


def _chances() -> Sheet:
    def mean(label: str, key: str) -> Figure:
        total = f"SUMPRODUCT((climbs.level>=start)*climbs.{key})"
        return Figure(label, F(total), AMOUNT, name=f"mean_{key}")

    needed = [
        Column("target", "Chance", "0%", values=TARGETS),
        Column("tries", "Tries needed", WHOLE, formula=tries.needed),
    ]
    curve = [
        Column("tries", "Tries", WHOLE, formula=F("[#]*stride")),
        Column("chance", "Chance", PERCENT, formula=tries.on_the_curve),
    ]
    series = [Series("curve.chance")]
    blocks: list[Block] = [
        mean("Mean tries", "tries"),
        mean("Mean cost", "cost"),
        mean("Mean breaks", "breaks"),
        Figure("Chance within your tries", tries.CHANCE, "0.000%", name="chance"),
        Table("needed", needed),
        chance_curves(
            "The chance by tries",
            "curve.tries",
            series,
            "Tries",
            "Chance of the level",
            legend=False,
            size_cm=(15, 8),
        ),
        Table("curve", curve, rows=tries.POINTS + 1, first_row=0),
    ]
    return Sheet("Chances", "The chance by tries", blocks)
