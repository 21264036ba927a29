"""Pieces of formulas that the sheets share."""

from ludosheet.workbooks.model import F

# The arguments that follow the Ventures and the Golds.
TREASURE = "coppers,silvers"
DECK = "coppers,silvers,others,hand"
PROVINCE_COST = 8

NO_BASICS = "coppers+silvers+golds=0"


def needs_basics(basics: str) -> F:
    """The reason to leave out an estimate, for a Section."""
    return F(
        f'IF({basics}=0,"This is left out: the mean treasure needs a Copper, Silver or Gold for a '
        'Venture to find.","")'
    )


def coins(number: str) -> str:
    return f"FIXED({number},2)"
