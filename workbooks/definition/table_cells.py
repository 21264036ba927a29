"""The values of a table's cells. Each is calculated when it is first needed."""

import functools
from collections.abc import Callable, Mapping
from typing import Any, Protocol

from ludosheet.core.errors import LudoError
from ludosheet.udfs.cells import Rows
from ludosheet.workbooks.built_ins.values import to_engine
from ludosheet.workbooks.definition.formulas import Content, F
from ludosheet.workbooks.definition.lifting import lifted
from ludosheet.workbooks.definition.tables import Column, Table

Step = tuple[Callable[[int, int], None], int, int]  # what fills a cell, its row and its column
_UNKNOWN = object()


class Calculator(Protocol):
    """What a table needs of the rest of its workbook."""

    live: bool

    def is_open(self, block: Table) -> bool: ...
    def value(self, content: Content, row: Mapping[str, Any] | None = None) -> Any: ...
    def array(self, formula: F) -> Rows: ...
    def nested(self, step: Step) -> None: ...


class TableCells:
    """`count` rows are in use, of `height`. The others hold empty text."""

    def __init__(self, table: Table, calculation: Calculator) -> None:
        self._table, self._calculation = table, calculation
        self.count = self._count() if calculation.is_open(table) else 0
        least = table.room or (table.rows if isinstance(table.rows, int) else table.listed_rows)
        self.height = max(self.count, least if calculation.live else 0, 1)
        column = [_UNKNOWN] * self.count + [""] * (self.height - self.count)
        self._columns: list[list[Any]] = [column.copy() for _ in table.columns]
        self._lifted: dict[Column, tuple[F, dict[str, Rows]]] = {}

    def rows(self, rows: slice = slice(None), columns: slice = slice(None)) -> Rows:
        across = range(len(self._columns))[columns]
        if any(_UNKNOWN in self._columns[c][rows] for c in across):
            for r in range(self.height)[rows]:
                for c in across:
                    if self._columns[c][r] is _UNKNOWN:
                        self._calculation.nested((self.fill, r, c))
        return list(map(list, zip(*(self._columns[c][rows] for c in across), strict=True)))

    def fill(self, r: int, c: int) -> None:
        table, column = self._table, self._table.columns[c]
        if column in table.taken:
            value = self._called[r][table.taken[column] - 1]
        elif column.lifted:
            value = self._lifted_value(column, r)
        else:
            value = self._calculation.value(table.content(column, r, self.height))
        self._columns[c][r] = to_engine(value)

    def _count(self) -> int:
        table = self._table
        if table.rows is not None:
            return max(int(self._calculation.value(table.rows)), 0)
        return table.listed_rows if table.call is None else len(self._called)

    @functools.cached_property
    def _called(self) -> Rows:
        result = self._calculation.value(self._table.call)
        return (result if isinstance(result, list) else [[result]])[self._table.call_has_header :]

    def _lifted_value(self, column: Column, r: int) -> Any:
        if column not in self._lifted:
            rest, calls = lifted(self._table, str(column.formula), self.height)
            arrays = {key: self._calculation.array(call) for key, call in calls.items()}
            self._lifted[column] = rest, arrays
        rest, arrays = self._lifted[column]
        row = {key: rows[r if len(rows) > 1 else 0][0] for key, rows in arrays.items()}
        try:
            return self._calculation.value(self._table.in_row(rest, r, self.height), row)
        except LudoError as error:  # a call's own error says more
            raise next((x for x in row.values() if isinstance(x, LudoError)), error) from None
