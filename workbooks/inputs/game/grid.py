"""Where a table's payoffs and labels are, and the account of everything else."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from ludosheet.core.errors import BadValue
from ludosheet.udfs.cells import shown
from ludosheet.workbooks.inputs.asking import Answer, Unclear
from ludosheet.workbooks.inputs.cells import Entry, Row, Unreadable, is_date
from ludosheet.workbooks.inputs.game.notations import Pair, pair_in, score_in
from ludosheet.workbooks.inputs.headings import meanings_of
from ludosheet.workbooks.inputs.ledger import Ledger
from ludosheet.workbooks.inputs.table import UserTable
from ludosheet.workbooks.inputs.trim import grids
from ludosheet.workbooks.inputs.trim.grids import Axis
from ludosheet.workbooks.questions.account import Account
from ludosheet.workbooks.questions.game import GameQuestion

AS_PAIRS = Answer("they are the two players' payoffs", "--payoffs", "pairs")
_RESULT = {"result": "value maximin minimax saddle valor sela"}


class GameSource(NamedTuple):
    """A table, with the user's --columns, --labels and --payoffs."""

    table: UserTable
    chosen: Sequence[str]
    labels: str | None
    payoffs: str | None


@dataclass(eq=False)
class GameGrid:
    """`rows` and `columns` hold the payoffs. They shrink as lines are left out.

    `cells_above` were read from the title.
    """

    source: GameSource
    table: UserTable
    ledger: Ledger
    header: Row | None
    label_column: int | None
    rows: list[Row]
    columns: list[int]
    players: tuple[str | None, str | None] = (None, None)
    cells_above: int = 0

    def row_label(self, row: Row) -> str | None:
        if self.label_column is None:
            return None
        return self.table.label(row, self.label_column) or None

    def column_label(self, column: int) -> str | None:
        return (self.table.label(self.header, column) or None) if self.header else None

    def cells(self) -> Iterator[Entry]:
        return (row.at(j) for row in self.rows for j in self.columns)

    def written(self) -> Iterator[str]:
        return (self.table.written(row, j) for row in self.rows for j in self.columns)

    def numbers(self) -> list[list[float]]:
        return [[self.table.number(row, j) for j in self.columns] for row in self.rows]

    def leave_out_row(self, row: Row, why: str) -> None:
        self.rows = [each for each in self.rows if each.line != row.line]
        self.ledger.leave_out_row(row, why)

    def leave_out_column(self, column: int, why: str) -> None:
        self.columns.remove(column)
        self.ledger.leave_out_column(column, why)

    def trim(self) -> None:
        """With --labels every line is a strategy, but one like a summary is mentioned."""
        labels, chosen = self.source.labels, bool(self.source.chosen)
        for row in self.rows[2:] if self.columns[1:] and not labels else ():
            if row.filled == 2 and meanings_of(self.row_label(row) or "", _RESULT):
                self.leave_out_row(row, "a result")
        axes = self._axes()
        for axis, found in zip(axes, grids.summary_lines(*axes, chosen), strict=True):
            for k, why in found.items():
                (self._note_kept if labels else self._leave_out)(axis, k, why)
        if not labels:
            rows, columns = self._axes()
            self._doubt_last_lines(rows, columns)
            if not chosen:
                self._doubt_last_lines(columns, rows)

    def game(self, payoffs: list[list[float]]) -> GameQuestion:
        corner = None if self.label_column is None else self.column_label(self.label_column)
        return GameQuestion(
            payoffs,
            [self.row_label(row) for row in self.rows],
            [self.column_label(column) for column in self.columns],
            corner,
            players=self.players,
        )

    def require_rectangle(self, under_header: bool = True) -> None:
        lines = [self.header, *self.rows] if self.header and under_header else self.rows
        lengths = [self._length(row) for row in lines]
        usual = max(sorted(set(lengths), reverse=True), key=lengths.count)
        model = lines[lengths.index(usual)]
        for row, length in zip(lines, lengths, strict=True):
            if length != usual:
                raise self._uneven(row, length, usual, model)

    def close(self, game: GameQuestion) -> Account:
        self.ledger.use(range(self.table.width))
        account = self.ledger.close(described(game))
        return replace(account, cells=account.cells + self.cells_above)

    def _axes(self) -> tuple[Axis, Axis]:
        cells = [[row.at(j) for j in self.columns] for row in self.rows]
        down = [(row, self.label_column or 0) for row in self.rows]
        across = [(self.header or self.rows[0], j) for j in self.columns]
        in_pairs = self.source.payoffs == "pairs"
        rows = Axis("row", cells, [self.row_label(row) or "" for row in self.rows], down, in_pairs)
        labels = [self.column_label(j) or "" for j in self.columns]
        return rows, Axis("column", [*zip(*cells, strict=True)], labels, across, in_pairs)

    def _leave_out(self, axis: Axis, k: int, why: str) -> None:
        row, column = axis.places[k]
        if axis.kind == "row":
            self.leave_out_row(row, axis.worded(why))
        else:
            self.leave_out_column(column, axis.worded(why))
        if why not in grids.summaries_named(axis.labels[k], loosely=False):
            sentence = f"{axis.name(k)} was left out, since it holds {axis.worded(why)}."
            self.ledger.assume(sentence, self._as_a_strategy())

    def _doubt_last_lines(self, axis: Axis, across: Axis) -> None:
        if grids.SURELY_A_SUMMARY.fullmatch(label := axis.labels[-1]):
            raise Unclear(
                self.table.place(*axis.places[-1]),
                f"{shown(label)} looks like a summary, but its numbers do not follow from the rest",
                [self._without(axis, len(axis.lines) - 1), self._as_a_strategy()],
            )
        for k, why in grids.doubtful_lines(axis, across):
            self._note_kept(axis, k, why)

    def _note_kept(self, axis: Axis, k: int, why: str | None) -> None:
        doubt = f"it holds {axis.worded(why)}" if why else "its name suggests a summary"
        sentence = f"{axis.name(k)} was read as a strategy, though {doubt}."
        self.ledger.assume(sentence, self._without(axis, k))

    def _as_a_strategy(self) -> Answer:
        labels = "columns" if self.label_column is None else "both" if self.header else "rows"
        return Answer("it is a strategy", "--labels", labels)

    def _without(self, axis: Axis, k: int) -> Answer:
        row, column = axis.places[k]
        if axis.kind == "row":
            return Answer("it is no strategy", "--range", f"1:{row.line - 1}" if k else None)
        others = ",".join(str(self.table.column_number(j)) for j in self.columns if j != column)
        return Answer("it is no strategy", "--columns", others if len(self.columns) < 20 else None)

    def _uneven(self, row: Row, length: int, usual: int, model: Row) -> Unclear:
        what = "the line ends here" if length < usual else "the line goes on"
        what += f", but line {model.line} has {usual} cells"
        cure = "Make all lines the same length, or give the game's cells with --range."
        if length < usual <= len(row.written):
            what, cure = "the cell is empty", "Fill it in, or give the game's cells with --range."
        answers = [Answer("you can give the game's cells", "--range")]
        may_be_pairs = self.header and self.header.filled - 1 <= len(self.columns) / 2
        if may_be_pairs and not self.source.payoffs:
            answers.append(AS_PAIRS)
            cure += " If each two numbers are the players' payoffs, give --payoffs pairs."
        return Unclear(self.table.place(row, min(length, usual)), what, answers, cure)

    def _length(self, row: Row) -> int:
        filled = (j + 1 for j in reversed(self.columns) if row.at(j) is not None)
        return next(filled, self.columns[0])


def described(game: GameQuestion) -> str:
    height, width = game.size
    size = f"{'an' if str(height)[0] == '8' or height in (11, 18) else 'a'} {height}×{width}"
    if game.even is not None:
        return f"{size} matchup chart"
    edges = {"row": game.row_labels, "column": game.column_labels}
    named = " and ".join(side for side, labels in edges.items() if any(labels)) or "no"
    return f"{size} game{' of payoff pairs' * bool(game.column_payoffs)}, with {named} labels"


def hidden_by_spaces(table: UserTable, what: str) -> Unclear:
    cure = "Separate the cells with commas or tabs."
    return Unclear(table.name, f"spaces do not show where each {what} belongs", [], cure)


def no_payoff(table: UserTable, row: Row, column: int) -> BadValue:
    cell, place = row.at(column), table.place(row, column)
    if isinstance(cell, Unreadable) and not pair_in(cell):
        return BadValue(f"{place}: {cell.problem}")
    if pair_in(cell, slash=True):
        cure = "If it is two payoffs, give --payoffs pairs. If not, write it as a plain number."
        return Unclear(place, f"{shown(cell)} is not clearly one number", [AS_PAIRS], cure)
    cause, cure = "is not a number", "Put a number there."
    if score_in(cell):
        cause = "looks like a matchup's score"
        cure = "Give the chart the same names down and across, or write a pair as (6, 4)."
    elif "%" in str(cell) and "-" in str(cell):
        cause, cure = "is not a score with its own percentage", "Write it as 6-4, or as 60%."
    elif is_date(cell):
        cause = "is a date or a time, as a spreadsheet makes of 6-4 or 1/3"
        cure = "Format the cell as text, and type it again."
    return BadValue(f"{place}: {shown(cell)} {cause}. {cure}")


def pair_at(table: UserTable, row: Row, column: int) -> Pair:
    written = table.written(row, column)
    if pair := pair_in(written, slash=True):
        return pair
    cause = f"{shown(written)} is not a pair of payoffs" if written else "the cell is empty"
    raise BadValue(
        f"{table.place(row, column)}: {cause}. Write both players' payoffs in brackets, as (3, 2)."
    )
