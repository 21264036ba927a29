"""The module that xlwings calls: one UDF for each formula in the registry.

xlwings' own converters read #N/A as a blank and cannot return an error, so values cross raw.
"""

import importlib
from collections.abc import Callable
from typing import Any

from ludosheet.core.errors import LudoError
from ludosheet.udfs import runner
from ludosheet.udfs.cells import CellError
from ludosheet.udfs.declaration import Formula
from ludosheet.udfs.excel.protocol import COM_ERROR_BASE, ERROR_CODES, ERROR_MARK, ERROR_NUMBERS
from ludosheet.udfs.excel.safe_xlwings import xlwings
from ludosheet.udfs.registry import FORMULAS

# xlwings itself loads this only on Windows.
_udfs = importlib.import_module(f"{xlwings.__name__}.udfs")


def _from_excel(value: Any) -> Any:
    if isinstance(value, tuple | list):
        return [_from_excel(part) for part in value]
    if type(value) is int and 0 <= value - COM_ERROR_BASE <= 0xFFFF:  # a cell's numbers are floats
        return CellError(ERROR_CODES.get(value, "#VALUE!"))
    return value


def _to_excel(cell: Any) -> Any:
    if isinstance(cell, LudoError):
        return f"{ERROR_MARK}{ERROR_NUMBERS.get(cell.code, ERROR_NUMBERS['#VALUE!'])}"
    return float(cell) if type(cell) is int else cell


def _udf(formula: Formula) -> Callable[..., Any]:
    def udf(*arguments: Any) -> list[list[Any]]:
        result = runner.evaluate(formula, _from_excel(arguments))
        rows = result if isinstance(result, list) else [[result]]
        return [[_to_excel(cell) for cell in row] for row in rows]

    formula.describe(udf, all_optional=True)
    for parameter in formula.parameters:
        _udfs.xlarg(parameter.name, convert="raw", doc=parameter.kind.help)(udf)
    _udfs.xlret(convert="raw")(udf)
    _udfs.xlfunc(category=f"ludosheet: {formula.family}")(udf)  # last, or xlarg resets it
    return udf


globals().update({name: _udf(formula) for name, formula in FORMULAS.items()})
