"""A matchup chart's answer, as a player asks: what to play, how often, and what never."""

from ludosheet.workbooks.books.game import mixes, sentences
from ludosheet.workbooks.books.game.grid import PayoffCells
from ludosheet.workbooks.definition.formats import SHARE
from ludosheet.workbooks.definition.formulas import F
from ludosheet.workbooks.definition.model import (
    Block,
    Check,
    Figure,
    KeyFigure,
    Note,
    Section,
    Sheet,
)
from ludosheet.workbooks.definition.sentences import say, when
from ludosheet.workbooks.definition.tables import Column, Table
from ludosheet.workbooks.questions.game import GameQuestion

SUMMARY = ["answer", "guarantee", "never_finding", "assumed_finding"]
FINDINGS = {"never_worth_playing": F("never_count")}
_MAX_NAMED, _FEW_PICKS = 8, 5


def answer_sheet(grid: PayoffCells, chart: GameQuestion, check: Check) -> Sheet:
    player, even = grid.rows, chart.even
    best, played, count = map(player.name, ("best", "played", "played_count"))
    shown = "{best_value:percent}" if even == 0.5 else "{best_value:number}"
    promise = "wins" if even == 0.5 else "scores"
    guarantee = f"Whatever the opponent picks, that {promise} at least {shown} on average."
    never = when(
        "never_count=0",
        "Every pick has a place in some best mix.",
        "Never worth playing against best play: {names}{more}.",
        names=f"INDEX(never.names,{player.name('count')},1)",
        more=when(f"never_count>{_MAX_NAMED}", f", and {{never_count-{_MAX_NAMED}}} more"),
    )
    verdict = when(
        "[chance]>0", "Play it", when("INDEX(never.is_never,[#],1)=1", "Never", "As good")
    )
    columns = [
        Column("label", "Pick", formula=player.label("[#]"), width=28),
        Column(
            "chance",
            "How often",
            SHARE,
            formula=F(f"INDEX({best}.chance,[#],1)"),
            mark=F("[chance]>0"),
        ),
        Column("pays", "Against the best mix", grid.format, formula=F(f"INDEX({best}.pays,[#],1)")),
        Column("verdict", "Verdict", formula=verdict),
    ]
    top = f"MAX({played}.chance)"
    likeliest = f"INDEX({played}.label,MATCH({top},{played}.chance,0))"
    blocks: list[Block] = [
        KeyFigure(
            say("Play “{pick}”", pick=likeliest),
            when(f"{count}=1", "Always", "{top:percent} of the time", top=top),
        ),
        Note(sentences.order(player, played, count), "answer", name="answer"),
        Note(say(guarantee), name="guarantee"),
        Note(never, name="never_finding"),
        Note(_assumed(chart), name="assumed_finding"),
        check,
        mixes.chart(player, 9 if player.room <= _FEW_PICKS else 18, "The best mix"),
        Table("picks", columns, rows=F(player.name("count")), room=player.room),
        Note(
            "This is the mix that no opponent can exploit. Against a field whose habits you know, "
            "another pick may do better: the formula GAME_EXPLOIT finds it.",
            "muted",
        ),
        *mixes.payoff_matrix(grid, "How each row does against each column"),
        Section(
            "In figures",
            [
                Figure("Value", F("solved_value"), grid.format, name="best_value"),
                Figure("Method", F("solved_method"), name="method"),
            ],
        ),
    ]
    return Sheet("Answer", "What should you play?", blocks)


def _assumed(chart: GameQuestion) -> F:
    """An unplayed pair matters if one of the two is in a best mix."""
    if not chart.unplayed:
        return say("")
    return when(
        "SUM(unplayed.matters)>0",
        "This rests on {n:# pair} that never met, whose results are only assumed. "
        "The real results could change the mix.",
        "No pick in this mix has an unplayed pair, so those do not change the answer.",
        n="SUM(unplayed.matters)",
    )


def unplayed(grid: PayoffCells, chart: GameQuestion) -> list[Block]:
    pairs = sorted({(min(pair) + 1, max(pair) + 1) for pair in chart.unplayed})
    chances = "+".join(
        f"N(INDEX({player.name('best')}.chance,[{key}],1))"
        for player in grid.players
        for key in ("first", "second")
    )
    columns = [
        Column("first", "One pick", values=[first for first, _ in pairs]),
        Column("second", "The other", values=[second for _, second in pairs]),
        Column("matters", "Either is played", formula=F(f"IF({chances}>0,1,0)")),
    ]
    return [Section("The pairs never played", [Table("unplayed", columns)])] if pairs else []


def workings(grid: PayoffCells) -> list[Block]:
    player = grid.rows
    never = when(
        f'{player.name("searched")}="yes"',
        F(f"INDEX({player.name('range')}.most,[#],1)=0"),
        F(f"INDEX({player.name('best')}.pays,[#],1)<solved_value"),
    )
    named = say(
        "{before}{comma}“{label}”",
        before="[names-1]",
        comma=when("[count]>1", ", "),
        label=player.label("[#]"),
    )
    columns = [
        Column("is_never", "In no best mix", formula=F(f"IF({never},1,0)")),
        Column("count", "So far", formula=F("[count-1]+[is_never]")),
        Column(
            "names",
            "Their names",
            formula=when(f"AND([is_never]=1,[count]<={_MAX_NAMED})", named, F("[names-1]")),
            outside=F('""'),
        ),
    ]
    blocks: list[Block] = [
        mixes.played(player),
        Figure("Never worth playing", F("SUM(never.is_never)"), name="never_count"),
        Table("never", columns, rows=F(player.name("count")), room=player.room),
    ]
    return [Section("The picks", blocks)]
