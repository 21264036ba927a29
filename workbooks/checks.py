"""Problems for a Check, worded the same in every workbook."""

from ludosheet.workbooks.model import Between, F, Input
from ludosheet.workbooks.references import quoted


def out_of_range(given: Input) -> F:
    """Says so if an Input is blank, text, or outside its `Between`, which pasting gets past."""
    name, rule = given.name, given.valid
    assert isinstance(rule, Between)
    message = quoted(f"{given.label}: give {rule.in_words}.")
    whole = f",{name}=INT({name})" if rule.whole else ""
    within = f"AND({name}>={rule.least:.15G},{name}<={rule.most:.15G}{whole})"
    return F(f'IF(ISNUMBER({name}),IF({within},"",{message}),{message})')


def cells_outside(grid: str) -> str:
    """A piece of a formula: how many cells are filled below an InputGrid or to its right."""
    # Right of a sheet's last used column, Calc 7.4's COUNTA would count that column instead.
    return f'(COUNTA({grid}.below)+SUMPRODUCT(--({grid}.right<>"")))'
