"""The simplex method, as a fixed number of tableaus. A finished one is copied on.

With the payoffs A scaled so that the value lies from 1 to 2, the greatest Σy under Ay ≤ 1 is one
over the value. Column j's weight is the variable j, and row i's slack the variable −i.
"""

from functools import partial

from ludosheet.workbooks.books.game.grid import PayoffCells, Player
from ludosheet.workbooks.definition.formulas import Content, F
from ludosheet.workbooks.definition.model import Block, Note, Section
from ludosheet.workbooks.definition.tables import Column, Grid, Table

PIVOTS = 30
_NOISE = "1E-12"
_HOW = (
    "Each tableau's top line and left column name its variables: j for column j's weight, and −i "
    "for row i's slack. A step brings in the column with the most negative cost, in place of the "
    "row that stops it first. When no cost is negative, the limits are the columns' weights, and "
    "the costs are the rows'."
)


class _Places:
    """The rows and columns of a tableau that lie round the payoffs."""

    def __init__(self, grid: PayoffCells) -> None:
        self.height, self.width = grid.rows.room, grid.columns.room
        self.cost, self.pivot_row = self.height + 1, self.height + 2
        self.limit, self.entering, self.rate = (self.width + k for k in (1, 2, 3))
        self.rows, self.columns = f"1:{self.height}", f"1:{self.width}"


def steps(grid: PayoffCells) -> list[Block]:
    at = _Places(grid)
    rows = {0: "Variable", at.cost: "Cost", at.pivot_row: "Pivot row"}
    columns = {0: "Variable", at.limit: "Limit", at.entering: "Entering", at.rate: "Rate"}
    tableaus = [
        Section(
            f"After {step} step{'s' * (step != 1)}",
            [
                Grid(
                    f"tableau_{step}",
                    range(at.pivot_row + 1),
                    range(at.rate + 1),
                    partial(_cell, grid, step),
                    corner="Line",
                    header=lambda j: columns.get(j, str(j)),
                    label=lambda i: rows.get(i, str(i)),
                    format="0.0000",
                )
            ],
        )
        for step in range(PIVOTS + 1)
    ]
    return [Note(_HOW), _choices(at), *tableaus]


def weight(grid: PayoffCells, player: Player, strategy: str) -> F:
    """A strategy's weight in the last tableau."""
    at, last = _Places(grid), f"tableau_{PIVOTS}"
    of_rows = f"{last}[0,{at.columns}],-{strategy},{last}[{at.cost},{at.columns}]"
    of_columns = f"{last}[{at.rows},0],{strategy},{last}[{at.rows},{at.limit}]"
    found = f"SUMIF({player.either(of_rows, of_columns)})"
    return F(f"IF({found}>{_NOISE},{found},0)")


def _choices(at: _Places) -> Table:
    def column(step: int) -> F:
        costs = f"tableau_{step}[{at.cost},{at.columns}]"
        return F(f"IF(MIN({costs})<-{_NOISE},MATCH(MIN({costs}),{costs},0),0)")

    def row(step: int) -> F:
        rates = f"tableau_{step}[{at.rows},{at.rate}]"
        return F(f"IF(MAX({rates})>0,MATCH(MAX({rates}),{rates},0),0)")

    def pivot(step: int) -> F:
        return F(f"IF([row]=0,1,INDEX(tableau_{step}[{at.rows},{at.entering}],[row],1))")

    columns = [
        Column("step", "After steps", formula=int),
        Column("column", "Entering column", formula=column),
        Column("row", "Leaving row", formula=row),
        Column("pivot", "Pivot", "0.0000", formula=pivot),
    ]
    return Table("choice", columns, rows=PIVOTS, first_row=0)


def _cell(grid: PayoffCells, step: int, i: int, j: int) -> Content:
    at = _Places(grid)
    if i == at.pivot_row or j > at.limit:
        return _choosing(at, step, i, j) if step < PIVOTS else None
    if (i == 0 and j in (0, at.limit)) or (i, j) == (at.cost, 0):
        return None
    return _pivoted(at, step - 1, i, j) if step else _first(grid, i, j)


def _first(grid: PayoffCells, i: int, j: int) -> Content:
    at = _Places(grid)
    height, width = (player.name("count") for player in grid.players)
    if i == 0 or j == 0:
        return j - i
    if j == at.limit:
        return int(i != at.cost)
    if i == at.cost:
        return F(f"IF({j}>{width},0,-1)")
    return F(f"IF(OR({i}>{height},{j}>{width}),0,1+({grid.payoffs}[{i},{j}]-sure_payoff)/spread)")


def _choosing(at: _Places, step: int, i: int, j: int) -> Content:
    """The cells that the next step is made from."""
    this = f"tableau_{step}"
    column, row, pivot = (f"choice.{key}[{step}]" for key in ("column", "row", "pivot"))
    if j == at.entering and 0 < i <= at.cost:
        return F(f"IF({column}=0,0,INDEX({this}[{i},{at.columns}],1,{column}))")
    if j == at.rate and 0 < i < at.cost:
        entering, limit = f"{this}[{i},{at.entering}]", f"{this}[{i},{at.limit}]"
        return F(f"IF({entering}>{_NOISE},{entering}/MAX({limit},1E-14),0)")
    if i == at.pivot_row and 0 < j <= at.limit:
        return F(f"IF({row}=0,0,IF({column}={j},1,INDEX({this}[{at.rows},{j}],{row},1))/{pivot})")
    return None


def _pivoted(at: _Places, step: int, i: int, j: int) -> F:
    old = f"tableau_{step}"
    column, row, same = f"choice.column[{step}]", f"choice.row[{step}]", f"{old}[{i},{j}]"
    if i == 0:
        return F(f"IF(AND({row}>0,{column}={j}),INDEX({old}[{at.rows},0],{row},1),{same})")
    if j == 0:
        return F(f"IF({row}={i},INDEX({old}[0,{at.columns}],1,{column}),{same})")
    leaving, entering = f"{old}[{at.pivot_row},{j}]", f"{old}[{i},{at.entering}]"
    return F(f"IF({row}={i},{leaving},IF({column}={j},0,{same})-{entering}*{leaving})")
