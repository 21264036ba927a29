"""The chance of the goal by budget."""

from ludosheet.workbooks.books.chain.pieces import CHAIN, TARGETS, amount
from ludosheet.workbooks.definition.charts import Chart, Series, chance_curves
from ludosheet.workbooks.definition.formats import PERCENT, WHOLE
from ludosheet.workbooks.definition.formulas import F
from ludosheet.workbooks.definition.model import Block, Figure, Note, Section, Sheet
from ludosheet.workbooks.definition.sentences import say, when
from ludosheet.workbooks.definition.tables import Column, Table

_POINTS = 40
_LONGEST = f"{CHAIN},0.99*chance,spent"


def workings() -> list[Block]:
    can_be_spent = f"IFERROR(CHAIN_PROB({CHAIN},0,counted),-1)>=0"
    refusal = f'LUDO_WHY("CHAIN_QUANTILE",{_LONGEST})'
    too_long = f'SUBSTITUTE({refusal},"target: ","There is no chance by budget: ")'
    why = when(
        'goal=""',
        "Give a goal to see the chance by budget.",
        when("chance=0", "No budget reaches the goal.", F(too_long)),
    )
    longest = f'IF(no_curve="",CHAIN_QUANTILE({_LONGEST}),0)'
    rounded = "IF(least_step>5*decade,10,IF(least_step>2*decade,5,IF(least_step>decade,2,1)))"
    return [
        Figure("Budgets are of", F(f'IF({can_be_spent},counted,"steps")'), name="spent"),
        Figure("Why there is no curve", why, name="no_curve"),
        Figure("Budget of the curve's end", F(longest), name="longest"),
        Figure("Its least step", F(f"MAX(1,longest/{_POINTS})"), name="least_step"),
        Figure("The power of ten below that", F("10^INT(LOG10(least_step))"), name="decade"),
        Figure("Its step", F(f"decade*{rounded}"), name="stride"),
    ]


def gated(blocks: list[Block]) -> Section:
    return Section(None, blocks, unless=F("no_curve"))


def chart(size_cm: tuple[float, float]) -> Chart:
    return chance_curves(
        "The chance by budget",
        "curve.budget",
        [Series("curve.chance")],
        "Budget",
        "Chance of the goal",
        legend=False,
        size_cm=size_cm,
    )


def sentence() -> F:
    def clause(row: int, words: str) -> F:
        needed = f"INDEX(needed.budget,{row})"
        return when(f"ISNUMBER({needed})", words, needed=amount(needed))

    first = clause(1, "A budget of {needed} {spent} has a 50% chance")
    rest = f"{clause(2, ', {needed} has 90%')}&{clause(3, ', and {needed} has 99%')}"
    found = when("ISNUMBER(needed.budget[1])", F(f'{first}&{rest}&"."'))
    return when('no_curve=""', found, when("N(chance)>0", F("no_curve")))


def sheet(live: bool) -> Sheet:
    heading = say("Budget of {spent}")
    needed = f"CHAIN_QUANTILE({CHAIN},[target],spent)"
    shown = f'IF([target]>chance+1E-12,"out of reach",IFERROR({needed},""))'
    targets = [
        Column("target", "Chance", "0%", values=TARGETS, width=12),
        Column("budget", heading, WHOLE, formula=F(shown), lifted=True, width=18),
    ]
    chances = F(f'IFERROR(CHAIN_PROB({CHAIN},([#]-1)*stride,spent),"")')
    curve = [
        Column("budget", heading, WHOLE, formula=F("([#]-1)*stride")),
        Column("chance", "Chance", PERCENT, formula=chances, lifted=True),
    ]
    rows = F(f"MIN({_POINTS},ROUNDUP(longest/stride,0)+1)+1")
    choices = (
        "With a budget, the best choice can depend on what is left. These chances assume that it "
        "does, so the plan on the sheet Plan may fall short of them."
    )
    blocks: list[Block] = [
        Table("needed", targets),
        Note(when("choices>0", choices), "muted", lines=2),
        *[chart((15, 8))] * live,
        Table("curve", curve, rows=rows, room=_POINTS + 1),
    ]
    return Sheet("Budget", "The chance by budget", [gated(blocks)])
