"""The work limit for pivoting methods, whose number of steps is not known beforehand."""

from ludosheet.core import work
from ludosheet.core.errors import OutOfRange

TOO_HARD = (
    "payoffs: the game is too large to solve reliably, or its payoffs differ too much in size. "
    "Round the payoffs, bring the extreme ones closer, or leave out strategies."
)


class Budget:
    """Adds up an estimate of each step before it is taken, and refuses past the limit."""

    def __init__(self, refusal: str, limit: float | None = None) -> None:
        self.refusal, self._limit = refusal, limit or work.LIMIT_SECONDS
        self._seconds = 0.0

    def spend(self, seconds: float) -> None:
        self._seconds += seconds
        if self._seconds > self._limit:
            raise OutOfRange(self.refusal)
        work.record({self: self._seconds})
