"""Several copies: the binomial tail term by term, and a search for the rolls that reach a target.

A wait for one success is an exponential one, rounded up. So the rolls for c copies lie at most c
above what the gamma law gives, and halving that span finds them.
"""

from ludosheet.workbooks.books.odds.formulas import CURVE_STEPS, LEVELS
from ludosheet.workbooks.books.odds.portable import single
from ludosheet.workbooks.books.odds.rates import complement, log_miss
from ludosheet.workbooks.definition.formats import NUMBER, WHOLE
from ludosheet.workbooks.definition.formulas import Content, F
from ludosheet.workbooks.definition.model import Block, Figure, Note, Section, Sheet
from ludosheet.workbooks.definition.sentences import when
from ludosheet.workbooks.definition.tables import Column, Grid, Table

MAX_COPIES = 100
_HALVINGS, _MARGIN = 7, 14
_TARGETS = range(1, len(LEVELS) + 1)
_CHANCE = "0.0000%"

# Each number of rolls whose chance is wanted, by what it is for.
_TRIES = {
    **{f"Curve, row {n + 1}": f"{n}*curve_step" for n in range(CURVE_STEPS + 1)},
    "Your rolls": "SUM(rolls)",
    **{
        f"Target {t}, halving {h}": f"too_few[{h - 1},{t}]+{2 ** (_HALVINGS - h)}"
        for t in _TARGETS
        for h in range(1, _HALVINGS + 1)
    },
    **{f"Target {t}, needed": f"search.needed[{t}]" for t in _TARGETS},
    **{f"Target {t}, one fewer": f"search.needed[{t}]-1" for t in _TARGETS},
}
_ROW = {purpose: row for row, purpose in enumerate(_TRIES, start=1)}

CURVE = F("tries.chance[[#]]")
YOUR_CHANCE = F(f"tries.chance[{_ROW['Your rolls']}]")
REACHED = F("search.chance[[#]]")
LIMITS = [
    when(f"copies>{MAX_COPIES}", f"This file counts up to {MAX_COPIES} copies. {single.SIBLING}")
]
CERTIFICATE = when(
    f'COUNTIF(search.proved,"yes")<{len(LEVELS)}',
    f"The rate or the target is too extreme for this file to prove its answer. {single.SIBLING}",
)


def thumb(rate: str, rolls: str, copies: str) -> F:
    return F(f"IF({rolls}=0,0,1-POISSON({copies}-1,{rate}*{rolls},TRUE))")


def sheets() -> list[Sheet]:
    how = (
        "The gamma law gives a number of rolls that is just too few. Each halving tries a jump "
        "half as long as the last, and keeps it if the rolls are still too few. The answer is "
        "proved by its own chance, and that of one roll fewer."
    )
    rule = (
        "With p the rate and s = rolls − copies + 1, the chance of too few copies is (1 − p)ˢ "
        "times the sum of the terms C(s + j − 1, j) × pʲ, for j from 0 to copies − 1."
    )
    too_few = Grid(
        "too_few",
        range(_HALVINGS + 1),
        _TARGETS,
        _too_few,
        corner="Halving",
        header="Target {}",
        format=WHOLE,
    )
    terms = Grid(
        "terms",
        range(1, len(_TRIES) + 1),
        range(MAX_COPIES),
        _term,
        corner="Row",
        header="j = {}",
        format=NUMBER,
    )
    step = F(f"ROUNDUP(search.needed[3]/{CURVE_STEPS},0)")
    blocks: list[Block] = [
        Figure("ln(1 − rate)", F(log_miss("rate")), NUMBER, name="log_miss"),
        Figure("Rolls a row of the curve", step, WHOLE, name="curve_step"),
        Section("The rolls for each target", [Note(how), _search(), too_few]),
        Section("The chance of the copies in a number of rolls", [Note(rule), _tries()]),
    ]
    return [
        Sheet("Copies", "The chance of several copies", blocks, workings=True),
        Sheet("Terms", "The terms of each row on the sheet Copies", [terms], workings=True),
    ]


def _reaches(target: int, purpose: str) -> str:
    row = _ROW[f"Target {target}, {purpose}"]
    return single.reaches(f"search.level[{target}]", f"tries.chance[{row}]", f"tries.miss[{row}]")


def _search() -> Table:
    def proved(t: int) -> F:
        return when(f"AND({_reaches(t, 'needed')},NOT({_reaches(t, 'one fewer')}))", "yes", "no")

    def chance(t: int) -> F:
        return F(f"tries.chance[{_ROW[f'Target {t}, needed']}]")

    several = f"CHIINV({complement('[level]')},2*copies)/2"
    mean = F(f"IF(copies=1,-{log_miss('[level]')},{several})")
    columns = [
        Column("level", "Target", _CHANCE, values=LEVELS),
        Column("mean", "Rolls × rate, by the gamma law", NUMBER, formula=mean),
        Column("needed", "Rolls needed", WHOLE, formula=F(f"too_few[{_HALVINGS},[#]]+1")),
        Column("chance", "Chance", _CHANCE, formula=chance),
        Column("proved", "Proved", formula=proved),
    ]
    return Table("search", columns)


def _too_few(halving: int, t: int) -> Content:
    if halving == 0:
        return F(f"MAX(copies-1,INT(-search.mean[{t}]/log_miss)-{_MARGIN})")
    tried = f"tries.rolls[{_ROW[f'Target {t}, halving {halving}']}]"
    return F(f"IF({_reaches(t, f'halving {halving}')},too_few[{halving - 1},{t}],{tried})")


def _tries() -> Table:
    miss = F("IF([spare]<=0,1,IF([spare]*log_miss<-700,0,EXP([spare]*log_miss)*SUM(terms[[#],:])))")
    # 1 − miss would lose a small chance's digits.
    several = "IF([miss]>0.99,BETADIST(rate,copies,[spare]),1-[miss])"
    chance = F(
        f"IF([spare]<=0,0,IF(copies=1,{single.chance_of_log('[rolls]*log_miss')},{several}))"
    )
    columns = [
        Column("row", "Row", formula=F("[#]")),
        Column("purpose", "For", values=list(_TRIES), width=22),
        Column("rolls", "Rolls", WHOLE, values=list(map(F, _TRIES.values()))),
        Column("spare", "s", WHOLE, formula=F("[rolls]-copies+1")),
        Column("miss", "Too few copies", _CHANCE, formula=miss),
        Column("chance", "Enough", _CHANCE, formula=chance),
    ]
    return Table("tries", columns)


def _term(row: int, j: int) -> Content:
    if j == 0:
        return 1
    spare = f"tries.spare[{row}]"
    term = f"terms[{row},{j - 1}]*rate*({spare}+{j - 1})/{j}"
    return F(f'IF(AND({j}<copies,{spare}>0,{spare}*log_miss>=-700),{term},"")')
