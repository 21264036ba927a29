"""The answer in words, with the user's own labels."""

from ludosheet.workbooks.books.game.grid import PayoffCells, Player
from ludosheet.workbooks.definition.formats import SHARE
from ludosheet.workbooks.definition.formulas import F, quoted
from ludosheet.workbooks.definition.model import KeyFigure
from ludosheet.workbooks.definition.sentences import say, when

_MAX_LISTED = 4


def number(name: str) -> str:
    """A payoff of any size as text, to three decimals or four figures."""
    power = f"INT(LOG10(ABS({name})))"
    decimals = f"MAX(3,3-{power})"
    for fewer in (2, 1, 0):  # programs differ on whether 1 equals 1 plus a rounding error
        decimals = f"IF(ABS(ROUND({name},{fewer})/{name}-1)<1E-13,{fewer},{decimals})"
    scientific = f'FIXED({name}/10^{power},3)&"E"&{power}'
    return (
        f'IF({name}=0,"0",IF(OR(ABS({name})<1E-6,ABS({name})>=1E+15),{scientific},'
        f"FIXED({name},{decimals})))"
    )


def payoff(name: str, grid: PayoffCells) -> str:
    """A matchup chart's payoffs are chances of winning."""
    return f'FIXED(100*{name},1)&"%"' if grid.format == SHARE else number(name)


def key_figure(value: str, grid: PayoffCells) -> KeyFigure:
    return KeyFigure(f"Zero-sum value to {grid.rows.who}", F(number(value)))


def worth(value: str, grid: PayoffCells) -> F:
    sentence = "With best play the game is worth {value} to {rows}{fair}."
    fair = when(f"{value}=0", ", so it is fair")
    return say(sentence, value=number(value), fair=fair, **grid.who)


def typed_worth(value: str, grid: PayoffCells, size: str) -> F:
    """A template also says how it has read the payoffs."""
    return say(
        "With best play this {size} zero-sum game is worth {value} to the row player, and the "
        "column player loses as much.",
        size=size,
        value=number(value),
    )


def advice(player: Player, table: str, played: str) -> F:
    """`table` has the label and chance of the `played` strategies, and no others unless one is."""
    return say("{who} should {how}.", who=quoted(player.subject), how=_how(player, table, played))


def order(player: Player, table: str, played: str) -> F:
    return say("You should {how}.", how=_how(player, table, played))


def _how(player: Player, table: str, played: str) -> F:
    chances = f"{table}.chance"
    top = f"MATCH(MAX({chances}),{chances},0)"

    def entry(place: int | str) -> F:
        label, chance = f"INDEX({table}.label,{place})", f"INDEX({chances},{place})"
        return say("“{label}” {chance:percent}", label=label, chance=chance)

    listed = entry(1)
    for place in range(2, min(player.room, _MAX_LISTED) + 1):
        comma = when(f"{played}={place}", " and ", ", ")
        listed = F(f"{listed}&{when(f'{played}>={place}', F(f'{comma}&{entry(place)}'))}")
    pure = say("always play “{label}”", label=f"INDEX({table}.label,{top})")
    many = say("mix {n} strategies at random, led by {top} of the time", n=played, top=entry(top))
    few = say("play {listed} of the time, at random", listed=listed)
    return when(f"{played}=1", pure, when(f"{played}>{_MAX_LISTED}", many, few))
