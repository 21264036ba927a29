"""Seeded files whose true content is known. This module saves a table in the ways that people do.

`read_by_1.1.json` records which seeds that release read rightly, so no generator may change.
"""

import csv
import io
from typing import Any, NamedTuple

import openpyxl

TITLES = ["League night", "Kept by Ann, since March", "Registro de 2024", "Week 3 of the season"]
NOTES = ["Source: our own games in 2024", "* after the last patch", "Checked by Bo and Cy"]


class Made(NamedTuple):
    content: bytes
    truth: Any
    options: dict | None = None


def maybe(chance, odds=0.3):
    return chance.random() < odds


def saved(chance, rows, spaces=True):
    """With a title, footnotes or a margin, as a workbook or as text."""
    if maybe(chance, 0.1):
        rows = [[None, *row] for row in rows]
    title = chance.choice([[], [], [], [[chance.choice(TITLES)]], [[chance.choice(TITLES)], []]])
    rows = [*title, *rows, *([[], [chance.choice(NOTES)]] if maybe(chance, 0.2) else [])]
    if maybe(chance, 0.06):
        return workbook({"Sheet1": rows})
    separator, mark = chance.choice([",.", ",.", ";,", ";.", "\t.", "\t,", "|.", *[" ."] * spaces])
    cells = [[_written(cell, mark) for cell in row] for row in rows]
    if separator == "|":
        text = _markdown(cells, len(title))
    elif separator == " ":
        text = "\n".join(chance.choice([" ", "   "]).join(row) for row in cells)
    else:
        width, buffer = max(map(len, cells)) * maybe(chance), io.StringIO()
        writer = csv.writer(
            buffer, delimiter=separator, lineterminator=chance.choice(["\n", "\r\n"])
        )
        writer.writerows(row + [""] * (width - len(row)) for row in cells)
        text = buffer.getvalue()
    encoding = chance.choice(["utf-8", "utf-8", "utf-8-sig", "utf-16", "cp1252"])
    try:
        return text.encode(encoding)
    except UnicodeError:
        return text.encode()


def workbook(sheets):
    book, buffer = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(buffer)
    return buffer.getvalue()


def with_column(rows, heading, cells, at):
    return [[*row[:at], cell, *row[at:]] for row, cell in zip(rows, [heading, *cells], strict=True)]


def _written(cell, mark):
    if isinstance(cell, float):
        return f"{cell:.12g}".replace(".", mark)
    return "" if cell is None else str(cell)


def _markdown(cells, header):
    lines = [f"| {' | '.join(row)} |" if len(row) > 1 else "".join(row) for row in cells]
    lines.insert(header + 1, "|" + "---|" * len(cells[header]))
    return "\n".join(lines)
