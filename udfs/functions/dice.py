"""Dice fairness."""

from typing import Annotated, Literal

from ludosheet.core.fairness import goodness
from ludosheet.udfs.cells import Range, Table
from ludosheet.udfs.functions.dice_data import DiceData, tally_of, tally_of_rolls
from ludosheet.udfs.kinds import Choice, Count, Line, Number
from ludosheet.udfs.registry import Family

__all__ = ["chisq_dice", "dice_tally"]

formula = Family("Dice fairness")

MOST_FACES = 1000

Result = Literal["p", "statistic", "table"]

Data = Annotated[Range, DiceData("A tally, one count a face, or the rolls themselves.")]
Rolls = Annotated[Range, DiceData("The rolls, read row by row. Blanks are skipped.")]
Faces = Annotated[int, Count("Faces of the die.", least=2, most=MOST_FACES)]
FacesIfRolls = Annotated[
    int | None, Count("Faces of the die. Needed for rolls.", least=2, most=MOST_FACES)
]
WhichResult = Annotated[Result, Choice("The p-value, the statistic, or a table of verdicts.")]
Weights = Annotated[
    Range,
    Line("The faces' intended relative chances; equal if left out.", each=Number("", above=0)),
]


@formula
def chisq_dice(
    data: Data, faces: FacesIfRolls = None, result: WhichResult = "p", weights: Weights = None
) -> float | Table:
    """Pearson's χ² test of a die. A small p-value is evidence of bias.

    The p-value and the table need 5 expected rolls on every face.

    =CHISQ_DICE({180,187,195,207,221,210}) → 0.3141
    =CHISQ_DICE({180,187,195,207,221,210}, 6, "statistic") → 5.92
    """
    return _chosen(goodness.pearson(tally_of(data, faces), weights), result)


@formula
def dice_tally(rolls: Rolls, faces: Faces) -> Table:
    """How often each face came up: two columns of face and count.

    =INDEX(DICE_TALLY({2,6,6,5,4,3,6}, 6), 6, 2) → 3
    """
    return list(enumerate(tally_of_rolls(rolls, faces, "rolls"), start=1))


def _chosen(test: goodness.ChiSquared, result: Result) -> float | Table:
    if result != "table":
        return test.p() if result == "p" else test.statistic
    return [
        ("Confidence", "Critical value", "By critical value", "By p-value"),
        *(
            (d.confidence, d.critical, _verdict(d.rejected_by_critical), _verdict(d.rejected_by_p))
            for d in test.decisions()
        ),
    ]


def _verdict(rejected: bool) -> str:
    return "rejected" if rejected else "not rejected"
