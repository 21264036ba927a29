"""How likely is a process to reach its goal, what does it take, and how is it best played?"""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class ChainQuestion:
    """The fields are as the CHAIN formulas take them. `rules` has its heading row."""

    rules: Sequence[Sequence[str | float | None]]
    start: str
    goal: str | None = None
    of: str = "steps"
    aim: str = "least"
    budget: int | None = None
