"""What decides when several layouts fit. `PREFERENCES`, at the end, are tried in their order."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from ludosheet.udfs.cells import shown
from ludosheet.udfs.functions.dice_data import MAX_BARE_TALLY_LENGTH
from ludosheet.workbooks.inputs.derived import counts_up
from ludosheet.workbooks.inputs.dice.counts import SHARES, follows_from_counts
from ludosheet.workbooks.inputs.dice.faces import USUAL_FACES, likely_faces
from ludosheet.workbooks.inputs.dice.layouts import (
    ALL,
    BARE_COUNTS,
    COLUMNS,
    LIST,
    ROLLS,
    SAMPLE_COLUMNS,
    SAMPLE_ROWS,
    TALLIES,
    TALLY_ACROSS,
    TALLY_DOWN,
    TALLY_LINES,
    UNMISTAKABLE,
    DiceLayout,
)
from ludosheet.workbooks.inputs.dice.names import FEW_ROLLS
from ludosheet.workbooks.inputs.dice.table import Columns
from ludosheet.workbooks.inputs.dice.tallies import bare_columns, says_faces_are_across
from ludosheet.workbooks.inputs.dice.titles import Role
from ludosheet.workbooks.inputs.dice.totals import roll_in
from ludosheet.workbooks.inputs.dice.typed import FacesDown, TypedTable
from ludosheet.workbooks.inputs.layouts import Prefer

_MAX_SIDE_BY_SIDE, _MAX_NUMBERED_DICE = 4, 12
# Five digits may be five rolls with no spaces between them.
_MAX_BARE_COUNT = 9_999


def doubt_of(table: TypedTable, fits: Sequence[DiceLayout]) -> str:
    """What is unclear, when the preferences leave these layouts."""
    if BARE_COUNTS in fits:
        return f"its {len(_bare_numbers(table))} numbers could be rolls, or the count of each face"
    if TALLY_ACROSS in fits or TALLY_DOWN in fits:
        marks = (_across if TALLY_ACROSS in fits else _down)(table).marks
        return (
            f"the numbers {shown(min(marks))} to {shown(max(marks))} could be faces with their "
            "counts, or could number the rolls"
        )
    return f"its {len(table.rolls)} columns of rolls have no names, so they could be several dice"


class _Counting(NamedTuple):
    """The `marks` 1, 2, 3…, which are faces or numbering, and the `columns` that go with them."""

    table: TypedTable
    marks: list[float]
    columns: Columns

    @property
    def numbers(self) -> list[float]:
        return [number for column in self.columns for number in column.numbers]

    def fit_no_die(self) -> bool:
        choices = self.table.choices
        if choices.roll or any(roll_in(column.heading) for column in self.columns):
            return True
        return len(self.marks) not in ([choices.faces] if choices.faces else USUAL_FACES)

    def are_beside_no_rolls(self) -> bool:
        is_long = self.table.header and len(self.marks) > max(20, len(self.columns))
        first = self.columns[0].numbers if is_long else []  # the others may be sums
        return not (self._could_be_rolls(self.numbers) or self._could_be_rolls(first))

    def are_numbering_by_a_hint(self) -> bool:
        same_sums = len(self.columns) > 1 == len({sum(each.numbers) for each in self.columns})
        is_hinted = same_sums if self._are_beside_a_d6() else self._are_headed_as_numbering()
        return is_hinted and len(self.marks) <= 20

    def are_numbering(self) -> bool:
        """The header of a d100's tally would say what it is."""
        is_long = len(self.marks) > 20 and self.table.header and not self.table.choices.faces
        are_many = len(self.numbers) > _MAX_SIDE_BY_SIDE * len(self.marks)
        return is_long or are_many or self._are_beside_a_d6() or self._are_headed_as_numbering()

    def _are_beside_a_d6(self) -> bool:
        """So many counts would not all be 1 to 6."""
        return len(numbers := self.numbers) >= 40 and min(numbers) >= 1 and max(numbers) <= 6

    def _are_headed_as_numbering(self) -> bool:
        others = [column.role for column in self.table.columns if column not in self.columns]
        return Role.NUMBERING in others and self.columns[0].role is not Role.DERIVED

    def _could_be_rolls(self, numbers: list[float]) -> bool:
        given = self.table.choices.faces
        faces = numbers and (given or likely_faces(Counter(numbers)))
        if not faces or (min(numbers) == 0 and faces < 10):
            return False
        if given:
            return max(numbers) <= given
        are_spread = len(numbers) >= 8 and 3 * min(numbers) <= max(numbers)
        return are_spread or max(numbers) <= max(len(self.marks), 6)


def _across(table: TypedTable) -> _Counting:
    return _Counting(table, list(table.across.values()), list(table.across))


def _down(table: TypedTable) -> _Counting:
    assert table.down
    return _Counting(table, table.down.marks, table.down.counts)


def _by_the_numbers(
    tally: DiceLayout, of: Callable[[TypedTable], _Counting]
) -> list[Prefer[TypedTable]]:
    """Faces with their counts look much like numbered rolls, across or down."""
    return [
        Prefer(ROLLS, [tally], lambda t: of(t).fit_no_die(), "No usual die has so many faces."),
        Prefer([tally], ROLLS, lambda t: of(t).are_beside_no_rolls(), "No die gives these rolls."),
        Prefer(
            ROLLS,
            [tally],
            lambda t: of(t).are_numbering_by_a_hint(),
            "The numbers that count up were taken to number the rolls.",
            is_a_guess=True,
        ),
        Prefer(ROLLS, [tally], lambda t: of(t).are_numbering(), "They are too many for counts."),
    ]


def _of_down(test: Callable[[TypedTable, FacesDown], object]) -> Callable[[TypedTable], object]:
    return lambda table: table.down and test(table, table.down)


@_of_down
def _has_shares(table: TypedTable, down: FacesDown) -> bool:
    found = (follows_from_counts(column, down.counts[0], down.faces) for column in down.beside)
    is_narrow = len(down.beside) <= _MAX_SIDE_BY_SIDE or counts_up(sorted(down.marks))
    are_distinct = len(down.faces.seen) == len(down.faces.numbers) > 3
    return is_narrow and are_distinct and any(how in SHARES for how in found)


@_of_down
def _counts_are_numbering(table: TypedTable, down: FacesDown) -> bool:
    counts = down.counts[0]
    if counts.role is Role.SAMPLE and counts.numbers == sorted(counts.numbers):
        return True
    are_enough = len(down.first_rows) >= (6 if counts.role is Role.COUNT else 4)
    return are_enough and counts.index < down.faces.index and counts_up(counts.numbers)


@_of_down
def _headings_say_tally(table: TypedTable, down: FacesDown) -> bool:
    cells = [row.at(down.faces.index) for row in down.first_rows]
    filled = [cell for cell in cells if cell is not None]
    are_faces = down.faces.role in (Role.FACE, Role.SIDES) and len(set(filled)) == len(filled)
    return are_faces or down.counts[0].role is Role.COUNT


@_of_down
def _headings_say_rolls(table: TypedTable, down: FacesDown) -> bool:
    return down.faces.role is Role.SAMPLE or down.counts[0].title.stem_role in (
        Role.ROLL,
        Role.FACE,
    )


@_of_down
def _lines_are_numbered(table: TypedTable, down: FacesDown) -> bool:
    first = table.source.written(down.first_rows[0], down.faces.index)
    return len(down.counts) > 2 and first.endswith(".")


@_of_down
def _marks_are_totals(table: TypedTable, down: FacesDown) -> bool:
    """Whether they are all that some dice can add up to, as 2 to 12 and −4 to 4 are."""
    low, high = min(down.marks, default=0), max(down.marks, default=0)
    spans = low == -high < 0 or (1 < low <= 10 and high / low in USUAL_FACES[2:-1])
    return spans and len(down.marks) == high - low + 1 and not roll_in(down.counts[0].heading)


@_of_down
def _marks_are_no_faces(table: TypedTable, down: FacesDown) -> bool:
    return not counts_up(sorted(down.marks))


@_of_down
def _marks_are_shuffled(table: TypedTable, down: FacesDown) -> bool:
    is_narrow = bool(table.header) or len(down.counts) <= _MAX_SIDE_BY_SIDE
    in_order = down.marks in (sorted(down.marks), sorted(down.marks, reverse=True))
    return is_narrow and 6 <= len(down.marks) <= 100 and not in_order


def _bare_numbers(table: TypedTable) -> list[float]:
    return [number for column in bare_columns(table) for number in column.numbers]


def _is_headed_count(table: TypedTable) -> bool:
    return any(column.role is Role.COUNT for column in bare_columns(table))


def _bare_numbers_are_rolls(table: TypedTable) -> bool:
    numbers, faces = _bare_numbers(table), table.choices.faces
    fit = len(numbers) == faces if faces else 2 <= len(numbers) <= MAX_BARE_TALLY_LENGTH
    return bool(table.choices.roll) or not fit or max(numbers) <= (faces or max(len(numbers), 6))


def _bare_numbers_are_counts(table: TypedTable) -> bool:
    return (
        bool(table.choices.faces) or USUAL_FACES[-1] < max(_bare_numbers(table)) <= _MAX_BARE_COUNT
    )


def _rows_run_on(table: TypedTable) -> bool:
    return len(table.rolls) > 1 and table.is_past_the_header(table.rolls[1]) and not table.chosen


def _is_headed(table: TypedTable) -> bool:
    return any(column.heading for column in table.rolls) and not _rows_run_on(table)


def _headings_count_rolls(table: TypedTable) -> bool:
    """Whether they are a series, such as "r1, r2, r3", that does not number dice."""
    first = table.rolls[0].title
    if not all(c.title.is_numbered and c.title.stem == first.stem for c in table.rolls):
        return False
    has_samples = table.names or any(column.role is Role.SAMPLE for column in table.ignored)
    is_long = len(table.rolls) > _MAX_NUMBERED_DICE
    return first.stem_role is not Role.DIE and bool(first.stem_role or has_samples or is_long)


def _headings_name_dice(table: TypedTable) -> bool:
    are_bare_numbers = all(c.title.is_numbered and not c.title.stem for c in table.rolls)
    return _is_headed(table) and not are_bare_numbers


def _could_be_dice(table: TypedTable) -> bool:
    """Several dice read as one would hide each other's bias, so a tall table must say which."""
    is_tall = len(table.rows) >= 2 * _MAX_SIDE_BY_SIDE >= 2 * len(table.rolls)
    return is_tall and not table.names


def _may_be_dice(table: TypedTable) -> bool:
    rolls, rows = table.rolls, len(table.rows)
    if table.names:
        return len(rolls) <= _MAX_SIDE_BY_SIDE < rows
    least = 0 if len(rolls) <= min(_MAX_SIDE_BY_SIDE, rows) else FEW_ROLLS
    is_even = rolls[0].filled == rolls[-1].filled >= least
    return is_even and len(rolls) <= _MAX_NUMBERED_DICE and not _could_be_dice(table)


def _always(table: TypedTable) -> bool:
    return True


_ONE_DIE = [LIST, SAMPLE_ROWS, SAMPLE_COLUMNS]
_ACROSS, _DOWN, _BARE = [TALLY_ACROSS], [TALLY_DOWN], [BARE_COUNTS]

PREFERENCES: list[Prefer[TypedTable]] = [
    Prefer(UNMISTAKABLE, ALL, _always, "Nothing else looks like it."),
    Prefer(TALLIES, ROLLS, lambda t: t.is_surely_a_tally, "Its faces are called 1s, or Face 1."),
    # Faces in the header.
    Prefer(_ACROSS, ROLLS, says_faces_are_across, "A heading says that the numbers are faces."),
    *_by_the_numbers(TALLY_ACROSS, _across),
    Prefer(_ACROSS, TALLIES, _always, "The header holds the faces."),
    Prefer([TALLY_LINES], TALLIES, _always, "Each line names its die."),
    # Faces in a column.
    Prefer(_DOWN, ROLLS, _has_shares, "A column holds each face's share."),
    Prefer(ROLLS, _DOWN, _counts_are_numbering, "What would be counts numbers the rolls."),
    Prefer(_DOWN, ROLLS, _headings_say_tally, "A heading says faces or counts."),
    Prefer(ROLLS, _DOWN, _headings_say_rolls, "A heading says samples or rolls."),
    Prefer(ROLLS, _DOWN, _lines_are_numbered, "The first column numbers the lines."),
    Prefer(_DOWN, ROLLS, _marks_are_totals, "A column lists each total of some dice once."),
    Prefer(ROLLS, _DOWN, _marks_are_no_faces, "No column lists each face once."),
    Prefer(_DOWN, ROLLS, _marks_are_shuffled, "Numbering would be in order."),
    *_by_the_numbers(TALLY_DOWN, _down),
    Prefer(_DOWN, TALLIES, _always, "A column holds the faces."),
    # Counts with no faces.
    Prefer(_BARE, ROLLS, _is_headed_count, "A heading says counts."),
    Prefer(ROLLS, _BARE, _bare_numbers_are_rolls, "The numbers are too many or too small."),
    Prefer(_BARE, ROLLS, _bare_numbers_are_counts, "The numbers are too large for rolls."),
    # One die, or a die in each column.
    Prefer(_ONE_DIE, [COLUMNS], _rows_run_on, "The rolls run on under one heading."),
    Prefer(_ONE_DIE, [COLUMNS], _headings_count_rolls, "The headings number rolls or samples."),
    Prefer([COLUMNS], _ONE_DIE, _headings_name_dice, "The headings name dice."),
    Prefer(_ONE_DIE, [COLUMNS], _may_be_dice, "The columns were taken for one die.", True),
    Prefer(_ONE_DIE, [COLUMNS], lambda t: not _could_be_dice(t), "They are typed lines."),
    # One die's rolls, in samples or not.
    Prefer([SAMPLE_COLUMNS], _ONE_DIE, _is_headed, "Each heading numbers a sample."),
    Prefer([SAMPLE_ROWS], _ONE_DIE, lambda t: t.ignored or _is_headed(t), "Each row is labelled."),
    Prefer([LIST], _ONE_DIE, _always, "Nothing marks out samples."),
]
