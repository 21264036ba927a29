"""The sheets that the roll workbooks share, and their checks."""

from collections.abc import Sequence
from dataclasses import dataclass

from ludosheet.workbooks.books.roll import charts, contest, curves, figures
from ludosheet.workbooks.books.roll.formulas import Formulas
from ludosheet.workbooks.books.roll.given import given, label, problem
from ludosheet.workbooks.definition.checks import out_of_range
from ludosheet.workbooks.definition.formats import Between
from ludosheet.workbooks.definition.formulas import F
from ludosheet.workbooks.definition.model import Block, Check, Input, Note, Section, Sheet
from ludosheet.workbooks.definition.sentences import when

# A wrong roll fails the check line, but only this check blanks anything.
GUARD = "any_roll_check"
CHART_LIMIT = (
    "The charts and the Totals sheet leave out the rarest 1 in 10,000 at each end, and gather "
    "totals into steps where there are too many."
)
_TOTALS = Between(-1e15, 1e15)
_LINES_A_READING = 6


def target_input(target: float | None) -> Input:
    return Input("target", "Total to reach", target, valid=_TOTALS, optional=True)


@dataclass(frozen=True)
class Parts:
    """What stands round the answer. `more` follows the check.

    `problems` are those of the inputs as a whole. `unless` says why the totals cannot be listed.
    """

    numbers: range
    inputs: Sequence[Block]
    live: bool = True
    targeted: bool = True
    problems: Sequence[F] = ()
    more: Sequence[Block] = ()
    unless: F | None = None


def sheets(formulas: Formulas, parts: Parts) -> list[Sheet]:
    numbers, live = parts.numbers, parts.live

    def if_listed(blocks: Sequence[Block]) -> Section:
        return Section(None, blocks, unless=parts.unless)

    answer: list[Block] = [
        figures.key_figure(parts.targeted, live),
        Note(figures.answer(parts.targeted), "answer", name="answer"),
    ]
    table = figures.table(formulas, numbers, parts.targeted)
    readings = [Note(figures.reading(formulas, n), lines=_LINES_A_READING) for n in numbers]
    read = Section("How each roll was read", readings)
    guard = Check(_no_roll(numbers), GUARD, certificates=formulas.certificates)
    workings: list[Block] = [
        given(formulas.notation, formulas.title, formulas.problem, len(numbers)),
        curves.scale(formulas, numbers, parts.targeted),
        if_listed([charts.drawn(numbers, live)]),
    ]
    versus = contest.sections(formulas, numbers) if len(numbers) > 1 else []
    every_roll = if_listed(charts.charts(numbers, charts.PAGE_CM, live))
    if live:
        first = [*parts.inputs, *answer, _check(formulas, parts), *parts.more, table]
        first += [if_listed(charts.charts(numbers[:2], charts.PHONE_CM, live)), read]
        versus += [every_roll] * (len(numbers) > 2)
        workings.insert(0, Section("Is there any roll to calculate?", [guard]))
    else:  # a report's table names its rolls, so its inputs need not come first
        left_out = Section(None, [Note(left_out_line(n)) for n in numbers])
        first = [left_out, *answer, *parts.more, table, every_roll, read]
        workings.insert(0, Section("The input", [*parts.inputs, guard]))
    shown: list[tuple[str, str, Sequence[Block]]] = [
        ("Rolls", "The odds of each roll", first),
        ("Versus", "Who beats whom", versus),
        ("Totals", "Total by total", [if_listed(curves.tables(formulas, numbers))]),
    ]
    return [
        *(Sheet(name, title, blocks, guard=GUARD) for name, title, blocks in shown if blocks),
        Sheet("Workings", "Workings", workings, guard=GUARD, workings=True),
    ]


def left_out_line(n: int) -> F:
    return when(f'{problem(n)}=""', "", "{why} This roll is left out.", why=problem(n))


def _no_roll(numbers: range) -> list[F]:
    unusable = "&".join(map(label, numbers)) + '=""'
    wrong = [when(unusable, problem(n)) for n in numbers]
    return [*wrong, when(unusable, "There is no roll. Give one, such as 4 dice with 6 sides.")]


def _check(formulas: Formulas, parts: Parts) -> Check:
    target = when('TRIM(target)=""', "", out_of_range(target_input(None)))
    problems = [*_no_roll(parts.numbers), *map(left_out_line, parts.numbers), target]
    return Check([*problems, *parts.problems], certificates=formulas.certificates)
