"""The cells that describe a roll."""

from ludosheet.workbooks.definition.checks import out_of_range
from ludosheet.workbooks.definition.formats import Between, OneOf, TextUpTo
from ludosheet.workbooks.definition.formulas import F
from ludosheet.workbooks.definition.model import Input
from ludosheet.workbooks.definition.sentences import say, when
from ludosheet.workbooks.definition.tables import Column, Table
from ludosheet.workbooks.questions.roll import MAX_TITLE_LENGTH

MAX_DICE, MAX_SIDES = 10, 20
NUMBERS = range(1, 3)

_DICE, _SIDES = Between(1, MAX_DICE, whole=True), Between(1, MAX_SIDES, whole=True)
_BONUS = Between(-1000, 1000, whole=True)
_LARGER = " For larger rolls, use the add-in's template or “ludosheet report roll”."


def name(key: str, n: int) -> str:
    return key if n == 1 else f"{key}_{n}"


def cells(n: int) -> list[Input]:
    count, sides, keep, plus = _numbers(n)
    end = Input(name("keep_end", n), "Keep the", "highest", valid=OneOf(["highest", "lowest"]))
    short = TextUpTo(MAX_TITLE_LENGTH)
    title = Input(
        name("title", n), f"Title of roll {n}", None, format="@", valid=short, optional=True
    )
    return [count, sides, plus, keep, end, title]


def _numbers(n: int) -> list[Input]:
    """Only what every user types over has an example."""
    count, sides = (3, 6) if n == 1 else (None, None)
    return [
        Input(name("dice_count", n), "Dice", count, valid=_DICE),
        Input(name("sides", n), "Sides of each die", sides, valid=_SIDES),
        Input(name("keep", n), "Dice to keep, if not all", None, valid=_DICE, optional=True),
        Input(name("plus", n), "Plus or minus", None, valid=_BONUS, optional=True),
    ]


def notation(n: int) -> F:
    """As the add-in's template would have it. SUM makes a blank 0, which N does not in Gnumeric."""
    count, sides, keep, plus = (given.name for given in _numbers(n))
    end = f'IF({name("keep_end", n)}="lowest","kl","kh")'
    kept = f'IF(AND(SUM({keep})>0,SUM({keep})<SUM({count})),{end}&{keep},"")'
    bonus = f'IF(SUM({plus})=0,"",IF({plus}>0,"+","")&{plus})'
    roll = F(f'{count}&"d"&{sides}&{kept}&{bonus}')
    return when(f'{count}=""', "", roll) if n > 1 else roll


def problems(n: int) -> Table:
    numbers, end = _numbers(n), name("keep_end", n)
    wrong_end = when(f'OR({end}="highest",{end}="lowest")', "", "Keep the: give highest or lowest.")
    columns = [
        Column("input", "Input", values=[*(given.label for given in numbers), "Keep the"]),
        Column("problem", "Problem", values=[*map(out_of_range, numbers), wrong_end]),
    ]
    return Table(f"problems_{n}", columns, always=True)


def problem(n: int) -> F:
    each = (f"problems_{n}.problem[{row}]" for row in range(1, problems(n).listed_rows + 1))
    found = "TRIM(" + '&" "&'.join(each) + ")"
    too_large = f"OR(SUM({name('dice_count', n)})>{MAX_DICE},SUM({name('sides', n)})>{MAX_SIDES})"
    words = say(f"Roll {n}, {{found}}{{larger}}", found=found, larger=when(too_large, _LARGER))
    return when(f'{found}=""', "", words)
