"""The add-in's solution of a zero-sum game, as workings.

The sheets draw on `solved_value`, `solved_method` and, for each player, the `count` of strategies
and the table `best`, of each one's `chance` and what it `pays`. portable/ gives the same names.
"""

from ludosheet.udfs.functions.games_tables import SUMMARY_LINES
from ludosheet.workbooks.books.game.grid import CHANCE, PayoffCells, Player
from ludosheet.workbooks.definition.formats import NUMBER, SHARE
from ludosheet.workbooks.definition.formulas import F
from ludosheet.workbooks.definition.model import Beside, Block, Figure, Section
from ludosheet.workbooks.definition.sentences import when
from ludosheet.workbooks.definition.tables import Column, Table

# Past this many payoffs or letters, fractions are not worth waiting for or reading.
MAX_FOR_FRACTIONS, MAX_FRACTION_LENGTH = 2_000, 20
_MAX_FOR_RANGES = 40_000


def strategies(player: Player) -> str:
    """A formula for how many are filled in."""
    return f"{player.either('ROWS', 'COLUMNS')}({player.mix_function}({player.payoffs}))"


def best_table(player: Player, chance: Column, pays: Column) -> list[Block]:
    """A solver's findings for one player."""
    number = Column("number", "Number, if played", formula=F('IF([chance]>0,[#],"")'))
    best, count = player.name("best"), F(player.name("count"))
    return [
        Figure("Played", F(f"COUNT({best}.number)"), name=player.name("played_count")),
        Table(best, [chance, pays, number], rows=count, room=player.room),
    ]


def workings(grid: PayoffCells) -> list[Block]:
    """The formulas' own tables, which the other sheets pick from."""
    solution: list[Block] = [
        Figure("Value", solved('"Value"'), NUMBER, name="solved_value"),
        Figure("Method", solved('"Method"'), name="solved_method"),
        _solution(grid, "solved", F(f"GAME_SOLVE({grid.payoffs})")),
    ]
    blocks: list[Block] = [Section("The solution", solution)]
    if grid.size <= MAX_FOR_FRACTIONS:
        exact = F(f"GAME_SOLVE({grid.payoffs},TRUE)")
        value = f"INDEX({exact},{SUMMARY_LINES.index('Value') + 1},2)"
        short = f'IF(LEN({value})>{MAX_FRACTION_LENGTH},"no","yes")'
        readable = F(f'IF(LEN(LUDO_WHY("GAME_SOLVE",{grid.payoffs},TRUE))=0,{short},"no")')
        blocks += [
            Figure("Short fractions", readable, name="short_fractions"),
            Section(
                "In fractions",
                [_solution(grid, "in_fractions", exact)],
                unless=when('short_fractions="yes"', "", "They are too long to be of use."),
            ),
        ]
    return [*blocks, *(_player_workings(grid, player) for player in grid.players)]


def solved(line: str, table: str = "solved") -> F:
    return F(f"INDEX({table}.result,MATCH({line},{table}.line,0),1)")


def _solution(grid: PayoffCells, name: str, call: F) -> Table:
    lines = "+".join([str(len(SUMMARY_LINES)), *(player.name("count") for player in grid.players)])
    return Table(
        name,
        [Column("line", "Line"), Column("result", "Result", NUMBER, width=24)],
        call=call,
        call_has_header=False,
        rows=F(lines),
        room=len(SUMMARY_LINES) + grid.rows.room + grid.columns.room,
    )


def _player_workings(grid: PayoffCells, player: Player) -> Section:
    count, searched = player.name("count"), player.name("searched")
    arguments = f'{grid.payoffs},"{player.side}"'
    why = f'LUDO_WHY("GAME_RANGE",{arguments})'
    searchable = f'IF(LEN({why})=0,"yes","no")' if grid.size <= _MAX_FOR_RANGES else '"no"'
    pays = F(f"INDEX(GAME_PAYOFFS({arguments}),{player.place('[#]', 1)})")
    played_count, best = best_table(
        player,
        Column("chance", "Chance", SHARE, formula=solved(player.line)),
        Column("pays", "Against the best mix", grid.format, formula=pays, lifted=True),
    )
    ranges = Table(
        player.name("range"),
        [
            Column("least", "Least chance", CHANCE, take=2),
            Column("most", "Greatest chance", CHANCE),
        ],
        call=F(f"GAME_RANGE({arguments})"),
        rows=F(count),
        room=player.room,
    )
    unsearched = when(f'{searched}="yes"', "", "The game is too large to search.")
    return Section(
        player.subject,
        [
            Figure("Strategies", F(strategies(player)), name=count),
            played_count,
            Figure("All mixes searched", F(searchable), name=searched),
            Beside([best, Section(None, [ranges], unless=unsearched)]),
        ],
    )
