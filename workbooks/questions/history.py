"""How lucky have a player's pulls been, and where do they stand?"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from ludosheet.workbooks.questions.pity import Rows

Outcome = Literal["won", "lost", "guaranteed"]


class Hit(NamedTuple):
    """`pulls` are those in the file since the hit before."""

    pulls: int
    name: str = ""
    time: str = ""
    outcome: Outcome | None = None


@dataclass(frozen=True, kw_only=True)
class BannerHistory:
    """One account's pulls on banners that share their pity.

    `hits` is None where the file cannot show them, and `rules` is empty where luck cannot be told.
    `pity_before` is the pity that the file starts from, and `pulls_since` the pity now, if it says.
    `plan` is the options of `report pity` that start from here. `worded_as` is a preset whose
    players have the same word for a hit, which is known for some banners that have no `rules`.
    """

    name: str
    hits: Sequence[Hit] | None
    pulls_since: int | None
    rules: Rows = ()
    pity_before: int | None = None
    plan: str = ""
    worded_as: str | None = None
    remarks: Sequence[str] = ()


@dataclass(frozen=True)
class HistoryQuestion:
    banners: Sequence[BannerHistory]
    remarks: Sequence[str] = ()
