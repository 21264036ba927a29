"""How each layout of a tally is read."""

from collections.abc import Iterator, Sequence

from ludosheet.core.errors import BadValue
from ludosheet.workbooks.inputs.cells import Row
from ludosheet.workbooks.inputs.dice.counts import count_columns, count_rows, require_counts
from ludosheet.workbooks.inputs.dice.found import FaceCount, Tally
from ludosheet.workbooks.inputs.dice.ignored import BY_HEADING
from ludosheet.workbooks.inputs.dice.names import by_die, naming_columns, sides_of
from ludosheet.workbooks.inputs.dice.roles import Role
from ludosheet.workbooks.inputs.dice.sums import roll_in
from ludosheet.workbooks.inputs.dice.table import Columns, DiceColumn
from ludosheet.workbooks.inputs.dice.typed import FacesDown, TypedTable
from ludosheet.workbooks.inputs.ledger import NOT_CHOSEN
from ludosheet.workbooks.inputs.table import quoted
from ludosheet.workbooks.inputs.trim.columns import derived_column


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
    return list(_tallies_across(table, names, {row.line for row in rows}))


def read_lines(table: TypedTable) -> list[Tally]:
    """A die's name and its counts on each line, with no faces named."""
    names, columns = table.columns[0], table.numeric
    if why := derived_column(columns[-1], columns[:-1], least_rows=2):
        table.ledger.leave_out_column(columns[-1].index, why)
        columns = columns[:-1]
    _use(table, [names, *columns])
    faces = [(float(face), column.index) for face, column in enumerate(columns, start=1)]
    dice = by_die(table, [names]).items()
    return [Tally(name, [FaceCount(f, rows[0], j) for f, j in faces]) for name, rows in dice]


def read_down(table: TypedTable) -> list[Tally]:
    """A column of faces, and a column of counts for each die or some that name the dice."""
    down, columns = table.down, count_columns(table)
    _use(table, [down.faces, *columns, *down.names, *down.numbered])
    groups = [[column] for column in columns]
    if len(columns) > 1 and all(column.meaning.tells_when for column in columns):
        groups = [columns]
        table.ledger.assume(
            f"The {len(columns)} columns of counts were added up, as one die's at different times.",
            table.answer("only the first is wanted", "--columns", [down.faces, columns[0]]),
        )
    return [
        _tally_down(table, name, group, is_alone=len(groups) == 1)
        for name in down.dice
        for group in groups
    ]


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
    return [Tally("", [FaceCount(float(face), *cell) for face, cell in enumerate(cells, start=1)])]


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


def _tallies_across(table: TypedTable, names: Columns, lines: set[int]) -> Iterator[Tally]:
    for name, rows in by_die(table, names).items():
        counts = [
            FaceCount(face, row, column.index, table.when[row.line])
            for row in rows
            if row.line in lines
            for column, face in table.across.items()
        ]
        if counts:
            yield Tally(name, counts)


def _tally_down(table: TypedTable, name: str, columns: Columns, is_alone: bool) -> Tally:
    """One die's, whose counts are the sums of these columns."""
    down, totals = table.down, table.totals
    used = [column.index for column in (down.faces, *columns)]
    rows = [row for row in down.dice[name] if set(map(row.at, used)) != {None}]
    if rows and rows[-1].at(down.faces.index) is None:  # a total with no label
        totals = [rows.pop()]
        table.ledger.leave_out_row(totals[0], "the total")
    may_end_early = not is_alone or len(columns) > 1
    counts = [n for c in columns for n in _counts_down(table, rows, c, may_end_early)]
    return Tally(
        _name_down(down, name, columns, is_alone),
        counts,
        sides_of(down.dice[name][0], down.numbered),
        totals[0] if len(totals) == 1 and not name else None,
    )


def _counts_down(
    table: TypedTable, rows: list[Row], column: DiceColumn, may_end_early: bool
) -> list[FaceCount]:
    """Beside others, a column may end early, as that of a die with fewer faces does."""
    faces, index, rows = table.down.faces.index, column.index, rows[:]
    while may_end_early and rows and rows[-1].at(index) is None:
        rows.pop()
    require_counts(table, column.heading, [(row, index) for row in rows])
    return [
        FaceCount(table.source.number(row, faces), row, index, (*table.when[row.line], index))
        for row in rows
    ]


def _name_down(down: FacesDown, name: str, columns: Columns, is_alone: bool) -> str:
    heads_a_die = len(columns) == 1 and (columns[0].role is None or not is_alone)
    name = f"{name} {columns[0].heading}".strip() if heads_a_die else name
    return name or roll_in(down.faces.heading) or ""
