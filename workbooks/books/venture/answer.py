"""The first sheet: the deck, what its Ventures are worth, and what to buy."""

from collections.abc import Callable, Sequence
from typing import Any, get_args

from ludosheet.core.venture.worth import Model
from ludosheet.workbooks.books.venture.formulas import ADD_IN, ONE_OR_MORE, DeckCards, Formulas
from ludosheet.workbooks.books.venture.pieces import NO_BASICS, split_in_words
from ludosheet.workbooks.definition.charts import Chart, Series
from ludosheet.workbooks.definition.checks import out_of_range
from ludosheet.workbooks.definition.formats import Between
from ludosheet.workbooks.definition.formulas import F, quoted
from ludosheet.workbooks.definition.model import (
    Block,
    Check,
    Input,
    KeyFigure,
    Note,
    Section,
    Sheet,
)
from ludosheet.workbooks.definition.sentences import say, when
from ludosheet.workbooks.questions.venture import VentureQuestion

SUMMARY = [F("worth"), F("best_mix"), F("published"), F("fastest")]
MAX_PILE, MAX_HAND = 100, 20


def sheet(question: VentureQuestion, more_problems: Sequence[F], formulas: Formulas) -> Sheet:
    def count(name: str, label: str, least: int = 0, most: int = MAX_PILE, hint: str = "") -> Input:
        valid = Between(least, most, whole=True)
        return Input(name, label, getattr(question, name), valid=valid, hint=hint)

    deck = [
        *(count(name, name.title()) for name in ("ventures", "golds", "silvers", "coppers")),
        count("others", "Other cards", hint="Estates, and all else that is not treasure"),
        count("hand", "Cards in a hand", 1, MAX_HAND),
    ]
    buys = count("buys", "Cards to buy", 1)
    problems = [
        *map(out_of_range, [*deck, buys]),
        when(
            "ventures+golds+silvers+coppers=0",
            "The deck has no treasure. Add a Copper, Silver, Gold or Venture.",
        ),
        *more_problems,
        *formulas.limits,
    ]
    chart = Chart(
        "Coins a hand, as Ventures are added",
        "by_ventures.count",
        [Series("by_ventures.real")],
        x_title="Ventures",
        y_title="Mean coins a hand",
        y_format="0",
        legend=False,
        size_cm=(9, 7),
    )
    each = formulas.last_venture(ONE_OR_MORE, '"exact"')
    worth = when("ventures=0", "A first Venture would be worth", "Each Venture is worth")
    blocks: list[Block] = [
        *deck,
        KeyFigure(
            when(NO_BASICS, "A hand makes", worth),
            say("{coins:2} coins", coins=f"IF({NO_BASICS},mean_coins,{each})"),
        ),
        Note(_worth(each, formulas), "answer", name="worth", lines=5),
        Check(problems, certificates=formulas.certificates),
        Section("Golds or Ventures?", [buys, Note(_best_mix(formulas), "answer", name="best_mix")]),
        Section(None, [chart], unless=when(NO_BASICS, "The chart needs a Copper, Silver or Gold.")),
    ]
    return Sheet("Answer", "What are Ventures worth?", blocks)


def findings(question: VentureQuestion) -> dict[str, Any]:
    def by_model(figure: Callable[[DeckCards, str], F], cards: DeckCards) -> dict[str, F] | None:
        if question.coppers + question.silvers + question.golds == 0:
            return None
        return {model: figure(cards, quoted(model)) for model in get_args(Model)}

    deck = "ventures", "golds", "silvers", "coppers", "others", "hand"
    return {
        "deck": {name: F(name) for name in deck},
        "venture_value": by_model(ADD_IN.last_venture, ONE_OR_MORE),
        "mean_treasure": by_model(ADD_IN.mean_treasure, DeckCards()),
        "mean_coins": F("mean_coins"),
        "chance_of_8_coins": F("province_chance"),
    }


def _worth(each: F, formulas: Formulas) -> F:
    pieces = {
        "rest": say(
            "{golds:# Gold}, {silvers:# Silver}, {coppers:# Copper} and {others:# other card}"
        ),
        "makes": say("hand of {hand} makes {mean_coins:2} coins"),
        "each": each,
        "they": when("ventures=1", "Venture is", "{ventures} Ventures are each"),
        "without": formulas.mean_coins(DeckCards("0")),
    }
    some = when(
        "ventures=0",
        "With no Ventures, {rest}, a {makes}. A first one would be worth {each:2} coins.",
        "Beside {rest}, your {they} worth {each:2} coins. A {makes}, against "
        "{without:2} with none.",
        **pieces,
    )
    alone = (
        "With only Ventures for treasure, {ventures} of them beside {others:# other card}, a "
        "{makes}."
    )
    return when(NO_BASICS, alone, some, **pieces)


def _best_mix(formulas: Formulas) -> F:
    golds, score = formulas.best_split("buys", "mean")
    best = (
        "The best split of {buys:# buy} is {split}, for {score:2} coins a hand. They take the "
        "place of your Golds and Ventures."
    )
    return say(best, split=split_in_words(golds, f"(buys-{golds})"), score=score)
