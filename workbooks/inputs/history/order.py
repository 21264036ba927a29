"""The order of pulls: by their times, and among those of one time by their numbers or lines."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from itertools import pairwise

from ludosheet.workbooks.inputs.headings import folded
from ludosheet.workbooks.inputs.history.pulls import Pull

_MONTHS = "jan feb|fev mar apr|abr may|mai jun jul aug|ago sep|set oct|out nov dec|dez"
_CLOCK = re.compile(r"(?<![0-9])([0-9]{1,2})[:h]([0-9]{2})(?::([0-9]{2}))?(\.[0-9]+)?(z|[-+].*)?")
_HALF_DAY = re.compile(r"(?<![a-z])(?:(a\.?m|上午)|p\.?m|下午)")
_COMPACT = re.compile(r"^(20[0-9]{2})([0-9]{2})([0-9]{2})(?![0-9])")
# A spreadsheet's days, or the seconds or milliseconds of Unix time.
_SERIAL = re.compile(r"([0-9]{5}|[0-9]{10}|[0-9]{13})(\.[0-9]+)?")
_NO_TIME = timedelta()

Times = list[datetime]


def oldest_first(pulls: list[Pull], say: Callable[[str], None] = lambda _: None) -> list[Pull]:
    """`say` is told of a doubt."""
    is_numbered = len({pull.number for pull in pulls} - {None}) == len(pulls)
    if is_numbered:
        pulls = sorted(pulls, key=lambda pull: pull.number or 0)
    times = times_of([pull.time for pull in pulls])
    if not (steps := _steps(times)):
        return pulls if is_numbered else _by_lines(pulls, say)
    if 2 * sum(step < _NO_TIME for step in steps) > len(steps):
        pulls, times, steps = pulls[::-1], times[::-1], _steps(times[::-1])
    if is_numbered and min(steps) < _NO_TIME:
        if _has_real_ids(pulls, min(steps)):
            return pulls
        say("Some pulls' ids or numbers disagree with their times. The times gave the order.")
    return [pulls[at] for at in sorted(range(len(pulls)), key=times.__getitem__)]


def _by_lines(pulls: list[Pull], say: Callable[[str], None]) -> list[Pull]:
    """From the top, unless the pity counts down."""
    pities = [pull.pity for pull in pulls if pull.pity and pull.rarity]
    if 2 * sum(above - below == 1 for above, below in pairwise(pities)) > len(pulls):
        return pulls[::-1]
    if len(pulls) > 1:
        say("The first line was taken as the oldest pull. If not, number the pulls.")
    return pulls


def _has_real_ids(pulls: list[Pull], setback: timedelta) -> bool:
    """HoYoverse's own have 19 digits, and outweigh a change of time zone in merged exports."""
    return (pulls[0].number or 0) >= 10**18 and -setback < timedelta(days=1)


def _steps(times: Times) -> list[timedelta]:
    return [after - before for before, after in pairwise(times) if after != before]


def times_of(texts: Sequence[str]) -> Times:
    """Empty if their order cannot be told. 3/4/24 has three readings, and those in which the
    lines are in order count, or else all that are dates."""
    readings = []
    for order in ("ymd", "dmy", "mdy"):
        with suppress(ValueError, OverflowError):
            known = {text: _time(text, order) for text in set(texts)}
            readings.append([known[text] for text in texts])
    readings = [each for each in readings if sorted(each) in (each, each[::-1])] or readings
    ranks = {tuple(sorted(range(len(each)), key=each.__getitem__)) for each in readings}
    return readings[0] if len(ranks) == 1 else []


def _time(text: str, order: str) -> datetime:
    """A `ValueError` says that the text is no date with its parts in that order."""
    if serial := _SERIAL.fullmatch(text):
        unit = {5: 86400, 10: 1, 13: 0.001}[len(serial[1])]
        return datetime(1970, 1, 1) + timedelta(seconds=float(text) * unit)
    text = folded(text)
    clock, half = _CLOCK.search(text), _HALF_DAY.search(text)
    hour, minute, second = (int(part or 0) for part in clock.groups()[:3]) if clock else (0, 0, 0)
    hour = hour % 12 + 12 * (not half[1]) if half else hour
    parts = re.findall("[0-9]+", _COMPACT.sub(r"\1-\2-\3", _CLOCK.sub("", text)))
    named = [n for n, name in enumerate(_MONTHS.split(), 1) if re.search(rf"\b({name})", text)]
    date = dict(zip(order.replace("m", "" if named else "m"), parts, strict=True))
    if len(date["d"]) > 2 or len(date["y"]) not in (2, 4):
        raise ValueError(text)
    month = named[0] if named else int(date["m"])
    return datetime(2000 + int(date["y"]) % 100, month, int(date["d"]), hour, minute, second)
