"""A game as a list, with one row for each matchup or each pair of strategies."""

from collections.abc import Iterable, Sequence
from itertools import chain

from ludosheet.core.errors import BadValue
from ludosheet.workbooks.inputs.asking import Unclear
from ludosheet.workbooks.inputs.cells import Row, could_be_data, holds_data
from ludosheet.workbooks.inputs.columns import TypedColumn
from ludosheet.workbooks.inputs.game import matchups
from ludosheet.workbooks.inputs.game.grid import AS_PAIRS, GameSource, described, pair_at
from ludosheet.workbooks.inputs.game.notations import Score, is_surely_a_pair, is_word, score_in
from ludosheet.workbooks.inputs.headings import folded, meanings_of
from ludosheet.workbooks.inputs.layouts import Layout, Need, first_fit
from ludosheet.workbooks.inputs.ledger import past_the_header
from ludosheet.workbooks.inputs.listing import Listing, require_header_fits
from ludosheet.workbooks.inputs.table import quoted
from ludosheet.workbooks.questions.account import Account
from ludosheet.workbooks.questions.game import GameQuestion

_HEADINGS = {
    "rate": "rate winrate wr % percent percentage taxa aproveitamento",
    "wins": "wins win won w vitorias v",
    "losses": "losses loss lost l derrotas",
    "draws": "draws draw ties drawn empates",
    "games": "games matches played sample total n jogos partidas",
}
_MIN_IDS = 10


def is_list(source: GameSource) -> bool:
    """Each line starts with two names, and names come again."""
    table, has_header = source.table, _has_header(source.table.rows)
    body = table.rows[has_header:]
    is_named = all(is_word(row.at(0)) and is_word(row.at(1)) for row in body)
    if source.labels or len(body) < 2 or not (is_named or (has_header and _start_with_ids(body))):
        return False
    firsts, seconds = ({folded(table.text(row, j)) for row in body} for j in range(2))
    return bool(firsts & seconds) or 1 < len(firsts) < len(body) > len(seconds)


def _start_with_ids(rows: list[Row]) -> bool:
    """Payoffs seldom run 0 1, 0 2, 0 3, 1 2…"""
    pairs = [tuple(row.cells[:2]) for row in rows if len(row.cells) > 2]
    if len(pairs) < _MIN_IDS or not all(type(n) is float and n % 1 == 0 for n in chain(*pairs)):
        return False
    return pairs == sorted(set(pairs)) and len(rows) >= 2 * len({first for first, _ in pairs})


def read_list(source: GameSource) -> tuple[GameQuestion, Account]:
    cases = _Cases(source)
    game = first_fit(cases, LAYOUTS, cases.which_column).read(cases)
    return game, cases.ledger.close(f"{described(game)}, listed one case a line")


def _has_header(rows: list[Row]) -> bool:
    return not holds_data(rows[0]) and not any(map(score_in, rows[0].cells))


class _Cases(Listing):
    """`lines` are by their two folded names. `figures` are the columns that may hold results."""

    def __init__(self, source: GameSource) -> None:
        table = source.table
        super().__init__(table, _has_header(table.rows), source.chosen)
        self.lines, self.labels = dict[tuple[str, str], Row](), dict[str, str]()
        for row in self.rows:
            self._enter(row)
        self.down, self.across = ([*dict.fromkeys(edge)] for edge in zip(*self.lines, strict=True))
        self.figures = [c for c in self.chosen or self.columns if c.index > 1 and _has_results(c)]
        self.payoffs = source.payoffs

    def _enter(self, row: Row) -> None:
        table = self.table
        first, second = (table.label(row, j) for j in range(2))
        for label in (first, second):
            self.labels.setdefault(folded(label), label)
        if (earlier := self.lines.setdefault((folded(first), folded(second)), row)) is not row:
            raise BadValue(
                f"{table.place(row, 0)}: line {earlier.line} has the same two names. "
                "Put their results together on one line."
            )
        if self.header and not self.chosen and could_be_data(row.at(self.headed_width)):
            raise past_the_header(table, row, self.headed_width)

    def use(self, columns: Iterable[TypedColumn]) -> None:
        fields = {str(j): j for j in (0, 1, *(column.index for column in columns))}
        self.take(fields, lambda _: "not the result")

    def which_column(self) -> BadValue:
        table, places = self.table, [column.index for column in self.figures]
        if not places:
            return BadValue(f"{table.name} has no results. Put one after each two names.")
        require_header_fits(table, self.header, self.rows, [0, 1, places[-1]])
        answers = [self.only([j], f"the result is {self.columns[j].name}") for j in places[:6]]
        what = "it is not clear which column holds the result"
        return Unclear(table.name, what, answers + [AS_PAIRS] * (len(places) == 2))


def _has_results(column: TypedColumn) -> bool:
    return any(could_be_data(cell) or score_in(cell) for cell in column.cells)


def _meaning(column: TypedColumn) -> str:
    meanings = meanings_of(column.heading, _HEADINGS)
    is_another_rate = meanings[:2] in (["rate", "losses"], ["rate", "draws"])
    return "another rate" if is_another_rate else next(iter(meanings), "")


def _has_pairs(cases: _Cases) -> bool:
    is_paired = len(cases.figures) == 1 and is_surely_a_pair(cases.figures[0].cells[0])
    return cases.payoffs == "pairs" or is_paired


def _is_any_game(cases: _Cases) -> bool:
    """As against matchups, in which both sides have the same names and a mirror match is even."""
    is_whole = len(cases.lines) == len(cases.down) * len(cases.across)
    first = [column.index for column in cases.figures[:1]]
    mirrors = {row.at(j) for (a, b), row in cases.lines.items() if a == b for j in first}
    is_uneven = not set(cases.down) & set(cases.across) or (is_whole and len(mirrors) > 1)
    return bool(cases.payoffs) or _has_pairs(cases) or is_uneven


def _read_game(cases: _Cases) -> GameQuestion:
    table, columns, in_pairs = cases.table, [c.index for c in cases.figures], _has_pairs(cases)
    cases.use(cases.figures)

    def payoffs(first: str, second: str) -> Sequence[float]:
        if (row := cases.lines.get((first, second))) is None:
            names = " against ".join(quoted(cases.labels[name]) for name in (first, second))
            raise BadValue(f"{table.name} has no line for {names}. Add one.")
        if in_pairs and len(columns) == 1:
            return pair_at(table, row, columns[0])
        return [table.number(row, column) for column in columns]

    cells = [[payoffs(first, second) for second in cases.across] for first in cases.down]
    first, last = ([[cell[k] for cell in row] for row in cells] for k in (0, -1))
    down, across = ([cases.labels[name] for name in edge] for edge in (cases.down, cases.across))
    return GameQuestion(first, down, across, column_payoffs=last if in_pairs else None)


def _rates(cases: _Cases) -> list[TypedColumn]:
    if len(cases.figures) == 1:
        return [each for each in cases.figures if cases.chosen or _meaning(each) != "another rate"]
    rates = [column for column in cases.figures if _meaning(column) == "rate"]
    return [] if rates[1:] else rates


def _read_rates(cases: _Cases) -> GameQuestion:
    (rates,) = _rates(cases)
    cases.use([rates])
    cells = {names: (row, rates.index) for names, row in cases.lines.items()}
    return _chart(cases, matchups.results_in(cases.ledger, cells))


def _has_counts(cases: _Cases) -> bool:
    meanings = [meaning for meaning in map(_meaning, cases.figures) if meaning in _HEADINGS]
    is_enough = "wins" in meanings and {"losses", "games"} & set(meanings)
    return bool(is_enough) and len(set(meanings)) == len(meanings)


def _read_counts(cases: _Cases) -> GameQuestion:
    known = {_meaning(column): column for column in cases.figures if _meaning(column) in _HEADINGS}
    cases.use(known.values())
    needed = [0, 1, *(each.index for meaning, each in known.items() if meaning != "games")]
    require_header_fits(cases.table, cases.header, cases.rows, needed)
    results = matchups.Results()
    for names, row in cases.lines.items():
        counts = {meaning: cases.table.count(row, each.index) for meaning, each in known.items()}
        wins, draws = counts["wins"], counts.get("draws", 0)
        games = counts.get("games", sum(counts.values()))
        losses = counts.get("losses", games - wins - draws)
        if min(losses, *counts.values()) < 0 or wins + losses + draws > games:
            place = cases.table.place(row, known["wins"].index)
            raise BadValue(f"{place}: these counts cannot be. Fix them.")
        share = Score(wins, losses, games - wins - losses).share
        if share is not None and names[0] != names[1]:
            results[names] = share
    return _chart(cases, results)


def _chart(cases: _Cases, results: matchups.Results) -> GameQuestion:
    names = list(cases.labels)
    return matchups.completed(results, cases.labels, cases.ledger, (names, names))


_MATCHUPS = Need[_Cases]("the same names on both sides", lambda cases: not _is_any_game(cases))
_FEW = Need[_Cases]("a column a payoff", lambda c: 0 < len(c.figures) <= 1 + _has_pairs(c))
LAYOUTS = [
    Layout("payoffs", [Need("no matchups", _is_any_game), _FEW], _read_game),
    Layout("win rates", [_MATCHUPS, Need("one column of them", _rates)], _read_rates),
    Layout("wins and losses", [_MATCHUPS, Need("their headings", _has_counts)], _read_counts),
]
