"""Each player's optimal mix: in full, in a chart, and beside the other optimal mixes."""

from ludosheet.workbooks.books.game.grid import Player
from ludosheet.workbooks.model import Block, Chart, Column, F, Figure, Section, Series, Table

_CHANCE = "0.00%"
# Past this many payoffs, or this many letters in the value, fractions are not worth reading.
MOST_FOR_FRACTIONS, _LONGEST_FRACTION = 400, 20


def strategies(player: Player, lines_above: str, with_fractions: bool) -> list[Block]:
    """`lines_above` counts the lines of GAME_SOLVE that come before this player's."""
    count, title = F(player.name("count")), f"The {player.side} player"
    columns = [
        Column("label", "Strategy", formula=player.label("[#]"), width=20),
        Column("chance", "Chance", _CHANCE, mark=F("[chance]>0")),
    ]
    if with_fractions:
        fraction = f"INDEX(GAME_SOLVE({player.payoffs},TRUE),{lines_above}+[#],2)"
        shown = F(f'IF(value_fraction="","",{fraction})')
        columns.append(Column("fraction", "As a fraction", formula=shown))
    extreme = player.either("Row minimum", "Column maximum")
    columns.append(Column("worst", extreme, values=player.worst_cases))
    call = F(
        player.either("{}", "TRANSPOSE({})").format(f"{player.mix_function}({player.payoffs})")
    )
    table = Table(
        player.name("mix"), columns, call=call, call_has_header=False, rows=count, room=player.room
    )
    return [Section(title, [table]), _ranges(player)]


def value_as_fraction(payoffs: str) -> Figure:
    fraction = f"INDEX(GAME_SOLVE({payoffs},TRUE),2,2)"
    short = f'IF(LEN({fraction})>{_LONGEST_FRACTION},"",{fraction})'
    formula = F(f'IF(LUDO_WHY("GAME_SOLVE",{payoffs},TRUE)="",{short},"")')
    return Figure("As a fraction", formula, name="value_fraction")


def workings(player: Player) -> Section:
    """Picks out the strategies that are played."""
    mix, numbered, count = player.name("mix"), player.name("numbered"), player.name("count")
    played = player.name("played_count")
    return Section(
        f"The {player.side} player",
        [
            Figure("Strategies", F(player.count), name=count),
            Figure("Played", F(f"COUNT({numbered})"), name=played),
            Table(
                numbered,
                [
                    Column(
                        "number",
                        "Number, if played",
                        formula=F(f'IF(INDEX({mix}.chance,[#],1)>0,[#],"")'),
                    )
                ],
                rows=F(count),
                room=player.room,
            ),
        ],
    )


def played(player: Player) -> Table:
    place = f"SMALL({player.name('numbered')},[#])"
    mix = player.name("mix")
    columns = [
        Column(
            "label", f"{player.side.title()} player", formula=F(f"INDEX({mix}.label,{place},1)")
        ),
        Column("chance", "Chance", _CHANCE, formula=F(f"INDEX({mix}.chance,{place},1)")),
    ]
    return Table(
        player.name("played"), columns, rows=F(player.name("played_count")), room=player.room
    )


def chart(player: Player, width_cm: float) -> Chart:
    table = player.name("played")
    return Chart(
        f"The {player.side} player's mix",
        f"{table}.label",
        [Series(f"{table}.chance", "bars", colour=int(player.side == "column"))],
        x_title="Strategy",
        y_title="Chance",
        y_format="0%",
        y_range=(0, None),
        size_cm=(width_cm, 7),
    )


def _ranges(player: Player) -> Section:
    arguments = f'{player.payoffs},"{player.side}"'
    why, call = f'LUDO_WHY("GAME_RANGE",{arguments})', F(f"GAME_RANGE({arguments})")
    columns = [
        Column("label", "Strategy", formula=player.label("[#]")),
        Column("least", "Least chance", _CHANCE, take=2),
        Column("most", "Greatest chance", _CHANCE),
    ]
    only = f'IF(SUM(INDEX({call},0,2))>1-1E-12,"There are none: the mix above is the only one.","")'
    return Section(
        f"The {player.side} player's other optimal mixes",
        [
            Table(
                player.name("range"),
                columns,
                call=call,
                rows=F(player.name("count")),
                room=player.room,
            )
        ],
        unless=F(f'IF({why}="",{only},"The game is too large to search for them.")'),
    )
