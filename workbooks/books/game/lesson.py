"""The 2×2 game, worked step by step as one would by hand."""

from ludosheet.workbooks.books.game import checks, sentences
from ludosheet.workbooks.books.game.formulas import Formulas
from ludosheet.workbooks.books.game.grid import PayoffCells, Player, fraction_of
from ludosheet.workbooks.books.game.picture import picture
from ludosheet.workbooks.books.game.safety import marked_matrix
from ludosheet.workbooks.definition.checks import cells_outside, holds_a_date
from ludosheet.workbooks.definition.formats import SHARE
from ludosheet.workbooks.definition.formulas import F
from ludosheet.workbooks.definition.model import Block, Check, Figure, Note, Section, Sheet
from ludosheet.workbooks.definition.sentences import when
from ludosheet.workbooks.definition.tables import Column, Table
from ludosheet.workbooks.questions.game import GameQuestion

_CHECK = "two_by_two_check"


def sheets(example: GameQuestion, formulas: Formulas) -> tuple[Sheet, Sheet]:
    """A live sheet with a 2×2 game of its own, and the sheet of its picture's points."""
    grid = PayoffCells.of_size("two_by_two", 2, 2)
    value = f"{grid.name}_worth"
    problems = [
        when(
            f"{cells_outside(grid.name)}>0",
            "Something lies outside the 2×2 game. Clear it, or use the sheet for larger games.",
        ),
        checks.not_numbers(grid),
        when(f"COUNT({grid.payoffs})<4", "Type a number in each of the four payoff cells."),
        formulas.problem_of_2x2(grid),
        holds_a_date(grid.payoffs, "Payoffs"),
        checks.pairs_as_decimals(grid),
    ]
    advice = [
        Note(
            sentences.advice(
                player, player.name("odds"), f"SUMPRODUCT(--({player.name('odds')}.chance>0))"
            ),
            name=player.name("advice"),
        )
        for player in grid.players
    ]
    shown, points = picture(grid.rows, grid.columns, (f"{grid.rows.name('odds')}.chance[1]", value))
    blocks: list[Block] = [
        Note(checks.ONE_NUMBER),
        grid.filled(example),
        sentences.key_figure(value, grid),
        Note(sentences.typed_worth(value, grid, '"2×2"'), "answer"),
        *advice,
        Check(problems, _CHECK),
        checks.decimals_switch(grid),
        *steps(grid, formulas),
        Section("The same in a picture", shown),
    ]
    return (
        Sheet("Zero-sum, 2×2", "A 2×2 zero-sum game", blocks, guard=_CHECK),
        Sheet(
            "2×2 picture",
            "The points of the 2×2 game's picture",
            points,
            guard=_CHECK,
            workings=True,
        ),
    )


def steps(grid: PayoffCells, formulas: Formulas) -> list[Block]:
    payoffs = grid.payoffs
    maximin, minimax, value = (f"{grid.name}_{part}" for part in ("least", "most", "worth"))
    saddle = f"{maximin}={minimax}"
    least, most = formulas.guarantees(grid)
    verdict = when(
        saddle,
        "They are equal, so there is a saddle point, marked above. Neither player gains by leaving "
        "it, and no mixing is needed.",
        "They differ, so there is no saddle point: a player who always does the same can be "
        "punished, and both must mix.",
    )
    recipe = when(
        saddle,
        "Each player keeps to the first saddle point.",
        "A mix is best when it leaves the opponent nothing to choose. Take the gap between each "
        "strategy's two payoffs, and weight each strategy by the other one's gap.",
    )
    fraction = Figure("As a fraction", fraction_of(payoffs, '"Value"'))
    return [
        Section(
            "Step 1. Find each strategy's worst case", [marked_matrix(grid, "worked", "2", "2")]
        ),
        Section(
            "Step 2. Compare the safest choices",
            [
                Figure("Maximin", least, grid.format, name=maximin, hint="the largest row minimum"),
                Figure(
                    "Minimax", most, grid.format, name=minimax, hint="the smallest column maximum"
                ),
                Note(verdict),
            ],
        ),
        Section(
            "Step 3. Find the best mixes",
            [Note(recipe), *(_odds(grid, player, saddle, formulas) for player in grid.players)],
        ),
        Section(
            "Step 4. Average the payoffs",
            [
                Figure(
                    "Value",
                    formulas.value_of_2x2(grid),
                    grid.format,
                    name=value,
                    hint="the sum of payoff × row's chance × column's chance",
                ),
                *([fraction] if formulas.goes_further else []),
            ],
        ),
    ]


def _odds(grid: PayoffCells, player: Player, saddle: str, formulas: Formulas) -> Table:
    def gap(strategy: str) -> F:
        difference = f"{player.payoff(strategy, 1)}-{player.payoff(strategy, 2)}"
        return F(f'IF({saddle},"–",ABS({difference}))')

    columns = [
        Column("label", player.title, formula=player.label("[#]")),
        Column("gap", "Gap", grid.format, formula=gap("[#]")),
        Column("weight", "Weight", grid.format, formula=gap("3-[#]")),
        Column("chance", "Chance", SHARE, formula=formulas.chance_in_2x2(player)),
    ]
    if formulas.goes_further:
        fraction = fraction_of(player.payoffs, player.line)
        columns.append(Column("fraction", "As a fraction", formula=fraction, width=16))
    return Table(player.name("odds"), columns, rows=2)
