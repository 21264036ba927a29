"""Each player's optimal mix: in full, in a chart, and beside the other optimal mixes.

The sheets draw on a solver's workings: `solved_value`, `solved_method` and, for each player, the
`count` of strategies and the table `best`, of each one's `chance` and what it `pays`.
"""

from ludosheet.core.games.zero_sum.solver import ALWAYS_EXACT
from ludosheet.udfs.functions.games_tables import SUMMARY_LINES
from ludosheet.workbooks.books.game.grid import GameGrid, Player
from ludosheet.workbooks.definition.charts import Chart, Series
from ludosheet.workbooks.definition.formats import NUMBER, PERCENT
from ludosheet.workbooks.definition.formulas import F
from ludosheet.workbooks.definition.model import Beside, Block, Figure, Note, Section, Sheet
from ludosheet.workbooks.definition.sentences import when
from ludosheet.workbooks.definition.tables import Column, Table

_CHANCE = "0.00%"
# Past this many payoffs or letters, fractions are not worth waiting for or reading.
_MAX_FOR_FRACTIONS, _MAX_FRACTION_LENGTH = 2_000, 20
_MAX_FOR_RANGES = 40_000
# With more strategies, the bars of a mix could be too short for an axis up to 100%.
_FULL_AXIS_UP_TO = 12
_MAX_SHOWN_ROWS, _MAX_SHOWN_COLUMNS = 30, 10


def strategy_sheet(grid: GameGrid) -> Sheet:
    reading = (
        f"“Against the best mix” is what {grid.rows.who} wins when that strategy meets the "
        "opponent's best mix. Its cost is how far that is from the value."
    )
    sections = [
        Section(player.subject, [*_uniqueness(grid, player), _strategies(grid, player)])
        for player in grid.players
    ]
    return Sheet("Strategies", "How often to play each strategy", [Note(reading), *sections])


def value_as_fraction(grid: GameGrid) -> list[Block]:
    formula = when('short_fractions="yes"', _solved('"Value"', "in_fractions"), "too long")
    return [Figure("As a fraction", formula)] if _has_fractions(grid) else []


def played(player: Player) -> Table:
    best = player.name("best")
    place = f"SMALL({best}.number,[#])"
    columns = [
        Column("label", player.title, formula=player.label(place), width=20),
        Column("chance", "Chance", _CHANCE, formula=F(f"INDEX({best}.chance,{place},1)")),
    ]
    count = F(player.name("played_count"))
    return Table(player.name("played"), columns, rows=count, room=player.room)


def chart(player: Player, width_cm: float, title: str = "") -> Chart:
    table, few = player.name("played"), player.room <= _FULL_AXIS_UP_TO
    return Chart(
        title or f"{player.subject}'s mix",
        f"{table}.label",
        [Series(f"{table}.chance", "bars", colour=int(player.side == "column"))],
        x_title="Strategy",
        y_title="Chance",
        y_range=(0, 1 if few else None),
        size_cm=(width_cm, 5.8 if few else 7.5),
    )


def fits_a_page(grid: GameGrid) -> bool:
    return grid.rows.room <= _MAX_SHOWN_ROWS and grid.columns.room <= _MAX_SHOWN_COLUMNS


def payoff_matrix(grid: GameGrid, title: str = "") -> list[Block]:
    if not fits_a_page(grid):
        return [
            Note("The payoffs are too many for this page. The sheet Payoffs has them.", "muted")
        ]
    rows, columns = (f"{player.name('best')}.chance" for player in grid.players)
    cells = [
        Column(
            f"payoff_{k}",
            grid.columns.label(k),
            grid.format,
            formula=F(grid.rows.payoff("[#]", k)),
            mark=F(f"N(INDEX({rows},[#],1))*N({columns}[{k}])>0"),
        )
        for k in grid.columns.numbers
    ]
    labels = Column("label", grid.rows.title, formula=grid.rows.label("[#]"), width=20)
    table = Table("shown_payoffs", [labels, *cells], rows=grid.rows.room)
    note = Note("The marked cells are those that best play can reach.", "muted")
    return [Section(title or f"What {grid.rows.who} wins", [table, note])]


def best_table(player: Player, chance: Column, pays: Column) -> list[Block]:
    """A solver's findings for one player."""
    number = Column("number", "Number, if played", formula=F('IF([chance]>0,[#],"")'))
    best, count = player.name("best"), F(player.name("count"))
    return [
        Figure("Played", F(f"COUNT({best}.number)"), name=player.name("played_count")),
        Table(best, [chance, pays, number], rows=count, room=player.room),
    ]


def workings(grid: GameGrid) -> list[Block]:
    """The formulas' own tables, which the other sheets pick from."""
    solution: list[Block] = [
        Figure("Value", _solved('"Value"'), NUMBER, name="solved_value"),
        Figure("Method", _solved('"Method"'), name="solved_method"),
        _solution(grid, "solved", F(f"GAME_SOLVE({grid.payoffs})")),
    ]
    blocks: list[Block] = [Section("The solution", solution)]
    if _has_fractions(grid):
        exact = F(f"GAME_SOLVE({grid.payoffs},TRUE)")
        value = f"INDEX({exact},{SUMMARY_LINES.index('Value') + 1},2)"
        short = f'IF(LEN({value})>{_MAX_FRACTION_LENGTH},"no","yes")'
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


def _solved(line: str, table: str = "solved") -> F:
    return F(f"INDEX({table}.result,MATCH({line},{table}.line,0),1)")


def _solution(grid: GameGrid, name: str, call: F) -> Table:
    lines = "+".join([str(len(SUMMARY_LINES)), *(player.name("count") for player in grid.players)])
    return Table(
        name,
        [Column("line", "Line"), Column("result", "Result", NUMBER, width=24)],
        call=call,
        call_has_header=False,
        rows=F(lines),
        room=len(SUMMARY_LINES) + grid.rows.room + grid.columns.room,
    )


def _has_fractions(grid: GameGrid) -> bool:
    return grid.size <= _MAX_FOR_FRACTIONS and not grid.portable


def _strategies(grid: GameGrid, player: Player) -> Table:
    best, searched = player.name("best"), f'{player.name("searched")}="yes"'

    def bound(key: str, header: str) -> Column:
        formula = F(f'IF({searched},INDEX({player.name("range")}.{key},[#],1),"")')
        return Column(key, header, _CHANCE, formula=formula)

    chance, pays = (F(f"INDEX({best}.{key},[#],1)") for key in ("chance", "pays"))
    worst = player.either("Row minimum", "Column maximum")
    columns = [
        Column("label", "Strategy", formula=player.label("[#]"), width=20),
        Column("chance", "Chance", _CHANCE, formula=chance, mark=F("[chance]>0")),
        *([_fractions(grid, player)] if _has_fractions(grid) else []),
        Column("pays", "Against the best mix", grid.format, formula=pays),
        Column("cost", "Cost", grid.format, formula=F("ABS([pays]-solved_value)")),
        Column("worst", worst, grid.format, values=player.worst_cases),
    ]
    if not grid.portable:
        columns += [bound("least", "Least in any best mix"), bound("most", "Most in any best mix")]
    return Table(player.name("mix"), columns, rows=F(player.name("count")), room=player.room)


def _fractions(grid: GameGrid, player: Player) -> Column:
    text, payoffs = _solved(player.line, "in_fractions"), grid.payoffs
    # The fractions could be another optimal mix's, unless this chance is the same in all of them
    # or both come from exact pivoting on the same numbers.
    same_way = (
        f"AND(COUNT({payoffs})<={ALWAYS_EXACT},SUMPRODUCT(--(ROUND({payoffs},4)<>{payoffs}))=0)"
    )
    same = f'IF({player.name("searched")}="yes",IF([most]-[least]<1E-12,TRUE,{same_way}),FALSE)'
    shown = when(f"AND(LEN({text})<={_MAX_FRACTION_LENGTH},{same})", text, "–")
    formula = when('short_fractions="yes"', shown, "–")
    return Column("fraction", "As a fraction", formula=formula, width=14)


def _uniqueness(grid: GameGrid, player: Player) -> list[Block]:
    searched, least = player.name("searched"), f"{player.name('range')}.least"
    many = "This is one of many optimal mixes, all equally safe."
    found = when(f"SUM({least})>1-1E-12", "This is the only optimal mix.", many)
    unknown = "This mix is optimal. The game is too large to look for others."
    return [] if grid.portable else [Note(when(f'{searched}="no"', unknown, found))]


def _player_workings(grid: GameGrid, player: Player) -> Section:
    count, searched = player.name("count"), player.name("searched")
    arguments = f'{grid.payoffs},"{player.side}"'
    why = f'LUDO_WHY("GAME_RANGE",{arguments})'
    searchable = f'IF(LEN({why})=0,"yes","no")' if grid.size <= _MAX_FOR_RANGES else '"no"'
    pays = F(f"INDEX(GAME_PAYOFFS({arguments}),{player.place('[#]', 1)})")
    played_count, best = best_table(
        player,
        Column("chance", "Chance", PERCENT, formula=_solved(player.line)),
        Column("pays", "Against the best mix", grid.format, formula=pays, lifted=True),
    )
    ranges = Table(
        player.name("range"),
        [
            Column("least", "Least chance", _CHANCE, take=2),
            Column("most", "Greatest chance", _CHANCE),
        ],
        call=F(f"GAME_RANGE({arguments})"),
        rows=F(count),
        room=player.room,
    )
    unsearched = when(f'{searched}="yes"', "", "The game is too large to search.")
    return Section(
        player.subject,
        [
            Figure("Strategies", F(grid.strategies(player)), name=count),
            played_count,
            Figure("All mixes searched", F(searchable), name=searched),
            Beside([best, Section(None, [ranges], unless=unsearched)]),
        ],
    )
