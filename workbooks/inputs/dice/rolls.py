"""How each layout of rolls is read."""

from collections.abc import Callable, Sequence

from ludosheet.workbooks.inputs.cells import Row
from ludosheet.workbooks.inputs.columns import numbers_in
from ludosheet.workbooks.inputs.dice import doubts
from ludosheet.workbooks.inputs.dice.found import Rolled, Run
from ludosheet.workbooks.inputs.dice.names import sides_of
from ludosheet.workbooks.inputs.dice.roles import Role
from ludosheet.workbooks.inputs.dice.table import DiceColumn
from ludosheet.workbooks.inputs.dice.typed import TypedTable
from ludosheet.workbooks.inputs.ledger import NOT_CHOSEN


def read_in_order(table: TypedTable) -> list[Rolled]:
    return _read(table, lambda rows, columns: [Run(rows, columns)])


def read_a_sample_a_row(table: TypedTable) -> list[Rolled]:
    return _read(table, lambda rows, columns: [Run([row], columns) for row in rows])


def read_a_sample_a_column(table: TypedTable) -> list[Rolled]:
    return _read(table, lambda rows, columns: [Run(rows, [column]) for column in columns])


def read_a_die_a_column(table: TypedTable) -> list[Rolled]:
    _account_for(table, doubts.OF_COLUMNS)
    return [
        Rolled(
            f"{name} {_name(table, column)}".strip(),
            [Run(rows, [column.index])],
            sides_of(rows[0], table.ignored),
        )
        for name, rows in table.dice.items()
        for column in table.rolls
    ]


def _read(table: TypedTable, runs: Callable[[list[Row], list[int]], list[Run]]) -> list[Rolled]:
    columns = _account_for(table, doubts.OF_ROWS)
    if len(table.rolls) == 1 and not table.names:
        name, run = _name(table, table.rolls[0]), Run(table.rows, columns)
        return [Rolled(name, [run], sides_of(table.rows[0], table.ignored))]
    return [
        Rolled(name, runs(rows, columns), sides_of(rows[0], table.ignored))
        for name, rows in table.dice.items()
    ]


def _name(table: TypedTable, column: DiceColumn) -> str:
    if len(table.rolls) > 1:
        return column.heading or column.name.capitalize()
    return column.heading if column.role is None else ""


def _account_for(table: TypedTable, own_doubts: Sequence[doubts.Doubt]) -> list[int]:
    """Raises or notes each doubt, and fills in the ledger. Gives the columns of rolls."""
    for doubt in (*doubts.OF_ROLLS, *(() if table.choices.layout else own_doubts)):
        doubt(table)
    _leave_out_columns(table)
    mixed = (column.cells for column in table.rolls if len(column.numbers) < column.filled)
    signs = sum(type(cell) is str and numbers_in(cell) == [] for cells in mixed for cell in cells)
    table.ledger.leave_out_cells("signs such as NA", "no roll", signs)
    rest = [index for index in table.unexamined if not table.chosen or index in table.chosen]
    return [column.index for column in table.rolls] + rest


def _leave_out_columns(table: TypedTable) -> None:
    ledger, filled = table.ledger, {column.index for column in table.columns}
    ledger.use(range(table.width))
    for index in set(range(len(table.header.cells) if table.header else 0)) - filled:
        ledger.leave_out_column(index, "empty")
    for column, why in table.ignored.items():
        if column not in table.names and column.role is not Role.SIDES:
            ledger.leave_out_column(column.index, why)
    for index in set(table.unexamined).difference(table.chosen) if table.chosen else ():
        ledger.leave_out_column(index, NOT_CHOSEN)
