"""From a file to a table of rules, in which each rule's row number is its line in the file."""

import difflib
import re
from collections.abc import Sequence
from dataclasses import replace

from ludosheet.core.chains.rules.table import HEADINGS
from ludosheet.core.errors import BadValue
from ludosheet.workbooks.inputs.cells import Entry, Row, is_prose
from ludosheet.workbooks.inputs.finder import columns_of
from ludosheet.workbooks.inputs.formats import UserFile
from ludosheet.workbooks.inputs.headings import columns_named, words_of
from ludosheet.workbooks.inputs.ledger import NOT_CHOSEN, Ledger
from ludosheet.workbooks.inputs.numbers import tidy
from ludosheet.workbooks.inputs.table import UserTable, quoted
from ludosheet.workbooks.questions.account import Account, counted

# Any other heading names a tally.
_HEADINGS = {
    "from": "from, from state, from level, state, current state, current level, when, if",
    "to": "to, to state, to level, next, next state, next level, new state, then",
    "chance": "chance, chances, probability, probabilities, prob, p, rate, success rate",
    "choice": "choice, choices, action, option, decision",
    "notes": "notes, note, comment, comments, description, remarks, #",
}
_MEANINGS = {word: key for key, words in _HEADINGS.items() for word in words.split(", ")}
_AS_WRITTEN = ("from", "to", "choice", "notes")
# Brackets round brackets, some levels deep. A comma within them never ends a cell.
_BRACKETS = re.compile(r"[({](?:[^(){}\n\"]|" * 6 + r"(?!)" + r")*[)}]" * 6)
_SHARE = re.compile(r"%|^\d+/\d+$")
_BARE = re.compile(r"[\d.,e+-]+", re.IGNORECASE)
_THE_REST = re.compile(r"(?:the )?(?:rest|remainder)|else|otherwise", re.IGNORECASE)
_THOUSANDS = re.compile(r"[1-9]\d{0,2},\d{3}")

_Rules = dict[int, list[Entry]]  # by line


def read_rules(file: UserFile) -> tuple[list[list[Entry]], Account]:
    table = _table(file)
    header = next(filter(_is_header, table.rows), None)
    if header is None:
        raise BadValue(
            f"{file.name}: no line has the headings “from” and “to”. Start the table with a line "
            "such as: from, to, chance. Then give a row to each thing that can happen, such as "
            "0, 1, 90%. For an upgrade with one row a level, there is the portable template."
        )
    ledger, lines = Ledger(table, header), table.rows[table.rows.index(header) + 1 :]
    for row in table.rows[: table.rows.index(header)]:
        ledger.leave_out_row(row, "above the headings")
    headings = _headings(ledger, header, file)
    rules: _Rules = {}
    for row in lines:
        if _is_remark(row):
            ledger.leave_out_row(row, "a note")
        elif row.cells == header.cells:
            ledger.leave_out_row(row, "the headings again")
        elif row.at(len(header.cells)) is not None and not (table.is_spreadsheet or file.columns):
            raise BadValue(
                f"{table.place(row, len(header.cells))}: the line has more cells than there are "
                f"headings. If a cell has a “{table.separator}” in it, put double quotes round it."
            )
        else:
            _require_no_split_number(table, row, headings)
            rules[row.line] = [_cell(table, header, row, *each) for each in headings.items()]
    listed = ", ".join(map(quoted, _checked_tallies(ledger, [*headings.values()], rules, file)))
    account = ledger.close(counted(len(rules), "rule") + f", adding up {listed}" * bool(listed))
    rules[header.line] = list(headings.values())
    return [rules.get(n, [None] * len(headings)) for n in range(1, max(rules) + 1)], account


def _checked_tallies(
    ledger: Ledger, headings: Sequence[str], rules: _Rules, file: UserFile
) -> list[str]:
    keys = [heading.lower() for heading in headings]
    tallies = {at: x for at, x in enumerate(headings) if keys[at] not in HEADINGS}
    for at, heading in tallies.items():
        if "chance" not in keys:
            _require_no_chances(heading, [rule[at] for rule in rules.values()], file)
        if line := _first_left_blank(rules, keys, at):
            ledger.assume(
                f"{quoted(heading)} is blank on line {line}, so that row adds 0. If it adds as "
                "much as the other outcomes, fill it in."
            )
    return list(tallies.values())


def _require_no_split_number(table: UserTable, row: Row, headings: dict[int, str]) -> None:
    """An unquoted 1,500 is two cells. Only a note, or a leading 0, shows that it was one number."""
    for column, heading in headings.items():
        if table.separator == "," and column:
            before, after = table.written(row, column - 1), table.written(row, column)
            is_odd = heading == "notes" or after.startswith("0")
            if is_odd and _THOUSANDS.fullmatch(f"{before},{after}"):
                raise BadValue(
                    f"{table.place(row, column - 1)}: the comma cuts {before},{after} into two "
                    f"cells. If it is one number, write {before}{after}. If not, remove {after}."
                )


def _require_no_chances(heading: str, cells: Sequence[Entry], file: UserFile) -> None:
    """In a table with no chances, every row is sure to happen."""
    filled = [cell for cell in cells if cell is not None]
    shares = [x for x in filled if (0 < x < 1 if isinstance(x, float) else _SHARE.search(x))]
    is_named_so = "%" in heading or difflib.get_close_matches("chance", words_of(heading), 1, 0.8)
    if is_named_so or (shares and len(shares) + filled.count(1.0) == len(filled)):
        raise BadValue(
            f"{file.name}: {quoted(heading)} looks like chances. If it is, head it "
            f"“chance{' %' * ('%' in heading)}”. If it is a tally, add an empty column “chance”."
        )


def _first_left_blank(rules: _Rules, keys: Sequence[str], tally: int) -> int | None:
    """The line of a row that lacks a tally which its group seems to have. One later row that has it
    alone, as for a break, is no such sign."""
    groups: dict[tuple[Entry, ...], list[int]] = {}
    for line, rule in rules.items():
        group = tuple(x for key, x in zip(keys, rule, strict=True) if key in ("from", "choice"))
        groups.setdefault(group, []).append(line)
    for lines in groups.values():
        blank = [line for line in lines if rules[line][tally] is None]
        if blank and (lines[0] not in blank or len(lines) - len(blank) > 1):
            return blank[0]
    return None


def _meaning(cell: Entry) -> str | None:
    return _MEANINGS.get(" ".join(word for word in words_of(str(cell or "")) if word != "%"))


def _is_header(row: Row) -> bool:
    return {"from", "to"} <= set(map(_meaning, row.cells))


def _is_remark(row: Row) -> bool:
    first = str(row.cells[0] or "")
    is_sentence = row.filled == 1 and is_prose(first) and not re.search("[=<>]", first)
    return bool(re.match(r"#(?!\d)|//", first)) or is_sentence


def _table(file: UserFile) -> UserTable:
    """Rules are full of commas and semicolons, so the headings alone say what separates cells."""
    if not file.is_spreadsheet:
        lines = file.text().splitlines()[:1000]
        cuts = ((sign, line.split(sign)) for line in lines for sign in "\t;,|")
        if sign := next((s for s, cells in cuts if _is_header(Row(0, [*cells]))), None):
            file = file.keeping_whole(_BRACKETS).with_separator(sign)
    table = file.whole()

    def in_line(rows: Sequence[Row]) -> list[Row]:
        return columns_of(replace(table, rows=[*rows]), table.blank_columns_before, None).rows

    # A rule with no number in it passes for a footnote, and headings over a long one for a title.
    rows = table.rows + in_line(table.note_rows)
    if any(map(_is_header, table.title_rows)):
        rows, table = in_line(table.title_rows) + rows, replace(table, title_rows=())
    return replace(table, rows=rows, note_rows=())


def _headings(ledger: Ledger, header: Row, file: UserFile) -> dict[int, str]:
    """By column. A heading that is ours to the letter keeps the others from meaning the same."""
    table = ledger.table
    given = {at: table.text(header, at) for at, cell in enumerate(header.cells) if cell is not None}
    if file.columns:
        chosen = _chosen(ledger, header, file.columns)
        given = {at: text for at, text in given.items() if at in chosen}
    ledger.use(given)
    exact = {text.lower() for text in given.values()}
    for at, text in given.items():
        if (meaning := _meaning(text)) and (meaning not in exact or meaning == "notes"):
            given[at] = meaning
            if meaning not in (text.lower(), "notes"):
                unit = ", in percent: 0.5 is 0.5%" * (meaning == "chance" and "%" in text)
                ledger.assume(f"The column {quoted(text)} was read as “{meaning}”{unit}.")
    return given


def _chosen(ledger: Ledger, header: Row, names: Sequence[str]) -> list[int]:
    chosen = columns_named(replace(ledger.table, rows=[header]), names)
    for column in set(range(ledger.table.width)).difference(chosen):
        ledger.leave_out_column(column, NOT_CHOSEN)
    return chosen


def _stands_for_a_blank(written: str, key: str) -> bool:
    return written in ("-", "–", "—") or (key == "chance" and bool(_THE_REST.fullmatch(written)))


def _cell(table: UserTable, header: Row, row: Row, column: int, heading: str) -> Entry:
    entry, written = row.at(column), tidy(table.written(row, column)).strip("`")
    key = heading.lower()
    if entry is None or key == "notes":
        return written or None
    if table.is_spreadsheet and re.match(r"\d{4}-\d\d-\d\d", written):
        raise BadValue(
            f"{table.place(row, column)}: it holds a date, which is what typing 1/6 or 3-4 makes. "
            "Format the cell as text, and type it again."
        )
    if key in _AS_WRITTEN or re.fullmatch(r"\d+/\d+", written):
        return table.label(row, column) and written
    table.require_readable(row, column)
    if isinstance(entry, str):
        return None if _stands_for_a_blank(written, key) else written
    is_percent = key == "chance" and "%" in table.text(header, column) and _BARE.fullmatch(written)
    return f"{written}%".replace(",", ".") if is_percent else entry
