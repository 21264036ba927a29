"""The engine's own curve from its Elo setting to a level."""

from bisect import bisect_left
from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from ludosheet.core.errors import NoAnswer, OutOfRange
from ludosheet.core.skill.scores import exact
from ludosheet.core.skill.versions import release
from ludosheet.core.targets import TOLERANCE

_CUBIC = [Fraction(text) for text in ("37.2473", "-40.8525", "22.2943", "-0.311438")]


class _Curve(NamedTuple):
    least: int
    most: int
    level: Callable[[Fraction], float]


def _power(elo: Fraction) -> float:
    return float(float((elo - Fraction("1346.6")) / Fraction("143.4")) ** (1 / 0.806))


def _cubic(elo: Fraction) -> float:
    """In fractions, since the terms cancel where it crosses zero. It never reaches 19."""
    share, level = (elo - 1320) / 1870, Fraction(0)
    for coefficient in _CUBIC:
        level = level * share + coefficient
    return max(float(level), 0.0)


def _curve_of(version: float) -> _Curve:
    found = release(version)
    if not found.has_elo:
        raise NoAnswer(
            f"version: Stockfish {found.number} has no Elo setting. Give a version from 11 on."
        )
    return _Curve(1320, 3190, _cubic) if found.number >= 16 else _Curve(1350, 2850, _power)


def level_at(elo: float, version: float) -> float:
    curve = _curve_of(version)
    if not curve.least <= elo <= curve.most:
        raise OutOfRange(
            f"elo: Stockfish {version:g} cannot be set to {elo:.15g}. "
            f"Give an Elo from {curve.least} to {curve.most}."
        )
    return curve.level(exact(elo))


def least_elo(level: float, version: float) -> int:
    """Whole, as the engine's setting is."""
    curve = _curve_of(version)
    settings = range(curve.least, curve.most + 1)
    wanted = level * (1 - TOLERANCE)
    index = bisect_left(settings, wanted, key=lambda elo: curve.level(Fraction(elo)))
    if index == len(settings):
        raise NoAnswer(
            f"level: no Elo setting of Stockfish {version:g} reaches {level:.15g}; the highest, "
            f"{curve.most}, is level {curve.level(Fraction(curve.most)):.3f}. Give a lower level."
        )
    return settings[index]
