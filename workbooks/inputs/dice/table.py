"""A table of dice, trimmed and taken apart into its header, its rows of data and its columns."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from ludosheet.udfs.functions.dice import MAX_FACES
from ludosheet.workbooks.inputs.asking import Answer
from ludosheet.workbooks.inputs.cells import Row, is_date
from ludosheet.workbooks.inputs.columns import TypedColumn, is_word, numbers_in, typed_columns
from ludosheet.workbooks.inputs.dice import sections
from ludosheet.workbooks.inputs.dice.faces import likely_faces
from ludosheet.workbooks.inputs.dice.header import header_of, with_faces_numbered, with_one_header
from ludosheet.workbooks.inputs.dice.roles import Meaning, Role, meaning_in, meanings_in, role_of
from ludosheet.workbooks.inputs.headings import columns_named
from ludosheet.workbooks.inputs.ledger import Ledger
from ludosheet.workbooks.inputs.table import UserTable
from ludosheet.workbooks.inputs.trim.rows import without_summaries

# Past this, columns with no heading hold only rolls: a line may have a million.
_MAX_EXAMINED_COLUMNS = 200
_MAX_LISTED_COLUMNS = 12


@dataclass(frozen=True)
class Choices:
    """What the user has said, with the options of these names."""

    layout: str | None = None
    faces: int | None = None
    roll: str | None = None
    columns: Sequence[str] = ()
    by: Sequence[str] = ()


@dataclass(eq=False)
class DiceColumn(TypedColumn):
    meaning: Meaning = field(default_factory=Meaning)

    @property
    def role(self) -> Role | None:
        return self.meaning.role

    def impossible(self, most: float = MAX_FACES) -> str | None:
        """What many of its numbers are, if that is something that rolls or counts cannot be."""
        kinds = Counter[str]()
        for number, times in self.seen.items():
            if number % 1 or number < 0:
                kinds["decimals" if number % 1 else "negative numbers"] += times
            elif number > most:
                kinds["too large for rolls"] += times
        many = kinds.total() > 1 and 4 * kinds.total() >= len(self.numbers)
        return kinds.most_common(1)[0][0] if many else None


Columns = list[DiceColumn]


class DiceTable:
    """`sections` are the subheadings, as a column. `totals` are the rows that claim to be sums.

    `chosen` and `by` are the indexes of the columns in --columns and --by.
    """

    def __init__(self, source: UserTable, choices: Choices) -> None:
        source = with_one_header(source)
        self.chosen = columns_named(source, choices.columns)
        self.by = columns_named(source, choices.by, "--by")
        numbered = with_faces_numbered(source) if choices.layout in (None, "tally") else None
        self.source, self.choices = numbered or source, choices
        self.is_surely_a_tally = bool(numbered) or choices.layout == "tally"
        self.header = header_of(self.source, bool(numbered), choices.layout != "list")
        self.ledger = Ledger(self.source, self.header)
        rows, lone = self._data_rows(self.source.rows[1:] if self.header else self.source.rows)
        self.rows, self.totals = without_summaries(
            self.ledger, rows, lambda label: role_of(label) is Role.DERIVED, likely_faces
        )
        self.width = max((len(row.cells) for row in self.rows), default=0)
        examined = self._examined_columns()
        self.columns = [column for column in examined if not column.is_empty]
        self.unexamined = range(len(examined), self.width)
        self.sections = self._sections(lone) if lone and self.rows else None

    def is_chosen(self, column: TypedColumn) -> bool:
        return not self.chosen or column.index in self.chosen

    def is_past_the_header(self, column: TypedColumn) -> bool:
        return self.header is not None and column.index >= len(self.header.cells)

    def first_filled(self, column: TypedColumn) -> Row:
        return next(row for row in self.rows if numbers_in(row.at(column.index)) != [])

    def answer(self, label: str, option: str, columns: Sequence[TypedColumn]) -> Answer:
        """With the columns as the user would type them: --by set,die."""
        names = [column.heading for column in columns]
        if not all(re.fullmatch(r"[^\W\d]\w*", name) for name in names):
            names = [str(self.source.column_number(column.index)) for column in columns]
        is_a_span = columns[-1].index - columns[0].index + 1 == len(columns) > _MAX_LISTED_COLUMNS
        return Answer(label, option, f"{names[0]}:{names[-1]}" if is_a_span else ",".join(names))

    def _data_rows(self, body: list[Row]) -> tuple[list[Row], list[Row]]:
        """Those that may hold rolls, and the subheadings among them."""
        header = self.header.cells if self.header else None
        odd = [row for row in body if float not in map(type, row.cells) or row.cells == header]
        skipped = {row.line for row in odd if self._leaves_out(row)}
        lone = [row for row in odd if row.line not in skipped and _is_one_text(row)]
        lone = sections.subheadings(self.ledger, lone, body)
        skipped.update(row.line for row in lone)
        return [row for row in body if row.line not in skipped] if skipped else body, lone

    def _leaves_out(self, row: Row) -> bool:
        is_the_header = self.header is not None and row.cells == self.header.cells
        if is_out := is_the_header or all(numbers_in(cell) == [] for cell in row.cells):
            self.ledger.leave_out_row(row, "the header again" if is_the_header else "no roll")
        return is_out

    def _examined_columns(self) -> Columns:
        headed = len(self.header.cells) if self.header else 0
        width = min(self.width, max(headed, _MAX_EXAMINED_COLUMNS, *self.chosen, *self.by) + 1)
        columns = typed_columns(self.source, self.header, self.rows, width)
        meanings = meanings_in([column.heading for column in columns])
        return [DiceColumn(**vars(c), meaning=m) for c, m in zip(columns, meanings, strict=True)]

    def _sections(self, lone: list[Row]) -> DiceColumn | None:
        if not (names := sections.section_names(self.ledger, lone, self.rows)):
            return None
        has_lone_heading = self.header and self.header.filled == 1
        if has_lone_heading and not sections.start_at_the_top(lone, self.rows):
            for column in self.columns:  # it names the first section, not the column
                column.heading, column.meaning = "", Meaning()
        return DiceColumn(-1, "die", names, "their subheadings", meaning_in("die"))


def line_sums(rows: list[Row], columns: Columns) -> set[float]:
    return {sum(n for c in columns if type(n := row.at(c.index)) is float) for row in rows}


def _is_one_text(row: Row) -> bool:
    return len(row.cells) == 1 and is_word(row.cells[0]) and not is_date(row.cells[0])
