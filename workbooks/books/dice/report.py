"""A report on one die, on several, or on a collection."""

from collections.abc import Sequence

from ludosheet.workbooks.books.dice import (
    about,
    faces,
    inputs,
    overview,
    sections,
    totals,
    verdicts,
)
from ludosheet.workbooks.books.dice.findings import findings
from ludosheet.workbooks.books.dice.scope import DieScope
from ludosheet.workbooks.definition.checks import out_of_range
from ludosheet.workbooks.definition.formulas import F, quoted
from ludosheet.workbooks.definition.model import Block, Book, Check, Input, Section, Sheet
from ludosheet.workbooks.definition.sentences import say, when
from ludosheet.workbooks.questions.dice import DiceQuestion


def book(question: DiceQuestion, live: bool) -> Book:
    dice = len(question.dice)
    scopes = [DieScope(die, number, dice) for number, die in enumerate(question.dice, start=1)]
    if dice == 1:
        sheets = _one_die(scopes[0], live)
    elif scopes[0].in_collection:
        sheets = _collection(scopes, live)
    else:
        sheets = _several_dice(scopes, live)
    sheets.append(Sheet("Settings", "Settings", _setup(question, scopes, live)))
    sheets += [totals.groups_sheet(scope) for scope in scopes if live and scope.die.roll]
    workings = [block for scope in scopes for block in inputs.tally(scope)]
    workings += [overview.workings(scopes)] if dice > 1 else []
    if workings:
        sheets.append(Sheet("Workings", "What the answers are drawn from", workings, workings=True))
    has_die = any(not die.roll for die in question.dice)
    has_totals = any(die.roll for die in question.dice)
    method = about.METHOD if has_die else [about.ANYTIME]
    return Book(
        "dice",
        sheets,
        method=method + [about.TOTALS] * has_totals + [about.MANY_DICE] * (dice > 1),
        limits=about.LIMITS + [about.TOTALS_HIDE] * has_totals,
        summary=[
            *(line for scope in scopes for line in _summary(scope)),
            *map(F, overview.SUMMARY if dice > 1 else ()),
            "" if scopes[0].in_collection else verdicts.WHICH_TO_TRUST,
        ],
        findings={
            "layout": question.layout,
            "confidence": question.confidence,
            "dice": list(map(findings, scopes)),
        },
        format_version=about.FORMAT_VERSION,
    )


def _setup(question: DiceQuestion, scopes: Sequence[DieScope], live: bool) -> list[Block]:
    settings: list[Input] = [inputs.confidence_input(question.confidence)]
    if any(scope.has_order for scope in scopes):
        settings.append(inputs.sample_size_input(question.sample_size))
    problems = [*map(out_of_range, settings)]
    if live:
        problems += (problem for scope in scopes for problem in inputs.problems_of_data(scope))
        problems += (totals.outgrown(scope) for scope in scopes if scope.die.roll)
    shared = [overview.shared_confidence(len(scopes))] if len(scopes) > 1 else []
    return [*settings, *shared, Check(problems)]


def _one_die(scope: DieScope, live: bool) -> list[Sheet]:
    title = "Are these dice fair?" if scope.die.roll else "Is this die fair?"
    first = [verdicts.headline(scope), *_in_words(scope), *_pictured(scope, live)]
    return [
        Sheet("Verdict", title, first),
        Sheet("The tests", "What does each test say?", _tests(scope)),
        inputs.data_sheet(scope, live),
    ]


def _several_dice(scopes: Sequence[DieScope], live: bool) -> list[Sheet]:
    def own_sheet(scope: DieScope) -> Sheet:
        blocks = [*_in_words(scope), *_pictured(scope, live), *_tests(scope)]
        return Sheet(scope.die.name, scope.die.name, blocks)

    return [
        overview.sheet(scopes),
        *map(own_sheet, scopes),
        *(inputs.data_sheet(scope, live) for scope in scopes),
    ]


def _collection(scopes: Sequence[DieScope], live: bool) -> list[Sheet]:
    def own_part(scope: DieScope) -> Section:
        groups = totals.table(scope, live) if scope.die.roll else []
        return Section(scope.die.name, [*_in_words(scope), *groups, *_tests(scope)])

    return [
        overview.sheet(scopes),
        Sheet("Each die", "What do the tests say of each die?", [*map(own_part, scopes)]),
        inputs.shared_data_sheet(scopes, live),
    ]


def _in_words(scope: DieScope) -> list[Block]:
    if scope.die.roll:
        return totals.in_words(scope)
    return [*verdicts.in_words(scope, scope.formulas.verdict), verdicts.anytime_in_words(scope)]


def _pictured(scope: DieScope, live: bool) -> list[Block]:
    if scope.die.roll:
        return [totals.chart(scope), *totals.table(scope, live)]
    return [faces.chart(scope), Section("Each face", faces.table(scope))]


def _tests(scope: DieScope) -> list[Block]:
    return totals.tests(scope) if scope.die.roll else sections.tests(scope)


def _summary(scope: DieScope) -> list[F]:
    name = quoted(scope.die.name)
    statistic = when('chi_squared@=""', "", "χ² = {chi_squared@:2}. ")
    pieces = {"name": name, "statistic": statistic, "verdict": scope.full_verdict}
    verdict = say("{name}: {statistic}{verdict}", **pieces)
    if scope.in_collection:
        brief = say("{name}: {standing@} in {rolled@:# roll}.", name=name)
        return [scope.formula(when(verdicts.IS_BIASED_ALONE, verdict, brief))]
    return [scope.formula(verdict), scope.formula(say("  {anytime@}"))]
