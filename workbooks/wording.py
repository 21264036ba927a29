"""Numbers inside sentences, as pieces of formulas."""


def whole(number: str) -> str:
    return f"FIXED({number},0)"


def counted(number: str, one: str, many: str = "") -> str:
    return f'{whole(number)}&IF({number}=1," {one}"," {many or one + "s"}")'


def percent(chance: str, one_is_certain: bool = False) -> str:
    """Never rounds a doubt away. A chance of 1 may itself be rounding, unless `one_is_certain`."""
    nearly_all = f"AND({chance}>0.999,{chance}<1)" if one_is_certain else f"{chance}>0.999"
    usual = f'IF(AND({chance}>0,{chance}<0.001),"under 0.1",FIXED(100*{chance},1))'
    return f'IF({nearly_all},"over 99.9",{usual})&"%"'
