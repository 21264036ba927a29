"""Where the workbook gets its figures: from our functions, or in the portable one its workings."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ludosheet.workbooks.books.roll.given import notation
from ludosheet.workbooks.definition.formulas import F

# Stands for a chance so far out that following the explosions to it is too much work.
OUT_OF_REACH = '"n/a"'


@dataclass(frozen=True, kw_only=True)
class Formulas:
    """Each takes a roll's number. From `reading` on, they are asked only of a roll that is used."""

    notation: Callable[[int], str]  # empty text where there is no roll
    title: Callable[[int], str]
    problem: Callable[[int], str]  # starts with the roll's number, or is empty text
    reading: Callable[[int], str]
    mean: Callable[[int], str]
    sd: Callable[[int], str]
    quantile: Callable[[int, object], str]  # and a share
    at_least: Callable[[int, str], str]  # and a total
    win: Callable[[int, int], str]  # and the other roll's number
    tie: Callable[[int, int], str]
    certificates: Sequence[F] = ()


def _versus(column: int) -> Callable[[int, int], str]:
    def chance(n: int, other: int) -> str:
        chances = f"ROLL_VERSUS({notation(n)},{notation(other)})"
        return f"IFERROR(INDEX({chances},1,{column}),{OUT_OF_REACH})"

    return chance


def _problem(n: int) -> str:
    return f'IFERROR(SUBSTITUTE(LUDO_WHY("ROLL_SD",{notation(n)}),"dice:","Roll {n}:",1),"")'


ADD_IN = Formulas(
    notation=lambda n: f"TRIM(typed[{n},1])",
    title=lambda n: f"TRIM(typed[{n},2])",
    problem=_problem,
    reading=lambda n: f'ROLL_EXPLAIN({notation(n)},"reading")',
    mean=lambda n: f"ROLL_MEAN({notation(n)})",
    sd=lambda n: f"ROLL_SD({notation(n)})",
    quantile=lambda n, share: f"ROLL_QUANTILE({notation(n)},{share})",
    at_least=lambda n, total: f"ROLL_PROB({notation(n)},{total})",
    win=_versus(1),
    tie=_versus(2),
)
