"""Iterated removal of strategies that a pure strategy or a mix strictly beats."""

from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ludosheet.core import work
from ludosheet.core.games.rationals import WholeGame, simple_ratio, whole_game
from ludosheet.core.games.solution import Payoffs
from ludosheet.core.games.zero_sum import exact
from ludosheet.core.games.zero_sum.solver import ALWAYS_EXACT


class Removal(NamedTuple):
    """Strategies count from 1. `beaten_by` is None where only a mix beats the strategy."""

    player: str
    strategy: int
    beaten_by: int | None


def removals(payoffs: Payoffs, column_payoffs: Payoffs | None = None) -> list[Removal]:
    """At each step the first dominated row, or else the first dominated column."""
    matrix = np.array(payoffs)
    other = -matrix if column_payoffs is None else np.array(column_payoffs)
    rows, columns = _Side("row", matrix), _Side("column", other.T)
    with work.Budget("payoffs: the game is too large to test for dominance. Leave out strategies."):
        return list(iter(lambda: rows.remove_first(columns) or columns.remove_first(rows), None))


class _Side:
    """One player's remaining strategies, as the rows of that player's own payoffs.

    A strategy is undominated just if it is a best reply to some mix. It then stays so while that
    mix's strategies remain, so they are kept as its witnesses.
    """

    def __init__(self, player: str, payoffs: NDArray[np.float64]) -> None:
        self.player, self.payoffs = player, payoffs
        self.left = list(range(len(payoffs)))
        self.witnesses = {int(best): {reply} for reply, best in enumerate(payoffs.argmax(axis=0))}

    def remove_first(self, other: "_Side") -> Removal | None:
        work.spend(3e-7 * (len(self.left) + len(other.left)))
        replies = set(other.left)
        for strategy in self.left:
            if strategy in self.witnesses and self.witnesses[strategy] <= replies:
                continue
            rivals = [each for each in self.left if each != strategy]
            work.spend(3e-5 + 1.5e-8 * len(rivals) * len(replies))
            beats = self.payoffs[np.ix_(rivals, other.left)] > self.payoffs[strategy, other.left]
            better = np.flatnonzero(beats.all(axis=1))
            if not better.size:
                unbeaten = np.flatnonzero(~beats.any(axis=0))[:1].tolist()
                if witnesses := unbeaten or self._best_against(strategy, rivals, other.left):
                    self.witnesses[strategy] = {other.left[k] for k in witnesses}
                    continue
            self.left = rivals
            return Removal(
                self.player, strategy + 1, rivals[better[0]] + 1 if better.size else None
            )
        return None

    def _best_against(self, strategy: int, rivals: list[int], replies: list[int]) -> list[int]:
        """Places in `replies` of a mix to which the strategy is a best reply; none if dominated.

        It is dominated just if the game of its rivals' gains over it has a value above zero.
        """
        if len(rivals) * len(replies) > ALWAYS_EXACT:
            from ludosheet.core.games.zero_sum.simplex import rough_mixes

            with np.errstate(all="ignore"):
                gains = self.payoffs[np.ix_(rivals, replies)] - self.payoffs[strategy, replies]
                x, y = rough_mixes(gains)
                noise = 1e-15 * sum(gains.shape) * np.abs(self.payoffs).max() + 1e-300
                if (x @ gains).min() > noise:
                    return []
                if (gains @ y).max() < -noise:
                    return np.flatnonzero(y).tolist()
        whole = self._whole
        exact_gains = [[whole[i][j] - whole[strategy][j] for j in replies] for i in rivals]
        solution = exact.solve(WholeGame(exact_gains))
        return [k for k, chance in enumerate(solution.columns) if chance and solution.value <= 0]

    @cached_property
    def _whole(self) -> list[list[int]]:
        return whole_game(self.payoffs.tolist(), simple_ratio).numerators
