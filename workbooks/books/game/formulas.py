"""What the add-in and the portable workbook work out in different ways."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ludosheet.workbooks.books.game import checks, solution
from ludosheet.workbooks.books.game.grid import PayoffCells, Player
from ludosheet.workbooks.books.game.pairs import equilibria
from ludosheet.workbooks.books.game.pairs.payoffs import Pairs
from ludosheet.workbooks.definition.formulas import F
from ludosheet.workbooks.definition.model import Block


@dataclass(frozen=True, kw_only=True)
class Formulas:
    """`room` and `room_for_pairs` are a template's most strategies for each player.

    `goes_further` adds fractions, the other best mixes, dominance and the correlated equilibrium.
    """

    room: int
    problems: Callable[[PayoffCells], list[F]]
    certificates: Sequence[F] = ()
    solution: Callable[[PayoffCells], list[Block]]
    guarantees: Callable[[PayoffCells], tuple[F, F]]
    saddle_count: Callable[[PayoffCells], str]
    problem_of_2x2: Callable[[PayoffCells], F]
    value_of_2x2: Callable[[PayoffCells], F]
    chance_in_2x2: Callable[[Player], F]
    room_for_pairs: int
    room_for_equilibria: int
    problems_of_pairs: Callable[[Pairs], list[F]]
    equilibria: Callable[[Pairs], list[Block]]
    goes_further: bool


def _problems(grid: PayoffCells) -> list[F]:
    return [
        F(f'LUDO_WHY("GAME_VALUE",{grid.payoffs})'),
        *(checks.unfilled(player, solution.strategies(player)) for player in grid.players),
    ]


ADD_IN = Formulas(
    room=12,
    problems=_problems,
    solution=solution.workings,
    guarantees=lambda grid: (
        F(f"GAME_MAXIMIN({grid.payoffs})"),
        F(f"GAME_MINIMAX({grid.payoffs})"),
    ),
    saddle_count=lambda grid: f"ROWS(GAME_SADDLES({grid.payoffs}))",
    problem_of_2x2=lambda grid: F(f'LUDO_WHY("GAME2X2_VALUE",{grid.payoffs})'),
    value_of_2x2=lambda grid: F(f"GAME2X2_VALUE({grid.payoffs})"),
    chance_in_2x2=lambda player: F(f"{player.mix_function}({player.payoffs},[#])"),
    room_for_pairs=6,
    room_for_equilibria=15,
    problems_of_pairs=lambda pairs: [F(f'LUDO_WHY("GAME_NASH",{pairs.arguments})')],
    equilibria=lambda pairs: [equilibria.count(pairs), equilibria.table(pairs)],
    goes_further=True,
)
