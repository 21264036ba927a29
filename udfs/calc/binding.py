"""Binding our names in a workbook that has just been loaded. It runs in Calc's Python.

Calc 7.4 does not look for an add-in's names in an .xlsx, but it does in a formula that is entered.
So formulas with a name left unbound, which Calc shows in lower case, are entered again.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

_FORMULA_CELLS = 16  # com.sun.star.sheet.CellFlags.FORMULA


def bind_names(document: Any, names: Iterable[str]) -> None:
    unbound = rf"\b({'|'.join(names).lower()})\("
    holders = [document, *document.Sheets]
    defined = [each for holder in holders for each in holder.NamedRanges]
    defined = [each for each in defined if re.search(unbound, each.Content)]
    sheets = [sheet for sheet in document.Sheets if _find(sheet, unbound)]
    if not defined and not sheets:
        return
    with _unnoticed(document):
        for each in defined:
            each.Content = each.Content
        for sheet in sheets:
            _enter_again(sheet, unbound)


def _enter_again(sheet: Any, pattern: str) -> None:
    formulas = sheet.queryContentCells(_FORMULA_CELLS)
    formulas.replaceAll(_search(formulas, pattern))  # quick, but it passes over array formulas
    left = _find(sheet, pattern)
    for cell in left.Cells if left else ():
        if re.search(pattern, cell.ArrayFormula):
            array = sheet.createCursorByRange(cell)
            array.collapseToCurrentArray()
            array.ArrayFormula = cell.Formula[1:-1]


def _find(sheet: Any, pattern: str) -> Any:
    formulas = sheet.queryContentCells(_FORMULA_CELLS)
    return formulas.findAll(_search(formulas, pattern)) if formulas.Count else None


def _search(cells: Any, pattern: str) -> Any:
    search = cells.createReplaceDescriptor()
    search.SearchRegularExpression = search.SearchCaseSensitive = True
    search.SearchString, search.ReplaceString = pattern, "$0"
    return search


@contextmanager
def _unnoticed(document: Any) -> Iterator[None]:
    """Changes that work in a read-only file too, and leave nothing to undo or to save."""
    modified, changeable = document.isModified(), document.IsChangeReadOnlyEnabled
    document.IsChangeReadOnlyEnabled = True
    try:
        yield  # with undo left on, for replaceAll does nothing without it
    finally:
        document.UndoManager.clear()
        document.IsChangeReadOnlyEnabled = changeable
        if document.isModified() != modified:
            document.setModified(modified)
