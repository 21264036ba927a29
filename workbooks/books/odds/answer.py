"""The answer for one rate, and its curve."""

from collections.abc import Sequence
from typing import Any

from ludosheet.workbooks.books.odds import rates
from ludosheet.workbooks.books.odds.formulas import CURVE_STEPS, LEVELS, Formulas
from ludosheet.workbooks.books.odds.rates import HOW_TO_TYPE, SHOWN_RATE, TYPED_RATE
from ludosheet.workbooks.definition.charts import Chart, Series, chance_curves
from ludosheet.workbooks.definition.checks import holds_a_date, out_of_range, unless_number
from ludosheet.workbooks.definition.formats import DECIMAL, WHOLE, Between
from ludosheet.workbooks.definition.formulas import F
from ludosheet.workbooks.definition.model import Block, Check, Figure, Input, KeyFigure, Note, Sheet
from ludosheet.workbooks.definition.sentences import one_in, percent_or_one_in, say, when
from ludosheet.workbooks.definition.tables import Column, Table
from ludosheet.workbooks.questions.odds import MIN_RATE, OddsQuestion

SUMMARY = [F("answer"), F("advice")]
TARGET = "0.0###%"
_FROM_NONE = '[=0]0%;[>=0.9995]">99.9%";0.0%'
_IS_CERTAIN = "AND(rate=1,rolls>=copies)"
_CHANCE = percent_or_one_in("chance", _IS_CERTAIN, "rolls<copies")
_GOAL = when("copies=1", "success", "{copies:0} copies")


def sheet(question: OddsQuestion, more: Sequence[F], live: bool, formulas: Formulas) -> Sheet:
    """`more` are further problems for its check."""
    inputs, problems = _inputs(question, live)

    def either(with_rolls: str | F, without: str | F) -> F:
        if live:
            return when('rolls=""', without, with_rolls)
        chosen = without if question.rolls is None else with_rolls
        return chosen if isinstance(chosen, F) else say(chosen)

    for_target = "{targets.needed[4]:# roll}"
    allow = f" For your target of {{target:typed}}, allow {for_target}."
    with_rolls = say(
        "At a rate of {rate:rate}, your chance of {goal} in {rolls:# roll} is {odds}.{dry}",
        goal=_GOAL,
        odds=_CHANCE,
        dry=when("AND(miss<0.01,rate<1)", " The chance to go that dry is {x}.", x=_dry()),
    )
    without = say(
        "At a rate of {rate:rate}, you need {n} for a {target:typed} chance of {goal}.",
        n=say(for_target),
        goal=_GOAL,
    )
    blocks: list[Block] = [
        *inputs,
        KeyFigure(
            either("Your chance in {rolls:# roll}", "To be {target:typed} sure"),
            either(_CHANCE, for_target),
        ),
        KeyFigure(
            either("Your chance to go that dry", "Half of players need at most"),
            either(when(_IS_CERTAIN, "0%", _dry()), "{targets.needed[1]:# roll}"),
        ),
        Note(either(with_rolls, without), "answer", name="answer", lines=4),
        Check([*problems, *more, *formulas.limits], certificates=formulas.certificates),
        Note(_advice(either(allow, "")), name="advice", lines=4),
        chance_curves(
            "Your chance, roll by roll",
            "curve.rolls",
            [Series("curve.chance")],
            "Rolls",
            "Chance",
            legend=False,
            size_cm=(9, 7),
        ),
        _targets(formulas),
        Figure("Rolls on average", F("copies/rate"), DECIMAL, name="mean_rolls"),
    ]
    return Sheet("Odds", "How many rolls will it take?", blocks)


def workings(question: OddsQuestion, live: bool, formulas: Formulas) -> list[Block]:
    blocks: list[Block] = []
    if live and question.rate is not None:
        rate = F("read_rate.rate[1]")
        blocks += [
            Figure("The rate", rate, SHOWN_RATE, name="rate", always=True, was_input=True),
            rates.reading("read_rate", 1, "typed_rate"),
        ]
    if live or question.rolls is not None:
        chance = F(f'IF(rolls="","",{formulas.chance})')
        never = f"EXP(MAX(rolls*{rates.log_miss('rate')},-700))"
        miss = F(f'IF(rolls="","",IF(copies=1,{never},1-chance))')
        blocks += [
            Figure("Your chance in your rolls", chance, "0.00%", name="chance"),
            Figure("The chance that they are too few", miss, "0.00%", name="miss"),
        ]
    return blocks


def curve_sheet(live: bool, formulas: Formulas) -> Sheet:
    half, last = "targets.needed[1]", "targets.needed[3]"
    columns = [
        Column("rolls", "By roll", WHOLE, formula=F("([#]-1)*step")),
        Column("new", "Players who just succeeded", "0.0", formula=F("100*([chance]-[chance-1])")),
        Column("waiting", "Players still waiting", "0.0", formula=F("100*(1-[chance])")),
        Column("chance", "Chance", _FROM_NONE, formula=formulas.curve, lifted=True),
    ]
    # A live chart cannot shrink with its table, so there the table keeps its length.
    rows = 1 + CURVE_STEPS if live else F(f"1+MAX(5,ROUNDUP({last}/step,0))")
    sentence = say(
        "On average, of 100 players who roll until they succeed, the lucky half are done by roll "
        "{half:0}, and all but one by roll {last:0}.",
        half=half,
        last=last,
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
            size_cm=(18, 6.3),
        ),
        Figure("Rolls a row", F(f"ROUNDUP({last}/{CURVE_STEPS},0)"), WHOLE, name="step"),
        Table("curve", columns, rows=rows),
    ]
    return Sheet("Players", "100 players, roll by roll", blocks)


def findings(question: OddsQuestion) -> dict[str, Any]:
    levels = enumerate(["50", "90", "99", "target"], start=1)
    return {
        "rate": F("rate"),
        "copies": F("copies"),
        "target": F("target"),
        "mean_rolls": F("mean_rolls"),
        **{f"rolls_for_{key}": F(f"targets.needed[{row}]") for row, key in levels},
        "rolls": question.rolls,
        "chance": None if question.rolls is None else F("chance"),
    }


def _rate(rate: float | None, live: bool) -> tuple[Block, list[F]]:
    """Its cell, and what can be wrong with it."""
    if rate is None:
        return Figure("Rate of the rarest item", F("MIN(runs.each)"), SHOWN_RATE, name="rate"), []
    cure = f"Rate: give a chance {HOW_TO_TYPE}, and no less than 1 in a trillion."
    problem = unless_number("rate", f"rate>={MIN_RATE:G},rate<=1", cure)
    if live:
        typed = rates.as_typed(rate)
        return Input("typed_rate", "Rate", typed, format=TYPED_RATE, hint=HOW_TO_TYPE), [problem]
    return Input("rate", "Rate", rate, format=SHOWN_RATE), [problem]


def _inputs(question: OddsQuestion, live: bool) -> tuple[list[Block], list[F]]:
    rate, problems = _rate(question.rate, live)
    rolls = Input(
        "rolls",
        "Your rolls",
        question.rolls,
        format=WHOLE,
        valid=Between(0, 1e12, whole=True),
        hint="or runs, or kills; leave it blank if you like" * live,
        optional=True,
    )
    target = Input("target", "Your target", question.target, format=TARGET, valid=Between(0, 1))
    copies = Input("copies", "Copies wanted", question.copies, valid=Between(1, 10_000, whole=True))
    cure = "Your target: give a chance above 0 and below 100%, such as 95%."
    problems += [unless_number("target", "target>0,target<1", cure), out_of_range(copies)]
    if not live and question.rolls is None:
        return [rate, copies, target], problems
    problems.append(out_of_range(rolls))
    if live:  # a round number is seldom a date
        is_round = "SUM(rolls)=100*INT(SUM(rolls)/100)"
        problems.append(when(is_round, "", holds_a_date("rolls", "Your rolls")))
    return [rate, rolls, copies, target], problems


def _dry() -> F:
    """For several copies it comes from a subtraction, which leaves few digits of a small chance."""
    rare = when("AND(copies>1,miss<1E-6)", "under 1 in 1,000,000", one_in("miss"))
    return when("miss<0.01", rare, percent_or_one_in("miss", "rolls<copies"))


def _advice(more: F) -> F:
    return say(
        "You have a 50% chance of {goal} within {targets.needed[1]:# roll}, 90% within "
        "{targets.needed[2]:0} and 99% within {targets.needed[3]:0}.{more}",
        goal=_GOAL,
        more=more,
    )


def _targets(formulas: Formulas) -> Table:
    yours = F(f"[#]={len(LEVELS)}")
    columns = [
        Column("level", "Target", TARGET, values=LEVELS),
        Column(
            "needed",
            "Rolls needed",
            WHOLE,
            formula=formulas.needed,
            lifted=True,
            mark=yours,
            width=16,
        ),
        Column("reached", "Chance by then", "0.00%", formula=formulas.reached, lifted=True),
    ]
    return Table("targets", columns)
