"""The mixes and the value, from a saddle point or the last tableau, and their proof."""

from ludosheet.workbooks.books.game import solution
from ludosheet.workbooks.books.game.grid import PayoffCells, Player
from ludosheet.workbooks.books.game.portable import simplex
from ludosheet.workbooks.definition.formats import NUMBER, SHARE
from ludosheet.workbooks.definition.formulas import F
from ludosheet.workbooks.definition.model import Block, Figure, Section
from ludosheet.workbooks.definition.sentences import when
from ludosheet.workbooks.definition.tables import Column, Grid, Table

# What rounding may leave of a sum, as a share of its terms.
_ROUNDING = "1E-13"
_IS_SADDLE = 'solved_method="saddle"'


def strategies(player: Player) -> str:
    """A formula for how many are filled in."""
    return f"COUNT({player.payoffs}[{player.place(':', 1)}])"


def guarantees(grid: PayoffCells) -> tuple[F, F]:
    """The maximin and the minimax."""
    rows, columns = (
        f"{player.name('worst')}.payoff" if grid.has_spare_room else ",".join(player.worst_cases)
        for player in grid.players
    )
    return F(f"MAX({rows})"), F(f"MIN({columns})")


def workings(grid: PayoffCells) -> list[Block]:
    maximin, minimax = guarantees(grid)
    rows, columns = grid.players
    mean, size = (
        f"SUMPRODUCT({rows.name('proof')}.chance,{rows.name('proof')}.{key})"
        for key in ("pays", "size")
    )
    beaten = "+".join(f"SUM({player.name('proof')}.beats)" for player in grid.players)
    unmixed = "+".join(
        f"IF(ABS(SUM({each.name('best')}.chance)-1)>1E-12,1,0)" for each in grid.players
    )
    across = Grid(
        "across",
        range(1, 2),
        columns.numbers,
        lambda _, j: F(f"{columns.name('proof')}.chance[{j}]"),
        corner="Column",
        label=lambda _: "Chance",
        format=SHARE,
    )
    figures: list[Block] = [
        Figure("Maximin", maximin, NUMBER, name="sure_payoff"),
        Figure("Minimax", minimax, NUMBER, name="worst_loss"),
        Figure("Method", when("sure_payoff=worst_loss", "saddle", "mixed"), name="solved_method"),
        Figure(
            "Scale",
            F(f"IF({_IS_SADDLE},1,worst_loss-sure_payoff)"),
            NUMBER,
            name="spread",
            hint="the simplex method's unit",
        ),
        Figure(
            "Value",
            F(f"IF(ABS({mean})<{_ROUNDING}*{size},0,{mean})"),
            NUMBER,
            name="solved_value",
            hint="the mean payoff when the two mixes meet",
        ),
        Figure(
            "Faults",
            F(f"{beaten}+{unmixed}"),
            name="beaten",
            hint="strategies that beat the value; with none, both mixes are the best",
        ),
    ]
    return [
        Section("The solution", figures),
        *(Section(player.subject, _player_workings(grid, player)) for player in grid.players),
        Section("The column player's mix, across", [across]),
    ]


def _player_workings(grid: PayoffCells, player: Player) -> list[Block]:
    count, worst, proof = map(player.name, ("count", "worst", "proof"))
    opposing = player.either("across", f"{grid.rows.name('proof')}.chance")
    first_saddle = f"MATCH({player.either('sure_payoff', 'worst_loss')},{worst}.payoff,0)"
    weight = simplex.weight(grid, player, "[#]")
    weights = [
        Column("payoff", "Worst case", NUMBER, values=player.worst_cases),
        Column(
            "weight",
            "Weight",
            NUMBER,
            formula=F(f"IF({_IS_SADDLE},IF([#]={first_saddle},1,0),{weight})"),
        ),
    ]
    chance = F(f"INDEX({worst}.weight,[#],1)/MAX(SUM({worst}.weight),1E-99)")
    allowed = f"1E-11*MIN(ABS(solved_value),spread)+{_ROUNDING}*[size]"
    excess = player.either("[pays]-solved_value", "solved_value-[pays]")
    checks = [
        Column("chance", "Chance", SHARE, formula=F(f"IF([#]>{count},0,{chance})")),
        Column(
            "pays",
            "Against the other's mix",
            NUMBER,
            formula=lambda k: F(f"SUMPRODUCT({player.cells(k)},{opposing})"),
        ),
        Column(
            "size",
            "The same, without signs",
            NUMBER,
            formula=lambda k: F(f"SUMPRODUCT({_unsigned(player.cells(k))},{opposing})"),
        ),
        Column("is_value", "Equals the value", formula=F(f"IF(ABS({excess})<={allowed},1,0)")),
        Column(
            "beats", "Beats it", formula=F(f"IF(AND([#]<={count},[is_value]=0,{excess}>0),1,0)")
        ),
    ]
    pays = F(f"IF(INDEX({proof}.is_value,[#],1)=1,solved_value,INDEX({proof}.pays,[#],1))")
    return [
        Figure("Strategies", F(strategies(player)), name=count),
        Table(worst, weights, rows=F(count), room=player.room),
        Table(proof, checks, rows=player.room),
        *solution.best_table(
            player,
            Column("chance", "Chance", SHARE, formula=F(f"INDEX({proof}.chance,[#],1)")),
            Column("pays", "Against the best mix", NUMBER, formula=pays),
        ),
    ]


def _unsigned(cells: str) -> str:
    """Inside SUMPRODUCT, Gnumeric would not apply ABS to each cell."""
    return f"{cells}*(1-2*({cells}<0))"
