"""A savings plan over several banners."""

from ludosheet.udfs.functions.pity_kinds import CUSTOM, PLAN_COLUMNS
from ludosheet.udfs.functions.pity_settings import preset_names
from ludosheet.workbooks.books.pity.question import CHANCE, Question
from ludosheet.workbooks.model import (
    WHOLE,
    Area,
    Between,
    Block,
    Check,
    Column,
    F,
    InputGrid,
    Note,
    OneOf,
    Section,
    Sheet,
    Table,
    Valid,
)
from ludosheet.workbooks.wording import counted, percent

_TITLE = "Can you afford your plan?"
_ROOM = 10
_HOW = (
    "Each goal is a row, in order. Pulls gained are those that you add before it, savings "
    "included. You stop pulling when a goal is met, and keep the rest. Only a banner's first row "
    "gives its pity, guarantee and counter."
)


def sheet(question: Question) -> Sheet:
    arguments = "plan,own" if question.live or question.own else "plan"
    call = f"PITY_PLAN({arguments})"
    room = max(_ROOM, len(question.plan))
    overflow = f"The plan has more than {room} goals. Keep it within the yellow cells."
    problems = [
        F(f'IF(COUNTA(plan.below)>0,"{overflow}","")'),
        F(f'IF(COUNTA(plan)=0,"",LUDO_WHY("PITY_PLAN",{arguments}))'),
    ]
    sentence = F(
        f'"Your chance of meeting "&IF(ROWS({call})=1,"the goal","all "&ROWS({call})&" goals")'
        f'&" is "&{percent("MIN(goals.chance)")}&", with "'
        f'&{counted("MAX(goals.so_far)", "pull", "pulls")}&" in all."'
    )
    columns = [
        Column("banner", "Banner", formula=F("INDEX(plan,[#],1)")),
        Column("copies", "Copies", WHOLE, formula=F("INDEX(plan,[#],2)")),
        Column("so_far", "Pulls gained so far", WHOLE, formula=F(_gained_so_far(room, question))),
        Column("chance", "Chance of this and all before", CHANCE),
    ]
    results: list[Block] = [
        Note(sentence, "answer", name="plan_sentence"),
        Table("goals", columns, call=F(call), call_has_header=False, room=room),
    ]
    blocks: list[Block] = [
        Section(None, results, unless=F('IF(COUNTA(plan)=0,"Fill in a goal below.","")')),
        Check(problems, "plan_check"),
        Section("Your goals", [Note(_HOW, "muted"), _grid(question, room)]),
    ]
    return Sheet("Plan", _TITLE, blocks, guard="plan_check")


def _gained_so_far(room: int, question: Question) -> str:
    rows = room if question.live else len(question.plan)
    numbers = ";".join(str(row) for row in range(1, rows + 1))
    return f"SUMPRODUCT(--({{{numbers}}}<=[#]),plan.gained)"


def _grid(question: Question, room: int) -> InputGrid:
    count = Between(0, 1_000_000, whole=True)
    rules: dict[str, Valid] = {
        "banner": OneOf([*preset_names(), CUSTOM]),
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
    return InputGrid("plan", question.plan, room=(room, len(header)), header=header, areas=areas)
