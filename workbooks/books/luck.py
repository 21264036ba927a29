"""How lucky a number of pulls was, in the same words for one banner and for a whole history.

`slower` is the share of players who need more pulls, and `faster` of those who need fewer.
"""

from ludosheet.workbooks.definition.formulas import F
from ludosheet.workbooks.definition.sentences import one_in, when

_CLEARLY, _VERY = 0.6, 0.9
_COUNTLESS = 1e-6  # a portable workbook's smaller chances have too few digits to show
BANDS = (
    f"A result is lucky if more than {_CLEARLY:.0%} of players need more pulls, and unlucky if "
    f"more than {_CLEARLY:.0%} need fewer. Past {_VERY:.0%} it is very much so, and in between it "
    "is about average."
)


def verdict(slower: str, faster: str) -> F:
    words = F('"about average"')
    for share in (_CLEARLY, _VERY):
        very = "very " * (share == _VERY)
        words = when(
            f"{slower}>{share}", f"{very}lucky", when(f"{faster}>{share}", f"{very}unlucky", words)
        )
    return words


def against_others(slower: str) -> F:
    """As in "61.5% of players need more", or "only 1 in 250 players needs more"."""

    def few(share: str, does: str) -> F:
        rare = f"fewer than 1 in a million players {does}"
        return when(f"{share}<{_COUNTLESS:f}", rare, f"only {{n}} players {does}", n=one_in(share))

    usual = when(
        f"{slower}>0.99",
        few(f"1-{slower}", "is as quick"),
        "{x:percent} of players need more",
        x=slower,
    )
    return when(f"{slower}<0.01", few(slower, "needs more"), usual)
