"""A table of names, copies and tags, perhaps with the least and the most that are needed."""

import re
from collections.abc import Sequence

from ludosheet.core.errors import BadValue
from ludosheet.workbooks.inputs.asking import Answer, Unclear
from ludosheet.workbooks.inputs.cells import Row, holds_data
from ludosheet.workbooks.inputs.columns import TypedColumn, typed_columns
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

# The columns that hold each of the things in _HEADINGS.
_Fields = dict[str, list[int]]


def read(file: UserFile) -> tuple[Ledger, list[DeckLine]]:
    table = file.whole()
    header, rows = _header_and_rows(table)
    ledger = Ledger(table, header)
    columns = [column for column in typed_columns(table, header, rows) if not column.is_empty]
    fields = _chosen(table, file.columns) if file.columns else _found(table, header, columns)
    may_be_ticked = _may_be_ticked(columns, fields, bool(file.columns))
    ticked = [column for column in may_be_ticked if _is_ticked(table, rows, column.index)]
    _account_for(columns, _used(fields) | {c.index for c in ticked}, ledger, bool(file.columns))
    lines = [_line(table, row, fields, ticked) for row in rows if not header or row[1] != header[1]]
    return ledger, lines if header else _title(table) + lines


def _header_and_rows(table: UserTable) -> tuple[Row | None, list[Row]]:
    first = table.rows[0]
    is_header = len(table.rows) > 1 and first.filled > 1 and not _has_copies(first)
    return (first, table.rows[1:]) if is_header else (None, table.rows)


def _has_copies(row: Row) -> bool:
    return holds_data(row) or any(_TIMES.fullmatch(str(cell)) for cell in row.cells)


def _chosen(table: UserTable, names: Sequence[str]) -> _Fields:
    chosen = columns_named(table, names)
    if len(chosen) < 2:
        raise BadValue("--columns: give the column of names, then that of copies, then any tags.")
    return {"name": chosen[:1], "copies": chosen[1:2], "tags": chosen[2:], "least": [], "most": []}


def _found(table: UserTable, header: Row | None, columns: list[TypedColumn]) -> _Fields:
    """By their headings, or else by what they hold."""
    texts = [c.index for c in columns if c.is_text and not all(map(_TIMES.fullmatch, c.words))]
    fields, free = _by_heading(columns, texts)
    name, counts = _name_and_counts(fields, free, texts)
    if name is None or not counts:
        raise BadValue(
            f"{table.name} is no decklist. Write a line for each card, such as 4 Lightning Bolt, "
            "or a table with a column of names and one of copies. A link or a deck code cannot be "
            "read: export the deck as text."
        )
    if len(counts) > 1:
        raise _several_counts(table, header, name, counts)
    unheaded = [c.index for c in columns if not c.heading and c.index in texts]
    tags = [index for index in fields["tags"] + unheaded if index != name]
    return fields | {"name": [name], "copies": counts, "tags": tags}


def _by_heading(columns: list[TypedColumn], texts: list[int]) -> tuple[_Fields, list[int]]:
    """Also the columns that are free to hold the names or the copies."""
    fields: _Fields = {key: [] for key in _HEADINGS}
    free = []
    for column in columns:
        meaning = next(iter(meanings_of(column.heading, _HEADINGS)), "")
        if meaning in ("", "name"):
            free.append(column.index)
        if meaning and (column.index in texts or meaning not in ("name", "tags")):
            fields[meaning].append(column.index)
    return fields, free


def _name_and_counts(
    fields: _Fields, free: list[int], texts: list[int]
) -> tuple[int | None, list[int]]:
    """The likeliest column of names, and each that could hold the copies."""
    free_texts = [index for index in free if index in texts]
    name = next(iter(fields["name"] + free_texts + fields["tags"] + free), None)
    return name, fields["copies"][:1] or [i for i in free if i not in texts and i != name]


def _several_counts(table: UserTable, header: Row | None, name: int, counts: list[int]) -> Unclear:
    answers = [
        Answer(
            f"they are in {table.column_name(index, header)}",
            "--columns",
            f"{table.column_number(name)},{table.column_number(index)}",
        )
        for index in counts[:4]
    ]
    return Unclear(table.name, "several columns could hold the copies", answers)


def _used(fields: _Fields) -> set[int]:
    return {index for indices in fields.values() for index in indices}


def _may_be_ticked(
    columns: list[TypedColumn], fields: _Fields, are_chosen: bool
) -> list[TypedColumn]:
    """Those of tags, and unless the user chose the columns, those that are left over."""
    left_over = set() if are_chosen else {column.index for column in columns} - _used(fields)
    return [c for c in columns if c.heading and (c.index in fields["tags"] or c.index in left_over)]


def _is_ticked(table: UserTable, rows: Sequence[Row], column: int) -> bool:
    """A column such as "Starter", with a mark for each card that has this tag."""
    return {folded(table.text(row, column)) for row in rows if row.filled > 1} <= _YES | _NO


def _account_for(
    columns: list[TypedColumn], used: set[int], ledger: Ledger, are_chosen: bool
) -> None:
    ledger.use(used)
    why = NOT_CHOSEN if are_chosen else "not a name, copies or tags"
    for column in columns:
        if column.index not in used and (column.heading or are_chosen):
            ledger.leave_out_column(column.index, why)


def _title(table: UserTable) -> list[DeckLine]:
    """Over a table with no header, the last title is the heading of the first cards."""
    return [heading(row, table.text(row, 0)) for row in table.title_rows[-1:]]


def _line(table: UserTable, row: Row, fields: _Fields, ticked: list[TypedColumn]) -> DeckLine:
    if row.filled == 1 and isinstance(title := row.cells[-1], str):
        return heading(row, title)
    name, copies = fields["name"][0], fields["copies"][0]
    if not (label := table.label(row, name).rstrip(":")) and row is not table.rows[-1]:
        raise BadValue(f"{table.place(row, name)}: the card has no name. Give it one.")
    tags, wanted = _tags(table, row, fields["tags"], ticked), _wanted(table, row, fields)
    return DeckLine(row, label or "Total", _whole(table, row, copies), tags, wanted)


def _tags(
    table: UserTable, row: Row, columns: list[int], ticked: list[TypedColumn]
) -> tuple[str, ...]:
    headings = {column.index: column.heading for column in ticked}
    cells = ",".join(table.label(row, index) for index in columns if index not in headings)
    listed = [tag for part in re.split("[,;#|]", cells) if (tag := part.strip())]
    return (*listed, *(tag for at, tag in headings.items() if folded(table.text(row, at)) in _YES))


def _wanted(table: UserTable, row: Row, fields: _Fields) -> tuple[int, int | None] | None:
    least, most = _bound(table, row, fields["least"]), _bound(table, row, fields["most"])
    return None if least is None and most is None else (least or 0, most)


def _bound(table: UserTable, row: Row, columns: list[int]) -> int | None:
    is_given = columns and table.text(row, columns[0]) not in ("", "-")
    return _whole(table, row, columns[0]) if is_given else None


def _whole(table: UserTable, row: Row, column: int) -> int:
    times = _TIMES.fullmatch(table.text(row, column))
    number = float(times[1] or times[2]) if times else table.count(row, column)
    if number < 0 or number % 1:
        raise BadValue(f"{table.place(row, column)}: {number:g} is no count. Give a whole number.")
    return int(number)
