"""Where a book has both players' payoffs."""

from dataclasses import replace
from typing import NamedTuple

from ludosheet.workbooks.books.game import checks
from ludosheet.workbooks.books.game.grid import PayoffCells, Player
from ludosheet.workbooks.definition.checks import holds_a_date
from ludosheet.workbooks.definition.formulas import F
from ludosheet.workbooks.definition.model import Check
from ludosheet.workbooks.definition.sentences import when
from ludosheet.workbooks.definition.tables import InputGrid
from ludosheet.workbooks.questions.game import GameQuestion

OTHER = "other.payoffs"


class Pairs(NamedTuple):
    """`grid` has the labels, and `first` and `second` name the row and column player's payoffs.

    There is room for `equilibria`, and for `spare` ones that a change of the payoffs may bring.
    """

    grid: PayoffCells
    first: str
    second: str
    equilibria: int
    spare: int = 0

    @property
    def arguments(self) -> str:
        return f"{self.first},{self.second}"

    @property
    def room(self) -> int:
        return self.equilibria + self.spare

    def of(self, player: Player) -> str:
        return player.either(self.first, self.second)

    def strategies(self, player: Player) -> str:
        """A formula for how many strategies the player has."""
        return player.name("count") if self.grid.has_spare_room else str(player.room)

    def if_used(self, column: int, formula: str) -> F:
        spare = f'IF({column}>{self.strategies(self.grid.columns)},"",{formula})'
        return F(spare if self.grid.has_spare_room else formula)

    def check(self, live: bool) -> Check:
        missing = f"COUNT({self.arguments})<{2 * self.grid.size}"
        return Check(
            [
                checks.overflow(self.grid),
                when(missing, "Type a number in every cell of both players' payoffs."),
                F(f'LUDO_WHY("GAME_NASH",{self.arguments})'),
                *(holds_a_date(each, "Payoffs") for each in (self.first, self.second) if live),
            ]
        )


def second_grid(grid: PayoffCells, game: GameQuestion) -> InputGrid:
    """The column player's payoffs, as OTHER, under the same labels."""
    assert game.column_payoffs is not None
    return grid._replace(name="other").filled(replace(game, payoffs=game.column_payoffs))
