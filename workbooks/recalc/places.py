"""What a formula learns of the workbook only as it runs: INDIRECT, OFFSET and hidden rows."""

import functools
import re
from collections import defaultdict

from ludosheet.udfs.cells import CellError
from ludosheet.workbooks.built_ins.values import Unsupported, beyond_the_engine, error
from ludosheet.workbooks.engine.compat.places import Places
from ludosheet.workbooks.engine.terms import Term
from ludosheet.workbooks.recalc.scope import CellScope
from ludosheet.workbooks.recalc.workbook import Workbook
from ludosheet.workbooks.xlsx.addresses import (
    AREA,
    LAST_COLUMN,
    LAST_ROW,
    QUOTED,
    Box,
    Position,
    column_letters,
    sheet_prefix,
)

_STEP = r"(\[[-+]?[0-9]{1,7}\]|[0-9]{0,7})"
_R1C1 = re.compile(rf"(?:(R){_STEP})?(?:(C){_STEP})?", re.IGNORECASE)
_ONE_AREA = re.compile(rf"({QUOTED}!)({AREA})")
_NAMED = re.compile(rf"(?:(?:{QUOTED}|[^\s'!(),]+)!)?(?:[\w.$:\\]+(?:\[.*\])?|\[.*\])", re.DOTALL)
_TOTAL = re.compile(r"(?<![\w])(SUBTOTAL|AGGREGATE)\(", re.IGNORECASE)
_MAX_NAMES_DEEP = 20


class BookPlaces(Places):
    """`found` has the areas that each formula's INDIRECT and OFFSET gave."""

    def __init__(self, book: Workbook, texts: frozenset[str]) -> None:
        self.texts = texts
        self.found: dict[int, set[Box]] = defaultdict(set)
        self._book, self._sheets = book, book.with_linked_sheets

    def indirect(self, caller: int, text: str, in_a1_style: bool, whole: bool) -> str:
        sheet, position, _ = self._book.formulas[caller]
        scope = CellScope(self._book, sheet, *position)
        if re.match(r"'?[^'!\[]*\[.*\].*!", text):
            raise beyond_the_engine("INDIRECT of another workbook")
        meaning: Term | str = text.strip() if in_a1_style else _from_r1c1(text.strip(), position)
        for _ in range(_MAX_NAMES_DEEP):
            if isinstance(meaning, str) and _NAMED.fullmatch(meaning):
                try:
                    meaning = scope.reference(meaning, whole)
                except Unsupported:
                    raise
                except CellError:
                    raise error("#REF!") from None
        if isinstance(meaning, str):
            if meaning.startswith("(") and "):(" in meaning:
                raise beyond_the_engine("INDIRECT of a range between names")
            raise error("#REF!")  # as in Excel, a name that stands for a formula is none
        if not (found := _ONE_AREA.fullmatch(meaning.text)):
            raise error("#REF!")
        self.found[caller].add(Box.at(found[2])._replace(sheet=found[1]))
        return meaning.text

    def note_read(self, caller: int, sheet: int, area: tuple[int, int, int, int]) -> None:
        self.found[caller].add(Box(*area, sheet_prefix(self._sheets[sheet].name)))

    def hidden_rows(self, sheet: int, only_filtered: bool) -> list[int]:
        rows, filters = self._hidden[sheet], self._sheets[sheet].filtered
        if not only_filtered:
            return rows
        return [row for row in rows if any(area.top < row <= area.bottom for area in filters)]

    def totals(self, sheet: int) -> list[Position]:
        return self._totals[sheet]

    @functools.cached_property
    def _hidden(self) -> list[list[int]]:
        return [[at for at, row in sheet.rows.items() if row.hidden] for sheet in self._sheets]

    @functools.cached_property
    def _totals(self) -> list[list[Position]]:
        @functools.cache
        def is_total(pattern: tuple[object, ...]) -> bool:
            return any(_TOTAL.search(piece) for piece in pattern if isinstance(piece, str))

        return [
            [at for at, formula in sheet.formulas.items() if is_total(formula.pattern)]
            for sheet in self._sheets
        ]


def _from_r1c1(text: str, position: Position) -> str:
    """Such as Sheet!R2C[-1]:R5C3, or C2 for a whole column. A name stays as it is."""
    sheet, mark, rest = text.rpartition("!")
    found = [_R1C1.fullmatch(corner) if corner else None for corner in rest.split(":")]
    if not all(found):
        return "" if re.fullmatch(AREA, rest) else text
    corners = []
    for has_row, row, has_column, column in (each.groups() for each in found if each):
        letters = column_letters(_moved(column, position[1], LAST_COLUMN)) if has_column else ""
        corners.append(letters + (str(_moved(row, position[0], LAST_ROW)) if has_row else ""))
    whole_line = len(corners) == 1 and (corners[0].isalpha() or corners[0].isdigit())
    return sheet + mark + ":".join(corners * 2 if whole_line else corners)


def _moved(step: str, own: int, last: int) -> int:
    if not step.isdigit():
        return (own + int(step.strip("[]") or 0) - 1) % last + 1
    if not 1 <= int(step) <= last:
        raise error("#REF!")
    return int(step)
