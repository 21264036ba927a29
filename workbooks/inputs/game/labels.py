"""What stands round a game's payoffs: labels, the players' names, row numbers and remarks."""

import re
from collections.abc import Callable
from dataclasses import replace
from itertools import chain

from ludosheet.core.errors import BadValue
from ludosheet.udfs.cells import shown
from ludosheet.workbooks.inputs.asking import Answer, Unclear
from ludosheet.workbooks.inputs.cells import Entry, Row, Unreadable, holds_data, is_prose
from ludosheet.workbooks.inputs.derived import counts_up, statistic_of
from ludosheet.workbooks.inputs.finder import runs_of_columns
from ludosheet.workbooks.inputs.game.grid import GameGrid, GameSource, hidden_by_spaces
from ludosheet.workbooks.inputs.game.notations import holds_several, is_dash, is_word
from ludosheet.workbooks.inputs.headings import columns_named
from ludosheet.workbooks.inputs.layouts import Layout, Need, first_fit
from ludosheet.workbooks.inputs.ledger import NOT_CHOSEN, Ledger
from ludosheet.workbooks.inputs.numbers import looks_numeric
from ludosheet.workbooks.inputs.table import UserTable, quoted

_CURRENCY = re.compile(r"R\$|[$€£¥]")
_MAX_NAME_LENGTH = 30

_Edge = list[tuple[Row, int]]


class _Edges:
    """The first cell, and the rest of the first row and of the first column."""

    def __init__(self, table: UserTable, rows: list[Row], columns: list[int]) -> None:
        self.table, self.corner = table, (rows[0], columns[0])
        self.top = [(rows[0], j) for j in columns[1:] if j < len(rows[0].cells)]
        self.left = [(row, columns[0]) for row in rows[1:]]
        # Beside plain numbers, (4, 0) and 3-1 are labels.
        inner = [row.at(j) for row in rows[1:4] for j in columns[1:4]]
        self.of_pairs = any(map(holds_several, inner or [rows[-1].cells[-1]]))

    def is_payoff(self, place: tuple[Row, int]) -> bool:
        cell = place[0].at(place[1])
        is_number = isinstance(cell, float) or (isinstance(cell, Unreadable) and cell.readings)
        is_bare_pair = isinstance(cell, str) and "," in cell and cell[-1].isdigit()
        return bool(is_number) or ((self.of_pairs or is_bare_pair) and holds_several(cell))

    def labels(self, edge: _Edge) -> _Edge:
        return [(r, j) for r, j in edge if r.at(j) is not None and not self.is_payoff((r, j))]

    def is_worded(self, edge: _Edge) -> bool:
        return bool(self.labels(edge)) and not any(map(self.is_payoff, [self.corner, *edge]))

    def both_hold_labels(self) -> bool:
        """In a cross table the opponents go by their numbers, and the diagonal is crossed out."""
        diagonal = [row.at(j) for (row, _), (_, j) in zip(self.left, self.top, strict=False)]
        numbers = [row.at(j) for row, j in self.top[: len(self.left)]]
        is_cross_table = counts_up(numbers) and all(map(is_dash, diagonal))
        return self.is_worded(self.left) and (self.is_worded(self.top) or is_cross_table)

    def alone_holds_labels(self, edge: _Edge, other: _Edge) -> bool:
        """Numbers that count up along the other edge may be labels too."""
        whole = [self.corner, *edge]
        texts = (re.sub(r"[()\s]", "", self.table.text(*place)) for place in whole)
        is_numbered = len(edge) > 1 and counts_up([row.at(column) for row, column in other])
        is_full = self.labels(whole) == whole if other else self.is_worded(edge)
        return is_full and not (self.labels(other) or is_numbered or any(map(looks_numeric, texts)))

    def has_prices_along_one(self) -> bool:
        """They may be the strategies."""
        return any(
            other
            and not self._is_price(other[0])
            and all(map(self._is_price, [self.corner, *edge]))
            for edge, other in ((self.top, self.left), (self.left, self.top))
        )

    def doubt(self) -> Unclear:
        """About the first number in a worded edge, or else the first along any."""
        edges = sorted((self.top, self.left), key=lambda edge: not self.labels(edge))
        row, column = next(filter(self.is_payoff, chain([self.corner], *edges)), self.corner)
        cell = self.table.written(row, column) if self._is_price((row, column)) else row.at(column)
        return Unclear(
            self.table.place(row, column),
            f"{shown(cell or 0)} could be a label or a payoff",
            [each.answer for each in LAYOUTS if each.answer and self._allow(each.answer.value)],
            "Write labels as words and payoffs as plain numbers, or give --labels with both, "
            "rows, columns or none.",
        )

    def _allow(self, choice: str | None) -> bool:
        """Whether every word along the edges would be a label."""
        across = choice in ("both", "columns") or not self.labels(self.top)
        down = choice in ("both", "rows") or not self.labels(self.left)
        return across and down and (choice != "none" or self.is_payoff(self.corner))

    def _is_price(self, place: tuple[Row, int]) -> bool:
        return _CURRENCY.search(self.table.written(*place)) is not None


def _layout(choice: str, name: str, fits: Callable[[_Edges], object]) -> Layout[_Edges, str]:
    answer = Answer(f"there are {name}", "--labels", choice)
    return Layout(name, [Need(name, fits)], lambda _: choice, answer)


LAYOUTS = [
    _layout("both", "labels down and across", _Edges.both_hold_labels),
    _layout("rows", "labels down only", lambda e: e.alone_holds_labels(e.left, e.top)),
    _layout("columns", "labels across only", lambda e: e.alone_holds_labels(e.top, e.left)),
    _layout("none", "no labels", lambda e: e.is_payoff(e.corner) and not e.has_prices_along_one()),
]


def _columns_from(left: int, table: UserTable, rows: list[Row]) -> tuple[list[int], list[int]]:
    """Those of the game, and those of remarks."""
    remarks = [j for j in range(left + 1, table.width) if _holds_remarks(rows, j)]
    filled = chain(*runs_of_columns(replace(table, rows=rows)))
    return [j for j in filled if j >= left and j not in remarks] or [left], remarks


def find_grid(source: GameSource) -> GameGrid:
    table, labels = source.table, source.labels
    if titled := labels not in ("rows", "none") and _has_a_lone_heading(table.rows):
        table = replace(table, title_rows=[*table.title_rows, table.rows[0]], rows=table.rows[1:])
    rows, column_player = _under_a_name(table)
    row_player = _name_beside(rows)
    asides = {0: "the rows' numbers"} if not (row_player or labels) and _are_numbered(rows) else {}
    columns, remarks = _columns_from(int(bool(row_player or asides)), table, rows)
    grid = _within_labels(source, table, rows, columns)
    _keep_chosen(grid)
    for column, why in (asides | dict.fromkeys(remarks, "text")).items():
        grid.ledger.leave_out_column(column, why)
    grid.players = row_player, column_player
    _take_name_above(grid)
    if titled and not labels:
        grid.ledger.assume(
            f"{quoted(str(rows[0].cells[-1]))} was read as the name of the only column. "
            "If it is a payoff, write it as a plain number."
        )
    return grid


def _within_labels(
    source: GameSource, table: UserTable, rows: list[Row], columns: list[int]
) -> GameGrid:
    edges = _Edges(table, rows, columns)
    labels = source.labels or first_fit(edges, LAYOUTS, edges.doubt).read(edges)
    rows_named, has_header = labels in ("both", "rows"), labels in ("both", "columns")
    header, body = rows[0] if has_header else None, rows[has_header:]
    if header and rows_named and columns[0] == 0:
        header = _lined_up(table, header, body)
        table = replace(table, rows=[header if row is rows[0] else row for row in table.rows])
    left, ledger = columns[0] if rows_named else None, Ledger(table, header)
    return GameGrid(source, table, ledger, header, left, body, columns[rows_named:])


def _keep_chosen(grid: GameGrid) -> None:
    if names := grid.source.chosen:
        headed = replace(grid.table, rows=[grid.header or grid.rows[0], *grid.rows])
        for column in set(grid.columns).difference(columns_named(headed, names)):
            grid.leave_out_column(column, NOT_CHOSEN)
    if all(cell is None for cell in grid.cells()):
        name = grid.table.name
        raise BadValue(f"{name} holds labels and no payoffs. Give a number for each case.")


def _has_a_lone_heading(rows: list[Row]) -> bool:
    """One such as 4-0 passes for data, so the title above it has passed for the header."""
    if len(rows) < 3 or len(rows[0].cells) > 1 or not is_word(rows[0].cells[0]):
        return False
    is_lone = rows[1].filled == 1 and holds_several(rows[1].cells[-1])
    return is_lone and all(isinstance(row.at(len(rows[1].cells) - 1), float) for row in rows[2:])


def _under_a_name(table: UserTable) -> tuple[list[Row], str | None]:
    """The rows below a line that repeats the column player's name over each strategy."""
    first, *rest = table.rows
    names = {cell for cell in first.cells[1:] if cell is not None}
    if len(names) == 1 and len(rest) > 1 and not holds_data(first) and not holds_data(rest[0]):
        return rest, str(names.pop())
    return table.rows, None


def _take_name_above(grid: GameGrid) -> None:
    """Alone over the payoffs, the column player's name has passed for a title."""
    table = grid.table
    if not (table.title_rows and grid.players[0]) or grid.players[1]:
        return
    row = table.title_rows[-1]
    is_over_payoffs = len(row.cells) > table.blank_columns_before + (grid.label_column or 1)
    if row.filled == 1 and is_over_payoffs and _is_name(row.cells[-1]):
        grid.table = grid.ledger.table = replace(table, title_rows=table.title_rows[:-1])
        grid.players, grid.cells_above = (grid.players[0], str(row.cells[-1])), 1


def _name_beside(rows: list[Row]) -> str | None:
    """The row player's name stands alone, or repeated, to the left of the rows' labels."""
    body = [row for row in rows if holds_data(row)]
    names = {row.cells[0] for row in body} - {None} or {rows[0].cells[0]}
    labelled = len(body) > 1 and all(is_word(row.at(1)) for row in body)
    name = names.pop()
    return str(name) if labelled and not names and _is_name(name) else None


def _is_name(cell: Entry) -> bool:
    return is_word(cell) and len(str(cell)) <= _MAX_NAME_LENGTH


def _are_numbered(rows: list[Row]) -> bool:
    body = [row for row in rows if isinstance(row.cells[0], float)]
    return counts_up([row.cells[0] for row in body]) and all(is_word(row.at(1)) for row in body)


def _holds_remarks(rows: list[Row], column: int) -> bool:
    """Whole words, beside payoffs. A letter may be an unknown payoff, and a date a mistyped one."""

    def is_remark(cell: Entry) -> bool:
        is_worded = type(cell) is str and re.fullmatch(r"\D*[^\W\d_]{3}\D*", cell[:200])
        return is_prose(cell) or bool(is_worded)

    body = rows[not holds_data(rows[0]) :]
    cells = [cell for row in body if (cell := row.at(column)) is not None]
    if not cells or not all(map(is_remark, cells)):
        return False
    is_a_strategy = rows[0].at(column) in {row.cells[0] for row in rows[1:]} - {None}  # "mirror"
    return not is_a_strategy and any(map(holds_data, rows))


def _lined_up(table: UserTable, header: Row, body: list[Row]) -> Row:
    """Spaces hide a blank corner, and make up for it by cutting “Win rate” in two."""
    if _lacks_corner(table, header, body):
        return header.shifted()
    names = [row.cells[0] for row in body]
    count = len(names)
    starts_with_names = count > 1 and header.cells[:count] == names and all(map(is_word, names))
    if table.separator != " " or not starts_with_names or len(body[0].cells) < count + 2:
        return header
    if len(body[0].cells) > count + 2:
        raise hidden_by_spaces(table, "heading")
    last = " ".join(table.text(header, at) for at in range(count, len(header.cells)))
    return Row(header.line, [*names, last], [*header.written[:count], last]).shifted()


def _lacks_corner(table: UserTable, header: Row, body: list[Row]) -> bool:
    """Some programs leave the corner out, so that the column labels start a cell early. But the
    cell that is missing may be the heading of the rows' totals."""
    if not body or len(header.cells) != len(body[0].cells) - 1 or header.cells[0] is None:
        return False
    may_end_blank = table.is_spreadsheet or len(header.written) > len(header.cells)
    has_totals = may_end_blank and len(header.cells) > 2 and _end_in_totals(body)
    return not (is_word(body[0].cells[-1]) or has_totals)


def _end_in_totals(rows: list[Row]) -> bool:
    """In one row, or among a few small payoffs, the last is often the sum by chance."""
    groups = [row.cells[1:-1] for row in rows]
    is_decisive = len(rows) > 1 and any(type(n) is float and abs(n) > 2 for n in chain(*groups))
    return is_decisive and bool(statistic_of([row.cells[-1] for row in rows], groups, ["total"]))
