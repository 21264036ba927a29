"""Reading the typed scores, and putting the moves in order."""

from ludosheet.core.skill.scores import MATE_NOW, MAX_MATE
from ludosheet.workbooks.books.skill.candidates import Candidates
from ludosheet.workbooks.books.skill.portable.draws import RANKS
from ludosheet.workbooks.definition.formats import DECIMAL
from ludosheet.workbooks.definition.formulas import F
from ludosheet.workbooks.definition.model import Block, Figure, Note, Section, Sheet
from ludosheet.workbooks.definition.sentences import when
from ludosheet.workbooks.definition.tables import Column, Table

PROBLEMS = [
    when(
        "SUM(typed.wrong)>0",
        "“{text}” is not a score. Type pawns as a number, or a mate like #3 or #-2.",
        text="INDEX(typed.score,MATCH(1,typed.wrong,0))",
    )
]


def scores_sheet(moves: Candidates) -> Sheet:
    blocks: list[Block] = [
        Figure("Moves", F("COUNTA(moves.score)"), name="scores_given", always=True),
        Section("The four candidates, from the best down", [_ranked()]),
        Section("The scores as typed", [_typed(moves.room)]),
        Section(
            "Their order",
            [Note("A mate ranks by the engine's own number for it."), _scored(moves.room)],
        ),
    ]
    return Sheet("Scores", "The moves in order", blocks, workings=True)


def _typed(room: int) -> Table:
    digits = 'IFERROR(VALUE(SUBSTITUTE([spelled],"#","")),0)'
    # Written out again, a mate must give the same text, or it was something else.
    is_mate = (
        f"AND(ABS([mate])>=1,ABS([mate])<={MAX_MATE},[mate]=INT([mate]),"
        'OR([spelled]="#"&[mate],[spelled]="-#"&-[mate]))'
    )
    spelled = 'IF(ISTEXT([score]),SUBSTITUTE(UPPER(TRIM([score])),"M","#"),"")'
    columns = [
        Column("row", "Row", formula=F("[#]")),
        Column("score", "Score", DECIMAL, formula=F("INDEX(in_pawns.score,[#])")),
        Column("spelled", "As a mate", formula=F(spelled)),
        Column("mate", "Mate in", formula=F(f'IF([spelled]="",0,{digits})')),
        Column(
            "wrong", "Unreadable", formula=F(f'IF(OR([score]="",ISNUMBER([score]),{is_mate}),0,1)')
        ),
    ]
    return Table("typed", columns, rows=room, always=True)


def _scored(room: int) -> Table:
    mate = "INDEX(typed.mate,[#])"
    mated = f"IF({mate}>0,{MATE_NOW}+1-2*{mate},-{MATE_NOW}-2*{mate})"

    def rank(row: int) -> F:
        """Equal scores keep their order."""
        higher = 'SUMPRODUCT((scored.size<>"")*(scored.size>[size]))'
        return F(f"{higher}+SUMPRODUCT(1*(scored.size[1:{row}]=[size]))")

    columns = [
        Column("row", "Row", formula=F("[#]")),
        Column("size", "Size", DECIMAL, formula=F(f"IF({mate}=0,INDEX(typed.score,[#]),{mated})")),
        Column("rank", "Rank", formula=rank),
    ]
    return Table("scored", columns, rows=F("scores_given"), room=room)


def _ranked() -> Table:
    """A rank that no move has repeats the last one, and is kept out of the draws."""
    score = 'IF(INDEX(typed.mate,[row])=0,[size],"mate")'
    columns = [
        Column("rank", "Rank", formula=F("MIN([#],scores_given)")),
        Column("row", "Row", formula=F("MATCH([rank],scored.rank,0)")),
        Column("size", "Size", DECIMAL, formula=F("INDEX(scored.size,[row])")),
        Column("score", "In pawns", DECIMAL, formula=F(score)),
    ]
    return Table("ranked", columns, rows=len(RANKS))
