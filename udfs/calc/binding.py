"""Binding our names in a workbook that has just been loaded. It runs in Calc's Python.

Calc 7.4 does not look for an add-in's names while it loads an .xlsx. It leaves them unbound, and
shows them in lower case, until it reads the formulas again.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import Any

_FORMULA_CELLS = 16  # com.sun.star.sheet.CellFlags.FORMULA


def bind_names(document: Any, names: Iterable[str]) -> None:
    unbound = rf"\b({'|'.join(names).lower()})\("
    defined = [each for holder in (document, *document.Sheets) for each in holder.NamedRanges]
    defined = [each for each in defined if re.search(unbound, each.Content)]
    if not defined and not any(_has_formula(sheet, unbound) for sheet in document.Sheets):
        return
    modified = document.isModified()
    # When the lock on its names is lifted, Calc reads again each formula with an unknown name.
    document.NamedRanges.addActionLock()
    try:
        for each in defined:
            each.Content = each.Content
    finally:
        document.NamedRanges.removeActionLock()
    document.calculate()
    document.UndoManager.clear()
    if document.isModified() != modified:
        document.setModified(modified)


def _has_formula(sheet: Any, pattern: str) -> bool:
    formulas = sheet.queryContentCells(_FORMULA_CELLS)
    search = formulas.createSearchDescriptor()
    search.SearchRegularExpression = search.SearchCaseSensitive = True
    search.SearchString = pattern
    return bool(formulas.Count) and formulas.findFirst(search) is not None
