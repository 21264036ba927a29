"""A game's cells: the best replies, the chart of payoffs, and the best correlated equilibrium."""

from ludosheet.workbooks.books.game.pairs.payoffs import Pairs
from ludosheet.workbooks.definition.charts import Chart, Series
from ludosheet.workbooks.definition.formats import GENERAL, NUMBER, SHARE
from ludosheet.workbooks.definition.formulas import F
from ludosheet.workbooks.definition.model import Block, Figure, Note, Section
from ludosheet.workbooks.definition.sentences import say, when
from ludosheet.workbooks.definition.tables import Column, Table


def best_replies(pairs: Pairs) -> list[Block]:
    def column(k: int) -> Column:
        first, second = (f"{each}[[#],{k}]" for each in (pairs.first, pairs.second))
        best = f"{first}=MAX({pairs.first}[:,{k}])", f"{second}=MAX({pairs.second}[[#],:])"
        text = say(
            "{first:number}{row_star}, {second:number}{column_star}",
            first=first,
            second=second,
            row_star=when(best[0], "*"),
            column_star=when(best[1], "*"),
        )
        return Column(
            f"cell_{k}",
            pairs.if_used(k, pairs.grid.columns.label(k)),
            formula=pairs.if_used(k, text),
            mark=F(f'AND([cell_{k}]<>"",{",".join(best)})'),
        )

    reading = (
        "A star marks a best reply: the most that a player can get against that strategy of the "
        "other's. A cell with two stars is an equilibrium with no mixing."
    )
    table = _by_row(pairs, "replies", list(map(column, pairs.grid.columns.numbers)))
    return [Section("The payoffs and best replies", [Note(reading, "muted"), table])]


def dilemma(pairs: Pairs) -> F:
    at = "MATCH(MAX(outcomes.better),outcomes.better,0)"
    row, column, first, second = (
        f"INDEX(outcomes.{key},{at},1)" for key in ("row", "column", "first", "second")
    )
    sentence = say(
        "Both would do better with “{row}” and “{column}”, which pay {first:number} and "
        "{second:number}. But someone then gains by switching.",
        row=pairs.grid.rows.label(row),
        column=pairs.grid.columns.label(column),
        first=first,
        second=second,
    )
    return when(f"AND(COUNT(outcomes.better)>0,equilibrium_count<={pairs.room})", sentence)


def chart(pairs: Pairs) -> list[Block]:
    rows, columns = pairs.grid.players
    series = [
        Series(
            "equilibrium_points.second",
            "markers",
            name="Nash equilibrium",
            x="equilibrium_points.first",
            colour=3,
        ),
        Series(
            "correlated_point.second",
            "dashes",
            name="Best correlated equilibrium",
            x="correlated_point.first",
            colour=0,
        ),
        Series("other_points.second", "markers", name="Other cells", colour=5),
    ]
    free = (None, None)
    return [
        Chart(
            "What each player gets",
            "other_points.first",
            series,
            x_title=f"Payoff to {rows.who}",
            y_title=f"Payoff to {columns.who}",
            y_format=GENERAL,
            y_range=free,
            numeric_x=True,
        )
    ]


def correlated(pairs: Pairs) -> Section:
    grid, call = pairs.grid, f"GAME_CORRELATED({pairs.arguments})"
    columns = [
        Column(
            f"cell_{k}",
            pairs.if_used(k, grid.columns.label(k)),
            SHARE,
            formula=pairs.if_used(k, f"INDEX({call},[#],{k})"),
            lifted=True,
            mark=F(f"N([cell_{k}])>0"),
        )
        for k in grid.columns.numbers
    ]
    finding = say(
        "With a referee who draws a cell and tells each only their own strategy, they can get "
        "{first:number} and {second:number}: the greatest total that both will go along with.",
        first="correlated_first",
        second="correlated_second",
    )
    blocks: list[Block] = [
        Note(finding, name="correlated_finding"),
        *(
            Figure(
                f"{player.title} gets",
                F(f"SUMPRODUCT({_chances(pairs)},{pairs.of(player)})"),
                NUMBER,
                name=player.either("correlated_first", "correlated_second"),
            )
            for player in grid.players
        ),
        _by_row(pairs, "correlated", columns),
    ]
    unless = F(f'LUDO_WHY("GAME_CORRELATED",{pairs.arguments})')
    return Section("The best correlated equilibrium", blocks, unless=unless)


def correlated_findings(pairs: Pairs) -> dict[str, F]:
    return {
        "row_payoff": F("correlated_first"),
        "column_payoff": F("correlated_second"),
        "probabilities": F(_chances(pairs)),
    }


def cells(pairs: Pairs) -> Section:
    """A line for each cell. A chart cannot skip a blank point, so a spare one repeats the first."""
    grid = pairs.grid
    height, width = map(pairs.strategies, grid.players)
    place = f"IF([#]>{height}*{width},0,[#]-1)"
    gains = "AND([first]>MAX(equilibria.row_payoff),[second]>MAX(equilibria.column_payoff))"
    taken = "SUMPRODUCT((equilibria.row_payoff=[first])*(equilibria.column_payoff=[second]))"
    columns = [
        Column("row", "Row", formula=F(f"INT({place}/{width})+1")),
        Column("column", "Column", formula=F(f"MOD({place},{width})+1")),
        *_point(*(f"INDEX({pairs.of(player)},[row],[column])" for player in grid.players)),
        Column(
            "better",
            "Total, if both beat every equilibrium",
            NUMBER,
            formula=F(f'IF({gains},[first]+[second],"")'),
        ),
        Column("plain", "Number, if no equilibrium pays that", formula=F(f'IF({taken}=0,[#],"")')),
    ]
    return Section("The cells", [Table("outcomes", columns, rows=grid.size)])


def chart_points(pairs: Pairs) -> Section:
    grid = pairs.grid
    # Programs differ on which series they draw on top, so no cell may cover an equilibrium.
    plain = 'IF(INDEX(outcomes.plain,[#],1)="",MAX(1,MIN(outcomes.plain)),[#])'
    others = [f"INDEX(outcomes.{key},{plain},1)" for key in ("first", "second")]
    found = [
        f"INDEX(equilibria.{player.side}_payoff,IF([#]>equilibrium_count,1,[#]),1)"
        for player in grid.players
    ]
    best = [
        f"IF(ISNUMBER(correlated_{key}),correlated_{key},equilibrium_points.{key}[1])"
        for key in ("first", "second")
    ]
    tables: list[Block] = [
        Table("correlated_point", _point(*best), rows=1),
        Table("equilibrium_points", _point(*found), rows=pairs.room),
        Table("other_points", _point(*others), rows=grid.size),
    ]
    return Section("The chart's points", tables)


def _point(first: str, second: str) -> list[Column]:
    return [
        Column("first", "Row player", NUMBER, formula=F(first)),
        Column("second", "Column player", NUMBER, formula=F(second)),
    ]


def _chances(pairs: Pairs) -> str:
    return f"correlated.cell_1:cell_{pairs.grid.columns.room}"


def _by_row(pairs: Pairs, name: str, columns: list[Column]) -> Table:
    rows = pairs.grid.rows
    labels = Column("label", rows.title, formula=rows.label("[#]"), width=20)
    return Table(name, [labels, *columns], rows=F(pairs.strategies(rows)), room=rows.room)
