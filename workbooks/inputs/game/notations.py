"""Cells that hold several numbers: a pair of payoffs, as (3, 2), or a score, as 6-4-0 (60%)."""

import re
from typing import NamedTuple

from ludosheet.workbooks.inputs.cells import Entry, Unreadable
from ludosheet.workbooks.inputs.numbers import entry_of, tidy

_IN_BRACKETS = re.compile(r"\((.*)\)|\[(.*)\]|[<⟨](.*)[>⟩]")
# The first of these that a cell has separates its payoffs, so that (1,5; 2) has a decimal comma.
_BETWEEN_PAYOFFS = (";", "|", ", ", ",")
_POINTS, _GAMES = r"([0-9]{1,7}(?:[.,][0-9]{1,2})?)", r"(0|[1-9][0-9]{0,6})"
_SCORE = re.compile(rf"{_POINTS}W? ?[-–—:x] ?{_POINTS}L?()")
_RECORD = re.compile(rf"{_GAMES}W? ?[-–] ?{_GAMES}L? ?[-–] ?{_GAMES}[DT]?")
_DATE = re.compile(r"(19|20)[0-9]{2}-..?-..?|..?-..?-(19|20)[0-9]{2}")
_PERCENT = re.compile(r"\(?([0-9]{1,3}(?:[.,][0-9]+)?) ?%\)?")
# What may stand beside a percentage: the number of games, as 120 or 72/120, or a margin of error.
_SAMPLE_SIZE = re.compile(
    r"(?:n ?= ?)?([0-9][0-9,.]*)(?: (?:games|matches|jogos|partidas))?|[0-9]+/[0-9]+|± ?[0-9.,]+%?"
)
_NO_RESULT = re.compile(r"[-–—−.·*?xX×/\\]{1,3}|n/?a|nan|null|none|no data|tbd", re.IGNORECASE)


class Pair(NamedTuple):
    """The row player's payoff, and the column player's."""

    first: float
    second: float


class Score(NamedTuple):
    wins: float
    losses: float
    draws: float = 0.0

    @property
    def share(self) -> float | None:
        """A draw is half a win, so that both sides' shares add up to 1."""
        return (self.wins + self.draws / 2) / sum(self) if sum(self) else None


def pair_in(cell: Entry, slash: bool = False) -> Pair | None:
    """With `slash`, 3/2 is a pair too."""
    if not isinstance(cell, str):
        return None
    text = tidy(cell[:200])
    if bracketed := _IN_BRACKETS.fullmatch(text):
        text = "".join(bracketed.groups("")).strip()
    marks = (*_BETWEEN_PAYOFFS, *"/" * slash, *" " * bool(bracketed))
    parts = text.split(next((mark for mark in marks if mark in text), "\n"))
    first, second = map(entry_of, parts) if len(parts) == 2 else (None, None)
    return Pair(first, second) if isinstance(first, float) and isinstance(second, float) else None


def is_surely_a_pair(cell: Entry) -> bool:
    """1,200 may be one number."""
    return not isinstance(cell, Unreadable) and pair_in(cell) is not None


def score_in(cell: Entry) -> Score | None:
    """A percentage may stand with it, if it agrees, or with only the number of games."""
    if not isinstance(cell, str) or len(cell) > 60 or _DATE.fullmatch(cell):
        return None
    if not (percent := _PERCENT.search(cell)):
        found = _SCORE.fullmatch(cell) or _RECORD.fullmatch(cell)
        return Score(*map(_number, found.groups())) if found else None
    return _with_share(_number(percent[1]) / 100, _PERCENT.sub("", cell, count=1).strip(" ()"))


def _with_share(share: float, rest: str) -> Score | None:
    """Sites count a draw as half a win, as no game, or as a loss."""
    if share <= 1 and (size := _SAMPLE_SIZE.fullmatch(rest)):
        return Score(share, 1 - share) if size[1] != "0" else Score(0, 0)
    score = score_in(rest)
    if score is None or score.share is None:
        return score
    shares = score.share, score.wins / (score.wins + score.losses or 1), score.wins / sum(score)
    return score if any(abs(share - each) < 0.011 for each in shares) else None


def _number(text: str) -> float:
    return float(text.replace(",", ".") or 0)


def holds_several(cell: Entry) -> bool:
    return bool(score_in(cell) or pair_in(cell))


def is_word(cell: Entry) -> bool:
    return isinstance(cell, str) and not isinstance(cell, Unreadable) and not holds_several(cell)


def is_dash(cell: Entry) -> bool:
    """A blank, or a mark that stands for one."""
    return cell is None or (isinstance(cell, str) and _NO_RESULT.fullmatch(cell) is not None)
