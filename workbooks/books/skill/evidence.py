"""The sheets of what a real engine said and did."""

from ludosheet.core.skill.scores import written
from ludosheet.workbooks.books.skill.candidates import At, Searched
from ludosheet.workbooks.definition.charts import Chart, Series
from ludosheet.workbooks.definition.formats import DECIMAL, SHARE, WHOLE
from ludosheet.workbooks.definition.formulas import F
from ludosheet.workbooks.definition.model import Block, Figure, Note, Sheet
from ludosheet.workbooks.definition.sentences import say, when
from ludosheet.workbooks.definition.tables import Area, Column, InputGrid, Table

# What rounding the scores to centipawns can do to a chance, unless they are nearly equal.
_ROUNDING = 0.012


def search_sheet(moves: Searched) -> Sheet:
    count = moves.room
    rows = [
        [depth, *(each.move for each in listed), *(written(each.score) for each in listed)]
        for depth, listed in enumerate(moves.by_depth, start=1)
    ]
    ranks = range(1, count + 1)
    grid = InputGrid(
        "search",
        rows,
        header=["Depth", *(f"{title} {rank}" for title in ("Move", "Score") for rank in ranks)],
        areas={
            "moves": Area(columns=slice(1, count + 1)),
            "scores": Area(columns=slice(count + 1, None), format=DECIMAL),
        },
    )
    note = (
        f"The best moves of {moves.engine} at each depth, from a new game on one thread. Scores "
        f"are in pawns for {moves.side}; #3 is a mate in 3, and #-3 is being mated in 3."
    )
    return Sheet("Search", "What the engine saw", [Note(note), grid])


def played_moves(moves: Searched) -> list[str]:
    """The candidates, and any other move that the engine played."""
    return list(dict.fromkeys([*moves.names_at(moves.strength.level), *moves.played]))


def plays_sheet(moves: Searched) -> Sheet:
    names, strength = played_moves(moves), moves.strength
    level = f"SKILL_LEVEL({strength.elo},version)" if strength.elo else f"{strength.level:g}"
    margin = "3*SQRT([predicted]*(1-[predicted])/plays)+1/plays+rounding"
    columns = [
        Column("move", "Move", values=names),
        Column("count", "Times played", WHOLE, values=[moves.played[name] for name in names]),
        Column("seen", "Seen", SHARE, formula=F("[count]/plays")),
        Column(
            "predicted", "Predicted", SHARE, formula=F(moves.chance("[move]", At("played_level")))
        ),
        Column("gap", "Gap", SHARE, formula=F("ABS([seen]-[predicted])")),
        Column("margin", "Margin", SHARE, formula=F(margin)),
        Column(
            "within",
            "Within it?",
            formula=F('IF([gap]<=[margin],"yes","no")'),
            mark=F('[within]="no"'),
            width=13,
        ),
    ]
    sentence = say(
        "In {plays:# play}, the engine {agrees} the prediction. The largest gap is "
        "{100*MAX(tried.gap):1} percentage points.",
        agrees=when('COUNTIF(tried.within,"no")=0', "agrees with", "differs from"),
    )
    chart = Chart(
        "Seen against predicted",
        "tried.move",
        [Series("tried.predicted", "bars"), Series("tried.seen", "bars")],
        x_title="Move",
        y_title="Share of plays",
    )
    blocks: list[Block] = [
        Note(sentence, "answer", name="plays_answer"),
        Figure("Plays", F(moves.played.total()), WHOLE, name="plays"),
        Figure("At level", F(level), DECIMAL, name="played_level"),
        Figure(
            "Rounding",
            F(_ROUNDING),
            SHARE,
            name="rounding",
            hint="The engine shows whole centipawns, but picks by finer scores.",
        ),
        Table("tried", columns),
        Note(
            "The margin is three standard errors, one play and the rounding. Where the scores are "
            "within a few centipawns of each other, rounding can do more than that.",
            "muted",
        ),
        chart,
    ]
    return Sheet("Plays", "Does the real engine agree?", blocks)
