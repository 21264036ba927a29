"""The sheet that compares the levels."""

from ludosheet.workbooks.books.skill.candidates import (
    CHOSEN,
    EACH_LEVEL,
    LEVELS,
    At,
    Candidates,
    Listed,
    Searched,
    call,
    name_of,
)
from ludosheet.workbooks.books.skill.charted import chance_columns
from ludosheet.workbooks.books.skill.formulas import Formulas
from ludosheet.workbooks.definition.charts import Chart, Series
from ludosheet.workbooks.definition.formats import DECIMAL, SHARE
from ludosheet.workbooks.definition.formulas import F
from ludosheet.workbooks.definition.model import Block, Figure, Note, Section, Sheet
from ludosheet.workbooks.definition.sentences import when
from ludosheet.workbooks.definition.tables import Column, Table


def levels_sheet(moves: Candidates, formulas: Formulas) -> Sheet:
    columns = [Column("level", "Level", values=LEVELS)]
    if isinstance(moves, Searched):
        note = (
            "Each level picks by the scores at its own depth, and the best move and the loss are "
            "by those scores too. A shallow search also misjudges moves, which costs more."
        )
        best = f"INDEX({call('PROBS', moves, EACH_LEVEL)},1,1)"
        columns += [
            Column("depth", "Depth", formula=F(moves.depth("[level]"))),
            Column("best", "Best move", formula=name_of(moves, "1", "[level]")),
        ]
    else:
        note = (
            "These figures take the same scores for every level. The real engine picks by its "
            "scores at depth 1 + level; “ludosheet report skill --fen” asks it for those."
        )
        best = "[move_1]"
    columns += [
        Column("best_chance", "Best move's chance", SHARE, formula=F(best)),
        loss_column(moves, formulas, EACH_LEVEL),
        *chance_columns(moves, formulas, EACH_LEVEL),
    ]
    best_chart = _by_level("best_chance", "How often it plays its best move", "Chance", "0%", 1)
    loss_chart = _by_level("loss", "What it gives away", "Mean loss in pawns", "0.00", None)
    no_loss = when(
        f"COUNT(by_level.loss)<{len(LEVELS)}",
        "The mean loss has no chart: at some levels a mate is in play, which has no "
        "value in pawns.",
    )
    blocks: list[Block] = [
        Note(note),
        Section("At the chosen level", _figures(moves, formulas)),
        best_chart,
        Section(None, [loss_chart], unless=no_loss),
        Section("At every level", [Table("by_level", columns)]),
    ]
    return Sheet("At each level", "What does it play at each level?", blocks)


def loss_column(moves: Candidates, formulas: Formulas, at: At) -> Column:
    lifted = isinstance(moves, Listed)  # an engine's scores differ from row to row
    loss = _mean_loss(moves, formulas, at)
    return Column("loss", "Mean loss in pawns", "0.000", formula=loss, lifted=lifted)


def _mean_loss(moves: Candidates, formulas: Formulas, at: At = CHOSEN) -> F:
    """Adding 0 fails also for the empty text that a failed call leaves in a lifted column."""
    return F(f'IFERROR({formulas.loss(moves, at)}+0,"mate")')


def _figures(moves: Candidates, formulas: Formulas) -> list[Block]:
    level_of_elo = formulas.level_of_elo("elo", "version")
    used = F(f'IFERROR(IF(elo="",IF(level="","",level*1),{level_of_elo}),level&"")')
    best = "MATCH(1,chances.rank,0)"
    hint = "Pawns given away against the best move."
    return [
        Figure("Level", used, DECIMAL, name="level_used", always=True),
        Figure("Moves", F(moves.count()), name="move_count"),
        Figure("Best move", name_of(moves, best), name="best_move"),
        Figure("Its chance", F(f"INDEX(chances.chance,{best})"), SHARE, name="best_chance"),
        Figure("Mean loss", _mean_loss(moves, formulas), "0.000", name="loss", hint=hint),
    ]


def _by_level(key: str, title: str, y_title: str, y_format: str, top: float | None) -> Chart:
    return Chart(
        title,
        "by_level.level",
        [Series(f"by_level.{key}", "bars")],
        x_title="Skill level",
        y_title=y_title,
        y_format=y_format,
        y_range=(0, top),
        size_cm=(17, 7),
    )
