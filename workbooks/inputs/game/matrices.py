"""A grid's cells as payoffs: one number each, or both players'. 3,5 could be either."""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from ludosheet.workbooks.inputs.asking import Answer, Unclear
from ludosheet.workbooks.inputs.derived import counts_up
from ludosheet.workbooks.inputs.game.grid import AS_PAIRS, GameGrid, no_payoff, pair_at
from ludosheet.workbooks.inputs.game.notations import is_surely_a_pair, pair_in
from ludosheet.workbooks.inputs.layouts import Layout, Need, Prefer, always
from ludosheet.workbooks.inputs.ledger import SOME_COLUMNS
from ludosheet.workbooks.inputs.table import line_text
from ludosheet.workbooks.questions.game import GameQuestion

# No one writes a payoff as 05 or −0, so 1,05 and −0,5 are not of this form.
_PAIR_OR_DECIMAL = re.compile(r"(0|[-−+]?[1-9][0-9]*),(0|[1-9][0-9]*)")
_SLASHED = re.compile(r"([-+]?[0-9]{1,9}) ?/ ?([0-9]{1,9})")


def _numbers(grid: GameGrid) -> GameQuestion:
    grid.require_rectangle()
    for row in grid.rows:
        for column in grid.columns:
            if isinstance(row.at(column), str):
                raise no_payoff(grid.table, row, column)
    return grid.game(grid.numbers())


def _pairs(grid: GameGrid) -> GameQuestion:
    grid.require_rectangle()
    pairs = [[pair_at(grid.table, row, j) for j in grid.columns] for row in grid.rows]
    first, second = ([[pair[k] for pair in row] for row in pairs] for k in range(2))
    return replace(grid.game(first), column_payoffs=second)


def _two_rows(grid: GameGrid) -> GameQuestion:
    grid.require_rectangle()
    first, second = (replace(grid, rows=grid.rows[k::2]).numbers() for k in range(2))
    grid.ledger.assume("The upper of each two rows was read as the row player's payoffs.")
    return replace(grid.game(first), column_payoffs=second, row_labels=_doubled_rows(grid))


def _two_columns(grid: GameGrid) -> GameQuestion:
    grid.require_rectangle(under_header=False)
    first, second = (replace(grid, columns=grid.columns[k::2]).numbers() for k in range(2))
    labels: list[str | None] = [*_headings(grid)] or [None] * len(first[0])
    return replace(grid.game(first), column_payoffs=second, column_labels=labels)


def _layout(
    name: str, needs: list[Need[GameGrid]], read: Callable[[GameGrid], GameQuestion], answer: Answer
) -> Layout[GameGrid, GameQuestion]:
    def read_without_summaries(grid: GameGrid) -> GameQuestion:
        grid.trim()
        game = read(grid)
        if not grid.source.labels:
            _require_diagonal(grid, game)
            _note_odd_shape(grid, game)
            _note_numbered_edges(grid, game)
        return game

    allowed = Need[GameGrid](
        "no other --payoffs", lambda g: g.source.payoffs in (None, answer.value)
    )
    return Layout(name, [allowed, *needs], read_without_summaries, answer)


def _doubled(labels: Sequence[str | None]) -> list[str]:
    """The names, if each has two lines: U, U, D, D, or U and D with a blank after each."""
    names = [label for label in labels[::2] if label]
    if 2 * len(set(names)) != len(labels):
        return []
    seconds = zip(names, labels[1::2], strict=True)
    return names if all(second in (name, None) for name, second in seconds) else []


def _doubled_rows(grid: GameGrid) -> list[str]:
    return _doubled([grid.row_label(row) for row in grid.rows])


def _headings(grid: GameGrid) -> list[str]:
    return list(dict.fromkeys(filter(None, map(grid.column_label, grid.columns))))


def _has_two_columns_a_heading(grid: GameGrid) -> bool:
    is_asked = grid.source.payoffs or _doubled([grid.column_label(j) for j in grid.columns])
    half, odd = divmod(len(grid.columns), 2)
    return bool(is_asked) and not odd and len(_headings(grid)) in (0, half)


def _all_are(form: re.Pattern[str], grid: GameGrid) -> bool:
    return all(map(form.fullmatch, grid.written()))


def _have_one_sum(grid: GameGrid) -> bool:
    pairs = [pair_in(text) for text in grid.written()] if _could_be_either(grid) else []
    return len({sum(pair) for pair in pairs if pair}) == 1 < len(set(pairs))


def _are_odd_fractions(grid: GameGrid) -> bool:
    """Few people write one as 3/3 or 5/1."""
    found = filter(None, map(_SLASHED.fullmatch, grid.written()))
    odd = (math.gcd(int(cell[1]), int(cell[2])) > 1 or int(cell[2]) == 1 for cell in found)
    return _all_are(_SLASHED, grid) and any(odd)


_SINGLE = Need[GameGrid](
    "one number a cell", lambda g: not any(pair_in(t, True) for t in g.written())
)
NUMBERS = _layout(
    "a payoff a cell", [], _numbers, Answer("they are decimals", "--payoffs", "decimals")
)
PAIRS = _layout("a pair a cell", [], _pairs, AS_PAIRS)
TWO_ROWS = _layout(
    "two rows a strategy", [Need("names in twos", _doubled_rows), _SINGLE], _two_rows, AS_PAIRS
)
TWO_COLUMNS = _layout(
    "two columns a strategy",
    [Need("columns in twos", _has_two_columns_a_heading), _SINGLE],
    _two_columns,
    AS_PAIRS,
)
LAYOUTS = [NUMBERS, PAIRS, TWO_ROWS, TWO_COLUMNS]


def _could_be_either(grid: GameGrid) -> bool:
    return _all_are(_PAIR_OR_DECIMAL, grid)


def _are_text(grid: GameGrid) -> bool:
    """A spreadsheet would have stored decimals as numbers."""
    first = grid.rows[0].written[grid.columns[0]] if _could_be_either(grid) else None
    return grid.table.is_spreadsheet and isinstance(first, str)


_AS_PAIRS = "Cells such as 3,5 were read as the two players' payoffs, since"
_guess = partial(Prefer[GameGrid], is_a_guess=True)
PREFERENCES: list[Prefer[GameGrid]] = [
    Prefer([TWO_ROWS], [TWO_COLUMNS, PAIRS], always, "Each name has two rows."),
    Prefer([TWO_COLUMNS], [PAIRS], always, "Each name has two columns."),
    Prefer([PAIRS], [NUMBERS], lambda g: any(map(is_surely_a_pair, g.cells())), "One is a pair."),
    _guess([PAIRS], [NUMBERS], _are_text, f"{_AS_PAIRS} they are text."),
    _guess([PAIRS], [NUMBERS], _have_one_sum, f"{_AS_PAIRS} all have one sum."),
    _guess([NUMBERS], [PAIRS], _could_be_either, "Cells such as 3,5 were read as decimals."),
    _guess([NUMBERS], [PAIRS], _are_odd_fractions, "Cells such as 3/3 were read as fractions."),
    Prefer([NUMBERS], [PAIRS], always, "Each cell is one number."),
    _guess([NUMBERS], LAYOUTS, always, "Two lines with one name were read as two strategies."),
]


def _require_diagonal(grid: GameGrid, game: GameQuestion) -> None:
    """Between spaces a chart's blank diagonal is lost, so each row is one short of the names."""
    (height, width), table = game.size, grid.table
    lines = [line_text(grid.header)] if grid.header else table.title[-1:]
    top = "".join(lines).replace(",", "")
    are_across = all(name and name in top for name in game.row_labels)
    if table.separator == " " and height == width + 1 and are_across:
        raise Unclear(
            table.name,
            "each row has one result fewer than there are names",
            [Answer("that is the game", "--labels", "both" if grid.header else "rows")],
            "Write a dash for each mirror match, or separate the cells with commas.",
        )


def _note_odd_shape(grid: GameGrid, game: GameQuestion) -> None:
    """A matrix that can be read as it stands, but was likelier meant otherwise."""
    (height, width), assume = game.size, grid.ledger.assume
    if height == 1:
        assume("The game has one row, so the row player has no choice. Start a line for each row.")
    if width == 1 and height > 2:
        assume(
            "The game has one column, so the column player has no choice. Put commas or tabs "
            "between the cells."
        )
    names = set(game.row_labels)
    if grid.table.separator == " " and all(names) and len(names) == 1 < height:
        assume("The rows have one name. If each has a number too, put commas between the cells.")
    if any(game.column_labels) and not all(game.column_labels):
        assume("A column with no name was read as a strategy.", SOME_COLUMNS)


def _note_numbered_edges(grid: GameGrid, game: GameQuestion) -> None:
    height, width = game.size
    top = [] if grid.header else game.payoffs[0]
    left = [row[0] for row in game.payoffs if grid.label_column is None]
    if left[2:] and top == [height - 1, width]:
        lines = f"{grid.rows[1].line}:{grid.rows[-1].line}"
        size = Answer("it gives the game's size", "--range", lines)
        grid.ledger.assume(f"Line {grid.rows[0].line} was read as payoffs.", size)
    if min(game.size) > 1:
        _note_counting_up(grid, *(len(edge) > 2 and counts_up(edge) for edge in (top, left)))


def _note_counting_up(grid: GameGrid, across: bool, down: bool) -> None:
    if across or down:
        line, labels = ("row", "both" if down else "columns") if across else ("column", "rows")
        answer = Answer("it numbers the strategies", "--labels", labels)
        grid.ledger.assume(f"The first {line} counts up, and was read as payoffs.", answer)
