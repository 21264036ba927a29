"""Formulas for one die among several."""

import re
from dataclasses import dataclass

from ludosheet.workbooks.books.dice.die import Die
from ludosheet.workbooks.model import F

P_VALUE = '[<0.001]"< 0.001";0.000'
MOST_TYPED_FACES = 100
BIASED = 'ISNUMBER(FIND("there is evidence",verdict@))'


@dataclass(frozen=True)
class Scope:
    """In its names and formulas, `faces@` stands for this die's `faces`.

    `typed` is the template, where any die can be typed in.
    """

    die: Die
    suffix: str = ""
    typed: bool = False

    def name(self, name: str) -> str:
        return name + self.suffix

    def formula(self, text: str) -> F:
        return F(re.sub(r'"[^"]*"|@', lambda m: self.suffix if m[0] == "@" else m[0], text))

    @property
    def room(self) -> int:
        """Rows for a table of faces that must follow its input; none if the die is fixed."""
        return MOST_TYPED_FACES if self.typed else 0

    @property
    def face_rows(self) -> int | F:
        return self.formula("faces@") if self.typed else self.die.faces


def percent(share: str, most_decimals: int = 3) -> str:
    return f'ROUND(100*({share}),{most_decimals})&"%"'


def p_in_words(p: str) -> str:
    return f'IF({p}<0.001,"p < 0.001","p = "&FIXED({p},3))'
