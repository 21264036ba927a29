"""The work limit for pivoting methods, whose number of steps is not known beforehand."""

from ludosheet.core import work
from ludosheet.core.errors import OutOfRange


class Budget:
    """Adds up an estimate of each step before it is taken, and refuses past the limit."""

    def __init__(self, refusal: str) -> None:
        self.refusal = refusal
        self._seconds = 0.0

    def spend(self, seconds: float) -> None:
        self._seconds += seconds
        if self._seconds > work.LIMIT_SECONDS:
            raise OutOfRange(self.refusal)
        work.record({self: self._seconds})
