"""One run of the engine over a user's workbook."""

import re
from collections.abc import Container
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ludosheet.core.errors import LudoError
from ludosheet.udfs.cells import CellError
from ludosheet.workbooks.built_ins.values import Unsupported, as_result, error, to_engine
from ludosheet.workbooks.definition.formulas import TEXT
from ludosheet.workbooks.engine.calls import add_calls
from ludosheet.workbooks.engine.terms import CALLER, FIXED_ROWS
from ludosheet.workbooks.engine.translation import Translation
from ludosheet.workbooks.engine.workspace import Workspace
from ludosheet.workbooks.recalc.places import BookPlaces
from ludosheet.workbooks.recalc.scope import CellScope
from ludosheet.workbooks.recalc.scratch import (
    HOLDING_SHEET,
    ScratchFormula,
    engine_name,
    scratch_workbook,
)
from ludosheet.workbooks.recalc.sheets import StoredSheet
from ludosheet.workbooks.recalc.workbook import MAX_ARRAY_CELLS, Placed, Workbook
from ludosheet.workbooks.xlsx.addresses import (
    QUOTED,
    Box,
    Pattern,
    Position,
    address,
    formula_at,
    pattern_of,
    sheet_prefix,
)

_HELD = re.compile(rf"{TEXT}|{QUOTED}|(LUDO\.HELD\({FIXED_ROWS}\))")


@dataclass
class Results:
    """One sheet's. None is a cell that a spill has left. `spills` has their new areas."""

    sheet: StoredSheet
    values: dict[Position, Any] = field(default_factory=dict)
    spills: dict[Position, Box] = field(default_factory=dict)
    # What the engine was given for each cell: a translated formula, or a value.
    contents: dict[Position, Any] = field(default_factory=dict)
    # Cells whose error has a cause of its own, and was not just read from another cell.
    explained: set[Position] = field(default_factory=set)


class _Translated(NamedTuple):
    pattern: Pattern
    errors: list[CellError]


class WorkbookPass:
    """Calculates every formula but those in `kept`, whose stored results stand in for them.

    `texts` are those of the cells that may hold a number or a date as text.
    `circled` has the formulas that an earlier run took for part of a circle.
    `outputs` has each formula's cells, and `failed` the formulas that are beyond the engine.
    `unchecked` and `linked` have the first formula to use each such built-in and other workbook.
    """

    def __init__(
        self, book: Workbook, kept: Container[int], texts: frozenset[str], circled: Container[int]
    ) -> None:
        self.results = {sheet.name: Results(sheet) for sheet in book.sheets}
        self.outputs = [sheet.cells_of(position) for sheet, position, _ in book.formulas]
        self.failed: dict[int, Unsupported] = {}
        self.unchecked: dict[str, int] = {}
        self.linked: dict[str, int] = {}
        self.places = BookPlaces(book, texts)
        self._book, self._circled = book, circled
        self._known: dict[tuple[str, Pattern, bool, bool], _Translated | Unsupported] = {}
        self._errors: dict[int, dict[str, LudoError]] = {}
        self._held: dict[str, int] = {}
        for number, placed in enumerate(book.formulas):
            (self._keep if number in kept else self._prepare)(number, placed)
        contents = {name: each.contents for name, each in self.results.items()}
        scratch = scratch_workbook(book, contents, list(self._held))
        self._workspace = Workspace(scratch, book.dates_from_1904)
        add_calls(self._workspace, self._note_error, self.places, book.dates_from_1904)
        self._workspace.define("LUDO.STORED", self._stored_spill)
        self._workspace.calculate()
        for number, placed in enumerate(book.formulas):
            if number not in kept:
                self._collect(number, placed)

    def fail(self, number: int, reason: LudoError) -> None:
        """Puts an error in all of a formula's cells."""
        sheet, position, formula = self._book.formulas[number]
        results = self.results[sheet.name]
        for cell in self.outputs[number]:
            results.values[cell] = reason if cell == position or formula.kind != "spill" else None
            results.explained.add(cell)
        if formula.kind == "spill":
            results.spills[position] = Box(*position)

    def _note_error(self, number: int, failure: LudoError) -> None:
        if isinstance(failure, Unsupported):
            self.failed.setdefault(number, failure)
        else:
            self._errors.setdefault(number, {}).setdefault(failure.code, failure)

    def _keep(self, number: int, placed: Placed) -> None:
        sheet, contents = placed.sheet, self.results[placed.sheet.name].contents
        if placed.formula.kind == "spill":  # so that A1# still finds it
            contents[placed.position] = ScratchFormula(f"LUDO.STORED({number})")
        else:
            contents |= {cell: sheet.stored.get(cell) for cell in self.outputs[number]}

    def _stored_spill(self, number: float) -> Any:
        sheet, position, formula = self._book.formulas[int(number)]
        area = formula.area or Box(*position)
        cells = to_engine([sheet.stored.get(cell) for cell in area.positions()])
        return [cells[start : start + area.width] for start in range(0, len(cells), area.width)]

    def _prepare(self, number: int, placed: Placed) -> None:
        sheet, position, formula = placed
        translated = self._translated(number, placed)
        if isinstance(translated, Unsupported):
            self.failed[number] = translated
            text = translated.code
        else:
            text = formula_at(translated.pattern, *position).replace(CALLER, str(number))
            if "LUDO.HELD" in text:
                text = _HELD.sub(self._cell_that_holds, text)
            if formula.area and formula.kind == "array":
                text = f"LUDO.FITTED({text},{formula.area.height},{formula.area.width})"
            for each in translated.errors:
                self._note_error(number, each)
        self.results[sheet.name].contents[position] = ScratchFormula(text)

    def _cell_that_holds(self, call: re.Match[str]) -> str:
        """One cell hands a range to Python for all the formulas that read it."""
        if not call[1]:
            return call[0]
        index = self._held.setdefault(call[1], len(self._held))
        return f"{HOLDING_SHEET}!A{index + 1}"

    def _translated(self, number: int, placed: Placed) -> _Translated | Unsupported:
        sheet, position, formula = placed
        if formula.kind == "data table":
            return Unsupported("#N/A", "This is a what-if data table. Use a spreadsheet program.")
        area = formula.area
        if area and formula.kind == "array" and area.height * area.width > MAX_ARRAY_CELLS:
            return Unsupported("#NUM!", f"The array has over {MAX_ARRAY_CELLS:,} cells. Split it.")
        as_array, in_circle = area is not None, number in self._circled
        key = sheet.name, formula.pattern, as_array, in_circle
        if key not in self._known:
            scope = CellScope(self._book, sheet, *position, bool(self.places.texts))
            text = formula_at(formula.pattern, *position)
            try:
                translation = Translation(text, scope, as_array, in_circle)
            except Unsupported as refusal:
                self._known[key] = refusal
            else:
                pattern = pattern_of(translation.text, *position)
                self._known[key] = _Translated(pattern, translation.errors)
                self.unchecked = dict.fromkeys(translation.unchecked, number) | self.unchecked
                self.linked = dict.fromkeys(scope.linked, number) | self.linked
        return self._known[key]

    def _collect(self, number: int, placed: Placed) -> None:
        sheet, position, formula = placed
        results, reasons = self.results[sheet.name], self._errors.get(number, {})
        name = engine_name(sheet)
        area = self._spilled(name, position) if formula.area else None
        if area:
            results.values |= dict.fromkeys(self.outputs[number])
            self.outputs[number] = list({*self.outputs[number], *area.positions()})
            if formula.kind == "spill":
                results.spills[position] = area
        for cell in area.positions() if area else [position]:
            value = as_result(self._workspace.book.get_value(name, *cell))
            if isinstance(value, Unsupported):
                self.failed.setdefault(number, value)
            elif isinstance(value, LudoError) and value.code in reasons:
                value = reasons[value.code]
                results.explained.add(cell)
            results.values[cell] = value
        if formula.kind == "array" and area != formula.area:
            failed = results.values[position]
            self.fail(number, failed if isinstance(failed, LudoError) else error("#SPILL!"))

    def _spilled(self, sheet: str, position: Position) -> Box:
        found = self._workspace.book.inspect_cell(sheet_prefix(sheet) + address(*position))
        extent = found.cell.spill and found.cell.spill.extent
        return Box.at(extent.rpartition("!")[2]) if extent else Box(*position)
