"""The roll workbook for any notation: its inputs, its notes and its findings.

formulas    where the figures come from      given      the rolls, their labels and problems
sheets      the sheets and their checks      figures    means, quantiles and the answer
curves      the chance of each total         charts     those chances as columns
contest     who beats whom                   portable/  two plain rolls, with no add-in
"""

import itertools
from typing import Any

from ludosheet.core.notation.language.cursor import MAX_CHARACTERS
from ludosheet.workbooks.books.roll import contest, curves, figures, sheets
from ludosheet.workbooks.books.roll.figures import of_roll
from ludosheet.workbooks.books.roll.formulas import ADD_IN
from ludosheet.workbooks.books.roll.given import if_used, notation, problem
from ludosheet.workbooks.definition.checks import cells_outside
from ludosheet.workbooks.definition.formats import TextUpTo
from ludosheet.workbooks.definition.formulas import F, quoted
from ludosheet.workbooks.definition.model import Block, Book, Note
from ludosheet.workbooks.definition.sentences import when
from ludosheet.workbooks.definition.tables import Area, InputGrid
from ludosheet.workbooks.questions.roll import MAX_ROLLS, MAX_TITLE_LENGTH, RollQuestion

_METHOD = [
    "Every chance is calculated from the rules of the roll. Nothing is simulated.",
    "Dice are written 3d6, d%, 4dF, or with their faces listed, d{0,0,1,2}. Rolls combine with "
    "+ - * /, brackets, floor, ceil, abs, min and max. Division is exact.",
    "Modifiers follow the dice and apply in the order written. kh3 and kl3 keep the highest or "
    "lowest 3, and dh1 and dl1 drop one. ro1 rerolls each 1 once, and rr{1,2} until no 1 or 2 is "
    "left. ! explodes into extra dice, !! into the same die, !p with one less each time, and xo "
    "only once. min2 and max5 clamp each die. >=8 counts the dice that show 8 or more, and f1 "
    "after it takes away the 1s.",
    "A name holds one result, and if chooses: a=d20; if(a=20, 4d6, if(a>=8, 2d6, 0)). Tests are "
    "joined with and(…), or(…) and not(…). repeat(3, 1d8+2) adds up separate rolls, and "
    "rounds(1d8+2, 30) is how many it takes to reach 30.",
    "A pool is dice, a list such as {d6,d8,d10}, or cards such as draw(7, {1:24,0:36}). "
    "set(5d6) is its largest group of equal faces, run(5d6) its longest straight, and "
    "count(5d6, >=5) how many pass. wins(3d6, 2d6) pairs highest with highest, and counts what the "
    "first wins.",
    "Exploding dice are followed until what is left cannot change the answer.",
]
_EXAMPLES = (
    "Type a roll in each row, such as 3d6, 2d20kh1+5 or 5d10>=8. The sheet About lists the "
    "notation. Titles and the total may be left blank."
)
_LIMITS = [
    f"It compares {MAX_ROLLS} rolls at most. All dice are taken to be fair and independent.",
    f"{sheets.CHART_LIMIT} ROLL_TABLE lists every total.",
    "A roll that is too much work to calculate exactly is refused, never approximated.",
]


def template() -> Book:
    return book(RollQuestion(["4d6kh3"], 15), live=True)


def book(question: RollQuestion, live: bool) -> Book:
    given = range(1, len(question.rolls) + 1)
    numbers = range(1, MAX_ROLLS + 1) if live else given
    targeted = live or question.target is not None
    notes = [if_used(n, f'ROLL_EXPLAIN({notation(n)},"notes")') for n in numbers]
    all_notes = F(f"IFERROR(TRIM({'&CHAR(32)&'.join(notes)}),{quoted('')})")
    outside = f"A roll stands outside the list, which has room for {MAX_ROLLS}. Move it in."
    parts = sheets.Parts(
        numbers,
        _inputs(question, targeted),
        live=live,
        targeted=targeted,
        problems=[when(f"{cells_outside('typed')}>0", outside)],
        more=[*[Note(_EXAMPLES, "muted")] * live, Note(all_notes, lines=4)],
        unless=_too_far(numbers),
    )
    lines = [figures.line(ADD_IN, n, targeted) for n in given]
    return Book(
        "roll",
        sheets.sheets(ADD_IN, parts),
        method=_METHOD,
        limits=_LIMITS,
        summary=[*map(sheets.left_out_line, given), F("answer"), *notes, *lines],
        findings=_findings(given, question.target),
        format_version=3,
    )


def _inputs(question: RollQuestion, targeted: bool) -> list[Block]:
    def column(at: int, name: str, width: float, most: int) -> Area:
        return Area(columns=slice(at, at + 1), width=width, valid=TextUpTo(most), name=name)

    rows = itertools.zip_longest(question.rolls, question.titles)
    grid = InputGrid(
        "typed",
        [[roll or None, title or None] for roll, title in rows],
        room=(MAX_ROLLS, 2),
        header=["Rolls to compare", "Title"],
        areas={
            "roll": column(0, "rolls", 23, MAX_CHARACTERS),
            "title": column(1, "titles", 12, MAX_TITLE_LENGTH),
        },
        format="@",
    )
    return [grid, sheets.target_input(question.target)] if targeted else [grid]


def _too_far(numbers: range) -> F:
    """One roll's range can lie further out in another's explosions than they can be followed."""
    whys = (
        if_used(n, f'LUDO_WHY("ROLL_PROB",{notation(n)},{curves.PAST_THE_LAST})') for n in numbers
    )
    reason = "These rolls differ too much in size to chart together. Compare fewer at once."
    return when(f'{"&".join(whys)}=""', "", reason)


def _findings(numbers: range, target: float | None) -> dict[str, Any]:
    return {
        "target": target,
        "rolls": [
            {
                "roll": notation(n),
                "title": F(f"given.title[{n}]"),
                "problem": problem(n),
                "reading": if_used(n, f"ROLL_EXPLAIN({notation(n)})"),
                "mean": of_roll(n, "mean"),
                "sd": of_roll(n, "sd"),
                "quantiles": {str(q): of_roll(n, key) for key, (q, _) in figures.QUANTILES.items()},
                "at_least_target": None if target is None else of_roll(n, "reach"),
            }
            for n in numbers
        ],
        "versus": contest.findings(numbers),
    }
