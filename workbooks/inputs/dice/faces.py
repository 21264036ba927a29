"""The guess at how many faces a die has."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from ludosheet.udfs.functions.dice_data import MARKED_FROM_ZERO

USUAL_FACES = (2, 3, 4, 6, 8, 10, 12, 20, 100)
_UNLIKELY = 1e-3
_SIZE_IN_NAME = re.compile(r"(?<![^\W_])1?d(?:%|00|(\d{1,3}))(?!\d)", re.IGNORECASE)


@dataclass(frozen=True)
class Marking:
    """A die's faces, the face that each number in the file stands for, and how both are known."""

    faces: int
    face_of: dict[float, int]
    how: str
    roll: str | None = None
    lowest: int = 1

    def strays(self, seen: Counter[float]) -> list[float]:
        return [number for number in seen if number not in self.face_of]


def faces_in_names(names: Sequence[str]) -> list[int | None]:
    """The 20 of "red d20". Where there is a "d1", such names only number the dice."""
    found = [_SIZE_IN_NAME.search(name) for name in names]
    sizes = [int(match[1] or 100) if match else None for match in found]
    return [None if 1 in sizes or size not in USUAL_FACES else size for size in sizes]


def _shows_tens(seen: Counter[float]) -> bool:
    return len(seen) > 2 and all(number in range(0, 100, 10) for number in seen)


def marking(
    seen: Counter[float], given: int | None, named: int | None, listed: int | None
) -> Marking | None:
    """None if the numbers leave the faces in doubt."""
    faces = given or named or listed
    may_be_tens = not given and faces in (None, 100) and seen.total() >= 10
    if _shows_tens(seen) and (faces == 10 or may_be_tens):
        tens = {number: int(number) // 10 or 10 for number in seen}
        return Marking(10, tens, "a d10 marked in tens, with 00 read as 10")
    sources = {"as given": given, "by its name": named, "by the faces listed": listed}
    source = next(filter(sources.get, sources), "judging by its rolls (--faces sets another)")
    faces = faces or likely_faces(seen)
    return _numbered(faces, seen, f"a d{faces}, {source}") if faces else None


def _numbered(faces: int, seen: Counter[float], how: str) -> Marking:
    face_of = {float(face): face for face in range(1, faces + 1)}
    if 0 in seen and faces in MARKED_FROM_ZERO and faces not in seen:
        face_of[0], how = faces, f"{how}, with 0 read as {faces}"
    return Marking(faces, face_of, how)


def likely_faces(seen: Counter[float]) -> int | None:
    """The usual die that these rolls would fit. One roll in fifty may be a slip of the finger,
    which is then reported, and does not turn a d6 into a loaded d8."""
    rolls = seen.total()
    if 0 in seen and max(seen) in (9, 99):
        return int(max(seen)) + 1
    fitting = [faces for faces in USUAL_FACES if faces >= _from_top(seen, (rolls + 20) // 50)]
    for faces in [6, *fitting[:1]] if 6 in fitting else fitting[:1]:
        top, second = (min(max(_from_top(seen, rank), 0) / faces, 1) for rank in (0, 1))
        if min(top**rolls, rolls * second ** (rolls - 1)) >= _UNLIKELY:
            return faces
    return None


def smallest_die(highest: float) -> int:
    return next((faces for faces in USUAL_FACES if faces >= highest), int(highest))


def _from_top(seen: Counter[float], rank: int) -> float:
    """The highest roll, for a rank of 0, the next for 1, and so on."""
    for number in sorted(seen, reverse=True):
        if (rank := rank - seen[number]) < 0:
            break
    return number
