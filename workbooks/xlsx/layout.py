"""Placing a definition's blocks on pages, with their values and, if live, their formulas."""

import itertools
import math
import re
import textwrap
from collections.abc import Sequence

from ludosheet.workbooks.definition import formulas
from ludosheet.workbooks.definition.about import WORKINGS, subtitle
from ludosheet.workbooks.definition.calculation import Calculation
from ludosheet.workbooks.definition.charts import Chart
from ludosheet.workbooks.definition.formats import OneOf
from ludosheet.workbooks.definition.formulas import F
from ludosheet.workbooks.definition.lifting import calls_ours
from ludosheet.workbooks.definition.model import (
    ALL_GOOD,
    Beside,
    Block,
    Book,
    Check,
    Figure,
    Heading,
    Input,
    KeyFigure,
    Note,
    Section,
    Sheet,
    walk,
)
from ludosheet.workbooks.definition.tables import InputGrid, Table
from ludosheet.workbooks.xlsx.addresses import LAST_COLUMN, Box
from ludosheet.workbooks.xlsx.canvas import Canvas, Spot
from ludosheet.workbooks.xlsx.displacement import watch_for_moves
from ludosheet.workbooks.xlsx.page import Cell, Page, PlacedChart
from ludosheet.workbooks.xlsx.styles import PAGE_WIDTH, PHONE_WIDTH, ROW_CM, STYLES
from ludosheet.workbooks.xlsx.tables import finish_margins, place_grid, place_table
from ludosheet.workbooks.xlsx.warning import add_warning

_MAX_SHEET_NAME_UNITS = 31
_PROBLEM, _PROBLEM_LINES = "Problem: ", 5


class BookLayout(Canvas):
    def __init__(self, book: Book, calculation: Calculation) -> None:
        super().__init__(book, calculation)
        # On a sheet for a phone: the Note that a failed check speaks in, and that check's name.
        self._speaker: tuple[Note, str] | None = None
        for sheet in sorted(calculation.sheets, key=lambda sheet: sheet.workings):
            self._sheet(sheet)
        if self.live:
            finish_margins(self)
            if self._has_checks():
                watch_for_moves(self)
            self.pages.append(self.internals.page)

    def _has_checks(self) -> bool:
        return any(sheet.holds(Check) for sheet in self.book.sheets)

    def _sheet(self, sheet: Sheet) -> None:
        page = Page(
            self._sheet_name(sheet.name),
            shown=sheet.is_shown(self.live),
            protected=self.live and sheet.protected,
            phone_columns=self._phone_columns(sheet),
            workings=sheet.workings,
            printed_pages=sheet.printed_pages,
        )
        self.pages.append(page)
        blocks = [block for block, _ in walk(sheet.blocks)]
        own_check = next((block.name for block in blocks if isinstance(block, Check)), None)
        answer = next((x for x in blocks if isinstance(x, Note) and x.style == "answer"), None)
        check = own_check or sheet.guard
        self._speaker = (answer, check) if page.phone_columns and answer and check else None
        page.cells[1, 1] = Cell(sheet.title, "phone title" if page.phone_columns else "title")
        first = len(self.pages) == 1
        under_title = subtitle(self.book, self.live) if first else WORKINGS * sheet.workings
        notes = [Note(under_title, "muted")] if under_title else []
        self._stack([*notes, *sheet.blocks], Spot(2 if notes else 3))
        if self.live:
            if self._has_checks() and page.shown:
                # A sheet that shows its check's words needs them only if those rows were deleted.
                silent = sheet.guard and not (own_check or self._speaker)
                add_warning(self, sheet.guard if silent else self.internals.unmoved.address)
            elif self.book.needs_add_in:
                add_warning(self, None)
            if self.book.lambdas:
                calls = (at for at, cell in page.cells.items() if calls_ours(cell.formula or ""))
                page.arrays = [Box(*at) for at in calls]
                page.dynamic_arrays = bool(page.arrays)

    def _phone_columns(self, sheet: Sheet) -> int:
        """A label and its value, or as many as a grid above the key figure has."""
        if not sheet.holds(KeyFigure):
            return 0
        blocks = (block for block, _ in walk(sheet.blocks))
        above = itertools.takewhile(lambda block: not isinstance(block, KeyFigure), blocks)
        grids = (self.calculation.grid(block) for block in above if isinstance(block, InputGrid))
        return max([2, sheet.phone_columns, *(len(rows[0]) for rows in grids)])

    def _sheet_name(self, wanted: str) -> str:
        name = re.sub(r"[\[\]:*?/\\\s]+", " ", formulas.storable(wanted)).strip("' ")
        taken = {page.name.lower() for page in (*self.pages, self.internals.page)} | {"history"}
        numbered = (_cut(name or "Sheet", f" {number}") for number in itertools.count(2))
        names = itertools.chain([_cut(name, "")], numbered)
        return next(each for each in names if each and each.lower() not in taken)

    def _stack(self, blocks: Sequence[Block], spot: Spot) -> Spot:
        """Place blocks downwards. Returns the first free row and column after them."""
        end, previous = spot, None
        for block in blocks:
            # A live block's spare row is gap enough.
            crowded = spot.row - 1 in self.page.rows_in_use
            if previous is not None and crowded and not _close_together(previous, block):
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
                self.page.together.append((spot.row, spot.row + 3))
                return self._short_text(block, block.text, "heading", spot)
            case Note():
                return self._note(block, spot)
            case KeyFigure():
                return self._key_figure(block, spot)
            case Input() | Figure():
                return self._labelled(block, spot)
            case InputGrid():
                return place_grid(self, block, spot)
            case Table():
                return place_table(self, block, spot)
            case Chart():
                return self._chart(block, spot)
            case Check():
                return self._check(block, spot)
            case Section():
                return self._section(block, spot)
            case Beside():
                return self._beside(block, spot)

    def _chart(self, chart: Chart, spot: Spot) -> Spot:
        self.page.charts.append(PlacedChart(chart, *spot))
        width, height = chart.size_cm
        below = spot.row + math.ceil(height / ROW_CM)
        self.page.rows_in_use.add(below - 1)
        if chart.key:
            below = self._key(chart, spot._replace(row=below))
        self.page.together.append((spot.row, below - 1))
        return Spot(below, spot.column, spot.offset_cm + width + 0.4)

    def _key(self, chart: Chart, spot: Spot) -> int:
        """A line for each series. Returns the row after them."""
        for index, series in enumerate(chart.series):
            table, _, key = series.values.partition(".")
            block = self.calculation.blocks[table]
            assert isinstance(block, Table)
            name = series.name or block.columns[block.places[key]].header
            name = name if isinstance(name, F) else formulas.quoted(str(name))
            line = F(f'IF({name}="","","■ "&{name})')
            cell = self.content(block, line, f"key {chart.colour_of(index)}")
            self.put(spot.row + index, spot.column, cell)
        return spot.row + len(chart.series)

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
            spot = self._short_text(section, section.title, "heading", spot)
        end = spot
        reason = self.calculation.problem(section) if self.calculation.is_open(section) else ""
        if self.live or not reason:
            end = self._stack(section.blocks, spot)
        if self.live and section.unless:
            gate = self.internals.gate(section).address
            source = f'IF({gate}="{ALL_GOOD}","",{gate})'
            below = self._lines(reason, source, "muted", 2, spot._replace(row=end.row))
            end = end._replace(row=below.row)
        elif reason:
            end = self._lines(reason, None, "muted", 0, spot)
        self.page.together.append((top, end.row - 1))
        return end

    def _check(self, check: Check, spot: Spot) -> Spot:
        text = f"Check of the input: {self.calculation.named(check.name)}"
        if not self.live:
            return self._lines(text, None, "muted", 0, spot)
        self.boxes[check.name] = self.defined_names[check.name] = self.internals.gate(check)
        end = self._lines(
            text, f'"Check of the input: "&{check.name}', "plain", 1 if self._speaker else 3, spot
        )
        box = Box(spot.row, spot.column, end.row - spot.row, LAST_COLUMN)
        first = Box(spot.row, spot.column).local
        self.page.marks.append((box, f'{first}<>"Check of the input: {ALL_GOOD}"'))
        return end

    def _note(self, note: Note, spot: Spot) -> Spot:
        text, source = str(self.calculation.result(note)), None
        if self.live and (isinstance(note.text, F) or note.name):
            formula = note.text if isinstance(note.text, F) else formulas.quoted(text)
            box = self.internals.add("Sentence", self.internals.guarded(note, formula), text)
            source = box.address
            if note.name:
                self.boxes[note.name] = box
        if self.live and self._speaker and self._speaker[0] is note:
            return self._answer_or_problem(text, source or formulas.quoted(text), note.lines, spot)
        return self._lines(text, source, note.style, note.lines, spot)

    def _answer_or_problem(self, text: str, source: str, least: int, spot: Spot) -> Spot:
        assert self._speaker
        check = self._speaker[1]
        either = f'IF({check}="{ALL_GOOD}",{source},"{_PROBLEM}"&{check})'
        end = self._lines(text, either, "answer", max(least, _PROBLEM_LINES), spot)
        first = Box(spot.row, spot.column)
        lines = first._replace(height=end.row - spot.row, width=LAST_COLUMN)
        self.page.marks.append((lines, f'LEFT({first.local},{len(_PROBLEM)})="{_PROBLEM}"'))
        return end

    def _lines(self, text: str, source: str | None, style: str, least: int, spot: Spot) -> Spot:
        """A sentence over several rows, since a cell cannot wrap across columns unless merged."""
        letters = self._letters(style)
        wrapped = textwrap.wrap(text, letters, break_on_hyphens=False)
        lines: Sequence[tuple[str, str | None]] = [(line, None) for line in wrapped]
        if source is not None:
            count = least if least == 1 == len(lines) else max(least, len(lines) + 1)
            lines = self.internals.lines(source, text, letters, count)
        for index, (line, formula) in enumerate(lines):
            self.put(spot.row + index, spot.column, Cell(line, style, formula=formula))
        return spot._replace(row=spot.row + len(lines))

    def _letters(self, style: str) -> int:
        width = PHONE_WIDTH if self.page.phone_columns else PAGE_WIDTH
        return STYLES[style].letters * width // PAGE_WIDTH

    def _short_text(self, owner: Block, text: str, style: str, spot: Spot) -> Spot:
        """A heading or a hint. A formula keeps to one line."""
        if self.page.phone_columns and not isinstance(text, F):
            return self._lines(text, None, style, 0, spot)
        self.put(spot.row, spot.column, self.content(owner, text, style))
        return spot._replace(row=spot.row + 1)

    def _key_figure(self, figure: KeyFigure, spot: Spot) -> Spot:
        spot = self._short_text(figure, figure.label, "key label", spot)
        self._value(figure, "key figure", spot.row, spot.column)
        return self._short_text(figure, figure.hint, "small", spot._replace(row=spot.row + 1))

    def _labelled(self, block: Input | Figure, spot: Spot) -> Spot:
        on_phone = self.page.phone_columns if spot.column == 1 else 0
        row, column = spot.row, on_phone or spot.column + 1
        # Over a grid's narrow columns a label runs on.
        self.put(
            row, spot.column, self.content(block, block.label, "plain" if on_phone > 2 else "label")
        )
        self._value(
            block, "input" if self.live and isinstance(block, Input) else "figure", row, column
        )
        below = spot._replace(row=row + 1)
        if on_phone:
            below = self._short_text(block, block.hint, "small", below)
        else:
            self.put(row, column + 1, self.content(block, block.hint, "hint"))
        return below._replace(column=column + 1)

    def _value(self, block: Input | Figure, style: str, row: int, column: int) -> None:
        box = Box(row, column, sheet=self.page.name)
        if isinstance(block, Input):
            cell = Cell(block.value, style, block.format)
            self.validate(box, block.valid)
            if self.live:
                options = block.valid.options if isinstance(block.valid, OneOf) else ()
                width = max(len(str(each)) for each in (block.value, *options)) * 0.92 + 2
                self.page.input_widths[row, column] = width
        else:
            formula = self.internals.guarded(block, block.formula) if self.live else None
            result = self.calculation.result(block)
            cell = Cell(result, style, block.format, formula, block.was_input)
        self.put(row, column, cell)
        if block.name:
            self.boxes[block.name] = self.defined_names[block.name] = box


def _cut(name: str, ending: str) -> str:
    """Excel counts a sheet's name in UTF-16 units, of which an emoji takes two."""
    units = name.encode("utf-16-le")[: 2 * (_MAX_SHEET_NAME_UNITS - len(ending))]
    return units.decode("utf-16-le", "ignore").rstrip("' ") + ending


def _close_together(above: Block, below: Block) -> bool:
    """Whether no blank row separates two blocks."""
    if isinstance(above, KeyFigure):
        return isinstance(below, Note)
    return isinstance(above, Heading) or (
        type(above) is type(below) and type(above) in (Input, Figure)
    )
