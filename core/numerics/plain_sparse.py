"""What `sparse` offers, on numpy."""

import functools
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]


@dataclass
class Entries:
    """In the order of their rows, with no place twice."""

    values: Floats
    rows: Indices
    columns: Indices
    shape: tuple[int, int]

    @property
    def nnz(self) -> int:
        return len(self.values)

    @property
    def T(self) -> "Entries":
        return from_entries(self.values, self.columns, self.rows, self.shape[::-1])

    def __add__(self, other: "Entries") -> "Entries":
        return _joined([self, other], [0, 0], self.shape)

    def __getitem__(self, key: tuple[slice, Indices]) -> "Entries":
        """All rows of some different columns."""
        place = np.full(self.shape[1], -1)
        place[key[1]] = np.arange(len(key[1]))
        kept, shape = place[self.columns] >= 0, (self.shape[0], len(key[1]))
        return from_entries(self.values[kept], self.rows[kept], place[self.columns[kept]], shape)

    def __matmul__(self, other: Floats) -> Floats:
        first_values, first_columns, values, columns, long_rows, starts = self._split
        wide = other.reshape(len(other), -1)
        product: Floats = wide.take(first_columns, axis=0)
        product *= first_values
        if len(starts):
            product[long_rows] += np.add.reduceat(wide.take(columns, axis=0) * values, starts)
        return product.reshape(self.shape[0], *other.shape[1:])

    @functools.cached_property
    def _split(self) -> tuple[Any, ...]:
        """Each row's first entry, and the others. Most rows have one, which needs no sum."""
        first = np.diff(self.rows, prepend=-1) > 0
        values, columns = np.zeros((self.shape[0], 1)), np.zeros(self.shape[0], np.intp)
        values[self.rows[first], 0] = self.values[first]
        columns[self.rows[first]] = self.columns[first]
        long_rows, starts = np.unique(self.rows[~first], return_index=True)
        return values, columns, self.values[~first, None], self.columns[~first], long_rows, starts

    def sum(self, axis: int) -> Floats:
        places = self.rows if axis else self.columns
        return np.bincount(places, self.values, self.shape[1 - axis]).astype(float)

    def toarray(self) -> Floats:
        dense = np.zeros(self.shape)
        dense[self.rows, self.columns] = self.values
        return dense


def from_entries(values: Floats, rows: Any, columns: Any, shape: tuple[int, int]) -> Entries:
    """Values at the same place add up."""
    places, place = np.unique(np.asarray(rows, np.int64) * shape[1] + columns, return_inverse=True)
    rows, columns = (each.astype(np.intp) for each in np.divmod(places, shape[1]))
    return Entries(np.bincount(place, values).astype(float), rows, columns, shape)


def kron(first: Entries, second: Entries) -> Entries:
    height, width = second.shape
    return from_entries(
        np.outer(first.values, second.values).ravel(),
        np.add.outer(first.rows * height, second.rows).ravel(),
        np.add.outer(first.columns * width, second.columns).ravel(),
        (first.shape[0] * height, first.shape[1] * width),
    )


def vstack(parts: Sequence[Entries]) -> Entries:
    *tops, height = np.cumsum([0, *(part.shape[0] for part in parts)]).tolist()
    return _joined(parts, tops, (height, parts[0].shape[1]))


def _joined(parts: Sequence[Entries], tops: Sequence[int], shape: tuple[int, int]) -> Entries:
    return from_entries(
        np.concatenate([part.values for part in parts]),
        np.concatenate([part.rows + top for part, top in zip(parts, tops, strict=True)]),
        np.concatenate([part.columns for part in parts]),
        shape,
    )


def until_leaving(stay: Entries, leave: Entries) -> Callable[[Floats], Floats]:
    """The function from b to x in (I − stay) x = b, where each row of stay + leave adds up to 1.

    States are taken out from the last, and nothing is subtracted (Grassmann, Taksar and Heyman).
    """
    size, leaving = stay.shape[0], leave.sum(axis=1).tolist()
    onward: list[dict[int, float]] = [{} for _ in range(size)]
    sources: list[list[int]] = [[] for _ in range(size)]
    shares: list[tuple[int, int, float]] = []

    def add(source: int, target: int, chance: float) -> None:
        if source < target and target not in onward[source]:
            sources[target].append(source)
        if source != target:
            onward[source][target] = onward[source].get(target, 0.0) + chance

    for entry in zip(stay.rows.tolist(), stay.columns.tolist(), stay.values.tolist(), strict=True):
        add(*entry)
    moving = [0.0] * size
    for state in reversed(range(size)):
        moving[state] = leaving[state] + sum(onward[state].values())
        for source in sources[state]:
            share = onward[source].pop(state) / moving[state]
            shares.append((source, state, share))
            leaving[source] += share * leaving[state]
            for target, chance in onward[state].items():
                add(source, target, share * chance)

    def solve(sides: Floats) -> Floats:
        x = sides.tolist() if sides.ndim == 1 else list(sides)
        for source, state, share in shares:
            x[source] = x[source] + share * x[state]
        for state, targets in enumerate(onward):
            x[state] = (x[state] + sum(p * x[to] for to, p in targets.items())) / moving[state]
        return np.array(x)

    return solve
