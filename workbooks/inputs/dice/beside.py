"""A small table beside the rolls that only repeats them: their tally, or their mean."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from ludosheet.workbooks.inputs.cells import Entry, could_be_data
from ludosheet.workbooks.inputs.columns import is_word
from ludosheet.workbooks.inputs.derived import counts_up, statistic_of
from ludosheet.workbooks.inputs.dice.reading import ReadDie
from ludosheet.workbooks.inputs.finder import columns_of, framed
from ludosheet.workbooks.inputs.table import UserTable

_MAX_ROWS, _MAX_COLUMNS, _MAX_FIGURES, _MAX_ROLLS = 120, 120, 60, 10**7


def summary_of(table: UserTable, dice: Sequence[ReadDie]) -> str | None:
    """What the table is of these dice, if all that it says follows from them."""
    if len(table.rows) > _MAX_ROWS or table.width > _MAX_COLUMNS:
        return None
    tallies = [each.seen for each in dice]
    tallies += [sum(tallies, Counter())] * (len(dice) > 1)
    rows = [[row.at(column) for column in range(table.width)] for row in table.rows]
    if _is_tally_of(rows, tallies) or _is_tally_of(list(zip(*rows, strict=True)), tallies):
        return "the tally of the rolls"
    groups = [list(tally.elements()) for tally in tallies if tally.total() < _MAX_ROLLS]
    sizes = {each.die.faces for each in dice}
    return "figures that follow from the rolls" if _are_figures_of(rows, groups, sizes) else None


def _are_figures_of(rows: list[list[Entry]], groups: list[list[float]], sizes: set[int]) -> bool:
    """Whether each is a die's size or a statistic. Many figures need a label in each row."""
    figures = [cell for row in rows for cell in row if could_be_data(cell)]
    labelled = [any(map(is_word, row)) for row in rows]
    most = _MAX_FIGURES if all(labelled) else min(2 * len(groups), _MAX_FIGURES)
    follow = (f in sizes or any(statistic_of([f], [group]) for group in groups) for f in figures)
    return any(labelled) and len(figures) <= most and all(follow)


def cut_at_short_columns(table: UserTable) -> tuple[UserTable, UserTable] | None:
    """With no empty column between them, a summary shows by its labels, and by ending early."""
    if table.width > _MAX_COLUMNS or len(table.rows) < 9:
        return None
    tail = table.rows[min(len(table.rows) * 3 // 4, _MAX_ROWS) :]
    end = max(len(row.cells) for row in tail)
    start = next(j for j in range(end) if any(row.at(j) is not None for row in tail))
    if table.width - end > 1:
        main, side = columns_of(table, 0, end), columns_of(table, end, None)
    elif start > 1:
        main, side = columns_of(table, start, None), columns_of(table, 0, start)
    else:
        return None
    side = framed(side)
    is_a_summary = len(side.rows) < len(main.rows) and _is_labelled(side, is_on_the_left=start > 1)
    return (main, side) if is_a_summary else None


def _is_labelled(side: UserTable, is_on_the_left: bool) -> bool:
    """By four faces or more or, if it is on the right, by words."""
    numbers = [label for row in side.rows[1:] if type(label := row.cells[0]) is float]
    if not numbers:
        return not is_on_the_left
    return len(numbers) > 3 and counts_up([number - numbers[0] for number in numbers])


def _is_tally_of(rows: Sequence[Sequence[Entry]], tallies: Sequence[Counter[Any]]) -> bool:
    """Whether one column has faces, another their counts, and no other could be a further die."""
    columns = list(zip(*rows, strict=True))
    for faces in columns[:2]:
        at = [index for index, face in enumerate(faces) if type(face) is float]
        others = [[column[i] or 0.0 for i in at] for column in columns if column is not faces]
        counts = [[tally[faces[i]] for i in at] for tally in tallies]
        if len(at) > 1 and any(other in counts for other in others):
            return not any(_may_be_counts(other, counts) for other in others)
    return False


def _may_be_counts(column: Sequence[Entry], known: Sequence[Sequence[int]]) -> bool:
    numbers = [cell for cell in column if type(cell) is float and cell >= 0 and cell % 1 == 0]
    if column in known or len(numbers) < len(column) or len(set(numbers)) == 1:
        return False
    return abs(sum(numbers) - 100) > len(numbers) / 2 and numbers != sorted(numbers)
