"""What to buy: the best split under each goal, and simulated games."""

from dataclasses import replace
from typing import Any

from ludosheet.core.venture.priority import COSTS
from ludosheet.udfs.functions.venture import MAX_PROVINCES
from ludosheet.workbooks.books.venture.formulas import ADD_IN, Formulas
from ludosheet.workbooks.books.venture.pieces import PROVINCE_COST, split_in_words
from ludosheet.workbooks.definition.charts import Chart, Series
from ludosheet.workbooks.definition.checks import cells_outside, out_of_range
from ludosheet.workbooks.definition.formats import DECIMAL, GENERAL, PERCENT, Between
from ludosheet.workbooks.definition.formulas import F, quoted
from ludosheet.workbooks.definition.model import Beside, Block, Input, Note, Section, Sheet
from ludosheet.workbooks.definition.sentences import say, when
from ludosheet.workbooks.definition.tables import Column, InputGrid, Table
from ludosheet.workbooks.questions.venture import VentureQuestion

# Each goal's title, and its score's header and format.
_GOALS = {
    "mean": ("For the most coins a hand", "Coins a hand", DECIMAL),
    "province": ("For the best chance of a Province", f"Chance of {PROVINCE_COST} coins", PERCENT),
    "recurrence": ("By the published estimate", "Mean treasure", DECIMAL),
}
_GAMES = 30_000  # for a standard error of about a hundredth of a turn
_BIG_MONEY = "Province Gold Silver"
_ORDERS = [
    "Province Gold Venture Silver",
    "Province Gold Venture Silver Copper",
    "Province Venture Gold Silver",
    _BIG_MONEY,
    "Province Silver",
]


def problems(question: VentureQuestion, live: bool) -> list[F]:
    """Those of the sheet Turns."""
    provinces = replace(_provinces(question), label="Sheet Turns, Provinces to reach")
    why = f'LUDO_WHY("VENTURE_TURNS",priority,provinces,{_GAMES})'
    outside = when(
        f"{cells_outside('priority')}>0",
        "Turns: something is typed beside your buying order. Type the whole order in the yellow "
        "cell.",
    )
    order = [F(f'IF(TRIM(priority)="","",{why})')] if live or question.priority else []
    return [out_of_range(provinces), *order, *[outside] * live]


def best_sheet(formulas: Formulas) -> Sheet:
    note = (
        "Each row adds that many Golds and Ventures to your Coppers, Silvers and other cards. The "
        "best split can jump from one row to the next, since Ventures are worth more together. A "
        "tie goes to fewer Golds."
    )
    few, many = (
        split_in_words(f"INDEX(best_mean.golds,{buys})", f"INDEX(best_mean.ventures,{buys})")
        for buys in (5, 10)
    )
    sentence = say("For the most coins, 5 buys go to {few}, and 10 to {many}.", few=few, many=many)
    sections = [_splits(goal, formulas) for goal in formulas.goals]
    return Sheet(
        "Best buys", "Golds or Ventures?", [Note(sentence, "answer"), Note(note), *sections]
    )


def turns_sheet(question: VentureQuestion, live: bool) -> Sheet:
    columns = [
        Column("order", "Buying order", values=_ORDERS, width=38),
        Column("mean", "Mean turns", DECIMAL, formula=_turns("[order]", 1)),
        Column("error", "Standard error", "0.000", formula=_turns("[order]", 2)),
    ]
    sentence = say(
        "Of these buying orders, “{INDEX(orders.order,MATCH(MIN(orders.mean),orders.mean,0))}” is "
        "the fastest to {provinces:# Province}: {MIN(orders.mean):2} turns, against {plain:2} for "
        "Gold and Silver.",
        plain=_turns(quoted(_BIG_MONEY), 1),
    )
    how = (
        f"Each order plays {_GAMES:,} solitaire games from the usual 7 Coppers and 3 Estates, "
        "whatever your deck is, and buys the first card on its list that it can afford."
    )
    chart = Chart(
        "Turns that each buying order takes",
        "orders.order",
        [Series("orders.mean", "bars")],
        x_title="Buying order",
        y_title="Mean turns",
        y_format="0",
    )
    blocks: list[Block] = [
        Note(sentence, "answer", name="fastest"),
        Note(how),
        _provinces(question),
        Table("orders", columns),
        chart,
    ]
    if live or question.priority:
        blocks.append(_own_order(question.priority))
    return Sheet("Turns", "Which buying order is fastest?", blocks)


def findings(priority: str | None) -> dict[str, Any]:
    def split(goal: str) -> dict[str, F]:
        golds, score = ADD_IN.best_split("buys", goal)
        return {"golds": golds, "ventures": F(f"buys-{golds}"), "score": score}

    orders = [*_ORDERS, priority] if priority else _ORDERS
    return {
        "buys": F("buys"),
        "best_split": {goal: split(goal) for goal in _GOALS},
        "provinces": F("provinces"),
        "turns": [
            {
                "priority": order,
                "mean": _turns(quoted(order), 1),
                "standard_error": _turns(quoted(order), 2),
            }
            for order in orders
        ],
    }


def _provinces(question: VentureQuestion) -> Input:
    valid = Between(1, MAX_PROVINCES, whole=True)
    return Input("provinces", "Provinces to reach", question.provinces, valid=valid)


def _splits(key: str, formulas: Formulas) -> Section:
    title, score, format = _GOALS[key]
    golds, scores = zip(
        *(formulas.best_split(str(buys), key) for buys in range(1, 11)), strict=True
    )
    columns = [
        Column("buys", "Buys", formula=F("[#]")),
        Column("golds", "Golds", values=golds),
        Column("ventures", "Ventures", formula=F("[buys]-[golds]")),
        Column("score", score, format, values=scores),
    ]
    chart = Chart(
        "The best split",
        f"best_{key}.buys",
        [
            Series(f"best_{key}.golds", "bars", colour=3),
            Series(f"best_{key}.ventures", "bars", colour=0),
        ],
        x_title="Buys",
        y_title="Cards",
        stacked=True,
        size_cm=(11, 5.8),
        y_format=GENERAL,
    )
    return Section(title, [Beside([Table(f"best_{key}", columns), chart])])


def _own_order(priority: str | None) -> Section:
    own = "Your own order takes {mean:2} turns, with a standard error of {error:3}."
    known = say(own, mean=_turns("priority", 1), error=_turns("priority", 2))
    prompt = f"Type card names, best first, from {', '.join(COSTS)}."
    sentence = when('TRIM(priority)=""', prompt, known)
    grid = InputGrid("priority", [[priority]])
    return Section("Your own buying order", [grid, Note(sentence, name="own_order")])


def _turns(order: str, position: int) -> F:
    return F(f"INDEX(VENTURE_TURNS({order},provinces,{_GAMES}),1,{position})")
