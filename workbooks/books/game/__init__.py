"""The game workbook: the value and best strategies of a zero-sum game."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ludosheet.core.errors import OutOfRange
from ludosheet.workbooks.books.game.book import game_book
from ludosheet.workbooks.books.game.grid import Grid
from ludosheet.workbooks.books.game.lesson import lesson_sheets
from ludosheet.workbooks.books.game.matrix import LABELS, Matrix, read_matrix
from ludosheet.workbooks.model import Book
from ludosheet.workbooks.readers import read_table

MOST_STRATEGIES = 1_000
_TEMPLATE_ROOM = 12

# Scoring rates from Palacios-Huerta, "Professionals Play Minimax" (2003).
_PENALTY_KICKS = Matrix(
    [[58.30, 94.97], [92.91, 69.92]],
    ["Kicks left", "Kicks right"],
    ["Keeper dives left", "Keeper dives right"],
    "Kicker scores (%)",
)
# Four regiments against three, over two posts. The stronger side takes a post and its defenders.
_COLONEL_BLOTTO = Matrix(
    [[4, 0, 2, 1], [0, 4, 1, 2], [1, -1, 3, 0], [-1, 1, 0, 3], [-2, -2, 2, 2], [-1, -1, -2, -2]],
    ["4 and 0", "0 and 4", "3 and 1", "1 and 3", "2 and 2", "Retreat"],
    ["3 and 0", "0 and 3", "2 and 1", "1 and 2"],
    "Troops at two posts",
)


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "file", type=Path, metavar="FILE", help="the row player's payoffs; - for standard input"
    )
    parser.add_argument(
        "--labels", choices=list(LABELS), help="which strategies have labels, if that is unclear"
    )
    parser.add_argument("--sheet", help="the sheet to read, if there are several")


def report(options: Namespace) -> Book:
    matrix = read_matrix(read_table(options.file, options.sheet), options.labels)
    height, width = len(matrix.row_labels), len(matrix.column_labels)
    if max(height, width) > MOST_STRATEGIES:
        raise OutOfRange(
            f"{options.file}: the game is {height:,}×{width:,}, and a report takes up to "
            f"{MOST_STRATEGIES:,} strategies a player. Leave some out, or use GAME_SOLVE."
        )
    return game_book(matrix, Grid.of_size("game", height, width), options.live, _how_read(matrix))


def template() -> Book:
    grid = Grid.of_size("game", _TEMPLATE_ROOM, _TEMPLATE_ROOM, spare=True)
    book = game_book(_COLONEL_BLOTTO, grid, live=True)
    lesson, points = lesson_sheets(_PENALTY_KICKS)
    payoffs = next(sheet for sheet in book.sheets if sheet.name == "Payoffs")
    results = [sheet for sheet in book.sheets if sheet is not payoffs]
    payoffs.name, payoffs.title = "Larger game", "A larger game: what the row player wins"
    book.sheets = [lesson, payoffs, *results, points]
    book.limits = [
        *book.limits,
        "The penalty kicks are from Palacios-Huerta, “Professionals Play Minimax” (2003).",
    ]
    return book


def _how_read(matrix: Matrix) -> str:
    edges = {"row": matrix.row_labels, "column": matrix.column_labels}
    named = " and ".join(side for side, labels in edges.items() if any(labels)) or "no"
    return f"Read a {len(matrix.row_labels)}×{len(matrix.column_labels)} game, with {named} labels."
