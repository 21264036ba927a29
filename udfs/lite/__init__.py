"""The plugin of xlwings Lite, which runs Python inside Excel on Windows, a Mac and the web.

It takes every attribute of this module that `xlwings.func` has marked.
"""

from collections.abc import Callable
from typing import Any

from ludosheet.core.errors import LudoError
from ludosheet.udfs import runner
from ludosheet.udfs.cells import CellError
from ludosheet.udfs.declaration import Formula
from ludosheet.udfs.excel.safe_xlwings import xlwings
from ludosheet.udfs.registry import FORMULAS

# Errors cross as text. These become real errors again on the way back; the newer ones would not.
_CLASSIC_ERRORS = {"#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"}
_NEWER_ERRORS = {
    *("#BLOCKED!", "#BUSY!", "#CALC!", "#CONNECT!", "#FIELD!"),
    *("#GETTING_DATA", "#PYTHON!", "#SPILL!", "#UNKNOWN!"),
}


def _from_excel(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return [_from_excel(part) for part in value]
    if value in _CLASSIC_ERRORS or value in _NEWER_ERRORS:
        return CellError(value if value in _CLASSIC_ERRORS else "#VALUE!")
    return float(value) if type(value) is int else value


def _function(formula: Formula) -> Callable[..., Any]:
    def function(*arguments: Any) -> list[list[Any]]:
        result = runner.evaluate(formula, _from_excel(arguments))
        rows = result if isinstance(result, list) else [[result]]
        return [
            [cell.code if isinstance(cell, LudoError) else cell for cell in row] for row in rows
        ]

    formula.describe(function)
    for parameter in formula.parameters:
        xlwings.arg(parameter.name, ndim=2, err_to_str=True, doc=parameter.kind.help)(function)
    marked: Callable[..., Any] = xlwings.func(function)
    return marked


globals().update({name: _function(formula) for name, formula in FORMULAS.items()})
