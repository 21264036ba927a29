"""A report on a game with pairs of payoffs."""

from dataclasses import replace

from ludosheet.core.errors import OutOfRange
from ludosheet.udfs.functions.games import game_nash
from ludosheet.workbooks.books.game import mixes, safety, sentences, zero_sum
from ludosheet.workbooks.books.game.grid import PayoffCells
from ludosheet.workbooks.books.game.pairs import equilibria, outcomes
from ludosheet.workbooks.books.game.pairs.payoffs import OTHER, Pairs, second_grid
from ludosheet.workbooks.definition.formulas import F
from ludosheet.workbooks.definition.model import Block, Book, Note, Section, Sheet
from ludosheet.workbooks.definition.sentences import when
from ludosheet.workbooks.questions.game import GameQuestion

NASH = (
    "With a pair of payoffs in each cell, the first is the row player's and the second the column "
    "player's. A Nash equilibrium is a mix for each, such that neither gains by changing alone. "
    "All are found, from the corners of each player's best replies."
)
CORRELATED = (
    "In a correlated equilibrium, a referee draws a cell and tells each player only their own "
    "strategy, and neither gains by playing another. A linear program finds the one with the "
    "greatest total payoff."
)
WHICH_IS_PLAYED = "Where a game has several equilibria, nothing here says which people will play."
ONE_UNIT = (
    "The greatest total payoff means something only if both players' payoffs are in one unit."
)
_SPARE_EQUILIBRIA = 4


def book(game: GameQuestion, live: bool) -> Book:
    pairs = _fitting(game, live)
    grid = pairs.grid
    answer: list[Block] = [
        equilibria.key_figure(pairs),
        *equilibria.headline(pairs, "answer"),
        *equilibria.in_words(pairs),
        Note(outcomes.dilemma(pairs), name="dilemma"),
        pairs.check(live),
        *_in_depth(pairs),
    ]
    inputs = [
        Section(f"What {grid.rows.who} gets", [grid.filled(game)]),
        Section(f"What {grid.columns.who} gets", [second_grid(grid, game)]),
    ]
    sheets = [
        Sheet("Answer", "Where does this game settle?", answer),
        Sheet("Equilibria", "Every equilibrium in figures", [equilibria.table(pairs)]),
        safety.dominance_sheet(grid, pairs.arguments),
        Sheet("Payoffs", "The payoffs", inputs, guard=None),
        Sheet("Workings", zero_sum.WORKINGS, _workings(pairs), workings=True),
    ]
    summary = ["answer", *equilibria.sentence_names(pairs), "dilemma", "correlated_finding"]
    return Book(
        "game",
        sheets,
        method=[NASH, CORRELATED],
        limits=[WHICH_IS_PLAYED, ONE_UNIT],
        summary=[*map(F, summary), F("dominance_finding")],
        findings={
            "equilibria": equilibria.findings(pairs),
            "correlated": outcomes.correlated_findings(pairs),
            "dominated_strategies": F("dominated"),
        },
        format_version=zero_sum.FORMAT_VERSION,
    )


def added_to(book: Book, game: GameQuestion, live: bool) -> Book:
    """Pairs with a constant sum are a zero-sum game, whose `book` this is."""
    grid = PayoffCells.fitting(game, live)
    total = f"{grid.payoffs}[1,1]+{OTHER}[1,1]"
    spread = f"SUMPRODUCT(ABS({grid.payoffs}+{OTHER}-({total})))"
    note = when(
        f"{spread}<=1E-12*SUMPRODUCT(ABS({grid.payoffs})+ABS({OTHER}))",
        "The two payoffs always add up to {total}, so one player's gain is the other's "
        "loss, and {columns} gets {rest}.",
        "The two payoffs no longer have one sum, so only the sheet Equilibria holds.",
        total=sentences.number(f"({total})"),
        rest=sentences.number(f"({total}-best_value)"),
        **grid.who,
    )
    second = Section(f"What {grid.columns.who} gets", [second_grid(grid, game)])
    sheets = {sheet.name: list(sheet.blocks) for sheet in book.sheets}
    sheets["Answer"].insert(2, Note(note, name="sum_finding"))
    sheets["Payoffs"].append(second)
    try:
        pairs = _fitting(game, live)
    except OutOfRange:
        one = {"row_payoff": F("best_value"), "column_payoff": F(f"{total}-best_value")}
        found = [one | {side: book.findings[side] for side in ("rows", "columns")}]
        listed: list[Block] = [
            Note("The game is too large to list them. The sheet Answer has one.")
        ]
    else:
        found = equilibria.findings(pairs)
        sheets["Workings"] += [equilibria.count(pairs), *equilibria.workings(pairs)]
        listed = [
            *equilibria.headline(pairs, "equilibria_finding"),
            *equilibria.in_words(pairs),
            equilibria.table(pairs),
        ]
    first, *others = (replace(sheet, blocks=sheets[sheet.name]) for sheet in book.sheets)
    return replace(
        book,
        sheets=[first, Sheet("Equilibria", "Every equilibrium", listed), *others],
        summary=[book.summary[0], F("sum_finding"), *book.summary[1:]],
        findings={**book.findings, "equilibria": found},
    )


def _fitting(game: GameQuestion, live: bool) -> Pairs:
    """A report has a sentence for each equilibrium, so it must know how many there are."""
    grid = PayoffCells.fitting(game, live)
    count = len(game_nash(game.payoffs, game.column_payoffs)) - 1
    return Pairs(grid, grid.payoffs, OTHER, count, _SPARE_EQUILIBRIA * live)


def _in_depth(pairs: Pairs) -> list[Block]:
    replies = outcomes.best_replies(pairs) if mixes.fits_a_page(pairs.grid) else []
    return [*replies, *outcomes.chart(pairs), outcomes.correlated(pairs)]


def _workings(pairs: Pairs) -> list[Block]:
    return [
        equilibria.count(pairs),
        *equilibria.workings(pairs),
        outcomes.cells(pairs),
        outcomes.chart_points(pairs),
    ]
