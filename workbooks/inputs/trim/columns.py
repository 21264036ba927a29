"""Whether a column follows from others."""

from collections.abc import Sequence
from itertools import accumulate
from typing import Any

from ludosheet.workbooks.inputs.columns import TypedColumn
from ludosheet.workbooks.inputs.derived import (
    Numbers,
    agrees,
    rounding_of,
    statistic_of,
    statistics_named,
)

# With fewer rows, a column of data could be the greatest of the others, or the like, by chance.
MIN_DECISIVE_ROWS = 10
MAX_DERIVED_COLUMNS = 8
EXPECTED = "the expected count"
SHARES = _PERCENTAGE, _SHARE = "each face's percentage", "each face's share"
_FIRST_ROWS, _SAMPLED_ROWS = 12, 2000


def derived_column(
    column: TypedColumn, others: Sequence[TypedColumn], least_rows: int = MIN_DECISIVE_ROWS
) -> str | None:
    """How a column follows from its neighbours, among which more may be derived."""
    if len(column.numbers) < _rows_needed(column, others, least_rows):
        return None
    for start in range(min(3, len(others))):
        for end in range(len(others), max(len(others) - MAX_DERIVED_COLUMNS, start + 1), -1):
            inputs = others[start:end]
            if what := _statistic(column, inputs, _FIRST_ROWS) and _statistic(column, inputs):
                is_chance = what != "total" and _agrees_by_chance(column, inputs)
                return None if is_chance else f"each row's {what}"
    near = others[-MAX_DERIVED_COLUMNS:] if len(column.numbers) >= MIN_DECISIVE_ROWS else ()
    return next(filter(None, (_made_from(column, other) for other in near)), None)


def follows_from_counts(column: TypedColumn, counts: TypedColumn, faces: TypedColumn) -> str | None:
    """How a column was worked out from the counts of a tally, if it was."""
    lines = zip(column.cells, counts.cells, faces.cells, strict=True)
    rows: list[Any] = [line for line in lines if set(map(type, line)) == {float}]
    total = sum(count for _, count, _ in rows)
    if len(rows) < 3 or not total or (column.cells == counts.cells and total != 100):
        return None
    figures, numbers, marks = zip(*rows, strict=True)
    for name, (values, slack) in _formulas(numbers, marks, rounding_of(figures)).items():
        if all(agrees(a, b, slack) for a, b in zip(figures, values, strict=True)):
            return name
    return None


def _formulas(counts: Numbers, faces: Numbers, slack: float) -> dict[str, tuple[Numbers, float]]:
    """What may stand beside counts, and how far rounding may have moved it."""
    total = sum(counts)
    expected, in_order = total / len(counts), sorted(zip(faces, counts, strict=True))
    up_to = dict(zip(sorted(faces), accumulate(count for _, count in in_order), strict=True))
    return {
        _PERCENTAGE: ([100 * count / total for count in counts], slack or 0.5),
        _SHARE: ([count / total for count in counts], slack),
        "the running total": (list(accumulate(counts)), 0.0),
        "the total up to each face": ([up_to[face] for face in faces], 0.0),
        "the count less the expected": ([count - expected for count in counts], slack),
        "the face times its count": ([a * b for a, b in zip(counts, faces, strict=True)], 0.0),
        EXPECTED: ([expected] * len(counts), slack),
    }


def _rows_needed(column: TypedColumn, others: Sequence[TypedColumn], otherwise: int) -> int:
    """Few rows are proof enough under a heading such as Total, or if they are unlike the data."""
    if statistics_named(column.heading) and column.index > others[0].index:
        return 1
    largest = max(max(other.seen, default=0) for other in others)
    is_unlike = any(number % 1 or number > 2 * largest for number in column.seen)
    return min(2, otherwise) if is_unlike else otherwise


def _statistic(
    column: TypedColumn, inputs: Sequence[TypedColumn], rows: int = _SAMPLED_ROWS
) -> str | None:
    lines = zip(*(each.cells[:rows] for each in inputs), strict=True)
    return statistic_of(column.cells[:rows], lines)


def _agrees_by_chance(column: TypedColumn, inputs: Sequence[TypedColumn]) -> bool:
    """A d20 is the greatest beside a coin, and a die stuck on 6 is the greatest anywhere."""
    if statistics_named(column.heading) and len(column.numbers) >= MIN_DECISIVE_ROWS:
        return False
    return len(column.seen) == 1 or any(each.cells == column.cells for each in inputs)


def _made_from(column: TypedColumn, other: TypedColumn) -> str | None:
    pairs = list(zip(column.cells[:_SAMPLED_ROWS], other.cells, strict=False))
    is_decided = len(set(pairs)) == len({b for _, b in pairs}) < len(pairs) / 2
    if is_decided and set(column.seen) == {0, 1}:
        return f"a flag that follows from {other.name}"
    gaps = {a - b if type(a) is float and type(b) is float else 0 for a, b in pairs}
    is_shifted = len(gaps) == 1 and min(gaps) > 0 and len(column.seen) > 2
    return f"{other.name} plus {min(gaps):g}" if is_shifted else None
