"""The games' own records of pulls, as JSON (UIGF, SRGF, or raw) or as a table of their fields."""

import json
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

from ludosheet.core.errors import BadValue
from ludosheet.workbooks.inputs.formats import UserFile, many_objects
from ludosheet.workbooks.inputs.history import games
from ludosheet.workbooks.inputs.history.games import GAMES, Gacha, PityPool
from ludosheet.workbooks.inputs.history.order import oldest_first
from ludosheet.workbooks.inputs.history.pulls import Log, Pull, rarity_of, top_in_zenless
from ludosheet.workbooks.inputs.listing import Listing
from ludosheet.workbooks.inputs.table import UserTable, quoted
from ludosheet.workbooks.questions.account import Account, LeftOut, counted

_EXPORT_AGAIN = "Export it again from your tracker."
_MAX_DEPTH = 8


class Record(NamedTuple):
    """`kind` is the number or the name of the banner's type."""

    kind: str
    rarity: str
    id: str
    time: str
    name: str
    item: str
    item_type: str
    account: str


class Format(NamedTuple):
    """It is known by its `marks`. `keys` are its names for the fields of a `Record`, in lower case,
    with a dash for one that it lacks."""

    marks: str
    keys: str
    game: str = ""


FORMATS = [
    Format("gacha_type", "gacha_type rank_type id time name item_id item_type uid"),
    Format("uigf_gacha_type", "uigf_gacha_type rank_type id time name item_id item_type uid"),
    Format("cardpooltype", "cardpooltype qualitylevel - time name resourceid - -", "wuwa"),
    # Star Rail Station's backup, whose uid is the pull's.
    Format("uid id rarity banner type manual", "type rarity uid time - id - -", "hkrpg"),
]


class _RecordList(NamedTuple):
    """A list of records, with the game and the account that the file gives for all of them."""

    records: list[Record]
    game: str
    account: str


def format_of(keys: Any) -> Format | None:
    known = {str(key).lower() for key in keys}
    return next((each for each in FORMATS if known.issuperset(each.marks.split())), None)


def read_json(file: UserFile) -> tuple[list[Log], Account]:
    with many_objects():
        document = _parsed(file.text(), file.name)
        others = _other_games(document)
        known = (
            {key: document[key] for key in document if key not in others} if others else document
        )
        batches = list(_batches(known, [file.name], _RecordList([], "", "")))
        if not batches:
            raise BadValue(
                f"{file.name} is JSON, but holds no pulls as UIGF, SRGF or the games write them. "
                f"{_EXPORT_AGAIN} From paimon.moe, take the export to Excel."
            )
        logs, said, repeats = _logs(batches, file.name)
    left_out = [LeftOut(f"“{key[:40]}”", "not a game that is known here", None) for key in others]
    left_out += [LeftOut(counted(repeats, "pull"), "the same id again", None)] * (repeats > 0)
    pulls = sum(len(log.pulls) for log in logs)
    return logs, Account(
        f"Read {file.name} (JSON) as {counted(pulls, 'pull')}.", pulls, left_out, said
    )


def read_table(table: UserTable) -> tuple[list[Log], Account]:
    listing = Listing(table, has_header=True)
    at = {column.heading.lower(): column.index for column in listing.columns}
    form = format_of(at)
    assert form
    listing.take({key: at[key] for key in form.keys.split() if key in at}, lambda _: "not needed")
    records = []
    for row in listing.rows:
        cells = {key: table.written(row, column) for key, column in listing.fields.items()}
        record = _record(cells, form)
        # A spreadsheet rounds an id that it takes for a number.
        records.append(record if record.id.isdigit() else record._replace(id=""))
        _require_place(records[-1], f"{table.name}, line {row.line}")
    logs, said, repeats = _logs([_RecordList(records, form.game, "")], table.name)
    for sentence in said:
        listing.ledger.assume(sentence)
    listing.ledger.leave_out_cells("some lines", "the same id again", repeats * len(listing.fields))
    return logs, listing.ledger.close(counted(len(records) - repeats, "pull"))


def _parsed(text: str, name: str) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise BadValue(f"{name}, {place}: the JSON is broken or cut off. {_EXPORT_AGAIN}") from None
    except RecursionError:
        raise BadValue(f"{name} is nested too deeply for a history. {_EXPORT_AGAIN}") from None
    except ValueError:
        raise BadValue(f"{name} holds a number that is too long. {_EXPORT_AGAIN}") from None


def _other_games(document: Any) -> list[str]:
    """UIGF has a list for each game."""
    if not isinstance(document, dict) or not document.keys() & {*GAMES, "list"}:
        return []
    lists = (key for key, part in document.items() if isinstance(part, list) and part)
    return [key for key in lists if key not in (*GAMES, "list")]


def _batches(part: Any, path: list[str], around: _RecordList) -> Iterator[_RecordList]:
    """Each list of records, however a tracker has nested it."""
    if path[1:] and path[-1] == "list" and not isinstance(part, list | None):
        raise BadValue(f"{path[0]}: “list” is not a list of pulls. {_EXPORT_AGAIN}")
    if len(path) > _MAX_DEPTH or not isinstance(part, dict | list):
        return
    if isinstance(part, dict):
        around = _described(part, around)
        for key, inner in part.items():
            yield from _batches(
                inner, [*path, key], around._replace(game=key) if key in GAMES else around
            )
    elif form := _format_in(part) or (FORMATS[0] if part and path[-1] == "list" else None):
        yield _RecordList(_records(part, form, path), form.game or around.game, around.account)
    else:
        for inner in part:
            yield from _batches(inner, [*path, ""], around)


def _format_in(items: list[Any]) -> Format | None:
    return next(
        filter(None, (format_of(item) for item in items[:100] if isinstance(item, dict))), None
    )


def _described(owner: dict[str, Any], around: _RecordList) -> _RecordList:
    """With the account and the game that stand beside a list, or under "info"."""
    facts = (owner["info"] if isinstance(owner.get("info"), dict) else {}) | owner
    uid = facts.get("uid", facts.get("playerId"))
    account = str(uid)[:20] if isinstance(uid, str | int) else around.account
    return _RecordList([], "hkrpg" if "srgf_version" in facts else around.game, account)


def _records(items: list[Any], form: Format, path: list[str]) -> list[Record]:
    records, keys, place = [], form.keys.split(), ", ".join(filter(None, path))[:300]
    for number, item in enumerate(items, start=1):
        where = f"{place}, pull {number}"
        fields = {key.lower(): item[key] for key in item} if isinstance(item, dict) else {}
        if not fields or not all(isinstance(fields.get(key), str | int | None) for key in keys):
            raise BadValue(f"{where}: it is not a pull as trackers write one. {_EXPORT_AGAIN}")
        records.append(_record(fields, form))
        _require_place(records[-1], where)
    if form.game == "wuwa" and path[-1].isdigit():  # several of its types have one name
        return [record._replace(kind=path[-1]) for record in records]
    return records


def _record(fields: Mapping[str, Any], form: Format) -> Record:
    values = [fields.get(key) for key in form.keys.split()]
    values[0] = values[0] or fields.get("uigf_gacha_type")
    return Record(*("" if value is None else str(value).strip()[:200] for value in values))


def _require_place(record: Record, where: str) -> None:
    if not record.kind:
        raise BadValue(f"{where}: it has no gacha_type, so its banner is unknown. {_EXPORT_AGAIN}")
    if record.id and not (record.id.isascii() and record.id.isdigit()):
        raise BadValue(f"{where}: its id is not a number, so its turn is unknown. {_EXPORT_AGAIN}")
    if not (record.id or record.time):
        raise BadValue(f"{where}: with no id and no time, its turn is unknown. {_EXPORT_AGAIN}")


def _logs(batches: list[_RecordList], name: str) -> tuple[list[Log], list[str], int]:
    """With what was assumed, and how many records were there twice."""
    unnamed = [record for batch in batches if not batch.game for record in batch.records]
    usual = _game_of(unnamed, name) if unnamed else ""
    accounts = defaultdict[tuple[str, str], list[Record]](list)
    _require_told_apart([batch for batch in batches if batch.game == "wuwa"], name)
    for batch in batches:
        for record in batch.records:
            accounts[batch.game or usual, record.account or batch.account].append(record)
    said: list[str] = []
    logs = [log for key, own in accounts.items() for log in _own_logs(*key, own, name, said.append)]
    repeats = sum(map(len, accounts.values())) - sum(len(log.pulls) for log in logs)
    return logs, list(dict.fromkeys(said)), repeats


def _require_told_apart(batches: list[_RecordList], name: str) -> None:
    """Wuthering Waves gives each type's records as one list, with no ids and no sure name."""
    kinds = Counter((b.account, kind) for b in batches for kind in {r.kind for r in b.records})
    for (_, kind), lists in kinds.most_common(1):
        if lists > 1:
            raise BadValue(
                f"{name} has two lists of {quoted(kind)}, which may be two banners or one twice. "
                "Save each in a file of its own."
            )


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
    """Only Zenless has a rarity of 2."""
    game = games.game_with_types({record.kind for record in records})
    game = game or games.game_named({record.item_type for record in records})
    game = game or (games.ZENLESS if any(record.rarity == "2" for record in records) else None)
    for key in [key for key in GAMES if GAMES[key] is game]:
        return key
    raise BadValue(f"{name} does not say which game it is from. Export it as UIGF.")


def _by_pool(records: list[Record], game: Gacha) -> dict[PityPool, list[Record]]:
    """In the game's own order."""
    pools = {
        kind: games.pool_named(kind, game) or PityPool(f"Banner type {kind[:40]}")
        for kind in sorted({record.kind for record in records})
    }
    grouped: dict[PityPool, list[Record]] = {
        pool: [] for pool in (*game.pools.values(), *pools.values())
    }
    for record in records:
        grouped[pools[record.kind]].append(record)
    return {pool: own for pool, own in grouped.items() if own}


def _once(records: list[Record], name: str) -> list[Record]:
    """Each id once. Pulls from before Genshin had ids keep the file's order."""
    by_id: dict[int, Record] = {}
    for record in filter(lambda each: each.id, records):
        first = by_id.setdefault(int(record.id), record)
        pairs = (first.rarity, record.rarity), (first.item, record.item)
        if any(a and b and a != b for a, b in pairs):
            raise BadValue(f"{name}: two different pulls have the id {record.id}. {_EXPORT_AGAIN}")
    older = [record for record in records if not record.id]
    older = older[::-1] if older and by_id and older[0].time > older[-1].time else older
    return older + [by_id[key] for key in sorted(by_id)]


def _pull(record: Record, rarities: Mapping[str, str]) -> Pull:
    rarity = rarity_of(record.rarity or rarities.get(record.item or record.name, ""))
    number = int(record.id) if record.id else None
    return Pull(rarity, record.name or record.item, record.time, None, number)
