"""What does it take to get there, and how is it best played?"""

import re
from pathlib import Path

from ludosheet.core.errors import LudoError, NoAnswer
from ludosheet.udfs.functions.chain import chain_mean, chain_prob
from ludosheet.workbooks.inputs.chain import read_rules
from ludosheet.workbooks.options.file_options import file_options, main_file, user_file
from ludosheet.workbooks.options.kinds import Choice, Text, Whole
from ludosheet.workbooks.options.model import ExampleQuestion, Given, Option, Report
from ludosheet.workbooks.questions.account import FromFile
from ludosheet.workbooks.questions.chain import ChainQuestion

_ENDLESS = re.compile(" keeps (growing|falling): ")

OPTIONS = [
    main_file(
        "Rules",
        "a row for each thing that can happen, under the headings from, to and perhaps chance, "
        "choice, and tallies such as gold",
    ),
    Option(
        "start",
        "Start",
        Text(),
        "the first state: its label, or each name with its value",
        example="level=0",
        basic=True,
        required=True,
    ),
    Option(
        "goal",
        "Goal",
        Text(),
        "the state to reach, or a test",
        if_blank="any end",
        example="level>=5",
        basic=True,
    ),
    Option(
        "of",
        "What to count",
        Text(),
        "steps, a tally's heading, or a name for its value at the end",
        default="steps",
        example="gold",
        basic=True,
    ),
    Option("budget", "Budget", Whole(), "the most of that to spend", example="500", basic=True),
    Option(
        "aim",
        "Play for",
        Choice({"least": "The least", "most": "The most"}),
        "what the choices should do to the mean",
        default="least",
    ),
    *file_options(),
]


def question(options: Given) -> FromFile:
    file = user_file(options)
    rules, account = read_rules(file)
    given = {name: getattr(options, name) for name in ("start", "goal", "of", "aim", "budget")}
    asked = ChainQuestion(rules=rules, **given)
    try:
        _try_out(asked)
    except LudoError as error:
        message = re.sub(rf"^(?=(?:{'|'.join(given)})\b)", "--", str(error))
        message = re.sub(r"^(--start), ", r"\1: for ", message)
        if asked.goal and _ENDLESS.search(message):
            message += (
                f" Also check the goal, {asked.goal}: the same happens if no state can meet it."
            )
        raise type(error)(re.sub("^rules", lambda _: file.name, message)) from None
    return FromFile(asked, account)


def _try_out(asked: ChainQuestion) -> None:
    """Here a mistake can be told by its option, or by the file's name."""
    try:
        chain_mean(asked.rules, asked.start, asked.goal, asked.of, asked.aim)  # type: ignore[arg-type]
    except NoAnswer:
        if not asked.goal:
            raise
    if asked.budget is not None:
        if not asked.goal:
            raise NoAnswer("budget: it is for reaching a goal. Give one with --goal.")
        chain_prob(asked.rules, asked.start, asked.goal, asked.budget, asked.of)


def _example(title: str, file: str, start: str, goal: str, **more: str) -> ExampleQuestion:
    typed = {"start": start, "goal": goal, **more}
    return ExampleQuestion(title, {"file": Path(f"examples/chains/{file}.csv"), **typed})


REPORT = Report(
    title="Upgrades and boards",
    asks="What does it take to get there, and how do I play it best?",
    options=OPTIONS,
    examples=[
        _example("An upgrade with a protection item", "upgrade", "level=0", "level=5", of="gold"),
        _example("A battle in Risk", "risk", "att=10; def=10", "def=0"),
        _example("Snakes and Ladders", "snakes-and-ladders", "square=0", "square=100"),
        _example("Death saves", "death-saves", "saved=0; failed=0", "saved=3"),
        _example("A ranked ladder", "ranked", "stars=0; streak=0; win=52%", "stars>=45"),
        _example("Pig: roll or hold?", "pig", "score=0; pot=0", "score+pot>=100", of="turns"),
    ],
    question=question,
    rank=45,
)
