"""ludosheet template"""

import os
from argparse import ArgumentParser, Namespace
from pathlib import Path

from ludosheet.cli.output import aligned
from ludosheet.workbooks import books, files
from ludosheet.workbooks.books import TEMPLATES


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "kind", nargs="?", choices=[*TEMPLATES, "all"], help="with none, they are listed"
    )
    parser.add_argument("-o", "--output", metavar="PATH", help="an .xlsx file, or a folder")
    parser.add_argument("--force", action="store_true", help="replace existing workbooks")


def run(options: Namespace) -> int:
    if options.kind is None:
        print(aligned(list(TEMPLATES.items())))
        return 0
    place = Path(options.output or os.curdir)
    if options.kind != "all" and place.suffix.lower() == ".xlsx":
        paths = {options.kind: place}
    else:
        kinds = list(TEMPLATES) if options.kind == "all" else [options.kind]
        paths = {kind: place / f"{kind}.xlsx" for kind in kinds}
    for path in paths.values():
        files.require_writable(path, options.force)
    for kind, path in paths.items():
        files.write_file(path, books.prebuilt(kind).read_bytes(), options.force)
        print(f"Wrote {path}")
    return 0
