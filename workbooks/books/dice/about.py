"""The paragraphs of the sheet About."""

from ludosheet.workbooks.books.dice.inputs import ROLLS_A_ROW, TYPED_ROWS
from ludosheet.workbooks.books.dice.scope import MAX_TYPED_FACES
from ludosheet.workbooks.questions.dice import MAX_ROLLS

FORMAT_VERSION = 3

VERDICT = (
    "The verdict is a fixed test. It finds evidence of bias if Pearson's test does, or if a face's "
    "count is outside a fair die's range. Each gets half of the allowed chance of a false alarm, "
    "so at 95% confidence Pearson's p must be at most 0.025."
)
PEARSON = (
    "Pearson's χ² adds up how far each face's count is from a fair die's. The bounds are Clopper "
    "and Pearson's, with Bonferroni's correction. A count is outside a fair die's range just when "
    "its bounds leave out the fair share."
)
ANYTIME = (
    "The anytime test asks how many times likelier the rolls are from a mixture of biased dice "
    "than from fair ones. Its p is 1 over that, or at most 1. Fair dice ever reach p = 0.05 in "
    "at most 5% of logs, however long they grow (Ville's inequality)."
)
EXACT_TESTS = (
    "The exact test gives the true chance of so large a χ², and the verdict uses it under 5 rolls "
    "a face. The mean test gives the chance of so high or low a sum. The independence test "
    "compares each pair of successive rolls with what chance would give, or with few rolls, with "
    "9,999 shuffles of them."
)
SHAPE = (
    "The Anderson-Darling test cuts the rolls into samples, drops those left over, and compares "
    "the samples' sums with a bell curve. Its p-value is D'Agostino and Stephens' (1986)."
)
TOTALS = (
    "Totals are compared with the roll's exact chances by Pearson's test, which is the fixed "
    "test. They are pooled upward from the lowest until each group expects 5 rolls. The anytime "
    "test keeps its own groups, each with a chance of at least 1%."
)
MANY_DICE = (
    "Among many fair dice, a few look biased by chance. So the allowed chance of a false alarm is "
    "shared equally among the dice (Bonferroni's correction). A die that fails the test only "
    "without that correction is called suspect."
)

NO_PROOF = (
    "No test can show that a die is fair: a small bias takes many rolls to appear. Every test but "
    "the anytime test assumes that the number of rolls was chosen beforehand. Rolling until one of "
    "them fails will fail a fair die too."
)
MANY_TESTS = (
    "The other tests are no part of the verdict. Among so many, one p-value under 0.05 is common "
    "with a fair die."
)
TOTALS_HIDE = (
    "Totals hide which die is off, and two dice's biases can cancel. If you can, log each die."
)
SIZES = (
    f"A template takes {TYPED_ROWS * ROLLS_A_ROW:,} rolls of one die of up to {MAX_TYPED_FACES} "
    f"faces. A report takes {MAX_ROLLS:,} rolls or tallies of any size, also of totals such as 2d6."
)
CREDIT = "The example was rolled and published by github.com/brunoras."

METHOD = [VERDICT, PEARSON, ANYTIME, EXACT_TESTS, SHAPE]
LIMITS = [NO_PROOF, MANY_TESTS, SIZES]
