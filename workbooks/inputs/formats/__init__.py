"""From a user's file to rows of cells: text in its many dialects, .xlsx, .ods and standard input.

spreadsheets.py  the values in .xlsx and .ods files, and which sheet to read
text.py          a text file's encoding, and its lines cut into fields, with the help of:
figures.py       keeps a figure such as (3, 2) in one piece
lists.py         numbers typed as lists, such as "red: 3, 5, 1"
separators.py    tab, semicolon, comma or space
spaces.py        joins again the words that spaces have cut
ranges.py        the part that --range picks
"""

import copy
import re
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from ludosheet.core.errors import BadValue
from ludosheet.core.garbage import many_objects
from ludosheet.workbooks import files
from ludosheet.workbooks.inputs.finder import find_tables, framed, only_table
from ludosheet.workbooks.inputs.formats.figures import glued, unglued
from ludosheet.workbooks.inputs.formats.ranges import area_of, lines_in
from ludosheet.workbooks.inputs.formats.separators import NAMES, ONE_COLUMN
from ludosheet.workbooks.inputs.formats.text import decoded, text_lines
from ludosheet.workbooks.inputs.numbers import parsed
from ludosheet.workbooks.inputs.table import UserTable
from ludosheet.workbooks.questions.account import LeftOut

if TYPE_CHECKING:
    from ludosheet.workbooks.inputs.formats.spreadsheets import Spreadsheet

MAX_BYTES = 50 * 2**20


class UserFile:
    """A file, or standard input for "-". Its content decides its format, not its name.

    `sheet`, `cells` and `columns` are the user's --sheet, --range and --columns. The first two are
    applied here. What `columns` are for depends on the subject, so its interpreter applies them.
    """

    _text: str | None = None
    _figures: re.Pattern[str] | None = None
    _separator = ""

    def __init__(
        self,
        path: Path,
        sheet: str | None = None,
        cells: str | None = None,
        columns: Sequence[str] = (),
    ) -> None:
        file = None if str(path) == "-" else path
        self.name, self.columns = str(file or "standard input"), columns
        self.area = None if cells is None else area_of(cells)
        self.sheet = (self.area.sheet if self.area else None) or sheet
        self.content = files.read_file(file, MAX_BYTES, "Split it into smaller files.")
        self.is_spreadsheet = self.content.startswith(b"PK\x03\x04")
        if self.content.startswith(b"\xd0\xcf\x11\xe0"):
            raise BadValue(
                f"{self.name} is an old .xls file, or has a password. "
                "Save it as .xlsx or CSV, with none."
            )
        if self.sheet is not None and not self.is_spreadsheet:
            raise BadValue(f"{self.name} is a text file, which has no sheets. Leave out --sheet.")

    def text(self) -> str:
        if self._text is None:
            self._text = decoded(self.content, self.name)
        return self._text

    def with_text(self, text: str) -> "UserFile":
        """The same file and options, for a reader that has rewritten its text as a table."""
        rewritten = copy.copy(self)
        rewritten._text = text
        return rewritten

    def keeping_whole(self, figures: re.Pattern[str]) -> "UserFile":
        """In a text file, each match is then cut like one number, and becomes a `Compound`."""
        keeping = copy.copy(self)
        keeping._figures = figures
        return keeping

    def with_separator(self, separator: str) -> "UserFile":
        """For a reader that can tell a text file's separator better than its numbers do."""
        known = copy.copy(self)
        known._separator = separator
        return known

    def sheet_names(self) -> list[str]:
        """Those that are filled and not hidden. A text file has none."""
        sheets = self._book.sheets if self.is_spreadsheet else ()
        return [t for t in sheets if t not in self._book.hidden and self._book.lines(t, 1)]

    def tables(self, sheet: str | None = None) -> list[UserTable]:
        """Each table of the sheet. A range is one table, as the user has said where it is."""
        with many_objects():
            cells = self._cells(sheet)
            return [framed(cells)] if self.area else find_tables(cells)

    def table(self, sheet: str | None = None) -> UserTable:
        """The only table. If there are several, this asks which."""
        return only_table(self.tables(sheet))

    def whole(self, sheet: str | None = None) -> UserTable:
        """All of the sheet as one table, whatever its gaps."""
        with many_objects():
            return framed(self._cells(sheet))

    @cached_property
    def _book(self) -> "Spreadsheet":
        from ludosheet.workbooks.inputs.formats.spreadsheets import Spreadsheet

        return Spreadsheet(self.content, self.name)

    def _cells(self, sheet: str | None) -> UserTable:
        area, separator = self.area, None
        if self.is_spreadsheet:
            title, outside = self._book.chosen(sheet or self.sheet)
            lines, how = self._book.lines(title), f"the sheet “{title}”"
        else:
            wanted = slice(area.top - 1, area.bottom) if area else slice(None)
            text = glued(self.text(), self._figures) if self._figures else self.text()
            lines, separator = text_lines(text, self.name, wanted, self._separator)
            lines = unglued(lines) if self._figures else lines
            between = f"separated by {NAMES.get(separator, separator)}"
            how, outside = f"text, {'one column' if separator == ONE_COLUMN else between}", []
        if area:
            lines, passed_over = lines_in(area, lines)
            outside += [LeftOut("the rest", "outside --range", passed_over)] * (passed_over > 0)
        rows, guesses = parsed(lines, separator == ";")
        if not rows:
            if area:
                raise BadValue(f"--range: {self.name} has nothing there. Give the data's cells.")
            raise BadValue(f"{self.name} is empty. Give a file that holds the data.")
        return UserTable(
            self.name, how, rows, separator=separator, outside=outside, guesses=guesses
        )
