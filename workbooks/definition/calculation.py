"""The values of a definition. Each formula is evaluated with its names filled in."""

from collections.abc import Iterator, Mapping
from typing import Any

from ludosheet.core.errors import LudoError
from ludosheet.udfs.cells import Rows
from ludosheet.workbooks.built_ins.values import to_engine
from ludosheet.workbooks.definition import formulas
from ludosheet.workbooks.definition.about import about_sheet
from ludosheet.workbooks.definition.evaluator import evaluate, require_known_functions
from ludosheet.workbooks.definition.formulas import Content, F, Reference
from ludosheet.workbooks.definition.model import (
    ALL_GOOD,
    Block,
    Book,
    Check,
    Figure,
    Input,
    Note,
    Section,
    walk,
)
from ludosheet.workbooks.definition.table_cells import Step, TableCells
from ludosheet.workbooks.definition.tables import SIDES, Area, Column, InputGrid, Table

Gate = Check | Section
_MAX_DEPTH = 20


class _TooDeep(Exception):
    """A cell that lies far down a recurrence. It is calculated first, from the top level."""


class Calculation:
    """Calculates on demand, each name once. A formula that ends in an error raises it."""

    def __init__(self, book: Book, live: bool) -> None:
        self.live = live
        self.blocks: dict[str, Block] = {}
        self._gates: dict[Block, tuple[Gate, ...]] = {}
        self._known: dict[object, Any] = {}
        self.input_checks: dict[Check, Check] = {}
        self._depth = 0
        self.sheets = [*book.sheets, about_sheet(book, live)]
        self._index()

    def value(self, content: Content, row: Mapping[str, Any] | None = None) -> Any:
        """`row` has the cells that `[key]` stands for."""
        if not isinstance(content, F):
            return content
        result = self._evaluate(content, row or {})
        for cells in result if isinstance(result, list) else [[result]]:
            for cell in cells:
                if isinstance(cell, LudoError):
                    cell.add_note(f"In the formula {content}")
                    raise cell
        return 0.0 if result is None else result

    def array(self, formula: F) -> Rows:
        """Its rows, with any errors left among them."""
        if (formula,) not in self._known:
            result = self._evaluate(formula, {})
            self._known[formula,] = result if isinstance(result, list) else [[result]]
        return list(self._known[formula,])

    def _evaluate(self, formula: F, row: Mapping[str, Any]) -> Any:
        if formula[1:-1] in row:
            return row[formula[1:-1]]
        operands: list[Any] = []

        def operand(value: Any) -> str:
            operands.append(value)
            return f"${len(operands) - 1}"

        text = formulas.with_row_cells(formula, lambda key: operand(to_engine(row[key])))
        text = formulas.with_names(text, lambda name: operand(self._operand(name)))
        try:
            return evaluate(text, operands)
        except LudoError as fault:  # ours, and not the user's
            raise SyntaxError(f"{fault} In the formula {formula}") from None

    def nested(self, step: Step) -> None:
        """Calculates a table's cell, however long the chain of cells that it needs."""
        if self._depth >= _MAX_DEPTH:
            raise _TooDeep(step)
        waiting = {step: None}
        while waiting:
            fill, r, c = next(reversed(waiting))
            self._depth += 1
            try:
                fill(r, c)
                waiting.popitem()
            except _TooDeep as needed:
                if self._depth > 1:
                    raise
                if needed.args[0] in waiting:
                    raise RecursionError("A table's cell needs its own value.") from needed
                waiting[needed.args[0]] = None
            finally:
                self._depth -= 1

    def filled(self, findings: Any) -> Any:
        """Lists and dictionaries, with each formula replaced by its value, or None if blank."""
        if isinstance(findings, Mapping):
            return {key: self.filled(part) for key, part in findings.items()}
        if isinstance(findings, list | tuple):
            return [self.filled(part) for part in findings]
        value = self.value(findings)
        return self.filled(value) if isinstance(value, list) else None if value == "" else value

    def named(self, text: str) -> Any:
        reference = Reference.read(text)
        name, block = reference.name, self.blocks.get(reference.name)
        if isinstance(block, Table | InputGrid):
            if isinstance(block, Table):
                cells = self.cells(block)
                rows = cells.rows(*block.picked(reference, cells.height))
            else:
                rows = self._typed(block, reference)
            return rows[0][0] if reference.indices and len(rows) == len(rows[0]) == 1 else rows
        if isinstance(block, Input):
            return block.value
        if isinstance(block, Check):
            return self.problem(block) or ALL_GOOD
        if isinstance(block, Figure | Note):
            return self.result(block)
        raise KeyError(f"No block is named {name}.")

    def _typed(self, block: InputGrid, reference: Reference) -> Rows:
        if reference.part in SIDES:
            return [[None]]
        area = block.areas[reference.part] if reference.part else Area()
        rows = [row[area.columns] for row in self.grid(block)[area.rows]]
        down, across = reference.within(range(1, len(rows) + 1), range(1, len(rows[0]) + 1))
        return [row[across] for row in rows[down]]

    def result(self, block: Figure | Note) -> Any:
        content = block.formula if isinstance(block, Figure) else block.text
        if block not in self._known:
            shown = self.is_open(block) or not isinstance(content, F)
            self._known[block] = self.value(content) if shown else ""
        return self._known[block]

    def problem(self, gate: Gate) -> str:
        """Why a gate is closed; empty if it is open."""
        if gate not in self._known:
            tests = [gate.unless or ""] if isinstance(gate, Section) else [*gate.problems]
            if isinstance(gate, Check) and gate.certificates:
                tests = [self.problem(self.input_checks[gate]), *gate.certificates]
            self._known[gate] = next(filter(None, map(self.value, tests)), "")
        return str(self._known[gate])

    def first_problem(self) -> str:
        checks = (block for block in self.blocks.values() if isinstance(block, Check))
        return next(filter(None, map(self.problem, checks)), "")

    def gates(self, block: Block) -> tuple[Gate, ...]:
        """What can blank this block, from the outermost in."""
        return self._gates.get(block, ())

    def is_open(self, block: Block) -> bool:
        return not any(map(self.problem, self.gates(block)))

    def grid(self, block: InputGrid) -> Rows:
        if block not in self._known:
            height, width = block.room if self.live else (1, 1)
            width = max(width, len(block.header), max(map(len, block.rows), default=0))
            rows = [*block.rows, *[()] * (height - len(block.rows))]
            self._known[block] = [[*row, *[None] * (width - len(row))] for row in rows]
        return list(self._known[block])

    def cells(self, table: Table) -> TableCells:
        if table not in self._known:
            self._known[table] = TableCells(table, self)
        cells: TableCells = self._known[table]
        return cells

    def _operand(self, reference: str) -> Any:
        if reference in self._known:
            return self._known[reference]
        value = self.named(reference)
        if not isinstance(self.blocks[Reference.read(reference).name], Table):  # those are ready
            value = to_engine(value)
        if ":" not in reference.partition("[")[2]:  # each window is used about once
            self._known[reference] = value
        return value

    def _index(self) -> None:
        placed = [(sheet, *found) for sheet in self.sheets for found in walk(sheet.blocks)]
        for _, block, _ in placed:
            for formula in _formulas_of(block):  # also those that these inputs leave uncalculated
                require_known_functions(formula)
            if name := getattr(block, "name", None):
                if name in self.blocks or not formulas.is_good_name(name):
                    raise KeyError(f"The name {name} is taken, or a spreadsheet would refuse it.")
                self.blocks[name] = block
            if isinstance(block, Check) and block.certificates:
                self.input_checks[block] = Check(block.problems, name="")
        for sheet, block, sections in placed:
            if not isinstance(block, Check) and not getattr(block, "always", False):
                guard = self.blocks[sheet.guard] if sheet.guard else None
                if sheet.workings and isinstance(guard, Check):
                    guard = self.input_checks.get(guard, guard)
                self._gates[block] = (guard, *sections) if isinstance(guard, Check) else sections


def _formulas_of(block: object) -> Iterator[F]:
    for value in vars(block).values():
        for each in value if isinstance(value, list | tuple) else [value]:
            if isinstance(each, F):
                yield each
            elif isinstance(each, Column):
                yield from _formulas_of(each)
