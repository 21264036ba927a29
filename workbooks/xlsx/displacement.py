"""Noticing that rows or cells have been moved, where formulas would read the wrong ones.

Protection prevents most of that, but not cutting and pasting, and not every program keeps it.
"""

from collections.abc import Iterable, Iterator

from ludosheet.workbooks.definition.formulas import quoted
from ludosheet.workbooks.definition.model import ALL_GOOD
from ludosheet.workbooks.xlsx.addresses import Box
from ludosheet.workbooks.xlsx.canvas import Canvas
from ludosheet.workbooks.xlsx.margins import spare_column
from ludosheet.workbooks.xlsx.page import Cell, Page

ROWS_MOVED = (
    "Rows or columns were inserted, deleted or moved on the sheet “{}”. Undo that (Ctrl+Z), or "
    "start from a new copy. Type in or clear the yellow cells instead."
)
CELLS_MOVED = (
    "Yellow cells were cut or moved on the sheet “{}”. Undo that (Ctrl+Z), or start from a new "
    "copy. Copy cells, rather than cut them."
)
PASTED_BELOW = (
    "Something stands right below a yellow cell on the sheet “{}”. Undo the paste (Ctrl+Z), or "
    "clear that cell."
)
PASTED_ABOVE = (
    "The heading above the yellow cells was typed over on the sheet “{}”. Undo that (Ctrl+Z), and "
    "start in the first yellow cell."
)


def watch_for_moves(canvas: Canvas) -> None:
    """Fills in the cell that every check asks first. All formulas must be placed by now."""
    inputs = canvas.inputs_in_use()
    verdict = quoted(ALL_GOOD)
    for page in (page for page in reversed(canvas.pages) if page.shown):
        own = {name: box for name, box in inputs.items() if box.sheet == page.name}
        watched = {  # the last is asked first
            PASTED_BELOW: _blank_below_inputs(page),
            PASTED_ABOVE: list(_headings_intact(page, own.values())),
            CELLS_MOVED: [_in_place(name, box) for name, box in own.items()],
            ROWS_MOVED: [_rows_in_place(page)],
        }
        for message, tests in watched.items():
            if tests:
                cells = [canvas.internals.add("In place", f"IFERROR({x},0)", 1) for x in tests]
                every = cells[0]._replace(height=len(cells)).address
                problem = quoted(message.format(page.name))
                formula = f"IF(SUM({every})={len(cells)},{verdict},{problem})"
                verdict = canvas.internals.add("Moves so far", formula, ALL_GOOD).address
    canvas.internals.set_unmoved(verdict)


def _blank_below_inputs(page: Page) -> list[str]:
    """A column that is pasted over an Input fills these before it reaches any formula."""
    below = (Box(row + 1, column, sheet=page.name) for row, column in page.input_widths)
    return [f"1-COUNTA({box.address})" for box in below if box[:2] not in page.cells]


def _headings_intact(page: Page, inputs: Iterable[Box]) -> Iterator[str]:
    """A table that is pasted a row too high would lose its first row."""
    for box in (box for box in inputs if box.height > 1):
        above = Box(box.top - 1, box.left, sheet=page.name)
        cell = page.cells.get(above[:2])
        if cell and isinstance(cell.value, str) and not cell.formula and "input" not in cell.style:
            yield f"IF({above.address}={quoted(cell.value)},1,0)"


def _in_place(name: str, box: Box) -> str:
    """`name` is a defined name or an address, either of which follows its cells as they move."""
    return f"IF(AND({','.join(_measures(name, box))}),1,0)"


def _measures(name: str, box: Box) -> Iterator[str]:
    corner = name
    if (box.height, box.width) != (1, 1):
        corner = f"INDEX({name},1,1)"
        yield f"ROWS({name})={box.height},COLUMNS({name})={box.width}"
    elif box.left > 1:
        # Calc 25.2 calculates nothing after a blank cell is moved. Typing where it was must do so.
        yield f"COUNTA({box._replace(left=box.left - 1, width=2).address})>=0"
    yield f"ROW({corner})={box.top},COLUMN({corner})={box.left}"


def _rows_in_place(page: Page) -> str:
    """In a hidden column, each row tests its own number. So does the row after the last.

    Rows that hold only a grid's cells need none, and so may be sorted or pasted over whole.
    """
    rows = {row for (row, _), cell in page.cells.items() if "input" not in cell.style}
    last_row, last_column = map(max, zip(*page.seen_cells(), strict=True))
    rows.add(last_row + 1)
    column = spare_column(page)
    page.cells |= {(row, column): Cell(1, formula=f"IF(ROW()={row},1,0)") for row in rows}
    witnesses = Box(1, column, last_row + 1, sheet=page.name).address
    edge = Box(last_row + 1, last_column + 1, sheet=page.name).address
    return f"IF(AND(SUM({witnesses})={len(rows)},COLUMN({edge})={last_column + 1}),1,0)"
