"""The layouts of a file of dice, and the preferences that decide when several fit.

A new shape of file is one more layout. If its needs leave no doubt, list it in `UNMISTAKABLE`.
"""

from collections.abc import Callable, Sequence

from ludosheet.udfs.cells import shown
from ludosheet.workbooks.inputs.asking import Answer
from ludosheet.workbooks.inputs.dice import bot_log, rolls, signs, tallies
from ludosheet.workbooks.inputs.dice.doubts import COUNTS
from ludosheet.workbooks.inputs.dice.found import Found
from ludosheet.workbooks.inputs.dice.roles import Role
from ludosheet.workbooks.inputs.dice.table import line_sums
from ludosheet.workbooks.inputs.dice.typed import TypedTable
from ludosheet.workbooks.inputs.layouts import Layout, Need, Prefer, always

DiceLayout = Layout[TypedTable, Found]

# What each value of --layout stands for.
LAYOUTS = {
    "list": "the rolls of one die, in order",
    "columns": "a column for each die",
    "samples": "rolls in samples",
    "long": "a row for each roll, with its die",
    "tally": "a tally of faces and counts",
}
_ANSWERS = {
    "list": Answer("they are the rolls of one die", "--layout", "list"),
    "columns": Answer("each column is a die", "--layout", "columns"),
    "samples": Answer("they are rolls in samples", "--layout", "samples"),
    "long": Answer("each row is a roll of the die that it names", "--layout", "long"),
    "tally": COUNTS,
}


def _layout(
    option: str, read: Callable[[TypedTable], Found], *needs: Need[TypedTable]
) -> DiceLayout:
    return Layout(LAYOUTS[option], needs, read, _ANSWERS[option])


def option_of(layout: DiceLayout) -> str:
    """Its value of --layout."""
    return (layout.answer and layout.answer.value) or "long"


_SEVERAL_COLUMNS = Need[TypedTable]("several columns of rolls", lambda t: len(t.rolls) > 1)

LIST = _layout("list", rolls.read_in_order, Need("no names of dice", lambda t: not t.names))
LONG = _layout(
    "long",
    rolls.read_in_order,
    Need("a column that names the dice", lambda t: t.names),
    Need("one column of rolls", lambda t: len(t.rolls) == 1),
)
COLUMNS = _layout("columns", rolls.read_a_die_a_column, _SEVERAL_COLUMNS)
SAMPLE_ROWS = _layout("samples", rolls.read_a_sample_a_row, _SEVERAL_COLUMNS)
SAMPLE_COLUMNS = _layout(
    "samples",
    rolls.read_a_sample_a_column,
    _SEVERAL_COLUMNS,
    Need("headings such as Sample 1", lambda t: t.rolls[0].meaning.stem_role is Role.SAMPLE),
    Need("no other columns", lambda t: not t.ignored and not t.names),
)

TALLY_ACROSS = _layout(
    "tally", tallies.read_across, Need("faces in the header", lambda t: len(t.across) > 1)
)
TALLY_LINES = _layout(
    "tally",
    tallies.read_lines,
    Need("the user's word", lambda t: t.is_surely_a_tally),
    Need("four counts or more", lambda t: len(t.numeric) >= 4),
    Need("a name on each line", lambda t: len(set(t.columns[0].words)) >= len(t.rows)),
    Need(  # or else the headings may name dice, and the lines faces
        "lines of the same sum, if it has a header",
        lambda t: not t.header or (len(t.rows) > 2 and len(line_sums(t.rows, t.numeric)) == 1),
    ),
)
TALLY_DOWN = _layout(
    "tally", tallies.read_down, Need("columns of faces and counts", lambda t: t.down.is_possible())
)
BARE_COUNTS = _layout(
    "tally",
    tallies.read_bare,
    Need("numbers", tallies.bare_columns),
    Need("one row or one column", lambda t: 1 in (len(t.rows), len(tallies.bare_columns(t)))),
)

BOT_LOG: DiceLayout = Layout(
    "a dice bot's log",
    [Need("throws such as 1d20 (18)", bot_log.holds_throws)],
    bot_log.read_throws,
    _ANSWERS["long"],
)

UNMISTAKABLE = [BOT_LOG]
TALLIES = [TALLY_ACROSS, TALLY_LINES, TALLY_DOWN, BARE_COUNTS]
ROLLS = [COLUMNS, LIST, LONG, SAMPLE_COLUMNS, SAMPLE_ROWS]
ALL = [*UNMISTAKABLE, *TALLIES, *ROLLS]
_ONE_DIE = [LIST, SAMPLE_ROWS, SAMPLE_COLUMNS]
_ACROSS, _DOWN, _BARE = [TALLY_ACROSS], [TALLY_DOWN], [BARE_COUNTS]


def _by_the_numbers(
    tally: list[DiceLayout], marks: Callable[[TypedTable], signs.Counting]
) -> list[Prefer[TypedTable]]:
    """Faces with their counts look much like numbered rolls, across or down."""
    guess = "The numbers that count up were taken to number the rolls."
    return [
        Prefer(ROLLS, tally, lambda t: marks(t).fit_no_die(), "No usual die has so many faces."),
        Prefer(tally, ROLLS, lambda t: marks(t).are_beside_no_rolls(), "No die gives these rolls."),
        Prefer(ROLLS, tally, lambda t: marks(t).are_numbering_by_a_hint(), guess, is_a_guess=True),
        Prefer(ROLLS, tally, lambda t: marks(t).are_numbering(), "They are too many for counts."),
    ]


PREFERENCES: list[Prefer[TypedTable]] = [
    Prefer(UNMISTAKABLE, ALL, always, "Nothing else looks like it."),
    Prefer(TALLIES, ROLLS, lambda t: t.is_surely_a_tally, "Its faces are called 1s, or Face 1."),
    # Faces in the header.
    Prefer(_ACROSS, ROLLS, tallies.says_faces_are_across, "A heading says that they are faces."),
    *_by_the_numbers(_ACROSS, signs.marks_across),
    Prefer(_ACROSS, TALLIES, always, "The header holds the faces."),
    Prefer([TALLY_LINES], TALLIES, always, "Each line names its die."),
    # Faces in a column.
    Prefer(_DOWN, ROLLS, signs.has_shares, "A column holds each face's share."),
    Prefer(ROLLS, _DOWN, signs.counts_are_numbering, "What would be counts numbers the rolls."),
    Prefer(_DOWN, ROLLS, signs.headings_say_tally, "A heading says faces or counts."),
    Prefer(ROLLS, _DOWN, signs.headings_say_rolls, "A heading says samples or rolls."),
    Prefer(ROLLS, _DOWN, signs.lines_are_numbered, "The first column numbers the lines."),
    Prefer(_DOWN, ROLLS, signs.marks_are_totals, "A column lists each total of some dice once."),
    Prefer(ROLLS, _DOWN, signs.marks_are_no_faces, "No column lists each face once."),
    Prefer(_DOWN, ROLLS, signs.marks_are_shuffled, "Numbering would be in order."),
    *_by_the_numbers(_DOWN, signs.marks_down),
    Prefer(_DOWN, TALLIES, always, "A column holds the faces."),
    # Counts with no faces.
    Prefer(_BARE, ROLLS, signs.is_headed_count, "A heading says counts."),
    Prefer(ROLLS, _BARE, signs.bare_rolls_may_be_counts, "The numbers were taken for rolls.", True),
    Prefer(ROLLS, _BARE, signs.bare_numbers_are_rolls, "The numbers are too many or too small."),
    Prefer(_BARE, ROLLS, signs.bare_numbers_are_counts, "The numbers are too large for rolls."),
    # One die, or a die in each column.
    Prefer(_ONE_DIE, [COLUMNS], signs.rows_run_on, "The rolls run on under one heading."),
    Prefer(_ONE_DIE, [COLUMNS], signs.headings_count_rolls, "The headings number rolls."),
    Prefer([COLUMNS], _ONE_DIE, signs.headings_name_dice, "The headings name dice."),
    Prefer(_ONE_DIE, [COLUMNS], signs.may_be_dice, "The columns were taken for one die.", True),
    Prefer(_ONE_DIE, [COLUMNS], lambda t: not signs.could_be_dice(t), "They are typed lines."),
    # One die's rolls, in samples or not.
    Prefer([SAMPLE_COLUMNS], _ONE_DIE, signs.is_headed, "Each heading numbers a sample."),
    Prefer([SAMPLE_ROWS], _ONE_DIE, lambda t: t.ignored or signs.is_headed(t), "Rows have labels."),
    Prefer([LIST], _ONE_DIE, always, "Nothing marks out samples."),
]


def doubt_of(table: TypedTable, fits: Sequence[DiceLayout]) -> str:
    """What is unclear, when the preferences leave these layouts."""
    if BARE_COUNTS in fits:
        numbers = signs.bare_numbers(table)
        return f"its {len(numbers)} numbers could be rolls, or the count of each face"
    if TALLY_ACROSS in fits or TALLY_DOWN in fits:
        marks = (signs.marks_across if TALLY_ACROSS in fits else signs.marks_down)(table).marks
        return (
            f"the numbers {shown(min(marks))} to {shown(max(marks))} could be faces with their "
            "counts, or could number the rolls"
        )
    return f"its {len(table.rolls)} columns of rolls have no names, so they could be several dice"
