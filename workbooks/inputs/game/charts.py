"""Matchup charts: the same names down and across, and how each does against each."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import filterfalse, product

from ludosheet.workbooks.inputs.asking import Answer
from ludosheet.workbooks.inputs.cells import Entry, Row, could_be_data, only_numbers
from ludosheet.workbooks.inputs.derived import statistic_of, statistics_named
from ludosheet.workbooks.inputs.game import matchups
from ludosheet.workbooks.inputs.game.grid import GameGrid
from ludosheet.workbooks.inputs.game.notations import is_dash, is_surely_a_pair, score_in
from ludosheet.workbooks.inputs.headings import folded, meanings_of
from ludosheet.workbooks.inputs.layouts import Layout, Need
from ludosheet.workbooks.inputs.ledger import past_the_header, which_cells
from ludosheet.workbooks.inputs.listing import require_header_fits
from ludosheet.workbooks.inputs.table import quoted
from ludosheet.workbooks.inputs.trim.grids import summaries_named
from ludosheet.workbooks.questions.game import GameQuestion

_ABOUT_A_NAME = {
    "about": "rate winrate wr games matches played sample share popularity usage meta field tier "
    "rank score n % # taxa jogos partidas uso popularidade posicao"
}
_VERSUS = re.compile(r"^vs\.? ", re.IGNORECASE)
_SPLIT = re.compile(r"([0-9]{1,3}) ?/ ?([0-9]{1,3})")


class _Chart:
    """The lines of a grid by their names. `shared` are those that stand both down and across.

    A grid that is all numbers is a game as it stands. So names may be `short` across, or come
    `twice`, only beside gaps, scores or a column such as Games.
    """

    def __init__(self, grid: GameGrid) -> None:
        rows = _with_splits_as_scores(grid)
        self.is_plain = all(isinstance(row.at(j), float) for row in rows for j in grid.columns)
        down = [label or "" for label in map(grid.row_label, rows)]
        across = [label or "" for label in map(grid.column_label, grid.columns)]
        may_differ = not self.is_plain or meanings_of(" ".join(across), _ABOUT_A_NAME)
        if may_differ:
            across = [_VERSUS.sub("", label) for label in across]
        self.twice, self.labels = _repeated(down) | _repeated(across), dict[str, str]()
        self.columns = dict(zip(self._names(across), grid.columns, strict=True))
        self.rows = dict(zip(self._names(down), rows, strict=True))
        self.short = self._short_names() if may_differ else {}
        self.columns = {self.short.get(name, name): j for name, j in self.columns.items()}
        self.shared = self._shared()

    def at(self, first: str, second: str) -> Entry:
        return self.rows[first].at(self.columns[second])

    def _names(self, labels: Sequence[str]) -> list[str]:
        """A name that comes twice goes by its exact spelling, and then by its turn."""
        names, turns = [], Counter[str]()
        for label in labels:
            turns[label] += 1
            turn, name = turns[label], folded(label)
            names.append(f"{label} {turn}" if name in self.twice else name)
            self.labels[names[-1]] = f"{label} ({turn})" if label and turn > 1 else label
        return names

    def _short_names(self) -> dict[str, str]:
        """The names down, for others across, if by their order each meets itself in a mirror."""
        pairs = self._in_order()
        short = {name: full for name, full in pairs if name != full}
        is_likely = len(pairs) > 2 <= len(short) or all(a[:1] == b[:1] for a, b in short.items())
        mirrors = {self.at(full, name) for name, full in pairs}
        are_even = len(mirrors) == 1 or all(map(_may_be_a_mirror, mirrors))
        return short if is_likely and are_even and not short.keys() & self.rows.keys() else {}

    def _in_order(self) -> list[tuple[str, str]]:
        """Each name across with the one down, if there are as many."""
        across = list(filterfalse(_is_about_a_name, self.columns))
        down = list(filterfalse(_is_about_a_name, self.rows))
        if len(down) != len(across):
            across, down = list(self.columns), list(self.rows)
        return list(zip(across, down, strict=True)) if len(down) == len(across) else []

    def _shared(self) -> list[str]:
        shared = [name for name in self.rows if name in self.columns and self.labels[name]]
        if shared[-1:] == list(self.rows)[-1:] and statistics_named(shared[-1]):
            shared.pop()
        return [] if self.is_plain and self.twice else shared


def _with_splits_as_scores(grid: GameGrid) -> list[Row]:
    """60/40 is no fraction, if all such cells add up to 100 or to 10."""
    splits = {
        (row.line, j): _SPLIT.fullmatch(grid.table.written(row, j))
        for row, j in product(grid.rows, grid.columns)
        if isinstance(row.at(j), float)
    }
    sums = {split and int(split[1]) + int(split[2]) for split in splits.values()}
    if len(splits) < 2 or sums not in ({10}, {100}):
        return grid.rows

    def as_score(row: Row, j: int) -> Entry:
        return "-".join(split.groups()) if (split := splits.get((row.line, j))) else row.at(j)

    return [r._replace(cells=[as_score(r, j) for j in range(len(r.cells))]) for r in grid.rows]


def _repeated(labels: Sequence[str]) -> set[str]:
    return {name for name, count in Counter(map(folded, labels)).items() if count > 1}


def _is_a_result(cell: Entry) -> bool:
    if score := score_in(cell):
        return score.share is not None
    return could_be_data(cell) and not is_dash(cell)


def _may_be_a_mirror(cell: Entry) -> bool:
    return score.wins == score.losses if (score := score_in(cell)) else not could_be_data(cell)


def _is_about_a_name(heading: str) -> bool:
    is_a_summary = statistics_named(heading) or {"total", "mean"} & set(summaries_named(heading))
    return bool(is_a_summary or meanings_of(heading, _ABOUT_A_NAME))


def _is_chart(grid: GameGrid) -> bool:
    chart = _Chart(grid)
    cells = {chart.at(*names) for names in product(chart.shared, chart.columns)}
    if not cells or any(map(is_surely_a_pair, cells)):
        return False
    mirror, *others = mirrors = {chart.at(name, name) for name in chart.shared}
    if any(map(score_in, cells)) or not any(map(could_be_data, mirrors)):
        return True
    if others or not isinstance(mirror, float):
        return False
    # With no names across, only a usual even result shows that this is the diagonal.
    return bool(grid.header or 2 * mirror in matchups.WHOLES) and _is_even(chart, mirror)


def _is_even(chart: _Chart, mirror: float) -> bool:
    """Whether the number on the diagonal is half of what opposite results add up to."""
    size, pairs = len(chart.shared), product(chart.shared, chart.shared)
    numbers = {pair: cell for pair in pairs if isinstance(cell := chart.at(*pair), float)}
    results = matchups.played(numbers)
    whole = matchups.whole_of(results) if size > 1 else None
    if whole not in matchups.WHOLES[:3]:
        return whole == 2 * mirror and len(numbers) < size * size
    # Among so few cells, a zero diagonal and the right sum could be chance.
    is_zero = mirror == 0 and size > 2 and matchups.off_by(results, whole or 0)[0] < 0.02
    return whole == 2 * mirror or is_zero


def _read(grid: GameGrid) -> GameQuestion:
    chart = _Chart(grid)
    last = grid.columns[-1]
    _leave_out_extras(grid, chart)
    if last not in grid.columns:
        matchups.require_aligned(grid.table, grid.rows)
    if not _is_half_with_no_diagonal(chart):
        _require_headings(grid, chart)
        _doubt_extras(grid, chart)
    require_header_fits(grid.table, grid.header, grid.rows, [0, *grid.columns])
    _note_names(grid, chart)
    down, across = list(chart.rows), list(chart.columns)
    cells = {(a, b): (chart.rows[a], chart.columns[b]) for a, b in product(down, across)}
    results = matchups.results_in(grid.ledger, cells)
    if (len(results) < len(cells) and not grid.source.chosen) or set(down) == set(across):
        down = across = list(dict.fromkeys(down + across))
    game = matchups.completed(results, chart.labels, grid.ledger, (down, across))
    return replace(game, caption=grid.game([]).caption)


_NO_OPTION = Need[GameGrid]("no --payoffs", lambda grid: not grid.source.payoffs)
CHART = Layout("a matchup chart", [_NO_OPTION, Need("even mirror matches", _is_chart)], _read)


def _note_names(grid: GameGrid, chart: _Chart) -> None:
    if chart.short and grid.header:
        short, full = (quoted(chart.labels[name]) for name in next(iter(chart.short.items())))
        grid.ledger.assume(
            f"The names across were taken to be those down, in order, as {short} for {full}. "
            "If that is wrong, spell them the same."
        )
    if name := min(chart.twice - {""}, default=""):
        grid.ledger.assume(f"{quoted(name)} is there twice, and was read as two strategies.")


def _extras(grid: GameGrid, chart: _Chart) -> tuple[list[str], list[str]]:
    """The names that are only down, and only across. The user's --columns are all kept."""
    across = () if grid.source.chosen else chart.columns
    shared = set(chart.shared)
    return [n for n in chart.rows if n not in shared], [n for n in across if n not in shared]


def _leave_out_extras(grid: GameGrid, chart: _Chart) -> None:
    """They may be about the other names, as Overall is."""
    shared, (down, across) = chart.shared, _extras(grid, chart)
    for name in across:
        if why := _why_extra(name, [[chart.at(a, b) for b in (*shared, name)] for a in shared]):
            grid.leave_out_column(chart.columns.pop(name), why)
    for name in down:
        if why := _why_extra(name, [[chart.at(a, b) for a in (*shared, name)] for b in shared]):
            grid.leave_out_row(chart.rows.pop(name), why)


def _why_extra(heading: str, lines: list[list[Entry]]) -> str | None:
    """Each of the `lines` has one name's results, and then its cell under the `heading`."""
    if _is_about_a_name(heading):
        return "not a matchup"
    figures, results = [line[-1] for line in lines], [line[:-1] for line in lines]
    if not len(only_numbers(figures)) == len(lines) > 2:
        return None
    no_mirrors = [line[:k] + line[k + 1 :] for k, line in enumerate(results)]
    is_mean = any(statistic_of(figures, each, ["mean"], 0.5) for each in (results, no_mirrors))
    return "the mean of each one's matchups" if is_mean else None


def _is_half_with_no_diagonal(chart: _Chart) -> bool:
    """It lacks its first name on one edge, and its last on the other."""
    rows, columns, shared = list(chart.rows), list(chart.columns), chart.shared
    is_upper = rows[1:] == columns[:-1] == shared and is_dash(chart.at(rows[-1], columns[0]))
    is_lower = rows[:-1] == columns[1:] == shared and is_dash(chart.at(rows[0], columns[-1]))
    is_full = not any(is_dash(chart.at(*names)) for names in zip(rows, columns, strict=False))
    return (is_upper or is_lower) and (is_full or len(shared) > 1)


def _require_headings(grid: GameGrid, chart: _Chart) -> None:
    for name, row in product(_extras(grid, chart)[1], grid.rows):
        if not chart.labels[name] and row.at(chart.columns[name]) is not None:
            raise past_the_header(grid.table, row, chart.columns[name])


def _doubt_extras(grid: GameGrid, chart: _Chart) -> None:
    """A misspelt name must not become a strategy that never played, and so never loses."""
    table, (down, across) = grid.table, _extras(grid, chart)
    has_gaps = not grid.source.chosen and not all(map(_is_a_result, grid.cells()))
    places = [(grid.header or grid.rows[0], chart.columns[name]) for name in across]
    for place in places + [(chart.rows[name], grid.label_column or 0) for name in down]:
        name, only = quoted(table.text(*place)), "is not named both down and across"
        if has_gaps:
            cure = "Spell it the same on both edges, or say"
            raise which_cells(table.place(*place), f"{name} {only}", cure)
        none = Answer("it is none", "--columns" if place[0] is grid.header else "--range")
        grid.ledger.assume(f"{name} was read as a strategy, though it {only}.", none)
