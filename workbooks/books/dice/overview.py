"""The first sheet of a report on several dice."""

from collections.abc import Sequence

from ludosheet.workbooks.books.dice.histogram import caption, histogram
from ludosheet.workbooks.books.dice.scope import BIASED, P_VALUE, Scope, percent
from ludosheet.workbooks.model import (
    DECIMAL,
    WHOLE,
    Beside,
    Block,
    Column,
    F,
    Heading,
    Note,
    Section,
    Table,
)

_CHARTS_A_ROW, _CHART_CM = 2, (9.3, 7.4)


def overview(scopes: Sequence[Scope]) -> list[Block]:
    charts = [histogram(scope, scope.die.name, _CHART_CM) for scope in scopes]
    rows = [charts[at : at + _CHARTS_A_ROW] for at in range(0, len(charts), _CHARTS_A_ROW)]
    any_alarm = percent(f"1-confidence^{len(scopes)}", 1)
    reading = (
        '"Each p is how often a fair die would look at least this odd: in its counts (Pearson, '
        "exact), its mean, the order of its rolls and the shape of its samples' sums. A blank is a "
        "test left out; each die's sheet says why. With these dice all fair, the chance of a "
        f'false verdict of bias would be at most "&{any_alarm}&"."'
    )
    table = Section("Side by side", [_table(scopes), Note(F(reading), "muted")])
    pictures: list[Block] = [*map(Beside, rows), caption()]
    return [
        Note(_headline(len(scopes)), "answer", name="answer"),
        *([*pictures, table] if len(rows) == 1 else [table, *pictures]),
        *(block for scope in scopes for block in _in_words(scope)),
    ]


def _headline(dice: int) -> F:
    biased = 'SUMPRODUCT(--(summary.verdict="biased"))'
    none, every = (
        ("Neither die", "Both") if dice == 2 else (f"None of the {dice} dice", f"All {dice}")
    )
    some = f'{biased}&" of the {dice} dice "&IF({biased}=1,"shows","show")'
    return F(
        f'IF({biased}=0,"{none} shows",IF({biased}={dice},"{every} dice show",{some}))'
        f'&" evidence of bias, at "&{percent("confidence")}&" confidence."'
    )


def _table(scopes: Sequence[Scope]) -> Table:
    def column(key: str, header: str, format: str, formula: str) -> Column:
        return Column(key, header, format, values=[each.formula(formula) for each in scopes])

    def p_column(key: str, header: str) -> Column:
        values = [each.formula(f"{key}@") for each in scopes]
        mark = F(f"IF(ISNUMBER([{key}]),[{key}]<=1-confidence,FALSE)")
        return Column(key, header, P_VALUE, values=values, mark=mark, width=10.5)

    verdicts = [each.formula(f'IF({BIASED},"biased","no evidence")') for each in scopes]
    columns = [
        Column("name", "Die", values=[each.die.name for each in scopes]),
        Column("verdict", "Verdict", values=verdicts, mark=F('[verdict]="biased"')),
        column("rolls", "Rolls", WHOLE, "rolled@"),
        column("chi_squared", "χ²", DECIMAL, "chi_squared@"),
        p_column("pearson_p", "Pearson p"),
        p_column("exact_p", "Exact p"),
        p_column("mean_p", "Mean p"),
    ]
    if all(each.die.rolls for each in scopes):
        columns += [p_column("independence_p", "Order p"), p_column("bell_p", "Shape p")]
    return Table("summary", columns)


def _in_words(scope: Scope) -> list[Block]:
    return [Heading(scope.die.name), Note(scope.formula('TRIM(verdict@&" "&cautions@)'))]
