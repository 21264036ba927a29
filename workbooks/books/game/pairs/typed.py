"""A template's pairs, typed as text such as (3, 2), and the formulas that take them apart."""

from collections.abc import Callable

from ludosheet.workbooks.books.game import checks
from ludosheet.workbooks.books.game.grid import BODY, PayoffCells
from ludosheet.workbooks.books.game.pairs.payoffs import Pairs
from ludosheet.workbooks.definition.formats import GENERAL, NUMBER
from ludosheet.workbooks.definition.formulas import Content, F
from ludosheet.workbooks.definition.model import Block, Check, Figure, Section
from ludosheet.workbooks.definition.sentences import when
from ludosheet.workbooks.definition.tables import Area, Grid, InputGrid
from ludosheet.workbooks.questions.game import GameQuestion

FIRST, SECOND = "first_payoffs", "second_payoffs"
_TEXT = "@"


def input_grid(grid: PayoffCells, example: GameQuestion) -> InputGrid:
    rows = zip(example.payoffs, example.column_payoffs or (), strict=True)
    cells = [[f"{a:g}, {b:g}" for a, b in zip(*pair, strict=True)] for pair in rows]
    return grid.labelled(example, list(cells), Area(BODY, BODY, format=_TEXT, width=14))


def workings(grid: PayoffCells) -> list[Block]:
    def tidied(i: int, j: int) -> F:
        """As first;second, with decimal points."""
        text = f'{grid.payoffs}[{i},{j}]&""'
        for old, new in (("(", ""), (")", ""), ("−", "-"), (", ", ";"), (" ", "")):
            text = f'SUBSTITUTE({text},"{old}","{new}")'
        comma = f'IF(ISNUMBER(FIND(";",{text})),".",";")'
        return F(f'IF(ISTEXT({grid.payoffs}[{i},{j}]),SUBSTITUTE({text},",",{comma}),"")')

    def part(i: int, j: int, is_first: bool) -> F:
        text = f"tidied[{i},{j}]"
        cut = f'FIND(";",{text})'
        piece = f"LEFT({text},{cut}-1)" if is_first else f"MID({text},{cut}+1,99)"
        # VALUE reads the user's own decimal mark, and with an exponent it takes no 1/2 for a date.
        exponent = f'IF(ISNUMBER(SEARCH("E",{piece})),"","E0")'
        number = f'VALUE(SUBSTITUTE({piece},".",MID(FIXED(0.5,1),2,1))&{exponent})'
        return F(f'IFERROR(IF({piece}="","",{number}),"")')

    cells: dict[str, tuple[str, Callable[[int, int], Content], str]] = {
        "tidied": ("The pairs, in one spelling", tidied, GENERAL),
        FIRST: ("The row player's payoffs", lambda i, j: part(i, j, True), NUMBER),
        SECOND: ("The column player's payoffs", lambda i, j: part(i, j, False), NUMBER),
    }
    numbers = grid.rows.numbers, grid.columns.numbers
    counts = [
        Figure(
            f"{player.side.title()}s",
            F(f"COUNT({FIRST}[{player.place(':', 1)}])"),
            name=player.name("count"),
            always=True,
        )
        for player in grid.players
    ]
    return [
        *(
            Section(title, [Grid(name, *numbers, cell, corner="Row", format=format, always=True)])
            for name, (title, cell, format) in cells.items()
        ),
        *counts,
    ]


def check(pairs: Pairs, further: list[F]) -> Check:
    grid = pairs.grid
    typed = f"COUNTA({grid.payoffs})"
    problems = [
        checks.overflow(grid),
        when(f"{typed}=0", "Type a pair of payoffs, such as 3,2, in each cell of the game."),
        when(
            f"COUNT({pairs.arguments})<2*{typed}",
            "A cell does not hold two numbers. Type it as (3, 2), with the brackets.",
        ),
        when(
            f"{typed}<>{'*'.join(map(pairs.strategies, grid.players))}",
            "The pairs do not fill a rectangle from the first cell. Fill in the gaps.",
        ),
        *further,
        *(checks.unfilled(player, pairs.strategies(player)) for player in grid.players),
    ]
    return Check(problems, "pairs_check")
