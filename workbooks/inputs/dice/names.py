"""Which die each row is of. Dates, days and sessions say when, and never which die."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise

from ludosheet.udfs.cells import shown
from ludosheet.workbooks.inputs.cells import Entry, Row, Unreadable
from ludosheet.workbooks.inputs.columns import numbers_in
from ludosheet.workbooks.inputs.dice.faces import faces_in_names
from ludosheet.workbooks.inputs.dice.roles import Role, meaning_in
from ludosheet.workbooks.inputs.dice.table import Columns, DiceColumn, DiceTable
from ludosheet.workbooks.questions.dice import MAX_DICE

UNNAMED = "Die"
NAMES = ("name", "nome")  # of dice, or of people
SETS = ("set", "sets", "batch", "lote")
MAX_UNHEADED_NAMES, FEW_ROLLS = 12, 20
_SAMPLED_ROWS, _MIN_PUPILS = 20_000, 5
# A further column splits the dice only if that leaves each a few rows, or each of very many more.
_MIN_ROWS_A_DIE, MANY_DICE = 3, 50


def naming_columns(table: DiceTable, others: Columns, data: Columns) -> Columns:
    """Those of `others` that say which die a row's `data` is of, from left to right."""
    names = [table.sections] if table.sections else []
    if table.by:
        return names + [column for column in table.columns if column.index in table.by]
    if table.choices.layout == "list":
        return []
    for column in _candidates(others, data):
        if _tells_dice_apart(column, names):
            names.append(column)
    return sorted(names, key=lambda column: column.index)


def by_die(table: DiceTable, names: Columns) -> dict[str, list[Row]]:
    """The rows of each die. A blank name continues the one above, as merged cells do."""
    if not names:
        return {"": table.rows}
    dice: dict[str, list[Row]] = {}
    rows_of: dict[tuple[Entry, ...], list[Row]] = {}
    spellings: dict[str, str] = {}
    for row, cells in zip(table.rows, zip(*map(filled_down, names), strict=True), strict=True):
        if cells not in rows_of:
            for column, cell in zip(names, cells, strict=True):
                if isinstance(cell, Unreadable):
                    table.source.require_readable(row, column.index)
            name = " ".join(filter(None, map(_name_part, names, cells))) or UNNAMED
            rows_of[cells] = dice.setdefault(spellings.setdefault(name.casefold(), name), [])
        rows_of[cells].append(row)
    return dice


def are_pupils(table: DiceTable, names: Columns, rolls: Columns, others: Columns) -> bool:
    """Whether the names are those of a class, whose pupils each rolled the same dice once."""
    if not names or table.by or table.sections or table.choices.layout:
        return False
    if not _MIN_PUPILS <= len(table.rows) <= _SAMPLED_ROWS or _say_they_are_dice(names, others):
        return False
    dice = list(by_die(table, names))
    return len(dice) == len(table.rows) and not any(faces_in_names(dice)) and _one_roll_each(rolls)


def sides_of(row: Row, columns: Iterable[DiceColumn]) -> int | None:
    """The faces of a row's die, if a column gives them."""
    cells = (row.at(column.index) for column in columns if column.role is Role.SIDES)
    return next((int(c) for c in cells if type(c) is float and c >= 2 and c.is_integer()), None)


def count_groups(columns: Columns) -> int:
    groups = set(zip(*map(filled_down, columns), strict=True))
    return len({tuple(str(cell).casefold() for cell in group) for group in groups}) or 1


def follows_from_the_roll(column: DiceColumn, data: Columns) -> bool:
    """Whether the roll decides the label, as with "hit" and "miss"."""
    if len(data) != 1:
        return False
    labels = defaultdict(set)
    for label, roll in zip(column.cells[:_SAMPLED_ROWS], data[0].cells, strict=False):
        labels[roll].add(label)
    repeats = min(len(column.cells), _SAMPLED_ROWS) - len(labels)
    return repeats >= 10 and len(set(column.words)) > 1 and max(map(len, labels.values())) == 1


def filled_down(column: DiceColumn) -> list[Entry]:
    cells = column.cells[:]
    for index in range(1, len(cells)) if None in cells else ():
        cells[index] = cells[index - 1] if cells[index] is None else cells[index]
    return cells


def tells_when(column: DiceColumn) -> bool:
    if not column.is_text:
        return column.meaning.tells_when and not column.meaning.is_numbered
    labels = map(meaning_in, set(column.words))
    are_sessions = all(label.tells_when and label.is_numbered for label in labels)
    return column.holds_dates or column.meaning.tells_when or are_sessions


def _candidates(others: Columns, data: Columns) -> Columns:
    """The likeliest first."""
    found = [c for role in (Role.DIE, Role.SIDES) for c in others if c.role is role]
    if found and _holds_sizes(found[0]):  # then even "Set 1" is a set of dice, and no sample
        found += [column for column in others if column.meaning.stem in ("set", "sets")]
    for column in others:
        if column not in found and _holds_names(column, data, is_alone=not found):
            found.append(column)
    return found


def _holds_sizes(column: DiceColumn) -> bool:
    sizes = column.seen if column.role is Role.SIDES else faces_in_names([*set(column.words)])
    return all(sizes) and len(set(sizes)) > 2


def _tells_dice_apart(column: DiceColumn, names: Columns) -> bool:
    if not names and column.role is not Role.SIDES:
        return True
    dice, rows = count_groups([*names, column]), len(column.cells)
    is_headed = column.role is Role.DIE or column.meaning.stem in SETS
    is_affordable = dice <= MANY_DICE or is_headed or dice <= min(MAX_DICE, rows / FEW_ROLLS)
    is_worth_it = column.role is Role.SIDES or (is_affordable and dice * _MIN_ROWS_A_DIE <= rows)
    return is_worth_it and dice > count_groups(names)


def _say_they_are_dice(names: Columns, others: Columns) -> bool:
    has_sides = any(column.role is Role.SIDES for column in others)
    return has_sides or any(c.role is Role.DIE and c.meaning.stem not in NAMES for c in names)


def _one_roll_each(rolls: Columns) -> bool:
    if any(len(numbers_in(cell) or ()) > 1 for column in rolls for cell in column.sample):
        return False
    stems = {column.meaning.stem for column in rolls}
    are_dice = len(stems) == len(rolls) or rolls[0].meaning.stem_role is Role.DIE
    return len(rolls) == 1 or (are_dice and "" not in stems)


def _name_part(column: DiceColumn, cell: Entry) -> str:
    if not isinstance(cell, float):
        return (cell or "").rstrip(":. ")
    if column.role is Role.SIDES:
        return f"d{shown(cell)}"
    is_a_die = column.role is Role.DIE or not column.heading
    return f"{UNNAMED if is_a_die else column.heading} {shown(cell)}"


def _holds_names(column: DiceColumn, data: Columns, is_alone: bool) -> bool:
    """Labels such as "Sample 3", a new one on each of many rows, or "hit", do not name dice."""
    is_free = column.role is None or column.meaning.stem in SETS
    if not (is_free and column.is_text) or column.cells[0] is None or tells_when(column):
        return False
    labels = set(column.words)
    if len(labels) == len(column.words) == len(column.cells) > MAX_UNHEADED_NAMES:
        return False
    if all(faces_in_names(list(labels))):
        return True
    if data and column.index > data[0].index and _holds_remarks(column, is_alone):
        return False
    return _is_a_name(column.words[0], len(labels)) and not follows_from_the_roll(column, data)


def _holds_remarks(column: DiceColumn, is_alone: bool) -> bool:
    """Right of the rolls, a second column of names must come in long runs."""
    changes = sum(above != cell for above, cell in pairwise(column.cells))
    comes_in_runs = changes < 2 * len(set(column.words)) < len(column.cells) / 10
    return column.is_sparse or not (is_alone or comes_in_runs)


def _is_a_name(label: str, labels: int) -> bool:
    meaning = meaning_in(label)
    is_one_of_several = labels > 1 and not meaning.is_numbered
    return bool(meaning.stem) and (meaning.stem_role in (None, Role.DIE) or is_one_of_several)
