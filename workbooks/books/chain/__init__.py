"""The chain workbook: what does a process take, and how is it best played?

answer    the question, and the first sheet
rules     the table, how it was read, and how to write one
budgets   the chance by budget
plan      the best choice in each state
portable  another workbook, for an upgrade ladder alone, in built-in formulas
pieces    what they share
"""

from ludosheet.workbooks.books.chain import answer, budgets, plan, rules
from ludosheet.workbooks.definition.formulas import F
from ludosheet.workbooks.definition.model import Book
from ludosheet.workbooks.questions.chain import ChainQuestion

_METHOD = [
    "Every state that the rules can reach is listed, with the chance of each move, and the "
    "equations between the states are solved. Nothing is simulated.",
    "Rows with the same “from” and “choice” are a group, whose chances add up to 1. In each state, "
    "the first group that fits decides. If that is a choice, so is each later choice that fits. "
    "The process ends at the goal, or where no row fits.",
    "Where the goal can be made sure, the plan is the one with the best mean among those that are "
    "sure to arrive. Otherwise it is the one with the greatest chance.",
]
_LIMITS = [
    "A process may have 200,000 states, and fewer if most of them lead back to each other. Names "
    "that change are whole numbers. There is one player: an opponent can only follow fixed rules.",
    "A budget needs a tally of whole numbers that are never negative.",
]
# One rule, so that the user's first replaces the whole example.
_EXAMPLE = ChainQuestion(
    rules=[
        ["from", "to", "chance", "choice", "gold", "notes"],
        [None, "square+d6", None, None, None, None],
    ],
    start="square=0",
    goal="square>=30",
)


def template() -> Book:
    return book(_EXAMPLE, live=True)


def book(question: ChainQuestion, live: bool) -> Book:
    sheets = [
        answer.sheet(question, live),
        *rules.sheets(question, live),
        plan.sheet(live),
        budgets.sheet(live),
        answer.workings(),
    ]
    figures = ["chance", "chance_within", "mean", "states"]
    tables = {"means": "means", "budgets": "needed", "curve": "curve", "always": "always"}
    return Book(
        "chain",
        sheets,
        method=_METHOD,
        limits=_LIMITS,
        summary=[F(name) for name in ("answer", *answer.REMARKS)],
        findings={
            **{name: F(name) for name in figures},
            "of": F("counted"),
            **{key: F(name) for key, name in tables.items()},
            "plan": F("plan"),
            "rules": F("readings"),
            "notes": F("doubts"),
        },
    )
