"""One made-up history, pulled ten at a time so that the order within one time matters."""

from datetime import datetime, timedelta
from typing import NamedTuple

GAPS, SINCE = [52, 38, 64], 21
TRUTH = (GAPS, SINCE)


class Pull(NamedTuple):
    number: int
    rarity: int
    pity: int
    time: datetime

    @property
    def id(self):
        return str(1_700_000_000_000_000_000 + self.number)


def _pulls():
    pities = [(pity, pity == gap) for gap in GAPS for pity in range(1, gap + 1)]
    pities += [(pity, False) for pity in range(1, SINCE + 1)]
    for at, (pity, is_hit) in enumerate(pities):
        time = datetime(2023, 12, 25, 9) + timedelta(hours=67 * (at // 10))
        yield Pull(at + 1, 5 if is_hit else 3 + (pity % 9 == 0), pity, time)


PULLS = list(_pulls())


def figures(banner):
    return [hit.pulls for hit in banner.hits], banner.pulls_since


def text(header, line, pulls=PULLS):
    return "\n".join([header, *(line(pull) for pull in pulls)])
