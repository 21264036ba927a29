"""Problems for a Check, worded the same in every workbook."""

from ludosheet.udfs.cells import Value
from ludosheet.workbooks.definition.formats import Between, OneOf
from ludosheet.workbooks.definition.formulas import F, quoted
from ludosheet.workbooks.definition.model import Book, Check, Input, walk
from ludosheet.workbooks.definition.sentences import say, when
from ludosheet.workbooks.definition.tables import InputGrid

_DATES = Between(36_526, 54_788)  # the years 2000 to 2049, as a spreadsheet counts days
_LARGE = 10_000
_EXAMPLE_ROWS = 12  # the last so many are watched, which keeps the formula short
_NO_DATES, _SWITCH = "no_dates", "Large numbers are meant"
_NO_ADD_IN = "The ludosheet add-in is missing, so this file cannot calculate."
MISSING_ADD_IN = (
    f"{_NO_ADD_IN} Close it, run “ludosheet install excel” or “ludosheet install calc” in a "
    "terminal, and open it again."
)


def without_add_in(kind: str) -> str:
    """One line, for every sheet."""
    return _NO_ADD_IN + f" {kind}-portable.xlsx works without it." * (kind != "selfcheck")


def out_of_range(given: Input) -> F:
    """Says so if an Input is blank, text, or outside its `Between`, which pasting gets past."""
    name, rule = given.name, given.valid
    assert isinstance(rule, Between)
    whole = f",{name}=INT({name})" if rule.whole else ""
    bounds = f"{name}>={rule.least:.15G},{name}<={rule.most:.15G}{whole}"
    problem = unless_number(name, bounds, f"{given.label}: give {rule.in_words}.")
    return when(f'{name}=""', "", problem) if given.optional else problem


def unless_number(name: str, bounds: str, message: str) -> F:
    return when(f"ISNUMBER({name})", when(f"AND({bounds})", "", message), message)


def cells_outside(grid: str) -> str:
    """A piece of a formula: how many cells are filled round an InputGrid, or over its header."""
    # Right of a sheet's last used column, Calc 7.4's COUNTA would count that column instead.
    filled = f'COUNTA({grid}.below,{grid}.above,{grid}.left)+SUMPRODUCT(--({grid}.right<>""))'
    return f"({filled}+COUNT({grid}.header))"


def example_left(grid: InputGrid, label: str) -> F:
    """Says so if the start of a grid's example was typed over, and a later row is still there.

    Typing over is changing a word, so the example's numbers can be played with. In an example with
    no words, it is changing the first row.
    """
    cells = [
        [(f"{grid.name}[{r},{c}]", x) for c, x in enumerate(row, start=1) if x is not None]
        for r, row in enumerate(grid.rows, start=1)
    ]

    def unchanged(some: list[tuple[str, Value]]) -> str:
        same = (f"{at}={quoted(x) if isinstance(x, str) else repr(x)}" for at, x in some)
        return f"AND({','.join(same)})"

    words: list[tuple[str, Value]] = [
        (at, x) for row in cells for at, x in row if isinstance(x, str)
    ]
    left = ",".join(unchanged(row) for row in cells[1:][-_EXAMPLE_ROWS:] if row)
    message = f"{label}: part of the example is still there, with yours. Clear the example's rows."
    return when(f"AND(NOT({unchanged(words or cells[0])}),OR({left}))", F(quoted(message)))


def holds_a_date(cells: str, label: str) -> F:
    """For a live workbook's counts or payoffs: a spreadsheet turns 1/2 or 3-4 into a date.

    No formula that works everywhere can read a cell's format. So this looks for a date's number
    with no other large number beside it, and `date_switch` lets the user overrule it.
    """
    dates = f'COUNTIF({cells},">={_DATES.least:g}")-COUNTIF({cells},">{_DATES.most:g}")'
    large = f'COUNTIF({cells},">={_LARGE}")+COUNTIF({cells},"<=-{_LARGE}")'
    message = (
        "{label}: {number:0} looks like a date, which is what typing 1/2 or 3-4 makes. Type a "
        "plain number. If it is one, choose yes for “{switch}” on the sheet About."
    )
    pieces = {"label": quoted(label), "number": f"MAX({cells})", "switch": quoted(_SWITCH)}
    test = f'AND({_NO_DATES}<>"yes",{dates}>0,{dates}={large})'
    return when(test, say(message, **pieces))


def date_switch(book: Book) -> list[Input]:
    """The input that overrules `holds_a_date`, if that is used. What it came with is meant."""
    blocks = [block for sheet in book.sheets for block, _ in walk(sheet.blocks)]
    checks = (block for block in blocks if isinstance(block, Check))
    if not any(f"{_NO_DATES}<>" in problem for check in checks for problem in check.problems):
        return []
    given = [block.value for block in blocks if isinstance(block, Input)]
    given += [x for each in blocks if isinstance(each, InputGrid) for row in each.rows for x in row]
    meant = any(isinstance(x, int | float) and _DATES.least <= x <= _DATES.most for x in given)
    hint = f"Numbers from {_DATES.least:,} to {_DATES.most:,} may be dates, typed by mistake."
    valid = OneOf(["no", "yes"])
    return [Input(_NO_DATES, _SWITCH, "yes" if meant else "no", valid=valid, hint=hint)]
