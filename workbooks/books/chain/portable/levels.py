"""The user's levels, in any order, and the mean of the climb from each to the next."""

from ludosheet.workbooks.books.chain.pieces import AMOUNT
from ludosheet.workbooks.definition.checks import cells_outside, example_left
from ludosheet.workbooks.definition.formats import GENERAL, SHARE, Between
from ludosheet.workbooks.definition.formulas import F
from ludosheet.workbooks.definition.model import Block, Figure, Sheet
from ludosheet.workbooks.definition.sentences import when
from ludosheet.workbooks.definition.tables import Area, Column, InputGrid, Table

MOST, HIGHEST = 30, 1000
_KEYS = ("level", "cost", "rise", "stay", "fall", "broken")
_EXAMPLE = [
    (0, 10, 0.9, None, None, None),
    (1, 20, 0.75, None, 0.2, 0.05),
    (2, 30, 0.6, None, 0.2, 0.05),
    (3, 40, 0.45, None, 0.3, 0.1),
    (4, 50, 0.3, None, 0.3, 0.1),
]


def grid() -> InputGrid:
    rules = [Between(0, HIGHEST, whole=True), Between(0, 1e15), *[Between(0, 1)] * 4]
    areas = {
        key: Area(
            columns=slice(at, at + 1),
            format=SHARE if at > 1 else GENERAL,
            valid=rules[at],
            width=(6, 10, 7.5)[min(at, 2)],
        )
        for at, key in enumerate(_KEYS)
    }
    header = ["Level", "Cost", "Rise", "Stay", "Fall", "Break"]
    return InputGrid("ladder", _EXAMPLE, room=(MOST, len(_KEYS)), header=header, areas=areas)


def problems(ladder: InputGrid) -> list[F]:
    def first(column: str) -> F:
        return F(f"{column}.problem[{MOST}]")

    return [
        when(
            f"{cells_outside('ladder')}>0",
            f"Something is typed outside the table of {MOST} levels. Move it inside, or clear it.",
        ),
        example_left(ladder, "Levels"),
        first("typed"),
        when("goal<=start", "Level wanted: give one above your level now."),
        when("COUNTIF(ladder.level,start)=0", "No row has level {start}. Add one."),
        first("climbs"),
        when(f"goal>lowest+{MOST}", f"Level wanted: give {{lowest+{MOST}}} at most."),
    ]


def _first_problem(*problems: tuple[str, str]) -> F:
    """The first in this row or above it."""
    found = F('""')
    for test, message in reversed(problems):
        found = when(test, message, found)
    return F(
        f'IF([problem-1]="",IFERROR({found},"Retype the table: it holds an error."),[problem-1])'
    )


def _typed() -> Table:
    def problem(r: int) -> F:
        row, chances = f"ladder[{r},1:6]", f"ladder[{r},3:6]"
        level, total = f"ladder[{r},1]", f"SUM({chances})"
        at = f"Level {{{level}}}: "
        return _first_problem(
            (f"COUNTA({row})=0", ""),
            (f"COUNT({level})=0", f"Row {r} of the table: give its level, as a number."),
            (f"OR({level}<0,{level}<>INT({level}))", at + "give a whole number of 0 or more."),
            (f"COUNTIF(ladder.level,{level})>1", at + "it has two rows. Keep one."),
            (f"COUNT({row})<COUNTA({row})", at + "a cell holds text. Type a number, such as 60%."),
            (f"MIN({row})<0", at + "a number is below 0. Correct it."),
            (f"MAX({chances})>1", at + "a chance is over 100%. For 60 in 100, type 60%."),
            (
                f'OR({total}>1+1E-9,AND(ladder[{r},4]<>"",{total}<1-1E-9))',
                at + f"the chances add up to {{{total}:typed}}. Correct one, or clear Stay.",
            ),
        )

    column = Column("problem", "First problem so far", formula=problem, outside=F('""'))
    return Table("typed", [column], rows=MOST, always=True)


def _climbs() -> Table:
    def given(key: str, header: str) -> Column:
        value = f"IF([level]<goal,SUMIF(ladder.level,[level],ladder.{key}),0)"
        return Column(key if key != "cost" else "price", header, formula=F(f"IFERROR({value},0)"))

    def climb(key: str, a_try: str) -> list[Column]:
        back = f"[{key}_back]"
        mean = f"IF([rise]>0,({a_try}+[fall]*[{key}-1]+[broken]*{back})/[rise],0)"
        since = f"IF([level]>restart,[{key}_back-1]+[{key}-1],0)"
        return [
            Column(
                f"{key}_back", f"Mean {key} back to here after a break", AMOUNT, formula=F(since)
            ),
            Column(key, f"Mean {key} to the next level", AMOUNT, formula=F(f"IFERROR({mean},0)")),
        ]

    at = "Level {[level]}: "
    problem = _first_problem(
        ("[level]>=goal", ""),
        ("COUNTIF(ladder.level,[level])=0", "No row has level {[level]}. Add one."),
        ("[rise]=0", at + "give its chance to rise."),
        ("[rise]<1E-9", at + "the chance to rise is too small. Give 0.0000001% or more."),
        (
            "AND([#]=1,[fall]>0)",
            at + "it can fall, and no lower level is listed. Add it, or clear Fall.",
        ),
        (
            "AND([broken]>0,OR(restart<lowest,restart>[level]))",
            "Level after a break: give one from {lowest} to {[level]}, or add its row.",
        ),
    )
    columns = [
        Column("level", "Level", formula=F("lowest+[#]-1")),
        *map(given, ("cost", "rise", "fall", "broken"), ("Cost", "Rise", "Fall", "Break")),
        Column("stay", "Stay", formula=F("MAX(0,ROUND(1-[rise]-[fall]-[broken],15))")),
        *climb("tries", "1"),
        *climb("cost", "[price]+[broken]*SUM(break_cost)"),
        *climb("breaks", "[broken]"),
        Column("problem", "First problem so far", formula=problem, outside=F('""')),
    ]
    return Table("climbs", columns, rows=MOST, always=True)


def sheet() -> Sheet:
    lowest = Figure("Lowest level", F("IFERROR(MIN(ladder.level),0)"), name="lowest", always=True)
    blocks: list[Block] = [lowest, _climbs(), _typed()]
    return Sheet("Climbs", "From each level to the next", blocks, workings=True)
