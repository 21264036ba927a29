"""What the references in one cell's formula stand for."""

import functools
import re
from dataclasses import dataclass, field

from ludosheet.udfs import registry
from ludosheet.udfs.cells import CellError
from ludosheet.workbooks.built_ins.signatures import SIGNATURES
from ludosheet.workbooks.built_ins.values import Unsupported
from ludosheet.workbooks.engine.terms import Size, Term
from ludosheet.workbooks.recalc.sheets import StoredSheet
from ludosheet.workbooks.recalc.workbook import StoredTable, Workbook
from ludosheet.workbooks.xlsx.addresses import (
    LAST_COLUMN,
    LAST_ROW,
    QUOTED,
    Box,
    Pattern,
    column_letters,
    corners,
    formula_at,
    pattern_of,
    sheet_prefix,
)

_QUALIFIED = re.compile(rf"(?:({QUOTED}|(?:\[[^\]]*\])?[^'\[!]*)!)?(.*)", re.DOTALL)
_IN_BRACKETS = re.compile(r"\[((?:'.|[^\[\]'])*)\]")
_TWO_ENDS = re.compile(r"([^:\[]+(?:\[.*?\])?):([^\[].*)")
_LINKED = re.compile(r"\[([0-9]+)\](.*)", re.DOTALL)


@dataclass
class CellScope:
    """`linked` collects the other workbooks whose kept values were used."""

    book: Workbook
    sheet: StoredSheet
    row: int
    column: int
    has_numbers_in_text: bool = False
    linked: set[str] = field(default_factory=set)

    def reference(self, text: str, whole: bool) -> Term | str:
        owner, rest = _split(text)
        if "[" in owner or (re.search(r"\.xl[a-z]{1,2}$", owner) and not self._sheets(owner)):
            return self._in_another_workbook(text, owner, rest, whole)
        if found := _corners(rest):
            area, uncut = self._area(found, whole), self._area(found, True)
            cut = 0 if area == uncut else _cells(uncut) - _cells(area)
            areas = [sheet_prefix(sheet.name) + area for sheet in self._sheets(owner)]
            if not areas:
                raise CellError("#REF!", f"There is no sheet “{owner}”. Check its spelling.")
            one = len(found) == 1 == len(areas)
            size = Size.ONE if one else Size.MANY
            return Term(",".join(areas), size, True, areas=len(areas) > 1, cells_cut=cut)
        if ends := _TWO_ENDS.fullmatch(rest):
            return f"({text.removesuffix(rest)}{ends[1]}):({ends[2]})"
        if (meaning := self._meaning(owner, rest)) is not None:
            return formula_at(_pattern_of_name(meaning), self.row, self.column)
        name, bracket, parts = rest.partition("[")
        if table := self.book.tables.get(name.lower()) if name else self._table_around():
            return self._part_of(table, bracket + parts)
        raise CellError("#NAME?", f"The name {text} is not defined. Put text in double quotes.")

    def is_own_function(self, spelling: str) -> bool:
        owner, name = _split(spelling)
        meaning = self._meaning(owner, name) if self._sheets(owner) else None
        if meaning is None:
            return False
        if name.upper() in registry.FORMULAS:
            return f'"ludosheet:{name.upper()}"' not in meaning  # the mark of our own LAMBDAs
        return name.upper() not in SIGNATURES and "LAMBDA(" in meaning.upper()

    def _in_another_workbook(self, text: str, owner: str, rest: str, whole: bool) -> Term | str:
        parts = _LINKED.fullmatch(owner)
        if parts and (link := self.book.links.get(parts[1])):
            self.linked.add(link.file)
            sheet, found = link.sheets.get(parts[2].lower()), corners(rest)
            if sheet and found:
                area = sheet_prefix(sheet.name) + self._area(found, whole)
                return Term(area, Size.ONE if len(found) == 1 else Size.MANY, True)
            if meaning := link.names.get((parts[2].lower(), rest.lower())):
                sheet_name, area = _split(meaning.removeprefix("="))
                if corners(area):
                    return sheet_prefix(f"[{parts[1]}]{sheet_name}") + area
        raise Unsupported(
            "#REF!",
            f"{text} is in another workbook. This file keeps no value for it, so copy it here.",
        )

    def _meaning(self, owner: str, name: str) -> str | None:
        names, holder = self.book.names, (owner or self.sheet.name).lower()
        return names.get((holder, name.lower()), names.get(("", name.lower())))

    def _sheets(self, owner: str) -> list[StoredSheet]:
        """One sheet, or all from the first to the last of "First:Last"."""
        if not owner:
            return [self.sheet]
        names = [sheet.name.lower() for sheet in self.book.sheets]
        ends = owner.lower().split(":")
        if not set(ends) <= set(names):
            return []
        return self.book.sheets[min(map(names.index, ends)) : max(map(names.index, ends)) + 1]

    def _area(self, found: list[tuple[str, str]], whole: bool) -> str:
        if len(found) == 1:
            return "".join(found[0])
        (left, top), (right, bottom) = found
        height, width = (LAST_ROW, LAST_COLUMN) if whole else self.book.used
        if bottom.lstrip("$") in ("", str(LAST_ROW)) and int(top.lstrip("$") or 1) <= height:
            bottom = f"${height}"
        return f"{left or '$A'}{top or '$1'}:{right or '$' + column_letters(width)}{bottom}"

    def _table_around(self) -> StoredTable | None:
        own = (table for table in self.book.tables.values() if table.sheet is self.sheet)
        return next((table for table in own if table.area.holds(self.row, self.column)), None)

    def _part_of(self, table: StoredTable, brackets: str) -> Term:
        """From the likes of [[#Headers],[#Data],[Die]:[Rolls]] and [@Rolls]."""
        items = [item.strip().lower() for item in _IN_BRACKETS.findall(brackets)]
        names = [re.sub("^@|'(.)", r"\1", item) for item in items if not item.startswith("#")]
        if unknown := set(names) - {"", *table.columns}:
            raise CellError("#REF!", f"The table has no column “{min(unknown)}”. Check its name.")
        area = table.area
        columns = [area.left + table.columns.index(name) for name in names if name]
        columns = columns or [area.left, area.right]
        left, right = (f"${column_letters(end(columns))}" for end in (min, max))
        prefix = sheet_prefix(table.sheet.name)
        if "#this row" in items or brackets.startswith("[@"):
            if left == right:
                return Term(f"{prefix}{left}{self.row}", Size.ONE, True)
            return Term(f"{prefix}{left}{self.row}:{right}{self.row}", Size.MANY, True)
        first, last = area.top + table.header_rows, area.bottom - table.total_rows
        spans = {
            "#all": (area.top, area.bottom),
            "#headers": (area.top, first - 1),
            "#totals": (last + 1, area.bottom),
            "#data": (first, last),
        }
        chosen = [spans[item] for item in items if item in spans] or [spans["#data"]]
        top, bottom = min(top for top, _ in chosen), max(bottom for _, bottom in chosen)
        if top > bottom:
            return Term("#REF!")
        return Term(f"{prefix}{left}${top}:{right}${bottom}", Size.MANY, True)


def _cells(area: str) -> int:
    box = Box.at(area)
    return box.height * box.width


_corners = functools.lru_cache(10_000)(corners)


@functools.lru_cache(10_000)
def _pattern_of_name(meaning: str) -> Pattern:
    return pattern_of(meaning.removeprefix("="), 1, 1)


@functools.lru_cache(10_000)
def _split(text: str) -> tuple[str, str]:
    """The sheet or workbook before the "!", and the rest."""
    owner, rest = _QUALIFIED.findall(text)[0]
    owner = owner[1:-1].replace("''", "'") if owner.startswith("'") else owner
    return owner.removeprefix("[0]"), rest  # [0] is this very workbook
