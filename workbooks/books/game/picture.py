"""The classic picture for a player with two strategies: payoff lines and their envelope."""

import math
from typing import NamedTuple

from ludosheet.workbooks.books.game.grid import Player
from ludosheet.workbooks.definition.charts import Chart, Series
from ludosheet.workbooks.definition.formats import GENERAL, SHARE
from ludosheet.workbooks.definition.formulas import F
from ludosheet.workbooks.definition.model import Block, Note
from ludosheet.workbooks.definition.sentences import say
from ludosheet.workbooks.definition.tables import Column, Table
from ludosheet.workbooks.questions.game import GameQuestion

MAX_LINES = 60

# Steps on each side of the best mix, so that the envelope's peak is one of its points.
_STEPS = 20
_LINE_COLOURS, _ENVELOPE, _PEAK = (1, 2, 5, 4), 0, 3


class Picture(NamedTuple):
    shown: list[Block]
    points: list[Block]


def picture(
    player: Player, opponent: Player, solution: tuple[str, str], frozen: GameQuestion | None = None
) -> Picture:
    """`solution` is the best chance of the first strategy, and the value.

    `frozen` is the game of a snapshot, whose axes can be fitted to it.
    """
    lines, peak = player.name("lines"), player.name("peak")
    best = f"{peak}.chance[1]"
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
    share = say("Chance of “{label}”", label=player.label(1))
    points: list[Block] = [
        Table(
            peak,
            [
                Column("chance", share, SHARE, formula=F(solution[0])),
                Column("value", "Best mix", "0.000", formula=F(solution[1])),
            ],
            rows=1,
        ),
        Table(
            lines,
            [
                Column("chance", share, SHARE, formula=F(f"{steps}/{_STEPS}")),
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
        else Series(f"{lines}.{key}", "thin", colour=_LINE_COLOURS[0])
        for k, key in enumerate(keys)
    ]
    first = frozen and (frozen.row_labels if player.side == "row" else frozen.column_labels)[0]
    chart = Chart(
        f"Each of {player.who}'s mixes against each {opponent.side}",
        f"{lines}.chance",
        [
            *series,
            Series(f"{lines}.envelope", colour=_ENVELOPE),
            Series(f"{peak}.value", "markers", x=f"{peak}.chance", colour=_PEAK),
        ],
        x_title="Chance of playing " + (f"“{first}”" if first else f"the first {player.side}"),
        y_title="Mean payoff",
        x_format="0%",
        x_range=(0, 1),
        y_range=(_round_floor(frozen) if frozen else None, None),
        numeric_x=True,
        legend=few,
        y_format=GENERAL,
    )
    reading = (
        "Each straight line is one reply. The heavy line follows the worst of them, and its "
        f"{player.either('peak', 'dip')} is the best mix."
    )
    return Picture([chart, Note(reading, "muted")], points)


def _round_floor(matrix: GameQuestion) -> float | None:
    """A round number at or below every payoff."""
    least, most = min(map(min, matrix.payoffs)), max(map(max, matrix.payoffs))
    if not 0 < least < most:
        return None
    step = 10.0 ** math.floor(math.log10(most - least))
    return math.floor(least / step) * step
