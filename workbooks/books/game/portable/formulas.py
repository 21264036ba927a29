"""What stands in for each of the add-in's formulas."""

from ludosheet.workbooks.books.game import checks
from ludosheet.workbooks.books.game.formulas import Formulas
from ludosheet.workbooks.books.game.grid import PayoffCells, Player
from ludosheet.workbooks.books.game.pairs.payoffs import Pairs
from ludosheet.workbooks.books.game.portable import equilibria, simplex, solution
from ludosheet.workbooks.definition.formulas import F
from ludosheet.workbooks.definition.model import Section
from ludosheet.workbooks.definition.sentences import when

_UNPROVEN = when(
    "beaten>0",
    "This file cannot solve that game reliably, so it shows no answer. “ludosheet report game” and "
    "the add-in solve it in exact fractions.",
)


def _too_extreme(cells: str) -> F:
    """Products of payoffs must neither overflow nor vanish."""
    tiny = f"({cells}<>0)*({cells}<1E-12)*({cells}>-1E-12)"
    return when(
        f"SUMPRODUCT(({cells}>1E+12)+({cells}<-1E+12)+{tiny})>0",
        "This file takes payoffs from 1E-12 to 1E+12 in size, and 0. Change their unit, or use "
        "“ludosheet report game”.",
    )


def _problems(grid: PayoffCells) -> list[F]:
    def misfits(player: Player, opponent: Player) -> list[str]:
        own, other = solution.strategies(player), solution.strategies(opponent)
        return [f"COUNT({player.cells(k)})<>IF({k}>{own},0,{other})" for k in player.numbers]

    ragged = ",".join([*misfits(*grid.players), *misfits(grid.columns, grid.rows)])
    return [
        when(f"COUNT({grid.payoffs})=0", "There are no payoffs. Type them in the yellow cells."),
        when(
            f"OR({ragged})",
            "A payoff is missing. Fill a rectangle from the first cell, with 0 for none.",
        ),
        *(checks.unfilled(player, solution.strategies(player)) for player in grid.players),
        _too_extreme(grid.payoffs),
    ]


def _problems_of_pairs(pairs: Pairs) -> list[F]:
    return [
        when(f"COUNT({pairs.first})<4", "Type a pair, such as 3, 2, in each of the four cells."),
        *map(_too_extreme, (pairs.first, pairs.second)),
    ]


def _saddle_count(grid: PayoffCells) -> str:
    safest = (f"SUMPRODUCT(--({each.name('worst')}.payoff=maximin))" for each in grid.players)
    return "*".join(safest)


def _value_of_2x2(grid: PayoffCells) -> F:
    """What is left of a sum whose terms cancel is rounding."""
    rows, columns = (f"{player.name('odds')}.chance" for player in grid.players)
    terms = [f"{grid.payoffs}[{i},{j}]*{rows}[{i}]*{columns}[{j}]" for i in (1, 2) for j in (1, 2)]
    total, size = "+".join(terms), "+".join(f"ABS({term})" for term in terms)
    return F(f"IF(ABS({total})<1E-13*({size}),0,{total})")


def _chance_in_2x2(player: Player) -> F:
    safest = f"IF({player.worst_cases[0]}={player.grid}_{player.either('least', 'most')},1,2)"
    return F(f"IF(ISNUMBER([gap]),[weight]/([gap]+[weight]),IF([#]={safest},1,0))")


PORTABLE = Formulas(
    room=10,
    problems=_problems,
    certificates=[_UNPROVEN],
    solution=lambda grid: [
        *solution.workings(grid),
        Section("The simplex method, step by step", simplex.steps(grid)),
    ],
    guarantees=solution.guarantees,
    saddle_count=_saddle_count,
    problem_of_2x2=lambda grid: _too_extreme(grid.payoffs),
    value_of_2x2=_value_of_2x2,
    chance_in_2x2=_chance_in_2x2,
    room_for_pairs=2,
    room_for_equilibria=equilibria.MOST,
    problems_of_pairs=_problems_of_pairs,
    equilibria=equilibria.workings,
    goes_further=False,
)
