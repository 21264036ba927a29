"""The command line. Exit status: 0 done, 1 bad input or an error result, 2 bad usage.

Each of COMMANDS is a module. The others:

usage             parses arguments, and words a mistake in one line
report_arguments  a report's declared options, as arguments
shell             what differs between shells
output            what commands print
checks            what `doctor` checks
"""

import atexit
import errno
import gc
import importlib
import os
import sys
from collections.abc import Sequence

from ludosheet.cli import shell
from ludosheet.cli.usage import Parser, UsageError
from ludosheet.core.errors import LudoError
from ludosheet.udfs.version import VERSION

# Each command is a module here, with `add_arguments(parser)` and `run(options) -> int`.
COMMANDS = {
    "eval": "calculate formulas",
    "functions": "list the formulas, or explain one",
    "report": "turn your input into a finished workbook",
    "template": "write a workbook to fill in",
    "recalc": "calculate a workbook with no spreadsheet program",
    "install": "add the formulas to Excel or LibreOffice Calc",
    "uninstall": "remove them again",
    "doctor": "check the installation and say how to fix it",
}


def main(arguments: Sequence[str] | None = None) -> int:
    shell.set_up_output()
    if arguments is None:  # the process is ours, and collecting garbage took a seventh of its time
        gc.set_threshold(50_000)
        atexit.register(gc.freeze)
    try:
        status = _run(shell.as_meant(sys.argv[1:] if arguments is None else arguments))
        sys.stdout.flush()
        return status
    except UsageError as error:
        return _fail(str(error), 2)
    except LudoError as error:
        return _fail(str(error), 1)
    except KeyboardInterrupt:
        return _fail("Stopped.", 130)
    except MemoryError:
        return _fail("There is not enough memory for this. Give a smaller input.", 1)
    except Exception as error:
        if shell.is_closed_pipe(error):  # the reader, such as `head`, has seen enough
            shell.discard_output()
            return 0
        if isinstance(error, OSError) and error.errno == errno.ENOSPC:
            shell.discard_output()
            return _fail("The disk is full. Make room on it, and try again.", 1)
        if os.environ.get("LUDOSHEET_DEBUG"):
            raise
        return _fail(f"ludosheet failed: {error!r}. Please report this command as a bug.", 1)


def parser_for(commands: Sequence[str]) -> Parser:
    """A parser that knows the arguments of these commands. Loading them all would slow `eval`."""
    parser = Parser(prog="ludosheet", description="Exact odds and best strategies for games.")
    parser.add_argument("--version", action="version", version=f"ludosheet {VERSION}")
    choices = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    for name, purpose in COMMANDS.items():
        choice = choices.add_parser(name, help=purpose, description=f"{purpose.capitalize()}.")
        if name in commands:
            command = importlib.import_module(f"{__name__}.{name}")
            command.add_arguments(choice)
            choice.set_defaults(run=command.run)
    return parser


def _run(arguments: list[str]) -> int:
    if arguments[:1] in (["help"], ["/?"]):
        arguments = [*arguments[1:], "--help"]
    parser = parser_for(arguments[:1])
    if not arguments:
        parser.print_help(sys.stderr)
        return 2
    options = parser.parse_args(arguments)
    return int(options.run(options))


def _fail(message: str, status: int) -> int:
    print(" ".join(message.splitlines()), file=sys.stderr)
    return status
