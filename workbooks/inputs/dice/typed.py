"""What the layouts look at: a table's columns, typed as rolls, and as the faces of a tally."""

from functools import cached_property

from ludosheet.udfs.functions.dice import MAX_FACES
from ludosheet.workbooks.inputs.cells import Entry, Row, only_numbers
from ludosheet.workbooks.inputs.derived import counts_up
from ludosheet.workbooks.inputs.dice.ignored import ignored_columns
from ludosheet.workbooks.inputs.dice.names import (
    are_pupils,
    by_die,
    filled_down,
    naming_columns,
    tells_when,
)
from ludosheet.workbooks.inputs.dice.roles import Role
from ludosheet.workbooks.inputs.dice.table import Choices, Columns, DiceColumn, DiceTable
from ludosheet.workbooks.inputs.table import UserTable
from ludosheet.workbooks.inputs.trim.columns import follows_from_counts
from ludosheet.workbooks.questions.dice import MAX_DICE

# Over this, a number beside a short list of faces is no roll of a usual die.
_LARGE_COUNT = 20
_MAX_ROWS = MAX_DICE * MAX_FACES // 10


class TypedTable(DiceTable):
    """As rolls, it has columns of `rolls`, and `ignored` ones, of which some are `names` of dice.

    As a tally, its faces are `across` the header or `down` a column, or it is only `numeric`.
    """

    def __init__(self, source: UserTable, choices: Choices) -> None:
        super().__init__(source, choices)
        self.ignored = ignored_columns(self)
        self.rolls = [column for column in self.columns if column not in self.ignored]
        others = [column for column in self.columns if column in self.ignored]
        names = naming_columns(self, others, self.rolls) if self.rolls else []
        self.pupils = names if are_pupils(self, names, self.rolls, others) else []
        self.names = [] if self.pupils else names
        self.numeric = [
            column
            for column in self.columns
            if not column.is_text and (column.role != Role.IGNORED or column.index in self.chosen)
        ]

    @cached_property
    def dice(self) -> dict[str, list[Row]]:
        return by_die(self, self.names)

    @cached_property
    def times(self) -> Columns:
        """The columns that say when the rolls were made."""
        return [c for c in self.columns if tells_when(c) and c.index not in self.by]

    @cached_property
    def when(self) -> dict[int, tuple[Entry, ...]]:
        """What those columns say of each line."""
        columns = [filled_down(column) for column in self.times]
        return {row.line: tuple(each[i] for each in columns) for i, row in enumerate(self.rows)}

    @cached_property
    def across(self) -> dict[DiceColumn, float]:
        """The columns that a number heads."""
        header = self.header or Row(0, [])
        return {c: face for c in self.numeric if type(face := header.at(c.index)) is float}

    @cached_property
    def down(self) -> "FacesDown":
        return FacesDown(self)


class FacesDown:
    """The table as a tally with its `faces` in a column. Ask first whether it `is_possible`.

    Of the numbers `beside` the faces, `counts` are the likely counts. `names` tell its `dice`
    apart, and `numbered` are columns of numbers that may be among them.
    """

    def __init__(self, table: TypedTable) -> None:
        self.table, self.numbered = table, _numbered_dice(table)
        self._numeric = [column for column in table.numeric if column not in self.numbered]

    def is_possible(self) -> bool:
        if not (1 < len(self.table.rows) <= _MAX_ROWS and self._numeric[1:] and self._candidates):
            return False
        first = next(filter(self.table.is_chosen, self.beside), None)
        return first is not None and first.filled <= 2 * self.faces.filled

    @cached_property
    def faces(self) -> DiceColumn:
        found = self._candidates
        if not self.table.header and len(found) == 2 and _counts_come_first(*found):
            return found[1]
        if len(found) > 1 and _numbers_a_tally(found[0], found[1], self._numeric):
            found = found[1:]
        return min(found, key=lambda column: column.role is not Role.FACE)

    @cached_property
    def beside(self) -> Columns:
        return [column for column in self._numeric if column is not self.faces]

    @cached_property
    def counts(self) -> Columns:
        return _likely_counts(list(filter(self.table.is_chosen, self.beside)), self.faces)

    @cached_property
    def names(self) -> Columns:
        labels = [c for c in self.table.columns if c.is_text or c in self.numbered]
        return naming_columns(self.table, labels, self._numeric)

    @cached_property
    def dice(self) -> dict[str, list[Row]]:
        return by_die(self.table, self.names)

    @cached_property
    def first_rows(self) -> list[Row]:
        return next(iter(self.dice.values()))

    @cached_property
    def marks(self) -> list[float]:
        """The first die's faces, if each is a number and none is there twice."""
        cells = [cell for row in self.first_rows if (cell := row.at(self.faces.index)) is not None]
        numbers = only_numbers(cells)
        return numbers if len(set(numbers)) == len(cells) else []

    @cached_property
    def _candidates(self) -> Columns:
        found = [column for column in self._numeric if column.role is not Role.COUNT]
        has_counts = len(found) < len(self._numeric)
        if len(self.table.chosen) > 1:
            found = list(filter(self.table.is_chosen, found)) or found
        return [c for c in found if not (has_counts and c in self.table.times)] or found


def _numbered_dice(table: TypedTable) -> Columns:
    has_faces = any(column.role is Role.FACE for column in table.numeric)
    roles = (Role.DIE, Role.SIDES) if has_faces else (Role.DIE,)
    found = [c for c in table.numeric if c.role in roles or c.index in table.by]
    return found if len(table.numeric) > 2 else []


def _likely_counts(columns: Columns, faces: DiceColumn) -> Columns:
    headed = [column for column in columns if column.meaning.stem_role is Role.COUNT]
    plain = [column for column in columns if column.role is not Role.DERIVED]
    if plain[1:] and _numbers_a_tally(plain[0], faces, plain):
        plain = plain[1:]
    return headed[:1] or plain or columns[:1]


def is_numbering(column: DiceColumn, faces: DiceColumn) -> bool:
    """Whether it numbers the rows of a tally, from the left of its faces."""
    return column.index == 0 < faces.index and len(column.numbers) > 3 and counts_up(column.numbers)


def _counts_come_first(first: DiceColumn, second: DiceColumn) -> bool:
    return counts_up(second.numbers) and min(first.seen, default=0) > len(first.cells) > 3


def _numbers_a_tally(first: DiceColumn, second: DiceColumn, numeric: Columns) -> bool:
    """Whether 1, 2, 3… are only the rows' numbers, since faces and counts follow them."""
    rest = [column for column in numeric if column.index > second.index and column.seen]
    if not (rest and is_numbering(first, second) and len(second.seen) == len(first.numbers)):
        return False
    if any(column.role is Role.COUNT for column in rest):
        is_unnamed = first.role is Role.NUMBERING or not first.heading
        return _is_a_run(second) or (is_unnamed and second.role is not Role.DERIVED)
    return not follows_from_counts(rest[0], second, first) and _are_faces(second, rest[0])


def _are_faces(faces: DiceColumn, counts: DiceColumn) -> bool:
    are_large = max(counts.seen) > max(_LARGE_COUNT, *faces.seen) and faces.index == 1
    are_headed = faces.role is Role.FACE and faces.is_sorted
    return _is_a_run(faces) and min(faces.seen) <= 3 and (are_large or are_headed)


def _is_a_run(column: DiceColumn) -> bool:
    return max(column.seen) - min(column.seen) + 1 == len(column.seen)
