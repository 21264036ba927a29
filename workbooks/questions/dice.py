"""Are these dice fair?"""

from collections.abc import Sequence
from dataclasses import dataclass

MAX_DICE, MAX_ROLLS, MAX_SAMPLE_SIZE = 500, 2_000_000, 100_000


@dataclass(frozen=True)
class Die:
    """It has `rolls` in order, or else `counts`. `sample_size` is the file's own, if it has one.

    With a `roll` in dice notation, such as 2d6, they are that roll's totals, and `faces` counts the
    whole numbers from its `lowest` total to its highest. `counts[i]` is always of `lowest + i`.
    """

    name: str
    faces: int
    rolls: Sequence[int] = ()
    counts: Sequence[int] = ()
    sample_size: int | None = None
    roll: str | None = None
    lowest: int = 1


@dataclass(frozen=True)
class DiceQuestion:
    layout: str
    dice: list[Die]
    confidence: float = 0.95
    sample_size: int | None = None
