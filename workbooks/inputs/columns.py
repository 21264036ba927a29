"""A table's columns, each typed once by what its cells hold."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import cast

from ludosheet.workbooks.inputs.cells import (
    Entry,
    Row,
    Unreadable,
    could_be_data,
    is_date,
    only_numbers,
)
from ludosheet.workbooks.inputs.derived import counts_up
from ludosheet.workbooks.inputs.headings import folded
from ludosheet.workbooks.inputs.table import UserTable

_SIGNS_FOR_NONE = frozenset({"", "-", "–", "—", "na", "n/a", "nan", "null"})
_TYPED_LIST = re.compile(r"([\[(])?[0-9]{1,4}(?:[\s,;]++[0-9]{1,4})*+[\s,;.]*(?(1)[\])])")
_DAY_OR_MONTH = re.compile(
    r"(mon|tues?|wed(nes)?|thu(rs?)?|fri|sat(ur)?|sun)(day)?"
    r"|(seg(unda)?|ter(ca)?|qua(rta)?|qui(nta)?|sex(ta)?)([- ]feira)?|sab(ado)?|dom(ingo)?"
    r"|jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?"
    r"|oct(ober)?|nov(ember)?|dec(ember)?"
)
# A column's type is judged from this many rows, spread over it.
_SAMPLED_ROWS = 5000


@dataclass(eq=False)
class TypedColumn:
    """It has a cell for each row of data. Nothing is worked out until it is asked for."""

    index: int
    heading: str
    cells: list[Entry]
    name: str = ""  # for a message: “Worst case”, or "column 4"

    @cached_property
    def numbers(self) -> list[float]:
        numbers = only_numbers(self.cells)
        is_whole = len(numbers) == len(self.cells)  # then a million need not be kept twice
        return cast("list[float]", self.cells) if is_whole else numbers

    @cached_property
    def seen(self) -> Counter[float]:
        return Counter(self.numbers)

    @cached_property
    def filled(self) -> int:
        return len(self.cells) - self.cells.count(None)

    @cached_property
    def sample(self) -> list[Entry]:
        cells = [cell for cell in self.cells if cell is not None]
        return [*cells[:: len(cells) // _SAMPLED_ROWS + 1]]

    @cached_property
    def words(self) -> list[str]:
        """The texts in the sample, but for lists of numbers, errors and signs such as NA."""
        is_text = {c: type(c) is str and numbers_in(c) is None for c in set(self.sample)}
        return [str(cell) for cell in self.sample if is_text[cell]]

    @cached_property
    def is_empty(self) -> bool:
        return all(numbers_in(cell) == [] for cell in self.cells)

    @cached_property
    def is_text(self) -> bool:
        return 2 * len(self.words) > sum(numbers_in(cell) != [] for cell in self.sample)

    @cached_property
    def is_counting(self) -> bool:
        """Whether it reads 1, 2, 3… or 0, 1, 2…, as numbering does, and faces in order."""
        return counts_up(self.numbers) and not self.is_text

    @cached_property
    def is_sorted(self) -> bool:
        return len(self.seen) > 1 and all(a <= b for a, b in pairwise(self.numbers))

    @property
    def is_sparse(self) -> bool:
        return 2 * self.filled <= len(self.cells)

    @cached_property
    def holds_dates(self) -> bool:
        return self.is_text and (all(map(is_date, self.words[:20])) or are_days(self.words))


def typed_columns(
    table: UserTable, header: Row | None, rows: Sequence[Row], width: int | None = None
) -> list[TypedColumn]:
    """Every column of these rows of data, or the first few."""
    return [
        TypedColumn(
            index,
            table.text(header, index) if header else "",
            [row.cells[index] if index < len(row.cells) else None for row in rows],
            table.column_name(index, header),
        )
        for index in range(table.width if width is None else width)
    ]


def are_days(texts: Sequence[str]) -> bool:
    """Whether all are weekdays or months. One alone may be a name, such as May or Sun."""
    different = set(texts)
    return len(different) > 1 and all(map(is_day_or_month, different))


def is_day_or_month(text: str) -> bool:
    return _DAY_OR_MONTH.fullmatch(folded(text).strip(".: 0123456789")) is not None


def numbers_in(cell: Entry) -> list[float] | None:
    """The numbers in a cell, which may be a typed list such as "3 5 1". None if it holds words."""
    if not isinstance(cell, str):
        return [] if cell is None else [cell]
    if _TYPED_LIST.fullmatch(cell) and not isinstance(cell, Unreadable):
        return [float(digits) for digits in re.findall("[0-9]+", cell)]
    return [] if cell.casefold() in _SIGNS_FOR_NONE else None


def is_word(cell: Entry) -> bool:
    """Text that is neither numbers, nor a sign for none, nor a doubtful number such as "5?"."""
    return type(cell) is str and numbers_in(cell) is None and not could_be_data(cell)
