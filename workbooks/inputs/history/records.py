"""The games' own records of pulls, such as UIGF's: their fields, and each pool's log."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from ludosheet.core.errors import BadValue
from ludosheet.workbooks.inputs.history import games
from ludosheet.workbooks.inputs.history.games import GAMES, PityPool
from ludosheet.workbooks.inputs.history.order import oldest_first
from ludosheet.workbooks.inputs.history.pulls import Log, Pull, rarity_of, top_in_zenless
from ludosheet.workbooks.inputs.listing import Listing
from ludosheet.workbooks.inputs.table import UserTable
from ludosheet.workbooks.questions.account import Account, counted

EXPORT_AGAIN = "Export it again from your tracker."


class Record(NamedTuple):
    """`kind` is the number or the name of the banner's type, and `game` a key of `GAMES`."""

    kind: str
    rarity: str
    id: str
    time: str
    name: str
    item: str
    item_type: str
    account: str
    game: str


class Format(NamedTuple):
    """It is known by its `marks`. `keys` are its names for the fields of a `Record`, in lower case,
    with a dash for one that it lacks."""

    marks: str
    keys: str
    game: str = ""


UIGF = Format("gacha_type", "gacha_type rank_type id time name item_id item_type uid")
FORMATS = [
    UIGF,
    Format("uigf_gacha_type", "uigf_gacha_type rank_type id time name item_id item_type uid"),
    Format("cardpooltype", "cardpooltype qualitylevel - time name resourceid - -", "wuwa"),
    # Star Rail Station's backup, whose uid is the pull's.
    Format("uid id rarity banner type manual", "type rarity uid time - id - -", "hkrpg"),
]


def format_of(keys: Iterable[Any]) -> Format | None:
    known = {str(key).lower() for key in keys}
    return next((each for each in FORMATS if known.issuperset(each.marks.split())), None)


def read_table(table: UserTable, form: Format) -> tuple[list[Log], Account]:
    listing, records = Listing(table, has_header=True), []
    at = {column.heading.lower(): column.index for column in listing.columns}
    listing.take({key: at[key] for key in form.keys.split() if key in at}, lambda _: "not needed")
    id_key = form.keys.split()[Record._fields.index("id")]
    for row in listing.rows:
        cells = {key: table.written(row, column) for key, column in listing.fields.items()}
        if not cells.get(id_key, "").isdigit():  # a spreadsheet has rounded it, as 1.7E+18
            cells[id_key] = ""
        records.append(record_of(cells, form, f"{table.name}, line {row.line}"))
    logs = logs_of(records, table.name, listing.ledger.assume)
    pulls = sum(len(log.pulls) for log in logs)
    repeated = (len(records) - pulls) * len(listing.fields)
    listing.ledger.leave_out_cells("some lines", "the same id again", repeated)
    return logs, listing.ledger.close(counted(pulls, "pull"))


def record_of(fields: Mapping[str, Any], form: Format, where: str, account: str = "") -> Record:
    values = [fields.get(key) for key in form.keys.split()]
    values[0] = values[0] or fields.get("uigf_gacha_type")
    values[-1] = values[-1] or account
    texts = ["" if value is None else str(value).strip()[:200] for value in values]
    record = Record._make([*texts, form.game])
    if not record.kind:
        raise BadValue(f"{where}: it has no gacha_type, so its banner is unknown. {EXPORT_AGAIN}")
    if record.id and not (record.id.isascii() and record.id.isdigit()):
        raise BadValue(f"{where}: its id is not a number, so its turn is unknown. {EXPORT_AGAIN}")
    if not (record.id or record.time):
        raise BadValue(f"{where}: with no id and no time, its turn is unknown. {EXPORT_AGAIN}")
    return record


def logs_of(records: list[Record], name: str, say: Callable[[str], None]) -> list[Log]:
    """`say` is told of what is assumed."""
    unnamed = [record for record in records if not record.game]
    usual = _game_of(unnamed, name) if unnamed else ""
    accounts = defaultdict[tuple[str, str], list[Record]](list)
    for record in records:
        accounts[record.game or usual, record.account].append(record)
    return [log for key, own in accounts.items() for log in _own_logs(*key, own, name, say)]


def _own_logs(
    key: str, account: str, records: list[Record], name: str, say: Callable[[str], None]
) -> Iterator[Log]:
    game, ranks = GAMES[key], Counter(rarity_of(record.rarity) for record in records)
    top = top_in_zenless(ranks) if game is games.ZENLESS else "5"
    # The rarity is optional, and another pull of the same item may have it.
    known = {each.item or each.name: each.rarity for each in records if each.rarity} | {"": ""}
    for pool, own in _by_pool(records, game).items():
        pulls = oldest_first([_pull(each, known) for each in _once(own, name)], say)
        yield Log(pool, pulls, top, account, game.name)


def _game_of(records: list[Record], name: str) -> str:
    game = games.game_with_types({record.kind for record in records})
    game = game or games.game_named({record.item_type for record in records})
    if game:
        return next(key for key in GAMES if GAMES[key] is game)
    if any(record.rarity == "2" for record in records):  # only Zenless has that rarity
        return "nap"
    raise BadValue(f"{name} does not say which game it is from. Export it as UIGF.")


def _by_pool(records: list[Record], game: games.Gacha) -> dict[PityPool, list[Record]]:
    """In the game's own order."""
    pools = {
        kind: games.pool_named(kind, game) or PityPool(f"Banner type {kind[:40]}")
        for kind in sorted({record.kind for record in records})
    }
    grouped = {pool: list[Record]() for pool in (*game.pools.values(), *pools.values())}
    for record in records:
        grouped[pools[record.kind]].append(record)
    return {pool: own for pool, own in grouped.items() if own}


def _once(records: list[Record], name: str) -> list[Record]:
    """Each id once. Pulls from before Genshin had ids keep the file's order."""
    by_id, older = dict[int, Record](), []
    for record in records:
        if not record.id:
            older.append(record)
        elif _differ(by_id.setdefault(int(record.id), record), record):
            raise BadValue(f"{name}: two different pulls have the id {record.id}. {EXPORT_AGAIN}")
    if older and by_id and older[0].time > older[-1].time:
        older.reverse()
    return older + [by_id[key] for key in sorted(by_id)]


def _differ(one: Record, other: Record) -> bool:
    return any(a and b and a != b for a, b in ((one.rarity, other.rarity), (one.item, other.item)))


def _pull(record: Record, rarities: Mapping[str, str]) -> Pull:
    rarity = rarity_of(record.rarity or rarities.get(record.item or record.name, ""))
    number = int(record.id) if record.id else None
    return Pull(rarity, record.name or record.item, record.time, None, number)
