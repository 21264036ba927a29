"""The runs for a set of equally likely items, by inclusion and exclusion.

Were the items independent, the set would come a little sooner. The search starts there, where the
terms already fall fast, so that they cancel little and a few dozen are enough.
"""

from collections.abc import Callable

from ludosheet.workbooks.books.odds.formulas import LOOT_ROWS
from ludosheet.workbooks.books.odds.portable import single
from ludosheet.workbooks.books.odds.rates import SHOWN_RATE, complement, log_miss
from ludosheet.workbooks.definition.formats import NUMBER, WHOLE
from ludosheet.workbooks.definition.formulas import Content, F
from ludosheet.workbooks.definition.model import Block, Note, Section, Sheet
from ludosheet.workbooks.definition.sentences import when
from ludosheet.workbooks.definition.tables import Column, Grid, Table

MIN_TARGET = 0.01
_ROWS, _TERMS = range(1, LOOT_ROWS + 1), range(1, 41)
_HALVINGS, _MARGIN = 6, 4
_LOG_TARGET = f"IF(target>0.5,{log_miss(complement('target'))},LN(target))"

LIMITS = [
    when(
        f"AND(target<{MIN_TARGET},MAX(loot.items)>1)",
        f"For the sets on the sheet Loot, this file needs a target of {MIN_TARGET:.0%} or more. "
        f"Clear them. {single.SIBLING}",
    )
]
CERTIFICATE = when(
    'COUNTIF(sets.proved,"no")>0',
    f"Loot: a rate is too small for this file to be sure of the runs for its set. {single.SIBLING}",
)


def sheets() -> list[Sheet]:
    def grid(name: str, title: str, cell: Callable[[int, int], str], format: str) -> Section:
        def shown(row: int, k: int) -> Content:
            return _in_use(cell(row, k), f"sets.each[{row}]")

        return Section(
            title, [Grid(name, _ROWS, _TERMS, shown, corner="Row", header="k = {}", format=format)]
        )

    rule = (
        "With m items, each at a rate r, the chance that n runs miss any is the sum over k of "
        "± C(m, k) × (1 − k × r)ⁿ. The search for n halves its jumps, as on the sheet Copies."
    )
    halvings = Grid(
        "few_runs",
        _ROWS,
        range(_HALVINGS + 1),
        _too_few,
        corner="Row",
        header="Halving {}",
        format=WHOLE,
    )
    blocks: list[Block] = [
        Note(rule),
        _sets(),
        Section("Runs that are too few", [halvings]),
        grid("signed", "± C(m, k)", _signed, NUMBER),
        grid("logs", "ln(1 − k × r)", lambda row, k: log_miss(f"{k}*sets.each[{row}]"), NUMBER),
    ]
    return [Sheet("Sets", "The runs for a set", blocks, workings=True)]


def _in_use(formula: str, rate: str) -> F:
    return F(f'IF(ISNUMBER({rate}),{formula},"")')


def _miss(row: object, runs: str) -> str:
    """Gnumeric would not apply EXP to each cell, and to Calc a power near 0 is an error."""
    log = f"({runs})*logs[{row},:]"
    return f"SUMPRODUCT(signed[{row},:]*({log}>-700)*EXP(1)^({log}*({log}>-700)))"


def _sets() -> Table:
    def column(key: str, header: str, format: str, formula: str) -> Column:
        return Column(key, header, format, formula=_in_use(formula, "loot.rate[[#],1]"))

    one = single.rolls_needed("[each]", "target")
    reached = single.reaches("target", "1-[miss]", "[miss]")
    plausible = "[miss]>=EXP([runs]*logs[[#],1]),[runs]<1E+14"
    proved = f"OR([items]=1,AND({reached},{plausible}))"
    columns = [
        Column("row", "Row of Loot", formula=F("[#]")),
        column("items", "Items", WHOLE, "MAX(1,N(loot.items[[#],1]))"),
        column("each", "Rate of one", SHOWN_RATE, "loot.rate[[#],1]/[items]"),
        column(
            "alone",
            "Chance that each may miss, if independent",
            NUMBER,
            single.chance_of_log(f"{_LOG_TARGET}/[items]"),
        ),
        column("runs", "Runs needed", WHOLE, f"IF([items]=1,{one},few_runs[[#],{_HALVINGS}]+1)"),
        column("miss", "Chance to miss any", "0.0000%", _miss("[#]", "[runs]")),
        column("proved", "Proved", NUMBER, when(proved, "yes", "no")),
    ]
    return Table("sets", columns, rows=LOOT_ROWS)


def _signed(row: int, k: int) -> str:
    items = f"sets.items[{row}]"
    return items if k == 1 else f"-signed[{row},{k - 1}]*({items}-{k - 1})/{k}"


def _too_few(row: int, halving: int) -> Content:
    each = f"sets.each[{row}]"
    if halving == 0:
        independent = f"INT(LN(sets.alone[{row}])/logs[{row},1])-{_MARGIN}"
        return _in_use(f"MAX(sets.items[{row}]-1,{independent})", each)
    before = f"few_runs[{row},{halving - 1}]"
    tried = f"{before}+{2 ** (_HALVINGS - halving)}"
    miss = _miss(row, tried)
    return _in_use(f"IF({single.reaches('target', f'1-{miss}', miss)},{before},{tried})", each)
