"""The answer in words, with the user's own labels."""

from ludosheet.workbooks.books.game.grid import Player
from ludosheet.workbooks.model import F
from ludosheet.workbooks.wording import percent

_MOST_LISTED = 4


def number(name: str) -> str:
    """A payoff of any size as text, to three decimals or four figures."""
    power = f"INT(LOG10(ABS({name})))"
    decimals = f"MAX(3,3-{power})"
    short = f"IF(ROUND({name},1)={name},1,IF(ROUND({name},2)={name},2,{decimals}))"
    scientific = f'FIXED({name}/10^{power},3)&"E"&{power}'
    return (
        f'IF({name}=0,"0",IF(OR(ABS({name})<1E-6,ABS({name})>=1E+15),{scientific},'
        f"FIXED({name},IF({name}=INT({name}),0,{short}))))"
    )


def worth(value: str) -> F:
    return F(
        f'"With best play the game is worth "&{number(value)}&" to the row player"'
        f'&IF({value}=0,", so it is fair.",".")'
    )


def advice(player: Player, table: str, played: str) -> F:
    """`table` has the label and chance of the `played` strategies, and no others unless one is."""
    chances = f"{table}.chance"

    def entry(place: int | str) -> str:
        return f'"“"&INDEX({table}.label,{place})&"” "&{percent(f"INDEX({chances},{place})")}'

    later = "".join(
        f'&IF({played}>={place},IF({played}={place}," and ",", ")&{entry(place)},"")'
        for place in range(2, min(player.room, _MOST_LISTED) + 1)
    )
    top = f"MATCH(MAX({chances}),{chances},0)"
    return F(
        f'"The {player.side} player should "&IF({played}=1,'
        f'"always play “"&INDEX({table}.label,{top})&"”.",IF({played}>{_MOST_LISTED},'
        f'"mix "&{played}&" strategies at random, led by "&{entry(top)}&" of the time.",'
        f'"play "&{entry(1)}{later}&" of the time, at random."))'
    )
