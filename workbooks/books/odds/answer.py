"""The answer for one rate, and its curve."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from ludosheet.workbooks.books.odds import wording
from ludosheet.workbooks.books.odds.wording import LEAST_RATE, SHOWN_RATE
from ludosheet.workbooks.checks import out_of_range
from ludosheet.workbooks.model import (
    DECIMAL,
    PERCENT,
    TYPED_RATE,
    WHOLE,
    Between,
    Block,
    Chart,
    Check,
    Column,
    F,
    Figure,
    Input,
    Note,
    Series,
    Sheet,
    Table,
)

SUMMARY = [F("answer"), F("advice")]
_CURVE_STEPS = 26


class Question(NamedTuple):
    """With no rate, it is about the rarest item of the loot."""

    rate: float | None
    target: float
    copies: int
    rolls: int | None


def sheet(question: Question, more_problems: Sequence[F], live: bool) -> Sheet:
    inputs, problems = _inputs(question, live)
    blocks: list[Block] = [
        Note(_answer(), "answer", name="answer"),
        Note(_advice(), name="advice"),
        *inputs,
        Check([*problems, *more_problems]),
        _targets(),
        Chart(
            "The chance of success, roll by roll",
            "curve.rolls",
            [Series("curve.chance"), Series("curve.thumb", "dashed", colour=3)],
            x_title="Rolls",
            y_title="Chance of success",
            x_format=WHOLE,
            y_format="0%",
            x_range=(0, None),
            y_range=(0, 1),
            numeric_x=True,
        ),
    ]
    return Sheet("Odds", "How many rolls will it take?", blocks)


def curve_sheet(live: bool) -> Sheet:
    last = "CUMPROB_ROLLS(rate,0.99,copies)"
    columns = [
        Column("rolls", "By roll", WHOLE, formula=F("([#]-1)*step")),
        Column(
            "new",
            "Players who just succeeded",
            "0.0",
            formula=F("100*(CUMPROB(rate,[rolls],copies)-CUMPROB(rate,[rolls]-step,copies))"),
        ),
        Column(
            "waiting",
            "Players still waiting",
            "0.0",
            formula=F("100*(1-CUMPROB(rate,[rolls],copies))"),
        ),
        Column(
            "chance", "Exact chance", PERCENT, width=14, formula=F("CUMPROB(rate,[rolls],copies)")
        ),
        Column(
            "thumb",
            "Rule of thumb",
            PERCENT,
            formula=F('CUMPROB(rate,[rolls],copies,"continuous")'),
        ),
    ]
    # A live chart cannot shrink with its table, so there the table keeps its length.
    rows = 1 + _CURVE_STEPS if live else F(f"1+MAX(5,ROUNDUP({last}/step,0))")
    half = "CUMPROB_ROLLS(rate,0.5,copies)"
    sentence = F(
        '"On average, of 100 players who roll until they succeed, the lucky half are done by roll "'
        f'&{wording.whole(half)}&", and all but one by roll "&{wording.whole(last)}&"."'
    )
    blocks: list[Block] = [
        Note(sentence, "answer"),
        Chart(
            "When each of 100 players succeeds",
            "curve.rolls",
            [Series("curve.new", "bars")],
            x_title="By roll",
            y_title="Players who just succeeded",
            x_format=WHOLE,
            y_format="0",
            y_range=(0, None),
            size_cm=(18, 6.3),
        ),
        Figure("Rolls a row", F(f"ROUNDUP({last}/{_CURVE_STEPS},0)"), WHOLE, name="step"),
        Table("curve", columns, rows=rows),
    ]
    return Sheet("Players", "100 players, roll by roll", blocks)


def findings(question: Question) -> dict[str, Any]:
    levels = {"50": "0.5", "90": "0.9", "99": "0.99", "target": "target"}
    return {
        "rate": F("rate"),
        "copies": F("copies"),
        "target": F("target"),
        "mean_rolls": F("mean_rolls"),
        **{f"rolls_for_{key}": F(f"CUMPROB_ROLLS(rate,{x},copies)") for key, x in levels.items()},
        "rolls": question.rolls,
        "chance": None if question.rolls is None else F("chance"),
    }


def _inputs(question: Question, live: bool) -> tuple[list[Block], list[F]]:
    rate = Input(
        "rate",
        "Rate",
        question.rate,
        format=TYPED_RATE if live else SHOWN_RATE,
        valid=Between(LEAST_RATE, 1),
        hint="Type 1/6 or 0.6%. Either shows as a fraction." if live else "",
    )
    target = Input(
        "target",
        "Your target",
        question.target,
        format="0.0###%",
        valid=Between(0, 1),
        hint="How sure you want to be.",
    )
    copies = Input(
        "copies",
        "Copies wanted",
        question.copies,
        format=WHOLE,
        valid=Between(1, 10_000, whole=True),
    )
    rolls = Input(
        "rolls",
        "Rolls you can make",
        question.rolls,
        format=WHOLE,
        valid=Between(0, 1e12, whole=True),
        hint="It may stay blank." if live else "",
    )
    problems = [
        _unless_between(
            "target",
            "target>0,target<1",
            "Your target: give a chance above 0 and below 100%, such as 95%.",
        ),
        out_of_range(copies),
        F(f'IF(rolls="","",{out_of_range(rolls)})'),
    ]
    shown: list[Block] = [rate, target, copies, rolls]
    if question.rate is None:
        shown[0] = Figure("Rate of the rarest item", F("MIN(runs.each)"), SHOWN_RATE, name="rate")
    else:
        cure = f"Rate: give a chance from {LEAST_RATE:G} to 100%, such as 1/6 or 0.6%."
        problems.insert(0, _unless_between("rate", f"rate>={LEAST_RATE:G},rate<=1", cure))
    chance = F('IF(rolls="","",CUMPROB(rate,rolls,copies))')
    figures = [
        Figure("Your chance in those", chance, "0.00%", name="chance"),
        Figure("Mean rolls needed", F("copies/rate"), DECIMAL, name="mean_rolls"),
    ]
    return [*shown, *figures], problems


def _unless_between(name: str, bounds: str, message: str) -> F:
    return F(f'IF(ISNUMBER({name}),IF(AND({bounds}),"","{message}"),"{message}")')


def _answer() -> F:
    half, most, nearly_all = (f"INDEX(targets.needed,{row})" for row in (1, 2, 3))
    return F(
        f'"At a rate of "&{wording.rate("rate")}&", you have a 50% chance of "'
        f'&IF(copies=1,"success",{wording.whole("copies")}&" copies")'
        f'&" within "&{wording.counted(half, "roll")}&", 90% within "&{wording.whole(most)}'
        f'&" and 99% within "&{wording.whole(nearly_all)}&"."'
    )


def _advice() -> F:
    needed = wording.counted("INDEX(targets.needed,4)", "roll")
    chance = f'IF(AND(rate=1,rolls>=copies),"100%",{wording.chance("chance")})'
    return F(
        f'"For your target of "&{wording.as_typed("target")}&", allow "&{needed}&"."'
        f'&IF(rolls="",""," With "&{wording.counted("rolls", "roll")}&", your chance is "'
        f'&{chance}&".")'
    )


def _targets() -> Table:
    columns = [
        Column("level", "Target", "0.0###%", values=[0.5, 0.9, 0.99, F("target")]),
        Column(
            "needed",
            "Rolls needed",
            WHOLE,
            formula=F("CUMPROB_ROLLS(rate,[level],copies)"),
            mark=F("[#]=4"),
        ),
        Column("reached", "Chance by then", "0.00%", formula=F("CUMPROB(rate,[needed],copies)")),
        Column(
            "thumb",
            "Rolls by the rule of thumb",
            DECIMAL,
            formula=F('CUMPROB_ROLLS(rate,[level],copies,"continuous")'),
        ),
    ]
    return Table("targets", columns)
