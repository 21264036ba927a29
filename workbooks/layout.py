"""Placing a definition's blocks on pages, with their values and, if live, their formulas."""

import math
import re
import textwrap
from collections.abc import Sequence
from typing import Any, NamedTuple

from ludosheet.workbooks import references
from ludosheet.workbooks.about import about_sheet, subtitle
from ludosheet.workbooks.calculation import Calculation, listed_rows, taken_columns
from ludosheet.workbooks.internals import Internals
from ludosheet.workbooks.model import (
    ALL_GOOD,
    GENERAL,
    Area,
    Beside,
    Between,
    Block,
    Book,
    Chart,
    Check,
    Column,
    Content,
    F,
    Figure,
    Heading,
    Input,
    InputGrid,
    Note,
    Section,
    Table,
    Valid,
)
from ludosheet.workbooks.page import Box, Cell, Page, PlacedChart
from ludosheet.workbooks.styles import ROW_CM, STYLES

_WATCHED_ROWS, _WATCHED_COLUMNS = 10_000, 50
_MOST_STYLED_CELLS = 5000


class Spot(NamedTuple):
    row: int
    column: int = 1
    offset_cm: float = 0


class Layout:
    def __init__(self, book: Book, calculation: Calculation) -> None:
        self.book, self.calculation, self.live = book, calculation, calculation.live
        self.pages: list[Page] = []
        self.boxes: dict[str, Box] = {}
        self.defined_names: dict[str, Box] = {}
        self._internals = Internals(calculation)
        for sheet in (*book.sheets, about_sheet(book, self.live)):
            self._page = Page(self._sheet_name(sheet.name))
            self.pages.append(self._page)
            self._page.cells[1, 1] = Cell(sheet.title, "title")
            first = (
                [Note(book.subtitle or subtitle(self.live), "muted")]
                if len(self.pages) == 1
                else []
            )
            self._stack([*first, *sheet.blocks], Spot(2 if first else 3))
        if self.live:
            self.pages.append(self._internals.page)

    def box(self, reference: str) -> Box:
        name, _, part = reference.partition(".")
        block = self.calculation.blocks[name]
        if isinstance(block, Table):
            keys = [column.key for column in block.columns]
            return self.boxes[name].part(columns=references.column_span(keys, part))
        return self.boxes[reference]

    def spelled(self, formula: str, sheet: str) -> str:
        """A formula as the file holds it."""

        def spell(reference: str) -> str:
            if reference in self.defined_names:
                return reference
            box = self.box(reference)
            return box.local if box.sheet == sheet else box.address

        return references.with_short_literals(references.with_names(formula, spell))

    def _sheet_name(self, wanted: str) -> str:
        name = re.sub(r"[\[\]:*?/\\\s]+", " ", references.storable(wanted))[:27].strip("' ")
        taken = {page.name.lower() for page in (*self.pages, self._internals.page)} | {"history"}
        numbered = (f"{name or 'Sheet'} {number}" for number in range(2, 1000))
        return next(each for each in (name, *numbered) if each and each.lower() not in taken)

    def _stack(self, blocks: Sequence[Block], spot: Spot) -> Spot:
        """Place blocks downwards. Returns the first free row and column after them."""
        end, previous = spot, None
        for block in blocks:
            if previous is not None and not _close_together(previous, block):
                spot = spot._replace(row=spot.row + 1)
            after = self._place(block, spot)
            spot, previous = spot._replace(row=after.row), block
            end = Spot(
                after.row, max(end.column, after.column), max(end.offset_cm, after.offset_cm)
            )
        return end

    def _place(self, block: Block, spot: Spot) -> Spot:
        match block:
            case Heading():
                self._put(spot.row, spot.column, self._content(block, block.text, "heading"))
                self._page.together.append((spot.row, spot.row + 3))
                return spot._replace(row=spot.row + 1)
            case Note():
                return self._note(block, spot)
            case Input() | Figure():
                return self._labelled(block, spot)
            case InputGrid():
                return self._grid(block, spot)
            case Table():
                return self._table(block, spot)
            case Chart():
                self._page.charts.append(PlacedChart(block, *spot))
                width, height = block.size_cm
                below = spot.row + math.ceil(height / ROW_CM)
                self._page.together.append((spot.row, below - 1))
                return Spot(below, spot.column, spot.offset_cm + width + 0.4)
            case Check():
                return self._check(block, spot)
            case Section():
                return self._section(block, spot)
            case Beside():
                return self._beside(block, spot)

    def _beside(self, block: Beside, spot: Spot) -> Spot:
        bottom = spot.row
        for part in block.blocks:
            after = self._place(part, spot)
            gap = after.column > spot.column
            spot, bottom = (
                Spot(spot.row, after.column + gap, after.offset_cm),
                max(bottom, after.row),
            )
        return spot._replace(row=bottom)

    def _section(self, section: Section, spot: Spot) -> Spot:
        top = spot.row
        if section.title is not None:
            self._put(spot.row, spot.column, self._content(section, section.title, "heading"))
            spot = spot._replace(row=spot.row + 1)
        end = spot
        reason = self.calculation.problem(section) if self.calculation.is_open(section) else ""
        if self.live or not reason:
            end = self._stack(section.blocks, spot)
        if self.live and section.unless:
            gate = self._internals.gate(section).address
            source = f'IF({gate}="{ALL_GOOD}","",{gate})'
            below = self._lines(reason, source, "muted", 2, spot._replace(row=end.row))
            end = end._replace(row=below.row)
        elif reason:
            end = self._lines(reason, None, "muted", 0, spot)
        self._page.together.append((top, end.row - 1))
        return end

    def _check(self, check: Check, spot: Spot) -> Spot:
        text = f"Check of the input: {self.calculation.named(check.name)}"
        if not self.live:
            return self._lines(text, None, "muted", 0, spot)
        self.boxes[check.name] = self.defined_names[check.name] = self._internals.gate(check)
        end = self._lines(text, f'"Check of the input: "&{check.name}', "plain", 3, spot)
        box = Box(self._page.name, spot.row, spot.column, end.row - spot.row)
        self._page.marks.append((box, f'{check.name}<>"{ALL_GOOD}"'))
        return end

    def _note(self, note: Note, spot: Spot) -> Spot:
        text, source = str(self.calculation.result(note)), None
        if self.live and (isinstance(note.text, F) or note.name):
            formula = note.text if isinstance(note.text, F) else references.quoted(text)
            box = self._internals.add("Sentence", self._internals.guarded(note, formula), text)
            source = box.address
            if note.name:
                self.boxes[note.name] = box
        return self._lines(text, source, note.style, note.lines, spot)

    def _lines(self, text: str, source: str | None, style: str, least: int, spot: Spot) -> Spot:
        """A sentence over several rows, since a cell cannot wrap across columns unless merged."""
        letters = STYLES[style].letters
        wrapped = textwrap.wrap(text, letters, break_on_hyphens=False)
        lines: Sequence[tuple[str, str | None]] = [(line, None) for line in wrapped]
        if source is not None:
            lines = self._internals.lines(source, text, letters, max(least, len(lines) + 1))
        for index, (line, formula) in enumerate(lines):
            self._put(spot.row + index, spot.column, Cell(line, style, formula=formula))
        return spot._replace(row=spot.row + len(lines))

    def _labelled(self, block: Input | Figure, spot: Spot) -> Spot:
        row, column = spot.row, spot.column
        box = Box(self._page.name, row, column + 1)
        if isinstance(block, Input):
            cell = Cell(block.value, "input" if self.live else "figure", block.format)
            self._validate(box, block.valid)
        else:
            formula = self._internals.guarded(block, block.formula) if self.live else None
            cell = Cell(self.calculation.result(block), "figure", block.format, formula)
        self._put(row, column, self._content(block, block.label, "label"))
        self._put(row, column + 1, cell)
        self._put(row, column + 2, Cell(block.hint, "hint"))
        if block.name:
            self.boxes[block.name] = self.defined_names[block.name] = box
        return Spot(row + 1, column + 2, spot.offset_cm)

    def _grid(self, grid: InputGrid, spot: Spot) -> Spot:
        rows = self.calculation.grid(grid)
        top = spot.row + bool(grid.header)
        box = Box(self._page.name, top, spot.column, len(rows), len(rows[0]))
        numbers = "cell" if box.height * box.width <= _MOST_STYLED_CELLS else "bulk"
        for c, values in enumerate(zip(*rows, strict=True)):
            words = set(map(type, values)) - {type(None)} == {str}
            if c < len(grid.header):
                header = self._content(grid, grid.header[c], "words header" if words else "header")
                self._put(spot.row, box.left + c, header)
            styles = ("input", "words input") if self.live else (numbers, "words")
            for r, value in enumerate(values):
                self._put(top + r, box.left + c, Cell(value, styles[words], grid.format))
        self._validate(box, grid.valid)
        self.boxes[grid.name] = self.defined_names[grid.name] = box
        below = box._replace(top=top + box.height, height=_WATCHED_ROWS)
        right = box._replace(left=box.left + box.width, width=_WATCHED_COLUMNS)
        self.boxes |= {f"{grid.name}.below": below, f"{grid.name}.right": right}
        for key, area in grid.areas.items():
            self.boxes[f"{grid.name}.{key}"] = self._area(box.part(area.rows, area.columns), area)
        return Spot(top + box.height, spot.column + box.width, spot.offset_cm)

    def _area(self, box: Box, area: Area) -> Box:
        self._validate(box, area.valid)
        cells = self._page.cells
        for column in range(box.left, box.left + box.width):
            self._page.widen(column, area.width)
            for row in range(box.top, box.top + box.height) if area.format != GENERAL else ():
                if (row, column) in cells:
                    cells[row, column] = cells[row, column]._replace(format=area.format)
        return box

    def _table(self, table: Table, spot: Spot) -> Spot:
        rows = self.calculation.rows(table)
        height = max(len(rows), (table.room or _fixed_rows(table)) if self.live else 0, 1)
        box = Box(self._page.name, spot.row + 1, spot.column, height, len(table.columns))
        self.boxes[table.name] = box
        count = self._internals.row_count(table) if self.live and table.room else None
        taken = taken_columns(table)
        for index, column in enumerate(table.columns):
            at = box.left + index
            words = any(isinstance(row[index], str) and row[index] for row in rows)
            header = self._content(table, column.header, "words header" if words else "header")
            self._put(spot.row, at, header)
            self._page.widen(at, column.width)
            for r in range(height):
                value = rows[r][index] if r < len(rows) else ""
                cell = Cell(value, "words" if words else "cell", column.format)
                if self.live:
                    formula = self._cell_formula(table, column, taken.get(column), r, count)
                    cell = cell._replace(formula=formula)
                elif column.mark and r < len(rows) and self._marked(table, column, rows[r], r):
                    cell = cell._replace(style=f"marked {cell.style}")
                self._put(box.top + r, at, cell)
            if self.live and column.mark:
                own = box.part(columns=slice(index, index + 1))
                mark = self._in_row(table, column.mark, 0, f"(ROW()-{spot.row})")
                first = self._in_row(table, f"[{column.key}]", 0, "")
                self._page.marks.append((own, f'IF({first}="",FALSE,{mark})'))
        if table.heat:
            self._page.heat.append(self.box(f"{table.name}.{table.heat}"))
        below = box.top + height
        self._page.together.append((spot.row, below - 1))
        if count is not None:
            overflow = f"Only the first {height:,} rows fit here. A report has no such limit."
            formula = f'IF({count}>{height},"{overflow}","")'
            self._put(below, spot.column, Cell("", "muted", formula=formula))
            below += 1
        return Spot(below, spot.column + box.width, spot.offset_cm)

    def _cell_formula(
        self, table: Table, column: Column, taken: int | None, r: int, count: str | None
    ) -> str | None:
        source: Content = column.formula
        if taken is not None:
            source = F(f"INDEX({table.call},{r + 1 + table.call_has_header},{taken})")
        elif column.values is not None:
            source = column.values[r] if r < len(column.values) else None
        if not isinstance(source, F):
            return None
        formula = self._in_row(table, source, r, str(r + 1))
        if count is not None:
            return f'IF({r + 1}<={count},{formula},"")'
        return self._internals.guarded(table, formula)

    def _in_row(self, table: Table, formula: str, r: int, number: str) -> str:
        """With `[key]` as an address whose row is relative, so it can serve a whole column."""

        def spell(key: str) -> str:
            if key == "#":
                return number
            cell = self.box(f"{table.name}.{key}").part(rows=slice(r, r + 1))
            return "".join(cell.local.rsplit("$", 1))

        return references.with_row_cells(formula, spell)

    def _marked(self, table: Table, column: Column, row: Sequence[Any], r: int) -> bool:
        cells = {each.key: value for each, value in zip(table.columns, row, strict=True)}
        return bool(self.calculation.value(column.mark, cells | {"#": r + 1}))

    def _content(self, owner: Block, content: Content, style: str) -> Cell:
        if not isinstance(content, F):
            return Cell(content, style)
        value = self.calculation.value(content) if self.calculation.is_open(owner) else ""
        formula = self._internals.guarded(owner, content) if self.live else None
        return Cell(value, style, formula=formula)

    def _validate(self, box: Box, valid: Valid) -> None:
        if self.live and valid is not None:
            rule = valid if isinstance(valid, Between) else self._internals.choices(valid.options)
            self._page.validations.append((box, rule))

    def _put(self, row: int, column: int, cell: Cell) -> None:
        if cell.formula or cell.value not in (None, "") or STYLES[cell.style].shows_empty:
            self._page.cells[row, column] = cell


def _fixed_rows(table: Table) -> int:
    """The rows of a live table that has no room to grow, even while its section is shut."""
    return table.rows if isinstance(table.rows, int) else listed_rows(table)


def _close_together(above: Block, below: Block) -> bool:
    """Whether no blank row parts two blocks."""
    lines = Input | Figure
    return isinstance(above, Heading) or (isinstance(above, lines) and isinstance(below, lines))
