"""Who beats whom."""

import itertools
from collections.abc import Callable
from typing import Any

from ludosheet.workbooks.books.roll.figures import CHANCE
from ludosheet.workbooks.books.roll.formulas import Formulas
from ludosheet.workbooks.books.roll.given import label, notation
from ludosheet.workbooks.definition.formulas import F
from ludosheet.workbooks.definition.model import Block, Section
from ludosheet.workbooks.definition.tables import Column, Table


def sections(formulas: Formulas, numbers: range) -> list[Block]:
    def tie(n: int, other: int) -> str:
        return formulas.tie(n, other) if n < other else _cell("ties", other, n)

    wins = _table("wins", formulas.win, numbers, heat=f"roll_1:roll_{numbers[-1]}")
    return [
        Section("The chance that the roll on the left is higher than the roll above", [wins]),
        Section("The chance of a tie", [_table("ties", tie, numbers)]),
    ]


def findings(numbers: range) -> list[dict[str, Any]]:
    return [
        {
            "roll": notation(n),
            "other": notation(other),
            "win": _cell("wins", n, other),
            "tie": _cell("ties", n, other),
            "lose": _cell("wins", other, n),
        }
        for n, other in itertools.combinations(numbers, 2)
    ]


def _cell(table: str, n: int, other: int) -> F:
    return F(f"{table}.roll_{other}[{n}]")


def _table(name: str, chance: Callable[[int, int], str], numbers: range, heat: str = "") -> Table:
    def column(other: int) -> Column:
        def cell(n: int) -> F:
            unused = f'OR({label(n)}="",{label(other)}="")'
            return F('""' if n == other else f'IF({unused},"",{chance(n, other)})')

        return Column(f"roll_{other}", label(other), CHANCE, formula=cell, width=14)

    columns = [Column("roll", "Roll", formula=label, width=26), *map(column, numbers)]
    return Table(name, columns, rows=len(numbers), heat=heat)
