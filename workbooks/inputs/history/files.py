"""The layouts of a whole file, and those of one table."""

import re
from dataclasses import replace
from functools import cached_property

from ludosheet.core.errors import BadValue
from ludosheet.workbooks.inputs.asking import Answer, Unclear
from ludosheet.workbooks.inputs.formats import UserFile
from ludosheet.workbooks.inputs.history import exports, records
from ludosheet.workbooks.inputs.history.every_pull import EVERY_PULL
from ludosheet.workbooks.inputs.history.games import PityPool
from ludosheet.workbooks.inputs.history.pities import PITY_LAYOUTS, named_pities_as_table
from ludosheet.workbooks.inputs.history.pools import named_pools
from ludosheet.workbooks.inputs.history.pulls import Log, PullOptions
from ludosheet.workbooks.inputs.history.tables import PullTable
from ludosheet.workbooks.inputs.layouts import Layout, Need, first_fit
from ludosheet.workbooks.inputs.table import UserTable, quoted
from ludosheet.workbooks.questions.account import Account, LeftOut, counted, together

Reading = tuple[list[Log], Account]

_GIVE_PULLS = "Give a line a pull, with its rarity, or your five-stars' pities, as 76, 12, 81."
_JSON = re.compile(r'\s*(\{|\[\s*[\[{"])')
# UIGF's and star-rail-warp-export's, which have every pull of the other sheets.
_RAW_SHEETS = ("原始数据", "rawData")


class _File:
    def __init__(self, file: UserFile, given: PullOptions) -> None:
        self.file, self.given = file, given
        self.is_json = not file.is_spreadsheet and _JSON.match(file.text()) is not None
        self.sheets = [] if file.sheet else file.sheet_names()
        self.raw_sheet = next((sheet for sheet in self.sheets if sheet in _RAW_SHEETS), None)
        self.pools = named_pools(self.sheets, given.banner)
        self.has_banner_sheets = len(self.sheets) > 1 and bool(self.pools)

    @cached_property
    def table(self) -> UserTable:
        return self.file.table(self.raw_sheet)

    def format(self) -> records.Format | None:
        """That of the game's records, unless options say how to read them as a plain table."""
        if self.given.top or self.file.columns or (self.given.banner and not self.sheets[1:]):
            return None
        is_one_table = self.raw_sheet or not self.has_banner_sheets
        return records.format_of(self.table.rows[0].cells) if is_one_table else None


def _read_json(source: _File) -> Reading:
    file, given = source.file, source.given
    options = {
        "--banner": given.banner,
        "--top": given.top,
        "--range": file.area,
        "--columns": file.columns,
    }
    if option := next(filter(options.get, options), None):
        raise BadValue(f"{option} is for a table, and {file.name} is an export. Leave it out.")
    return exports.read_json(file)


def _read_records(source: _File) -> Reading:
    form = source.format()
    assert form
    logs, account = records.read_table(source.table, form)
    others = [sheet for sheet in source.sheets if source.raw_sheet not in (None, sheet)]
    same = [_passed_over(sheet, "the raw sheet has the same pulls") for sheet in others]
    return logs, replace(account, left_out=[*account.left_out, *same])


def _read_table(table: PullTable) -> Reading:
    name = table.table.name
    if not table.rows:
        raise BadValue(f"{name} holds no pulls. {_GIVE_PULLS}")
    layout = first_fit(table, TABLE_LAYOUTS, lambda: _no_rarities(name))
    logs = layout.read(table)
    read = counted(sum(len(log.pulls) for log in logs), layout.name)
    return logs, together([table.ledger.close(read)])


def _no_rarities(name: str) -> Unclear:
    return Unclear(
        name,
        "it has no column of rarities, nor of the pities at which the rarest pulls came",
        [Answer("you can name that column", "--columns")],
        "Head one “rarity” or “pity”, or name it alone with --columns.",
    )


def _read_sheets(source: _File) -> Reading:
    """A sheet whose name is unknown is a banner too, if it is headed as the others are."""
    file, logs, accounts, others = source.file, list[Log](), list[Account](), []
    tables = {sheet: file.whole(sheet) for sheet in source.sheets}
    headers = [tables[sheet].rows[0].cells for sheet in source.pools]
    for sheet, table in tables.items():
        if table.rows[0].cells in headers and table.rows[1:]:
            named = replace(table, name=f"{file.name}, sheet {sheet}")
            pulls = PullTable(named, file, source.given)
            pools = named_pools(source.sheets, source.given.banner, pulls.ledger)
            pulls.pool = pools.get(sheet, PityPool(sheet))
            own, account = _read_table(pulls)
            logs += own
            accounts.append(replace(account, read=""))
        else:
            others.append(_passed_over(sheet, "no pulls"))
    if len({(log.account, log.pool) for log in logs}) < len(logs):
        answers = [Answer(f"it is {quoted(each)}", "--sheet", each) for each in source.pools]
        raise Unclear(file.name, "two sheets are of the same banner", answers[:8])
    if not logs:
        raise BadValue(f"{file.name} holds no pulls. Import them into your tracker first.")
    read = counted(sum(len(log.pulls) for log in logs), "pull")
    whole = Account(f"Read {file.name} (a sheet a banner) as {read}.", 0, others)
    return logs, together([whole, *accounts])


def _passed_over(sheet: str, why: str) -> LeftOut:
    return LeftOut(f"the sheet {quoted(sheet)}", why, None)


TABLE_LAYOUTS = [*PITY_LAYOUTS, EVERY_PULL]
LAYOUTS: list[Layout[_File, Reading]] = [
    Layout("JSON", [Need("brackets", lambda source: source.is_json)], _read_json),
    Layout("the game's records", [Need("its headings", _File.format)], _read_records),
    Layout("a sheet a banner", [Need("their names", lambda s: s.has_banner_sheets)], _read_sheets),
    Layout("a table", [], lambda s: _read_table(PullTable(s.table, s.file, s.given))),
]


def read_logs(file: UserFile, given: PullOptions) -> Reading:
    source = _File(named_pities_as_table(file), given)
    return first_fit(source, LAYOUTS, lambda: _no_rarities(file.name)).read(source)
