"""The textbook's pick, and the ranges of the engine's pushes."""

from ludosheet.core.skill.textbook import MATE_SCALE
from ludosheet.workbooks.books.skill.candidates import Candidates, move_table
from ludosheet.workbooks.books.skill.portable.draws import RANKS, rule
from ludosheet.workbooks.definition.formats import DECIMAL
from ludosheet.workbooks.definition.formulas import F
from ludosheet.workbooks.definition.model import Note, Sheet
from ludosheet.workbooks.definition.sentences import when
from ludosheet.workbooks.definition.tables import Column

PROBLEMS = [
    when("COUNTA(pushes)>COUNT(pushes)", "Give each push as a number, or leave it blank."),
    when(
        'SUMPRODUCT((pushes<>"")*(typed.row>move_count))>0',
        "There are more pushes than moves. Clear those that have no move.",
    ),
]


def filter_sheet(moves: Candidates) -> Sheet:
    size = "INDEX(scored.size,[row])"
    pawns = f"{size}/IF(INDEX(typed.mate,[row])=0,1,{MATE_SCALE})"
    # Rounding makes sums of decimals tie as they do on paper.
    gaps = "IF([#]=1,0,[gaps-1]+IF(ROUND([pawns-1]-[pawns]-gap,11)>0,1,0))"
    pushed = 'IF([gaps]>0,"",ROUND([pawns]+SUM(INDEX(pushes,[row])),11))'
    columns = [
        Column("rank", "Rank", formula=F("[#]")),
        Column("row", "Row", formula=F("MATCH([#],scored.rank,0)")),
        Column("pawns", "In pawns", DECIMAL, formula=F(pawns)),
        Column("gaps", "Wide gaps so far", formula=F(gaps)),
        Column("pushed", "Pushed score", DECIMAL, formula=F(pushed)),
    ]
    note = Note("The moves, from the best down. The first highest pushed score wins.")
    table = move_table(moves, "by_rank", columns)
    return Sheet("Filter", "The textbook's pick", [note, table], guard="push_check", workings=True)


def push(extreme: str, roll: str) -> F:
    """In pawns, over the one or two levels in use. Empty for a move that gets no push."""
    rank = "INDEX(chances.rank,[#])"

    def at(row: int) -> str:
        start, units = (
            f"INDEX(chosen.{key}_1:{key}_{RANKS[-1]},{row},{rank})" for key in ("start", "units")
        )
        rolled = f"chosen.spread[{row}]*{roll.format(sides=f'chosen.sides[{row}]')}"
        return f"INT(({start}+{rolled})/128)-{units}"

    both = f"{extreme}({at(1)},IF({rank}>chosen.kept[2],{at(1)},{at(2)}))"
    return F(f'IF({rank}>chosen.kept[1],"",{both}/{rule("scale")})')
