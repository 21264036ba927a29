"""A page's cells as XML: the only place where anything enters a cell.

openpyxl stores a formula or its result, never both, and is slow on many cells.
"""

import itertools
import math
import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from ludosheet.core.errors import OutOfRange
from ludosheet.workbooks.definition.formats import for_any_value, for_value
from ludosheet.workbooks.definition.formulas import TEXT, storable
from ludosheet.workbooks.definition.labels import too_long
from ludosheet.workbooks.xlsx.addresses import QUOTED, Box, Position, column_letters
from ludosheet.workbooks.xlsx.markup import encoded
from ludosheet.workbooks.xlsx.page import Cell, Page
from ludosheet.workbooks.xlsx.styles import ROW_POINTS

_MAX_FORMULA_LENGTH, _MAX_TEXT_UNITS = 8192, 32_767
_ROW_OF_ADDRESS = re.compile(rf"{TEXT}|{QUOTED}|(\$[A-Z]+)\$?([0-9]+)")


def sheet_data(
    page: Page,
    formulas: Mapping[Position, str],
    heights: Mapping[int, float],
    style_number: Callable[[str, str, bool], int],
    shared: bool,
) -> str:
    """With `shared`, a formula that runs down a column is stored once."""
    for formula in formulas.values():
        if len(formula) >= _MAX_FORMULA_LENGTH:
            raise OutOfRange(f"A formula would be too long for Excel: {formula[:60]}…")
    elements = dict(_shared(formulas)) if shared else {}
    for box in page.arrays:
        elements |= dict.fromkeys(box.positions(), "")
        formula = encoded(formulas[box.top, box.left])
        elements[box.top, box.left] = f'<f t="array" ref="{box}">{formula}</f>'
    elements |= {
        at: f"<f>{encoded(text)}</f>" for at, text in formulas.items() if at not in elements
    }
    parts = ["<sheetData>"]
    for row, positions in itertools.groupby(sorted(page.cells), lambda at: at[0]):
        height = heights.get(row, ROW_POINTS)
        tall = f' ht="{height:g}" customHeight="1"' if height != ROW_POINTS else ""
        parts.append(f'<row r="{row}"{tall}>')
        for at in positions:
            cell = page.cells[at]
            style = style_number(cell.style, _format(cell), cell.unlocked)
            start = f'<c r="{column_letters(at[1])}{row}" s="{style}"'
            start += ' cm="1"' * (page.dynamic_arrays and Box(*at) in page.arrays)
            parts.append(start + _rest(cell.value, elements.get(at)))
        parts.append("</row>")
    return "".join([*parts, "</sheetData>"])


def _format(cell: Cell) -> str:
    if "input" in cell.style:
        return cell.format
    if not cell.formula and type(cell.value) in (int, float) and math.isfinite(cell.value):
        return for_value(cell.format, cell.value)
    return for_any_value(cell.format)


def _rest(value: Any, formula: str | None) -> str:
    """A cell's element, from its type on."""
    if isinstance(value, str):
        value = storable(value)
        if len(value.encode("utf-16-le")) > 2 * _MAX_TEXT_UNITS:
            raise too_long(value)
        text = encoded(value)
        if formula is None:
            return f' t="inlineStr"><is><t xml:space="preserve">{text}</t></is></c>'
        return f' t="str">{formula}<v>{text}</v></c>'
    if isinstance(value, bool):
        return f' t="b">{formula or ""}<v>{int(value)}</v></c>'
    if value is None or not math.isfinite(value):
        return f">{formula}</c>" if formula else "/>"
    return f">{formula or ''}<v>{repr(float(value)).removesuffix('.0')}</v></c>"


def _shared(formulas: Mapping[Position, str]) -> Iterator[tuple[Position, str]]:
    """The elements of runs of formulas in which each row that is named stays, or moves along."""
    for index, (box, formula) in enumerate(_runs(formulas)):
        first = f'<f t="shared" ref="{box}" si="{index}">{encoded(formula)}</f>'
        yield from dict.fromkeys(box.positions(), f'<f t="shared" si="{index}"/>').items()
        yield (box.top, box.left), first


def _runs(formulas: Mapping[Position, str]) -> Iterator[tuple[Box, str]]:
    parsed = {at: _rows_apart(formula) for at, formula in formulas.items()}

    def steps(row: int, column: int) -> list[int] | None:
        this, below = parsed[row, column], parsed.get((row + 1, column))
        if below is None or this[0] != below[0]:
            return None
        moves = [after - before for before, after in zip(this[1], below[1], strict=True)]
        return moves if set(moves) <= {0, 1} else None

    done: Position = 0, 0
    for column, top in sorted((column, row) for row, column in formulas):
        if (column, top) > done and (moves := steps(top, column)) is not None:
            bottom = next(r for r in itertools.count(top + 1) if steps(r, column) != moves)
            done = column, bottom
            yield Box(top, column, bottom - top + 1), _anchored(formulas[top, column], moves)


def _rows_apart(formula: str) -> tuple[str, list[int]]:
    rows = [int(row) for _, row in _ROW_OF_ADDRESS.findall(formula) if row]
    return _ROW_OF_ADDRESS.sub(lambda match: match[1] or match[0], formula), rows


def _anchored(formula: str, moves: list[int]) -> str:
    dollars = ("" if move else "$" for move in moves)
    return _ROW_OF_ADDRESS.sub(lambda m: m[1] + next(dollars) + m[2] if m[1] else m[0], formula)
