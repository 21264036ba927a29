"""Rates as cells and sentences show them."""

SHOWN_RATE = "0.00####%"
LEAST_RATE = 1e-12


def as_typed(share: str) -> str:
    return f'ROUND(100*{share},10)&"%"'


def rate(share: str) -> str:
    """As in "16.67% (1 in 6)"."""
    return f'ROUND(100*{share},1-INT(LOG10({share})))&"% (1 in "&ROUND(1/{share},1)&")"'
