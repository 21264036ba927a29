"""A table of names, copies and tags, perhaps with the least and the most that are needed."""

import re
from collections.abc import Sequence

from ludosheet.core.errors import BadValue
from ludosheet.workbooks.inputs.asking import Answer, Unclear
from ludosheet.workbooks.inputs.cells import Row, holds_data
from ludosheet.workbooks.inputs.columns import Column, typed_columns
from ludosheet.workbooks.inputs.deck.sections import DeckLine, heading
from ludosheet.workbooks.inputs.formats import UserFile
from ludosheet.workbooks.inputs.headings import columns_named, folded, meanings_of
from ludosheet.workbooks.inputs.ledger import NOT_CHOSEN, Ledger
from ludosheet.workbooks.inputs.table import UserTable

_HEADINGS = {
    "least": "least min minimum need needed want wanted minimo",
    "most": "most max maximum maximo",
    "copies": "copies count quantity qty amount amt copias quantidade qtd anzahl",
    "tags": "tags tag type types category categories role roles section board tipo",
    "name": "name card group nome carta",
}
_YES, _NO = {"x", "y", "yes", "true", "1", "✓", "✔", "sim"}, {"", "n", "no", "false", "0", "-"}
_TIMES = re.compile(r"[x×] ?(\d+)|(\d+) ?[x×]", re.IGNORECASE)


def read(file: UserFile) -> tuple[Ledger, list[DeckLine]]:
    table = file.whole()
    first = table.rows[0]
    is_header = len(table.rows) > 1 and first.filled > 1 and not _has_copies(first)
    header, rows = (first, table.rows[1:]) if is_header else (None, table.rows)
    ledger = Ledger(table, header)
    columns = [column for column in typed_columns(table, header, rows) if not column.is_empty]
    fields = _chosen(table, file.columns) if file.columns else _found(table, header, columns)
    name, copies = fields["name"][0], fields["copies"][0]
    used = [index for indices in fields.values() for index in indices]
    marks = [
        column
        for column in columns
        if column.heading and _is_ticked(table, rows, column.index)
        if column.index in fields["tags"] or not (file.columns or column.index in used)
    ]
    used += [column.index for column in marks]
    ledger.use(used)
    for column in columns:
        if column.index not in used and (column.heading or file.columns):
            why = NOT_CHOSEN if file.columns else "not a name, copies or tags"
            ledger.leave_out_column(column.index, why)
    listed = [index for index in fields["tags"] if index not in [mark.index for mark in marks]]

    def line(row: Row) -> DeckLine:
        if row.filled == 1 and isinstance(title := row.cells[-1], str):
            return heading(row, title)
        if not (label := table.label(row, name).rstrip(":")) and row is not rows[-1]:
            raise BadValue(f"{table.place(row, name)}: the card has no name. Give it one.")
        cells = ",".join(table.label(row, index) for index in listed)
        tags = [tag for part in re.split("[,;#|]", cells) if (tag := part.strip())]
        tags += [mark.heading for mark in marks if folded(table.text(row, mark.index)) in _YES]
        least, most = (_bound(table, row, fields[key]) for key in ("least", "most"))
        wanted = None if least is None and most is None else (least or 0, most)
        return DeckLine(row, label or "Total", _whole(table, row, copies), tuple(tags), wanted)

    titles = [] if header else [heading(r, table.text(r, 0)) for r in table.title_rows[-1:]]
    return ledger, [*titles, *(line(row) for row in rows if not header or row[1] != header[1])]


def _has_copies(row: Row) -> bool:
    return holds_data(row) or any(_TIMES.fullmatch(str(cell)) for cell in row.cells)


def _chosen(table: UserTable, names: Sequence[str]) -> dict[str, list[int]]:
    chosen = columns_named(table, names)
    if len(chosen) < 2:
        raise BadValue("--columns: give the column of names, then that of copies, then any tags.")
    return {"name": chosen[:1], "copies": chosen[1:2], "tags": chosen[2:], "least": [], "most": []}


def _found(table: UserTable, header: Row | None, columns: list[Column]) -> dict[str, list[int]]:
    """By their headings, or else by what they hold."""
    meaning = {c.index: next(iter(meanings_of(c.heading, _HEADINGS)), "") for c in columns}
    fields = {key: [index for index in meaning if meaning[index] == key] for key in _HEADINGS}
    texts = [c.index for c in columns if c.is_text and not all(map(_TIMES.fullmatch, c.words))]
    fields["name"] = [index for index in fields["name"] if index in texts]
    fields["tags"] = [index for index in fields["tags"] if index in texts]
    free = [index for index in meaning if meaning[index] in ("", "name")]
    names = fields["name"] or [index for index in free if index in texts] or fields["tags"] or free
    counts = fields["copies"][:1] or [i for i in free if i not in texts and i not in names[:1]]
    if not (names and counts):
        raise BadValue(
            f"{table.name} is no decklist. Write a line for each card, such as 4 Lightning Bolt, "
            "or a table with a column of names and one of copies."
        )
    if len(counts) > 1:
        answers = [
            Answer(
                f"they are in {table.column_name(index, header)}",
                "--columns",
                f"{table.column_number(names[0])},{table.column_number(index)}",
            )
            for index in counts[:4]
        ]
        raise Unclear(table.name, "several columns could hold the copies", answers)
    unheaded = [c.index for c in columns if not c.heading and c.index in texts]
    tags = [index for index in fields["tags"] + unheaded if index != names[0]]
    return fields | {"name": names[:1], "copies": counts, "tags": tags}


def _is_ticked(table: UserTable, rows: Sequence[Row], column: int) -> bool:
    """A column such as "Starter", with a mark for each card that has this tag."""
    return {folded(table.text(row, column)) for row in rows if row.filled > 1} <= _YES | _NO


def _bound(table: UserTable, row: Row, columns: list[int]) -> int | None:
    is_given = columns and table.text(row, columns[0]) not in ("", "-")
    return _whole(table, row, columns[0]) if is_given else None


def _whole(table: UserTable, row: Row, column: int) -> int:
    times = _TIMES.fullmatch(table.text(row, column))
    number = float(times[1] or times[2]) if times else table.count(row, column)
    if number < 0 or number % 1:
        raise BadValue(f"{table.place(row, column)}: {number:g} is no count. Give a whole number.")
    return int(number)
