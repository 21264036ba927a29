"""What the add-in and the portable workbook work out in different ways."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

from ludosheet.workbooks.definition.formulas import F
from ludosheet.workbooks.definition.model import Sheet

# As in the verdict, the bounds get half of the allowed chance of a false alarm.
BOUNDS_CONFIDENCE = "(1+confidence@)/2"

# A table's figures: one call of ours that gives them all, or each column's formula.
TableFormulas: TypeAlias = str | dict[str, F]


@dataclass(frozen=True, kw_only=True)
class Formulas:
    """For one die, with `@` as in `DieScope`. `{size}` stands for the rolls in a sample."""

    verdict: str
    is_biased: str
    is_untested: str
    chi_squared: str
    fewest: str
    most: str
    face_bounds: TableFormulas
    pearson_p: str
    pearson_levels: TableFormulas
    instead_of_pearson: str
    anytime_p: str
    a_squared: str
    bell_p: str
    bell_levels: TableFormulas
    why_no_bell: str
    has_further_tests: bool
    problems: Sequence[F] = ()
    workings: Sequence[Sheet] = ()


def is_biased_at(confidence: str) -> str:
    return f"1*DICE_BIASED(tally@,faces@,{confidence})=1"  # Calc hands over TRUE as 1


_RANGE = f"DICE_RANGE(faces@,rolled@,{BOUNDS_CONFIDENCE})"
ADD_IN = Formulas(
    verdict="DICE_VERDICT(tally@,faces@,confidence@)",
    is_biased=is_biased_at("confidence@"),
    is_untested="",
    chi_squared='CHISQ_DICE(tally@,faces@,"statistic")',
    fewest=f"INDEX({_RANGE},1,1)",
    most=f"INDEX({_RANGE},1,2)",
    face_bounds=f"DICE_FACES(tally@,faces@,{BOUNDS_CONFIDENCE})",
    pearson_p='CHISQ_DICE(tally@,faces@,"p")',
    pearson_levels='CHISQ_DICE(tally@,faces@,"table")',
    instead_of_pearson="The exact test stands in for it.",
    anytime_p="DICE_ANYTIME(tally@,faces@)",
    a_squared='DICE_AD(rolls@,"statistic",size_used@)',
    bell_p='DICE_AD(rolls@,"p",size_used@)',
    bell_levels='DICE_AD(rolls@,"table",size_used@)',
    why_no_bell='SUBSTITUTE(LUDO_WHY("DICE_AD",rolls@,"p",{size}),"samples: ","Left out: ",1)',
    has_further_tests=True,
)
