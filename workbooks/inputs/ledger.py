"""Every filled cell of a table is read, or left out for a reason, or stops the report."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from ludosheet.core.errors import BadValue
from ludosheet.udfs.cells import shown
from ludosheet.workbooks.inputs.asking import Unclear
from ludosheet.workbooks.inputs.cells import Row, could_be_data, is_mostly_figures
from ludosheet.workbooks.inputs.table import UserTable, cut_wrongly, line_text, quoted
from ludosheet.workbooks.questions.account import Account, Answer, Assumption, LeftOut

NOT_CHOSEN = "not in --columns"
SOME_COLUMNS = Answer("only some columns hold the data", "--columns")


class Ledger:
    """An interpreter enters what it uses and what it leaves out, and `close` checks the rest.

    Leaving out wins over using. The `header`, if there is one, names columns in messages.
    """

    def __init__(self, table: UserTable, header: Row | None = None) -> None:
        self.table, self.header = table, header
        self._used_columns = bytearray(table.width)  # a set is too large for a line of a million
        self._columns_out: dict[int, str] = {}
        self._rows_out: dict[int, tuple[Row, str]] = {}
        self._cells_out: list[LeftOut] = []
        self._others: list[LeftOut] = []
        self._assumed: list[str] = []

    def use(self, columns: Iterable[int]) -> None:
        """These hold data, labels or headings."""
        for column in columns:
            if column < self.table.width:
                self._used_columns[column] = True

    def leave_out_column(self, column: int, why: str) -> None:
        self._columns_out.setdefault(column, why)

    def leave_out_row(self, row: Row, why: str) -> None:
        self._rows_out.setdefault(row.line, (row, why))

    def leave_out_table(self, other: UserTable, why: str) -> None:
        rows = [*other.title_rows, *other.rows, *other.note_rows]
        self._others.append(LeftOut(str(other.box), why, sum(row.filled for row in rows)))

    def leave_out_cells(self, what: str, why: str, cells: int) -> None:
        """Scattered ones, among those that are used."""
        self._cells_out += [LeftOut(what, why, cells)] * (cells > 0)

    def assume(self, sentence: str, *answers: Answer) -> None:
        """It is said first, and then each answer that gives another reading: "If …, give …"."""
        cures = [f"If {answer.label}, give {answer.typed}." for answer in answers]
        said = " ".join([re.sub("^column", "Column", sentence), *cures])
        self._assumed.append(Assumption(said, answers))

    def close(self, read: str) -> Account:
        """`read` completes "Read FILE as", or is empty where another table's account says it."""
        table = self.table
        inside = [*self._left_out_columns(), *self._left_out_rows(), *self._stray_notes()]
        inside += self._cells_out
        cells = sum(row.filled for row in table.rows) - sum(each.cells or 0 for each in inside)
        around = [(table.title_rows, "a title"), (table.note_rows, "a footnote")]
        for row in (*table.title_rows, *table.note_rows):
            if is_mostly_figures(line_text(row)):
                raise Unclear(
                    f"{table.name}, line {row.line}",
                    f"{quoted(line_text(row))} could be data, or a note",
                    [Answer("it is a note", "--range", str(table.box))],
                    f"Write it like the other lines, or leave it out: --range {table.box}.",
                )
        framing = [_lines(rows, why) for rows, why in around if rows]
        return Account(
            read and f"Read {table.name} ({table.how_read}) as {read}.",
            cells,
            [*inside, *self._others, *framing, *table.outside],
            [*self._assumed, *self._guesses_of_the_format()],
        )

    def _guesses_of_the_format(self) -> Iterator[str]:
        table = self.table
        if table.separator == " " and (doubt := cut_wrongly(table, self.header, self._kept_rows())):
            yield (
                f"Cut at its spaces, {doubt}. If a name has several words or a cell is empty, "
                "separate the cells with commas or tabs."
            )
        for j, is_used in enumerate(self._used_columns if table.guesses else ()):
            guess = table.guesses.get(j + table.blank_columns_before)
            if guess and is_used and j not in self._columns_out:
                yield guess
                return

    def _kept_rows(self) -> Iterator[Row]:
        return (row for row in self.table.rows if row.line not in self._rows_out)

    def _left_out_columns(self) -> Iterator[LeftOut]:
        for column, why in sorted(self._columns_out.items()):
            if cells := sum(row.at(column) is not None for row in self._kept_rows()):
                yield LeftOut(self.table.column_name(column, self.header), why, cells)

    def _left_out_rows(self) -> Iterator[LeftOut]:
        by_reason = defaultdict(list)
        for _, (row, why) in sorted(self._rows_out.items()):
            by_reason[why].append(row)
        return (_lines(rows, why) for why, rows in by_reason.items())

    def _stray_notes(self) -> Iterator[LeftOut]:
        """What no one has claimed is a note, unless it could be data."""
        table, notes = self.table, defaultdict[int, int](int)
        unused = {column for column, used in enumerate(self._used_columns) if not used}
        unclaimed = sorted(unused - set(self._columns_out))
        for row in self._kept_rows() if unclaimed else ():
            for column in unclaimed:
                if could_be_data(cell := row.at(column)) and row is not self.header:
                    raise self._unexplained(row, column)
                if cell is not None:
                    notes[column] += 1
        for column, cells in sorted(notes.items()):
            yield LeftOut(table.column_name(column, self.header), "text", cells)

    def _unexplained(self, row: Row, column: int) -> BadValue:
        table = self.table
        if self.header and column >= len(self.header.cells):
            return past_the_header(table, row, column)
        under = f" under {table.column_name(column, self.header)}" if self.header else ""
        what = f"it is not clear what {shown(row.at(column))}{under} is"
        return which_cells(table.place(row, column), what)


def which_cells(where: str, what: str, cure: str = "Say") -> Unclear:
    """`cure` may offer another way first: "Fix it, or say"."""
    answers = [SOME_COLUMNS, Answer("only some cells hold the data", "--range")]
    return Unclear(where, what, answers, f"{cure} what to read with --columns or --range.")


def past_the_header(table: UserTable, row: Row, column: int) -> BadValue:
    table.require_readable(row, column)
    cure = "Give its column one, or say what to read with --columns."
    if not table.is_spreadsheet and re.fullmatch(r"[0-9]+%?", table.written(row, column)):
        cure = (
            "If a comma has cut a number in two, put quotes round that number. "
            "If not, say what to read with --columns."
        )
    what = f"{shown(table.written(row, column))} has no heading"
    return Unclear(table.place(row, column), what, [SOME_COLUMNS], cure)


def _lines(rows: Sequence[Row], why: str) -> LeftOut:
    first, last = rows[0], rows[-1]
    if len(rows) == 1:
        label = ", ".join([cell for cell in first.cells if isinstance(cell, str)][:2])
        what = f"line {first.line} {quoted(label) if label else ''}".strip()
    elif last.line - first.line == len(rows) - 1:
        what = f"lines {first.line} to {last.line}"
    else:
        what = f"{len(rows):,} lines from line {first.line}"
    return LeftOut(what, why, sum(row.filled for row in rows))
