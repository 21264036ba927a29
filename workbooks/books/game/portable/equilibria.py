"""Every extreme equilibrium of a 2×2 game, degenerate or not.

In one, a player always plays the first strategy, or always the second, or mixes them so that the
opponent's two strategies pay the same. That makes nine candidates, and signs alone decide them.
"""

from ludosheet.workbooks.books.game.grid import Player
from ludosheet.workbooks.books.game.pairs.payoffs import Pairs
from ludosheet.workbooks.definition.formats import NUMBER, SHARE
from ludosheet.workbooks.definition.formulas import F
from ludosheet.workbooks.definition.model import Block, Figure, Note
from ludosheet.workbooks.definition.tables import Column, Table

MOST = 4
_WAYS = ("First", "Second", "Mix")
_HOW = (
    "A player plays the first strategy, the second, or the mix that leaves the opponent nothing to "
    "choose, if there is one. A gain is what the first strategy pays more than the second, against "
    "that way of the opponent's. Two ways are an equilibrium if each is a best reply to the other."
)


def workings(pairs: Pairs) -> list[Block]:
    rows, columns = pairs.grid.players
    ways = [_ways(pairs, rows, columns), _ways(pairs, columns, rows)]
    count = Figure("Equilibria", F("COUNT(candidates.rank)"), name="equilibrium_count")
    keys = [f"{player.side}_payoff" for player in pairs.grid.players]
    keys += [f"{player.side}_{k}" for player in pairs.grid.players for k in (1, 2)]
    place = "MATCH([#],candidates.rank,0)"
    listed = [
        Column(key, _header(key), NUMBER, formula=F(f"INDEX(candidates.{key},{place})"))
        for key in keys
    ]
    table = Table("equilibria", listed, rows=F("equilibrium_count"), room=MOST)
    return [Note(_HOW), *ways, _candidates(pairs), count, table]


def _header(key: str) -> str:
    return key.replace("_", " ").capitalize()


def _ways(pairs: Pairs, player: Player, opponent: Player) -> Table:
    """The player's chances in each way, and the opponent's gain against it."""
    cells = pairs.of(opponent)
    first, second = (
        f"({cells}[{opponent.place(1, own)}]-{cells}[{opponent.place(2, own)}])" for own in (1, 2)
    )
    has_mix = f"SIGN({first})*SIGN({second})<0"
    columns = [
        Column("way", player.title, values=_WAYS),
        Column("exists", "Exists", values=[1, 1, F(f"IF({has_mix},1,0)")]),
        Column("gain", "The opponent's gain", NUMBER, values=[F(first), F(second), 0]),
    ]
    for k, own, other in ((1, first, second), (2, second, first)):
        mixed = F(f"IF({has_mix},{other}/({other}-{own}),0)")
        columns.append(Column(f"chance_{k}", f"Chance {k}", SHARE, values=[2 - k, k - 1, mixed]))
    return Table(player.name("ways"), columns)


def _candidates(pairs: Pairs) -> Table:
    rows, columns = pairs.grid.players

    def of(player: Player, key: str) -> str:
        return f"INDEX({player.name('ways')}.{key},[{player.side}_way])"

    def is_best_reply(player: Player, opponent: Player) -> str:
        gain = of(opponent, "gain")
        is_best = f"CHOOSE([{player.side}_way],{gain}>=0,{gain}<=0,{gain}=0)"
        return f"{of(player, 'exists')}=1,{is_best}"

    def payoff(player: Player) -> Column:
        cells = pairs.of(player)
        terms = [f"{cells}[{i},{j}]*[row_{i}]*[column_{j}]" for i in (1, 2) for j in (1, 2)]
        total, size = "+".join(terms), "+".join(f"ABS({term})" for term in terms)
        key = f"{player.side}_payoff"
        formula = F(f"IF(ABS({total})<1E-13*({size}),0,{total})")  # what cancels is rounding
        return Column(key, _header(key), NUMBER, formula=formula)

    chances = [
        Column(key, _header(key), SHARE, formula=F(of(player, f"chance_{k}")))
        for player in (rows, columns)
        for k in (1, 2)
        for key in [f"{player.side}_{k}"]
    ]
    holds = f"IF(AND({is_best_reply(rows, columns)},{is_best_reply(columns, rows)}),1,0)"
    # The best for the row player comes first. Counting twice settles ties in the table's order.
    better = "SUMPRODUCT(candidates.holds*(candidates.row_payoff>[row_payoff]))"
    every = [
        Column("row_way", "Row's way", values=[1, 1, 1, 2, 2, 2, 3, 3, 3]),
        Column("column_way", "Column's way", values=[1, 2, 3] * 3),
        Column("holds", "Equilibrium", formula=F(holds)),
        *chances,
        *map(payoff, (rows, columns)),
        Column("order", "Sorted by", formula=F(f'IF([holds]=1,10*{better}+[#],"")')),
        Column(
            "rank", "Rank", formula=F('IF([holds]=1,COUNTIF(candidates.order,"<="&[order]),"")')
        ),
    ]
    return Table("candidates", every)
