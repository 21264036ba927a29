"""The exact curve beside the popular shortcuts and simulated players, for one copy from no pity."""

from ludosheet.workbooks.books.pity.pieces import CHANCE, PityScope, pulls_column
from ludosheet.workbooks.definition.charts import Chart, Series, chance_curves
from ludosheet.workbooks.definition.formats import WHOLE
from ludosheet.workbooks.definition.formulas import F
from ludosheet.workbooks.definition.model import Block, Figure, Note, Section, Sheet
from ludosheet.workbooks.definition.sentences import say
from ludosheet.workbooks.definition.tables import Column, Table

_POINTS, _DOTS = 91, 19
_DIFFERENCE = "+0.00%;-0.00%;0%"
_CROWD, _GROUP, _GROUPS = 10_000, 100, 10


def sheet(question: PityScope) -> Sheet:
    def worst_miss(key: str) -> str:
        return f"100*MAX(MAX(compared.{key}_off),-MIN(compared.{key}_off))"

    sentence = say(
        "For one copy from no pity, the base rate is off by up to about {base:0} points in 100, "
        "and the average rate by about {average:0}.",
        base=worst_miss("base"),
        average=worst_miss("average"),
    )
    against_shortcuts = [
        Series("compared.exact", colour=0),
        Series("compared.base", "dashed", colour=1),
        Series("compared.average", "dashed", colour=2),
        Series("compared.piecewise", "dashed", colour=3),
        Series("crowd.share", "markers", x="crowd.at", colour=5),
    ]
    groups = [Series(f"compared.group_{n}", "thin", colour=1) for n in range(1, _GROUPS + 1)]
    blocks: list[Block] = [
        Note(sentence, "answer"),
        _chart("The exact chance, three shortcuts and 10,000 players", against_shortcuts),
        Note(
            "Base rate: as if there were no pity. Average rate: as if every pull had the long-run "
            "rate that the game prints. Piecewise: the base rate, with a jump at hard pity and "
            "certainty at twice that. The simulated players should lie on the exact line.",
            "muted",
        ),
        _chart(
            "Ten groups of 100 players (thin) and the exact chance (thick)",
            [*groups, Series("compared.exact", colour=0)],
            legend=False,
        ),
        Note("A hundred players' reports can be ten points off by chance alone.", "muted"),
    ]
    section = _if_affordable(question, blocks)
    return Sheet("Shortcuts", "How wrong are the shortcuts?", [section], hidden=question.live)


def workings(question: PityScope) -> Section:
    def chance(key: str, header: str | F, formula: str) -> Column:
        return Column(key, header, CHANCE, formula=F(formula), lifted=question.lifts)

    def shortcut(method: str) -> F:
        return question.call("PITY_APPROX", "[at]", method)

    def simulated(players: int, seed: int) -> F:
        return question.call("PITY_SIMULATE", "[at]", players, seed)

    has_pieces = question.why("PITY_APPROX", 1, '"piecewise"') + '=""'
    almost_all = question.call("PITY_PULLS", 0.99)
    last = F(
        f'IF({question.why("PITY_PULLS", 1)}="",'
        f"MIN({question.call('PITY_PULLS', 1)},2*{almost_all}),{almost_all})"
    )
    columns = [
        pulls_column("last_compared", _POINTS),
        chance("exact", "Exact", question.call("PITY_PROB", "[at]")),
        chance("base", "Base rate", shortcut('"base"')),
        chance("average", "Average rate", shortcut('"average"')),
        chance(
            "piecewise",
            F('IF(piecewise_method="base","Piecewise (as base here)","Piecewise")'),
            shortcut("piecewise_method"),
        ),
        Column("base_off", "Base rate less exact", _DIFFERENCE, formula=F("[base]-[exact]")),
        Column("average_off", "Average less exact", _DIFFERENCE, formula=F("[average]-[exact]")),
        *(
            Column(
                f"group_{n}",
                f"Group {n}",
                "0%",
                formula=simulated(_GROUP, 100 + n),
                lifted=question.lifts,
            )
            for n in range(1, _GROUPS + 1)
        ),
    ]
    crowd = [
        pulls_column("last_compared", _DOTS),
        chance("share", f"{_CROWD:,} players", simulated(_CROWD, 0)),
    ]
    method = F(f'IF({has_pieces},"piecewise","base")')
    blocks: list[Block] = [
        Figure("Last pull", last, WHOLE, name="last_compared"),
        Figure("Third shortcut", method, name="piecewise_method"),
        Table("compared", columns, rows=_POINTS),
        Table("crowd", crowd, rows=_DOTS),
    ]
    return _if_affordable(question, blocks)


def _chart(title: str, series: list[Series], legend: bool = True) -> Chart:
    return chance_curves(
        title, "compared.at", series, "Pulls", "Share with a copy", legend=legend, size_cm=(18, 8.2)
    )


def _if_affordable(question: PityScope, blocks: list[Block]) -> Section:
    exact = question.why("PITY_PULLS", 0.99)
    reach = f"2*{question.call('PITY_PULLS', 0.99)}"
    simulated = question.why("PITY_SIMULATE", reach, _CROWD, 0)
    reason = "This banner takes too many pulls to simulate its players."
    unless = F(f'IF({exact}<>"","{reason}",IF({simulated}<>"","{reason}",""))')
    return Section(None, blocks, unless=unless)
