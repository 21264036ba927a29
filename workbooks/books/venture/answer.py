"""The first sheet: both answers, and the deck."""

from collections.abc import Sequence
from typing import Any, NamedTuple, get_args

from ludosheet.core.venture.worth import Model
from ludosheet.udfs.functions.venture import MOST_PROVINCES
from ludosheet.workbooks.books.venture.pieces import DECK, NO_BASICS, TREASURE, coins
from ludosheet.workbooks.checks import out_of_range
from ludosheet.workbooks.model import (
    Between,
    Block,
    Chart,
    Check,
    F,
    Input,
    Note,
    OneOf,
    Section,
    Series,
    Sheet,
)
from ludosheet.workbooks.wording import counted


class Question(NamedTuple):
    ventures: int = 4
    golds: int = 0
    silvers: int = 0
    coppers: int = 7
    others: int = 3
    hand: int = 5
    buys: int = 8
    model: Model = "recurrence"
    provinces: int = 4
    priority: str | None = None


SUMMARY = [F("worth"), F("best_mix"), F("published"), F("fastest")]
_EACH = "MAX(ventures,1)"  # with none, the worth of a first one


def sheet(question: Question, more_problems: Sequence[F]) -> Sheet:
    def count(name: str, label: str, least: int, most: int, hint: str = "") -> Input:
        valid = Between(least, most, whole=True)
        return Input(name, label, getattr(question, name), valid=valid, hint=hint)

    counts = [
        count("ventures", "Ventures", 0, 100),
        count("golds", "Golds", 0, 100),
        count("silvers", "Silvers", 0, 100),
        count("coppers", "Coppers", 0, 100),
        count("others", "Other cards", 0, 100, "Estates, Provinces and all that is not treasure."),
        count("hand", "Cards in a hand", 1, 20),
        count("buys", "Buys to split", 1, 100, "Golds and Ventures, in place of those above."),
        count("provinces", "Provinces to reach", 1, MOST_PROVINCES, "For the sheet Turns."),
    ]
    inputs = [
        *counts,
        Input(
            "model",
            "Model of the heat maps",
            question.model,
            valid=OneOf(get_args(Model)),
            hint="The published estimate is “recurrence”.",
        ),
    ]
    problems = [
        *map(out_of_range, counts),
        F(
            'IF(OR(model="recurrence",model="exact"),"",'
            '"Model of the heat maps: pick recurrence or exact.")'
        ),
        F(
            "IF(ventures+golds+silvers+coppers=0,"
            '"The deck has no treasure. Add a Copper, Silver, Gold or Venture.","")'
        ),
        *more_problems,
    ]
    chart = Chart(
        "Coins a hand, as Ventures are added to your deck",
        "by_ventures.count",
        [
            Series("by_ventures.real", name="Real rule"),
            Series("by_ventures.guess", "dashed", name="Published estimate", colour=3),
        ],
        x_title="Ventures",
        y_title="Mean coins a hand",
        y_format="0",
        y_range=(0, None),
        size_cm=(18, 7.5),
    )
    blocks: list[Block] = [
        Note(_worth(), "answer", name="worth"),
        Note(_best_mix(), "answer", name="best_mix"),
        Note(_published(), name="published"),
        *inputs,
        Check(problems),
        Section(
            None,
            [chart],
            unless=F(f'IF({NO_BASICS},"The chart needs a Copper, Silver or Gold.","")'),
        ),
    ]
    return Sheet("Answer", "What are Ventures worth?", blocks)


def findings(question: Question) -> dict[str, Any]:
    def by_model(function: str, ventures: str) -> dict[str, F] | None:
        if question.coppers + question.silvers + question.golds == 0:
            return None
        return {model: F(_by_model(function, model, ventures)) for model in get_args(Model)}

    deck = "ventures", "golds", "silvers", "coppers", "others", "hand"
    return {
        "deck": {name: F(name) for name in deck},
        "venture_value": by_model("VALUE", _EACH),
        "mean_treasure": by_model("MEAN", "ventures"),
        "mean_coins": F("mean_coins"),
        "chance_of_8_coins": F("province_chance"),
    }


def _worth() -> F:
    each = coins(_by_model("VALUE", "exact", _EACH))
    without = coins(f"VENTURE_COINS(0,golds,{DECK})")
    hand = f'" a hand makes "&{coins("mean_coins")}&" coins"'
    return F(
        f'IF({NO_BASICS},"With only Ventures for treasure,"&{hand}&".",'
        f'IF(ventures=0,"With no Ventures,"&{hand}&". A first one would be worth "&{each}'
        f'&" coins.",IF(ventures=1,"Your Venture is","Your "&ventures&" Ventures are each")'
        f'&" worth "&{each}&" coins, and"&{hand}&", against "&{without}&" with none."))'
    )


def _best_mix() -> F:
    golds, ventures, score = (f'INDEX(VENTURE_BEST(buys,"mean",{DECK}),1,{k})' for k in (1, 2, 3))
    return F(
        f'"The best split of "&{counted("buys", "buy")}&" is "&{counted(golds, "Gold")}&" and "'
        f'&{counted(ventures, "Venture")}&", for "&{coins(score)}&" coins a hand."'
    )


def _published() -> F:
    value = coins(_by_model("VALUE", "recurrence", _EACH))
    guess, real = (coins(_by_model("MEAN", model)) for model in get_args(Model))
    return F(
        f'IF({NO_BASICS},"","The published estimate puts "&IF(ventures>1,"the last","the")'
        f'&" Venture at "&{value}&" coins and the mean treasure at "&{guess}&", where the real '
        f'rule gives "&{real}&". Both take it that a Venture has the rest of the deck to dig in.")'
    )


def _by_model(function: str, model: Model, ventures: str = "ventures") -> str:
    return f'VENTURE_{function}({ventures},golds,{TREASURE},"{model}")'
