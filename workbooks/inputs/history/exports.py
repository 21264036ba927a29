"""The lists of records in a JSON export, however a tracker has nested them."""

import json
from collections import Counter
from collections.abc import Iterator
from typing import Any

from ludosheet.core.errors import BadValue
from ludosheet.core.garbage import many_objects
from ludosheet.workbooks.inputs.formats import UserFile
from ludosheet.workbooks.inputs.history import records
from ludosheet.workbooks.inputs.history.games import GAMES
from ludosheet.workbooks.inputs.history.pulls import Log
from ludosheet.workbooks.inputs.history.records import EXPORT_AGAIN, Format, Record
from ludosheet.workbooks.inputs.table import quoted
from ludosheet.workbooks.questions.account import Account, LeftOut, counted

_MAX_DEPTH = 8


def read_json(file: UserFile) -> tuple[list[Log], Account]:
    said: list[str] = []
    with many_objects():
        document = _parsed(file.text(), file.name)
        left_out = _drop_other_games(document)
        lists = list(_lists(document, [file.name], game="", account=""))
        if not lists:
            raise BadValue(
                f"{file.name} is JSON, but holds no pulls as UIGF, SRGF or the games write them. "
                f"{EXPORT_AGAIN} From paimon.moe, take the export to Excel."
            )
        _require_told_apart(lists, file.name)
        logs = records.logs_of([each for own in lists for each in own], file.name, said.append)
    pulls = sum(len(log.pulls) for log in logs)
    if repeats := sum(map(len, lists)) - pulls:
        left_out.append(LeftOut(counted(repeats, "pull"), "the same id again", None))
    read = f"Read {file.name} (JSON) as {counted(pulls, 'pull')}."
    return logs, Account(read, pulls, left_out, list(dict.fromkeys(said)))


def _parsed(text: str, name: str) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise BadValue(f"{name}, {place}: the JSON is broken or cut off. {EXPORT_AGAIN}") from None
    except RecursionError:
        raise BadValue(f"{name} is nested too deeply for a history. {EXPORT_AGAIN}") from None
    except ValueError:
        raise BadValue(f"{name} holds a number that is too long. {EXPORT_AGAIN}") from None


def _drop_other_games(document: Any) -> list[LeftOut]:
    """UIGF has a list for each game."""
    known, left_out = {*GAMES, "list"}, []
    if isinstance(document, dict) and known & document.keys():
        for key in list(document):
            if key not in known and isinstance(document[key], list) and document.pop(key):
                left_out.append(LeftOut(quoted(key), "not a game that is known here", None))
    return left_out


def _lists(part: Any, path: list[str], game: str, account: str) -> Iterator[list[Record]]:
    """`path` is the file's name and then keys. The `game` and `account` stand round the `part`."""
    if path[1:] and path[-1] == "list" and not isinstance(part, list | None):
        raise BadValue(f"{path[0]}: “list” is not a list of pulls. {EXPORT_AGAIN}")
    if len(path) > _MAX_DEPTH:
        return
    if isinstance(part, dict):
        game, account = _described(part, game, account)
        for key, inner in part.items():
            yield from _lists(inner, [*path, key], key if key in GAMES else game, account)
    elif isinstance(part, list):
        if form := _format_in(part, path[-1]):
            yield _records(part, form._replace(game=form.game or game), path, account)
        else:
            for inner in part:
                yield from _lists(inner, [*path, ""], game, account)


def _described(owner: dict[str, Any], game: str, account: str) -> tuple[str, str]:
    """The game and the account, if they stand beside a list or under "info"."""
    facts = (owner["info"] if isinstance(owner.get("info"), dict) else {}) | owner
    uid = facts.get("uid", facts.get("playerId"))
    account = str(uid)[:20] if isinstance(uid, str | int) else account
    return "hkrpg" if "srgf_version" in facts else game, account


def _format_in(items: list[Any], key: str) -> Format | None:
    found = (records.format_of(item) for item in items[:100] if isinstance(item, dict))
    return next(filter(None, found), records.UIGF if items and key == "list" else None)


def _records(items: list[Any], form: Format, path: list[str], account: str) -> list[Record]:
    found, keys, place = [], form.keys.split(), ", ".join(filter(None, path))[:300]
    for number, item in enumerate(items, start=1):
        where = f"{place}, pull {number}"
        fields = {key.lower(): item[key] for key in item} if isinstance(item, dict) else {}
        if not fields or not all(isinstance(fields.get(key), str | int | None) for key in keys):
            raise BadValue(f"{where}: it is not a pull as trackers write one. {EXPORT_AGAIN}")
        if form.game == "wuwa" and path[-1].isdigit():  # several of its types have one name
            fields["cardpooltype"] = path[-1]
        found.append(records.record_of(fields, form, where, account))
    return found


def _require_told_apart(lists: list[list[Record]], name: str) -> None:
    """Wuthering Waves gives each type's records as one list, with no ids and no sure name."""
    seen = Counter[tuple[str, str]]()
    for own in lists:
        seen.update({(each.account, each.kind) for each in own if each.game == "wuwa"})
    for (_, kind), times in seen.items():
        if times > 1:
            raise BadValue(
                f"{name} has two lists of {quoted(kind)}, which may be two banners or one twice. "
                "Save each in a file of its own."
            )
