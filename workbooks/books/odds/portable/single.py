"""One success, in closed form and with all its digits however rare."""

from ludosheet.core.targets import TOLERANCE
from ludosheet.workbooks.books.odds.rates import complement, log_miss
from ludosheet.workbooks.definition.formulas import F

SIBLING = "The template odds.xlsx, with the add-in, or “ludosheet report odds” can answer this."


def chance_of_log(log: str) -> F:
    """1 − exp(x), by its series where that would lose digits."""
    x = f"({log})"
    return F(f"IF({x}>-0.001,-{x}*(1+{x}*(1/2+{x}*(1/6+{x}/24))),1-EXP({x}))")


def chance(rate: str, rolls: str) -> F:
    """For lessons, where a chance is 0 or large."""
    return F(f"(1-EXP(({rolls})*{log_miss(rate)}))")


def rolls_needed(rate: str, target: str) -> F:
    allowed = f"{log_miss(target)}+{TOLERANCE:G}*MIN(1,{target}/(1-{target}))"
    return F(f"MAX(1,-INT(-({allowed})/{log_miss(rate)}))")


def reaches(target: str, chance: str, miss: str) -> str:
    """As `targets.reached`. A difference, since spreadsheets compare only 15 digits."""
    low = f"{chance}-{target}*(1-{TOLERANCE:G})"
    high = f"{complement(target)}*(1+{TOLERANCE:G})-{miss}"
    return f"IF({target}<=0.5,{low},{high})>=0"
