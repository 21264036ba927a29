"""What each player can guarantee without mixing, and the cells where the guarantees meet."""

from collections.abc import Iterable, Sequence

from ludosheet.core import work
from ludosheet.core.errors import NoAnswer
from ludosheet.core.games.solution import Payoffs, Solution


def maximin(payoffs: Payoffs) -> float:
    return max(map(min, payoffs))


def minimax(payoffs: Payoffs) -> float:
    columns: Iterable[Sequence[float]] = zip(*payoffs, strict=True)
    return min(map(max, columns))


def points(payoffs: Payoffs) -> list[tuple[int, int]]:
    """Every saddle point in reading order, counted from 1."""
    value = maximin(payoffs)
    rows, columns = _guaranteeing(payoffs, value)
    if not columns:
        raise NoAnswer("payoffs: the game has no saddle point. GAME_SOLVE gives its best mixes.")
    work.spend_at_once(
        5e-6 * len(rows) * len(columns),
        "payoffs: there are too many saddle points to list. GAME_SOLVE gives the first.",
    )
    return [(row + 1, column + 1) for row in rows for column in columns]


def solution(payoffs: Payoffs, value: float) -> Solution:
    """Both players on the first saddle point of a game that has one, worth `value`."""
    rows, columns = _guaranteeing(payoffs, value)
    return Solution(
        value,
        [float(row == rows[0]) for row in range(len(payoffs))],
        [float(column == columns[0]) for column in range(len(payoffs[0]))],
    )


def _guaranteeing(payoffs: Payoffs, value: float) -> tuple[list[int], list[int]]:
    return (
        [i for i, row in enumerate(payoffs) if min(row) == value],
        [j for j, column in enumerate(zip(*payoffs, strict=True)) if max(column) == value],
    )
