"""Naming cards in a test, and what its author is told."""

import random

import pytest

from ludosheet import LudoError, deck_prob, deck_table, roll_explain
from ludosheet.core.decks.cards import Card, Groups
from ludosheet.udfs.runner import Fault

NAMES = ["Sol Ring", "Urza's Saga", "Lim-Dûl's Vault", "Jace, the Mind Sculptor", "d20", "max"]
NAMES += ["1996 World Champion", "7", "+1", "-1", "Strike", "Strike+", "青眼の白龍", "each", "and"]
NAMES += ["Number 39: Utopia", "Fire // Ice", "Ach! Hans, Run!", "_____", "dF", "kh", "น้ำ", "İç"]
NAMES += ["No. 5", "Wait…"]
ODD = [[name, copies] for copies, name in enumerate(NAMES, start=1)]
DECK = [["Island", 20, "land, blue"], ["Steam Vents", 4, "land; #red,Blue"], ["Bolt", 36, "red"]]


def _copies(test):
    return round(deck_prob(ODD, test, 1) * sum(row[1] for row in ODD), 9)


def test_every_card_can_be_named_in_a_test():
    groups = Groups([Card(*row) for row in ODD])
    for slot, (name, copies) in enumerate(ODD):
        for written in (groups.written(slot), f"[{name}]"):
            assert _copies(f"{written}=1") == _copies(f"each({written})") == copies, written
            assert _copies(f"and(2*{written}>1;{written}={{1..2}})") == copies, written


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ("SOL_RING", "Sol Ring"),
        ("Sol Ring", "Sol Ring"),
        ("urza_s_saga", "Urza's Saga"),
        ("urzas_saga", "Urza's Saga"),
        ("Urza’s Saga", "Urza's Saga"),
        ("lim_dul_s_vault", "Lim-Dûl's Vault"),
        ("Jace, the Mind Sculptor", "Jace, the Mind Sculptor"),
        ("1996_world_champion", "1996 World Champion"),
        ("Number 39: Utopia", "Number 39: Utopia"),
        ("ach_hans_run", "Ach! Hans, Run!"),
        ("strike", "Strike"),
        ("strike_", "Strike+"),
    ],
)
def test_a_name_may_be_written_as_people_do(written, name):
    assert _copies(f"and({written}>=1, {written}<2)") == dict(ODD)[name]


def test_a_heading_and_blank_rows_change_nothing():
    rows = [["Card", "Copies", "Tags"], DECK[0], [None, "", None], *DECK[1:], ["", "", ""]]
    assert deck_prob(rows, "m=land+red; and(m>=8,blue>2)") == deck_prob(
        DECK, "and(steam_vents>0,land>2)"
    )


@pytest.mark.parametrize(
    ("arguments", "code", "words"),
    [
        ((DECK, "lands>=1"), "#VALUE!", 'tag "lands". The nearest that it has is land.'),
        ((DECK, "and(lands={2..4};red>0)"), "#VALUE!", "nearest that it has is land."),
        ((DECK, "and(lands=2;red>0;blue>0)"), "#VALUE!", "nearest that it has is land."),
        ((DECK, "each(red,steam)"), "#VALUE!", "nearest that it has is steam_vents."),
        ((DECK, "land>=1 and red>=1"), "#VALUE!", "and(land>=2, ramp>=1)"),
        ((DECK, "land>=1, red>=1"), "#VALUE!", "and(land>=2, ramp>=1)"),
        ((DECK, "land"), "#VALUE!", "say how many, as in land>=1"),
        ((DECK, "land=2-4"), "#VALUE!", "land={2..4}"),
        ((DECK, "2<=land<=4"), "#VALUE!", "one comparison"),
        ((DECK, "land>d6"), "#VALUE!", "no dice"),
        ((DECK, "land>(2)df"), "#VALUE!", "no dice"),
        ((DECK, "2>1"), "#VALUE!", "names no card"),
        ((DECK, "each(2*red)"), "#VALUE!", "no card or tag"),
        ((DECK, "land/red>1"), "#NUM!", "some hands divide by zero"),
        ((DECK, "land>1", 61), "#NUM!", "the deck has 60 cards"),
        ((DECK, "land>1", 5, "land>1"), "#NUM!", "Give 7 or more"),
        ((DECK, "land>1", 7, ["land>1"] * 11), "#NUM!", "keep: it has 11 tests"),
        ((DECK, "land>1", 7, ["land>1", "lnd>1"]), "#VALUE!", "keep: at character 1"),
        ((DECK, "land>1", 7, 2), "#VALUE!", "keep: 2 is no test"),
        ((DECK, "land>1", 7, None, "land>7"), "#N/A", "given: no hand"),
        ((ODD, "7>=1"), "#VALUE!", "Write [7] for the card"),
        ((ODD, "_1>=1"), "#VALUE!", "Write [+1] or [-1]."),
        ((ODD, "each(d20,max,7,strike,each,and,df,kh,sol_ring)"), "#NUM!", "Give 8 at most"),
        (([[24, "land"], [36, "spell"]], "land>1"), "#VALUE!", "the copies come after the name"),
        (([["land", "24x"], ["spell", 36]], "spell>1"), "#VALUE!", "row 1, column 2"),
        (([["land", None], ["spell", 36]], "spell>1"), "#VALUE!", "row 1, column 2"),
        (([*DECK, ["Total", 60, ""]], "land>1"), "#VALUE!", "row 4: it is the total"),
        (([["land", 600], ["spell", 401]], "land>1"), "#NUM!", "1,001 cards"),
    ],
)
def test_an_error_names_the_cause_and_the_cure(arguments, code, words):
    with pytest.raises(LudoError) as raised:
        deck_prob(*arguments)
    assert (raised.value.code, words in str(raised.value)) == (code, True), raised.value


@pytest.mark.parametrize(
    ("card", "other", "words"),
    [
        ("iland", "bolt", "is island"),
        ("bolt", "BOLT", "the same"),
        ("land", "bolt", "Name one row"),
    ],
)
def test_a_table_needs_two_rows(card, other, words):
    with pytest.raises(LudoError, match=words):
        deck_table(DECK, "red>1", card, other)


def test_any_text_gives_a_chance_or_a_clear_error():
    pieces = ["land", "red", "bolt", "[Bolt]", *"(),;=<>+-*/{}[] 0127dkx_.!'", "..", ">=1", "d6"]
    pieces += ["and(", "not(", "each(", "if(", "mod(", "min(", "set(", "x=", "deck(", "kh", "df"]
    draw, answered = random.Random(0), 0
    for _ in range(4000):
        parts = [
            "x=",
            "red",
            "+",
            "1",
            ";",
            "and(",
            "land",
            ">",
            "x",
            ",",
            "each(",
            "red",
            ")",
            ")",
        ]
        for _ in range(draw.randint(1, 2)):
            at = draw.randrange(len(parts))
            parts[at : at + draw.randrange(2)] = [draw.choice(pieces)]
        try:
            assert 0 <= deck_prob(DECK, "".join(parts)) <= 1
            answered += bool(roll_explain("".join(parts), "all", DECK))
        except LudoError as error:
            assert not isinstance(error, Fault), parts
    assert answered > 100


@pytest.mark.parametrize(
    ("test", "words"),
    [
        (
            "or(and(land={2..4},bolt=0),each(red,red,blue))",
            "Draw (2 to 4 land and no Bolt) or (at least 2 red and 1 blue (all different cards)).",
        ),
        ("land>2*bolt", "Draw cards for which land is over (2 times Bolt)."),
        ("and(land>=3,steam_vents>0)", "Draw at least 3 land and more than 0 Steam Vents."),
        (
            "and(red>=1,blue>=1)",
            "Draw at least 1 red and at least 1 blue. Note: 4 cards count as both red and blue. "
            "If each needs a card of its own, write each(red,blue).",
        ),
    ],
)
def test_the_reading_in_words(test, words):
    assert roll_explain(test, "all", DECK) == words
