"""The line under a sheet's title, which says why the sheet has gone blank."""

from ludosheet.workbooks.definition.checks import MISSING_ADD_IN, without_add_in
from ludosheet.workbooks.definition.formulas import quoted
from ludosheet.workbooks.definition.lifting import calls_ours
from ludosheet.workbooks.definition.model import ALL_GOOD
from ludosheet.workbooks.xlsx.addresses import LAST_COLUMN, Box
from ludosheet.workbooks.xlsx.canvas import Canvas
from ludosheet.workbooks.xlsx.page import Cell


def add_warning(canvas: Canvas, check: str | None) -> None:
    """It tells of a missing add-in, or else what `check` says, unless that is OK."""
    page = canvas.page
    usual = page.cells.get((2, 1), Cell("")).value
    formula = fine = quoted(usual)
    if check:
        formula = f'IF({check}="{ALL_GOOD}",{fine},{check})'
    if canvas.book.needs_add_in:
        state = canvas.internals.add_in
        missing, warning = map(quoted, (MISSING_ADD_IN, without_add_in(canvas.book.kind)))
        formula = f'IF({state}="{ALL_GOOD}",{formula},IF({state}={missing},{warning},{state}))'
        page.arrays.append(Box(2, 1))  # which Calc calculates on loading
        for at, cell in page.cells.items():
            # Calc takes empty text for a missing result, and calculates the cell on loading.
            if cell.value == "" and cell.formula and calls_ours(cell.formula):
                safe = f'IF({state}="{ALL_GOOD}",{cell.formula},"")'
                page.cells[at] = cell._replace(formula=safe)
    page.cells[2, 1] = Cell(usual, "muted", formula=formula)
    page.marks.append((Box(2, 1, 1, LAST_COLUMN), f"$A$2<>{fine}"))
