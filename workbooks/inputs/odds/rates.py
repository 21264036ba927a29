"""A column of rates, whose unit may stand in the cell, beside it, over it or in a title."""

import re
from collections.abc import Callable
from decimal import Decimal

from ludosheet.core.errors import BadValue
from ludosheet.udfs.cells import shown
from ludosheet.workbooks.inputs.asking import Answer, Unclear
from ludosheet.workbooks.inputs.cells import Row
from ludosheet.workbooks.inputs.derived import summary_named
from ludosheet.workbooks.inputs.headings import meanings_of
from ludosheet.workbooks.inputs.ledger import past_the_header
from ludosheet.workbooks.inputs.listing import Listing
from ludosheet.workbooks.inputs.numbers import entry_of

_PERCENT = {"percent": "% percent percentage percents percentages porcentagem percentual"}
_ONE_IN = re.compile(r"\b(1|one|um|uma) ?(in\b|em\b|/ ?[xn]\b)", re.IGNORECASE)
_PER_MANY = re.compile(
    r"(?i)(\b(per|por|out of|cada) |/ ?)(1[,. ]?00|1?[km]\b|mil|thousand)|‰|\bppm"
)
_CERTAIN = re.compile(r"(?i)\W*(always|guaranteed|sempre|garantido)\W*(\[\w+\])?")
_HAS_A_UNIT = re.compile("[%/]|(^| )[a-zA-Z]")
_ROUNDING = 1.05  # 1/128 is shown as 0.8%


def rates_in(listing: Listing, rows: list[Row]) -> list[float]:
    table, column = listing.table, listing.fields["rate"]
    heading, rates, bare = listing.columns[column].heading, list[float](), list[int]()
    read = table.count if _ONE_IN.search(heading) else table.number
    for index, row in enumerate(rows):
        if (rate := _stated_rate(listing, row, read)) is None:
            rate = read(row, column)
            bare.append(index)
        rates.append(rate)
    if bare and max(rates[index] for index in bare) <= 1:
        if len(bare) == len(rows):
            _doubt_total(listing, rows)
        _note_units(listing, rows, rows[bare[0]], heading)
        return rates
    return [_under(heading, rate) if index in bare else rate for index, rate in enumerate(rates)]


def _doubt_total(listing: Listing, rows: list[Row]) -> None:
    """Chances with no unit are seldom added up past 1, but percentages are."""
    column, cure = listing.fields["rate"], "If they are percentages, write a % after each rate."
    for row in (row for row in listing.rows if row not in rows):
        if type(total := row.at(column)) is float and total > 1:
            doubt = f"the rates add up to {shown(total)}, and have no unit"
            if len(rows) < 3 and not summary_named(listing.text(row, "name") or str(row.at(0))):
                chances = Answer("0.5 means 50%", "--range", f"1:{rows[-1].line}")
                cure += f" If not, give {chances.typed}."
                raise Unclear(listing.place(row, "rate"), doubt, [chances], cure)
            listing.ledger.assume(f"0.5 was taken to mean 50%, though {doubt}. {cure}")


def _under(heading: str, number: float) -> float:
    if _ONE_IN.search(heading):
        return 1 / number if number else 0.0
    return _of_a_hundred(number) if meanings_of(heading, _PERCENT) else number


def _stated_rate(listing: Listing, row: Row, read: Callable[[Row, int], float]) -> float | None:
    """None for a bare number, whose unit depends on the heading."""
    table, column = listing.table, listing.fields["rate"]
    written = table.written(row, column)
    if _CERTAIN.fullmatch(written):
        return 1.0
    if type(row.at(column)) is str and (rate := _beside_a_remark(written)):
        return rate
    if _HAS_A_UNIT.search(written.partition("[")[0]):
        return read(row, column)
    if meanings_of(table.text(row, column + 1), _PERCENT, strict=True):
        listing.ledger.use([column + 1])
        return _of_a_hundred(read(row, column))
    return None


def _beside_a_remark(text: str) -> float | None:
    """As wikis write "Rare (2%)" and "1/50 (2%)". Two rates have to agree."""
    parts = [part for part in re.split("[()]", text) if re.search("[0-9]", part)]
    entries = [entry_of(part) if re.search("[%/]| in ", part) else None for part in parts]
    rates = [entry for entry in entries if isinstance(entry, float)]
    if len(rates) < len(parts) or not rates or max(rates) > _ROUNDING * min(rates):
        return None
    return rates[0]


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
    table, width = listing.table, listing.headed_width or listing.table.width
    are_both_chosen = any(column.index == rate + 1 for column in listing.chosen)
    for row in listing.rows if table.separator == "," else ():
        both = f"{table.written(row, rate)},{table.written(row, rate + 1)}"
        if re.search(r"(/| in | em ) ?[0-9]{1,3},[0-9]{3}$", both) and not are_both_chosen:
            _doubt_thousands(listing, row, rate, both, is_too_wide=len(row.cells) > width)
        if re.fullmatch("[0-9]{1,2},[0-9]+%?", both) and len(row.cells) > width:
            raise past_the_header(table, row, width)


def _doubt_thousands(listing: Listing, row: Row, rate: int, both: str, is_too_wide: bool) -> None:
    where, doubt = listing.table.place(row, rate), f"{both} could be one number or two"
    if both[-3] == "0" or is_too_wide:
        cure = "Put quotes round it if it is one, or list both with --columns."
        raise Unclear(where, doubt, [listing.only(range(rate + 2), "they are two")], cure)
    if not listing.header or listing.columns[rate + 1].filled == 1:
        listing.ledger.assume(f"{where}: {doubt}, and was read as two. Quotes make it one.")
