"""The roll workbook: rolls in dice notation, side by side."""

from argparse import ArgumentParser, Namespace

from ludosheet.core.errors import BadValue
from ludosheet.udfs.cells import number_of
from ludosheet.workbooks.books.roll.book import MOST_ROLLS, roll_book
from ludosheet.workbooks.model import Book


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "rolls",
        nargs="+",
        metavar="ROLL",
        help=f"up to {MOST_ROLLS} rolls in dice notation, such as 4d6kh3; "
        "quote any that has spaces, brackets, *, !, < or >",
    )
    parser.add_argument("--target", metavar="TOTAL", help="add the chance of at least this total")


def report(options: Namespace) -> Book:
    if len(options.rolls) > MOST_ROLLS:
        raise BadValue(
            f"There are {len(options.rolls)} rolls, and a report compares {MOST_ROLLS} at most. "
            "Give fewer, and put quotes round a roll that has spaces."
        )
    for number, roll in enumerate(options.rolls, start=1):
        if not roll.strip():
            raise BadValue(f"Roll {number}: it is blank. Write dice notation, such as 4d6kh3.")
    target = None if options.target is None else number_of(options.target, "--target")
    return roll_book(options.rolls, target, options.live)


def template() -> Book:
    return roll_book(["4d6kh3", "3d6", "2d6+6"], 15, live=True)
