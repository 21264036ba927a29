"""What are Ventures worth in this deck?"""

from ludosheet.workbooks.options.kinds import Choice, Text, Whole
from ludosheet.workbooks.options.model import ExampleQuestion, Given, Option, Report
from ludosheet.workbooks.questions.venture import VentureQuestion


def _count(name: str, label: str, help: str, basic: bool = True) -> Option:
    usual = getattr(VentureQuestion, name)
    return Option(
        name, label, Whole(), help, default=usual, example=str(usual + 1), basic=basic, metavar="N"
    )


_MODELS = Choice({"recurrence": "The published estimate", "exact": "The real rule"})

OPTIONS = [
    *(
        _count(name, name.title(), f"{name.title()} in the deck")
        for name in ("ventures", "golds", "silvers", "coppers")
    ),
    _count("others", "Other cards", "cards that are not treasures"),
    _count("buys", "Cards to buy", "cards to split between Golds and Ventures"),
    _count("hand", "Hand", "cards in a hand", basic=False),
    _count("provinces", "Provinces", "Provinces that end a simulated game", basic=False),
    Option("model", "Model", _MODELS, "for the heat maps", default=VentureQuestion.model),
    Option(
        "priority",
        "Buying order",
        Text(),
        "a buying order of your own to simulate",
        metavar="CARDS",
    ),
]


def question(options: Given) -> VentureQuestion:
    return VentureQuestion(**{name: getattr(options, name) for name in vars(VentureQuestion())})


REPORT = Report(
    title="Dominion",
    asks="What are Ventures worth in my deck?",
    options=OPTIONS,
    examples=[
        ExampleQuestion(
            "Four Ventures",
            {
                "ventures": "4",
                "golds": "0",
                "silvers": "0",
                "coppers": "7",
                "others": "3",
                "buys": "8",
            },
        )
    ],
    question=question,
    rank=95,
)
