"""How each layout of a tally is read."""

from collections.abc import Sequence

from ludosheet.core.errors import BadValue
from ludosheet.workbooks.inputs.cells import Entry, Row
from ludosheet.workbooks.inputs.dice.counts import count_columns, count_rows, require_counts
from ludosheet.workbooks.inputs.dice.found import Count, Tally
from ludosheet.workbooks.inputs.dice.ignored import BY_HEADING
from ludosheet.workbooks.inputs.dice.names import by_die, filled_down, naming_columns, sides_of
from ludosheet.workbooks.inputs.dice.table import Columns, DiceColumn
from ludosheet.workbooks.inputs.dice.titles import Role
from ludosheet.workbooks.inputs.dice.totals import roll_in
from ludosheet.workbooks.inputs.dice.typed import FacesDown, TypedTable
from ludosheet.workbooks.inputs.ledger import NOT_CHOSEN
from ludosheet.workbooks.inputs.table import quoted
from ludosheet.workbooks.inputs.trim import derived_column


def read_across(table: TypedTable) -> list[Tally]:
    """The faces in the header, and a row of counts for each die."""
    faces, rows = table.across, count_rows(table)
    others = [column for column in table.columns if column not in faces]
    names = _names_across(table, others, len(rows))
    _leave_out_numbers(table, [c for c in others if c not in names and not c.is_text])
    _use(table, [*faces, *names, *(column for column in others[:1] if column.is_text)])
    for row in rows:
        label = table.source.text(row, others[0].index) if others else ""
        require_counts(table, label, [(row, column.index) for column in faces])
    when = _times(table, rows)
    dice = {name: [r for r in own if r.line in when] for name, own in by_die(table, names).items()}
    return [
        Tally(name, [Count(f, r, c.index, when[r.line]) for r in own for c, f in faces.items()])
        for name, own in dice.items()
        if own
    ]


def read_lines(table: TypedTable) -> list[Tally]:
    """A die's name and its counts on each line, with no faces named."""
    names, columns = table.columns[0], table.numeric
    if why := derived_column(columns[-1], columns[:-1], least_rows=2):
        table.ledger.leave_out_column(columns[-1].index, why)
        columns = columns[:-1]
    _use(table, [names, *columns])
    return [
        Tally(name, [Count(float(face), row, c.index) for face, c in enumerate(columns, start=1)])
        for name, (row, *_) in by_die(table, [names]).items()
    ]


def read_down(table: TypedTable) -> list[Tally]:
    """A column of faces, and a column of counts for each die or some that name the dice."""
    down = table.down
    assert down
    columns = count_columns(table, down)
    _use(table, [down.faces, *columns, *down.names, *down.numbered])
    when = _times(table, table.rows)
    dice = [[_tally(table, down, name, c, columns, when) for c in columns] for name in down.dice]
    if len(columns) < 2 or not all(column.title.tells_when for column in columns):
        return [tally for tallies in dice for tally in tallies]
    table.ledger.assume(
        f"The {len(columns)} columns of counts were added up, as one die's at different times.",
        table.answer("only the first is wanted", "--columns", [down.faces, columns[0]]),
    )
    return [_added_up(table, name, tallies) for name, tallies in zip(down.dice, dice, strict=True)]


def bare_columns(table: TypedTable) -> Columns:
    return [column for column in table.numeric if table.is_chosen(column)]


def read_bare(table: TypedTable) -> list[Tally]:
    """One row or column of counts, with no faces named."""
    if table.choices.roll:
        raise BadValue(f"{table.source.name}: the counts have no totals. Put each beside its own.")
    columns = bare_columns(table)
    cells = [(row, column.index) for column in columns for row in table.rows]
    require_counts(table, columns[0].heading, cells)
    _use(table, columns)
    labels = [column for column in table.columns if column.is_text and column.filled == len(cells)]
    if labels and len(columns) == 1:
        table.ledger.assume(
            f"{quoted(labels[0].words[0])} was taken for face 1, and the others in their order. "
            "If that is wrong, write each face as a number."
        )
    for column in set(table.numeric) - set(columns):
        table.ledger.leave_out_column(column.index, NOT_CHOSEN)
    return [Tally("", [Count(float(face), *cell) for face, cell in enumerate(cells, start=1)])]


def says_faces_are_across(table: TypedTable) -> bool:
    return table.is_surely_a_tally or any(c.role in (Role.FACE, Role.SIDES) for c in table.columns)


def _names_across(table: TypedTable, others: Columns, rows: int) -> Columns:
    """Under "Face", the first column's labels name the dice, unless they tell when."""
    unsized = [column for column in others if column.role is not Role.SIDES]
    first = [c for c in others[:1] if rows > 1 and c not in table.times]
    named = naming_columns(table, unsized, list(table.across))
    return named or (first if says_faces_are_across(table) else [])


def _leave_out_numbers(table: TypedTable, columns: Columns) -> None:
    for column in columns:
        why = NOT_CHOSEN if table.chosen else derived_column(column, list(table.across), 1)
        if why or column.role or column in table.times:
            table.ledger.leave_out_column(column.index, why or BY_HEADING)


def _use(table: TypedTable, columns: Sequence[DiceColumn]) -> None:
    table.ledger.use(column.index for column in columns)
    for column in table.columns:
        if column.role is Role.IGNORED and column not in table.numeric and column not in columns:
            table.ledger.leave_out_column(column.index, BY_HEADING)


def _times(table: TypedTable, rows: list[Row]) -> dict[int, tuple[Entry, ...]]:
    """When each of these rows was counted, by its line."""
    columns, lines = [filled_down(column) for column in table.times], {row.line for row in rows}
    return {
        row.line: tuple(cells[index] for cells in columns)
        for index, row in enumerate(table.rows)
        if row.line in lines
    }


def _tally(
    table: TypedTable,
    down: FacesDown,
    name: str,
    column: DiceColumn,
    columns: Columns,
    when: dict[int, tuple[Entry, ...]],
) -> Tally:
    faces, counts, totals = down.faces.index, column.index, table.totals
    rows = [row for row in down.dice[name] if {row.at(faces), row.at(counts)} != {None}]
    if rows and rows[-1].at(faces) is None:  # a total with no label
        totals = [rows.pop()]
        table.ledger.leave_out_row(totals[0], "the total")
    while len(columns) > 1 and rows and rows[-1].at(counts) is None:  # a die with fewer faces
        rows.pop()
    require_counts(table, column.heading, [(row, counts) for row in rows])
    own = column.heading if column.role is None or len(columns) > 1 else ""
    return Tally(
        f"{name} {own}".strip() or roll_in(down.faces.heading) or "",
        [Count(table.source.number(row, faces), row, counts, when[row.line]) for row in rows],
        sides_of(down.dice[name][0], down.numbered),
        (totals[0], counts) if len(totals) == 1 and not name else None,
    )


def _added_up(table: TypedTable, name: str, tallies: list[Tally]) -> Tally:
    assert table.down
    for tally in tallies:
        if tally.total:
            tally.seen(table.source)  # which checks its own total
    counts = [c._replace(when=(*c.when, c.column)) for tally in tallies for c in tally.counts]
    return Tally(name or roll_in(table.down.faces.heading) or "", counts, tallies[0].sides)
