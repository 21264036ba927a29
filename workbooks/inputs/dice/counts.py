"""The counts of a tally, told from the shares, expected counts and sums that stand beside them."""

import math
import re
from collections.abc import Sequence
from itertools import pairwise

from ludosheet.workbooks.inputs.asking import Answer, Unclear
from ludosheet.workbooks.inputs.cells import Row
from ludosheet.workbooks.inputs.columns import TypedColumn
from ludosheet.workbooks.inputs.derived import statistic_of, statistics_named
from ludosheet.workbooks.inputs.dice.ignored import BY_HEADING, NUMBERING
from ludosheet.workbooks.inputs.dice.roles import Role, names_shares, role_of
from ludosheet.workbooks.inputs.dice.table import Columns, DiceColumn
from ludosheet.workbooks.inputs.dice.typed import FacesDown, TypedTable, is_numbering
from ludosheet.workbooks.inputs.ledger import NOT_CHOSEN, past_the_header, which_cells
from ludosheet.workbooks.inputs.trim.columns import EXPECTED, derived_column, follows_from_counts
from ludosheet.workbooks.questions.dice import MAX_DICE

_THEY_ARE_COUNTS = Answer("these columns hold faces and counts", "--columns")


def count_columns(table: TypedTable) -> Columns:
    """Those beside the faces that hold counts. The others are entered in the ledger."""
    beside = table.down.beside
    _require_uncut(table, beside)
    if table.chosen:
        reasons = {column: NOT_CHOSEN for column in beside if not table.is_chosen(column)}
    else:
        reasons = _Beside(table, table.down).reasons()
    for column, why in reasons.items():
        table.ledger.leave_out_column(column.index, why)
    return [column for column in beside if column not in reasons]


def _is_total_of(line: DiceColumn, lines: list[DiceColumn]) -> bool:
    above = zip(*(each.cells for each in lines), strict=True)
    return len(lines) > 1 and bool(statistic_of(line.cells, above, ["total"]))


def count_rows(table: TypedTable) -> list[Row]:
    """The same for a tally across, whose rows may be sums or shares of those above them."""
    if len(table.rows) > 2 * MAX_DICE:
        return table.rows
    faces, first = TypedColumn(-1, "", [*table.across.values()]), table.rows[0]
    is_one_die = role_of(first.cells[0]) is Role.COUNT
    lines = [DiceColumn(-1, "", [row.at(c.index) for c in table.across]) for row in table.rows]
    kept = {first.line: lines[0]}
    for row, line in zip(table.rows[1:], lines[1:], strict=True):
        is_total = _is_total_of(line, [*kept.values()])
        why = "the total" if is_total else follows_from_counts(line, lines[0], faces)
        came_out_even = why == EXPECTED and not (line.impossible(math.inf) or is_one_die)
        if why and not came_out_even:
            table.ledger.leave_out_row(row, why)
        else:
            kept[row.line] = line
    return [row for row in table.rows if row.line in kept]


def require_counts(table: TypedTable, heading: str, cells: Sequence[tuple[Row, int]]) -> None:
    """A test needs to know how many rolls there were, which percentages do not say."""
    source = table.source
    written = [source.written(*cell) for cell in cells]
    if len(cells) > 3 and re.fullmatch("(?=.*1111)[1 ]+", " ".join(written)) and not table.chosen:
        raise Unclear(
            source.place(*cells[0]),
            "these look like strokes, one for each roll",
            [_THEY_ARE_COUNTS],
            "Write each count as a number or, if they are counts, name their columns with "
            "--columns.",
        )
    is_marked = any(text.endswith("%") for text in written)
    if is_marked or (names_shares(heading) and not table.chosen):
        override = " If they are counts, name their columns with --columns." * (not is_marked)
        raise Unclear(
            source.place(*cells[0]),
            "these are percentages, and a test needs counts, since 10 rolls and 10,000 can have "
            "the same shares",
            [_THEY_ARE_COUNTS] * (not is_marked),
            f"Give each face's count.{override}",
        )


def _require_uncut(table: TypedTable, columns: Columns) -> None:
    """An unquoted 3,246 is two cells."""
    for before, column in pairwise(columns if table.source.separator == "," else ()):
        texts = (table.source.written(row, column.index) for row in table.rows)
        are_groups = all(re.fullmatch("([0-9]{3})?", text) for text in texts)
        is_short = max(before.seen, default=0) < 100 and len(before.seen) < 4
        is_cut = table.is_past_the_header(column) or (is_short and not table.header)
        if are_groups and is_cut and column.index not in table.chosen:
            raise past_the_header(table.source, table.first_filled(column), column.index)


class _Beside:
    """Goes through the numbers beside the faces, and keeps those that are counts."""

    def __init__(self, table: TypedTable, down: FacesDown) -> None:
        self._table, self._faces, self._columns = table, down.faces, down.beside
        self._headed_count = [c for c in down.beside if c.meaning.stem_role is Role.COUNT]
        plain = list(filter(self._is_plain, down.beside))
        self._wanted = self._headed_count or plain
        whole = [column for column in plain if not column.impossible(math.inf)]
        self._kept = (self._headed_count or whole or plain or down.beside)[:1]

    def reasons(self) -> dict[DiceColumn, str]:
        reasons = {}
        for column in [column for column in self._columns if column not in self._kept]:
            if why := self._label(column) or self._derived(column) or self._unwanted(column):
                reasons[column] = why
            else:
                self._kept.append(column)
        return reasons

    def _is_plain(self, column: DiceColumn) -> bool:
        first = self._columns[0]  # one die's counts may be headed Total
        is_other = statistics_named(first.heading) == ["total"] and column.seen != first.seen
        follows = is_other and follows_from_counts(column, first, self._faces)
        return not (follows or column.role is Role.DERIVED or self._label(column))

    def _label(self, column: DiceColumn) -> str | None:
        if is_numbering(column, self._faces):
            return NUMBERING
        return BY_HEADING if column in self._table.times else None

    def _derived(self, column: DiceColumn) -> str | None:
        faces, is_faces = self._faces, column.role is Role.FACE
        if is_faces and column.cells == faces.cells:
            return "the faces again"
        if is_faces or column.filled > 2 * faces.filled:
            what = f"{column.name} does not belong to the tally beside it"
            raise which_cells(self._table.source.name, what)
        impossible = column.impossible(math.inf)
        why = follows_from_counts(column, self._kept[0], faces) or impossible
        if not why and len(self._kept) > 1:
            return derived_column(column, self._kept, least_rows=2)
        may_be_a_die = column in self._headed_count or (column.heading and not impossible)
        return None if why == EXPECTED and may_be_a_die and column in self._wanted else why

    def _unwanted(self, column: DiceColumn) -> str | None:
        table = self._table
        if table.is_past_the_header(column):
            raise past_the_header(table.source, table.first_filled(column), column.index)
        if column in self._wanted:
            return None
        if column.role:
            return BY_HEADING
        answer = table.answer("it holds some", "--columns", [self._faces, *self._kept, column])
        table.ledger.assume(f"{column.name} was not taken for counts.", answer)
        return "beside the counts"
