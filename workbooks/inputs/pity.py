"""The user's banner and savings plan, checked here so that a message can name the file's line."""

import difflib
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

from ludosheet.core.errors import BadValue
from ludosheet.core.pity.banner import Goal
from ludosheet.udfs.cells import Value, shown
from ludosheet.udfs.functions.pity_kinds import CUSTOM, PLAN_COLUMNS, goals_of
from ludosheet.udfs.functions.pity_settings import (
    KEYS,
    NOTES,
    SETTING_KINDS,
    PullCost,
    SettingLine,
    banner_of,
    is_setting,
    is_split,
    plain,
    preset_names,
    pull_cost_in,
    read_settings,
)
from ludosheet.udfs.kinds import Count
from ludosheet.workbooks.inputs.cells import Entry, Row, Unreadable, is_prose
from ludosheet.workbooks.inputs.columns import TypedColumn
from ludosheet.workbooks.inputs.formats import UserFile
from ludosheet.workbooks.inputs.headings import Vocabulary, folded, meanings_of
from ludosheet.workbooks.inputs.ledger import Ledger
from ludosheet.workbooks.inputs.listing import NOTES as NOTE_HEADINGS
from ludosheet.workbooks.inputs.listing import Listing
from ludosheet.workbooks.inputs.table import UserTable, line_text
from ludosheet.workbooks.questions.account import Account, counted
from ludosheet.workbooks.questions.pity import Rows

_BANNER_COLUMNS = {"setting": "setting configuracao ajuste regra", "value": "value valor"}
_PLAN_COLUMNS = {
    "banner": "banner preset",
    "copies": "copies copias",
    "pulls gained": "pulls gained tiros giros ganhos",
    "pity": "pity",
    "guaranteed": "guaranteed garantido",
    "counter": "counter contador",
}
_SETTINGS_IN_ENGLISH = {
    "taxa": "rate",
    "baseado em": "based on",
    "garantia": "guarantee",
    "chance de destaque": "featured chance",
    "itens em destaque": "featured items",
    "custo por tiro": "pull cost",
    "moeda": "currency",
}
_VALUES = {"sim": "yes", "nao": "no", "verdadeiro": "yes", "falso": "no", "nenhum": "none"}
_IN_ENGLISH = _SETTINGS_IN_ENGLISH | _VALUES
_DOUBTFUL_RATE = 0.2
_STARTS_LIKE_A_SETTING = re.compile(rf"({'|'.join([*KEYS, *_SETTINGS_IN_ENGLISH])})\b")


class OwnBanner(NamedTuple):
    settings: Rows
    cost: PullCost | None
    account: Account


def read_banner(file: UserFile) -> OwnBanner:
    table = _with_framing(file.whole(), _may_be_a_setting)
    headings = (meanings_of(str(cell), _BANNER_COLUMNS, True) for cell in table.rows[0].cells)
    has_header = len({meaning for each in headings for meaning in each}) == 2
    listing = _listing(file, table, _BANNER_COLUMNS, has_header, needed=2)
    ledger, key, value = listing.ledger, listing.fields["setting"], listing.fields["value"]
    lines = [_setting_line(table, row, key, value) for row in listing.rows]
    settings = read_settings(lines)
    banner_of(settings, table.name)
    for row in listing.rows:
        _note_percent(ledger, row, key, value)
    return OwnBanner(
        [[key, _in_words(value)] for key, value in settings.items()],
        pull_cost_in(lines),
        ledger.close(f"a banner with {counted(len(settings), 'setting')}"),
    )


def read_plan(file: UserFile, own: Rows) -> tuple[Rows, Account]:
    table = _with_framing(file.whole(), _may_be_a_goal, titles=False)
    has_header = not any(isinstance(cell, float) for cell in table.rows[0].cells)
    listing = _listing(file, table, _PLAN_COLUMNS, has_header, needed=3)
    ledger, columns = listing.ledger, listing.fields

    def goal(row: Row) -> list[Entry]:
        given = {key: _entry(table, row, column, True) for key, column in columns.items()}
        return [given.get(key) for key in PLAN_COLUMNS]

    lines = [(f"{table.name}, line {row.line}", goal(row)) for row in listing.rows]
    if not lines:
        raise BadValue(f"{table.name} has no goals. Give a line a goal: banner, copies, pulls.")
    rows = [cells for _, cells in lines]
    for doubt in _doubts(goals_of(lines, list(own) or None), rows):
        ledger.assume(doubt)
    return rows, ledger.close(f"a plan with {counted(len(rows), 'goal')}")


def _note_percent(ledger: Ledger, row: Row, key_column: int, column: int) -> None:
    """Games publish a rate as 0.6%, and the sign is easily forgotten."""
    rate, is_bare = row.at(column), not re.search("[%/ ]", ledger.table.written(row, column))
    is_rate = plain(_in_english(row.at(key_column))) == "rate"
    if is_rate and is_bare and isinstance(rate, float) and rate >= _DOUBTFUL_RATE:
        ledger.assume(
            f"The rate of {shown(rate)} was read as {100 * rate:.12g}%. "
            f"If it is {shown(rate)}%, write a % after it."
        )


def _doubts(goals: list[Goal], rows: Rows) -> Iterator[str]:
    for name in dict.fromkeys(goal.name for goal in goals):
        first = next(index for index, goal in enumerate(goals) if goal.name == name)
        _, banner, _, _, state = goals[first]
        if state.pity and not banner.has_pity and (banner.spark or banner.promises_a_copy):
            yield (
                f"In the plan, the pity of {state.pity} changes nothing, since {name} has no pity. "
                "Pulls already made on it go in the column counter."
            )
        if banner.radiance is not None and rows[first][PLAN_COLUMNS.index("counter")] is None:
            yield (
                f"In the plan, the radiance counter of {name} was taken as 0. For a new account, "
                "put 1 in the column counter."
            )


def _with_framing(
    table: UserTable, belongs: Callable[[Row], bool], titles: bool = True
) -> UserTable:
    """With those of its title and footnotes that are lines of the table after all."""
    margin = table.blank_columns_before

    def aligned(row: Row) -> Row:
        start = min(margin, next(i for i, cell in enumerate(row.cells) if cell is not None))
        return Row(row.line, row.cells[start:], row.written[start:])

    above = [row for row in table.title_rows if titles and belongs(row)]
    below = [row for row in table.note_rows if belongs(row)]
    return replace(
        table,
        rows=[*map(aligned, above), *table.rows, *map(aligned, below)],
        title_rows=[row for row in table.title_rows if row not in above],
        note_rows=[row for row in table.note_rows if row not in below],
    )


def _may_be_a_setting(row: Row) -> bool:
    """Skipping a line could drop a setting whose name or separator was mistyped."""
    first = plain(_in_english(next(cell for cell in row.cells if cell is not None)))
    if row.filled > 1 and is_setting(first):
        return True
    if is_prose(line_text(row)) and len(first.split()) > 5:
        return False
    words = re.split(r"[^a-z ]", first[:60])[0].strip()
    return bool(
        _STARTS_LIKE_A_SETTING.match(first) or difflib.get_close_matches(words, KEYS, 1, 0.8)
    )


def _may_be_a_goal(row: Row) -> bool:
    """A banner's name, whose numbers were forgotten or are not separated from it."""
    first_word = re.split(r"[\s,;]", line_text(row).lower())[0]
    return first_word in (*preset_names(), CUSTOM)


def _listing(
    file: UserFile, table: UserTable, headings: Vocabulary, has_header: bool, needed: int
) -> Listing:
    """The first few fields are `needed`."""
    listing, header = Listing(table, has_header, file.columns), table.rows[0]
    places = [column.index for column in listing.chosen] or range(len(headings))
    if not needed <= len(places) <= len(headings):
        raise BadValue(f"--columns: give the columns of {', '.join(headings)}, in that order.")
    fields = dict(zip(headings, places, strict=False))
    if has_header and not listing.chosen:
        fields = listing.headed(lambda column: _field_of(table, column, headings))
    if missing := [field for field in list(headings)[:needed] if field not in fields]:
        raise BadValue(f"{table.name}, line {header.line}: it has no {missing[0]}. Add the column.")
    if not listing.chosen:
        _require_within(table, listing.headed_width or len(headings))
    listing.take(fields, lambda _: "notes")
    return listing


def _require_within(table: UserTable, width: int) -> None:
    if row := next((row for row in table.rows if len(row.cells) > width), None):
        raise BadValue(
            f"{table.place(row, width)}: it is past the last column. Remove it, or put quotes "
            "round a value that has a comma."
        )


def _field_of(table: UserTable, column: TypedColumn, headings: Vocabulary) -> str | None:
    """A mistyped heading would lose a setting, so every one has to be known."""
    known = {**headings, **NOTE_HEADINGS, "date": "date data"}
    meanings = meanings_of(column.heading, known, strict=True)
    if not meanings and column.index < len(table.rows[0].cells):
        raise BadValue(
            f"{table.place(table.rows[0], column.index)}: {shown(column.heading)} is not a "
            f"heading. The headings are {', '.join(headings)} and notes."
        )
    return next((meaning for meaning in meanings if meaning in headings), None)


def _setting_line(table: UserTable, row: Row, key_column: int, column: int) -> SettingLine:
    where, key = f"{table.name}, line {row.line}", _in_english(row.at(key_column))
    if row.at(column) is None and key is not None and not is_setting(key):
        raise BadValue(
            f"{where}: {shown(key)} is not a setting and a value. Write it like rate,1%."
        )
    written = table.written(row, column)
    if plain(key) in NOTES or (plain(key) == "featured chance" and is_split(written)):
        return SettingLine(where, key, written)
    is_whole = isinstance(SETTING_KINDS.get(plain(key)), Count) or plain(key) == "pull cost"
    return SettingLine(where, key, _entry(table, row, column, is_whole))


def _entry(table: UserTable, row: Row, column: int, is_whole: bool) -> Entry:
    if is_whole and isinstance(row.at(column), Unreadable):
        return table.count(row, column)
    table.require_readable(row, column)
    return _in_english(row.at(column))


def _in_english(cell: Entry) -> Entry:
    return _IN_ENGLISH.get(folded(cell), cell) if isinstance(cell, str) else cell


def _in_words(value: Value) -> Value:
    return ("yes" if value else "no") if isinstance(value, bool) else value
