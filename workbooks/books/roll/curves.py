"""The chance of each total and of at least it."""

from collections.abc import Sequence

from ludosheet.workbooks.books.roll.figures import (
    CHANCE,
    QUANTILES,
    quantile,
    quantiles,
    side_of_target,
)
from ludosheet.workbooks.books.roll.formulas import Formulas
from ludosheet.workbooks.books.roll.given import if_used, label
from ludosheet.workbooks.definition.formats import NUMBER
from ludosheet.workbooks.definition.formulas import F
from ludosheet.workbooks.definition.model import Beside, Block, Figure, Note, Section
from ludosheet.workbooks.definition.tables import Column, Table

POINTS = 101
PAST_THE_LAST = "(first_step+shown)*step"
_RAREST = 0.0001
CURVES = {
    "exactly": ("Chance of each total", "Chance"),
    "at_least": ("Chance of at least each total", "Chance of at least"),
}


def tables(formulas: Formulas, numbers: range) -> list[Block]:
    def table(curve: str) -> Table:
        def column(n: int) -> Column:
            chance = formulas.at_least(n, "[total]")
            if curve == "exactly":
                beyond = formulas.at_least(n, "(first_step+[#])*step")
                chance = f"MAX(INDEX(at_least.roll_{n},[#],1)-{beyond},0)"
            formula = if_used(n, chance)
            return Column(f"roll_{n}", label(n), CHANCE, formula=formula, lifted=True, width=12)

        total = Column("total", "Total", formula=F("(first_step+[#]-1)*step"))
        return Table(curve, [total, *map(column, numbers)], rows=F("shown"), room=POINTS)

    note = Note("A row's chance covers its own total and any short of the next row's.", "muted")
    return [note, Beside([Section(title, [table(curve)]) for curve, (title, _) in CURVES.items()])]


def scale(formulas: Formulas, numbers: range, targeted: bool) -> Section:
    """The totals to show: whole steps of 1, 2 or 5 times a power of ten."""
    ends = [
        Column("roll", "Roll", formula=label),
        Column("low", "From", formula=lambda n: quantile(n, 0)),
        Column("high", "To", formula=lambda n: quantile(n, len(QUANTILES) + 1)),
        *([side_of_target(formulas)] if targeted else []),
    ]
    low, high = "MIN(ends.low)", "MAX(ends.high)"
    narrow = f"AND({high}>{low},{high}-{low}<10,OR({low}<>INT({low}),{high}<>INT({high})))"
    least = f"IF({narrow},({high}-{low})/20,MAX(({high}-{low})/{POINTS - 2},1))"
    power = "10^INT(LOG10(least_step))"
    rounded = (
        f"{power}*IF(least_step<={power},1,IF(least_step<=2*{power},2,"
        f"IF(least_step<=5*{power},5,10)))"
    )
    # The small addition keeps 0.3/0.1 from rounding down to 2.
    first, last = (f"INT({end}/step+0.000000001)" for end in (low, high))
    blocks: Sequence[Block] = [
        Figure("Left out at each end", F(str(_RAREST)), CHANCE, name="rarest"),
        quantiles(formulas, numbers),
        Table("ends", ends, rows=len(numbers)),
        Figure("Least step that fits", F(least), NUMBER, name="least_step"),
        Figure("Step between totals", F(rounded), name="step"),
        Figure("Steps to the first total", F(first), name="first_step"),
        Figure("Totals shown", F(f"{last}-first_step+1"), name="shown"),
    ]
    return Section("The scale of the charts", blocks)
