"""Arrays that hold a list for each of many items, one list after another."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float64]
Integers: TypeAlias = NDArray[Any]
Flags: TypeAlias = NDArray[np.bool_]


def starts_of(owners: Integers, count: int) -> Integers:
    """Where each item's list starts, and then where the last ends. `owners` never falls."""
    return np.append(0, np.bincount(owners, minlength=count).cumsum())


def spread(starts: Integers, items: Integers) -> tuple[Integers, Integers]:
    """For each entry in the lists of these items: its item's place in `items`, and its own."""
    counts = starts[items + 1] - starts[items]
    places = np.arange(len(items)).repeat(counts)
    return places, np.arange(len(places)) + (starts[items + 1] - counts.cumsum())[places]


def firsts_of(*columns: NDArray[Any]) -> Flags:
    """Which rows differ from the row before."""
    first = np.zeros(len(columns[0]), bool)
    first[:1] = True
    for column in columns:
        first[1:] |= column[1:] != column[:-1]
    return first


def sums_by(owners: Integers, values: Floats, count: int) -> Floats:
    return np.bincount(owners, values, count).astype(float, copy=False)
