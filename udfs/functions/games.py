"""Two-player games. Unless a formula says otherwise, the payoffs are the row player's."""

from typing import Annotated, Literal

from ludosheet.core.errors import BadValue
from ludosheet.core.games.equilibria import correlated, nash
from ludosheet.core.games.solution import shared_shape
from ludosheet.core.games.zero_sum import exploit, saddles, solver, two_by_two
from ludosheet.udfs.cells import Range, Table
from ludosheet.udfs.functions import games_tables as tables
from ludosheet.udfs.kinds import Choice, Count, Flag, Line, Matrix, MatrixOrNumber, Number
from ludosheet.udfs.registry import Family

__all__ = [
    "game2x2_solve",
    "game2x2_value",
    "game_col",
    "game_correlated",
    "game_dominance",
    "game_exploit",
    "game_maximin",
    "game_method",
    "game_minimax",
    "game_nash",
    "game_payoffs",
    "game_range",
    "game_row",
    "game_saddles",
    "game_solve",
    "game_value",
]

formula = Family("Games")

Payoffs = Annotated[Range, Matrix("What the row player wins from the column player in each case.")]
RowPayoffs = Annotated[Range, Matrix("What the row player gets in each case.")]
ColumnPayoffs = Annotated[Range, Matrix("What the column player gets in the same cases.")]
Player = Literal["row", "column"]
FourPayoffs = Annotated[
    Range, MatrixOrNumber("The row player's payoffs: a 2×2 range, a line of four, or the first.")
]
TopRight = Annotated[float | None, Number("Row 1, column 2, if the payoffs come one by one.")]
BottomLeft = Annotated[float | None, Number("Row 2, column 1, if the payoffs come one by one.")]
BottomRight = Annotated[float | None, Number("Row 2, column 2, if the payoffs come one by one.")]


@formula
def game2x2_value(
    payoffs: FourPayoffs, b: TopRight = None, c: BottomLeft = None, d: BottomRight = None
) -> float:
    """What a 2×2 zero-sum game is worth to the row player when both sides play their best.

    =GAME2X2_VALUE({3,-1;-2,4}) → 1
    =GAME2X2_VALUE(3, 0, 0, 1) → 0.75
    """
    return two_by_two.value(*_four(payoffs, b, c, d))


@formula
def game2x2_solve(
    payoffs: FourPayoffs, b: TopRight = None, c: BottomLeft = None, d: BottomRight = None
) -> Table:
    """A 2×2 zero-sum game solved, in ten rows of label and value: the method, the value, maximin
    and minimax, the saddle point if there is one, and how often to play each row and column.

    =INDEX(GAME2X2_SOLVE({3,-1;-2,4}), 1, 2) → "mixed"
    =INDEX(GAME2X2_SOLVE({3,-1;-2,4}), 7, 2) → 0.6
    """
    four = _four(payoffs, b, c, d)
    return tables.solved(solver.analyse([four[:2], four[2:]]), in_fractions=False)


@formula
def game_value(payoffs: Payoffs) -> float:
    """What a zero-sum game of any size is worth to the row player when both sides play their best.

    =GAME_VALUE({1,0,0;0,2,0;0,0,2}) → 0.5
    """
    return float(solver.solve(payoffs).value)


@formula
def game_method(payoffs: Payoffs) -> str:
    """How a game is solved: "saddle" if each player can safely keep to one strategy, else "mixed".

    =GAME_METHOD({1,2;3,4}) → "saddle"
    =GAME_METHOD({1,-1;-1,1}) → "mixed"
    """
    return tables.method(saddles.maximin(payoffs), saddles.minimax(payoffs))


@formula
def game_row(
    payoffs: Payoffs,
    index: Annotated[int | None, Count("One row's number; all rows if left out.", least=1)] = None,
) -> float | Table:
    """How often the row player should play each row, down a column, or one row's probability.

    With saddle points, the first in reading order is played. Where several mixes are optimal this
    is one of them, and GAME_RANGE shows the others.

    =GAME_ROW({3,-1;-2,4}, 1) → 0.6
    """
    mix = solver.solve(payoffs).rows
    return [[float(p)] for p in mix] if index is None else tables.one_of(mix, index, "row")


@formula
def game_col(
    payoffs: Payoffs,
    index: Annotated[int | None, Count("One column's number; all if left out.", least=1)] = None,
) -> float | Table:
    """How often the column player should play each column, across a row, or one column's
    probability.

    =GAME_COL({3,0;0,1}, 2) → 0.75
    """
    mix = solver.solve(payoffs).columns
    return [[float(p) for p in mix]] if index is None else tables.one_of(mix, index, "column")


@formula
def game_solve(
    payoffs: Payoffs,
    fractions: Annotated[bool, Flag("TRUE for exact fractions, as text such as 7/12.")] = False,
) -> Table:
    """A zero-sum game solved, in rows of label and value: the method, the value, maximin and
    minimax, the saddle point if there is one, and how often to play each row and column.

    For exact fractions, a payoff entered as =1/3 counts as one third.

    =INDEX(GAME_SOLVE({0,-1,1;1,0,-1;-1,1,0}), 7, 2) → 0.3333
    =INDEX(GAME_SOLVE({-2,3;3,-4}, TRUE), 7, 2) → "7/12"
    """
    return tables.solved(solver.analyse(payoffs, fractions), fractions)


@formula
def game_maximin(payoffs: Payoffs) -> float:
    """The most that the row player can be sure of without mixing: the largest row minimum.

    =GAME_MAXIMIN({3,-1;-2,4}) → -1
    """
    return saddles.maximin(payoffs)


@formula
def game_minimax(payoffs: Payoffs) -> float:
    """The least that the column player can be sure to give up without mixing: the smallest column
    maximum.

    =GAME_MINIMAX({3,-1;-2,4}) → 3
    """
    return saddles.minimax(payoffs)


@formula
def game_saddles(payoffs: Payoffs) -> Table:
    """The row and column of every saddle point, one a line: each payoff that is the least in its
    row and the greatest in its column. #N/A if there is none.

    =INDEX(GAME_SADDLES({1,2;3,4}), 1, 1) → 2
    =ROWS(GAME_SADDLES({5,5;5,5})) → 4
    """
    return saddles.points(payoffs)


@formula.cached
def game_dominance(
    payoffs: Payoffs,
    column_payoffs: Annotated[
        Range | None, Matrix("What the column player gets, if the game is not zero-sum.")
    ] = None,
) -> Table:
    """A table of the strategies that can be struck out one by one, because another strategy or a
    mix always does strictly better: step, player, strategy removed, and what beats it.

    Each step removes the first dominated row, or else the first dominated column. Strategies keep
    their original numbers.

    =INDEX(GAME_DOMINANCE({1,2;3,4}), 2, 3) → 1
    =INDEX(GAME_DOMINANCE({3,0;0,3;1,1}), 2, 4) → "mix"
    =ROWS(GAME_DOMINANCE({3,0;5,1}, {3,5;0,1})) - 1 → 2
    """
    from ludosheet.core.games.zero_sum.dominance import removals

    if column_payoffs is not None:
        shared_shape(payoffs, column_payoffs, "payoffs")
    steps = enumerate(removals(payoffs, column_payoffs), start=1)
    return [
        ("Step", "Player", "Removed", "Beaten by"),
        *((step, player, removed, better or "mix") for step, (player, removed, better) in steps),
    ]


@formula.cached
def game_range(
    payoffs: Payoffs, player: Annotated[Player, Choice("Whose strategies.")] = "row"
) -> Table:
    """A table of each strategy's least and greatest probability over all of a player's optimal
    mixes. Where the two are equal throughout, there is only one.

    =INDEX(GAME_RANGE({1,-1;-1,1;0,0}), 2, 3) → 0.5
    """
    ranges = enumerate(solver.ranges(payoffs, player == "row"), start=1)
    return [
        ("Strategy", "Least", "Greatest"),
        *((strategy, float(least), float(most)) for strategy, (least, most) in ranges),
    ]


@formula
def game_exploit(
    payoffs: Payoffs,
    mix: Annotated[
        Range,
        Line(
            "How often the player uses each strategy: probabilities or counts.",
            each=Number("", least=0),
        ),
    ],
    player: Annotated[Player, Choice("Whose mix it is.")] = "row",
) -> Table:
    """How to punish a player's habits. Across: the opponent's best reply, the row player's payoff
    then, and what the player loses against the game's value.

    Of equally good replies, the first is given.

    =INDEX(GAME_EXPLOIT({0,-1,1;1,0,-1;-1,1,0}, {2,1,1}), 1, 1) → 2
    """
    return [exploit.best_reply(payoffs, mix, player == "row")]


@formula
def game_payoffs(
    payoffs: Payoffs, player: Annotated[Player, Choice("Whose strategies.")] = "row"
) -> Table:
    """What each of a player's strategies yields, as the row player's payoff, against the
    opponent's best mix: down for rows, across for columns.

    A strategy in play yields the value, and the gap to it is what an unused one costs. The mix is
    that of GAME_COL or GAME_ROW.

    =INDEX(GAME_PAYOFFS({3,-1;-2,4;0,0.5}), 3, 1) → 0.25
    =INDEX(GAME_PAYOFFS({1,2;3,4}, "column"), 1, 2) → 4
    """
    yields = exploit.yields(payoffs, player == "row")
    return [[each] for each in yields] if player == "row" else [yields]


@formula.cached
def game_nash(row_payoffs: RowPayoffs, column_payoffs: ColumnPayoffs) -> Table:
    """A table of all extreme Nash equilibria of a two-player game that need not be zero-sum, one a
    line: each player's payoff, then the probability of each row and each column.

    Any other equilibrium is a blend of these. The best for the row player comes first.

    =ROWS(GAME_NASH({3,0;0,2}, {2,0;0,3})) - 1 → 3
    =INDEX(GAME_NASH({3,0;5,1}, {3,5;0,1}), 2, 1) → 1
    """
    found = nash.equilibria(row_payoffs, column_payoffs)
    strategies = tables.strategy_names(len(row_payoffs), len(row_payoffs[0]))
    return [("Row payoff", "Column payoff", *strategies), *found]


@formula.cached
def game_correlated(row_payoffs: RowPayoffs, column_payoffs: ColumnPayoffs) -> Table:
    """A correlated equilibrium with the greatest total payoff: a chance for each cell, in the shape
    of the payoffs.

    A referee draws a cell by these chances, and tells each player only their own strategy. Neither
    gains by playing another. Where several are as good, this is one of them.

    =INDEX(GAME_CORRELATED({6,2;7,0}, {6,7;2,0}), 1, 1) → 0.5
    """
    return correlated.best(row_payoffs, column_payoffs)


def _four(payoffs: Range, b: float | None, c: float | None, d: float | None) -> list[float]:
    if isinstance(payoffs, list):
        four = [payoff for row in payoffs for payoff in row]
    else:
        four = [payoff for payoff in (payoffs, b, c, d) if payoff is not None]
    if len(four) != 4:
        raise BadValue(
            f"payoffs: a 2×2 game has four payoffs, not {len(four)}. "
            "For a game of another size, use GAME_VALUE."
        )
    return four
