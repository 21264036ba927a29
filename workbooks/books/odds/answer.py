"""The answer for one rate, and its curve."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from ludosheet.workbooks import wording
from ludosheet.workbooks.books.odds import rates
from ludosheet.workbooks.books.odds.rates import LEAST_RATE, SHOWN_RATE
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
_CURVE_STEPS = 26  # a d6 reaches 99% in that many, so it has a row for each roll
_TARGET = "0.0###%"
_HOW_TO_TYPE = "Type 1/6 or 0.6%. Either shows as a fraction."


class Question(NamedTuple):
    """With no rate, it is about the rarest item of the loot."""

    rate: float | None
    target: float
    copies: int
    rolls: int | None


def sheet(question: Question, more_problems: Sequence[F], live: bool) -> Sheet:
    with_rolls = live or question.rolls is not None
    inputs, problems = _inputs(question, live, with_rolls)
    blocks: list[Block] = [
        Note(_answer(), "answer", name="answer"),
        Note(_advice(with_rolls), name="advice"),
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


def _rate(rate: float | None, live: bool) -> tuple[Block, list[F]]:
    """Its cell, and what can be wrong with it."""
    if rate is None:
        return Figure("Rate of the rarest item", F("MIN(runs.each)"), SHOWN_RATE, name="rate"), []
    format, hint = (TYPED_RATE, _HOW_TO_TYPE) if live else (SHOWN_RATE, "")
    cell = Input("rate", "Rate", rate, format=format, valid=Between(LEAST_RATE, 1), hint=hint)
    cure = f"Rate: give a chance from {LEAST_RATE:G} to 100%, such as 1/6 or 0.6%."
    return cell, [_unless_between("rate", f"rate>={LEAST_RATE:G},rate<=1", cure)]


def _inputs(question: Question, live: bool, with_rolls: bool) -> tuple[list[Block], list[F]]:
    rate, problems = _rate(question.rate, live)
    target = Input("target", "Your target", question.target, format=_TARGET, valid=Between(0, 1))
    copies = Input("copies", "Copies wanted", question.copies, valid=Between(1, 10_000, whole=True))
    cure = "Your target: give a chance above 0 and below 100%, such as 95%."
    problems += [_unless_between("target", "target>0,target<1", cure), out_of_range(copies)]
    blocks = [rate, target, copies]
    if with_rolls:
        valid = Between(0, 1e12, whole=True)
        rolls = Input("rolls", "Rolls you can make", question.rolls, format=WHOLE, valid=valid)
        chance = F('IF(rolls="","",CUMPROB(rate,rolls,copies))')
        blocks += [rolls, Figure("Your chance in those", chance, "0.00%", name="chance")]
        problems.append(F(f'IF(rolls="","",{out_of_range(rolls)})'))
    mean = Figure("Mean rolls needed", F("copies/rate"), DECIMAL, name="mean_rolls")
    return [*blocks, mean], problems


def _unless_between(name: str, bounds: str, message: str) -> F:
    return F(f'IF(ISNUMBER({name}),IF(AND({bounds}),"","{message}"),"{message}")')


def _answer() -> F:
    half, most, nearly_all = (f"INDEX(targets.needed,{row})" for row in (1, 2, 3))
    return F(
        f'"At a rate of "&{rates.rate("rate")}&", you have a 50% chance of "'
        f'&IF(copies=1,"success",{wording.whole("copies")}&" copies")'
        f'&" within "&{wording.counted(half, "roll")}&", 90% within "&{wording.whole(most)}'
        f'&" and 99% within "&{wording.whole(nearly_all)}&"."'
    )


def _advice(with_rolls: bool) -> F:
    needed = wording.counted("INDEX(targets.needed,4)", "roll")
    advice = f'"For your target of "&{rates.as_typed("target")}&", allow "&{needed}&"."'
    if not with_rolls:
        return F(advice)
    rolls = wording.counted("rolls", "roll")
    chance = f'IF(AND(rate=1,rolls>=copies),"100%",{wording.percent("chance")})'
    return F(f'{advice}&IF(rolls="",""," With "&{rolls}&", your chance is "&{chance}&".")')


def _targets() -> Table:
    columns = [
        Column("level", "Target", _TARGET, values=[0.5, 0.9, 0.99, F("target")]),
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
