"""A table with a line for each item, such as a drop, a move or a pull, and its fields' columns."""

from collections.abc import Callable, Collection, Iterable

from ludosheet.workbooks.inputs.asking import Answer, Unclear
from ludosheet.workbooks.inputs.cells import Row, could_be_data
from ludosheet.workbooks.inputs.columns import TypedColumn, typed_columns
from ludosheet.workbooks.inputs.headings import columns_named, meanings_of
from ludosheet.workbooks.inputs.layouts import Need
from ludosheet.workbooks.inputs.ledger import NOT_CHOSEN, Ledger
from ludosheet.workbooks.inputs.table import UserTable, quoted

Fields = dict[str, int]

NOTES = {
    "notes": "note notes remark remarks comment comments meaning meanings source nota notas "
    "observacao observacoes obs comentario comentarios significado fonte"
}


class Listing:
    """`rows` are the items, and `chosen` the user's --columns. `take` settles the `fields`."""

    def __init__(self, table: UserTable, has_header: bool, names: Iterable[str] = ()) -> None:
        self.table, self.header = table, table.rows[0] if has_header else None
        self.headed_width = len(table.rows[0].cells) if has_header else 0
        self.ledger, self.rows = Ledger(table, self.header), list[Row]()
        for row in table.rows[has_header:]:
            if self.header and row.cells == self.header.cells:
                self.ledger.leave_out_row(row, "the header again")
            else:
                self.rows.append(row)
        self.columns = typed_columns(table, self.header, self.rows)
        self.chosen = [self.columns[index] for index in columns_named(table, list(names))]
        self.fields: Fields = {}

    def which_columns(self, what: str, cure: str) -> Unclear:
        answers = [Answer("you can list the columns, with that of the names first", "--columns")]
        return Unclear(self.table.name, f"it is not clear which {what}", answers, cure)

    def headed(
        self,
        field_of: Callable[[TypedColumn], str | None],
        may_repeat: Callable[[str, TypedColumn, TypedColumn], object] = lambda *_: False,
    ) -> Fields:
        """Each field's first column. A second one is a question, unless it `may_repeat` that."""
        fields = Fields()
        for column in self.chosen or self.columns:
            field = field_of(column)
            first = self.columns[fields.setdefault(field, column.index)] if field else column
            if field and first is not column and not may_repeat(field, first, column):
                raise Unclear(
                    self.table.place(self.table.rows[0], column.index),
                    f"this is a second column for the {field}",
                    [self.without(column, "the first counts"), self.without(first, "this counts")],
                )
        return fields

    def in_order(self, fields: Fields, order: Iterable[str]) -> Fields:
        """With each chosen column that has no field yet as the next that is free."""
        rest = (column.index for column in self.chosen if column.index not in fields.values())
        return fields | dict(zip((key for key in order if key not in fields), rest, strict=False))

    def take(self, fields: Fields, why_not: Callable[[TypedColumn], str | None]) -> None:
        """Each other column of numbers needs a reason to be left out, or the ledger will ask."""
        self.fields = fields
        self.ledger.use(fields.values())
        require_header_fits(self.table, self.header, self.rows, fields.values())
        for column in self.columns:
            if column.index in fields.values():
                continue
            if self.chosen and column not in self.chosen:
                self.ledger.leave_out_column(column.index, NOT_CHOSEN)
            elif holds_figures(column) and (why := why_not(column)):
                self.ledger.leave_out_column(column.index, why)

    def filled_rows(self) -> list[Row]:
        """Those with any of the fields."""
        used = self.fields.values()
        return [row for row in self.rows if any(row.at(column) is not None for column in used)]

    def text(self, row: Row, field: str) -> str:
        return self.table.label(row, self.fields[field]) if field in self.fields else ""

    def place(self, row: Row, field: str) -> str:
        return self.table.place(row, self.fields.get(field, 0))

    def described(self) -> str:
        fields = sorted(self.fields.items(), key=lambda pair: pair[1])
        return ", ".join(f"the {field} in {self.columns[j].name}" for field, j in fields)

    def unread(self) -> list[str]:
        """The headings of the other columns."""
        used = self.fields.values()
        return [each.heading for each in self.columns if each.heading and each.index not in used]

    def only(self, columns: Iterable[int], label: str) -> Answer:
        numbers = (str(self.table.column_number(index)) for index in columns)
        return Answer(label, "--columns", ",".join(numbers))

    def without(self, column: TypedColumn, label: str) -> Answer:
        others = (each for each in self.chosen or self.columns if each is not column)
        return self.only((each.index for each in others if each.filled), label)


CHOSEN = Need[Listing]("--columns", lambda listing: listing.chosen)


def holds_figures(column: TypedColumn) -> bool:
    return any(map(could_be_data, column.cells))


def require_header_fits(
    table: UserTable, header: Row | None, rows: list[Row], used: Collection[int]
) -> None:
    """If every line is a cell short, a heading that we passed over may be the one with no cells,
    and then each heading after it stands over its neighbour's."""
    if not header or table.separator in (None, " "):
        return
    last = len(header.cells) - 1
    if any(len(row.written) > last for row in rows) or meanings_of(table.text(header, last), NOTES):
        return
    passed = [j for j in range(min(used) + 1, max(used)) if j not in used]
    for spare in [j for j in passed if any(could_be_data(row.at(j)) for row in rows)]:
        raise Unclear(
            f"{table.name}, line {header.line}",
            f"the header has more cells than any line, so the columns after "
            f"{quoted(table.text(header, spare))} may stand under the wrong headings",
            [Answer("the header is wrong", "--range", f"{rows[0].line}:{rows[-1].line}")],
            "Remove the heading that has no column, or leave the header out with --range "
            f"{rows[0].line}:{rows[-1].line} and say what to read with --columns.",
        )
