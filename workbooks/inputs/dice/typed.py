"""What the layouts look at: a table's columns, typed as rolls, and as the faces of a tally."""

from dataclasses import dataclass
from functools import cached_property

from ludosheet.udfs.functions.dice import MAX_FACES
from ludosheet.workbooks.inputs.cells import Row
from ludosheet.workbooks.inputs.derived import counts_up
from ludosheet.workbooks.inputs.dice.faces import USUAL_FACES
from ludosheet.workbooks.inputs.dice.ignored import ignored_columns
from ludosheet.workbooks.inputs.dice.names import are_pupils, by_die, naming_columns, time_columns
from ludosheet.workbooks.inputs.dice.table import Choices, Columns, DiceColumn, DiceTable
from ludosheet.workbooks.inputs.dice.titles import Role
from ludosheet.workbooks.inputs.table import UserTable
from ludosheet.workbooks.questions.dice import MAX_DICE

# Over this, a number beside a short list of faces is no roll of a usual die.
_LARGE_COUNT = USUAL_FACES[-2]


@dataclass
class FacesDown:
    """A column that could hold faces. Of the numbers `beside` it, `counts` are the likely counts.

    `names` tell its `dice` apart, and `numbered` are columns of numbers that may be among them.
    """

    faces: DiceColumn
    beside: Columns
    counts: Columns
    numbered: Columns
    names: Columns
    dice: dict[str, list[Row]]

    @cached_property
    def first_rows(self) -> list[Row]:
        return next(iter(self.dice.values()))

    @cached_property
    def marks(self) -> list[float]:
        """The first die's faces, if each is a number and none is there twice."""
        cells = [cell for row in self.first_rows if (cell := row.at(self.faces.index)) is not None]
        numbers = [cell for cell in cells if type(cell) is float]
        return numbers if len(set(numbers)) == len(cells) else []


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
        return time_columns(self)

    @cached_property
    def across(self) -> dict[DiceColumn, float]:
        """The columns that a number heads."""
        header = self.header or Row(0, [])
        return {c: face for c in self.numeric if type(face := header.at(c.index)) is float}

    @cached_property
    def down(self) -> FacesDown | None:
        if len(self.numeric) < 2 or not 2 <= len(self.rows) <= MAX_DICE * MAX_FACES // 10:
            return None
        numbered = self._numbered_dice()
        numeric = [column for column in self.numeric if column not in numbered]
        faces = self._faces_among(numeric)
        beside = [column for column in numeric if column is not faces]
        chosen = [column for column in beside if self.is_chosen(column)]
        if faces is None or not chosen or chosen[0].filled > 2 * faces.filled:
            return None
        others = [column for column in self.columns if column.is_text or column in numbered]
        names = naming_columns(self, others, numeric)
        counts = _likely_counts(chosen, faces)
        return FacesDown(faces, beside, counts, numbered, names, by_die(self, names))

    def _numbered_dice(self) -> Columns:
        has_faces = any(column.role is Role.FACE for column in self.numeric)
        roles = (Role.DIE, Role.SIDES) if has_faces else (Role.DIE,)
        found = [c for c in self.numeric if c.role in roles or c.index in self.by]
        return found if len(self.numeric) > 2 else []

    def _faces_among(self, numeric: Columns) -> DiceColumn | None:
        keys = [column for column in numeric if column.role is not Role.COUNT]
        if len(self.chosen) > 1:
            keys = [column for column in keys if column.index in self.chosen] or keys
        if not self.header and len(keys) == 2 and _counts_come_first(*keys):
            return keys[1]
        if any(column.role is Role.COUNT for column in numeric):
            keys = [column for column in keys if column not in self.times] or keys
        if len(keys) > 1 and _numbers_a_tally(keys[0], keys[1], numeric):
            keys = keys[1:]
        return min(keys, key=lambda column: column.role is not Role.FACE, default=None)


def _likely_counts(columns: Columns, faces: DiceColumn) -> Columns:
    titled = [column for column in columns if column.title.stem_role is Role.COUNT]
    plain = [column for column in columns if column.role is not Role.DERIVED]
    if plain[1:] and _numbers_a_tally(plain[0], faces, plain):
        plain = plain[1:]
    return titled[:1] or plain or columns[:1]


def is_numbering(column: DiceColumn, faces: DiceColumn) -> bool:
    """Whether it numbers the rows of a tally, from the left of its faces."""
    return column.index == 0 < faces.index and len(column.numbers) > 3 and counts_up(column.numbers)


def _counts_come_first(first: DiceColumn, second: DiceColumn) -> bool:
    return counts_up(second.numbers) and min(first.seen, default=0) > len(first.cells) > 3


def _numbers_a_tally(first: DiceColumn, second: DiceColumn, numeric: Columns) -> bool:
    """Whether 1, 2, 3… are only the rows' numbers, since faces and counts follow them."""
    rest = [column for column in numeric if column.index > second.index and column.seen]
    faces = sorted(second.seen)
    if not (rest and is_numbering(first, second) and len(faces) == len(first.numbers)):
        return False
    is_a_run = faces[-1] - faces[0] + 1 == len(faces)
    if any(column.role is Role.COUNT for column in rest):
        is_unnamed = first.role is Role.NUMBERING or not first.heading
        return is_a_run or (is_unnamed and second.role is not Role.DERIVED)
    are_counts = max(rest[0].seen) > max(_LARGE_COUNT, faces[-1])
    return (
        is_a_run
        and faces[0] <= 3
        and (are_counts or (second.role is Role.FACE and second.is_sorted))
    )
