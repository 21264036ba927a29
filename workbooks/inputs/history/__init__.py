"""A player's history of pulls: from a file to each banner's hits.

files       the layouts of a file: JSON, the game's records, a sheet a banner, or one table
exports     the lists of records in JSON
records     UIGF and the games' own records, from JSON or a table
tables      a table's headings, and its lines as logs
every_pull  the layout with a line for every pull
pities      the layouts with only each hit's pity
pools       which of a table's banners share their pity
games       each game's banners, and the words that name them
order       oldest first, by times and numbers
pulls       what all of these give: logs of pulls
banners     from a log to hits, luck and a plan
"""

from dataclasses import replace

from ludosheet.core.errors import BadValue
from ludosheet.workbooks.inputs.formats import UserFile
from ludosheet.workbooks.inputs.history.banners import banner_history, names_of, on_standard
from ludosheet.workbooks.inputs.history.files import read_logs
from ludosheet.workbooks.inputs.history.pulls import Log, PullOptions
from ludosheet.workbooks.questions.account import Account
from ludosheet.workbooks.questions.history import HistoryQuestion

__all__ = ["PullOptions", "read_history"]

MAX_BANNERS, MAX_HITS = 60, 20_000


def read_history(file: UserFile, given: PullOptions) -> tuple[HistoryQuestion, Account]:
    logs, account = read_logs(file, given)
    _require_usable(logs, file.name)
    names = names_of(logs)
    banners = [banner_history(log, name, given) for log, name in zip(logs, names, strict=True)]
    if (hits := sum(len(banner.hits or ()) for banner in banners)) > MAX_HITS:
        raise BadValue(f"{file.name} has {hits:,} hits, and a report takes {MAX_HITS:,}. Split it.")
    for uid in {log.account for log in logs if len(log.account) > 4}:  # exports are named after it
        account = replace(account, read=account.read.replace(uid, "…"))
    return HistoryQuestion(banners, list(on_standard(logs, given.standard))), account


def _require_usable(logs: list[Log], name: str) -> None:
    if len(logs) > MAX_BANNERS:
        raise BadValue(
            f"{name} holds {len(logs):,} banners, and a report takes {MAX_BANNERS}. Export "
            "fewer accounts, or give --events shared if they share one pity."
        )
    if not any(log.hits_only or pull.rarity for log in logs for pull in log.pulls):
        raise BadValue(
            f"{name} lacks the pulls' rarities (rank_type, in UIGF), so luck cannot be "
            "told. Export it again with them, or from another tracker."
        )
