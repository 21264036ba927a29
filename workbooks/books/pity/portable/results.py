"""The figures behind the first sheet, under the names that the add-in's workbook has."""

from ludosheet.workbooks.books.pity.answer import ODDS, WANTED
from ludosheet.workbooks.books.pity.copies import BAR, NAME
from ludosheet.workbooks.books.pity.pieces import CHANCE, LEVELS, POINTS, pulls_column
from ludosheet.workbooks.books.pity.portable.arrivals import YOUR_HIT, copies_by, hits_by
from ludosheet.workbooks.books.pity.portable.settings import ELSEWHERE, has, value
from ludosheet.workbooks.books.pity.portable.sizes import (
    MAX_COPIES,
    MAX_PULLS,
    MAX_WAIT,
    NEVER,
    SMALL,
)
from ludosheet.workbooks.definition.formats import DECIMAL, WHOLE
from ludosheet.workbooks.definition.formulas import F
from ludosheet.workbooks.definition.model import Block, Figure, Section
from ludosheet.workbooks.definition.sentences import say, when
from ludosheet.workbooks.definition.tables import Column, Grid, Table

_EVERY, _FIRST = (f"so_far.{column}[0:{MAX_PULLS}]" for column in ("every", "first"))
_ROUNDING = "1E-13"
_TOO_FAR = f"This file follows {MAX_PULLS:,} pulls, and some players need more. {ELSEWHERE}"


def workings() -> list[Block]:
    def after_took(formula: str) -> F:
        return F(f'IF(OR(took="",luck_refusal<>""),"",{formula})')

    def pulls_for(level: object) -> str:
        return f"SUMPRODUCT(--({_EVERY}<{level}-{_ROUNDING}))"

    count = pulls_for("[level]")
    sure = [
        Column("level", "Sure", "0%", values=LEVELS),
        Column(
            "pulls",
            "Pulls",
            WHOLE,
            formula=F(f'IF({count}>{MAX_PULLS},"over {MAX_PULLS:,}",{count})'),
        ),
    ]
    columns = range(YOUR_HIT, 2 * MAX_COPIES + 1)
    at_your_pulls = Grid(
        "now",
        range(1, 2),
        columns,
        lambda _, column: F(f"INDEX(came[0:{MAX_PULLS},{column}],MIN(all_pulls,{MAX_PULLS})+1,1)"),
        corner="Pull",
        header=lambda column: f"Column {column - YOUR_HIT + 1}",
        label=lambda _: F(f"MIN(all_pulls,{MAX_PULLS})"),
        format=SMALL,
    )
    left_out = F(f"1-so_far.every[{MAX_PULLS}]")
    refusal = when(f"AND(SUM(took)>{MAX_PULLS},NOT(is_whole))", _TOO_FAR)
    return [
        Figure(f"Still waiting after {MAX_PULLS:,} pulls", left_out, CHANCE, name="left_out"),
        Figure("That is nobody", F(f"left_out<{_ROUNDING}"), name="is_whole"),
        Figure(
            "Your chance",
            F(f'IF(OR(all_pulls<={MAX_PULLS},is_whole),{_by("all_pulls")},"")'),
            CHANCE,
            name="chance",
        ),
        *_means(),
        *_worst_case(),
        Figure(
            "Last pull of your curve",
            F(f"MIN(MAX(all_pulls,{pulls_for(0.999)}),{MAX_PULLS})"),
            WHOLE,
            name="reach",
        ),
        Figure("Why luck is not known", refusal, name="luck_refusal"),
        Figure("Players who are faster", after_took(_by("took-1")), CHANCE, name="before_took"),
        Figure("Players who are no slower", after_took(_by("took")), CHANCE, name="by_took"),
        Figure("Players who are slower", after_took("1-by_took"), CHANCE, name="after_took"),
        Table("sure", sure),
        Section("The row of Arrivals for your pulls", [at_your_pulls]),
    ]


def curve() -> Table:
    chance = Column("chance", "Chance", CHANCE, formula=F(_by("[at]")))
    return Table("curve", [pulls_column("reach", POINTS), chance], rows=POINTS)


def at_least() -> Table:
    def chance(copies: int) -> F:
        radiant = hits_by(f"needed[{copies},{{}}]", lambda start, end: f"now[1,{start}:{end}]")
        first = f"INDEX({_FIRST},all_pulls+1,1)"
        plain = copies_by(str(copies), "all_pulls", first, f"now[1,1:{2 * MAX_COPIES}]")
        known = f"MIN(IF(has_radiance,{radiant},{plain}),1)"
        return F(
            f'IF({copies}=copies,chance,IF(all_pulls>{MAX_PULLS},IF({copies}<copies,chance,""),{known}))'
        )

    mark = F("[count]=copies")
    columns = [
        Column("count", "Copies", WHOLE, values=range(1, MAX_COPIES + 1), mark=mark),
        Column("chance", "At least", CHANCE, formula=chance, mark=mark),
        NAME,
    ]
    return Table("held", columns)


def bars() -> Table:
    count = Column("count", "Copies", WHOLE, formula=F("[#]"))
    chance = Column("chance", "At least", CHANCE, formula=F("N(held.chance[[#]])"))
    return Table("bars", [count, chance, BAR], rows=MAX_COPIES)


def copies_sentence() -> F:
    more = when(
        f"AND(copies<{MAX_COPIES},all_pulls<={MAX_PULLS})",
        ", and of more than that {more:chance}",
        more="INDEX(held.chance,copies+1,1)",
    )
    return say(
        "With {all_pulls:# pull}, your chance of {wanted} is {odds}{more}.",
        wanted=WANTED,
        odds=ODDS,
        more=more,
    )


def certificates() -> list[F]:
    most = f"IF(hits.later[3]>0,{MAX_WAIT // 2},{MAX_WAIT})"
    sums = ["SUM(hits.yours)", "SUM(hits.later)", "IF(has_pity,SUM(wait.ends),1)"]
    sums += ["IF(has_radiance,SUM(yours[1,:]),1)"]
    sums += ["IF(AND(is_whole,ISNUMBER(mean_by_rules)),mean_by_curve/N(mean_by_rules),1)"]
    errors = ",".join(f"ABS({each}-1)" for each in sums)
    return [
        when(
            f"AND(has_pity,longest>{most})",
            "This banner's pity is not certain by pull {most:0}, and does not fit here. "
            + ELSEWHERE,
            most=most,
        ),
        when(
            f"MAX({errors})>1E-9",
            "The chances do not add up, so a formula was changed. Take a new copy of this file.",
        ),
        when('chance=""', f"Pulls: {_TOO_FAR[0].lower()}{_TOO_FAR[1:]}"),
    ]


def _by(pulls: str) -> str:
    return f"INDEX({_EVERY},MIN({pulls},{MAX_PULLS})+1,1)"


def _means() -> list[Block]:
    def pulls_for(hits: str) -> str:
        return f"your_mean_wait+({hits}-1)*mean_wait"

    promised = f'IF(1-so_far.first[{MAX_PULLS}]<{_ROUNDING},SUMPRODUCT(1-{_FIRST}),"")'
    first = F(f"IF(MIN(forced,due)<{NEVER // 2},{promised},{pulls_for('first_hits')})")
    plain = 'IF(ISNUMBER(mean_first),mean_first+(copies-1)*later_hits*mean_wait,"")'
    by_rules = F(f'IF({has("spark")},"",IF(has_radiance,{pulls_for("SUM(yours[2,:])")},{plain}))')
    mean = F('IF(ISNUMBER(mean_by_rules),mean_by_rules,IF(is_whole,mean_by_curve,"not known"))')
    return [
        Figure("Mean pulls for a first copy from hits", first, DECIMAL, name="mean_first"),
        Figure("Mean pulls by the rules, if no spark", by_rules, DECIMAL, name="mean_by_rules"),
        Figure(
            "Mean pulls by the curve", F(f"SUMPRODUCT(1-{_EVERY})"), DECIMAL, name="mean_by_curve"
        ),
        Figure("Mean pulls", mean, DECIMAL, name="mean_pulls"),
    ]


def _worst_case() -> list[Block]:
    """From the rules, and never from a chance that rounds to 1."""

    def pulls_for(hits: str) -> str:
        return f"your_longest+({hits}-1)*longest"

    spark = value("spark")
    first = F(f"MIN(forced,IF(due=0,your_longest,due+longest),{pulls_for('most_first_hits')})")
    plain = "worst_first+(copies-[sparks]-1)*most_later_hits*longest"
    by_hits = f"IF([sparks]>=copies,0,IF(has_radiance,{pulls_for('MAX(yours[3,:])')},{plain}))"
    pulls = F(f"MIN(MAX({by_hits},[sparks]*{spark}-MOD(counter,{spark})),{NEVER})")
    routes = [
        Column("sparks", "Copies from sparks", WHOLE, values=range(MAX_COPIES + 1)),
        Column("pulls", "Pulls that make it certain", WHOLE, formula=pulls),
    ]
    return [
        Figure("Most pulls for a first copy from hits", first, WHOLE, name="worst_first"),
        Table("routes", routes),
        Figure("The fewest of those", F("MIN(routes.pulls)"), WHOLE, name="worst"),
        Figure(
            "Worst case", F(f'IF(worst<{NEVER // 2},worst,"no limit")'), WHOLE, name="worst_case"
        ),
    ]
