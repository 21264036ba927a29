"""What a layout finds: the rolls or the counts of each die, with their places in the file."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ludosheet.core.errors import BadValue
from ludosheet.udfs.cells import shown
from ludosheet.workbooks.inputs.asking import Answer, Unclear
from ludosheet.workbooks.inputs.cells import Entry, Row
from ludosheet.workbooks.inputs.columns import numbers_in
from ludosheet.workbooks.inputs.table import UserTable


class NoRolls(BadValue):
    """The table holds only labels, dates or numbering."""


class Run(NamedTuple):
    """Where the file has some rolls: these columns of these rows, read row by row."""

    rows: Sequence[Row]
    columns: Sequence[int]

    def cells(self) -> Iterator[tuple[Row, int]]:
        for row in self.rows:
            for column in self.columns:
                if column >= len(row.cells):
                    break
                yield row, column

    def numbers(self, table: UserTable) -> list[float]:
        numbers = []
        for row, column in self.cells():
            cell = row.cells[column]
            if type(cell) is float:
                numbers.append(cell)
            elif (several := numbers_in(cell)) is not None:
                numbers += several
            else:
                table.require_readable(row, column)
                raise BadValue(
                    f"{table.place(row, column)}: {shown(cell)} is not a roll. "
                    "Put a number there, clear it, or leave it out of --range."
                )
        return numbers


class Rolled(NamedTuple):
    """One die's rolls. In the `samples` layout, each run is a sample."""

    name: str
    runs: list[Run]
    sides: int | None = None

    def place(self, number: float, table: UserTable) -> str:
        cells = (cell for run in self.runs for cell in run.cells())
        return next(table.place(r, j) for r, j in cells if number in (numbers_in(r.at(j)) or ()))


class FaceCount(NamedTuple):
    """A face, and where the file has its count. The counts of different times are added up."""

    face: float
    row: Row
    column: int
    when: tuple[Entry, ...] = ()


class Tally(NamedTuple):
    """One die's counts. `total` is the row that states the sum of each column of them."""

    name: str
    counts: list[FaceCount]
    sides: int | None = None
    total: Row | None = None

    def place(self, number: float, table: UserTable) -> str:
        return f"{table.name}, line {next(c.row.line for c in self.counts if c.face == number)}"

    def seen(self, table: UserTable) -> Counter[float]:
        seen, listed = Counter[float](), set()
        for face, row, column, when in self.counts:
            count, where = table.count(row, column), table.place(row, column)
            if count < 0 or not count.is_integer():
                cure = "Give a whole number from 0."
                raise BadValue(f"{where}: {shown(count)} is not a count. {cure}")
            if (face, when) in listed:
                raise Unclear(
                    where,
                    f"face {shown(face)} is counted twice",
                    [Answer("some columns tell several dice apart", "--by")],
                    "Give it one count or, if these are several dice, name the columns that tell "
                    "them apart with --by.",
                )
            listed.add((face, when))
            seen[face] += int(count)
        if self.total:
            self._require_totals_agree(table, self.total)
        if not seen.total():
            raise BadValue(f"{table.name}: a tally counts no rolls. Fill it in, or remove it.")
        return seen

    def _require_totals_agree(self, table: UserTable, total: Row) -> None:
        for column in sorted({count.column for count in self.counts}):
            added = sum(table.count(c.row, column) for c in self.counts if c.column == column)
            if total.at(column) is not None and table.count(total, column) != added:
                raise BadValue(
                    f"{table.place(total, column)}: the total is {table.text(total, column)}, but "
                    f"the counts add up to {added:.0f}. Correct the one that is wrong."
                )


Found = Sequence[Rolled] | Sequence[Tally]
