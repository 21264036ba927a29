"""The signs by which the preferences in layouts.py tell one layout from another."""

import math
from collections import Counter
from typing import NamedTuple

from ludosheet.udfs.functions.dice_data import MAX_BARE_TALLY_LENGTH
from ludosheet.workbooks.inputs.derived import counts_up
from ludosheet.workbooks.inputs.dice.faces import USUAL_FACES, likely_faces, smallest_die
from ludosheet.workbooks.inputs.dice.ignored import is_dotted
from ludosheet.workbooks.inputs.dice.names import FEW_ROLLS
from ludosheet.workbooks.inputs.dice.roles import Role
from ludosheet.workbooks.inputs.dice.sums import roll_in
from ludosheet.workbooks.inputs.dice.table import Columns
from ludosheet.workbooks.inputs.dice.tallies import bare_columns
from ludosheet.workbooks.inputs.dice.typed import TypedTable
from ludosheet.workbooks.inputs.trim.columns import SHARES, follows_from_counts

_MAX_SIDE_BY_SIDE, _MAX_NUMBERED_DICE = 4, 12
# Five digits may be five rolls with no spaces between them.
_MAX_BARE_COUNT = 9_999


class Counting(NamedTuple):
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


def marks_across(table: TypedTable) -> Counting:
    return Counting(table, list(table.across.values()), list(table.across))


def marks_down(table: TypedTable) -> Counting:
    return Counting(table, table.down.marks, table.down.counts)


def has_shares(table: TypedTable) -> bool:
    """Counts that add up to 100 are their own, but so are a few dozen numbered rolls by chance."""
    down = table.down
    is_numbered = 20 < len(down.marks) < 100 and counts_up(down.marks)
    others = [each for each in down.beside if not (is_numbered and each is down.counts[0])]
    found = (follows_from_counts(column, down.counts[0], down.faces) for column in others)
    is_narrow = len(down.beside) <= _MAX_SIDE_BY_SIDE or counts_up(sorted(down.marks))
    are_distinct = len(down.faces.seen) == len(down.faces.numbers) > 3
    return is_narrow and are_distinct and any(how in SHARES for how in found)


def counts_are_numbering(table: TypedTable) -> bool:
    down = table.down
    counts = down.counts[0]
    own = [cell for row in down.first_rows if type(cell := row.at(counts.index)) is float]
    if counts.role is Role.SAMPLE and own == sorted(own):
        return True
    are_enough = len(down.first_rows) >= (6 if counts.role is Role.COUNT else 4)
    return are_enough and counts.index < down.faces.index and counts_up(counts.numbers)


def headings_say_tally(table: TypedTable) -> bool:
    down = table.down
    cells = [row.at(down.faces.index) for row in down.first_rows]
    filled = [cell for cell in cells if cell is not None]
    are_faces = down.faces.role in (Role.FACE, Role.SIDES) and len(set(filled)) == len(filled)
    return are_faces or down.counts[0].role is Role.COUNT


def headings_say_rolls(table: TypedTable) -> bool:
    are_rolls = table.down.counts[0].meaning.stem_role in (Role.ROLL, Role.FACE)
    return are_rolls or table.down.faces.role is Role.SAMPLE


def lines_are_numbered(table: TypedTable) -> bool:
    return len(table.down.counts) > 2 and is_dotted(table, table.down.faces)


def marks_are_totals(table: TypedTable) -> bool:
    """Whether they are all that some dice can add up to, as 2 to 12 and −4 to 4 are."""
    down = table.down
    low, high = min(down.marks, default=0), max(down.marks, default=0)
    spans = low == -high < 0 or (1 < low <= 10 and high / low in USUAL_FACES[2:-1])
    return spans and len(down.marks) == high - low + 1 and not roll_in(down.counts[0].heading)


def marks_are_no_faces(table: TypedTable) -> bool:
    return not counts_up(sorted(table.down.marks))


def marks_are_shuffled(table: TypedTable) -> bool:
    down = table.down
    is_narrow = bool(table.header) or len(down.counts) <= _MAX_SIDE_BY_SIDE
    in_order = down.marks in (sorted(down.marks), sorted(down.marks, reverse=True))
    return is_narrow and 6 <= len(down.marks) <= 100 and not in_order


def bare_numbers(table: TypedTable) -> list[float]:
    return [number for column in bare_columns(table) for number in column.numbers]


def is_headed_count(table: TypedTable) -> bool:
    return any(column.role is Role.COUNT for column in bare_columns(table))


def bare_numbers_are_rolls(table: TypedTable) -> bool:
    numbers, faces = bare_numbers(table), table.choices.faces
    fit = len(numbers) == faces if faces else 2 <= len(numbers) <= MAX_BARE_TALLY_LENGTH
    return bool(table.choices.roll) or not fit or max(numbers) <= (faces or max(len(numbers), 6))


def bare_rolls_may_be_counts(table: TypedTable) -> bool:
    """One for each face of a usual die, with a round sum, and as close together as counts are."""
    numbers, column = bare_numbers(table), table.columns[0]
    faces, rolls = len(numbers), sum(numbers)
    if faces not in USUAL_FACES[3:] or min(numbers) < 0 or (rolls % 10 and rolls % faces):
        return False
    if table.columns != bare_columns(table) or column.meaning.stem_role or table.choices.roll:
        return False
    # The logarithms of their chances, by Poisson's law and as the rolls of a fair die.
    as_counts = sum(n * math.log(rolls / faces or 1) - math.lgamma(n + 1) for n in numbers) - rolls
    as_rolls = -faces * math.log(table.choices.faces or smallest_die(max(6, *numbers)))
    return bare_numbers_are_rolls(table) and as_counts > as_rolls - 1


def bare_numbers_are_counts(table: TypedTable) -> bool:
    largest = max(bare_numbers(table))
    return bool(table.choices.faces) or USUAL_FACES[-1] < largest <= _MAX_BARE_COUNT


def rows_run_on(table: TypedTable) -> bool:
    return len(table.rolls) > 1 and table.is_past_the_header(table.rolls[1]) and not table.chosen


def is_headed(table: TypedTable) -> bool:
    return any(column.heading for column in table.rolls) and not rows_run_on(table)


def headings_count_rolls(table: TypedTable) -> bool:
    """Whether they are a series, such as "r1, r2, r3", that does not number dice."""
    first = table.rolls[0].meaning
    if not all(c.meaning.is_numbered and c.meaning.stem == first.stem for c in table.rolls):
        return False
    has_samples = table.names or any(column.role is Role.SAMPLE for column in table.ignored)
    is_long = len(table.rolls) > _MAX_NUMBERED_DICE
    return first.stem_role is not Role.DIE and bool(first.stem_role or has_samples or is_long)


def headings_name_dice(table: TypedTable) -> bool:
    are_bare_numbers = all(c.meaning.is_numbered and not c.meaning.stem for c in table.rolls)
    return is_headed(table) and not are_bare_numbers


def could_be_dice(table: TypedTable) -> bool:
    """Several dice read as one would hide each other's bias, so a tall table must say which."""
    is_tall = len(table.rows) >= 2 * _MAX_SIDE_BY_SIDE >= 2 * len(table.rolls)
    return is_tall and not table.names


def may_be_dice(table: TypedTable) -> bool:
    rolls, rows = table.rolls, len(table.rows)
    if table.names:
        return len(rolls) <= _MAX_SIDE_BY_SIDE < rows
    least = 0 if len(rolls) <= min(_MAX_SIDE_BY_SIDE, rows) else FEW_ROLLS
    is_even = rolls[0].filled == rolls[-1].filled >= least
    return is_even and len(rolls) <= _MAX_NUMBERED_DICE and not could_be_dice(table)
