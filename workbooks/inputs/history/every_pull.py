"""The layout with a line for every pull."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from ludosheet.core.errors import BadValue
from ludosheet.udfs.cells import shown
from ludosheet.workbooks.inputs.asking import Answer
from ludosheet.workbooks.inputs.cells import Row
from ludosheet.workbooks.inputs.columns import TypedColumn
from ludosheet.workbooks.inputs.history.pulls import (
    LETTERED,
    Log,
    is_rarity,
    rarity_of,
    top_in_zenless,
)
from ludosheet.workbooks.inputs.history.tables import PullTable
from ludosheet.workbooks.inputs.layouts import Layout, Need

_TOP_OF_GAME = dict.fromkeys(("genshin", "starrail", "wuwa", "fgo", "gfl2"), "5")
_TOP_OF_GAME |= dict.fromkeys(("arknights", "endfield", "reverse1999", "alchemystars"), "6")


def _rarities(table: PullTable) -> TypedColumn | None:
    columns = table.chosen or table.columns
    return columns[0] if len(columns) == 1 else table.column("rarity")


def _read(table: PullTable) -> list[Log]:
    rarities = _rarities(table)
    assert rarities
    # In a tracker's sheet the banners are events, and the numbers may start again with each.
    unused = ("other", "banner", "number") if table.pool else ("other",)
    fields = {key: j for key, j in table.known.items() if key not in unused and j != rarities.index}
    table.use(fields | {"rarity": rarities.index})
    _require_rarities(table)
    groups = table.grouped(table.rows)
    if "number" in fields:
        _require_no_jump(table, [[row for row, _ in own] for own in groups.values()])
    logs = table.logs(groups)
    top = rarity_of(table.given.top or "") or _top_rarity(table, logs)
    return [replace(log, top=top) for log in logs]


EVERY_PULL = Layout[PullTable, list[Log]]("pull", [Need("a column of rarities", _rarities)], _read)


def _require_rarities(table: PullTable) -> None:
    for row in table.rows:
        if (written := table.text(row, "rarity")) and not is_rarity(written):
            raise BadValue(
                f"{table.place(row, 'rarity')}: {shown(written)} is not a rarity. Write it like "
                "5, 5★ or SSR, or leave the line out with --range."
            )


def _require_no_jump(table: PullTable, groups: list[list[Row]]) -> None:
    """Pulls may be numbered through the file or through each banner, and start again at 1."""

    def number(row: Row) -> float:
        return table.table.count(row, table.fields["number"])

    def jumps(rows: list[Row]) -> Iterator[Row]:
        numbers = list(map(number, rows))
        restarts, steps = numbers.count(1) > 1, zip(rows[1:], pairwise(numbers), strict=True)
        return (row for row, (a, b) in steps if abs(a - b) != 1 and not (restarts and 1 in (a, b)))

    if any(jumps(table.rows)) and any(jumps(sorted(table.rows, key=number))):
        for rows in groups:
            if row := next(jumps(rows), None):
                raise table.lacks_pulls(row, "number", "the pulls' numbers jump here")


def _top_rarity(table: PullTable, logs: list[Log]) -> str:
    found = Counter(pull.rarity for log in logs for pull in log.pulls)
    highest = max(filter(None, found), key=_rank, default="5")
    games = {log.pool.preset.partition("-")[0] for log in logs if log.pool.preset}
    if games == {"zenless"}:
        return top_in_zenless(found)
    usual = _TOP_OF_GAME.get(min(games)) if len(games) == 1 else "5" if table.pool else None
    if usual and highest.isdigit() and highest <= usual:
        return usual
    sentence = f"The top rarity was taken to be {highest}, the highest there."
    table.ledger.assume(sentence, Answer("it is another", "--top"))
    return highest


def _rank(rarity: str) -> int:
    return LETTERED.index(rarity) if rarity in LETTERED else int(rarity)
