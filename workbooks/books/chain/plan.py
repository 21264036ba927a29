"""The best choice in each state, and what it gains over always taking one."""

from ludosheet.workbooks.books.chain.pieces import AMOUNT, PLANNED, amount
from ludosheet.workbooks.definition.formulas import F
from ludosheet.workbooks.definition.model import Beside, Block, Figure, Note, Section, Sheet
from ludosheet.workbooks.definition.sentences import percent_or_one_in, say, when
from ludosheet.workbooks.definition.tables import Column, Table

_MOST_STATES, _ROOM, _MOST_CHOICES = 6000, 100, 12
_IS_CHANCE = 'planned="chance"'


def sentence() -> F:
    """About the choice that comes nearest to the plan."""
    row = "MATCH(MIN(always.loss),always.loss,0)"
    pieces = {
        "choice": f"INDEX(always.choice,{row})",
        "loss": amount("MIN(always.loss)"),
        "chance": percent_or_one_in(f"(INDEX(always.value,{row})/100)"),
    }
    gain = when(
        _IS_CHANCE,
        " Always choosing “{choice}”, the best single choice, has a chance of {chance}.",
        when(
            'aim="least"',
            " The plan saves {loss} {counted} over always choosing “{choice}”.",
            " The plan gains {loss} {counted} over always choosing “{choice}”.",
            **pieces,
        ),
        **pieces,
    )
    same = say(" Always choosing “{choice}” is as good as any plan.", **pieces)
    compared = when("COUNT(always.loss)>0", when("MIN(always.loss)=0", same, gain))
    other = "INDEX(always.choice,IF(always.choice[1]=plan.choice[1],2,1))"
    where = f"INDEX(plan.state,MATCH({other},plan.choice,0))"
    later = say(" At {where}, choose “{other}”.", where=where, other=other)
    first = when('plan.choice[1]=""', "", "At the start, choose “{plan.choice[1]}”.")
    first = F(f'{first}&IFERROR({later},"")')
    return when("AND(choices>0,NOT(is_never))", F(f"TRIM({first}&{compared})"))


def _scaled(value: str) -> str:
    """A column has one format, so chances are in percent."""
    return f'IF({value}="","",{value}*IF({_IS_CHANCE},100,1))'


def sheet(live: bool) -> Sheet:
    most, table = _ROOM if live else _MOST_STATES, f"CHAIN_PLAN({PLANNED})"
    compare = f"CHAIN_COMPARE({PLANNED})"

    def cell(call: str, column: int) -> str:
        return f"INDEX({call},[#]+1,{column})"

    heading = when(_IS_CHANCE, "Chance, in %", "Mean {counted}")
    gap = "ABS([value]-plan.value[1])"
    loss = f'IF([value]="","never sure",IF({gap}<=1E-11*ABS([value]),0,{gap}))'
    always = [
        Column("choice", "Always choosing", formula=F(cell(compare, 1)), lifted=True),
        Column("value", heading, AMOUNT, formula=F(_scaled(cell(compare, 2))), lifted=True),
        Column("loss", "Worse than the plan by", AMOUNT, formula=F(loss)),
    ]
    states = [
        Column("state", "State", formula=F(cell(table, 1)), lifted=True, width=24),
        Column("choice", "Best choice", formula=F(cell(table, 2)), lifted=True, width=14),
        Column("value", heading, AMOUNT, formula=F(_scaled(cell(table, 3))), lifted=True, width=14),
    ]
    cut = f"These are the first {most:,} of {{listed:0}} states. The formula CHAIN_PLAN has all."
    no_choices = when(
        "choices=0", "The rules offer no choices.", F(f'LUDO_WHY("CHAIN_COMPARE",{PLANNED})')
    )
    compared: list[Block] = [
        Table("always", always, rows=F("choices"), room=_MOST_CHOICES),
        Note("Where that choice is not offered, the best one is taken.", "muted"),
    ]
    each_state: list[Block] = [
        Figure("States that are not ends", F(f"ROWS({table})-1"), "#,##0", name="listed"),
        Note(when(f"listed>{most}", cut), "muted", lines=1),
    ]
    listed = Table("plan", states, rows=F(f"MIN(listed,{most})"), room=_ROOM)
    blocks: list[Block]
    if live:
        blocks = [*each_state, Beside([listed, Section(None, compared[:1], unless=no_choices)])]
    else:
        one_choice = Section("One choice all the way", compared, unless=no_choices)
        blocks = [one_choice, Section("From each state on", [*each_state, listed])]
    return Sheet("Plan", "The best plan", blocks)
