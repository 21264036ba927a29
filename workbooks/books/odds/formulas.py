"""Where the odds workbook gets its figures. These come from the add-in; see also `portable`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ludosheet.workbooks.definition.formulas import Content, F

CURVE_STEPS = 26  # a d6 reaches 99% in that many, so it has a row for each roll
LEVELS: list[Content] = [0.5, 0.9, 0.99, F("target")]
LOOT_ROWS = 15


@dataclass(frozen=True, kw_only=True)
class Formulas:
    """Pieces of formulas. The functions take a rate, and then rolls or a target."""

    once: Callable[[str, str], F]
    rolls_for_one: Callable[[str, str], F]
    thumb_for_one: Callable[[str, str], F]
    thumb: Callable[[str, str, str], F]  # and then copies
    chance: F  # in the user's rolls
    curve: F  # in a row of the table `curve`
    needed: F  # these three in a row of a table of LEVELS
    reached: F
    thumb_needed: F
    set_runs: F  # in a row of the table `runs`
    together: str = ""
    limits: Sequence[F] = ()
    certificates: Sequence[F] = ()


ADD_IN = Formulas(
    once=lambda rate, rolls: F(f"CUMPROB({rate},{rolls})"),
    rolls_for_one=lambda rate, target: F(f"CUMPROB_ROLLS({rate},{target})"),
    thumb_for_one=lambda rate, target: F(f'CUMPROB_ROLLS({rate},{target},1,"continuous")'),
    thumb=lambda rate, rolls, copies: F(f'CUMPROB({rate},{rolls},{copies},"continuous")'),
    chance=F("CUMPROB(rate,rolls,copies)"),
    curve=F("CUMPROB(rate,[rolls],copies)"),
    needed=F("CUMPROB_ROLLS(rate,[level],copies)"),
    reached=F("CUMPROB(rate,[needed],copies)"),
    thumb_needed=F('CUMPROB_ROLLS(rate,[level],copies,"continuous")'),
    set_runs=F("CUMPROB_SET_ROLLS([each],target,MAX(1,N(INDEX(loot.items,[#]))))"),
    together="CUMPROB_SET_ROLLS(runs.each,target)",
)
