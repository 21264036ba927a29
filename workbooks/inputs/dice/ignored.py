"""Which columns hold no rolls. One that could is ignored only on evidence: see `_RULES`."""

import re
from collections.abc import Callable, Iterator
from itertools import groupby, pairwise

from ludosheet.udfs.functions.dice import MAX_FACES
from ludosheet.workbooks.inputs.derived import counts_up, statistics_named
from ludosheet.workbooks.inputs.dice.faces import USUAL_FACES, likely_faces
from ludosheet.workbooks.inputs.dice.roles import Role, meaning_in
from ludosheet.workbooks.inputs.dice.sums import roll_in
from ludosheet.workbooks.inputs.dice.table import Columns, DiceColumn, DiceTable
from ludosheet.workbooks.inputs.ledger import NOT_CHOSEN
from ludosheet.workbooks.inputs.trim.columns import (
    MAX_DERIVED_COLUMNS,
    MIN_DECISIVE_ROWS,
    derived_column,
)

TEXT, NUMBERING, IN_ORDER = "text", "numbering", "in order, like numbering"
BY_HEADING, BESIDE_A_SERIES = "by its heading", "beside the numbered rolls"
_NOT_ROLLS = (Role.IGNORED, Role.DERIVED, Role.SAMPLE, Role.NUMBERING, Role.DIE, Role.SIDES)
_ROLLS_IF_ALONE = (Role.NUMBERING, Role.DIE, Role.SIDES)
_DOUBTFUL_ROLL = re.compile(r"[~(]?[0-9]+ ?[?*!]+|~[0-9]+")
_SAMPLED_ROWS = 2000
# Fewer rolls could be in order by chance.
_MIN_SORTED_ROWS = 15
# Numbering that starts again every five rows rises by one in four steps out of five.
_SHARE_OF_STEPS_BY_ONE = 0.79

Reasons = Iterator[tuple[DiceColumn, str]]
Rule = Callable[[DiceTable, Columns], Reasons]


def ignored_columns(table: DiceTable) -> dict[DiceColumn, str]:
    """Each with its reason. A rule sees only the columns that those before it have left."""
    ignored: dict[DiceColumn, str] = {}
    for rule in _RULES_FOR_CHOSEN if table.chosen else _RULES:
        if left := [column for column in table.columns if column not in ignored]:
            ignored.update(rule(table, left))
    return ignored


def by_ones(numbers: list[float]) -> bool:
    steps = _steps(numbers)
    return max(steps.count(1), steps.count(-1)) >= _SHARE_OF_STEPS_BY_ONE * len(steps)


def is_dotted(table: DiceTable, column: DiceColumn) -> bool:
    """Whether it reads "1.", "2.", "3.", and the next column has no such stops."""
    marks = [table.source.written(row, column.index) for row in table.rows[:50]]
    following = table.source.written(table.rows[0], column.index + 1)
    return all(mark.endswith(".") for mark in marks if mark) and not following.endswith(".")


def _named_by_option(table: DiceTable, columns: Columns) -> Reasons:
    return ((column, "it names the dice") for column in columns if column.index in table.by)


def _not_chosen(table: DiceTable, columns: Columns) -> Reasons:
    return ((column, NOT_CHOSEN) for column in columns if not table.is_chosen(column))


def _naming(table: DiceTable, columns: Columns) -> Reasons:
    naming = [column for column in columns if column.role in (Role.DIE, Role.SIDES)]
    return ((column, BY_HEADING) for column in naming if naming != columns)


def _text(table: DiceTable, columns: Columns) -> Reasons:
    for column in columns:
        if column.is_text and not _holds_slips(table, column):
            yield column, "dates" if column.holds_dates else TEXT


def _holds_slips(table: DiceTable, column: DiceColumn) -> bool:
    """A word at the end of one long line is a slip, to be reported, and no column of notes."""
    if column.index > 0 and not table.header:
        follows_a_roll = type(table.rows[0].at(column.index - 1)) is float
        is_among_rolls = follows_a_roll and 1 < column.index < table.width - 1
        if column.is_sparse or (is_among_rolls and len(table.rows) < 3):
            return True
    is_mixed = 4 * len(column.numbers) > column.filled and column.index > 0
    are_doubtful = all(map(_DOUBTFUL_ROLL.fullmatch, column.words))
    may_be_rolls = are_doubtful or (is_mixed and not column.holds_dates)
    return may_be_rolls and column.role in (None, Role.ROLL)


def _serial_numbers(table: DiceTable, columns: Columns) -> Reasons:
    for column in columns:
        if len(numbers := column.numbers) > 1 and min(numbers) > max(MAX_FACES, max(numbers) / 1.1):
            yield column, "dates or serial numbers"


def _numbering(table: DiceTable, columns: Columns) -> Reasons:
    for column in columns:
        is_first = column is columns[0] and len(columns) > 1
        is_numbering = _steps_along(column.numbers) or (is_first and _numbers_rows(table, column))
        is_a_die = _is_in_a_series(column, columns) and not counts_up(column.numbers)
        if is_numbering and not (_is_a_numbered_roll(column) or is_a_die):
            yield column, NUMBERING


def _steps_along(numbers: list[float]) -> bool:
    """Whether they only rise or only fall, or run in steps of one but for gaps and new starts."""
    if len(steps := _steps(numbers)) < 7:
        return False
    # A made-up 1, 2, … 6, 1, 2, … goes round.
    goes_on = by_ones(numbers) and 3 * len(set(numbers)) > len(numbers)
    return min(steps) > 0 or max(steps) < 0 or goes_on


def _numbers_rows(table: DiceTable, first: DiceColumn) -> bool:
    """In a short file, a column of rolls can read 1, 2, 3 by chance."""
    if is_dotted(table, first) or _starts_again_for_each_name(table, first):
        return True
    rows = len(table.rows)
    may_be_a_die = (first.heading and first.role is None) or table.choices.layout == "list"
    is_counting = len(first.numbers) == rows and counts_up(first.numbers)
    return is_counting and not first.meaning.is_numbered and (rows >= 6 or not may_be_a_die)


def _starts_again_for_each_name(table: DiceTable, column: DiceColumn) -> bool:
    names = table.columns[0]
    if table.header or len(table.rows) <= 3 or not names.is_text:
        return False
    dice = groupby(zip(names.cells, column.cells, strict=True), key=lambda pair: pair[0])
    return all(counts_up([number for _, number in die]) for _, die in dice)


def _sides(table: DiceTable, columns: Columns) -> Reasons:
    """A column of 6s and 20s, beside rolls that never pass them, says which die was rolled."""
    if len(columns) != 2 or len(table.rows) < 2 * MIN_DECISIVE_ROWS:
        return
    for column, other in (columns, columns[::-1]):
        pairs = zip(column.cells, other.cells, strict=True)
        are_sizes = len(column.seen) > 1 and set(column.seen) <= set(USUAL_FACES[2:])
        fit = (type(a) is float and type(b) is float and b <= a for a, b in pairs)
        if column.role is None and are_sizes and all(fit):
            column.meaning = meaning_in("sides")
            yield column, "the dice's sides"


def _derived(table: DiceTable, columns: Columns) -> Reasons:
    """Those at either end that follow, row by row, from the columns beside them."""
    left = [c for c in columns if c.role not in (Role.SAMPLE, Role.NUMBERING, Role.DIE)]
    for _ in range(min(MAX_DERIVED_COLUMNS, len(left) - 1)):
        if why := derived_column(left[-1], left[:-1]):
            yield left.pop(), why
        elif why := derived_column(left[0], left[1:]):
            yield left.pop(0), why
        else:
            return


def _impossible(table: DiceTable, columns: Columns) -> Reasons:
    found = {c: why for c in columns if not roll_in(c.heading) and (why := c.impossible())}
    if len(found) < len(columns) and not table.choices.roll:
        yield from found.items()


def _beside_a_series(table: DiceTable, columns: Columns) -> Reasons:
    """Beside "r1, r2, r3", no other column is a roll."""
    others = [column for column in columns if not _is_a_numbered_roll(column)]
    for column in others if len(columns) - len(others) > 1 else ():
        yield column, BY_HEADING if column.role else BESIDE_A_SERIES


def _by_heading(table: DiceTable, columns: Columns) -> Reasons:
    kept = [column for column in columns if column.role not in _NOT_ROLLS] or _last_resort(columns)
    return ((column, BY_HEADING) for column in columns if column not in kept)


def _last_resort(columns: Columns) -> Columns:
    """If all headings name something else, the last "die", "number" or "total" holds the rolls."""
    alone = [column for column in columns if column.role in _ROLLS_IF_ALONE]
    alone = [column for column in alone if not counts_up(column.numbers)] or alone
    return (alone or [c for c in columns if "total" in statistics_named(c.heading)])[-1:]


def _in_order(table: DiceTable, columns: Columns) -> Reasons:
    """Rolls may have been sorted, but a column that alone is in order counts samples or rolls."""
    orderly = [column for column in columns if _is_orderly(table, column, columns)]
    if others := [column for column in columns if column not in orderly]:
        yield from ((each, IN_ORDER) for each in orderly if not _is_a_sorted_die(each, others))


def _is_orderly(table: DiceTable, column: DiceColumn, columns: Columns) -> bool:
    rows = len(column.numbers)
    if rows >= _MIN_SORTED_ROWS:
        are_named = all(each.heading and each.role is None for each in columns)
        return column.is_sorted or (by_ones(column.numbers) and not are_named)
    if column.meaning.tells_when and not column.meaning.is_numbered:
        return column.is_sorted
    return column is columns[0] and not table.header and _only_first_is_sorted(columns)


def _only_first_is_sorted(columns: Columns) -> bool:
    first = columns[0]
    is_sorted = len(columns) <= 5 and len(first.numbers) >= MIN_DECISIVE_ROWS and first.is_sorted
    return is_sorted and all(each.numbers != sorted(each.numbers) for each in columns[1:])


def _is_a_sorted_die(column: DiceColumn, others: Columns) -> bool:
    """Rows sorted by a die show its faces, each about as often as chance has it. Sessions and
    samples are numbered up to any number, and are mostly of one length."""
    if not column.is_sorted or column.meaning.tells_when:
        return False
    if _is_in_a_series(column, [column, *others]):
        return True
    faces, lengths = max(column.seen), list(column.seen.values())
    is_like_the_others = all(
        bool(other.heading) == bool(column.heading) and other.role is None for other in others
    ) and any(other.seen and likely_faces(other.seen) == faces for other in others)
    is_uneven = len(lengths) > 2 and max(lengths[:-1]) - min(lengths[:-1]) > 1
    return is_like_the_others and is_uneven and min(column.seen) >= 1


def _is_in_a_series(column: DiceColumn, columns: Columns) -> bool:
    """As "dice_1" is, beside "dice_2"."""
    is_numbered = column.meaning.is_numbered and bool(column.meaning.stem)
    return is_numbered and any(c.meaning == column.meaning and c is not column for c in columns)


def _is_a_numbered_roll(column: DiceColumn) -> bool:
    return column.meaning.is_numbered and column.meaning.stem_role is Role.ROLL


def _steps(numbers: list[float]) -> list[float]:
    return [after - before for before, after in pairwise(numbers[:_SAMPLED_ROWS])]


_RULES_FOR_CHOSEN: list[Rule] = [_not_chosen, _named_by_option, _text, _naming]
_RULES: list[Rule] = [
    _named_by_option,
    _text,
    _serial_numbers,
    _numbering,
    _sides,
    _derived,
    _impossible,
    _beside_a_series,
    _by_heading,
    _in_order,
    _derived,  # again, since a column that has now gone may have stood at the end
]
