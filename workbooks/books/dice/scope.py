"""Formulas for one die among several."""

import re
from dataclasses import dataclass

from ludosheet.workbooks.books.dice.formulas import ADD_IN, Formulas
from ludosheet.workbooks.definition.formulas import F
from ludosheet.workbooks.definition.model import Figure
from ludosheet.workbooks.definition.sentences import say
from ludosheet.workbooks.questions.dice import Die

P_VALUE = '[<0.001]"< 0.001";0.000'
MAX_TYPED_FACES = 100
# More dice make a collection, which gets no sheet for each die and only the quick tests.
MAX_DICE_IN_FULL = 50
# The confidence that each die needs, for all together to have the one asked for (Bonferroni).
SHARED_CONFIDENCE = "shared_confidence"


@dataclass(frozen=True)
class DieScope:
    """Die `number` of so many `dice`. In its formulas, `faces@` stands for this die's `faces`.

    `typed` is a template, where any die can be typed in.
    """

    die: Die
    number: int = 1
    dice: int = 1
    typed: bool = False
    formulas: Formulas = ADD_IN

    @property
    def suffix(self) -> str:
        return f"_{self.number}" if self.dice > 1 else ""

    @property
    def in_collection(self) -> bool:
        return self.dice > MAX_DICE_IN_FULL

    def name(self, name: str) -> str:
        return name + self.suffix

    def formula(self, text: str) -> F:
        confidence = SHARED_CONFIDENCE if self.in_collection else "confidence"
        own = {"confidence@": confidence, "@": self.suffix}
        return F(re.sub(r'"[^"]*"|confidence@|@', lambda found: own.get(found[0], found[0]), text))

    def figure(
        self, name: str, label: str, formula: str, format: str = P_VALUE, hint: str = ""
    ) -> Figure:
        return Figure(label, self.formula(formula), format, name=self.name(name), hint=hint)

    @property
    def has_exact_test(self) -> bool:
        return self.formulas.has_further_tests and not self.die.roll and not self.in_collection

    @property
    def has_order(self) -> bool:
        """Whether the tests of the rolls' order apply."""
        return (self.typed or bool(self.die.rolls)) and not self.die.roll and not self.in_collection

    @property
    def data(self) -> str:
        """The name of the cells that hold what was rolled."""
        return "rolls@" if self.die.rolls else "tally@"

    @property
    def full_verdict(self) -> str:
        return f"TRIM({say('{verdict@} {cautions@}')})"

    @property
    def room(self) -> int:
        """Rows for a table of faces that must follow its input; none if the die is fixed."""
        return MAX_TYPED_FACES if self.typed else 0

    @property
    def face_rows(self) -> int | F:
        return self.formula("faces@") if self.typed else self.die.faces
