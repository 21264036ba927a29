"""Each player's optimal mix: in full, in a chart, and beside the other optimal mixes."""

from ludosheet.workbooks.books.game.grid import Grid, Player
from ludosheet.workbooks.model import (
    Beside,
    Block,
    Chart,
    Column,
    F,
    Figure,
    Note,
    Section,
    Series,
    Sheet,
    Table,
)

_CHANCE = "0.00%"
_LINES_ABOVE_MIXES = 6  # in GAME_SOLVE's table
# Past this many payoffs or letters, fractions are not worth waiting for or reading.
_MOST_FOR_FRACTIONS, _LONGEST_FRACTION = 2_000, 20
_MOST_FOR_RANGES = 40_000
# With more strategies, the bars of a mix could be too short for an axis up to 100%.
_FULL_AXIS_UP_TO = 12


def strategy_sheet(grid: Grid) -> Sheet:
    sections = [
        Section(f"The {player.side} player", [_uniqueness(player), _strategies(grid, player)])
        for player in grid.players
    ]
    return Sheet("Strategies", "How often to play each strategy", sections)


def value_as_fraction(grid: Grid) -> list[Block]:
    formula = F('IF(short_fractions="yes",INDEX(in_fractions.result,2,1),"too long")')
    return [Figure("As a fraction", formula)] if _has_fractions(grid) else []


def played(player: Player) -> Table:
    mix, place = player.name("mix"), f"SMALL({player.name('numbered')},[#])"
    title = f"{player.side.title()} player"
    columns = [
        Column("label", title, formula=F(f"INDEX({mix}.label,{place},1)"), width=20),
        Column("chance", "Chance", _CHANCE, formula=F(f"INDEX({mix}.chance,{place},1)")),
    ]
    count = F(player.name("played_count"))
    return Table(player.name("played"), columns, rows=count, room=player.room)


def chart(player: Player, width_cm: float) -> Chart:
    table, few = player.name("played"), player.room <= _FULL_AXIS_UP_TO
    return Chart(
        f"The {player.side} player's mix",
        f"{table}.label",
        [Series(f"{table}.chance", "bars", colour=int(player.side == "column"))],
        x_title="Strategy",
        y_title="Chance",
        y_format="0%",
        y_range=(0, 1 if few else None),
        size_cm=(width_cm, 5.8 if few else 7.5),
    )


def workings(grid: Grid, live: bool) -> list[Block]:
    """The formulas' own tables, which the other sheets pick from."""
    solved = _solution(grid, "solved", F(f"GAME_SOLVE({grid.payoffs})"), live)
    blocks: list[Block] = [Section("The solution", [solved])]
    if _has_fractions(grid):
        exact = F(f"GAME_SOLVE({grid.payoffs},TRUE)")
        short = f'IF(LEN(INDEX({exact},2,2))>{_LONGEST_FRACTION},"no","yes")'
        readable = F(f'IF(LEN(LUDO_WHY("GAME_SOLVE",{grid.payoffs},TRUE))=0,{short},"no")')
        blocks += [
            Figure("Short fractions", readable, name="short_fractions"),
            Section(
                "In fractions",
                [_solution(grid, "in_fractions", exact, live)],
                unless=F('IF(short_fractions="yes","","They are too long to be of use.")'),
            ),
        ]
    return [*blocks, *(_player_workings(grid, player) for player in grid.players)]


def _solution(grid: Grid, name: str, call: F, live: bool) -> Table:
    # Calc recalculates empty text on loading, which is an error where it has no add-in.
    never_empty = F(f'IF(INDEX({call},[#],2)="","none",INDEX({call},[#],2))') if live else None
    return Table(
        name,
        [Column("line", "Line"), Column("result", "Result", formula=never_empty, width=24)],
        call=call,
        call_has_header=False,
        rows=F(f"{_LINES_ABOVE_MIXES}+{grid.rows.name('count')}+{grid.columns.name('count')}"),
        room=_LINES_ABOVE_MIXES + grid.rows.room + grid.columns.room,
    )


def _has_fractions(grid: Grid) -> bool:
    return grid.size <= _MOST_FOR_FRACTIONS


def _strategies(grid: Grid, player: Player) -> Table:
    line = f"{_LINES_ABOVE_MIXES}+{player.either('', grid.rows.name('count') + '+')}[#]"
    text = f"INDEX(in_fractions.result,{line},1)"
    fraction = F(f'IF(short_fractions="yes",IF({_spells_chance(text)},{text},"–"),"–")')

    def bound(key: str) -> F:
        return F(
            f'IF({player.name("searched")}="yes",INDEX({player.name("range")}.{key},[#],1),"")'
        )

    columns = [
        Column("label", "Strategy", formula=player.label("[#]"), width=20),
        Column(
            "chance",
            "Chance",
            _CHANCE,
            formula=F(f"INDEX(solved.result,{line},1)"),
            mark=F("[chance]>0"),
        ),
        *(
            [Column("fraction", "As a fraction", formula=fraction, width=14)]
            if _has_fractions(grid)
            else []
        ),
        Column("least", "Least in any optimal mix", _CHANCE, formula=bound("least"), width=16),
        Column("most", "Most in any optimal mix", _CHANCE, formula=bound("most"), width=16),
        Column("worst", player.either("Row minimum", "Column maximum"), values=player.worst_cases),
    ]
    return Table(player.name("mix"), columns, rows=F(player.name("count")), room=player.room)


def _spells_chance(text: str) -> str:
    """Whether a fraction is short, and this row's chance: it could be another optimal mix's."""
    bar = f'FIND("/",{text}&"/")'
    divisor = f"IF({bar}>LEN({text}),1,VALUE(MID({text},{bar}+1,{_LONGEST_FRACTION})))"
    same = f"ABS(VALUE(LEFT({text},{bar}-1))/{divisor}-[chance])<1E-9"
    return f"IF(LEN({text})>{_LONGEST_FRACTION},FALSE,{same})"


def _uniqueness(player: Player) -> Note:
    searched, least = player.name("searched"), f"{player.name('range')}.least"
    return Note(
        F(
            f'IF({searched}="no","This mix is optimal. The game is too large to seek others.",'
            f'IF(SUM({least})>1-1E-12,"This is the only optimal mix.",'
            '"This is one of many optimal mixes, all equally safe."))'
        )
    )


def _player_workings(grid: Grid, player: Player) -> Section:
    count, searched, numbered = map(player.name, ("count", "searched", "numbered"))
    arguments = f'{grid.payoffs},"{player.side}"'
    why = f'LUDO_WHY("GAME_RANGE",{arguments})'
    searchable = f'IF(LEN({why})=0,"yes","no")' if grid.size <= _MOST_FOR_RANGES else '"no"'
    number = F(f'IF(INDEX({player.name("mix")}.chance,[#],1)>0,[#],"")')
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
    tables: list[Block] = [
        Table(
            numbered,
            [Column("number", "Number, if played", formula=number)],
            rows=F(count),
            room=player.room,
        ),
        Section(
            None, [ranges], unless=F(f'IF({searched}="yes","","The game is too large to search.")')
        ),
    ]
    return Section(
        f"The {player.side} player",
        [
            Figure("Strategies", F(player.strategies), name=count),
            Figure("Played", F(f"COUNT({numbered})"), name=player.name("played_count")),
            Figure("All mixes searched", F(searchable), name=searched),
            Beside(tables),
        ],
    )
