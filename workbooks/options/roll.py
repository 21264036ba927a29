"""What are the odds of these rolls?"""

import re

from ludosheet.core.errors import BadValue
from ludosheet.udfs.cells import number_of
from ludosheet.workbooks.options.kinds import Lines, Number
from ludosheet.workbooks.options.model import ExampleQuestion, Given, Option, Report
from ludosheet.workbooks.questions.roll import MAX_ROLLS, MAX_TITLE_LENGTH, RollQuestion

# In notation, a colon stands only inside braces or a label. After a ? it is another roller's if.
_TITLED = re.compile(r"((?:[^{[?:]|\[[^]]*\])*):(.*)", re.DOTALL)


OPTIONS = [
    Option(
        "rolls",
        "Rolls",
        Lines(),
        f"up to {MAX_ROLLS} in dice notation, such as 4d6kh3, or with a title, as in Sword: 1d8+3",
        example="4d6kh3",
        basic=True,
        positional=True,
        required=True,
        metavar="ROLL",
    ),
    Option(
        "target",
        "Target",
        Number(),
        "a total, to see the chance of at least that",
        example="15",
        basic=True,
        metavar="TOTAL",
    ),
]


def question(options: Given) -> RollQuestion:
    if len(options.rolls) > MAX_ROLLS:
        raise BadValue(
            f"There are {len(options.rolls)} rolls, and a report compares {MAX_ROLLS} at most. "
            "Give fewer. In a terminal, put quotes round a roll that has spaces."
        )
    titles, rolls = zip(*map(_title_and_roll, options.rolls), strict=True)
    for number, (title, roll) in enumerate(zip(titles, rolls, strict=True), start=1):
        if not roll:
            raise BadValue(
                f"Roll {number}: it is blank. Write dice notation, such as 4d6kh3. "
                "In a terminal, put one pair of quotes round a title and its roll."
            )
        if len(title) > MAX_TITLE_LENGTH:
            raise BadValue(
                f"Roll {number}: its title has {len(title)} characters. "
                f"Shorten it to {MAX_TITLE_LENGTH}."
            )
    target = None if options.target is None else number_of(options.target, "--target")
    return RollQuestion(rolls, target, titles)


def _title_and_roll(text: str) -> tuple[str, str]:
    titled = _TITLED.fullmatch(text)
    return (titled[1].strip(), titled[2].strip()) if titled else ("", text.strip())


REPORT = Report(
    title="Dice rolls",
    asks="What are the odds of this roll?",
    options=OPTIONS,
    examples=[
        ExampleQuestion("Ability scores", {"rolls": "4d6kh3\n3d6"}),
        ExampleQuestion(
            "Advantage",
            {
                "rolls": "Advantage: 2d20kh1+5\nNormal: 1d20+5\nDisadvantage: 2d20kl1+5",
                "target": "15",
            },
        ),
        ExampleQuestion("Two weapons", {"rolls": "Greatsword: 2d6+3\nGreataxe: 1d12+3"}),
        ExampleQuestion("Exploding dice", {"rolls": "d4!\nd6!\nd8!", "target": "6"}),
        ExampleQuestion(
            "Successes", {"rolls": "Five dice: 5d10>=8\nSeven dice: 7d10>=8", "target": "3"}
        ),
        ExampleQuestion(
            "An attack", {"rolls": "Damage: a=d20; if(a=20, 4d6+4, if(a+7>=15, 2d6+4, 0))"}
        ),
    ],
    question=question,
    rank=30,
)
