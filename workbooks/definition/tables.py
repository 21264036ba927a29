"""The blocks that have rows and columns."""

import functools
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field

from ludosheet.udfs.cells import Value
from ludosheet.workbooks.definition.formats import GENERAL, Valid
from ludosheet.workbooks.definition.formulas import Content, F, Reference, with_row_cells

SIDES = ("below", "right", "above", "left", "header")


@dataclass(frozen=True)
class Area:
    """Rows and columns of an InputGrid, as slices from 0, and how its cells are set up.

    `name` is a defined name for users' own formulas.
    """

    rows: slice = field(default_factory=lambda: slice(None))
    columns: slice = field(default_factory=lambda: slice(None))
    _: KW_ONLY
    format: str = GENERAL
    valid: Valid = None
    width: float = 0
    name: str = ""


@dataclass(eq=False)
class InputGrid:
    """The user's table. A live workbook pads it with blanks to `room` rows and columns.

    `name.below`, `.right`, `.above` and `.left` are the blank cells on that side, up to the next
    block, and `name.header` is its header if that is all words. See `checks.cells_outside`.
    """

    name: str
    rows: Sequence[Sequence[Value | None]]
    _: KW_ONLY
    room: tuple[int, int] = (1, 1)
    header: Sequence[Content] = ()
    areas: Mapping[str, Area] = field(default_factory=dict)
    format: str = GENERAL
    valid: Valid = None


@dataclass(eq=False)
class Column:
    """Its cells come from `formula`, row by row; or `values`; or else the table's call: column
    `take` of it, by default the one after the last taken. `mark` highlights where it is TRUE.

    A `formula` may also be a function of the row's number. If it is `lifted`, each call of ours in
    it is made once for all rows. Only operators may then work on `[key]`, `[#]` and
    `INDEX(name,[#])` inside a call's brackets, or those of an INDEX of a call. In a live workbook,
    a row for which the call fails gets empty text.
    """

    key: str
    header: Content
    format: str = GENERAL
    _: KW_ONLY
    formula: F | Callable[[int], Content] | None = None
    lifted: bool = False
    outside: float | F = 0
    values: Sequence[Content] | None = None
    take: int | None = None
    mark: F | None = None
    width: float = 0


@dataclass(eq=False)
class Table:
    """As long as `rows`, or else its call's result, or else its columns' values.

    With `room`, a live table has that many rows, follows its input, and shows unused rows as
    empty text. Without `rows`, counting them takes a second call.
    `heat` names adjacent columns to shade by value, as "first:last". Rows are numbered from
    `first_row`. One that `was_input` in a release keeps its defined name, and stays unlocked.
    """

    name: str
    columns: Sequence[Column]
    _: KW_ONLY
    call: F | None = None
    call_has_header: bool = True
    rows: int | F | None = None
    room: int = 0
    heat: str = ""
    always: bool = False
    first_row: int = 1
    was_input: bool = False

    @property
    def listed_rows(self) -> int:
        return max(len(column.values or ()) for column in self.columns)

    @functools.cached_property
    def taken(self) -> dict[Column, int]:
        """Which column of the call, from 1, each column without a source of its own shows."""
        taken, last = {}, 0
        for column in self.columns:
            if column.formula is None and column.values is None:
                taken[column] = last = column.take or last + 1
        return taken

    @functools.cached_property
    def places(self) -> dict[str, int]:
        return {column.key: place for place, column in enumerate(self.columns)}

    def span(self, part: str) -> tuple[slice, int]:
        """The columns that "count", "face:count" or "" stands for, and the first one's number."""
        if not part:
            return slice(0, len(self.columns)), 1
        first, _, last = part.partition(":")
        return slice(self.places[first], self.places[last or first] + 1), 1

    def picked(self, reference: Reference, height: int) -> tuple[slice, slice]:
        """Rows and columns, from 0."""
        span, first = self.span(reference.part)
        rows, columns = reference.within(
            range(self.first_row, self.first_row + height),
            range(first, first + span.stop - span.start),
        )
        return rows, slice(span.start + columns.start, span.start + columns.stop)

    def content(self, column: Column, r: int, height: int) -> Content:
        """What a column of formulas or values holds in row `r`, from 0."""
        if column.values is not None:
            source = column.values[r] if r < len(column.values) else None
        elif callable(column.formula):
            source = column.formula(self.first_row + r)
        else:
            source = column.formula
        return self.in_row(source, r, height) if isinstance(source, F) else source

    def in_row(self, formula: str, r: int, height: int) -> F:
        """With `[count]` as `tally.count[3]`. A key that is no column's stays."""

        def spell(cell: str) -> str | None:
            if cell == "#":
                return str(self.first_row + r)
            key = re.split("[-+]", cell)[0]
            if key not in self.places:
                return None
            if 0 <= (row := r + int(cell[len(key) :] or 0)) < height:
                return f"{self.name}.{key}[{self.first_row + row}]"
            return f"({self.columns[self.places[key]].outside})"

        return F(with_row_cells(formula, spell))


class Grid(Table):
    """A quantity with two indices: `cell(row, column)` is what each cell holds.

    `name` alone is its cells. The rows' numbers stand before them, as `name.row` and `[row]`.
    `header` and `label` word a column's number and a row's, as a function or as "Hit {}".
    """

    def __init__(
        self,
        name: str,
        rows: range,
        columns: range,
        cell: Callable[[int, int], Content],
        *,
        corner: Content,
        header: str | Callable[[int], Content] = "{}",
        label: Callable[[int], Content] = int,
        format: str = GENERAL,
        always: bool = False,
    ) -> None:
        def column(number: int) -> Column:
            words = header.format(number) if isinstance(header, str) else header(number)
            key = f"column_{number - columns[0]}"
            return Column(key, words, format, formula=lambda row: cell(row, number))

        every = [Column("row", corner, formula=label), *map(column, columns)]
        super().__init__(name, every, rows=len(rows), first_row=rows[0], always=always)
        self.first_column = columns[0]

    def span(self, part: str) -> tuple[slice, int]:
        return super().span(part) if part else (slice(1, len(self.columns)), self.first_column)
