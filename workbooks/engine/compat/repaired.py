"""Calling a built-in from Python: repaired where it needs to be, and else by the engine."""

import functools
from collections.abc import Sequence
from typing import Any

from ludosheet.workbooks.built_ins.basics import TESTS
from ludosheet.workbooks.built_ins.calling import NO_RANGE, BuiltIns, kinds_of
from ludosheet.workbooks.built_ins.signatures import SIGNATURES
from ludosheet.workbooks.built_ins.values import SKIPPED, rows_in
from ludosheet.workbooks.engine.compat.everyday import REPAIRED
from ludosheet.workbooks.engine.dates import date_reader
from ludosheet.workbooks.engine.workspace import Workspace


class RepairedBuiltIns(BuiltIns):
    def __init__(self, dates_from_1904: bool) -> None:
        super().__init__(REPAIRED | TESTS, date_reader(dates_from_1904))
        self._dates_from_1904 = dates_from_1904
        self._operands: Sequence[Any] = ()

    def otherwise(self, name: str, arguments: Sequence[Any]) -> Any:
        self._operands = [
            each if kind in NO_RANGE else rows_in(each)
            for each, kind in zip(arguments, kinds_of(name, len(arguments)), strict=True)
        ]
        operands = ["" if each == SKIPPED else f"OPERAND({i})" for i, each in enumerate(arguments)]
        formula = f"{name}({','.join(operands)})" if name in SIGNATURES else name.join(operands)
        return self._workspace.value_of(formula)

    @functools.cached_property
    def _workspace(self) -> Workspace:
        """A workbook of its own, since the one that called us is locked."""
        workspace = Workspace(dates_from_1904=self._dates_from_1904)
        workspace.define("OPERAND", lambda position: self._operands[int(position)])
        return workspace
