"""The rolls as the workbook knows them: each one's notation, label and problem."""

from collections.abc import Callable

from ludosheet.workbooks.definition.formulas import F
from ludosheet.workbooks.definition.sentences import say, when
from ludosheet.workbooks.definition.tables import Column, Table
from ludosheet.workbooks.questions.roll import MAX_TITLE_LENGTH

_MAX_ROLL_AS_LABEL = 24
_OfRoll = Callable[[int], str]


def notation(n: int) -> F:
    return F(f"given.notation[{n}]")


def problem(n: int) -> F:
    return F(f"given.problem[{n}]")


def label(n: int) -> F:
    """What a roll is called. It is empty text for one that is missing or wrong."""
    return F(f"given.label[{n}]")


def if_used(n: int, formula: str) -> F:
    return F(f'IF({label(n)}="","",{formula})')


def given(typed: _OfRoll, title: _OfRoll, wrong: _OfRoll, rolls: int) -> Table:
    unnamed = when(f"LEN([notation])>{_MAX_ROLL_AS_LABEL}", say("Roll {[#]}"), F("[notation]"))
    name = f'IF([title]="",{unnamed},LEFT([title],{MAX_TITLE_LENGTH}))'
    columns = [
        Column("label", "Called", formula=F(f'IF(OR([notation]="",[problem]<>""),"",{name})')),
        Column("title", "Title", formula=lambda n: F(title(n))),
        Column("notation", "Roll", formula=lambda n: F(typed(n))),
        Column("problem", "Problem", formula=lambda n: F(f'IF([notation]="","",{wrong(n)})')),
    ]
    return Table("given", columns, rows=rolls, always=True)
