"""The odds workbook: how many rolls does a drop take?"""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from pathlib import Path

from ludosheet.core.errors import BadValue
from ludosheet.udfs.cells import number_of
from ludosheet.workbooks.books.odds import answer, lessons, loot
from ludosheet.workbooks.books.odds.answer import Question
from ludosheet.workbooks.books.odds.drops import Drop, read_drops
from ludosheet.workbooks.model import Book, Note
from ludosheet.workbooks.readers import read_table

_METHOD = [
    "Rolls are independent and all have the same rate p. The chance of a success in n rolls is "
    "1 − (1 − p)ⁿ, and that of several copies is the binomial tail. Nothing is simulated.",
    "The rule of thumb, 1 − exp(−p × n), treats rolls as a steady trickle. It is close for rare "
    "drops, and asks for too many rolls for common ones.",
    "An item's rate is its loot table's rate over the number of items in the table. A run gives "
    "at most one of them, and the chance of the whole set is calculated exactly.",
]
_LIMITS = [
    "A game with pity or bad-luck protection changes the rate as you fail: use the pity workbook.",
    "The items of one loot table are taken as equally likely. For others, use CUMPROB_SET.",
]
_NO_LOOT = "There is no loot table here: for one, give the report a file of items and rates."
_EXAMPLE_DROPS = [
    Drop("Dragon sword", 0.05, 1, 40),
    Drop("Dragon armour", 0.25, 4, 40),
    Drop("Crypt relics", 0.5, 5, 20),
    Drop("Raid mount", 0.01, 1, None),
]


def add_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("file", nargs="?", type=Path, metavar="FILE", help="items and rates; - for standard input")
    add("--rate", help="chance of success on one roll, such as 1/6 or 0.6%%")
    add("--target", default="95%", help="how sure you want to be (95%%)")
    add("--copies", type=int, default=1, help="successes wanted (1)")
    add("--rolls", type=int, help="rolls that you can make, to see their chance")
    add("--sheet", help="the sheet to read, if there are several")


def report(options: Namespace) -> Book:
    if options.file is None and options.rate is None:
        raise BadValue(
            "There is no rate. Give one, as in --rate 1/6, or a file of items and rates."
        )
    question = Question(
        None if options.rate is None else number_of(options.rate, "--rate"),
        number_of(options.target, "--target"),
        options.copies,
        options.rolls,
    )
    if options.file is None:
        return _book(question, [], options.live)
    drops, unread = read_drops(read_table(options.file, options.sheet))
    book = _book(question, drops, options.live)
    if unread:
        read = "The columns read are name, rate, items and cost"
        book.summary = [*book.summary, f"{read}; these were not: {', '.join(unread)}."]
    book.findings = {**book.findings, "unread_columns": unread}
    return book


def template() -> Book:
    return _book(Question(1 / 6, 0.95, 1, 10), _EXAMPLE_DROPS, live=True)


def _book(question: Question, drops: Sequence[Drop], live: bool) -> Book:
    sheets = [
        answer.sheet(question, loot.PROBLEMS if live else [], live),
        answer.curve_sheet(live),
        lessons.dice_sheet(),
        lessons.average_sheet(),
        lessons.streaks_sheet(),
    ]
    summary, findings = answer.SUMMARY, answer.findings(question)
    if drops or live:
        sheets.insert(0 if question.rate is None else 2, loot.sheet(drops, live))
    else:
        sheets[0].blocks = [*sheets[0].blocks, Note(_NO_LOOT, "muted")]
    if drops:
        lines = loot.summary(len(drops))
        summary = lines if question.rate is None else [*summary, *lines]
        findings |= loot.findings(drops)
    return Book("odds", sheets, method=_METHOD, limits=_LIMITS, summary=summary, findings=findings)
