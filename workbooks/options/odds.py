"""How many rolls does a drop take?"""

from pathlib import Path

from ludosheet.core.errors import BadValue
from ludosheet.workbooks.inputs.numbers import number_in_option
from ludosheet.workbooks.inputs.odds import read_drops
from ludosheet.workbooks.options.file_options import (
    file_options,
    main_file,
    require_no_file_options,
    user_file,
)
from ludosheet.workbooks.options.kinds import Number, Whole
from ludosheet.workbooks.options.model import ExampleQuestion, Given, Option, Report
from ludosheet.workbooks.questions.account import FromFile
from ludosheet.workbooks.questions.odds import OddsQuestion

OPTIONS = [
    Option(
        "rate",
        "Drop rate",
        Number(),
        "the chance on one roll, such as 1/6, 0.6% or 1 in 5000",
        example="1/100",
        basic=True,
    ),
    Option(
        "target",
        "How sure",
        Number(),
        "how sure you want to be",
        default="95%",
        example="90%",
        basic=True,
    ),
    Option(
        "copies",
        "Copies",
        Whole(),
        "the successes that you want",
        default=1,
        example="2",
        basic=True,
    ),
    Option(
        "rolls",
        "Your rolls",
        Whole(),
        "rolls, runs or kills, to see their chance and that of going dry",
        example="100",
        basic=True,
    ),
    main_file("Loot table", "items and their rates", required=False, basic=False),
    *file_options("the columns of the name, rate, items and cost"),
]


def question(options: Given) -> OddsQuestion | FromFile:
    if options.file is None and options.rate is None:
        raise BadValue(
            "--rate: there is none. Give one, such as 1/6, or a file of items and rates."
        )
    rate = None if options.rate is None else number_in_option(options.rate, "--rate")
    target = number_in_option(options.target, "--target")
    if options.file is None:
        require_no_file_options(options)
        return OddsQuestion(rate, target, options.copies, options.rolls)
    drops, unread, account = read_drops(user_file(options))
    return FromFile(
        OddsQuestion(rate, target, options.copies, options.rolls, drops, unread), account
    )


REPORT = Report(
    title="Drop rates",
    asks="How many rolls will this drop take?",
    options=OPTIONS,
    examples=[
        ExampleQuestion("A rare drop", {"rate": "1/100"}),
        ExampleQuestion("A dry streak", {"rate": "1 in 512", "rolls": "1500"}),
        ExampleQuestion("A loot table", {"file": Path("examples/loot.csv")}),
    ],
    question=question,
    rank=40,
)
