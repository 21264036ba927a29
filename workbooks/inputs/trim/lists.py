"""The rows that sum up a list of items, such as drops or moves."""

from collections.abc import Callable, Sequence

from ludosheet.workbooks.inputs.asking import Answer, Unclear
from ludosheet.workbooks.inputs.cells import Row
from ludosheet.workbooks.inputs.derived import statistic_of, summary_named
from ludosheet.workbooks.inputs.listing import Listing
from ludosheet.workbooks.inputs.table import quoted

_MAX_SUMMARY_ROWS = 12


def without_summaries(
    listing: Listing,
    rows: list[Row],
    label: str,
    figure: str,
    is_item: Callable[[Row], bool | None],
    among: Sequence[str] = ("total",),
) -> list[Row]:
    """A row called Total or Mean has to be that, wherever it is.

    The last rows may hold one of the statistics `among` under any label, but so may an item.
    `is_item` is the subject's own evidence: with None, the row is kept, and that is said.
    """
    table, column = listing.table, listing.fields[figure]

    def named(row: Row) -> bool:
        text = listing.text(row, label) or table.text(row, 0)
        return bool({"total", "mean"}.intersection(summary_named(text)))

    def statistic(row: Row, items: list[Row], names: Sequence[str]) -> str | None:
        return statistic_of([row.at(column)], [(item.at(column) for item in items)], names)

    def ends_at(end: int) -> bool:
        may_go = all(is_item(row) is False for row in items[end:-1]) and not is_item(items[-1])
        return may_go and all(statistic(row, items[:end], among) for row in items[end:])

    items = [row for row in rows if not named(row)]
    ends = range(max(len(items) - _MAX_SUMMARY_ROWS, 1), len(items))
    end = next(filter(ends_at, ends), len(items))
    kept = items[:end]
    for row in items[end:]:
        what = statistic(row, items[:end], among)
        if is_item(row) is False:
            listing.ledger.leave_out_row(row, f"the {what}")
        else:
            kept.append(row)
            listing.ledger.assume(
                f"Line {row.line}, {quoted(listing.text(row, label))}, was read like the others, "
                f"though its {figure} is their {what}.",
                _before(row, "it is a summary"),
            )
    for row in filter(named, rows):
        what = statistic(row, kept, ["total", "mean", *among])
        if not what and row.at(column) is not None:
            doubt = "this row is a summary, but does not follow from the rest"
            without = _before(row, "the list ends before it")
            raise Unclear(listing.place(row, label), doubt, [without])
        listing.ledger.leave_out_row(row, f"the {what or 'summary'}")
    return kept


def _before(row: Row, label: str) -> Answer:
    return Answer(label, "--range", f"1:{max(row.line - 1, 1)}")
