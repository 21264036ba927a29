"""ludosheet report"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ludosheet.cli.output import as_json, progress
from ludosheet.cli.report_arguments import add_options
from ludosheet.core.errors import BadValue
from ludosheet.workbooks import files, options
from ludosheet.workbooks.build import build
from ludosheet.workbooks.definition.model import Book
from ludosheet.workbooks.options.model import Given


def add_arguments(parser: ArgumentParser) -> None:
    kinds = parser.add_subparsers(dest="kind", metavar="KIND", required=True)
    for kind, purpose in options.REPORTS.items():
        choice = kinds.add_parser(kind, help=purpose, description=f"A report on {purpose}.")
        add_options(choice, options.report(kind))
        choice.add_argument("-o", "--output", metavar="OUT.xlsx", help="the workbook to write")
        choice.add_argument("--live", action="store_true", help="keep the formulas")
        choice.add_argument("--json", action="store_true", help="print only the findings, as JSON")
        choice.add_argument("--force", action="store_true", help="replace an existing workbook")


def run(arguments: Namespace) -> int:
    inputs = [value for value in arguments.given.values() if isinstance(value, Path)]
    output = Path(arguments.output or _default_name(arguments))
    files.require_writable(output, arguments.force, inputs)
    if output.suffix.lower() != ".xlsx":
        raise BadValue(f"{output}: a report is an .xlsx file. End its name with .xlsx.")
    with progress("Making the report"), files.needing_room(output):
        built = build(book_for(arguments), arguments.live)
        files.write_file(output, built.content, arguments.force, inputs)
    print(
        as_json(built.findings)
        if arguments.json
        else "\n".join([*built.summary, f"Wrote {output}"])
    )
    return 0


def book_for(arguments: Namespace) -> Book:
    given = Given(options.report(arguments.kind).options, arguments.given)
    return options.book_for(arguments.kind, given, arguments.live)


def _default_name(arguments: Namespace) -> str:
    file = arguments.given.get("file")
    return f"{file.stem if file and str(file) != '-' else arguments.kind}-report.xlsx"
