"""Numbers inside sentences, as pieces of formulas."""

SHOWN_RATE = "0.00####%"
LEAST_RATE = 1e-12


def whole(number: str) -> str:
    return f"FIXED({number},0)"


def counted(number: str, noun: str) -> str:
    return f'{whole(number)}&IF({number}=1," {noun}"," {noun}s")'


def as_typed(share: str) -> str:
    return f'ROUND(100*{share},10)&"%"'


def chance(share: str) -> str:
    """Never rounded to a certainty."""
    usual = f'IF(AND({share}>0,{share}<0.001),"under 0.1",FIXED(100*{share},1))'
    return f'IF({share}>0.999,"over 99.9",{usual})&"%"'


def rate(share: str) -> str:
    """As in "16.67% (1 in 6)"."""
    return f'ROUND(100*{share},1-INT(LOG10({share})))&"% (1 in "&ROUND(1/{share},1)&")"'
