"""Totals of several dice, which must not be judged as the faces of one."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache

from ludosheet.core.errors import LudoError, OutOfRange
from ludosheet.udfs.functions.dice import MAX_FACES
from ludosheet.workbooks.inputs.dice.faces import Marking, smallest_die

_DICE = r"[0-9]*d(?:[0-9]+|F|%)(?:(?:k[hl]?|d[hl]|r[or])[0-9]+|!)*"
_ROLL = re.compile(rf"(?<!\w){_DICE}(?: ?[-+] ?(?:{_DICE}|[0-9]+))*(?!\w)", re.IGNORECASE)
_ONE_DIE = re.compile(r"1?d(?:[0-9]+|%)(?: - .*)?", re.IGNORECASE)
_MAX_DICE_GUESSED = 10
# The natural logarithm of how many times likelier a sum must be than one die: about 1,000.
_FAR_BETTER = 7.0


def roll_in(name: str) -> str | None:
    """The 2d6 of "Sum of 2d6". None for a single die."""
    found = _ROLL.search(name[:200])
    return found[0] if found and not _ONE_DIE.fullmatch(found[0]) else None


def total_marking(seen: Counter[float], roll: str, source: str) -> Marking:
    from ludosheet.core.notation import questions

    totals = {row[0] for row in questions.table(roll)}
    face_of = {
        number: int(number)
        for number in seen
        if number.is_integer() and (number in totals or questions.chance(roll, number, "="))
    }
    lowest, highest = math.floor(min([*totals, *face_of])), math.ceil(max([*totals, *face_of]))
    if highest - lowest >= MAX_FACES:
        raise OutOfRange(
            f"{roll} spans over {MAX_FACES:,} totals, which is a report's limit. Use DICE_FIT."
        )
    return Marking(highest - lowest + 1, face_of, f"the total of {roll}, {source}", roll, lowest)


def is_roll(text: str) -> bool:
    from ludosheet.core.notation import questions

    try:
        return len(questions.table(text)) > 1
    except LudoError:
        return False


def likelier_roll(seen: Counter[float]) -> str | None:
    """A sum of like dice that fits the numbers far better than any one die does."""
    rolled = {int(number): count for number, count in seen.items() if count}
    if len(rolled) < 4 or any(number % 1 for number in seen):
        return None
    fits = {roll: _fit(rolled, chances) for roll, chances in _sums(min(rolled), max(rolled))}
    if not fits:
        return None
    best = max(fits, key=fits.__getitem__)
    perfect = _fit(rolled, {total: count / seen.total() for total, count in rolled.items()})
    gain = fits[best] - _fit_of_one_die(rolled)
    return best if gain > _FAR_BETTER and perfect - fits[best] < gain + len(rolled) else None


def _fit(rolled: dict[int, int], chances: dict[int, float]) -> float:
    """The logarithm of the chance of these rolls."""
    return sum(count * math.log(chances[total]) for total, count in rolled.items())


def _fit_of_one_die(rolled: dict[int, int]) -> float:
    """Of a fair die, or of one that is loaded towards one face."""
    low, high, rolls, heavy = min(rolled), max(rolled), sum(rolled.values()), max(rolled.values())
    faces = smallest_die(high) if low >= 0 else high - low + 1
    share = heavy / rolls
    loaded = heavy * math.log(share) + (rolls - heavy) * math.log((1 - share) / (faces - 1))
    return max(-rolls * math.log(faces), loaded - 2 * math.log(faces))


def _sums(low: int, high: int) -> Iterator[tuple[str, dict[int, float]]]:
    for dice in range(2, _MAX_DICE_GUESSED + 1):
        if low < 0 and dice == max(4, -low, high):  # Fate dice come in fours
            yield f"{dice}dF", _chances(dice, -1, 1)
        for faces in (4, 6, 8, 10, 12, 20):
            if dice <= low and high <= dice * faces:
                yield f"{dice}d{faces}", _chances(dice, 1, faces)


@cache
def _chances(dice: int, low: int, high: int) -> dict[int, float]:
    if dice == 0:
        return {0: 1.0}
    chances = defaultdict[int, float](float)
    for total, chance in _chances(dice - 1, low, high).items():
        for face in range(low, high + 1):
            chances[total + face] += chance / (high - low + 1)
    return chances
