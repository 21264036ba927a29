"""The layouts with only the pity of each hit, which is what a player can type from memory."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from ludosheet.core.errors import BadValue
from ludosheet.udfs.cells import shown
from ludosheet.workbooks.inputs.cells import Row
from ludosheet.workbooks.inputs.columns import Column
from ludosheet.workbooks.inputs.headings import meanings_of
from ludosheet.workbooks.inputs.history.games import GENSHIN, PityPool, pool_named
from ludosheet.workbooks.inputs.history.pools import pools_of
from ludosheet.workbooks.inputs.history.pulls import Log, Pull, is_rarity, rarity_of
from ludosheet.workbooks.inputs.history.tables import PullTable, field_of, why_not
from ludosheet.workbooks.inputs.layouts import Layout, Need
from ludosheet.workbooks.inputs.listing import Fields
from ludosheet.workbooks.inputs.trim.lists import without_summaries

_NOW = {"now": "current currently now since pity last atual agora 当前 已垫"}
# With no heading, smaller numbers are rarities, and larger ones years or ids.
_HIGHEST_RARITY, _MAX_UNHEADED, _MAX_PITY = 9, 1000, 100_000
_READ_AS_PITIES = "Each number was read as the pity at which a pull of the top rarity came."


def _look_like_pities(numbers: Sequence[float]) -> bool:
    large = sum(number > _HIGHEST_RARITY for number in numbers)
    return 2 * large >= len(numbers) > 0 and max(numbers) < _MAX_UNHEADED


def _pities(table: PullTable) -> Column | None:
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
    """A pity that counts up from line to line belongs to a list of every pull."""
    pities, rarities = _pities(table), table.column("rarity")
    assert pities
    texts = {table.table.text(row, rarities.index) for row in table.rows if rarities}
    found = {rarity_of(text) for text in texts if is_rarity(text)}
    tops = [rarity_of(table.given.top)] if table.given.top else ["5", "6", "S", "SSR"]
    steps = [abs(a - b) <= 1 for a, b in pairwise(pities.numbers)]
    may_be_chance = len(steps) < (3 if min(pities.numbers, default=0) < 20 else 9)
    counts_up = 3 * sum(steps) > 2 * len(steps) and not may_be_chance
    return any(found <= {top} for top in tops) and not counts_up


def _read_column(table: PullTable) -> list[Log]:
    pities = _pities(table)
    assert pities
    table.take(_labels(table) | {"pity": pities.index}, why_not)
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
    numbers = [column.numbers for column in table.columns if column.numbers]
    if len(numbers) < 2 or any(column.words for column in table.columns[1:]):
        return False
    if len(table.rows) == 1:
        return _look_like_pities([each[0] for each in numbers])
    labels = table.columns[0].words
    is_labelled = all(pool_named(label, GENSHIN) for label in labels) if labels else numbers[2:]
    return bool(is_labelled) and all(max(each) > _HIGHEST_RARITY for each in numbers if each[1:])


def _read_lines(table: PullTable) -> list[Log]:
    labels, pulls = [], []
    for row in table.rows:
        label = row.cells[0] if isinstance(row.cells[0], str) else ""
        columns = [j for j in range(bool(label), len(row.cells)) if row.at(j) is not None]
        pulls += [Pull(None, pity=_pity_at(table, row, j)) for j in columns]
        labels += [label if pool_named(label, GENSHIN) else ""] * len(columns)
    table.ledger.use(range(table.table.width))
    table.ledger.assume(_READ_AS_PITIES)
    pools = pools_of(labels, pulls, table.given, table.sheet, table.ledger)
    hits = defaultdict[PityPool, list[Pull]](list)
    for label, pull in zip(labels, pulls, strict=True):
        hits[pools[label]].append(pull)
    return [Log(pool, own, hits_only=True) for pool, own in hits.items()]


COLUMN_OF_PITIES = Layout[PullTable, list[Log]](
    "top-rarity pull",
    [Need("a column of pities", _pities), Need("no commoner pulls", _has_only_hits)],
    _read_column,
)
LINES_OF_PITIES = Layout[PullTable, list[Log]](
    "top-rarity pull",
    [
        Need("no header", lambda table: not table.header and not table.chosen),
        Need("several pities a line", _are_lines_of_pities),
    ],
    _read_lines,
)
