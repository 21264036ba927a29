"""INDIRECT, OFFSET and SUBTOTAL need to know of the workbook what the engine does not."""

from typing import Any

from ludosheet.workbooks.built_ins.typed import read_as
from ludosheet.workbooks.built_ins.values import beyond_the_engine, cells_in, rows_in
from ludosheet.workbooks.engine.dates import date_reader


class Places:
    """As on an empty sheet. Sheets count from 0, and rows and columns from 1."""

    # The cells' texts that may stand for a value which the engine does not see in them.
    texts: frozenset[str] = frozenset()

    def indirect(self, caller: int, text: str, in_a1_style: bool, whole: bool) -> str:
        """The address, in the engine's form."""
        raise NotImplementedError

    def note_read(self, caller: int, sheet: int, area: tuple[int, int, int, int]) -> None:
        """`area` is the top, left, height and width."""

    def hidden_rows(self, sheet: int, only_filtered: bool) -> list[int]:
        return []

    def totals(self, sheet: int) -> list[tuple[int, int]]:
        """The cells that hold a SUBTOTAL or an AGGREGATE."""
        return []

    def offset(self, caller: int, *numbers: Any) -> Any:
        """Notes what an OFFSET reads, and passes on its rows."""
        if list in map(type, numbers):
            raise beyond_the_engine("OFFSET of an array")
        sheet, top, left, down, across, height, width = (
            read_as("number", n, date_reader()) for n in numbers
        )
        if any(0 != size < 1 for size in (height, width)):
            raise beyond_the_engine("OFFSET with a height or width under 1")
        area = int(top) + int(down), int(left) + int(across), int(height), int(width)
        self.note_read(caller, int(sheet) - 1, area)
        return down

    def counted(self, caller: int, rule: Any, values: Any, *place: Any) -> Any:
        """The values that AGGREGATE counts with option `rule`. SUBTOTAL's are 8 and 9.

        `place` is the sheet, row and column where they start, if they are a range.
        """
        option, rows = int(cells_in(rule)[0]), rows_in(values)
        if place:
            sheet, top, left = (int(number) - 1 for number in cells_in([list(place)]))
            for row in self.hidden_rows(sheet, option == 8) if option % 2 or option == 8 else ():
                if 0 < row - top <= len(rows):
                    rows[row - top - 1] = [None] * len(rows[0])
            for row, column in self.totals(sheet) if not 4 <= option <= 7 else ():
                if 0 < row - top <= len(rows) and 0 < column - left <= len(rows[0]):
                    rows[row - top - 1][column - left - 1] = None
        if option in (2, 3, 6, 7):
            rows = [[None if type(cell) is dict else cell for cell in row] for row in rows]
        return [*rows, [None] * len(rows[0])]  # one cell alone is no range
