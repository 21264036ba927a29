"""The first sheet: the chance, the curve, the pulls and money, and how lucky a result was."""

from ludosheet.workbooks.books import luck
from ludosheet.workbooks.books.pity import inputs, presets
from ludosheet.workbooks.books.pity.formulas import Formulas
from ludosheet.workbooks.books.pity.pieces import (
    CHANCE,
    LEVELS,
    PityScope,
    cost_columns,
    money_column,
)
from ludosheet.workbooks.definition.charts import Chart, Series, chance_curves
from ludosheet.workbooks.definition.formats import WHOLE
from ludosheet.workbooks.definition.formulas import F
from ludosheet.workbooks.definition.model import (
    Block,
    Check,
    Figure,
    KeyFigure,
    Note,
    Section,
    Sheet,
)
from ludosheet.workbooks.definition.sentences import percent_or_one_in, say, when
from ludosheet.workbooks.definition.tables import Column, Table
from ludosheet.workbooks.questions.account import counted

ODDS = percent_or_one_in("chance", "is_certain", "AND(chance=0,all_pulls<copies)")
WANTED = say("{copies:# copy/copies}{named}", named=when('copy_name=""', "", " ({copy_name})"))


def sheet(question: PityScope, formulas: Formulas) -> Sheet:
    given = inputs.inputs(question, formulas)
    problems = [*inputs.problems(question, given), *formulas.problems(question)]
    price, took = ([given.pop(name)] if name in given else [] for name in ("price", "took"))
    blocks: list[Block] = [
        *given.values(),
        KeyFigure("Your chance", ODDS),
        Note(_sentence(question), "answer", name="answer", lines=5),
        Check(problems, certificates=formulas.certificates),
        Note(F('TRIM(assumption&" "&usual)'), lines=6),
        *([] if question.plan else savings_note(question)),
        _chart(),
        Section("The pulls to be sure", [*price, _needs(question)]),
        *([Section("How lucky were you?", [*took, _luck()])] if question.asks_luck else []),
    ]
    return Sheet("Answer", "Will your pulls be enough?", blocks)


def workings(question: PityScope, formulas: Formulas) -> list[Block]:
    certain = "IF(ISNUMBER(worst_case),all_pulls>=worst_case,FALSE)"
    you = [
        Column("at", "Pulls", WHOLE, formula=F("all_pulls")),
        Column("chance", "Your pulls", CHANCE, formula=F("chance")),
    ]
    pulls, name = inputs.all_pulls(question), F(presets.copy_name("copies"))
    return [
        Figure("Your pulls, with those that savings buy", pulls, name="all_pulls", always=True),
        *formulas.workings(question),
        Figure("Your pulls make it certain", F(certain), name="is_certain"),
        *presets.cost_figures(question, "", question.banner, "banner"),
        *presets.word_figures(question),
        Figure("In words: the last copy", name, name="copy_name", always=True),
        *(_luck_workings() if question.asks_luck else []),
        Note(_assumption(question, formulas), name="assumption"),
        Note(_usual(), name="usual"),
        Table("you", you, rows=1),
        Section("Your curve", [formulas.curve(question)]),
    ]


def savings_note(question: PityScope) -> list[Note]:
    """How the savings became pulls, where they have no cell of their own."""
    cost = question.cost_on(question.plan_banner)
    if question.savings is None or cost is None or question.typed_savings:
        return []
    amount, pulls = question.savings
    where = "the first goal's pulls gained" if question.plan else "your pulls"
    sentence = (
        f"Your {amount:,.15g} {cost.currency} buy {counted(pulls, 'pull')} at "
        f"{round(cost.amount, 2):,.15g} each, and are counted in {where}."
    )
    return [Note(sentence, name="savings_sentence")]


def need(row: int, column: str = "pulls") -> F:
    """A figure of the table of pulls: the levels, then the worst case, then the mean."""
    return F(f"INDEX(needs.{column},{row},1)")


def _sentence(question: PityScope) -> F:
    saved = when("SUM(savings)>0", " ({all_pulls-SUM(pulls):0} from {savings:0} {currency})")
    guarantee = when('guaranteed="yes"', "the guarantee", "no guarantee")
    start = when(
        'OR(has_pity,guaranteed="yes")',
        " That is from {SUM(pity):0} pity, with {guarantee}.",
        when("pity>0", " There is no pity here, so your {pity:0} does not count."),
        guarantee=guarantee,
    )
    return say(
        "With {all_pulls:# pull}{saved} on {where}, your chance of {wanted} is {odds}.{start}"
        "{counter}",
        saved=saved if question.live else '""',
        where=F("banner_label"),
        wanted=WANTED,
        odds=ODDS,
        start=start,
        counter=when('banner_counter=""', "", " {banner_counter}: {SUM(counter):0}."),
    )


def _assumption(question: PityScope, formulas: Formulas) -> F:
    """Says where the counter may not be what the player means."""
    misplaced = say(
        "Pulls already made on this banner go in its counter, “{banner_counter}”{then}.",
        then=formulas.chance_instead("chance_if_counted", "is_certain_if_counted"),
    )
    radiance = say(
        "The radiance counter was taken as 0. A new account's is 1{then}.",
        then=formulas.chance_instead("chance_if_new", "is_certain"),
    )
    promise = (
        "No pulls on this banner were counted toward its spark or promise. They go in its "
        "counter, “{banner_counter}”."
    )
    unsaid = when("AND(counts_pulls,pity>0)", promise)
    unsaid = when("AND(has_radiance,copies>1)", radiance, unsaid)
    is_assumed = 'counter=""' if question.live else str(question.counter_is_assumed).upper()
    return when("AND(pity>0,counts_pulls,NOT(has_pity))", misplaced, when(is_assumed, unsaid))


def _usual() -> F:
    def by_pull(pulls: str) -> F:
        return when(f"ISNUMBER({pulls})", "by pull {pulls:0}", "in {pulls} pulls", pulls=pulls)

    limit = "nobody needs more than {worst_case:0}"
    return say(
        "Half of players get there {half}, nine in ten {most}, and {worst}.",
        half=by_pull(need(1)),
        most=by_pull(need(2)),
        worst=when("ISNUMBER(worst_case)", limit, "no number is certain"),
    )


def _chart() -> Chart:
    return chance_curves(
        "Your chance, pull by pull",
        "curve.at",
        [Series("curve.chance"), Series("you.chance", "markers", x="you.at", colour=3)],
        "Pulls from now",
        "Chance",
        size_cm=(9, 7),
    )


def _needs(question: PityScope) -> Table:
    labels = [*(f"{level:.0%} sure" for level in LEVELS), "Worst case", "On average"]
    pulls = [F(f"sure.pulls[{row}]") for row in range(1, len(LEVELS) + 1)]
    short = F('IF(ISNUMBER([pulls]),MAX([pulls]-all_pulls,0),"")')
    columns = [
        Column("level", "To be", values=labels),
        Column("pulls", "Pulls", WHOLE, values=[*pulls, F("worst_case"), F("mean_pulls")]),
        Column("short", "Pulls you lack", WHOLE, formula=short),
        *cost_columns(question, "", question.banner, "[short]"),
    ]
    if question.live or question.price is not None:
        columns.append(money_column("cost", "Cost of all", "[pulls]"))
    return Table("needs", columns)


def _luck() -> Note:
    sentence = say(
        "{wanted} in {took:# pull}, from {SUM(pity):0} pity, is {verdict}: {others}.",
        wanted=WANTED,
        verdict=luck.verdict("luck", "before_took"),
        others=when("took=worst_case", "nobody needs more", luck.against_others("luck")),
    )
    return Note(when("ISNUMBER(luck)", sentence, F("luck_check")), name="luck_sentence", lines=4)


def _luck_workings() -> list[Block]:
    too_many = (
        "It cannot take {took:0} pulls: the worst case is {worst_case:0}. Give the pity, guarantee "
        "and counter from before those pulls."
    )
    how = "Pulled already? Type the pulls that it took, and at the top your pity from before."
    reason = when("by_took=0", "{copies:# copy/copies} cannot come in {took:# pull}.")
    reason = when('luck_refusal<>""', F("luck_refusal"), reason)
    reason = when("IF(ISNUMBER(worst_case),took>worst_case,FALSE)", too_many, reason)
    reason = when('took=""', how, reason)
    slower = when(f'{reason}=""', F("after_took"))
    reason = when("ISNUMBER(luck)", "The pulls that it took are possible.", reason)
    return [
        Figure("Players who need more than it took", slower, CHANCE, name="luck"),
        Note(reason, "muted", name="luck_check"),
    ]
