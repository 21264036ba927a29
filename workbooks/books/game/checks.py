"""What can be wrong with a grid of payoffs."""

from ludosheet.workbooks.books.game.grid import PayoffCells, Player
from ludosheet.workbooks.definition.checks import cells_outside
from ludosheet.workbooks.definition.formats import OneOf
from ludosheet.workbooks.definition.formulas import F
from ludosheet.workbooks.definition.model import Input
from ludosheet.workbooks.definition.sentences import when

PAIRS_SHEET = "Equilibria"
_FOR_PAIRS = f"For two payoffs in a cell, use the sheet “{PAIRS_SHEET}”."
ONE_NUMBER = (
    "Type one number in each cell: what the row player wins and the column player loses. "
    + _FOR_PAIRS
)
_DECIMALS = "Commas mark decimals"


def overflow(grid: PayoffCells) -> F:
    return when(
        f"{cells_outside(grid.name)}>0",
        f"There is room for {grid.rows.room} rows and {grid.columns.room} columns, and "
        "something lies outside. Clear it, or make a report on the larger game.",
    )


def not_numbers(grid: PayoffCells) -> F:
    return when(
        f"COUNTA({grid.payoffs})>COUNT({grid.payoffs})",
        "A payoff is text or an error. Type one number, or a formula such as =1/3. " + _FOR_PAIRS,
    )


def unfilled(player: Player, strategies: str) -> F:
    return when(
        f"COUNTA({player.grid}.{player.side}_labels)>{strategies}",
        f"A {player.side} has a label and no payoffs. Fill it in, or clear its label.",
    )


def pairs_as_decimals(grid: PayoffCells) -> F:
    """Where the decimal mark is a comma, the pair 2,1 becomes the number 2.1."""
    cells = grid.payoffs

    def longer_than(decimals: int) -> str:
        return f"SUMPRODUCT(1*(ROUND({cells},{decimals})<>{cells}))"

    could_be_pairs = f"AND({longer_than(0)}>0,{longer_than(1)}=0)"
    message = (
        "2,1 could be a pair, and this sheet takes one number. "
        f"{_FOR_PAIRS} If they are decimals, choose yes for “{_DECIMALS}”, below."
    )
    is_unsure = f'AND(MID(FIXED(0.5,1),2,1)=",",{grid.name}_decimals<>"yes")'
    return when(is_unsure, when(could_be_pairs, message))


def decimals_switch(grid: PayoffCells) -> Input:
    hint = "Only needed if the check asks for it."
    valid = OneOf(["yes"])
    return Input(f"{grid.name}_decimals", _DECIMALS, None, valid=valid, hint=hint, optional=True)
