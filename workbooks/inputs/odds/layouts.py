"""Which columns of a loot table hold the name, the rate, the number of items and the cost."""

import re
from collections.abc import Callable, Sequence

from ludosheet.core.errors import BadValue
from ludosheet.workbooks.inputs.asking import Answer
from ludosheet.workbooks.inputs.cells import could_be_data, is_date
from ludosheet.workbooks.inputs.columns import TypedColumn
from ludosheet.workbooks.inputs.derived import agrees, counts_up, rounding_of
from ludosheet.workbooks.inputs.headings import meanings_of
from ludosheet.workbooks.inputs.layouts import Layout, Need, first_fit
from ludosheet.workbooks.inputs.ledger import past_the_header
from ludosheet.workbooks.inputs.listing import CHOSEN, NOTES, Fields, Listing, holds_figures
from ludosheet.workbooks.inputs.odds.rates import require_uncut

_HEADINGS = {
    "cost": "cost costs price resin stamina energy custo custos preco energia resina",
    "rate": "rate rates chance chances probability odds taxa taxas probabilidade",
    "items": "items itens",
}
_RATE_IN_SIGNS = re.compile(r"(1|one) ?(in\b|em\b|/)|drop ?\(?%", re.IGNORECASE)
_NAME = {"name": "name item drop nome"}
_FIGURES = ("rate", "items", "cost")


def find_fields(listing: Listing) -> None:
    unclear = listing.which_columns(
        "column holds the rates",
        'Head the columns "name" and "rate", and "items" and "cost" if you have them, or list '
        "them in that order with --columns.",
    )
    fields = first_fit(listing, LAYOUTS, lambda: unclear).read(listing)
    require_uncut(listing, fields["rate"])
    listing.take(fields, lambda column: _why_not(listing, column))


def _meaning(column: TypedColumn) -> str | None:
    is_rate = _RATE_IN_SIGNS.match(column.heading)
    return next(iter(meanings_of(column.heading, _HEADINGS)), "rate" if is_rate else None)


def _names(among: Sequence[TypedColumn]) -> Fields:
    def holds_names(column: TypedColumn) -> bool:
        words = sum(type(cell) is str and not could_be_data(cell) for cell in column.cells)
        is_numbering = counts_up(column.numbers) and words < len(column.numbers)
        is_free = not _meaning(column) or (_meaning(column), column.index) == ("items", 0)
        return words > 0 and is_free and not is_numbering

    def unlikelihood(column: TypedColumn) -> tuple[bool, bool]:
        is_remark = meanings_of(column.heading, NOTES) or is_date(column.cells[0])
        return not meanings_of(column.heading, _NAME), bool(is_remark)

    column = min(filter(holds_names, among), key=unlikelihood, default=None)
    return {"name": column.index} if column else {}


def _chosen(listing: Listing) -> Fields:
    """Each has the meaning of its heading, or else the next that is free."""
    fields = _with_headings(listing, _names(listing.chosen), may_repeat=lambda *_: True)
    first = listing.chosen[0].index
    if "name" not in fields and "rate" in fields and first not in fields.values():
        fields["name"] = first
    fields = listing.in_order(fields, _FIGURES)
    if "rate" not in fields or len(fields) < len(listing.chosen):
        raise BadValue("--columns: give the name and the rate, and at most the items and cost.")
    return _names([each for each in listing.columns if each.index not in fields.values()]) | fields


def _headed(listing: Listing) -> Fields:
    names = _names(listing.columns[: listing.headed_width])
    return _with_headings(listing, names, lambda field, a, b: field == "rate" and _restates(b, a))


def _with_headings(
    listing: Listing, names: Fields, may_repeat: Callable[[str, TypedColumn, TypedColumn], object]
) -> Fields:
    """The names' column may be headed "items", and is not taken for their number."""
    taken = names.values()
    return names | listing.headed(lambda c: None if c.index in taken else _meaning(c), may_repeat)


def _fractions(listing: Listing) -> list[TypedColumn]:
    """Under a heading in another language, rates show by being fractions. A total may pass 1."""
    taken = _names(listing.columns).values()
    return [
        column
        for column in listing.columns[: listing.headed_width]
        if (numbers := column.numbers)
        and 0 < min(numbers) < 1 >= max(numbers[:-1] or numbers)
        and not (_meaning(column) or column.index in taken or re.search("[0-9]", column.heading))
    ]


def _with_fractions(listing: Listing) -> Fields:
    rate = _fractions(listing)[0].index
    elsewhere = Answer("they are elsewhere", "--columns")
    listing.ledger.assume(f"{listing.columns[rate].name} was taken for the rates.", elsewhere)
    return _headed(listing) | {"rate": rate}


def _in_order(listing: Listing) -> Fields:
    """Empty if the columns are not a name and up to three figures, after any numbering."""
    filled = [column for column in listing.columns if column.filled]
    if len(filled) == 1:
        return {"rate": filled[0].index}
    name, rate, *rest = filled[len(filled) > 2 and counts_up(filled[0].numbers) :]
    places = [rate.index, *(column.index for column in rest if holds_figures(column))]
    if len(places) > 3 or rate.index > name.index + 2 or isinstance(name.cells[0], float):
        return {}
    figures = {field: j for j, field in enumerate(_FIGURES, rate.index) if j in places}
    return {"name": name.index} | figures


_RATE_HEADING = Need[Listing]("a rate's heading", lambda s: "rate" in map(_meaning, s.columns))
_ONE_FRACTION = Need[Listing]("one column of fractions", lambda s: len(_fractions(s)) == 1)
_NO_HEADER = Need[Listing]("no header", lambda listing: not listing.header)
LAYOUTS = [
    Layout("chosen columns", [CHOSEN], _chosen),
    Layout("headed columns", [_RATE_HEADING], _headed),
    Layout("unknown headings", [_ONE_FRACTION], _with_fractions),
    Layout("columns in order", [_NO_HEADER, Need("a name first", _in_order)], _in_order),
]


def _why_not(listing: Listing, column: TypedColumn) -> str:
    """Why a column of numbers is not read. With no evidence, the report says so first."""
    rate = listing.columns[listing.fields["rate"]]
    if counts_up(column.numbers):
        return "numbering"
    if _restates(column, rate):
        return "the rate again"
    if not column.heading and column.index > rate.index:
        row = next(row for row in listing.rows if could_be_data(row.at(column.index)))
        raise past_the_header(listing.table, row, column.index)
    if missing := [field for field in ("items", "cost") if field not in listing.fields]:
        listing.ledger.assume(
            f"{column.name} was not taken for the {' or the '.join(missing)}.",
            Answer("it counts (list the name, rate, items and cost)", "--columns"),
        )
    return "not a rate, items or a cost"


def _restates(column: TypedColumn, rate: TypedColumn) -> bool:
    """Whether it is the rate again: as it is, in percent, or as one in so many."""
    cells = zip(column.cells, rate.cells, strict=True)
    pairs = [(a, b) for a, b in cells if type(a) is float and type(b) is float and b]
    slack = rounding_of([figure for figure, _ in pairs])
    return len(pairs) > (_meaning(column) != "rate") and any(
        all(agrees(figure, scale * chance**power, slack) for figure, chance in pairs)
        for scale, power in ((1, 1), (100, 1), (1, -1))
    )
