"""Where the first sheet gets its figures. These come from the add-in; see also `portable`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ludosheet.udfs.functions.pity_kinds import MAX_COPIES
from ludosheet.udfs.functions.pity_settings import preset_labels
from ludosheet.workbooks.books.pity.pieces import (
    CHANCE,
    GOAL,
    IS_CUSTOM,
    LEVELS,
    POINTS,
    PityScope,
    pulls_column,
)
from ludosheet.workbooks.definition.formats import DECIMAL, WHOLE
from ludosheet.workbooks.definition.formulas import F
from ludosheet.workbooks.definition.model import Block, Figure
from ludosheet.workbooks.definition.sentences import percent, when
from ludosheet.workbooks.definition.tables import Column, Table


@dataclass(frozen=True, kw_only=True)
class Formulas:
    """`problems` are asked once the inputs are in range. `workings` define the names `chance`,
    `mean_pulls`, `worst_case`, `reach`, `sure` and those of luck. `chance_instead` words the chance
    under another counter, given the names of that chance and of its being certain."""

    presets: Sequence[str]
    max_copies: int
    problems: Callable[[PityScope], list[F]]
    certificates: Sequence[F] = ()
    workings: Callable[[PityScope], list[Block]]
    curve: Callable[[PityScope], Table]
    chance_instead: Callable[[str, str], F]


def _problems(question: PityScope) -> list[F]:
    unknown = F(f'IF({IS_CUSTOM},"",LUDO_WHY("PITY_BANNER",banner))')
    return [
        *[unknown] * question.live,
        question.why("PITY_PROB", "all_pulls", GOAL),
        question.why("PITY_PULLS", 0.999, GOAL),
        question.why("PITY_MEAN", GOAL),
    ]


def _workings(question: PityScope) -> list[Block]:
    def if_any(function: str, *arguments: object, otherwise: str = '""') -> F:
        call, why = question.call(function, *arguments), question.why(function, *arguments)
        return F(f'IF({why}="",{call},{otherwise})')

    def has(*settings: str) -> F:
        return F("+".join(f'COUNTIF(in_force.setting,"{each}")' for each in settings) + ">0")

    def with_counter(counter: object, test: str) -> F:
        chance = if_any("PITY_PROB", "all_pulls", 'copies,pity,guaranteed="yes"', counter)
        return F(f'IF(AND(counter=0,{test}),{chance},"")')

    def after_took(formula: str) -> F:
        return F(f'IF(OR(took="",luck_refusal<>""),"",{formula})')

    worst = if_any("PITY_PULLS", 1, GOAL, otherwise='"no limit"')
    reach = F(f"MAX(all_pulls,{question.call('PITY_PULLS', 0.999, GOAL)})")
    sure = question.call("PITY_PULLS", "[level]", GOAL)
    blocks: list[Block] = [
        Figure("Your chance", question.call("PITY_PROB", "all_pulls", GOAL), CHANCE, name="chance"),
        Figure("Mean pulls", question.call("PITY_MEAN", GOAL), DECIMAL, name="mean_pulls"),
        Figure("Worst case", worst, WHOLE, name="worst_case"),
        Figure("Last pull of your curve", reach, WHOLE, name="reach"),
        Figure("The banner has pity", has("hard pity", "soft pity"), name="has_pity"),
        Figure("It has radiance", has("radiance"), name="has_radiance"),
        Figure(
            "It counts pulls", has("spark", "first copy", "featured after"), name="counts_pulls"
        ),
        Figure(
            "Chance with a counter of 1",
            with_counter(1, "has_radiance"),
            CHANCE,
            name="chance_if_new",
        ),
        Figure(
            "Chance with pity as the counter",
            with_counter("pity", "pity>0,counts_pulls,NOT(has_pity)"),
            CHANCE,
            name="chance_if_counted",
        ),
    ]
    certain = if_any(
        "PITY_PULLS", 1, 'copies,pity,guaranteed="yes"', "pity", otherwise="all_pulls+1"
    )
    is_certain = F(f"IF(ISNUMBER(chance_if_counted),{certain}<=all_pulls,FALSE)")
    blocks.append(Figure("That is certain", is_certain, name="is_certain_if_counted"))
    if question.asks_luck:
        refusal = F(f'IF(took="","",IFERROR({question.why("PITY_LUCK", "took", GOAL)},""))')
        by, before, after = (
            after_took(question.call(function, pulls, GOAL))
            for function, pulls in (
                ("PITY_PROB", "took"),
                ("PITY_PROB", "took-1"),
                ("PITY_LUCK", "took"),
            )
        )
        blocks += [
            Figure("Why luck is not known", refusal, name="luck_refusal"),
            Figure("Players who are faster", before, CHANCE, name="before_took"),
            Figure("Players who are no slower", by, CHANCE, name="by_took"),
            Figure("Players who are slower", after, CHANCE, name="after_took"),
        ]
    levels = Column("level", "Sure", "0%", values=LEVELS)
    return [*blocks, Table("sure", [levels, Column("pulls", "Pulls", WHOLE, formula=sure)])]


def _curve(question: PityScope) -> Table:
    formula = question.call("PITY_PROB", "[at]", GOAL)
    chance = Column("chance", "Chance", CHANCE, formula=formula, lifted=question.lifts)
    return Table("curve", [pulls_column("reach", POINTS), chance], rows=POINTS)


def _chance_instead(chance: str, certain: str) -> F:
    shown = percent(chance, certain)
    return when(f"ISNUMBER({chance})", ": then your chance is {shown}", shown=shown)


ADD_IN = Formulas(
    presets=list(preset_labels()),
    max_copies=MAX_COPIES,
    problems=_problems,
    workings=_workings,
    curve=_curve,
    chance_instead=_chance_instead,
)
