"""Items and their rates, from a user's file.

layouts  which columns hold the name, the rate, the number of items and the cost
rates    a rate's unit, which may stand in its cell, beside it, over it or in a title
"""

from ludosheet.core.errors import BadValue, LudoError, OutOfRange
from ludosheet.udfs.cells import shown
from ludosheet.udfs.functions.odds import MAX_ITEMS
from ludosheet.workbooks.inputs.cells import Row, holds_data, only_numbers
from ludosheet.workbooks.inputs.derived import named_abroad
from ludosheet.workbooks.inputs.finder import several_tables
from ludosheet.workbooks.inputs.formats import UserFile
from ludosheet.workbooks.inputs.listing import Listing
from ludosheet.workbooks.inputs.odds.layouts import find_fields
from ludosheet.workbooks.inputs.odds.rates import rates_in
from ludosheet.workbooks.inputs.table import UserTable
from ludosheet.workbooks.inputs.trim.lists import without_summaries
from ludosheet.workbooks.questions.account import Account, counted, together
from ludosheet.workbooks.questions.odds import MIN_RATE, Drop

MAX_DROPS = 1000


def read_drops(file: UserFile) -> tuple[list[Drop], list[str], Account]:
    """The drops, the headings of the columns that were not read, and the account."""
    tables = _tables(file)
    try:
        listings, parts = zip(*(_read(table, file) for table in tables), strict=True)
    except LudoError:
        if len(tables) > 1:
            raise several_tables(tables, ", and not all are of items and rates") from None
        raise
    drops = [drop for part in parts for drop in part]
    if len(drops) > MAX_DROPS:
        raise _too_many(file.name)
    first, *others = listings
    account = first.ledger.close(f"{counted(len(drops), 'item')} with {first.described()}")
    unread = [heading for listing in listings for heading in listing.unread()]
    return drops, unread, together([account, *(each.ledger.close("") for each in others)])


def _tables(file: UserFile) -> list[UserTable]:
    tables = file.tables()
    if file.columns or any(table.width == 1 for table in tables[1:]):
        tables = [file.whole()]
    if sum(len(table.rows) for table in tables) > 2 * MAX_DROPS:
        raise _too_many(file.name)
    return tables


def _read(table: UserTable, file: UserFile) -> tuple[Listing, list[Drop]]:
    listing = Listing(table, not holds_data(table.rows[0]), file.columns)
    if rows := listing.rows:
        find_fields(listing)
        rows = _items(listing)
    if not rows:
        raise BadValue(f"{table.name} holds no rates. Give a line such as: Sword, 5%")
    rates = rates_in(listing, rows)
    return listing, [_drop(listing, row, rate) for row, rate in zip(rows, rates, strict=True)]


def _items(listing: Listing) -> list[Row]:
    rows, rate = listing.filled_rows(), listing.fields["rate"]

    def is_item(row: Row) -> bool | None:
        """An item's rate may well be the sum of the others, above all of one or two."""
        others = only_numbers(each.at(rate) for each in rows if each.line < row.line)
        name, figure = listing.text(row, "name"), row.at(rate)
        is_too_large = type(figure) is float and figure > 1 >= max(others, default=2)
        if is_too_large or named_abroad(name, True) or (listing.text(rows[0], "name") and not name):
            return False
        return None if len(others) > 2 and row is rows[-1] else True

    return without_summaries(listing, rows, "name", "rate", is_item)


def _drop(listing: Listing, row: Row, rate: float) -> Drop:
    def given(field: str) -> float | None:
        if listing.text(row, field) in ("", "-", "–", "—"):
            return None
        read = listing.table.count if field == "items" else listing.table.number
        return read(row, listing.fields[field])

    def refuse(field: str, number: float, cure: str) -> OutOfRange:
        place = listing.place(row, field)
        return OutOfRange(f"{place}: {shown(number)} is out of range for the {field}. {cure}")

    items, cost = given("items"), given("cost")
    if not MIN_RATE <= rate <= 1:
        raise refuse("rate", rate, "Give a chance above 0 and up to 100%, such as 5% or 1/20.")
    if items is not None and not (items.is_integer() and 1 <= items <= MAX_ITEMS):
        raise refuse("items", items, f"Give a whole number from 1 to {MAX_ITEMS:,}.")
    if cost is not None and cost < 0:
        raise refuse("cost", cost, "Give 0 or more.")
    return Drop(listing.text(row, "name") or f"Line {row.line}", rate, items or 1, cost)


def _too_many(file: str) -> OutOfRange:
    return OutOfRange(f"{file} has over {MAX_DROPS:,} items. Split it.")
