"""A template, where any die's rolls or tally can be typed in."""

from ludosheet.workbooks.books.dice import about, faces, inputs, sections, verdicts
from ludosheet.workbooks.books.dice.formulas import Formulas
from ludosheet.workbooks.books.dice.scope import MAX_TYPED_FACES, DieScope
from ludosheet.workbooks.definition.checks import cells_outside, holds_a_date, out_of_range
from ludosheet.workbooks.definition.formats import WHOLE, Between
from ludosheet.workbooks.definition.formulas import F
from ludosheet.workbooks.definition.model import (
    Beside,
    Block,
    Book,
    Check,
    KeyFigure,
    Note,
    Section,
    Sheet,
)
from ludosheet.workbooks.definition.sentences import when
from ludosheet.workbooks.definition.tables import Area, Column, InputGrid, Table
from ludosheet.workbooks.questions.dice import Die

# The counts of the first 360 rolls of "minus" in examples/two-dice.csv, by github.com/brunoras.
# They stand in no cell to type in, so none can stay behind among a user's rolls.
_EXAMPLE = (69, 54, 63, 57, 64, 53)
_IS_EXAMPLE = "COUNTA(rolls)+COUNTA(counts)=0"
ROLLS, TALLY = "Is it fair", "From a tally"


def book(formulas: Formulas) -> Book:
    scope = DieScope(Die("My die", len(_EXAMPLE)), typed=True, formulas=formulas)
    die = inputs.faces_input(scope.die.faces)
    settings = [inputs.confidence_input(0.95), inputs.sample_size_input(None)]
    problems = [
        *map(out_of_range, [die, *settings]),
        *(inputs.on_sheet(TALLY, problem) for problem in _tally_problems()),
        *_roll_problems(scope),
        *formulas.problems,
    ]
    example = when(_IS_EXAMPLE, "An example, until you type a roll. ")
    charted = when(_IS_EXAMPLE, "This is an example.", faces.WHICH_ARE_CHARTED)
    chart = Section(None, [faces.chart(scope, size_cm=faces.FULL_SIZE_CM), Note(charted, "muted")])
    first: list[Block] = [
        die,
        _headline(scope),
        *verdicts.in_words(scope, f"{example}&{formulas.verdict}"),
        Check(problems),
        Section("Your rolls, one in each cell", [Beside([inputs.rolls_grid(scope), chart])]),
    ]
    each_face: list[Block] = [Note(charted, "muted"), faces.chart(scope), *faces.table(scope)]
    tests = [_echo(), verdicts.anytime_in_words(scope), *settings, *sections.tests(scope)]
    workings = [*_counted(), faces.chart_workings(scope)]
    sheets = [
        Sheet(ROLLS, "Is this die fair?", first, printed_pages=2, phone_columns=inputs.ROLLS_A_ROW),
        Sheet(TALLY, "Type a tally instead", _tally_blocks(scope)),
        Sheet("Which face is off", "Which face is off?", each_face, printed_pages=1),
        Sheet("The tests", "What does each test say?", tests),
        Sheet("Counts", "Each face's count", workings, workings=True),
        *formulas.workings,
    ]
    limits = [*about.LIMITS, about.CREDIT]
    return Book(
        "dice", sheets, method=about.METHOD, limits=limits, format_version=about.FORMAT_VERSION
    )


def _headline(scope: DieScope) -> KeyFigure:
    return verdicts.headline(scope, when(_IS_EXAMPLE, "An example's verdict", "Verdict"))


def _echo() -> Note:
    """The verdict, where else the user may be typing."""
    return Note(F("verdict"), "answer")


def _tally_blocks(scope: DieScope) -> list[Block]:
    counts = InputGrid(
        "counts",
        [],
        room=(MAX_TYPED_FACES, 2),
        header=["Face", "Count"],
        areas={
            "face": Area(columns=slice(0, 1), valid=Between(1, MAX_TYPED_FACES, whole=True)),
            "count": Area(columns=slice(1, 2), format=WHOLE, valid=Between(0, 1e12, whole=True)),
        },
    )
    guide = (
        f"Set the faces on the sheet “{ROLLS}”, and type no rolls there. A face that you leave out "
        "never came up."
    )
    return [_headline(scope), _echo(), Note(guide, "muted"), counts]


def _counted() -> list[Block]:
    """`counted` has what was typed, for the checks. `tally` has what is tested."""
    count = "IF([#]<=N(faces),COUNTIF(rolls,[#])+INT(SUMIF(counts.face,[#],counts.count)),0)"
    counted = [
        Column("face", "Face", formula=F("[#]")),
        Column("count", "Typed", WHOLE, formula=F(count)),
        Column("seen", "Face, if it came up", formula=F("IF([count]>0,[#],0)")),
    ]
    example = f"CHOOSE([#],{','.join(map(str, _EXAMPLE))})"
    tested = F(f"IF({_IS_EXAMPLE},{example},INDEX(counted.count,[#]))")
    tally = [
        Column("face", "Face", formula=F("[#]")),
        Column("count", "Count", WHOLE, formula=tested),
    ]
    return [
        Table("tally", tally, rows=F("faces"), room=MAX_TYPED_FACES),
        Table("counted", counted, rows=MAX_TYPED_FACES, always=True),
    ]


def _tally_problems() -> list[F]:
    halves = 'SUMPRODUCT(1*((counts.face="")<>(counts.count="")))'
    wrong_faces = 'COUNTIF(counts.face,"<1")+COUNTIF(counts.face,">"&faces)'
    return [
        when(f"{cells_outside('counts')}>0", "Something lies outside the yellow cells. Clear it."),
        when(
            "AND(COUNTA(counts)>0,COUNTA(rolls)>0)",
            f"There is a tally here, and there are rolls on the sheet “{ROLLS}”. Clear one of the "
            "two.",
        ),
        when(
            f"IF(COUNTA(counts)>COUNT(counts),TRUE,{halves}>0)",
            "Give every face and its count as numbers, or clear the row.",
        ),
        when(f"{wrong_faces}>0", "Give faces from 1 to {faces}, or change the number of faces."),
        holds_a_date("counts.count", "Count"),
        when(
            "AND(COUNT(counts)>0,OR(MIN(counts.count)<0,SUM(counted.count)<>SUM(counts.count)))",
            "Give each face and each count as a whole number from 0 up.",
        ),
    ]


def _roll_problems(scope: DieScope) -> list[F]:
    def in_row(wrong: str) -> str:
        """Gnumeric cannot find the row."""
        return f'IFERROR("Row "&SUMPRODUCT(MAX({wrong}*ROW(rolls))),"A row")'

    return [
        inputs.rolls_outside(scope),
        when(
            "COUNTA(rolls)>COUNT(rolls)",
            "{row} holds text, or only a space. Type one number in each cell, or clear it.",
            row=in_row("ISTEXT(rolls)"),
        ),
        when(
            "MAX(rolls)>faces",
            "{MAX(rolls)} is not a face of a {faces}-sided die. Change the number of faces, or "
            "correct that roll.",
        ),
        when(
            "SUM(counted.count)<>COUNT(rolls)+SUM(counts.count)",
            "{row} holds a number that is not a face of a {faces}-sided die. Correct it. Type a "
            "d10's 0 as 10.",
            row=in_row("ISNUMBER(rolls)*((rolls<1)+(rolls<>INT(rolls))>0)"),
        ),
        when(
            f"AND(SUM(counted.count)=0,NOT(AND({_IS_EXAMPLE},faces={len(_EXAMPLE)})))",
            "There are no rolls yet. Type those of your d{faces} in the yellow cells.",
        ),
    ]
