"""Placing the blocks that have rows and columns: the user's grids and the calculated tables."""

import re

from ludosheet.workbooks.definition import formulas
from ludosheet.workbooks.definition.formats import GENERAL
from ludosheet.workbooks.definition.formulas import F
from ludosheet.workbooks.definition.lifting import fitted_call, lifted
from ludosheet.workbooks.definition.tables import Area, Column, InputGrid, Table
from ludosheet.workbooks.xlsx.addresses import Box
from ludosheet.workbooks.xlsx.canvas import Canvas, Spot
from ludosheet.workbooks.xlsx.margins import blank_sides, spare_column
from ludosheet.workbooks.xlsx.page import Cell, Page

_OTHER_ROW = re.compile(r"\[[a-z0-9_]+[-+]|[a-z0-9]\[")


def place_grid(canvas: Canvas, grid: InputGrid, spot: Spot) -> Spot:
    rows = canvas.calculation.grid(grid)
    top = spot.row + bool(grid.header)
    box = Box(top, spot.column, len(rows), len(rows[0]), sheet=canvas.page.name)
    for c, values in enumerate(zip(*rows, strict=True)):
        words = set(map(type, values)) - {type(None)} == {str}
        if c < len(grid.header):
            header = canvas.content(grid, grid.header[c], "words header" if words else "header")
            canvas.put(spot.row, box.left + c, header)
        styles = ("input", "words input") if canvas.live else ("cell", "words")
        for r, value in enumerate(values):
            canvas.put(top + r, box.left + c, Cell(value, styles[words], grid.format))
    canvas.validate(box, grid.valid)
    canvas.page.headed += [(spot.row, box.bottom)] * bool(grid.header)
    canvas.boxes[grid.name] = canvas.defined_names[grid.name] = box
    for key, area in grid.areas.items():
        canvas.boxes[f"{grid.name}.{key}"] = _area(canvas, box.part(area.rows, area.columns), area)
    return Spot(top + box.height, spot.column + box.width, spot.offset_cm)


def _area(canvas: Canvas, box: Box, area: Area) -> Box:
    canvas.validate(box, area.valid)
    if area.name:
        canvas.defined_names[area.name] = box
    cells = canvas.page.cells
    for column in range(box.left, box.right + 1):
        canvas.page.widen(column, area.width)
    for position in cells.keys() & box.positions() if area.format != GENERAL else ():
        cells[position] = cells[position]._replace(format=area.format)
    return box


def place_table(canvas: Canvas, table: Table, spot: Spot) -> Spot:
    cells = canvas.calculation.cells(table)
    rows, height = cells.rows(), cells.height
    box = Box(spot.row + 1, spot.column, height, len(table.columns), sheet=canvas.page.name)
    canvas.boxes[table.name] = box
    if table.was_input:
        canvas.defined_names[table.name] = box
    count = canvas.internals.row_count(table) if canvas.live and table.room else None
    for index, column in enumerate(table.columns):
        at = box.left + index
        words = any(isinstance(row[index], str) and row[index] for row in rows)
        header = canvas.content(table, column.header, "words header" if words else "header")
        canvas.put(spot.row, at, header)
        canvas.page.widen(at, column.width)
        sources = _formulas(canvas, table, column, height) if canvas.live else [None] * height
        for r, formula in enumerate(sources):
            style = "words" if words else "cell"
            if formula and count:
                formula = f'IF({r + 1}<={count},{formula},"")'
            elif formula:
                formula = canvas.internals.guarded(table, formula)
            elif not canvas.live and column.mark and r < cells.count:
                marked = canvas.calculation.value(table.in_row(column.mark, r, height))
                style = f"marked {style}" if marked else style
            canvas.put(
                box.top + r,
                at,
                Cell(rows[r][index], style, column.format, formula, table.was_input),
            )
        if canvas.live and column.mark:
            canvas.marked.append((canvas.page, table, column))
    if table.heat:
        canvas.page.heat.append(canvas.box(f"{table.name}.{table.heat}"))
    below = box.top + height
    canvas.page.headed.append((spot.row, below))
    canvas.page.together.append((spot.row, below - 1))
    if count is not None:
        overflow = f"Only the first {height:,} rows fit here. A report has no such limit."
        formula = f'IF({count}>{height},"{overflow}","")'
        canvas.put(below, spot.column, Cell("", "muted", formula=formula))
        below += 1
    return Spot(below, spot.column + box.width, spot.offset_cm)


def finish_margins(canvas: Canvas) -> None:
    """Of a live workbook, whose blocks are all placed."""
    pages = {page.name: page for page in canvas.pages}
    for name, grid in canvas.calculation.blocks.items():
        if isinstance(grid, InputGrid):
            box = canvas.boxes[name]
            words = grid.header and all(type(each) is str for each in grid.header)
            header = box._replace(top=box.top - 1, height=1 if words else 0)
            for side, part in (blank_sides(pages[box.sheet], box) | {"header": header}).items():
                exists = part.height and part.width
                canvas.boxes[f"{name}.{side}"] = part if exists else canvas.internals.blank
    for page, table, column in canvas.marked:
        box = canvas.box(f"{table.name}.{column.key}")
        page.marks.append((box, _mark(canvas, page, table, column, box)))


def _mark(canvas: Canvas, page: Page, table: Table, column: Column, box: Box) -> str:
    """A conditional format may not refer to another sheet, so a hidden column does that for it."""
    mark = f'IF([{column.key}]="",FALSE,{column.mark})'
    names = formulas.names_in(table.in_row(mark, 0, box.height))
    if not _OTHER_ROW.search(mark) and all(canvas.box(name).sheet == page.name for name in names):
        number = f"(ROW()-{box.top - table.first_row})"
        return table.in_row(formulas.with_row_cells(mark, {"#": number}.get), 0, box.height)
    helper = box._replace(left=spare_column(page))
    for r, position in enumerate(helper.positions()):
        formula = table.in_row(mark, r, box.height)
        shown = page.cells.get((position[0], box.left), Cell("")).value != ""
        value = shown and canvas.calculation.value(formula)
        page.cells[position] = Cell(value, formula=formula)
    return helper._replace(height=1).in_columns


def _formulas(canvas: Canvas, table: Table, column: Column, height: int) -> list[str | None]:
    """A live column's. Calls of ours stand on the hidden sheet, and its cells only show them."""
    if column in table.taken:
        array = canvas.internals.array(table, fitted_call(table, height), height, len(table.taken))
        place = list(table.taken).index(column)
        return [_cell_of(array, r, place) for r in range(height)]
    if column.lifted:
        rest, calls = lifted(table, str(column.formula), height)
        arrays = {key: canvas.internals.array(table, call, height) for key, call in calls.items()}
        return [
            formulas.with_row_cells(
                table.in_row(rest, r, height),
                {key: _cell_of(array, r) for key, array in arrays.items()}.get,
            )
            for r in range(height)
        ]
    contents = (table.content(column, r, height) for r in range(height))
    return [content if isinstance(content, F) else None for content in contents]


def _cell_of(array: Box, r: int, c: int = 0) -> str:
    return Box(array.top + r, array.left + c, sheet=array.sheet).address
