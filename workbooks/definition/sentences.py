"""Sentences with figures in them, as formulas.

    say("With {pulls:# pull}, your chance is {chance:percent}.")

Between braces stands a name or a formula, or a keyword given to `say`, and then its style:

    {x}             as it is                {x:2}            with 2 decimals
    {x:0}           1,234                   {x:# copy/copies}  1 copy, 2 copies
    {x:percent}     a chance: see `percent`   {x:typed}        a share that the user typed: 97.5%
    {x:number}      of unknown size: 4, 4.5, 0.3333
    {x:one_in}      1 in 22,304             {x:rate}         0.6% (1 in 167)
    {x:chance}      as `percent`, but under 1% as `one_in`
"""

import re
from collections.abc import Callable

from ludosheet.workbooks.definition.formulas import F, quoted

_FIELD = re.compile(r"\{([^{}]+?)(?::([0-9]|percent|typed|number|one_in|rate|chance|# [^{}]+))?\}")


def say(sentence: str, **pieces: object) -> F:
    """Users' text must come in through `pieces`, as `quoted(text)`."""
    parts, done = [], 0
    for field in _FIELD.finditer(sentence):
        value = str(pieces.get(field[1], field[1]))
        parts += [quoted(sentence[done : field.start()]), _styled(value, field[2])]
        done = field.end()
    parts.append(quoted(sentence[done:]))
    return F("&".join(part for part in parts if part != '""') or '""')


def when(test: str, then: str, otherwise: str = "", **pieces: object) -> F:
    """One sentence or the other. Either may be a formula already."""
    first, second = (s if isinstance(s, F) else say(s, **pieces) for s in (then, otherwise))
    return F(f"IF({test},{first},{second})")


def percent(chance: str, certain: str = "", impossible: str = "", decimals: int = 1) -> F:
    """Only what is `certain` shows as 100%, and only the `impossible` as 0%.

    Both are tests, since a chance of 1 or 0 may itself be rounding.
    """
    least = 10.0 ** -(decimals + 2)
    shown = F(f'FIXED(100*({chance}),{decimals})&"%"')
    shown = when(f"{chance}<{least:.{decimals + 2}f}", f"under {least:.{decimals}%}", shown)
    shown = when(f"{chance}>{1 - least:.15g}", f"over {1 - least:.{decimals}%}", shown)
    shown = when(impossible, "0%", shown) if impossible else shown
    return when(certain, "100%", shown) if certain else shown


def one_in(chance: str) -> F:
    """As in "1 in 6", "1 in 2.5" or "1 in 22,304"."""
    odds = f"1/({chance})"
    shown = F(f'"1 in "&IF({odds}<100,ROUND({odds},1),FIXED({odds},0))')
    return when(f"{chance}<1E-12", "under 1 in 10^12", shown)


def percent_or_one_in(chance: str, certain: str = "", impossible: str = "") -> F:
    rare = when(impossible, "0%", one_in(chance)) if impossible else one_in(chance)
    return when(f"{chance}<0.01", rare, percent(chance, certain))


def _rate(share: str) -> F:
    """Four digits, or all of them where those would pass for 100%. It must be above 0."""
    rounded = f"ROUND(100*({share}),1-INT(LOG10({share})))"
    figure = f"IF({rounded}=100,ROUND(100*({share}),10),{rounded})"
    return F(f'{figure}&"% ("&{one_in(share)}&")"')


_CHANCES: dict[str, Callable[[str], F]] = {
    "percent": percent,
    "one_in": one_in,
    "chance": percent_or_one_in,
    "rate": _rate,
}


def _styled(value: str, style: str | None) -> str:
    if style is None:
        return value
    if style in _CHANCES:
        return _CHANCES[style](value)
    if style == "typed":
        return f'ROUND(100*({value}),10)&"%"'
    if style == "number":  # 4 decimals, or 4 digits if those are more
        digits = f"MAX(4,3-INT(LOG10(ABS({value})+1E-300)))"
        return f"IF({value}=0,0,ROUND({value},{digits}))"
    if style.isdigit():
        return f"FIXED({value},{style})"
    one, _, many = style.removeprefix("#").partition("/")
    many = f" {many}" if many else f"{one}s"
    return f'FIXED({value},0)&IF({value}=1,"{one}","{many}")'
