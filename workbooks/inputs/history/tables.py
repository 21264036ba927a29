"""A table of pulls: what its headings mean, and its lines as each account's and pool's log."""

from collections import defaultdict

from ludosheet.workbooks.inputs.asking import Unclear
from ludosheet.workbooks.inputs.cells import Row
from ludosheet.workbooks.inputs.columns import TypedColumn
from ludosheet.workbooks.inputs.formats import UserFile
from ludosheet.workbooks.inputs.headings import columns_named, meanings_of
from ludosheet.workbooks.inputs.history.games import PityPool, are_banners
from ludosheet.workbooks.inputs.history.order import oldest_first
from ludosheet.workbooks.inputs.history.pools import pools_of
from ludosheet.workbooks.inputs.history.pulls import Log, Pull, PullOptions, is_rarity, rarity_of
from ludosheet.workbooks.inputs.listing import Fields, Listing
from ludosheet.workbooks.inputs.table import UserTable

# A heading has the first of these meanings that it has a word of.
_HEADINGS = {
    "pity": "pity выпадения 保底 天井 천장 การันตี bao_hiem",
    "rarity": "rarity rank star stars quality raridade estrela estrelas rareza rarete seltenheit "
    "редкость 星级 星級 稀有度 品质 ランク レアリティ 등급 แรงค์ sao",
    "account": "account uid conta",
    "banner": "banner pool gacha 卡池 祈愿类型 跃迁类型",
    "time": "time date timestamp data hora tiempo fecha zeit время 时间 時間 日期 "
    "waktu 시간 เวลา thoi_gian",
    "other": "id type group part cost version patch constellation primogems tipo grupo custo",
    "count": "count quantidade",
    "name": "name item character nome personagem nombre nom имя 名称 名稱 nama 이름 ชื่อ ten",
    "number": "# n no number pull pulls roll wish wishes warp warps total numero tiro tiros giro "
    "giros tirages ingesammt всего 总次数 總次數 総計 抽数 序号 횟수 ทั้งหมด so_lan",
}
_STARS = ("⭐", "⭐\ufe0f", "★")
_MAY_REPEAT = ("time", "name", "number", "other")

Groups = dict[tuple[str, PityPool], list[tuple[Row, Pull]]]


class PullTable(Listing):
    """`known` has the column of each heading that is known. A tracker's sheet has its `pool`."""

    pool: PityPool | None = None

    def __init__(self, table: UserTable, file: UserFile, given: PullOptions) -> None:
        super().__init__(table, _has_header(table, file), file.columns)
        self.given, self.sheet = given, file.sheet or ""
        self.known = self.headed(field_of, lambda field, *_: field in _MAY_REPEAT)
        for column in self.chosen or self.columns:  # under any heading, such as "Type"
            if "banner" not in self.known and are_banners(set(column.words), column.heading):
                others = {field: j for field, j in self.known.items() if j != column.index}
                self.known = others | {"banner": column.index}

    def column(self, field: str) -> TypedColumn | None:
        return self.columns[self.known[field]] if field in self.known else None

    def use(self, fields: Fields) -> None:
        self.take(fields, _why_not)
        for row in self.rows:
            if "count" in self.known and row.at(self.known["count"]) not in (None, 1):
                raise self.lacks_pulls(row, "count", "this line stands for several pulls")

    def lacks_pulls(self, row: Row, field: str, what: str) -> Unclear:
        column = self.columns[self.known[field]]
        other = self.without(column, "that column means something else")
        what += ", and a history needs a line for every pull"
        return Unclear(self.table.place(row, column.index), what, [other])

    def grouped(self, rows: list[Row]) -> Groups:
        """By account and pool."""
        accounts, labels, times = (self._filled(rows, key) for key in ("account", "banner", "time"))
        pulls = list(map(self._pull, rows, times))
        pools = {"": self.pool} if self.pool else {}
        pools = pools or pools_of(labels, pulls, self.given, self.sheet, self.ledger)
        groups: Groups = defaultdict(list)
        for account, label, row, pull in zip(accounts, labels, rows, pulls, strict=True):
            groups[account, pools[label]].append((row, pull))
        return groups

    def logs(self, groups: Groups, order_matters: bool = True) -> list[Log]:
        say = self.ledger.assume if order_matters else lambda _: None
        return [
            Log(pool, oldest_first([pull for _, pull in own], say), account=account)
            for (account, pool), own in groups.items()
        ]

    def _filled(self, rows: list[Row], field: str) -> list[str]:
        """People name a banner or a day on its first line only."""
        texts = [self.text(row, field)[:200] for row in rows]
        if not all(texts) and any(texts) and field != "time":
            ignored = self.without(self.columns[self.fields[field]], f"all are of one {field}")
            if not texts[0]:
                raise Unclear(self.place(rows[0], field), f"this pull has no {field}", [ignored])
            self.ledger.assume(f"A pull with no {field} was given the one above it.", ignored)
        for at in range(1, len(texts)):
            texts[at] = texts[at] or texts[at - 1]
        return texts

    def _pull(self, row: Row, time: str) -> Pull:
        pity = row.at(self.fields["pity"]) if "pity" in self.fields else None
        return Pull(
            rarity_of(self.text(row, "rarity")),
            self.text(row, "name")[:200],
            time,
            int(pity) if isinstance(pity, float) else None,
            self.table.count(row, self.fields["number"]) if "number" in self.fields else None,
        )


def _has_header(table: UserTable, file: UserFile) -> bool:
    first, chosen = table.rows[0], columns_named(table, file.columns) or range(table.width)
    texts = [table.text(first, column) for column in chosen]
    has_rarity = any(is_rarity(text) and text not in (*_STARS, "N", "n") for text in texts)
    has_number = any(type(first.at(column)) is float for column in chosen)
    return "pity" in map(str.lower, texts) or not (has_rarity or has_number)


def field_of(column: TypedColumn) -> str | None:
    meanings = ["rarity"] if column.heading in _STARS else meanings_of(column.heading, _HEADINGS)
    return meanings[0] if meanings else None


def _why_not(column: TypedColumn) -> str | None:
    if field_of(column):
        return "not needed"
    return "numbering" if column.is_counting else None
