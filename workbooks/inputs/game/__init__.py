"""A game from a user's file.

gambit     Gambit's .nfg files, which are no tables
brackets   a matrix as formulas and programs write it, rewritten as a table
tables     a file's tables, with pairs kept whole and bare matrices told apart
listed     the layout with a line for each case
labels     the layouts of a grid's edges: which of them hold labels
grid       the payoffs between those edges
matrices   the layouts of a grid's cells: numbers or pairs
charts     the layout of a grid with the same names down and across
matchups   a chart's results, completed
notations  cells that hold several numbers
"""

from dataclasses import replace

from ludosheet.workbooks.inputs.asking import Unclear
from ludosheet.workbooks.inputs.finder import several_tables
from ludosheet.workbooks.inputs.formats import UserFile
from ludosheet.workbooks.inputs.game import gambit, listed, matrices
from ludosheet.workbooks.inputs.game.charts import CHART
from ludosheet.workbooks.inputs.game.grid import AS_PAIRS, GameGrid, GameSource
from ludosheet.workbooks.inputs.game.labels import find_grid
from ludosheet.workbooks.inputs.game.tables import game_tables
from ludosheet.workbooks.inputs.layouts import Prefer, always, choose
from ludosheet.workbooks.inputs.table import UserTable
from ludosheet.workbooks.questions.account import Account, FromFile, together
from ludosheet.workbooks.questions.game import GameQuestion

LAYOUTS = [CHART, *matrices.LAYOUTS]
PREFERENCES: list[Prefer[GameGrid]] = [
    Prefer([CHART], LAYOUTS, always, "The same names stand down and across."),
    *matrices.PREFERENCES,
]


def read_game(file: UserFile, labels: str | None = None, payoffs: str | None = None) -> FromFile:
    """`labels` and `payoffs` are the user's options of those names."""
    if gambit.is_gambit(file):
        return gambit.read_gambit(file)
    tables = game_tables(file)
    if len(tables) == 1:
        return FromFile(*_read_table(GameSource(tables[0], file.columns, labels, payoffs)))
    if len(tables) == 2 and payoffs == "pairs":
        return _one_table_a_player(tables, file, labels)
    asked = several_tables(tables)
    if len(tables) > 2:
        raise asked
    cure = f"{asked.cure} If {AS_PAIRS.label}, give {AS_PAIRS.typed}."
    raise Unclear(asked.where, asked.what, [*asked.answers, AS_PAIRS], cure)


def _read_table(source: GameSource) -> tuple[GameQuestion, Account]:
    if listed.is_list(source):
        return listed.read_list(source)
    grid = find_grid(source)
    game = choose(grid, LAYOUTS, PREFERENCES, grid.ledger).read(grid)
    return game, grid.close(game)


def _one_table_a_player(tables: list[UserTable], file: UserFile, labels: str | None) -> FromFile:
    (first, account), (second, other) = (
        _read_table(GameSource(table, file.columns, labels, "decimals")) for table in tables
    )
    edges = (first.row_labels, second.row_labels), (first.column_labels, second.column_labels)
    if first.size != second.size or any(any(b) and any(a) and a != b for a, b in edges):
        raise several_tables(tables, ", with different strategies")
    places = " and ".join(str(table.box) for table in tables)
    read = f"Read {file.name} as the row player's and the column player's payoffs, in {places}."
    return FromFile(
        replace(first, column_payoffs=second.payoffs),
        replace(together([account, other]), read=read),
    )
