"""Rows that sum up the data, under any label."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from ludosheet.workbooks.inputs.asking import Answer, Unclear
from ludosheet.workbooks.inputs.cells import Row, only_numbers
from ludosheet.workbooks.inputs.derived import (
    STATISTICS,
    Numbers,
    statistic_of,
    statistics_named,
    summary_named,
)
from ludosheet.workbooks.inputs.ledger import Ledger
from ludosheet.workbooks.inputs.table import quoted
from ludosheet.workbooks.inputs.trim.labels import MAX_WIDTH, Label, figures_in, label_of, odd_rows

# The greatest value that a column with these numbers can hold, if that is known.
Ceiling = Callable[[Counter[float]], float | None]

_MAX_POOLED_COLUMNS, _MIN_WEAK_FIGURES = 400, 4
# A value is often the least or the greatest of its column, and seldom one of these.
_DECISIVE = ("total", "count", "mean", "variance", "standard deviation")


def without_summaries(
    ledger: Ledger, rows: list[Row], sounds_derived: Callable[[str], bool], ceiling: Ceiling
) -> tuple[list[Row], list[Row]]:
    """A long table's rows of data, and those at its ends that claim to be totals."""
    suspects = odd_rows(rows, ledger.header, sounds_derived)
    if not 0 < len(suspects) < len(rows):
        return rows, []
    summaries, out, totals = _Summaries(ledger, rows, suspects, ceiling), set(), []
    for index in sorted(suspects):
        if why := summaries.why(index):
            ledger.leave_out_row(rows[index], why)
            out.add(index)
            if "total" in statistics_named(label_of(rows[index])) and summaries.is_outside(index):
                totals.append(rows[index])
    return [row for index, row in enumerate(rows) if index not in out], totals


class _Summaries:
    """Weighs the evidence against each suspect row."""

    def __init__(
        self, ledger: Ledger, rows: list[Row], suspects: dict[int, Label], ceiling: Ceiling
    ) -> None:
        self._ledger, self._rows, self._suspects = ledger, rows, suspects
        self._data = _Data([row for i, row in enumerate(rows) if i not in suspects], ceiling)
        self._top, self._bottom = self._data.rows[0].line, self._data.rows[-1].line
        self._above = f"{(ledger.header or rows[0]).line}:{self._bottom}"
        weak = [rows[index] for index, label in suspects.items() if label is Label.WEAK]
        borne_out = (row for row in weak if self._data.statistic(row, Label.WEAK))
        self._weak_figures = sum(len(figures_in(row)) for row in borne_out)

    def is_outside(self, index: int) -> bool:
        return not self._top < self._rows[index].line < self._bottom

    def why(self, index: int) -> str | None:
        row, label = self._rows[index], self._suspects[index]
        found = (data.statistic(row, label) for data in self._scopes(index))
        statistic, named = next(filter(None, found), None), summary_named(label_of(row))
        if not statistic:
            why = self._without_arithmetic(row, label, self.is_outside(index))
            if not why and self._may_be_derived(row, label):
                self._note_kept(row)
            return why
        if label is Label.WEAK and not named and self._weak_figures < _MIN_WEAK_FIGURES:
            self._note_kept(row)
            return None
        is_decisive = statistic in named or (statistic == "total" and len(figures_in(row)) > 3)
        if label is Label.AMONG_NAMES and not is_decisive and not self._data.is_unlike(row):
            self._ledger.assume(
                f"Line {row.line} was left out as the {statistic}. If it holds data, "
                "move it up among the others."
            )
        return f"the {statistic}"

    def _may_be_derived(self, row: Row, label: Label) -> bool:
        is_odd = summary_named(label_of(row)) or (label_of(row) and label is not Label.AMONG_NAMES)
        return bool(is_odd and self._data.statistic(row, Label.WEAK))

    def _note_kept(self, row: Row) -> None:
        sentence = f"Line {row.line} was taken for data, though it could be a summary."
        self._ledger.assume(sentence, Answer("it is a summary", "--range", self._above))

    def _scopes(self, index: int) -> Iterator["_Data"]:
        """All of the data, and then the part since the last subtotal."""
        yield self._data
        while index - 1 in self._suspects:
            index -= 1
        start = max((each + 1 for each in self._suspects if each < index), default=0)
        if 1 < index - start < len(self._data.rows):
            yield _Data(self._rows[start:index], self._data.ceiling)

    def _without_arithmetic(self, row: Row, label: Label, is_outside: bool) -> str | None:
        figures = only_numbers(row.cells)
        if label is Label.NAMES_A_SUMMARY:
            is_no_name = is_outside or self._data.column(row.cells.index(label_of(row)))
            return "a summary, by its label" if is_no_name or self._data.is_unlike(row) else None
        if label in (Label.AMONG_DATA, Label.WEAK):
            return None
        if 2 * sum(figure % 1 != 0 for figure in figures) > len(figures):
            return "decimals"
        if label is not Label.AMONG_NUMBERING or not is_outside:
            return None
        if figures[0] == 0:
            return "it counts nothing"  # as the last bin of a histogram
        raise self._data_or_summary(row)

    def _data_or_summary(self, row: Row) -> Unclear:
        rest = self._above if row.line > self._bottom else f"{self._top}:{self._rows[-1].line}"
        return Unclear(
            f"{self._ledger.table.name}, line {row.line}",
            f"{quoted(label_of(row))} could be more data, or a summary",
            [Answer("it is a summary", "--range", rest)],
            f"Number it like the rest, or leave it out: --range {rest}.",
        )


class _Data:
    """What a summary could be worked out from."""

    def __init__(self, rows: list[Row], ceiling: Ceiling) -> None:
        self.rows, self.ceiling = rows, ceiling
        self._columns: dict[int, list[float]] = {}
        self._width = min(max(len(row.cells) for row in rows), MAX_WIDTH)

    def column(self, index: int) -> list[float]:
        if index not in self._columns:
            self._columns[index] = only_numbers(row.at(index) for row in self.rows if index >= 0)
        return self._columns[index]

    def statistic(self, row: Row, label: Label) -> str | None:
        at = figures_in(row)
        # Columns of decimals were rounded, so their figures need not add up.
        at = [index for index in at if not any(n % 1 for n in self.column(index)[:50])] or at
        among, named = self._decisive(row, label, at), statistics_named(label_of(row))
        among = sorted(among, key=lambda name: name not in named)
        figures = [row.cells[index] for index in at]
        found = (statistic_of(figures, groups, among) for groups in self._groups(at))
        return next(filter(None, found), None)

    def is_unlike(self, row: Row) -> bool:
        """Whether most of its figures are unlike anything in their columns."""
        unlike = 0
        for index in (at := figures_in(row)):
            figure, seen = row.cells[index], Counter(self.column(min(index, self._width - 1)))
            if seen and isinstance(figure, float):
                top = max(self.ceiling(seen) or 2 * max(seen), *seen)
                unlike += bool(figure % 1) or not min(0, *seen) <= figure <= top
        return 2 * unlike > len(at)

    def _groups(self, at: list[int]) -> Iterator[list[Numbers]]:
        yield [self.column(index) for index in at]
        if at[-1] >= self._width:  # the label has pushed the figures to the right
            yield [self.column(index - 1) for index in at]
        if len(at) == 1 and 1 < self._width < _MAX_POOLED_COLUMNS:  # one figure for all columns
            for start in (0, 1):
                yield [[n for index in range(start, self._width) for n in self.column(index)]]

    def _decisive(self, row: Row, label: Label, at: list[int]) -> Sequence[str]:
        """The statistics that count. Among few numbers, one is often a mode or the like."""
        rows = len(self.rows)
        any_counts = {
            Label.AMONG_DATA: at[-1] >= self._width,
            Label.AMONG_NAMES: rows >= 8 or (len(at) > 3 and rows > 1),
            Label.AMONG_NUMBERING: len(at) > 1 or rows > 20,
        }
        if any_counts.get(label, True):
            return list(STATISTICS)
        if self.is_unlike(row):
            return _DECISIVE
        return ["total"] if label is Label.AMONG_NUMBERING else []
