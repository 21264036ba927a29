"""The odds workbook: how many rolls does a drop take?

formulas  where the figures come from
rates     rates as players type them and as cells show them
answer    the first sheet, and 100 players
loot      a list of drops
lessons   dry streaks, the 63%, and the rule of thumb
portable  the same workbook, with no add-in
"""

from ludosheet.workbooks.books.odds import answer, lessons, loot
from ludosheet.workbooks.books.odds.formulas import ADD_IN, Formulas
from ludosheet.workbooks.definition.model import Book, Sheet
from ludosheet.workbooks.questions.odds import Drop, OddsQuestion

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
    "The items of one loot table are taken as equally likely. For others, use the add-in's "
    "formula CUMPROB_SET.",
]
# It holds nothing that a player could leave behind by typing over a rate and a name.
EXAMPLE = OddsQuestion(1 / 128, 0.95, 1, None, [Drop("Dragon sword", 0.05, 1, None)])


def template() -> Book:
    return book(EXAMPLE, live=True)


def book(question: OddsQuestion, live: bool, formulas: Formulas = ADD_IN) -> Book:
    drops = question.drops
    workings = [*answer.workings(question, live, formulas), lessons.workings(formulas)]
    sheets = [
        answer.sheet(question, loot.PROBLEMS if live else [], live, formulas),
        answer.curve_sheet(live, formulas),
        lessons.sheet(formulas),
        Sheet(
            "Workings",
            "The figures behind the answer",
            [*workings, *(loot.workings(drops) if live else [])],
            workings=True,
        ),
    ]
    summary: list[str] = [*answer.SUMMARY]
    findings = answer.findings(question)
    if drops or live:
        sheets.insert(0 if question.rate is None else 1, loot.sheet(drops, live, formulas))
    if drops:
        lines = loot.summary(len(drops))
        summary = [*lines] if question.rate is None else [*summary, *lines]
        findings |= loot.findings(drops) | {"unread_columns": question.unread}
    return Book(
        "odds",
        sheets,
        method=_METHOD,
        limits=_LIMITS,
        summary=summary,
        findings=findings,
        format_version=3,
    )
