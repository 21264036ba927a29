"""What each function of the notation takes."""

import math
from typing import NamedTuple


class CallForm(NamedTuple):
    """`kinds` says how each argument is read. Past the end, the last kind repeats."""

    kinds: tuple[str, ...]
    fewest: int
    most: float
    takes: str
    example: str


def _one_roll(name: str) -> CallForm:
    return CallForm(("roll",), 1, 1, "one roll", f"{name}(1d6/2)")


def _extreme(name: str, keep: str) -> CallForm:
    example = f"{name}(1d8, 1d6), or 2d6{keep}1 to pick one of several dice"
    return CallForm(("roll",), 2, math.inf, "two rolls or more", example)


def _joining(name: str) -> CallForm:
    return CallForm(("test",), 2, math.inf, "two tests or more", f"{name}(1d20>=11, 1d6=6)")


SIGNATURES = {
    "floor": _one_roll("floor"),
    "ceil": _one_roll("ceil"),
    "abs": _one_roll("abs"),
    "min": _extreme("min", "kl"),
    "max": _extreme("max", "kh"),
    "mod": CallForm(("roll",), 2, 2, "a roll and a divisor", "mod(2d6, 4)"),
    "if": CallForm(("test", "roll"), 3, 3, "a test and two rolls", "if(1d20+7>=15, 2d6+4, 0)"),
    "and": _joining("and"),
    "or": _joining("or"),
    "not": CallForm(("test",), 1, 1, "one test", "not(1d6=1)"),
    "repeat": CallForm(("roll",), 2, 2, "a number and a roll", "repeat(6, 1d8+3)"),
    "rounds": CallForm(("roll",), 2, 2, "a roll and a total to reach", "rounds(2d6+4, 59)"),
    "draw": CallForm(("roll", "deck"), 2, 2, "a number and a deck", "draw(7, {1:24,0:36})"),
    "deck": CallForm(("deck",), 1, 1, "a list of cards", "k=deck({1:24,0:36}); draw(7, k)"),
    "set": CallForm(("pool", "place"), 1, 2, "a pool, and perhaps a place", "set(5d6, 2)"),
    "run": CallForm(("pool",), 1, 1, "one pool", "run(5d6)"),
    "count": CallForm(("pool", "condition"), 2, 2, "a pool and a condition", "count(5d10, >=8)"),
    "wins": CallForm(("pool",), 2, 2, "two pools", "wins(3d6, 2d6)"),
}
JOINING_TESTS = ("and", "or", "not")
