"""A savings plan over several banners."""

from ludosheet.udfs.functions.pity_kinds import CUSTOM, PLAN_COLUMNS
from ludosheet.udfs.functions.pity_settings import find_preset, preset_labels
from ludosheet.workbooks.books.pity import presets
from ludosheet.workbooks.books.pity.answer import savings_note
from ludosheet.workbooks.books.pity.pieces import CHANCE, LEVELS, PityScope, cost_columns
from ludosheet.workbooks.definition.checks import cells_outside, holds_a_date
from ludosheet.workbooks.definition.formats import WHOLE, Between, OneOf, Valid
from ludosheet.workbooks.definition.formulas import F
from ludosheet.workbooks.definition.model import Block, Check, KeyFigure, Note, Section, Sheet
from ludosheet.workbooks.definition.sentences import percent_or_one_in, say, when
from ludosheet.workbooks.definition.tables import Area, Column, InputGrid, Table

_TITLE = "Can you afford your plan?"
NO_BUDGET = "The pulls that would make this plan sure are too much work to find."
_ROOM = 10
_HOW = (
    "Each goal is a row, in order. Pulls gained are those that you add before it, savings "
    "included. You stop pulling when a goal is met, and keep the rest. Only a banner's first row "
    "gives its pity, guarantee and counter."
)


def sheet(question: PityScope) -> Sheet:
    arguments = "plan,own" if question.live or question.own else "plan"
    call = f"PITY_PLAN({arguments})"
    room = max(_ROOM, len(question.plan))
    overflow = f"The plan has more than {room} goals. Keep it within the yellow cells."
    problems = [
        when("COUNTA(plan.below)>0", overflow),
        when(f"{cells_outside('plan')}>0", "Something stands just outside the plan. Move it in."),
        *[holds_a_date("plan", "Your goals")] * question.live,
        F(f'IF(COUNTA(plan)=0,"",LUDO_WHY("PITY_PLAN",{arguments}))'),
    ]
    odds = percent_or_one_in("MIN(goals.chance)")
    goals = when("COUNT(goals.chance)=2", "both goals", "all {COUNT(goals.chance)} goals")
    sentence = say(
        "Your chance of meeting {goals} is {odds}, with {MAX(goals.so_far):# pull} in all.",
        goals=when("COUNT(goals.chance)=1", "the goal", goals),
        odds=odds,
    )
    columns = [
        Column("banner", "Banner", formula=F("INDEX(plan,[#],1)")),
        Column("chance", "Chance of this and all before", CHANCE),
        Column("copies", "Copies", WHOLE, formula=F("INDEX(plan,[#],2)")),
        Column("so_far", "Pulls gained so far", WHOLE, formula=F(_gained_so_far(room, question))),
    ]
    answer: list[Block] = [
        KeyFigure("Your chance", odds),
        Note(sentence, "answer", name="plan_sentence"),
        *savings_note(question) * bool(question.plan),
    ]
    tables: list[Block] = [
        _budget(question, arguments),
        Table("goals", columns, call=F(call), call_has_header=False, room=room),
    ]
    is_empty = "COUNTA(plan)=0"
    parts = [
        Section("Your goals", [_grid(question, room), Note(_HOW, "muted")]),
        Section(None, tables, unless=when(is_empty, "There are no goals yet.")),
    ]
    blocks: list[Block] = [
        Section(None, answer, unless=when(is_empty, "Fill in a goal below.")),
        Check(problems, "plan_check"),
        *(parts if question.live else reversed(parts)),
    ]
    return Sheet("Plan", _TITLE, blocks, guard="plan_check")


def workings(question: PityScope) -> Section:
    figures = presets.cost_figures(question, "plan_", question.plan_banner, "INDEX(plan,1,1)")
    return Section("The plan's first banner", figures)


def _budget(question: PityScope, arguments: str) -> Section:
    def call(level: object) -> str:
        return arguments.replace("plan", f"plan,{level}")

    columns = [
        Column("level", "To be this sure", "0%", values=LEVELS),
        Column(
            "pulls",
            "More pulls at the start",
            WHOLE,
            formula=F(f"PITY_PLAN_PULLS({call('[level]')})"),
        ),
        *cost_columns(question, "plan_", question.plan_banner, "[pulls]"),
    ]
    keys = [column.key for column in columns]

    def figures(key: str, style: str) -> str:
        first, second, third = (f"{{budget.{key}[{row}]:{style}}}" for row in (1, 2, 3))
        return f"{first}, {second} or {third}"

    sentence = say(f"To be 50%, 90% or 99% sure, start with {figures('pulls', '0')} more pulls.")
    if "currency" in keys:
        in_currency = f" That is {figures('currency', '0')} {{plan_currency}}."
        sentence = F(f"{sentence}&{when('ISNUMBER(plan_pull_cost)', in_currency)}")
    if "extra" in keys:
        in_money = f" At your price they cost {figures('extra', '2')}."
        sentence = F(f"{sentence}&{when('ISNUMBER(price)', in_money)}")
    blocks: list[Block] = [Note(sentence, name="budget_sentence"), Table("budget", columns)]
    refusals = "&".join(f'LUDO_WHY("PITY_PLAN_PULLS",{call(level)})' for level in LEVELS)
    unless = when(f'{refusals}=""', "", NO_BUDGET)
    return Section("What more would it take?", blocks, unless=unless)


def _gained_so_far(room: int, question: PityScope) -> str:
    rows = room if question.live else len(question.plan)
    numbers = ";".join(str(row) for row in range(1, rows + 1))
    return f"SUMPRODUCT(--({{{numbers}}}<=[#]),plan.gained)"


def _grid(question: PityScope, room: int) -> InputGrid:
    count = Between(0, 1_000_000, whole=True)
    rules: dict[str, Valid] = {
        "banner": presets.choices(list(preset_labels())),
        "copies": count,
        "gained": count,
        "pity": count,
        "guaranteed": OneOf(["no", "yes"]),
        "counter": count,
    }
    areas = {
        key: Area(columns=slice(index, index + 1), valid=valid, width=28 if index == 0 else 12)
        for index, (key, valid) in enumerate(rules.items())
    }
    header = [heading.capitalize() for heading in PLAN_COLUMNS]
    rows = [
        [presets.label(find_preset(banner) or CUSTOM), *rest] for banner, *rest in question.plan
    ]
    return InputGrid("plan", rows, room=(room, len(header)), header=header, areas=areas)
