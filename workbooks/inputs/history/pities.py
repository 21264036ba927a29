"""The layouts with only the pity of each hit, which is what a player can type from memory."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from ludosheet.core.errors import BadValue
from ludosheet.udfs.cells import shown
from ludosheet.workbooks.inputs.cells import Row
from ludosheet.workbooks.inputs.columns import TypedColumn
from ludosheet.workbooks.inputs.formats import UserFile
from ludosheet.workbooks.inputs.headings import meanings_of
from ludosheet.workbooks.inputs.history.games import GENSHIN, PityPool, pool_named
from ludosheet.workbooks.inputs.history.pools import pools_of
from ludosheet.workbooks.inputs.history.pulls import Log, Pull, is_rarity, rarity_of
from ludosheet.workbooks.inputs.history.tables import PullTable, field_of
from ludosheet.workbooks.inputs.layouts import Layout, Need
from ludosheet.workbooks.inputs.listing import Fields
from ludosheet.workbooks.inputs.trim.lists import without_summaries

_NOW = {"now": "current currently now since pity last atual agora 当前 已垫"}
# With no heading, smaller numbers are rarities, and larger ones years or ids.
_HIGHEST_RARITY, _MAX_UNHEADED, _MAX_PITY = 9, 1000, 100_000
_READ_AS_PITIES = "Each number was read as the pity at which a pull of the top rarity came."
_NAME_AND_PITY = re.compile(r"([^\W\d][^\t\n,;:()\[\]]{0,40})[(\[]([0-9]{1,3})[)\]][\s,;.]*")
_MAX_TYPED_LENGTH = 20_000


def named_pities_as_table(file: UserFile) -> UserFile:
    """Trackers show, and players type, "Diluc (76), Furina (12)"."""
    text = "" if file.is_spreadsheet else file.text().strip()
    if not 0 < len(text) < _MAX_TYPED_LENGTH or _NAME_AND_PITY.sub("", text):
        return file
    return file.with_text(_NAME_AND_PITY.sub(r"\1\t\2\n", text))


def _look_like_pities(numbers: Sequence[float]) -> bool:
    large = sum(number > _HIGHEST_RARITY for number in numbers)
    return 2 * large >= len(numbers) > 0 and max(numbers) < _MAX_UNHEADED


def _pities(table: PullTable) -> TypedColumn | None:
    """Under its heading, or else the only column that could be it."""
    found = [
        column
        for column in table.chosen or table.columns
        if _look_like_pities(column.numbers)
        and not (column.is_empty or column.is_text or column.is_counting)
        and field_of(column) in (None, "number")
        and not ("rarity" in table.known and field_of(column))
    ]
    return table.column("pity") or (found[0] if len(found) == 1 else None)


def _has_only_hits(table: PullTable) -> bool:
    pities, rarities = _pities(table), table.column("rarity")
    assert pities
    texts = {table.table.text(row, rarities.index) for row in table.rows if rarities}
    found = {rarity_of(text) for text in texts if is_rarity(text)}
    tops = [rarity_of(table.given.top)] if table.given.top else ["5", "6", "S", "SSR"]
    return any(found <= {top} for top in tops) and not _count_pulls(pities.numbers)


def _count_pulls(pities: Sequence[float]) -> bool:
    """A pity that goes up by one from line to line belongs to a list of every pull."""
    steps = [abs(a - b) <= 1 for a, b in pairwise(pities)]
    may_be_chance = len(steps) < (3 if min(pities, default=0) < 20 else 9)
    return 3 * sum(steps) > 2 * len(steps) and not may_be_chance


def _read_column(table: PullTable) -> list[Log]:
    pities = _pities(table)
    assert pities
    table.use(_labels(table) | {"pity": pities.index})
    rows = without_summaries(table, table.rows, "name", "pity", lambda _: True)
    for row in rows:
        _pity_at(table, row, pities.index, least=not _is_now(table.text(row, "name")))
    table.ledger.assume(_READ_AS_PITIES)
    return [
        replace(
            log,
            pulls=[pull for pull in log.pulls if not _is_now(pull.name)],
            hits_only=True,
            pity_now=next((pull.pity for pull in log.pulls if _is_now(pull.name)), None),
        )
        for log in table.logs(table.grouped(rows), order_matters=bool(table.given.standard))
    ]


def _labels(table: PullTable) -> Fields:
    """A column of words under any heading has the names."""
    fields = {k: j for k, j in table.known.items() if k in ("account", "banner", "time", "name")}
    worded = [each for each in table.columns if each.is_text and each.index not in fields.values()]
    return ({"name": worded[0].index} if worded else {}) | fields


def _is_now(name: str) -> bool:
    return bool(meanings_of(name, _NOW, strict=True))


def _pity_at(table: PullTable, row: Row, column: int, least: int = 1) -> int:
    pity = table.table.number(row, column)
    if not (pity.is_integer() and least <= pity <= _MAX_PITY):
        raise BadValue(
            f"{table.table.place(row, column)}: {shown(pity)} is not a pity. Give the number of "
            "pulls that each one took, such as 76."
        )
    return int(pity)


def _are_lines_of_pities(table: PullTable) -> bool:
    """Several lines may be a table, with numbering, rarities, or names and running totals."""
    numbers = [each.numbers for each in table.columns if each.numbers]
    labels = table.columns[0].words
    if len(numbers) < 2 or any(column.words for column in table.columns[1:]):
        return False
    if len(table.rows) == 1:
        return _HIGHEST_RARITY < max(numbers)[0] < _MAX_UNHEADED
    is_list = all(map(_names_a_banner, labels)) if labels else len(numbers) > 2
    return is_list and all(max(each) > _HIGHEST_RARITY for each in numbers if each[1:])


def _are_columns_of_pities(table: PullTable) -> bool:
    return len(table.columns) > 1 and all(
        _names_a_banner(column.heading) and not column.words for column in table.columns
    )


def _names_a_banner(label: str) -> bool:
    return pool_named(label, GENSHIN) is not None


def _read_every_cell(table: PullTable) -> list[Log]:
    """A pity's banner is named over its column, or at the start of its line."""
    labels, pulls = [], []
    for row in table.rows:
        start = row.cells[0] if isinstance(row.cells[0], str) else ""
        for column in table.columns[bool(start) :]:
            if row.at(column.index) is not None:
                pulls.append(Pull(None, pity=_pity_at(table, row, column.index)))
                labels.append(column.heading or (start if _names_a_banner(start) else ""))
    table.ledger.use(range(table.table.width))
    table.ledger.assume(_READ_AS_PITIES)
    pools = pools_of(labels, pulls, table.given, table.sheet, table.ledger)
    hits = defaultdict[PityPool, list[Pull]](list)
    for label, pull in zip(labels, pulls, strict=True):
        hits[pools[label]].append(pull)
    return [Log(pool, own, hits_only=True) for pool, own in hits.items()]


_ALL = Need[PullTable]("no --columns", lambda table: not table.chosen)
_NO_HEADER = Need[PullTable]("no header", lambda table: not table.header)
_ONLY_HITS = Need[PullTable]("no commoner pulls", _has_only_hits)
_HIT = "top-rarity pull"
PITY_LAYOUTS: list[Layout[PullTable, list[Log]]] = [
    Layout(
        _HIT, [_ALL, _NO_HEADER, Need("several a line", _are_lines_of_pities)], _read_every_cell
    ),
    Layout(_HIT, [_ALL, Need("a column a banner", _are_columns_of_pities)], _read_every_cell),
    Layout(_HIT, [Need("a column of pities", _pities), _ONLY_HITS], _read_column),
]
