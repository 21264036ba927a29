"""The tests of one die, each in a section that says why if it must be left out."""

from ludosheet.core.fairness.goodness import CONFIDENCES, MIN_EXPECTED
from ludosheet.core.fairness.normality import MIN_SAMPLES
from ludosheet.workbooks.books.dice import verdicts
from ludosheet.workbooks.books.dice.formulas import TableFormulas, is_biased_at
from ludosheet.workbooks.books.dice.scope import MAX_DICE_IN_FULL, DieScope
from ludosheet.workbooks.definition.formats import DECIMAL, PERCENT, WHOLE
from ludosheet.workbooks.definition.formulas import F, quoted
from ludosheet.workbooks.definition.model import Block, Figure, Note, Section
from ludosheet.workbooks.definition.sentences import say, when
from ludosheet.workbooks.definition.tables import Column, Table

MIN_SAMPLE_SIZE, USUAL_SAMPLE_SIZE = 10, 30
# How much more often than is fair the loaded face comes up, in the table of what could be missed.
_BIASES = (0.05, 0.1, 0.2, 0.5, 1.0)
_NO_ORDER = say("Left out: a tally does not say in which order the rolls came.")
_TOO_MANY_DICE = say(
    f"Left out: a report on over {MAX_DICE_IN_FULL} dice makes only the quick tests. Make one on "
    "this die alone."
)


def tests(scope: DieScope) -> list[Block]:
    formulas, unless = scope.formulas, reasons(scope)
    fixed = verdicts.finding(formulas.is_biased, formulas.is_untested)
    even = pearson(scope, formulas.pearson_p, formulas.pearson_levels)
    blocks: list[Block] = [
        verdicts.two_tests(scope, fixed, is_biased_at),
        _counts(scope),
        Section("Pearson's test: are the counts even?", even, unless=unless["pearson"]),
        verdicts.anytime_section(scope, formulas.anytime_p),
    ]
    if scope.in_collection:
        return [*blocks, _mean(scope), _least_caught(scope)]
    if formulas.has_further_tests:
        blocks += [
            _exact(scope, unless["exact"]),
            _mean(scope),
            _independence(scope, unless["independence"]),
            _blind_spot(scope),
        ]
    return [*blocks, _anderson_darling(scope, unless["anderson_darling"])]


def reasons(scope: DieScope) -> dict[str, F]:
    """Why each test is left out, or empty text."""
    needed = f"{MIN_EXPECTED}*faces@"
    too_few = "Left out: the χ² curve needs {n:0} rolls of this die. "
    texts = {
        "exact": when(
            'LEN(LUDO_WHY("DICE_EXACT",tally@,faces@))>0',
            "Left out: the rolls are too many or too uneven to count every way that they could "
            "have fallen.",
        ),
        "independence": _unless_tally(scope, _why_no_independence(scope)),
        "anderson_darling": _unless_tally(scope, _why_no_bell(scope)),
    }
    if scope.in_collection:
        texts = dict.fromkeys(texts, _TOO_MANY_DICE)
    instead = scope.formulas.instead_of_pearson
    texts["pearson"] = when(f"rolled@<{needed}", too_few + instead, n=needed)
    return {test: scope.formula(text) for test, text in texts.items()}


def pearson(scope: DieScope, p: str, levels: TableFormulas) -> list[Block]:
    headers = {"critical": "By critical value", "p": "By p-value"}
    hint = "How often a fair die's counts are at least this uneven."
    return [
        scope.figure("pearson_p", "p-value", p, hint=hint),
        _levels(scope, "pearson_levels", levels, headers),
    ]


def fitting_sample_size(rolls: str, faces: str) -> str:
    """Large enough that the sums' variance is twice their number, as far as the rolls allow."""
    wanted = f"MAX({USUAL_SAMPLE_SIZE},ROUNDUP(SQRT(24*{rolls}/({faces}^2-1)),0))"
    return f"MAX({MIN_SAMPLE_SIZE},MIN(INT({rolls}/{MIN_SAMPLES}),{wanted}))"


def sample_size(own: int | None = None) -> str:
    """The user's; else the file's `own`, if its sums can bear the test; else one that fits."""
    size = fitting_sample_size("rolled@", "faces@")
    if own is not None and own >= MIN_SAMPLE_SIZE:
        samples = f"rolled@/{own}"
        size = f"IF(AND({samples}>={MIN_SAMPLES},{samples}<={own}*(faces@^2-1)/16),{own},{size})"
    return f"IF(ISNUMBER(sample_size),sample_size,{size})"


def _counts(scope: DieScope) -> Section:
    formulas = scope.formulas
    faces = Figure("Faces", F(scope.die.faces), name=scope.name("faces"), always=True)
    mean = "SUMPRODUCT(tally@.face,tally@.count)/rolled@"
    under, over = (f"A face that came up {how} often is suspect." for how in ("less", "more"))
    figures = [
        *([] if scope.typed else [faces]),
        scope.figure("rolled", "Rolls", "SUM(tally@.count)", WHOLE),
        scope.figure("mean_roll", "Mean roll", mean, "0.000"),
        scope.figure("chi_squared", "χ²", formulas.chi_squared, DECIMAL),
        scope.figure("fewest", "Lower limit if fair", formulas.fewest, WHOLE, under),
        scope.figure("most", "Upper limit if fair", formulas.most, WHOLE, over),
    ]
    return Section("The counts", figures)


def _exact(scope: DieScope, unless: F) -> Section:
    figure = scope.figure("exact_p", "p-value", "DICE_EXACT(tally@,faces@)")
    return Section("The exact test: Pearson's, with no curve", [figure], unless=unless)


def _mean(scope: DieScope) -> Section:
    hint = "How often a fair die's mean is at least this far off."
    figures = [
        scope.figure("fair_mean", "Fair mean", "(faces@+1)/2", "0.000"),
        scope.figure("mean_p", "p-value", "DICE_MEANTEST(tally@,faces@)", hint=hint),
    ]
    return Section("The mean test: does it roll high or low?", figures)


def _independence(scope: DieScope, unless: F) -> Section:
    hint = "How often chance gives at least this much of a pattern."
    figure = scope.figure("independence_p", "p-value", "DICE_SERIAL(rolls@,faces@)", hint=hint)
    title = "The independence test: does a roll depend on the one before?"
    return Section(title, [figure] if scope.has_order else [], unless=unless)


def _anderson_darling(scope: DieScope, unless: F) -> Section:
    formulas = scope.formulas
    warning = "This test cannot detect a loaded die, whose sums are bell-shaped too."
    blocks: list[Block] = [
        Note(F(quoted(warning)), "muted"),
        scope.figure("size_used", "Rolls a sample", sample_size(scope.die.sample_size), WHOLE),
        scope.figure("samples", "Samples", "INT(rolled@/size_used@)", WHOLE),
        scope.figure("a_squared", "A²", formulas.a_squared, "0.0000"),
        scope.figure("bell_p", "p-value", formulas.bell_p),
        _levels(scope, "bell_levels", formulas.bell_levels, {"critical": "Bell shape"}),
    ]
    title = "The Anderson-Darling test: are the samples' sums bell-shaped?"
    return Section(title, blocks if scope.has_order else [], unless=unless)


def _least_caught(scope: DieScope) -> Figure:
    arguments = "faces@,rolled@,0.8,confidence@"
    least = f'IF(LEN(LUDO_WHY("DICE_DETECTABLE",{arguments}))=0,DICE_DETECTABLE({arguments}),"")'
    hint = "The least chance of one face that these rolls would catch."
    return scope.figure("detectable", "Least caught", least, "0.00%", hint)


def _blind_spot(scope: DieScope) -> Section:
    power = scope.formula("DICE_POWER(faces@,rolled@,[chance],confidence@)")
    needed = scope.formula("DICE_ROLLS(faces@,[chance],0.8,confidence@)")
    columns = [
        Column("bias", "One face's excess", "+0%", values=_BIASES),
        Column("chance", "Its chance", "0.00%", formula=scope.formula("(1+[bias])/faces@")),
        Column("power", "Caught by these rolls", "0%", formula=power, lifted=True),
        Column("needed", "Rolls needed", WHOLE, formula=needed, lifted=True),
    ]
    note = (
        "To catch a bias is to find it four times in five. These figures are for Pearson's test "
        "alone, and are hopeful when rolls are few, so they differ from the verdict's."
    )
    blocks: list[Block] = [
        Note(note, "muted"),
        _least_caught(scope),
        Table(scope.name("biases"), columns),
    ]
    return Section("What this many rolls could miss", blocks)


def _why_no_independence(scope: DieScope) -> F:
    why = F('SUBSTITUTE(LUDO_WHY("DICE_SERIAL",rolls@,faces@),"rolls: ","Left out: ",1)')
    # A template's few rolls are refused only if nearly all are alike, which saves a call.
    return when("MAX(tally.count)<rolled-1", "", why) if scope.typed else why


def _why_no_bell(scope: DieScope) -> F:
    size = sample_size(scope.die.sample_size)
    return when(
        f"rolled@<{MIN_SAMPLES}*{size}",
        "Left out: too few samples. It needs {n} samples of {size}, or {rolls:0} rolls.",
        F(scope.formulas.why_no_bell.format(size=size)),
        n=MIN_SAMPLES,
        size=size,
        rolls=f"{MIN_SAMPLES}*{size}",
    )


def _unless_tally(scope: DieScope, reason: F) -> F:
    if scope.typed:
        return when("COUNT(rolls)=0", _NO_ORDER, reason)
    return reason if scope.has_order else _NO_ORDER


def _levels(scope: DieScope, name: str, source: TableFormulas, headers: dict[str, str]) -> Table:
    own = {} if isinstance(source, str) else source
    columns = [
        Column("confidence", "Confidence", PERCENT, values=CONFIDENCES if own else None),
        Column("value", "Critical value", "0.000", formula=own.get("value")),
        *(
            Column(key, header, formula=own.get(key), mark=F(f'[{key}]="rejected"'), width=15)
            for key, header in headers.items()
        ),
    ]
    call = scope.formula(source) if isinstance(source, str) else None
    return Table(scope.name(name), columns, call=call, rows=len(CONFIDENCES))
