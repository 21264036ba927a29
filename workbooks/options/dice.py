"""Are these dice fair?"""

import re
from dataclasses import replace
from pathlib import Path

from ludosheet.core.errors import BadValue, LudoError
from ludosheet.udfs.functions.dice import MAX_FACES
from ludosheet.udfs.kinds import Count, Probability
from ludosheet.workbooks.inputs.dice import LAYOUTS, Choices, read_dice
from ludosheet.workbooks.inputs.numbers import number_in_option
from ludosheet.workbooks.options.file_options import file_options, main_file, user_file
from ludosheet.workbooks.options.kinds import Choice, Names, Number, Text, Whole
from ludosheet.workbooks.options.model import ExampleQuestion, Given, Option, Report
from ludosheet.workbooks.questions.account import FromFile
from ludosheet.workbooks.questions.dice import MAX_SAMPLE_SIZE

OPTIONS = [
    main_file("Your rolls", "rolls in order, or a tally of faces and counts"),
    Option(
        "faces",
        "Faces",
        Whole(),
        "faces of the dice",
        if_blank="judged from the rolls",
        example="6",
        basic=True,
    ),
    Option(
        "roll",
        "Totals of the roll",
        Text(),
        "the numbers are totals of this roll, such as 2d6",
        if_blank="as the header says",
        example="2d6",
    ),
    Option(
        "layout",
        "Layout",
        Choice(LAYOUTS),
        "how the file is laid out",
        if_blank="judged from its content",
    ),
    Option(
        "sample_size",
        "Sample size",
        Whole(),
        "rolls in a sample, for Anderson-Darling",
        if_blank="one that fits",
        example="10",
        metavar="ROLLS",
    ),
    Option(
        "confidence",
        "Confidence",
        Number(),
        "how sure a verdict must be",
        default="95%",
        example="99%",
    ),
    *file_options("the columns of rolls or counts"),
    Option(
        "by",
        "Columns that name the die",
        Names(),
        "where one file holds several dice",
        default=(),
        metavar="COLUMNS",
    ),
]


def question(options: Given) -> FromFile:
    if options.faces is not None:
        Count("", least=2, most=MAX_FACES).read(options.faces, "--faces")
    if options.sample_size is not None:
        Count("", least=1, most=MAX_SAMPLE_SIZE).read(options.sample_size, "--sample-size")
    confidence = Probability("", least=0.5, most=0.9999).read(
        number_in_option(options.confidence, "--confidence"), "--confidence"
    )
    faces, roll = (options.faces, None) if options.roll is None else _die_or_roll(options.roll)
    choices = Choices(options.layout, faces, roll, options.columns, options.by)
    dice, account = read_dice(user_file(options), choices)
    return FromFile(replace(dice, confidence=confidence, sample_size=options.sample_size), account)


def _die_or_roll(roll: str) -> tuple[int | None, str | None]:
    """A single die gets the tests of a die, which are more than those of totals."""
    from ludosheet.core.fairness.fit import FairRoll

    roll = roll.strip()
    if (die := re.fullmatch("1?[dD]([0-9]{1,4})", roll)) and 2 <= int(die[1]) <= MAX_FACES:
        return int(die[1]), None
    try:
        FairRoll(roll)
    except LudoError as error:
        raise BadValue(f"--roll: {str(error).removeprefix('dice: ')}") from None
    return None, roll


REPORT = Report(
    title="Fair dice",
    asks="Is my die fair?",
    options=OPTIONS,
    exclusive=[("faces", "roll")],
    examples=[
        ExampleQuestion("A tally", {"file": Path("examples/wolf-tally.csv")}),
        ExampleQuestion(
            "Rolls in order",
            {"file": "4 6 1 3 6 2 5 5 1 6 3 2 6 4 4 1 5 6 2 3 6 1 4 2 5 3 6 6 1 4 2 5 3 6 1 4"},
        ),
        ExampleQuestion("Two dice", {"file": Path("examples/two-dice.csv")}),
    ],
    question=question,
    rank=60,
)
