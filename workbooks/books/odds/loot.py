"""The loot table: runs and cost for one item and for the set."""

from collections.abc import Sequence
from typing import Any

from ludosheet.udfs.functions.odds import MAX_ITEMS
from ludosheet.workbooks.books.odds import rates
from ludosheet.workbooks.books.odds.formulas import LOOT_ROWS, Formulas
from ludosheet.workbooks.books.odds.rates import SHOWN_RATE, TYPED_RATE
from ludosheet.workbooks.definition.checks import cells_outside, holds_a_date
from ludosheet.workbooks.definition.formats import NUMBER, ONE_IN, WHOLE, Between
from ludosheet.workbooks.definition.formulas import F
from ludosheet.workbooks.definition.model import Beside, Block, KeyFigure, Note, Section, Sheet
from ludosheet.workbooks.definition.sentences import say, when
from ludosheet.workbooks.definition.tables import Area, Column, InputGrid, Table
from ludosheet.workbooks.questions.odds import MIN_RATE, Drop

_HEADER = ["Item or loot table", "Rate", "Items in it", "Cost a run"]
_SLOWEST = "MATCH(MAX(runs.set),runs.set,0)"
_MAX_PRINTED = 10
_NAME, _RATE, _ITEMS, _COST = (f"INDEX(loot.{field},[#])" for field in Drop._fields)

_WRONG = 'MATCH("?*",notes.problem,0)'
PROBLEMS = [
    when(
        f"ISNA({_WRONG})",
        "",
        "Loot, row {n}: {why}",
        n=_WRONG,
        why=f"INDEX(notes.problem,{_WRONG})",
    ),
    when(
        f"{cells_outside('typed_loot')}>0",
        "Loot: something is typed outside the yellow cells. Move it in, or run “ludosheet "
        "report odds FILE” on a longer list.",
    ),
    holds_a_date("loot.items", "Loot, items"),
]


def sheet(drops: Sequence[Drop], live: bool, formulas: Formulas) -> Sheet:
    how = (
        "A row of several items drops one of them at its rate, and all are equally likely. “One "
        "item” means a particular one."
    )
    notes = [
        Note(_answer(), "answer", name="loot_answer"),
        Note(_together(formulas), name="together"),
    ]
    runs = _runs(formulas)
    if live:
        rows = max(len(drops), LOOT_ROWS)
        parts = Beside([_typed_grid(drops, rows), Table("runs", runs, rows=rows), _notes(rows)])
        how = f"Type each rate as you like, {rates.HOW_TO_TYPE}. {how}"
        return Sheet("Loot", "Runs for each drop", [*notes, Note(how, "muted"), parts])
    name = Column("name", "Drop", formula=F(f'{_NAME}&""'))
    blocks: list[Block] = [
        KeyFigure(_key_label(), say("{MAX(runs.set):# run}")),
        *notes,
        Table("runs", [name, *runs], rows=len(drops)),
        Note(how, "muted"),
        Section("Your list", [InputGrid("loot", drops, header=_HEADER, areas=_areas(SHOWN_RATE))]),
    ]
    return Sheet("Loot", "Runs for each drop", blocks)


def workings(drops: Sequence[Drop]) -> list[Block]:
    """A live workbook's table, with its rates as numbers."""

    def copied(key: str, header: str) -> Column:
        cell = f"INDEX(typed_loot.{key},[#])"
        return Column(key, header, formula=F(f'IFERROR(IF({cell}="","",{cell}),"?")'))

    columns = list(map(copied, Drop._fields, _HEADER))
    columns[1] = Column("rate", "Rate", SHOWN_RATE, formula=F("read_loot.rate[[#]]"))
    rows = max(len(drops), LOOT_ROWS)
    return [
        Table("loot", columns, rows=rows, always=True, was_input=True),
        rates.reading("read_loot", rows, "INDEX(typed_loot.rate,[#])"),
    ]


def summary(count: int) -> list[F]:
    lines = [F("loot_answer")]
    for row in range(1, min(count, _MAX_PRINTED) + 1) if count > 1 else ():
        one, whole_set, name = (
            f"INDEX({of},{row})" for of in ("runs.one", "runs.set", "loot.name")
        )
        more = when(
            f"INDEX(loot.items,{row})>1", " for one item, {n:# run} for the set", n=whole_set
        )
        lines.append(say("  {name}: {one:# run}{more}", name=name, one=one, more=more))
    return [*lines, F("together")]


def findings(drops: Sequence[Drop]) -> dict[str, Any]:
    columns = {
        "name": "loot.name",
        "table_rate": "loot.rate",
        "items": "loot.items",
        "item_rate": "runs.each",
        "runs_for_item": "runs.one",
        "runs_for_set": "runs.set",
    }
    costs = {"cost_for_item": "runs.one_cost", "cost_for_set": "runs.set_cost"}

    def row(number: int, drop: Drop) -> dict[str, F | None]:
        found = {key: F(f"INDEX({of},{number})") for key, of in (columns | costs).items()}
        return found | dict.fromkeys(costs if drop.cost is None else ())

    return {"loot": [row(number, drop) for number, drop in enumerate(drops, start=1)]}


def _typed_grid(drops: Sequence[Drop], rows: int) -> InputGrid:
    typed = [
        [name, rates.as_typed(rate), items if items > 1 else None, cost]
        for name, rate, items, cost in drops
    ]
    room = (rows, len(_HEADER))
    return InputGrid("typed_loot", typed, room=room, header=_HEADER, areas=_areas(TYPED_RATE))


def _areas(rate_format: str) -> dict[str, Area]:
    return {
        "name": Area(columns=slice(0, 1), width=20),
        "rate": Area(columns=slice(1, 2), format=rate_format),
        "items": Area(columns=slice(2, 3), valid=Between(1, MAX_ITEMS, whole=True)),
        "cost": Area(columns=slice(3, 4), valid=Between(0, 1e15)),
    }


def _runs(formulas: Formulas) -> list[Column]:
    def column(key: str, header: str, format: str, formula: str, needs: str = _RATE) -> Column:
        shown = F(f'IF(ISNUMBER({needs}),{formula},"")')
        return Column(key, header, format, formula=shown, lifted=key == "one")

    return [
        column("one", "Runs for one item", WHOLE, formulas.rolls_for_one("[each]", "target")),
        column("set", "Runs for the set", WHOLE, formulas.set_runs),
        column("each", "Rate of one item", SHOWN_RATE, f"{_RATE}/MAX(1,N({_ITEMS}))"),
        column("odds", "That is", ONE_IN, "1/[each]"),
        column("one_cost", "Cost of one item", NUMBER, f"[one]*{_COST}", needs=_COST),
        column("set_cost", "Cost of the set", NUMBER, f"[set]*{_COST}", needs=_COST),
    ]


def _notes(rows: int) -> Table:
    """What is wrong with each row. A report's file has been checked as it was read."""

    def wrong(cell: str, bounds: str, if_blank: str) -> str:
        return f'IF(ISNUMBER({cell}),NOT(AND({bounds})),IF({cell}="",{if_blank},TRUE))'

    name, rate, items, cost = (f"loot.{field}[[#]]" for field in Drop._fields)
    bad_rate = wrong(rate, f"{rate}>={MIN_RATE:G},{rate}<=1", f'{name}&{items}&{cost}<>""')
    bad_items = wrong(items, f"{items}>=1,{items}<={MAX_ITEMS},{items}=INT({items})", "FALSE")
    bad_cost = wrong(cost, f"{cost}>=0", "FALSE")
    problem = F(
        f'IF(ISERROR({name}&{rate}&{items}&{cost}),"clear the error.",'
        f'IF({bad_rate},"give a rate such as 5% or 1/20.",'
        f'IF({bad_items},"give 1 to {MAX_ITEMS:,} items.",'
        f'IF({bad_cost},"give a cost of 0 or more.",""))))'
    )
    header = when(f"ISNA({_WRONG})", "", "To fix")
    column = Column("problem", header, formula=problem, mark=F("TRUE"), width=24)
    return Table("notes", [column], rows=rows, always=True)


def _key_label() -> F:
    which = when("COUNT(runs.set)>1", " of the slowest row")
    return say("To be {target:typed} sure{which}", which=which)


def _answer() -> F:
    typed, items = F(f"INDEX(loot.name,{_SLOWEST})"), f"N(INDEX(loot.items,{_SLOWEST}))"
    name = when(f'{typed}=""', "row {row}", "“{typed}”", row=_SLOWEST, typed=typed)
    goal = when(
        f"{items}>1",
        "all {items:0} items of {name}, or {one:0} for a particular one",
        "{name}",
        items=items,
        name=name,
        one=f"INDEX(runs.one,{_SLOWEST})",
    )
    return when(
        "COUNT(runs.set)=0",
        "Type a drop's rate below.",
        "It takes {MAX(runs.set):# run} for a {target:typed} chance of {goal}.{alone}",
        goal=goal,
        alone=when(
            "COUNT(runs.set)>1", " That is for the slowest row alone, not for the whole list."
        ),
    )


def _together(formulas: Formulas) -> str | F:
    return formulas.together and when(
        "AND(COUNT(runs.each)>1,SUM(loot.rate)<=1+1E-13)",
        "If each run gives at most one of these drops, it takes {runs:# run} for a {target:typed} "
        "chance of {goal}.",
        runs=formulas.together,
        goal=when("MAX(loot.items)>1", "a particular item from every row", "the whole list"),
    )
