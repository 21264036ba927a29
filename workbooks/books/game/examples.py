"""The games that the templates come with."""

from ludosheet.workbooks.questions.game import GameQuestion

CREDIT = "The penalty kicks are from Palacios-Huerta, “Professionals Play Minimax” (2003)."
PENALTY_KICKS = GameQuestion(
    [[58.30, 94.97], [92.91, 69.92]],
    ["Kicks left", "Kicks right"],
    ["Dives left", "Dives right"],
    "Goals (%)",
)
# Both show one finger or two, and an odd sum goes to the row player. It is 2×2, so that any other
# game covers it whole.
MORRA = GameQuestion([[-2, 3], [3, -4]], ["One", "Two"], ["One", "Two"])
PRISONERS_DILEMMA = GameQuestion(
    [[3, 0], [5, 1]], ["Cooperate", "Defect"], ["Cooperate", "Defect"], None, [[3, 5], [0, 1]]
)
