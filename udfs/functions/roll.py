"""Dice notation."""

from typing import Annotated

from ludosheet.core.decks.cards import Card
from ludosheet.core.notation.language.syntax import Part, Test
from ludosheet.udfs.cells import Table
from ludosheet.udfs.functions.deck_kinds import DeckList
from ludosheet.udfs.kinds import Choice, Number, Probability, Text
from ludosheet.udfs.registry import Family

__all__ = [
    "roll_explain",
    "roll_mean",
    "roll_prob",
    "roll_quantile",
    "roll_sd",
    "roll_table",
    "roll_versus",
]

formula = Family("Dice notation")

Dice = Annotated[
    str, Text('The roll in dice notation, such as "2d6+3", "4d6kh3" or "if(d20>=11,2d6,0)".')
]


@formula
def roll_prob(
    dice: Dice,
    value: Annotated[float, Number("What the total is compared with.")],
    test: Annotated[Test, Choice("The comparison; at least the value if left out.")] = ">=",
) -> float:
    """The chance that a roll's total is at least a value, or passes another test.

    A comparison inside the notation counts dice instead: "10d10>=8" is how many of ten dice show
    8 or more.

    =ROLL_PROB("4d6kh3", 15) → 0.2315
    =ROLL_PROB("2d6", 7, "=") → 0.1667
    =ROLL_PROB("10d10>=8", 3) → 0.6172
    =ROLL_PROB("set(5d6)", 3) → 0.2130
    """
    from ludosheet.core.notation import questions

    return questions.chance(dice, value, test)


@formula
def roll_mean(dice: Dice) -> float:
    """The mean of a roll's total.

    =ROLL_MEAN("2d20kh1") → 13.825
    =ROLL_MEAN("1d6!") → 4.2
    =ROLL_MEAN("a=2d20kh1; if(a=20,4d6+4,if(a+7>=15,2d6+4,0))") → 10.335
    """
    from ludosheet.core.notation import questions

    return questions.mean(dice)


@formula
def roll_sd(dice: Dice) -> float:
    """The standard deviation of a roll's total.

    =ROLL_SD("3d6") → 2.958
    """
    from ludosheet.core.notation import questions

    return questions.deviation(dice)


@formula
def roll_quantile(
    dice: Dice, target: Annotated[float, Probability("The chance of rolling the result or less.")]
) -> float:
    """The lowest total that the roll stays at or under with the target chance.

    0.5 gives the median, 0 the least total and 1 the greatest. Exploding dice and rounds may have
    none.

    =ROLL_QUANTILE("4d6kh3", 0.5) → 12
    =ROLL_QUANTILE("1d6!", 0.99) → 16
    """
    from ludosheet.core.notation import questions

    return questions.quantile(dice, target)


@formula.cached
def roll_table(dice: Dice) -> Table:
    """A table of every possible total: its chance, the chance of at least it, and of at most it.

    Where exploding dice or rounds leave no last total, it stops when less than 1E-12 is left.

    =INDEX(ROLL_TABLE("2d6"), 7, 2) → 0.1667
    """
    from ludosheet.core.notation import questions

    return [("Total", "Chance", "At least", "At most"), *questions.table(dice)]


@formula
def roll_versus(
    dice: Dice, other: Annotated[str, Text("The opposing roll, in dice notation.")]
) -> Table:
    """Three cells across: the chances that a roll beats another, ties with it and loses to it.

    =INDEX(ROLL_VERSUS("2d6", "1d12"), 1, 1) → 0.5000
    """
    from ludosheet.core.notation import questions

    return [questions.versus(dice, other)]


@formula
def roll_explain(
    dice: Dice,
    part: Annotated[Part, Choice("Only the reading or the notes; both if left out.")] = "all",
    deck: Annotated[
        tuple[Card, ...] | None,
        DeckList("A deck, as DECK_PROB takes it. The text is then a test of its cards."),
    ] = None,
) -> str:
    """How the notation was read, in words.

    A note follows where the notation is usually written with another roll in mind, as d66 is.

    =ROLL_EXPLAIN("4d6kh3") → "Roll 4 dice with 6 sides, keep the highest 3, then add them up."
    =ROLL_EXPLAIN("land={2..4}", "all", {"land",24;"spell",36}) → "Draw 2 to 4 land."
    """
    if deck:
        from ludosheet.core.decks.words import explained

        return explained(dice, deck, part)
    from ludosheet.core.notation.language import words

    return words.explained(dice, part)
