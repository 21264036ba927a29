"""The first sheet of a report on several dice."""

from collections.abc import Sequence

from ludosheet.workbooks.books.dice import faces, totals
from ludosheet.workbooks.books.dice.scope import P_VALUE, SHARED_CONFIDENCE, DieScope
from ludosheet.workbooks.books.dice.verdicts import BIASED, SUSPECT, WHICH_TO_TRUST
from ludosheet.workbooks.definition.formats import DECIMAL, WHOLE
from ludosheet.workbooks.definition.formulas import F
from ludosheet.workbooks.definition.model import (
    Beside,
    Block,
    Figure,
    KeyFigure,
    Note,
    Section,
    Sheet,
)
from ludosheet.workbooks.definition.sentences import say, when
from ludosheet.workbooks.definition.tables import Column, Table

SUMMARY = ["answer", "which_dice"]
_CHARTS_A_ROW, _CHART_CM = 2, (9.3, 8.2)
_MAX_NAMED = 8
_BIASED, _SUSPECTS = (f'COUNTIF(summary.verdict,"{word}")' for word in (BIASED, SUSPECT))


def sheet(scopes: Sequence[DieScope]) -> Sheet:
    dice = len(scopes)
    reading = (
        "Each p is how often a fair die would look at least this odd: in its counts (Pearson, "
        "exact), its mean and the order of its rolls. A blank is a test that was left out."
    )
    blocks: list[Block] = [
        KeyFigure("Dice that show bias", say("{n} of {dice}", n=_BIASED, dice=dice)),
        Note(_answer(dice), "answer", name="answer"),
        Note(_which(dice), name="which_dice"),
        Section("Side by side", [_table(scopes), Note(WHICH_TO_TRUST), Note(reading, "muted")]),
        *([] if scopes[0].in_collection else _charts(scopes)),
    ]
    return Sheet("Verdict", "Are these dice fair?", blocks)


def shared_confidence(dice: int) -> Figure:
    hint = "The confidence that allows for the number of dice."
    formula = F(f"1-(1-confidence)/{dice}")
    return Figure("Each die needs", formula, "0.000%", name=SHARED_CONFIDENCE, hint=hint)


def workings(scopes: Sequence[DieScope]) -> Section:
    """The names of the biased dice and of the suspect ones, joined die by die."""

    def columns(finding: str) -> list[Column]:
        is_found = f'INDEX(summary.verdict,[#])="{finding}"'
        count, before = f"[{finding}_count]", f"[{finding}-1]"
        comma = when(f"{count}>1", ", ")
        longer = say("{a}{b}“{c}”", a=before, b=comma, c="INDEX(summary.name,[#])")
        names = when(f"AND({is_found},{count}<={_MAX_NAMED})", longer, F(before))
        so_far = F(f"[{finding}_count-1]+IF({is_found},1,0)")
        return [
            Column(f"{finding}_count", f"{finding.title()}, so far", formula=so_far),
            Column(finding, "Their names", formula=names, outside=F('""')),
        ]

    table = Table("named", [*columns(BIASED), *columns(SUSPECT)], rows=len(scopes))
    return Section("The dice to name", [table])


def _names(finding: str, count: str, dice: int) -> F:
    more = when(f"{count}>{_MAX_NAMED}", " and {n} more", n=f"({count}-{_MAX_NAMED})")
    return F(f"named.{finding}[{dice}]&{more}")


def _answer(dice: int) -> F:
    none = "Neither die" if dice == 2 else f"None of the {dice} dice"
    verb = when(f"{_BIASED}=1", "shows", "show")
    some = say("{n} of the {dice} dice {verb}", n=_BIASED, dice=dice, verb=verb)
    who = when(f"{_BIASED}=0", f"{none} shows", some)
    return say("{who} evidence of bias, at {confidence:typed} confidence.", who=who)


def _which(dice: int) -> F:
    suspects = when(
        f"{_SUSPECTS}>0",
        " Suspect: {names}. Tested alone, {they} would be called biased, but so would up to "
        "{1-confidence:typed} of fair dice. Roll {them} afresh, and test only the new rolls.",
        names=_names(SUSPECT, _SUSPECTS, dice),
        they=when(f"{_SUSPECTS}=1", "it", "they"),
        them=when(f"{_SUSPECTS}=1", "it", "them"),
    )
    biased = when(f"{_BIASED}>0", " Biased: {names}.", names=_names(BIASED, _BIASED, dice))
    return say(
        "That allows for testing {n} dice.{biased}{rest}", n=dice, biased=biased, rest=suspects
    )


def _charts(scopes: Sequence[DieScope]) -> list[Block]:
    charts = [
        (totals.chart if each.die.roll else faces.chart)(each, each.die.name, _CHART_CM)
        for each in scopes
    ]
    return [Beside(charts[at : at + _CHARTS_A_ROW]) for at in range(0, len(charts), _CHARTS_A_ROW)]


def _table(scopes: Sequence[DieScope]) -> Table:
    def column(key: str, header: str, format: str, formula: str) -> Column:
        return Column(key, header, format, values=[each.formula(formula) for each in scopes])

    def finding(key: str, header: str, name: str) -> Column:
        values = [each.formula(name) for each in scopes]
        mark = F(f'OR([{key}]="{BIASED}",[{key}]="{SUSPECT}")')
        return Column(key, header, values=values, mark=mark, width=12)

    def p_column(key: str, header: str, made: Sequence[bool]) -> Column:
        pairs = zip(scopes, made, strict=True)
        values = [each.formula(f"{key}@") if is_made else "" for each, is_made in pairs]
        mark = F(f"IF(ISNUMBER([{key}]),[{key}]<=1-{SHARED_CONFIDENCE},FALSE)")
        return Column(key, header, P_VALUE, values=values, mark=mark, width=9)

    tests = [
        ("pearson_p", "Pearson p", [True for _ in scopes]),
        ("exact_p", "Exact p", [each.has_exact_test for each in scopes]),
        ("mean_p", "Mean p", [not each.die.roll for each in scopes]),
        ("independence_p", "Order p", [each.has_order for each in scopes]),
        ("anytime_p", "Anytime p", [True for _ in scopes]),
    ]
    columns = [
        Column("name", "Die", values=[each.die.name for each in scopes]),
        finding("verdict", "Verdict", "standing@"),
        column("rolls", "Rolls", WHOLE, "rolled@"),
        column("chi_squared", "χ²", DECIMAL, "chi_squared@"),
        *(p_column(key, header, made) for key, header, made in tests if any(made)),
    ]
    return Table("summary", columns)
