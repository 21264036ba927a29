"""Pulls as every format gives them, and their rarities."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from ludosheet.workbooks.inputs.history.games import PityPool
from ludosheet.workbooks.questions.pity import Rows

LETTERED = ["N", "C", "B", "R", "A", "SR", "S", "SSR", "UR"]
_STARS = "★⭐☆*✦"
_NUMBERED = re.compile(rf"[{_STARS}]?\s*([1-9])\s*-?\s*([{_STARS}]|stars?|estrelas?|星)?")
_IN_CHINESE = str.maketrans("三四五六", "3456")


class PullOptions(NamedTuple):
    """What the user says beside the file. With `own` settings, `banner` is their file's name."""

    banner: str | None = None
    own: Rows = ()
    top: str | None = None
    standard: Sequence[str] = ()
    events: str | None = None


class Pull(NamedTuple):
    """`rarity` is None where the file lacks it. `pity` is a tracker's own count, and `number` is
    the pull's id or its number."""

    rarity: str | None
    name: str = ""
    time: str = ""
    pity: int | None = None
    number: float | None = None


@dataclass
class Log:
    """One account's pulls in one pool, oldest first. `top` is the rarity of a hit.

    A log of `hits_only` has each hit's pity, and `pity_now` if the file says it.
    """

    pool: PityPool
    pulls: list[Pull]
    top: str = "5"
    account: str = ""
    game: str = ""
    hits_only: bool = False
    pity_now: int | None = None


@lru_cache(maxsize=256)
def rarity_of(text: str) -> str | None:
    """One spelling for 5, 5★, 5-star, 五星 and ★★★★★, and for S and S-Rank."""
    text = text.replace("\ufe0f", "").translate(_IN_CHINESE).strip().lower()
    if numbered := _NUMBERED.fullmatch(text):
        return numbered[1]
    if text and not text.strip(_STARS):
        return str(len(text))
    return re.sub(r"[\s-]*(rank|级)[\s-]*", "", text).upper() or None


def is_rarity(text: str) -> bool:
    return (rarity_of(text) or "") in (*LETTERED, *"0123456789")


def next_below(top: str) -> str | None:
    """The second rarest, where there are commoner ones still."""
    if top.isascii() and top.isdigit():
        return str(int(top) - 1) if int(top) > 2 else None
    return {"S": "A", "SSR": "SR", "UR": "SSR"}.get(top)


def top_in_zenless(rarities: Counter[str | None]) -> str:
    """The game numbers its ranks B, A and S as 2, 3 and 4, and some trackers add 1."""
    is_raised = rarities["5"] or (not rarities["2"] and rarities["3"] > max(rarities["4"], 5))
    return "S" if rarities.keys() & {*LETTERED} else "5" if is_raised else "4"
