"""A dice bot's log, whose throws stand anywhere in its lines: "Ann, 2d20kh1 (~~4~~, 16) + 3"."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from ludosheet.udfs.functions.dice import MAX_FACES
from ludosheet.workbooks.inputs.cells import Row
from ludosheet.workbooks.inputs.dice.found import Rolled, Run
from ludosheet.workbooks.inputs.dice.typed import TypedTable
from ludosheet.workbooks.inputs.ledger import Ledger
from ludosheet.workbooks.inputs.table import UserTable

_DICE = r"[0-9]{1,3}[dD](?:[0-9]{1,4}|%)(?:[a-z!<>=]{1,3}[0-9]{0,3}){0,3}"
_SHOWN = r"[*~_]{0,4}[0-9][0-9*~_!,+> -]{0,999}"  # bold, struck out, exploded, or raised: 1 -> 2
# As in "1d20 (18)", "2d6: [3, 4]" and "[18] 1d20".
THROW = re.compile(
    rf"(?<![\w.])(?P<dice>{_DICE})[:=]? ?[(\[](?P<shown>{_SHOWN})[)\]]"
    rf"|\[(?P<before>{_SHOWN})\] ?(?P<after>{_DICE})"
)
_SAMPLED_LINES, _MIN_LINES, _MAX_COLUMNS = 300, 3, 1000


def holds_throws(table: TypedTable) -> bool:
    """Other talk may stand between the throws, but a remark among plain rolls makes no log."""
    rows = _all_rows(table.source)[:_SAMPLED_LINES]
    return sum(any(_throws(row)) for row in rows) >= max(_MIN_LINES, len(rows) / 10)


def read_throws(table: TypedTable) -> list[Rolled]:
    """A die for each size, and for each name in --by. Dropped dice were rolled too, and count."""
    source = replace(table.source, rows=_all_rows(table.source), title_rows=(), note_rows=())
    table.ledger = ledger = Ledger(source)  # nothing was a title or a summary, after all
    dice: dict[tuple[int, str, bool], list[Row]] = defaultdict(list)
    for row in source.rows:
        who, throws = [source.text(row, column) for column in table.by], list(_throws(row))
        if not throws:
            ledger.leave_out_row(row, "no throw such as 1d20 (18)")
        for column, sides, roll, numbers in throws:
            name = " ".join([*who, roll or f"d{sides}"])
            dice[sides, name, bool(roll)] += [Row(row.line, [None] * column + [n]) for n in numbers]
    used = {len(row.cells) - 1 for rows in dice.values() for row in rows}
    ledger.use([*used, *table.by])
    for column in set(range(source.width)) - used - set(table.by):
        ledger.leave_out_column(column, "no throws")
    return [
        Rolled(name, [Run(rows, sorted(used))], None if is_total else sides)
        for (sides, name, is_total), rows in sorted(dice.items())
    ]


def _throws(row: Row) -> Iterator[tuple[int, int, str, list[float]]]:
    """Each one's column, sides and numbers. One that shows only some dice is a roll's total."""
    for column, cell in enumerate(row.cells[:_MAX_COLUMNS]):
        for found in THROW.finditer(cell) if isinstance(cell, str) else ():
            roll = (found["dice"] or found["after"]).lower().replace("%", "100")
            count, sides = map(int, re.findall("[0-9]+", roll)[:2])
            shown = re.sub(r"->[ *~_]*[0-9]+", "", found["shown"] or found["before"])
            numbers = [float(digits) for digits in re.findall("[0-9]+", shown)]
            is_total = len(numbers) < count
            if 2 <= sides <= MAX_FACES:
                yield column, sides, roll * is_total, [sum(numbers)] if is_total else numbers


def _all_rows(table: UserTable) -> list[Row]:
    return [*table.title_rows, *table.rows, *table.note_rows]
