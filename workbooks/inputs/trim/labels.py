"""Rows whose labels stand out in a long table, and which may therefore be summaries."""

from collections import Counter
from collections.abc import Callable
from enum import Enum, auto
from itertools import pairwise

from ludosheet.workbooks.inputs.cells import Entry, Row, is_date, only_numbers
from ludosheet.workbooks.inputs.columns import is_word
from ludosheet.workbooks.inputs.derived import (
    counts_up,
    statistic_of,
    statistics_named,
    summary_named,
)
from ludosheet.workbooks.inputs.headings import words_of

_MAX_AT_AN_END, MAX_WIDTH = 12, 2000
_SAMPLED_ROWS, _MAX_REMEMBERED, _MANY_NAMES = 400, 20_000, 6


class Label(Enum):
    """How a row's label stands out."""

    NAMES_A_SUMMARY = auto()  # "Total"
    AMONG_NUMBERING = auto()  # a word in a column of numbering, dates or nothing
    AMONG_NAMES = auto()  # a name that no other row has
    AMONG_DATA = auto()  # a word where a number belongs, or a last figure unlike the rest
    WEAK = auto()  # the word is on the right, or the row's number is missing


def odd_rows(
    rows: list[Row], header: Row | None, sounds_derived: Callable[[str], bool]
) -> dict[int, Label]:
    """By their index: any at the end, and before that only the likeliest."""
    if len(rows) < 2 or len(rows[-1].cells) > MAX_WIDTH:
        return {}
    labels, end, found = _Labels(rows, header, sounds_derived), len(rows), {}
    while end > max(len(rows) - _MAX_AT_AN_END, 1) and (label := labels.at_the_end(rows[end - 1])):
        end -= 1
        found[end] = label
    last, above = rows[end - 1], rows[: end - 1][-_SAMPLED_ROWS:]
    if end > 6 and not label_of(last) and _is_unlike(last, figures_in(last)[-1:], above):
        end -= 1
        found[end] = Label.AMONG_DATA
    return found | labels.inside(rows[:end])


class _Labels:
    def __init__(self, rows: list[Row], header: Row | None, sounds_derived: Callable[[str], bool]):
        self._header, self._sounds_derived = header or Row(0, []), sounds_derived
        self._sample = rows[:_SAMPLED_ROWS]
        self._kinds: dict[int, Label | None] = {}
        self._times = Counter(cell for row in rows for cell in row.cells[:2] if type(cell) is str)
        self._most_summaries = _MAX_AT_AN_END + len(rows) // 3
        self._stems = Counter(_stem(label_of(row)) for row in self._sample)
        head = [row.cells[0] for row in self._sample[: max(len(rows) - _MAX_AT_AN_END, 0)]]
        self._are_numbered = len(head) > _MAX_AT_AN_END and counts_up(head)
        self._rare = {
            t for t, n in self._times.items() if 2 * n <= len(rows) and not t[0].isdigit()
        }

    def at_the_end(self, row: Row) -> Label | None:
        label = self._of(row)
        return None if label is Label.AMONG_NAMES and self._is_one_of_many(row) else label

    def inside(self, rows: list[Row]) -> dict[int, Label]:
        found, plain = {}, set[tuple[Entry, ...]]()
        for index, row in enumerate(rows if self._rare else ()):
            start = tuple(row.cells[:2])
            if start in plain or self._rare.isdisjoint(start):
                continue
            if (label := self._of(row)) in (Label.NAMES_A_SUMMARY, Label.AMONG_NUMBERING) and label:
                found[index] = label
            elif len(plain) < _MAX_REMEMBERED and float in map(type, row.cells):
                plain.add(start)  # a million rows have few different starts
        return dict(list(found.items())[:_SAMPLED_ROWS])

    def _of(self, row: Row) -> Label | None:
        if float not in map(type, row.cells):
            return None
        if not (text := label_of(row)):
            return Label.WEAK if row.cells[0] is None and self._are_numbered else None
        column = row.cells.index(text)
        if column not in self._kinds:
            self._kinds[column] = self._kind(column)
        kind = self._kinds[column]
        if float in map(type, row.cells[:column]):
            return None if self._header.at(column) else self._on_the_right(text, kind)
        if self._names_a_summary(text, kind, leads=True):
            return Label.NAMES_A_SUMMARY
        if kind is Label.AMONG_NAMES:
            return None if max(self._times[text], self._stems[_stem(text)]) > 1 else kind
        return None if self._times[text] > self._most_summaries else kind  # "None", among dates

    def _on_the_right(self, text: str, kind: Label | None) -> Label | None:
        if self._names_a_summary(text, kind, leads=False):
            return Label.NAMES_A_SUMMARY
        return Label.WEAK if kind is Label.AMONG_NUMBERING else None

    def _names_a_summary(self, text: str, kind: Label | None, leads: bool) -> bool:
        if kind is Label.AMONG_NAMES:
            is_common = 5 * self._times[text] > len(self._sample) > 9
            return self._sounds_derived(text) and not is_common
        return self._sounds_derived(text) or (leads and bool(statistics_named(text)))

    def _is_one_of_many(self, row: Row) -> bool:
        """Among many names, as those of a class, a new one is not odd."""
        at, first_half = figures_in(row), self._sample[: len(self._sample) // 2]
        if len(self._stems) < _MANY_NAMES or summary_named(label_of(row)):
            return False
        if len(at) > 3 and (len(self._sample) <= 2 * _MAX_AT_AN_END or self._holds_extremes(row)):
            return False
        return not _is_unlike(row, at, first_half)

    def _holds_extremes(self, row: Row) -> bool:
        """By chance, a pupil's rolls are often each column's mode, but seldom its maximum."""
        at = figures_in(row)
        columns = [[each.at(j) for each in self._sample] for j in at]
        return bool(statistic_of([row.cells[j] for j in at], columns, ["minimum", "maximum"]))

    def _kind(self, column: int) -> Label | None:
        cells = [row.at(column) for row in self._sample]
        numbers = only_numbers(cells)
        dates = sum(map(is_date, cells))
        words = sum(map(is_word, cells)) - dates
        if len(numbers) > words:
            rising = sum(b >= a for a, b in pairwise(numbers))
            in_order = rising >= 0.95 * (len(numbers) - 1) and len(set(numbers)) > 2
            return Label.AMONG_NUMBERING if in_order else Label.AMONG_DATA
        is_blank = set(cells[: max(len(cells) // 2, 2)]) == {None}
        if dates > words or (is_blank and not self._header.at(column)):
            return Label.AMONG_NUMBERING
        return Label.AMONG_NAMES if cells[0] is not None else None


def _is_unlike(row: Row, columns: list[int], others: list[Row]) -> bool:
    """Whether one of these figures has decimals, or is far above the others in its column."""
    for column in columns:
        numbers = only_numbers(other.at(column) for other in others)
        figure = row.cells[column]
        if type(figure) is float and (figure % 1 or figure > 2 * max(numbers, default=0)):
            return True
    return False


def _stem(label: str) -> str:
    return " ".join(words_of(label[:200]))


def label_of(row: Row) -> str:
    return next((str(cell) for cell in row.cells[:3] if is_word(cell) and not is_date(cell)), "")


def figures_in(row: Row) -> list[int]:
    return [index for index, cell in enumerate(row.cells) if type(cell) is float]
