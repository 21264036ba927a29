"""How should this game be played?"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain


@dataclass(frozen=True)
class GameQuestion:
    """`payoffs` are the row player's. Without `column_payoffs`, the other player loses them.

    A label or a player's name is None where the file has none, and `caption` is the corner between
    the labels. In a matchup chart, `even` is the result of a mirror match, and `unplayed` has
    the row and the column, from 0, of each result that is only assumed.
    """

    payoffs: Sequence[Sequence[float]]
    row_labels: Sequence[str | None]
    column_labels: Sequence[str | None]
    caption: str | None = None
    column_payoffs: Sequence[Sequence[float]] | None = None
    players: tuple[str | None, str | None] = (None, None)
    even: float | None = None
    unplayed: Sequence[tuple[int, int]] = ()

    @property
    def size(self) -> tuple[int, int]:
        return len(self.row_labels), len(self.column_labels)

    @property
    def is_constant_sum(self) -> bool:
        """Whether one player's gain is always the other's loss, but for rounding."""
        if self.column_payoffs is None:
            return True
        pairs = list(zip(chain(*self.payoffs), chain(*self.column_payoffs), strict=True))
        first, second = pairs[0]
        return all(
            abs((a - first) + (b - second)) <= 2 * math.ulp(max(map(abs, (a, b, first, second))))
            for a, b in pairs
        )
