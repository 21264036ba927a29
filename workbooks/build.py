"""From a definition to a finished workbook."""

from dataclasses import dataclass
from typing import Any

from ludosheet.core.errors import BadValue, LudoError
from ludosheet.workbooks.definition.calculation import Calculation
from ludosheet.workbooks.definition.labels import overlong_label
from ludosheet.workbooks.definition.model import Book
from ludosheet.workbooks.xlsx.layout import BookLayout
from ludosheet.workbooks.xlsx.writer import xlsx_bytes


@dataclass(frozen=True)
class Built:
    content: bytes
    summary: list[str]
    findings: dict[str, Any]


def build(book: Book, live: bool) -> Built:
    """Calculate and write a workbook: with its formulas if `live`, else as plain values."""
    calculation = Calculation(book, live)
    try:
        problem = calculation.first_problem()
        if not problem:
            content = xlsx_bytes(BookLayout(book, calculation))
            summary = [line for line in calculation.filled(book.summary) if line]
            return Built(content, summary, calculation.filled(book.findings))
    except LudoError as error:
        if cause := overlong_label(book):
            raise cause from error
        raise
    raise BadValue(problem)
