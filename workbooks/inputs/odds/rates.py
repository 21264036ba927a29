"""A column of rates, whose unit may stand in the cell, beside it, over it or in a title."""

import re
from decimal import Decimal

from ludosheet.core.errors import BadValue
from ludosheet.udfs.cells import shown
from ludosheet.workbooks.inputs.asking import Unclear
from ludosheet.workbooks.inputs.cells import Row
from ludosheet.workbooks.inputs.headings import meanings_of
from ludosheet.workbooks.inputs.ledger import past_the_header
from ludosheet.workbooks.inputs.listing import Listing

_PERCENT = {"percent": "% percent percentage percents percentages porcentagem percentual"}
_ONE_IN = re.compile(r"\b(1|one|um|uma) ?(in\b|em\b|/ ?[xn]\b)", re.IGNORECASE)
_PER_MANY = re.compile(
    r"(?i)(\b(per|por|out of|cada) |/ ?)(1[,. ]?00|1?[km]\b|mil|thousand)|‰|\bppm"
)
_CERTAIN = re.compile(r"(?i)\W*(always|guaranteed|sempre|garantido)\W*(\[\w+\])?")
_HAS_A_UNIT = re.compile("[%/]|(^| )[a-zA-Z]")


def rates_in(listing: Listing, rows: list[Row]) -> list[float]:
    table, column = listing.table, listing.fields["rate"]
    heading, rates, bare = listing.columns[column].heading, list[float](), list[int]()
    number = table.count if _ONE_IN.search(heading) else table.number
    for index, row in enumerate(rows):
        written = table.written(row, column)
        is_certain = _CERTAIN.fullmatch(written)
        rates.append(1.0 if is_certain else number(row, column))
        if is_certain or _HAS_A_UNIT.search(written.partition("[")[0]):
            continue
        if meanings_of(table.text(row, column + 1), _PERCENT, strict=True):
            rates[-1] = _of_a_hundred(rates[-1])
            listing.ledger.use([column + 1], [row])
        else:
            bare.append(index)
    if bare and max(rates[index] for index in bare) <= 1:
        _note_units(listing, rows, rows[bare[0]], heading)
        return rates
    for index in bare:
        if _ONE_IN.search(heading):
            rates[index] = rates[index] and 1 / rates[index]
        elif meanings_of(heading, _PERCENT):
            rates[index] = _of_a_hundred(rates[index])
    return rates


def _of_a_hundred(number: float) -> float:
    return float(Decimal(repr(number)).scaleb(-2))


def _note_units(listing: Listing, rows: list[Row], row: Row, heading: str) -> None:
    """The row's rate has no unit, where its heading, a title or the others may imply one."""
    table, column = listing.table, listing.fields["rate"]
    if meanings_of(heading, _PERCENT):
        raise BadValue(
            f"{table.place(table.rows[0], column)}: under this heading, 0.5 could be 0.5% or 50%. "
            "Write a % after each rate."
        )
    around = re.sub("[0-9] ?%", "", " ".join([*table.title, *table.notes]))
    rate, percents = table.number(row, column), sum("%" in table.written(r, column) for r in rows)
    read = f"{shown(rate)} in line {row.line} was read as {100 * rate:.12g}%."
    if _PER_MANY.search(heading):
        listing.ledger.assume(f"{read} If it is not that, write each rate in full, as 5/1000.")
    elif meanings_of(around, _PERCENT) or 2 * percents >= len(rows):
        listing.ledger.assume(f"{read} If it is {shown(rate)}%, write a % after each rate.")


def require_uncut(listing: Listing, rate: int) -> None:
    """Between commas and with no quotes, 1/5,000 is two cells, and so is 0,5%."""
    table, chosen = listing.table, [column.index for column in listing.chosen]
    width = len(listing.header.cells) if listing.header else table.width
    for row in listing.rows if table.separator == "," else ():
        both = f"{table.written(row, rate)},{table.written(row, rate + 1)}"
        if re.search(r"(/| in | em ) ?[0-9]{1,3},[0-9]{3}$", both) and rate + 1 not in chosen:
            where, doubt = table.place(row, rate), f"{both} could be one number or two"
            if both[-3] == "0" or len(row.cells) > width:
                two = listing.only(range(rate + 2), "they are two")
                cure = "Put quotes round it if it is one, or list both with --columns."
                raise Unclear(where, doubt, [two], cure)
            if not listing.header or listing.columns[rate + 1].filled == 1:
                listing.ledger.assume(f"{where}: {doubt}, and was read as two. Quotes make it one.")
        if re.fullmatch("[0-9]{1,2},[0-9]+%?", both) and len(row.cells) > width:
            raise past_the_header(table, row, width)
