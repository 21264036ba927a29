"""The options of every report that reads a file."""

from pathlib import Path

from ludosheet.core.errors import BadValue
from ludosheet.workbooks.inputs.formats import UserFile
from ludosheet.workbooks.options.kinds import File, Names, Text
from ludosheet.workbooks.options.model import Given, Option


def main_file(label: str, help: str, required: bool = True, basic: bool = True) -> Option:
    return Option(
        "file", label, File(), help, positional=True, required=required, basic=basic, metavar="FILE"
    )


def file_options(columns: str = "the columns to read") -> list[Option]:
    return [
        Option("sheet", "Sheet", Text(), "the sheet to read, if there are several"),
        Option("range", "Cells", Text(), "the cells to read, such as B3:D40", metavar="CELLS"),
        Option(
            "columns", "Columns", Names(), f"{columns}: headings or letters, as in B,D", default=()
        ),
    ]


def user_file(options: Given, path: Path | None = None) -> UserFile:
    return UserFile(path or options.file, options.sheet, options.range, options.columns)


def require_no_file_options(options: Given) -> None:
    for name in ("sheet", "range", "columns"):
        if getattr(options, name):
            raise BadValue(f"--{name} is about a file, and none is given. Leave it out.")
