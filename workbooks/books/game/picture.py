"""The classic picture for a player with two strategies: payoff lines and their envelope."""

from typing import NamedTuple

from ludosheet.workbooks.books.game.grid import Player
from ludosheet.workbooks.model import PERCENT, Block, Chart, Column, F, Note, Series, Table

MOST_LINES = 60

# Steps on each side of the best mix, so that the envelope's peak is one of its points.
_STEPS = 20
_LINE_COLOURS, _GREY, _ENVELOPE, _PEAK = (1, 2, 5, 4), 6, 0, 3


class Picture(NamedTuple):
    shown: list[Block]
    points: list[Block]


def picture(player: Player, opponent: Player, value: str) -> Picture:
    lines, peak = player.name("lines"), player.name("peak")
    best = f"INDEX({peak}.chance,1,1)"
    steps = f"IF([#]<={_STEPS},{best}*([#]-1),{best}*{_STEPS}+(1-{best})*([#]-{_STEPS + 1}))"
    keys = [f"line_{k + 1}" for k in range(opponent.room)]
    against = [
        Column(
            key,
            opponent.label(k),
            "0.000",
            formula=F(f"[chance]*{player.payoff(1, k)}+(1-[chance])*{player.payoff(2, k)}"),
        )
        for k, key in enumerate(keys, start=1)
    ]
    worst = F(f"{player.either('MIN', 'MAX')}({','.join(f'[{key}]' for key in keys)})")
    share = F(f'"Chance of “"&{player.label(1)}&"”"')
    points: list[Block] = [
        Table(
            peak,
            [
                Column(
                    "chance",
                    share,
                    PERCENT,
                    formula=F(f"{player.mix_function}({player.payoffs},1)"),
                ),
                Column("value", "Best mix", "0.000", formula=F(value)),
            ],
            rows=1,
        ),
        Table(
            lines,
            [
                Column("chance", share, PERCENT, formula=F(f"{steps}/{_STEPS}")),
                *against,
                Column("envelope", "Worst case", "0.000", formula=worst),
            ],
            rows=2 * _STEPS + 1,
        ),
    ]
    few = len(keys) <= len(_LINE_COLOURS)
    series = [
        Series(f"{lines}.{key}", "dashed", colour=_LINE_COLOURS[k])
        if few
        else Series(f"{lines}.{key}", "thin", colour=_GREY)
        for k, key in enumerate(keys)
    ]
    chart = Chart(
        f"Each of the {player.side} player's mixes against each {opponent.side}",
        f"{lines}.chance",
        [
            *series,
            Series(f"{lines}.envelope", colour=_ENVELOPE),
            Series(f"{peak}.value", "markers", x=f"{peak}.chance", colour=_PEAK),
        ],
        x_title=f"Chance of playing the first {player.side}",
        y_title="Row player's mean payoff",
        x_format="0%",
        x_range=(0, 1),
        numeric_x=True,
        legend=few,
    )
    reading = F(
        f'"The {player.side} player moves from always “"&{player.label(2)}&"” on the left to '
        f'always “"&{player.label(1)}&"” on the right. Each straight line is one reply. The heavy '
        f"line follows the worst of them, and its {player.either('highest', 'lowest')} point is "
        'the best mix."'
    )
    return Picture([chart, Note(reading, "muted")], points)
