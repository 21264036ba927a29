"""The sheets of a zero-sum game of any size, and what a report prints about it."""

from collections.abc import Sequence
from typing import Any

from ludosheet.workbooks.books.game import checks, lesson, matchups, mixes, safety, sentences
from ludosheet.workbooks.books.game.formulas import ADD_IN, Formulas
from ludosheet.workbooks.books.game.grid import PayoffCells, Player
from ludosheet.workbooks.books.game.picture import MAX_LINES, picture
from ludosheet.workbooks.definition.checks import holds_a_date
from ludosheet.workbooks.definition.formulas import F
from ludosheet.workbooks.definition.model import (
    Beside,
    Block,
    Book,
    Check,
    Figure,
    Note,
    Section,
    Sheet,
)
from ludosheet.workbooks.definition.sentences import when
from ludosheet.workbooks.questions.game import GameQuestion

WORKINGS = "What the other sheets are drawn from"
FORMAT_VERSION = 3
METHOD = [
    "The row player picks a row and the column player a column, at the same time. In a zero-sum "
    "game the row player then wins the payoff there, and the column player loses it.",
    "If the largest row minimum equals the smallest column maximum, the game has a saddle point, "
    "and both players keep to it. Otherwise each draws a strategy at random, with chances that "
    "make sure of the game's value on average, whatever the other does.",
    "Those chances come from the simplex method. Unless it ran in exact fractions, the two mixes "
    "are checked to guarantee the same value before they are shown.",
]
LIMITS = [
    "The value is an average over many plays, and is only as good as the payoffs.",
    "An optimal mix cannot be exploited, but it does not punish mistakes either. The add-in's "
    "GAME_EXPLOIT finds the best reply to an opponent's habits.",
]
# Bars of two players fit side by side while each has at most this many strategies.
_MAX_SIDE_BY_SIDE = 6


def book(game: GameQuestion, live: bool) -> Book:
    grid = PayoffCells.fitting(game, live)
    pictured, points = _picture(grid, None if live else game)
    if game.even is None:
        first = _answer_sheet(grid, check(grid, ADD_IN, live), pictured)
        leading = ["answer", *(player.name("advice") for player in grid.players), "saddle_finding"]
        summary, more = [*leading, "dominance_finding"], {}
    else:
        first = matchups.answer_sheet(grid, game, check(grid, ADD_IN, live))
        points = [*matchups.workings(grid), *matchups.unplayed(grid, game)]
        summary, more = matchups.SUMMARY, matchups.FINDINGS
    sheets = [
        first,
        Sheet("Strategies", "How often to play each strategy", mixes.every_strategy(grid, ADD_IN)),
        Sheet("Saddle points", "Is there a safe strategy?", safety.saddle_points(grid, ADD_IN)),
        safety.dominance_sheet(grid),
        _input_sheet(game, grid, live),
        Sheet("Workings", WORKINGS, [*ADD_IN.solution(grid), *points], workings=True),
    ]
    if game.size == (2, 2):
        steps = Section(None, lesson.steps(grid, ADD_IN), unless=_resized(grid))
        sheets.insert(1, Sheet("Step by step", "How to solve it by hand", [steps]))
    findings = {
        "value": F("best_value"),
        "method": F("method"),
        "maximin": F("maximin"),
        "minimax": F("minimax"),
        "saddle_points": F("saddles"),
        "dominated_strategies": F("dominated"),
        "rows": _found_mix(grid.rows),
        "columns": _found_mix(grid.columns),
        "row_payoffs": _found_payoffs(grid.rows),
        "column_payoffs": _found_payoffs(grid.columns),
    }
    return Book(
        "game",
        sheets,
        method=METHOD,
        limits=LIMITS,
        summary=list(map(F, summary)),
        findings=findings | more,
        format_version=FORMAT_VERSION,
    )


def check(grid: PayoffCells, formulas: Formulas, live: bool) -> Check:
    problems = [checks.overflow(grid), checks.not_numbers(grid), *formulas.problems(grid)]
    if live:
        problems.append(holds_a_date(grid.payoffs, "Payoffs"))
    if grid.has_spare_room:
        problems.append(checks.pairs_as_decimals(grid))
    return Check(problems, certificates=formulas.certificates)


def in_words(grid: PayoffCells) -> list[Block]:
    worth = sentences.worth("best_value", grid)
    if grid.has_spare_room:
        size = '&"×"&'.join(player.name("count") for player in grid.players)
        worth = sentences.typed_worth("best_value", grid, size)
    advice = [
        Note(
            sentences.advice(player, player.name("played"), player.name("played_count")),
            name=player.name("advice"),
            lines=3 * grid.has_spare_room,
        )
        for player in grid.players
    ]
    return [sentences.key_figure("best_value", grid), Note(worth, "answer", name="answer"), *advice]


def in_figures(grid: PayoffCells, formulas: Formulas) -> Section:
    figures = [
        Figure("Value", F("solved_value"), grid.format, name="best_value"),
        *mixes.value_as_fraction(grid, formulas),
        Figure("Method", F("solved_method"), name="method"),
    ]
    return Section("In figures", figures)


def _answer_sheet(grid: PayoffCells, checked: Check, pictured: Sequence[Block]) -> Sheet:
    charts: list[Block] = [mixes.chart(player, 18) for player in grid.players]
    if max(player.room for player in grid.players) <= _MAX_SIDE_BY_SIDE:
        charts = [Beside([mixes.chart(player, 8.8) for player in grid.players])]
    blocks: list[Block] = [
        *in_words(grid),
        checked,
        *mixes.payoff_matrix(grid),
        *charts,
        *pictured,
        in_figures(grid, ADD_IN),
        *(mixes.played(player) for player in grid.players),
    ]
    return Sheet("Answer", "How should this be played?", blocks, phone_columns=3)


def _input_sheet(game: GameQuestion, grid: PayoffCells, live: bool) -> Sheet:
    blocks: list[Block] = [grid.filled(game)]
    if live:
        blocks[:0] = [
            Note(F('IF(check="OK",answer,check)'), "answer"),
            Note("Change the payoffs here. The sheet Answer has the best strategies."),
        ]
    return Sheet("Payoffs", f"What {grid.rows.who} wins", blocks, guard=None)


def _picture(grid: PayoffCells, frozen: GameQuestion | None) -> tuple[list[Block], list[Block]]:
    """The picture and its points, for the first player who has two strategies."""
    for player, opponent in (grid.players, grid.players[::-1]):
        if player.room == 2 and 2 <= opponent.room <= MAX_LINES:
            best = f"{player.name('best')}.chance[1]", "solved_value"
            shown, points = picture(player, opponent, best, frozen)
            return (
                [Section(None, shown, unless=_resized(grid))],
                [Section("The payoff lines", points, unless=_resized(grid))],
            )
    return [], []


def _resized(grid: PayoffCells) -> F:
    size = "*".join(player.name("count") for player in grid.players)
    return when(f"{size}={grid.size}", "", "This part needs all the payoffs filled in.")


def _found_mix(player: Player) -> list[dict[str, Any]]:
    mix = player.name("mix")
    return [
        {"label": F(f"{mix}.label[{k}]"), "probability": F(f"{mix}.chance[{k}]")}
        for k in player.numbers
    ]


def _found_payoffs(player: Player) -> list[F]:
    return [F(f"{player.name('best')}.pays[{k}]") for k in player.numbers]
