"""The hidden sheet of a live workbook: its checks, its arrays of calls and its whole sentences."""

import functools
from collections.abc import Sequence
from typing import Any

from ludosheet.workbooks.built_ins.values import repeated
from ludosheet.workbooks.definition.calculation import Calculation, Gate
from ludosheet.workbooks.definition.checks import MISSING_ADD_IN
from ludosheet.workbooks.definition.formulas import F, quoted
from ludosheet.workbooks.definition.model import ALL_GOOD, Block, Book, Check, Section
from ludosheet.workbooks.definition.tables import Table
from ludosheet.workbooks.xlsx.addresses import Box
from ludosheet.workbooks.xlsx.page import Cell, Page

ERROR_IN_INPUT = "An input holds an error, or something that it cannot be. Retype or clear it."
ERROR_IN_WORKINGS = "The workings end in an error, so no answer is shown. Try less extreme inputs."
_NOT_WORKING = "The ludosheet add-in is not working. "
_FOUND = "Found:"  # stands before a problem, so that a cell with none is not empty


class Internals:
    def __init__(self, book: Book, calculation: Calculation) -> None:
        self.page = Page("Internals", shown=False, bare=True, protected=True)
        self._book, self._calculation = book, calculation
        self._arrays: dict[str, Box] = {}
        self._gates: dict[Gate, Box] = {}
        self._rows = 0
        self.blank = Box(1, 3, sheet=self.page.name)

    def add(self, label: str, formula: str | None, value: Any) -> Box:
        self._rows += 1
        self.page.cells[self._rows, 1] = Cell(label, "label")
        self.page.cells[self._rows, 2] = Cell(value, "plain", formula=formula)
        return Box(self._rows, 2, sheet=self.page.name)

    def choices(self, options: Sequence[str]) -> Box:
        """A drop-down's list. Written into the rule itself, it could have only 255 characters."""
        boxes = [self.add("Choice", None, option) for option in options]
        return boxes[0]._replace(height=len(boxes))

    def array(self, table: Table, call: F, height: int, width: int = 1) -> Box:
        """An array formula of a fixed size, to the right of those before it."""
        blanked = F(f'IFERROR({call},"")')
        formula = self.guarded(table, blanked)
        if formula not in self._arrays:
            left = max((box.right for box in self._arrays.values()), default=3) + 1
            box = self._arrays[formula] = Box(2, left, height, width, self.page.name)
            rows = self._calculation.array(blanked) if self._calculation.is_open(table) else [[""]]
            values = (value for row in repeated([*map(list, rows)], height, width) for value in row)
            self.page.cells[1, left] = Cell(table.name, "label")
            self.page.cells |= zip(box.positions(), map(Cell, values), strict=True)
            self.page.cells[2, left] = self.page.cells[2, left]._replace(formula=formula)
            self.page.arrays.append(box)
        return self._arrays[formula]

    @functools.cached_property
    def add_in(self) -> str:
        """The cell that says OK, or why our formulas do not work."""
        why = f'IFERROR({quoted(_NOT_WORKING)}&LUDO_WHY("LUDO_VERSION"),{quoted(MISSING_ADD_IN)})'
        box = self.add("The add-in", f'IF(ISERROR(LUDO_VERSION()),{why},"{ALL_GOOD}")', ALL_GOOD)
        self.page.arrays.append(box)  # Calc trusts other stored results, add-in or not
        return box.address

    @functools.cached_property
    def unmoved(self) -> Box:
        """The cell that says OK, or what has been moved. Its formula is known only at the end."""
        return self.add("Nothing has been moved", None, ALL_GOOD)

    def set_unmoved(self, formula: str) -> None:
        at = self.unmoved.top, self.unmoved.left
        self.page.cells[at] = self.page.cells[at]._replace(formula=formula)

    def guarded(self, block: Block, formula: str, otherwise: str = '""') -> str:
        gates = self._calculation.gates(block)
        if not gates:
            return formula
        inner = gates[-1]
        gate = getattr(inner, "name", "") or self.gate(inner).address
        return f'IF({gate}="{ALL_GOOD}",{formula},{otherwise})'

    def gate(self, gate: Gate) -> Box:
        """The cell that says OK, or why not.

        Empty text would not do for OK: Calc takes it for a missing result and calculates the cell
        on loading, which fails where there is no add-in.
        """
        if gate not in self._gates:
            if isinstance(gate, Check):
                self._gates[gate] = self._check(gate)
            else:
                asked = self._calculation.is_open(gate)
                result = (self._calculation.problem(gate) or ALL_GOOD) if asked else ""
                formula = self.guarded(gate, self._verdict(gate, gate.unless or '""', result))
                self._gates[gate] = self.add("Why a section is left out", formula, result)
        return self._gates[gate]

    def row_count(self, table: Table) -> str:
        if table.rows is None and table.call is not None:
            count = f"ROWS({table.call})-{int(table.call_has_header)}"
        else:
            count = str(table.listed_rows if table.rows is None else table.rows)
        rows = self._calculation.cells(table).count
        return self.add(f"Rows of {table.name}", self.guarded(table, count, "0"), rows).address

    def lines(self, source: str, text: str, letters: int, count: int) -> list[tuple[str, str]]:
        """Values and formulas of the lines that a sentence is broken into, at spaces."""
        lines = []
        for _ in range(count - 1):
            line = self._calculation.value(F(_first_line(quoted(text), letters)))
            rest = self.add("Text left to show", source, text).address
            shown = self.add("Its first line", _first_line(rest, letters), line).address
            lines.append((line, shown))
            source, text = f"MID({rest},LEN({shown})+1,32767)", text[len(line) :]
        return [*lines, (text, source)]

    def _verdict(self, section: Section, problem: str, result: str) -> str:
        reason = "" if result == ALL_GOOD else result
        asked = self.guarded(section, f'"{_FOUND}"&({problem})', f'"{_FOUND}"')
        return _ok_or(self.add("Reason", asked, _FOUND + reason).address)

    def _check(self, check: Check) -> Box:
        """It stores OK throughout, since `build` writes no workbook whose check fails."""
        found, problems, failure = quoted(_FOUND), check.problems, ERROR_IN_INPUT
        if check.certificates:
            inputs = self.gate(self._calculation.input_checks[check]).address
            problems = [F(f'IF({inputs}="{ALL_GOOD}","",{inputs})'), *check.certificates]
            failure = ERROR_IN_WORKINGS
        for problem in problems:  # a cell each, as Excel limits a formula's length
            step = f'IF({found}="{_FOUND}","{_FOUND}"&({problem}),{found})'
            found = self.add("First problem so far", step, _FOUND).address
        formula = f"IF(ISERROR({found}),{quoted(failure)},{_ok_or(found)})"
        formula = f'IF({self.unmoved.address}="{ALL_GOOD}",{formula},{self.unmoved.address})'
        if self._book.needs_add_in:
            formula = f'IF({self.add_in}="{ALL_GOOD}",{formula},{self.add_in})'
        return self.add("Check", formula, ALL_GOOD)


def _ok_or(found: str) -> str:
    return f'IF({found}="{_FOUND}","{ALL_GOOD}",MID({found},{len(_FOUND) + 1},32767))'


def _first_line(text: str, letters: int) -> str:
    head = f"LEFT({text},{letters})"
    cut_word = f'TRIM(RIGHT(SUBSTITUTE({head}," ",REPT(" ",{letters})),{letters}))'
    return f"IF(LEN({text})<={letters},{text},LEFT({text},{letters}-LEN({cut_word})))"
