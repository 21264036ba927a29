"""The settings, a die's sheet of rolls, and their checks."""

from collections.abc import Sequence

from ludosheet.workbooks.books.dice.scope import MAX_TYPED_FACES, DieScope
from ludosheet.workbooks.definition.checks import cells_outside, holds_a_date
from ludosheet.workbooks.definition.formats import WHOLE, Between
from ludosheet.workbooks.definition.formulas import F, quoted
from ludosheet.workbooks.definition.model import Block, Input, Note, Section, Sheet
from ludosheet.workbooks.definition.sentences import when
from ludosheet.workbooks.definition.tables import Area, Column, InputGrid, Table
from ludosheet.workbooks.questions.dice import MAX_SAMPLE_SIZE

ROLLS_A_ROW = 10
TYPED_ROWS = 500
_SPARE_ROWS, _SPARE_ROWS_IN_COLLECTION = 50, 5
_SHARED_SHEET = "Rolls"


def confidence_input(confidence: float) -> Input:
    hint = "At 95%, up to 1 fair die in 20 is called biased."
    valid = Between(0.5, 0.9999)
    return Input("confidence", "Confidence", confidence, format="0.00%", valid=valid, hint=hint)


def faces_input(faces: int) -> Input:
    valid = Between(2, MAX_TYPED_FACES, whole=True)
    return Input("faces", "Faces of the die", faces, valid=valid)


def sample_size_input(size: int | None) -> Input:
    hint = "For the Anderson-Darling test. It may stay blank."
    valid = Between(1, MAX_SAMPLE_SIZE, whole=True)
    return Input(
        "sample_size", "Rolls a sample", size, format=WHOLE, valid=valid, hint=hint, optional=True
    )


def on_sheet(sheet: str, problem: F) -> F:
    words = "On the sheet “{name}”: {problem}"
    return when(f"LEN({problem})>0", words, name=quoted(sheet), problem=problem)


def rolls_outside(scope: DieScope) -> F:
    return when(
        f"{cells_outside(scope.name('rolls'))}>0",
        "Some rolls lie outside the yellow cells. Move them in, or run “ludosheet report dice” on "
        "a file.",
    )


def problems_of_data(scope: DieScope) -> list[F]:
    """What can go wrong once a report's rolls or tally can be edited."""
    if scope.die.rolls:
        empty = when("COUNT(rolls@)=0", "There are no rolls. Type them in the yellow cells.")
        problems = [rolls_outside(scope), empty]
        call = '"DICE_TALLY",rolls@,faces@'
    else:
        cells = 2 * len(scope.die.counts)
        problems = [
            when(f"{cells_outside('tally@')}>0", "Something lies outside the yellow cells."),
            when(f"COUNT(tally@)<{cells}", "Give a number in every yellow cell."),
            holds_a_date("tally@.count", "Count"),
        ]
        call = '"CHISQ_DICE",tally@,"","statistic"'
    if scope.die.roll:
        call = f'"DICE_FIT",{scope.data},notation@,"groups"'
    problems.append(F(f"LUDO_WHY({call})"))
    return [on_sheet(_sheet_name(scope), scope.formula(problem)) for problem in problems]


def data_sheet(scope: DieScope, live: bool) -> Sheet:
    name = _sheet_name(scope)
    return Sheet(name, f"The {name[0].lower()}{name[1:]}", _data(scope, live), printed_pages=4)


def shared_data_sheet(scopes: Sequence[DieScope], live: bool) -> Sheet:
    parts = [Section(scope.die.name, _data(scope, live)) for scope in scopes]
    return Sheet(_SHARED_SHEET, "What each die rolled", parts, printed_pages=4)


def _data(scope: DieScope, live: bool) -> list[Block]:
    die = scope.die
    if not die.rolls:
        grid = InputGrid(
            scope.name("tally"),
            list(enumerate(die.counts, start=die.lowest)),
            header=["Total" if die.roll else "Face", "Count"],
            areas={"face": Area(columns=slice(0, 1)), "count": Area(columns=slice(1, 2))},
            format=WHOLE,
        )
        return [grid]
    guide = "The rolls are in the order they were made, row by row."
    if live:
        guide = "Type one roll in each cell, row by row. Blanks are skipped."
        guide += "" if die.roll else " Type a d10's 0 as 10."
    return [Note(guide, "muted"), rolls_grid(scope)]


def rolls_grid(scope: DieScope) -> InputGrid:
    die = scope.die
    rows = [die.rolls[at : at + ROLLS_A_ROW] for at in range(0, len(die.rolls), ROLLS_A_ROW)]
    faces = Between(1, scope.room or die.faces, whole=True)
    spare = _SPARE_ROWS_IN_COLLECTION if scope.in_collection else _SPARE_ROWS
    return InputGrid(
        scope.name("rolls"),
        rows,
        room=(TYPED_ROWS if scope.typed else len(rows) + spare, ROLLS_A_ROW),
        valid=None if die.roll else faces,
    )


def _sheet_name(scope: DieScope) -> str:
    if scope.in_collection:
        return _SHARED_SHEET
    kind = "Rolls" if scope.die.rolls else "Tally"
    return f"{kind} of {scope.die.name}" if scope.suffix else kind


def tally(scope: DieScope) -> list[Block]:
    """For one die's rolls. It stands apart from them, so that deleting a row there spares it."""
    if scope.die.roll or not scope.die.rolls:
        return []
    table = Table(
        scope.name("tally"),
        [Column("face", "Face"), Column("count", "Count", WHOLE)],
        call=scope.formula("DICE_TALLY(rolls@,faces@)"),
        call_has_header=False,
        rows=scope.die.faces,
    )
    return [Section(scope.die.name, [table])]
