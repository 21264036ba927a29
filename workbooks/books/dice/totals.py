"""The sheet on the totals of a roll in notation, such as 2d6."""

from ludosheet.core.fairness.goodness import MIN_EXPECTED
from ludosheet.workbooks.books.dice import sections, verdicts
from ludosheet.workbooks.books.dice.faces import NAVY, TEAL, chart_size
from ludosheet.workbooks.books.dice.scope import DieScope
from ludosheet.workbooks.definition.charts import Chart, Series
from ludosheet.workbooks.definition.formats import DECIMAL, GENERAL, WHOLE
from ludosheet.workbooks.definition.formulas import F, quoted
from ludosheet.workbooks.definition.model import Block, Figure, Note, Section, Sheet
from ludosheet.workbooks.definition.sentences import say, when
from ludosheet.workbooks.definition.tables import Column, Table

_SPARE_ROLLS, _SPARE_GROUPS = 500, 3
_MAX_MARKED_TOTALS = 40
_GROUPS_TITLE = "The groups of totals"
_TOO_FEW = "group_count@<2"
_NOT_FOR_TOTALS = "Left out: this test is for the faces of one die, and not for totals."


def in_words(scope: DieScope) -> list[Block]:
    roll = scope.formula(say("The roll is {notation@}: {ROLL_EXPLAIN(notation@)}"))
    return [
        *verdicts.in_words(scope, _verdict()),
        verdicts.anytime_in_words(scope),
        Note(roll, "muted"),
    ]


def tests(scope: DieScope) -> list[Block]:
    unless = reasons(scope)
    pearson = sections.pearson(scope, _fit(scope, "p"), _fit(scope, "table"))
    fixed = verdicts.finding(_is_biased_at("confidence@"), _TOO_FEW)
    return [
        verdicts.two_tests(scope, fixed, _is_biased_at),
        Section("The totals", _figures(scope)),
        Section("Pearson's test: do the totals fit the roll?", pearson, unless=unless["pearson"]),
        verdicts.anytime_section(scope, _fit(scope, "anytime"), unless["anytime"]),
    ]


def table(scope: DieScope, live: bool) -> list[Block]:
    """A live report has it on `groups_sheet`."""
    return [] if live else [Section(_GROUPS_TITLE, _groups(scope, room=0))]


def groups_sheet(scope: DieScope) -> Sheet:
    """In a live report, where the table has spare rows."""
    name = f"Groups of {scope.die.name}" if scope.suffix else "Groups"
    return Sheet(name, _GROUPS_TITLE, _groups(scope, _room(scope)))


def outgrown(scope: DieScope) -> F:
    problem = when(
        f"ROWS({_fit(scope, 'groups')})-1>{_room(scope)}",
        "The totals now make more groups than there is room for. Run “ludosheet report dice” on "
        "a file of them.",
    )
    return scope.formula(problem)


def chart(
    scope: DieScope,
    title: str = "How often each total came up",
    size_cm: tuple[float, float] | None = None,
) -> Chart:
    groups = scope.name("groups")
    dots = scope.die.faces <= _MAX_MARKED_TOTALS
    series = [
        Series(f"{groups}.count", "bars", name="Times rolled", colour=TEAL),
        Series(f"{groups}.expected", "markers" if dots else "line", name="Expected", colour=NAVY),
    ]
    return Chart(
        title,
        f"{groups}.label",
        series,
        x_title="Total",
        y_title="Times rolled",
        y_format=GENERAL,
        size_cm=size_cm or chart_size(scope),
    )


def reasons(scope: DieScope) -> dict[str, F]:
    """Why each test is left out, or empty text."""
    few = f"Left out: it needs two groups of totals that each expect {MIN_EXPECTED} rolls."
    texts = {
        "pearson": when(_TOO_FEW, few),
        "anytime": when(
            f'LEN(LUDO_WHY("DICE_FIT",{scope.data},notation@,"anytime"))>0',
            "Left out: nearly every roll has the same total.",
        ),
        **dict.fromkeys(("exact", "independence", "anderson_darling"), quoted(_NOT_FOR_TOTALS)),
    }
    return {test: scope.formula(text) for test, text in texts.items()}


def _is_biased_at(confidence: str) -> str:
    return f"IF({_TOO_FEW},FALSE,pearson_p@<=1-{confidence})"


def _fit(scope: DieScope, result: str) -> str:
    return f'DICE_FIT({scope.data},notation@,"{result}")'


def _verdict() -> F:
    def furthest(column: str) -> str:
        return f"INDEX(groups@.{column},MATCH(MAX(groups@.part),groups@.part,0))"

    biased = say(
        "there is evidence of bias ({p}). Furthest off, {label} came up {count:# time}, against "
        "{expected:1} expected.",
        p=verdicts.p_in_words("pearson_p@"),
        **{column: furthest(column) for column in ("label", "count", "expected")},
    )
    fair = say(
        "there is no evidence of bias ({p}). A small bias could still be missed.",
        p=verdicts.p_in_words("pearson_p@"),
    )
    found = when(verdicts.IS_BIASED, biased, fair)
    return say(
        "In {rolled@:# roll} of {notation@}, {found}",
        found=when(_TOO_FEW, "there are too few for Pearson's test. Roll more.", found),
    )


def _figures(scope: DieScope) -> list[Block]:
    listed = bool(scope.die.rolls)
    mean = "AVERAGE(rolls@)" if listed else "SUMPRODUCT(tally@.face,tally@.count)/rolled@"
    statistic = f'IF({_TOO_FEW},"",SUM(groups@.part))'
    notation = F(quoted(scope.die.roll or ""))
    return [
        Figure("Roll", notation, name=scope.name("notation"), always=True),
        scope.figure("rolled", "Rolls", "SUM(groups@.count)", WHOLE),
        scope.figure("mean_roll", "Mean total", mean, "0.000"),
        scope.figure("fair_mean", "Fair mean", "ROLL_MEAN(notation@)", "0.000"),
        scope.figure("group_count", "Groups", f"ROWS({_fit(scope, 'groups')})-1", WHOLE),
        scope.figure("chi_squared", "χ²", statistic, DECIMAL),
    ]


def _room(scope: DieScope) -> int:
    """For the groups that more rolls would make."""
    from ludosheet.core.fairness.fit import FairRoll

    die = scope.die
    rolls = (len(die.rolls) or 2 * sum(die.counts)) + _SPARE_ROLLS
    return min(len(FairRoll(str(die.roll)).groups({}, rolls)) + _SPARE_GROUPS, die.faces)


def _groups(scope: DieScope, room: int) -> list[Block]:
    label = when("[lowest]=[highest]", F('[lowest]&""'), "{[lowest]} to {[highest]}")
    columns = [
        Column("label", "Total", formula=label),
        Column("count", "Count", WHOLE, take=3),
        Column("expected", "Expected", "#,##0.0"),
        Column("part", "Part of χ²", DECIMAL, formula=F("([count]-[expected])^2/[expected]")),
        Column("lowest", "From", take=1),
        Column("highest", "To"),
    ]
    table = Table(
        scope.name("groups"),
        columns,
        call=scope.formula(_fit(scope, "groups")),
        rows=scope.formula("group_count@"),
        room=room,
    )
    note = f"Rare totals are pooled, until each group expects {MIN_EXPECTED} rolls."
    return [Note(note, "muted"), table]
