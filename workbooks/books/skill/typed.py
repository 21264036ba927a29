"""The moves that a user types: their grid, their scores' unit, and their checks."""

from ludosheet.core.skill.choice import MIN_CANDIDATES
from ludosheet.core.skill.scores import TOO_MANY_PAWNS, written
from ludosheet.workbooks.books.skill.candidates import Listed
from ludosheet.workbooks.definition.checks import cells_outside, example_left
from ludosheet.workbooks.definition.formats import DECIMAL, OneOf
from ludosheet.workbooks.definition.formulas import F
from ludosheet.workbooks.definition.model import Block, Figure, Input, Sheet
from ludosheet.workbooks.definition.sentences import say, when
from ludosheet.workbooks.definition.tables import Area, Column, InputGrid, Table

# Whole scores that reach this are far more often centipawns than pawns.
_DOUBTFUL = 10
_UNIT = "Whole scores are in"
_LARGEST = "MAX(MAX({0}),-MIN({0}))"
_IS_UNSURE = f'AND(all_whole=1,score_unit="",{_LARGEST.format("moves.score")}>={{}})'


def grid(moves: Listed) -> InputGrid:
    return InputGrid(
        "moves",
        [[move.name, written(move.score)] for move in moves.moves],
        room=(moves.room, 2),
        header=["Move", "Score for the side to move"],
        areas={
            "move": Area(columns=slice(0, 1), format="@"),  # or Excel would read 0-0 as a sum
            "score": Area(columns=slice(1, 2), format=DECIMAL, width=14),
        },
    )


def unit_input(moves: Listed) -> Input:
    unit, valid = None if moves.is_example else "pawns", OneOf(["pawns", "centipawns"])
    hint = "Scores with decimals are always in pawns."
    return Input("score_unit", _UNIT, unit, valid=valid, hint=hint, optional=True)


def problems(moves: Listed) -> list[F]:
    return [
        when(
            f"{cells_outside('moves')}>0",
            f"Something lies outside the yellow cells. There is room for {moves.room} moves: keep "
            "the best ones.",
        ),
        when("COUNTA(moves)=0", "Type the candidate moves and their scores."),
        when(
            'SUMPRODUCT(1*((moves.move="")<>(moves.score="")))>0',
            "A move lacks its name or its score. Fill it in, or clear the row.",
        ),
        when(
            'SUMPRODUCT((in_pawns.row<=COUNTA(moves.score))*(in_pawns.score=""))>0',
            "There is an empty row among the moves. Close the gap.",
        ),
        *([example_left(grid(moves), "Moves")] if moves.is_example else []),
        when(
            'AND(score_unit<>"",score_unit<>"pawns",score_unit<>"centipawns")',
            f"{_UNIT}: choose pawns or centipawns.",
        ),
        when(
            _IS_UNSURE.format(_DOUBTFUL),
            f"That looks like centipawns. Under the moves, choose the unit for “{_UNIT}”.",
        ),
        when(
            f"{_LARGEST.format('in_pawns.score')}>={TOO_MANY_PAWNS}",
            f"A score of {TOO_MANY_PAWNS} pawns or more looks like centipawns, or a date. Give all "
            "the scores in one unit.",
        ),
    ]


def cautions() -> F:
    few = when(
        f"AND(move_count>1,move_count<{MIN_CANDIDATES})",
        " It weighs four moves: give four if it has four.",
    )
    unit = when(_IS_UNSURE.format(1), " If your scores are centipawns, say so under the moves.")
    return say("{unit}{few}", unit=unit, few=few)


def workings(moves: Listed) -> Sheet:
    cell = 'IF(INDEX(moves.score,[#])="","",INDEX(moves.score,[#]))'
    columns = [
        Column("row", "Row", formula=F("[#]")),
        Column("typed", "As typed", DECIMAL, formula=F(cell)),
        Column(
            "decimals",
            "Has decimals",
            formula=F("IF(ISNUMBER([typed]),IF([typed]=INT([typed]),0,1),0)"),
        ),
        Column(
            "score",
            "In pawns",
            DECIMAL,
            formula=F("IF(ISNUMBER([typed]),[typed]/per_pawn,[typed])"),
        ),
    ]
    whole = F("IF(SUM(in_pawns.decimals)=0,1,0)")
    per_pawn = F('IF(AND(all_whole=1,score_unit="centipawns"),100,1)')
    blocks: list[Block] = [
        Figure("All scores are whole", whole, name="all_whole", always=True),
        Figure("Units in a pawn", per_pawn, name="per_pawn", always=True),
        Table(
            "in_pawns", columns, rows=moves.room if moves.live else len(moves.moves), always=True
        ),
    ]
    return Sheet("Pawns", "The scores in pawns", blocks, workings=True)
