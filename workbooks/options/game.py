"""How should this game be played?"""

from pathlib import Path

from ludosheet.core.errors import OutOfRange
from ludosheet.workbooks.inputs.game import read_game
from ludosheet.workbooks.options.file_options import file_options, main_file, user_file
from ludosheet.workbooks.options.kinds import Choice
from ludosheet.workbooks.options.model import ExampleQuestion, Given, Option, Report
from ludosheet.workbooks.questions.account import FromFile

MAX_STRATEGIES = 1_000


_LABELS = {
    "both": "rows and columns",
    "rows": "rows only",
    "columns": "columns only",
    "none": "neither",
}
_PAYOFFS = {"pairs": "two players' payoffs", "decimals": "one number"}

OPTIONS = [
    main_file(
        "Payoffs",
        "what each row wins against each column: numbers, pairs, a matchup chart or Gambit's .nfg",
    ),
    Option("labels", "Labels", Choice(_LABELS), "which strategies have labels, if that is unclear"),
    Option(
        "payoffs",
        "What 3,5 means",
        Choice(_PAYOFFS),
        "whether 3,5 is the two players' payoffs or one number",
    ),
    *file_options("the columns that hold payoffs"),
]


def question(options: Given) -> FromFile:
    read = read_game(user_file(options), options.labels, options.payoffs)
    height, width = read.question.size
    if max(height, width) > MAX_STRATEGIES:
        raise OutOfRange(
            f"{options.file}: the game is {height:,}×{width:,}, and a report takes up to "
            f"{MAX_STRATEGIES:,} strategies a player. Leave some out, or use GAME_SOLVE."
        )
    return read


REPORT = Report(
    title="Best strategy",
    asks="What should I play, and how often?",
    options=OPTIONS,
    examples=[
        ExampleQuestion("A matchup chart", {"file": Path("examples/matchups.csv")}),
        ExampleQuestion("Penalty kicks", {"file": Path("examples/penalty-kicks.csv")}),
        ExampleQuestion("Prisoner's dilemma", {"file": Path("examples/prisoners-dilemma.csv")}),
    ],
    question=question,
    rank=70,
)
