"""The one reader of users' tables: text in its many dialects, .xlsx, .ods and standard input."""

import sys
from pathlib import Path

from ludosheet.core.errors import BadValue
from ludosheet.workbooks import files
from ludosheet.workbooks.readers.table import Row, UserTable
from ludosheet.workbooks.readers.text import read_text

__all__ = ["MOST_BYTES", "Row", "UserTable", "read_table"]

MOST_BYTES = 50 * 2**20


def read_table(path: Path, sheet: str | None = None) -> UserTable:
    """Read a file, or standard input for "-". Its content decides its format, not its name."""
    name = "standard input" if str(path) == "-" else str(path)
    content = _content(path, name)
    if content.startswith(b"PK\x03\x04"):
        from ludosheet.workbooks.readers.spreadsheets import read_spreadsheet

        return read_spreadsheet(content, name, sheet)
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise BadValue(
            f"{name} is an old .xls file, or has a password. Save it as .xlsx or CSV, with none."
        )
    if sheet is not None:
        raise BadValue(f"{name} is a text file, which has no sheets. Leave out --sheet.")
    return read_text(content, name)


def _content(path: Path, name: str) -> bytes:
    with files.reading(name):
        if str(path) == "-":
            content = sys.stdin.buffer.read(MOST_BYTES + 1)
        else:
            with path.open("rb") as file:
                content = file.read(MOST_BYTES + 1)
    if len(content) > MOST_BYTES:
        raise BadValue(f"{name} is over {MOST_BYTES // 2**20} MB. Split it into smaller files.")
    return content
