"""The layouts of a file of dice. A new shape of file is one more of these."""

from collections.abc import Callable

from ludosheet.workbooks.inputs.asking import Answer
from ludosheet.workbooks.inputs.dice import bot_log, rolls, tallies
from ludosheet.workbooks.inputs.dice.doubts import COUNTS
from ludosheet.workbooks.inputs.dice.found import Found
from ludosheet.workbooks.inputs.dice.table import line_sums
from ludosheet.workbooks.inputs.dice.titles import Role
from ludosheet.workbooks.inputs.dice.typed import TypedTable
from ludosheet.workbooks.inputs.layouts import Layout, Need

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
    Need("headings such as Sample 1", lambda t: t.rolls[0].title.stem_role is Role.SAMPLE),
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
    "tally", tallies.read_down, Need("a column of faces, and one of counts", lambda t: t.down)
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

# Where one of these fits, its needs leave no doubt, so it takes no preference of its own.
UNMISTAKABLE = [BOT_LOG]
TALLIES = [TALLY_ACROSS, TALLY_LINES, TALLY_DOWN, BARE_COUNTS]
ROLLS = [COLUMNS, LIST, LONG, SAMPLE_COLUMNS, SAMPLE_ROWS]
ALL = [*UNMISTAKABLE, *TALLIES, *ROLLS]
