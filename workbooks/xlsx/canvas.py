"""What placing any block needs: the pages so far, and where each name has landed."""

import functools
from typing import NamedTuple

from ludosheet.workbooks.definition import formulas
from ludosheet.workbooks.definition.calculation import Calculation
from ludosheet.workbooks.definition.formats import OneOf, Valid
from ludosheet.workbooks.definition.formulas import Content, F, Reference
from ludosheet.workbooks.definition.model import Block, Book, Figure, Input, Section
from ludosheet.workbooks.definition.tables import SIDES, Column, InputGrid, Table
from ludosheet.workbooks.xlsx.addresses import Box, sheet_prefix
from ludosheet.workbooks.xlsx.internals import Internals
from ludosheet.workbooks.xlsx.page import Cell, DropDown, Page
from ludosheet.workbooks.xlsx.styles import STYLES


class Spot(NamedTuple):
    row: int
    column: int = 1
    offset_cm: float = 0


class Canvas:
    def __init__(self, book: Book, calculation: Calculation) -> None:
        self.calculation, self.live = calculation, calculation.live
        self.book, self.internals = book, Internals(book, calculation)
        self.pages: list[Page] = []
        self.marked: list[tuple[Page, Table, Column]] = []
        self.boxes: dict[str, Box] = {}
        self.defined_names: dict[str, Box] = {}
        self._address = functools.cache(self._address_of)

    @property
    def page(self) -> Page:
        """The one being filled."""
        return self.pages[-1]

    def box(self, text: str) -> Box:
        reference = Reference.read(text)
        block = self.calculation.blocks[reference.name]
        if isinstance(block, Table):
            box = self.boxes[reference.name]
            return box.part(*block.picked(reference, box.height))
        box = self.boxes[text.partition("[")[0]]
        return box.part(*reference.within(range(1, box.height + 1), range(1, box.width + 1)))

    def spelled(self, formula: str, sheet: str) -> str:
        """A formula as the file holds it."""
        spell = functools.partial(self._address, sheet)
        return formulas.with_short_literals(formulas.with_names(formula, spell))

    def _address_of(self, sheet: str, reference: str) -> str:
        if reference in self.defined_names:
            return reference
        box, name = self.box(reference), Reference.read(reference).name
        if self._is_grid_cell(reference):  # an address would follow the cell if it were cut
            grid = self.boxes[name]
            return f"INDEX({name},{box.top - grid.top + 1},{box.left - grid.left + 1})"
        cells = box.in_columns if "[" in reference else box.local
        return cells if box.sheet == sheet else sheet_prefix(box.sheet) + cells

    def _is_grid_cell(self, text: str) -> bool:
        reference, box = Reference.read(text), self.box(text)
        in_grid = isinstance(self.calculation.blocks[reference.name], InputGrid)
        return in_grid and reference.part not in SIDES and box.height == box.width == 1

    def inputs_in_use(self) -> dict[str, Box]:
        """The inputs by their names, and by their addresses the parts of grids that are read."""
        blocks = self.calculation.blocks
        found = {x: self.boxes[x] for x in blocks if isinstance(blocks[x], Input | InputGrid)}
        pages = (*self.pages, self.internals.page)
        texts = {cell.formula for page in pages for cell in page.cells.values() if cell.formula}
        for text in sorted({name for each in texts for name in formulas.names_in(each)}):
            name, part, indices = Reference.read(text)
            if name in found and (part or indices) and part not in SIDES:
                box = self.box(text)
                found |= {} if self._is_grid_cell(text) else {box.address: box}
        return found

    def content(self, owner: Block, content: Content, style: str) -> Cell:
        if isinstance(owner, Input) and isinstance(content, F):  # it shows while a check fails
            return Cell(
                self.calculation.value(content), style, formula=content if self.live else None
            )
        in_section = any(isinstance(gate, Section) for gate in self.calculation.gates(owner))
        if self.live and in_section and type(content) is str and isinstance(owner, Table | Figure):
            content = F(formulas.quoted(content))  # so that it goes when its cells do
        if not isinstance(content, F):
            return Cell(content, style)
        value = self.calculation.value(content) if self.calculation.is_open(owner) else ""
        formula = self.internals.guarded(owner, content) if self.live else None
        return Cell(value, style, formula=formula)

    def validate(self, box: Box, valid: Valid) -> None:
        if self.live and valid is not None:
            rule = self._choices(valid) if isinstance(valid, OneOf) else valid
            self.page.validations.append((box, rule))

    def _choices(self, valid: OneOf) -> DropDown:
        return DropDown(self.internals.choices(valid.options), valid.strict)

    def put(self, row: int, column: int, cell: Cell) -> None:
        shows = cell.value not in (None, "") or STYLES[cell.style].shows_empty
        if shows:
            self.page.rows_in_use.add(row)
        if shows or cell.formula:
            self.page.cells[row, column] = cell
