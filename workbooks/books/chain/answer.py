"""The question and its answer."""

from ludosheet.workbooks.books.chain import budgets, plan, rules
from ludosheet.workbooks.books.chain.pieces import AMOUNT, CHAIN, PLANNED, amount
from ludosheet.workbooks.definition.checks import cells_outside, out_of_range
from ludosheet.workbooks.definition.formats import WHOLE, Between, OneOf
from ludosheet.workbooks.definition.formulas import F
from ludosheet.workbooks.definition.model import (
    Block,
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
from ludosheet.workbooks.questions.chain import ChainQuestion

REMARKS = ("luck", "advice", "doubts")
_MEAN = f"{CHAIN},counted,aim"
_NO_MEANS = "The process may never end, so no tally has a mean."
_MOST_TALLIES, _MOST_NOTES = 8, 8


def sheet(question: ChainQuestion, live: bool) -> Sheet:
    budget = Input(
        "budget", "Budget", question.budget, valid=Between(0, 1e15, whole=True), optional=True
    )
    inputs: list[Block] = [
        Input("start", "Start", question.start, format="@"),
        Input("goal", "Goal", question.goal, format="@"),
        Input("counted", "What to count", question.of, format="@"),
        budget,
        Input("aim", "Play for the", question.aim, valid=OneOf(["least", "most"])),
    ]
    label = when(
        'budget<>""',
        "Your chance within the budget",
        when('planned="chance"', "Your chance", "Mean {counted}"),
    )
    key = KeyFigure(
        when("is_never", "Check the goal: it is never met", label),
        when('budget<>""', _within(), when('planned="chance"', _chance(), amount("mean"))),
        name="key_figure",
    )
    sentence, check = Note(_sentence(), "answer", name="answer", lines=7), Check(_problems(budget))
    more = Note(F("TRIM(" + '&" "&'.join(REMARKS) + ")"), lines=9)
    means = Section(
        "Each tally, on average",
        [
            Table(
                "means",
                [Column("tally", "Tally", width=16), Column("mean", "Mean", AMOUNT, width=28)],
                call=F(f"CHAIN_TALLIES({PLANNED})"),
                room=_MOST_TALLIES,
            ),
            Note(when("COUNT(means.mean)=0", _NO_MEANS), "muted", lines=2),
        ],
    )
    if live:
        where = Note("Type the rules on the sheet Rules.", "muted")
        blocks = [where, *inputs, key, sentence, check, more, means]
    else:
        curve = budgets.gated([budgets.chart((9, 8))])
        asked = Section("The question", [*inputs, check])
        blocks = [key, sentence, *(Note(F(name)) for name in REMARKS), curve, means, asked]
    return Sheet("Answer", "What does it take?", blocks)


def _problems(budget: Input) -> list[F]:
    may_fail = f'AND(goal<>"",ISNA(CHAIN_MEAN({_MEAN})))'
    return [
        when(
            f"{cells_outside('rules')}>0",
            "Rules: something is typed outside the yellow cells. Move it inside, or clear it.",
        ),
        when('counted=""', "What to count: give steps, or the heading of a tally."),
        out_of_range(budget),
        when('AND(budget<>"",goal="")', "Budget: it is for reaching a goal. Give one."),
        when(may_fail, "", F(_why(f'"CHAIN_MEAN",{_MEAN}'))),
        when('budget=""', "", F(_why(f'"CHAIN_PROB",{CHAIN},budget,counted'))),
    ]


def _why(call: str) -> str:
    """With the label of the cell that the argument `of` comes from."""
    return f'MID(SUBSTITUTE("~"&LUDO_WHY({call}),"~of:","~What to count:"),2,1000)'


def _chance() -> F:
    return percent_or_one_in("chance", "is_sure", "is_never")


def _within() -> F:
    return percent_or_one_in("chance_within", impossible="OR(is_never,chance_within=0)")


def _sentence() -> F:
    pieces = {"mean": amount("mean"), "chance": _chance(), "within": _within()}
    best = when("choices>0", ", with the best choices")
    takes = when(
        "is_tally",
        "takes {mean} {counted} on average",
        "leaves {counted} at {mean} on average",
        **pieces,
    )
    opening = when(
        'goal=""',
        say("coming to an end {takes}", takes=takes),
        when(
            "is_sure",
            say("reaching {goal} {takes}", takes=takes),
            say("the chance of reaching {goal} is {chance}", **pieces),
        ),
    )
    within = when(
        'budget=""', "", " Within {budget:0} {counted}, the chance is {within}.", **pieces
    )
    never = (
        "From {start}, the chance of reaching {goal} is 0%: the rules lead to no state that meets "
        "this goal. Check the goal, the start and the rules for a slip."
    )
    usual = "From {start}, {opening}{best}.{within}"
    return when("is_never", never, usual, opening=opening, best=best, within=within)


def _doubt(row: int) -> str:
    return f'IFERROR(INDEX(notes.note,{row}),"")&" "'


def workings() -> Sheet:
    def fact(row: int) -> F:
        return F(f'INDEX(CHAIN_EXPLAIN({CHAIN},"facts"),{row},2)')

    within = f'IF(budget="","",CHAIN_PROB({CHAIN},budget,counted))'
    blocks: list[Block] = [
        Figure("Chance", F(f'IF(goal="","",CHAIN_PROB({CHAIN}))'), name="chance"),
        Figure("Chance within the budget", F(within), name="chance_within"),
        Figure("Mean", F(f'IFERROR(CHAIN_MEAN({_MEAN}),"")'), name="mean"),
        Figure("The goal can be made sure", F("ISNUMBER(mean)"), name="is_sure"),
        Figure("The goal's states that are reached", fact(6), WHOLE, name="goal_states"),
        Figure("It is never reached", F('AND(goal<>"",goal_states=0)'), name="is_never"),
        Figure("The plan is for", F('IF(is_sure,counted,"chance")'), name="planned"),
        Figure("States", fact(4), WHOLE, name="states"),
        Figure("Choices", fact(5), WHOLE, name="choices"),
        Figure(
            "What is counted is a tally",
            F("SUMPRODUCT(--(means.tally=TRIM(counted)))>0"),
            name="is_tally",
        ),
        *budgets.workings(),
        Note(budgets.sentence(), name="luck"),
        Note(plan.sentence(), name="advice"),
        Note(F(f"TRIM({'&'.join(map(_doubt, range(1, _MOST_NOTES + 1)))})"), name="doubts"),
        rules.notes(_MOST_NOTES),
    ]
    return Sheet("Workings", "Workings", blocks, workings=True)
