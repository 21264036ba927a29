"""The report, and both templates in real Calc."""

import json
import math
import random
from pathlib import Path

import pytest

from ludosheet import deck_prob
from tests.support.calc import recalculated
from tests.support.portable import refilled, ten_digits
from tests.support.workbooks import stored_values, template_fixture

template = template_fixture("deck")
portable = template_fixture("deck", portable=True)

LIST = "Lands\n20 Forest\n4 Hall #ramp\n\nSpells\n4 Elf #ramp\n4 Wurm\n28 Bear\n"
DECK = [["land", 20, ""], ["both", 4, "land,ramp"], ["elf", 4, "ramp"], ["rest", 32, ""]]


@pytest.fixture
def report(cli):
    def run(*options, text=LIST):
        Path("deck.txt").write_text(text)
        return cli("report", "deck", "deck.txt", "--force", *options)

    return run


@pytest.mark.parametrize("live", [[], ["--live"]])
def test_the_findings(report, live):
    asked = ["--need", "3 lands, 1-2 ramp", "--keep", "2 to 5 land", "--mulligans", 2, "--turn", 3]
    found = json.loads(report(*asked, "--going", "second", "--card", "elf", "--json", *live).out)
    need, keep = "and(land>=3,ramp={1..2})", ["land={2..5}"] * 2
    assert found["need_in_words"] == "at least 3 Lands and 1 to 2 ramp"
    assert found["chance"] == ten_digits(deck_prob(DECK, need, 10, keep))
    assert found["by_turn"][2] == {
        "turn": 2,
        "first": ten_digits(deck_prob(DECK, need, 8)),
        "second": ten_digits(deck_prob(DECK, need, 9)),
        "first_mulligans": ten_digits(deck_prob(DECK, need, 8, keep)),
        "second_mulligans": ten_digits(deck_prob(DECK, need, 9, keep)),
    }
    decks = ([*DECK[:2], ["elf", n, "ramp"], ["rest", 36 - n, ""]] for n in range(13))
    true = [[n, ten_digits(deck_prob(deck, need, 10, keep))] for n, deck in enumerate(decks)]
    assert found["by_copies"] == true


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--game hearthstone --going second", "opening hand, going second, you see 4 of 60"),
        ("--game dominion --turn 2 --going second", "you see 10 of 60"),
        ("--game commander --turn 1 --hand 6", "you see 7 of 60"),
        ("--turn 99", "you see 60 of 60 cards. The chance of at least 1 Wurm is 100%."),
        ("", "In the opening hand with no mulligan, it is 39.9% going first"),
        ("--turn 33", "is 98.8%"),
        ("--only-with wurm+elf=8 --turn 2", "is 100%. Only games with cards for which"),
    ],
)
def test_the_answer(report, options, words):
    assert words in report("--need", "wurm", *options.split()).out


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("", "--need: it is missing. Say what you need, such as “2 Lands”."),
        ("--need worm", "no card or tag “worm”. The nearest that it has is “Wurm”."),
        ("--need elf --keep land>1", "--keep: at character 1"),
        ("--need elf --only-with elf>4", "Count only games with: no hand passes it"),
        ("--need elf --size 61", "--size: it is 61 cards, and the list has 60."),
        ("--need elf --mulligans 2", "with --keep"),
        ("--need elf --keep elf --game lorcana", "swaps single cards"),
        ("--need each(lands,ramp) --card ramp", "Name one card"),
        ("--need elf --hand 61", "the deck only 60"),
        ("--need elf --only-with elf>4", "no hand passes it"),
    ],
)
def test_a_wrong_question_gets_its_cure(report, options, message):
    done = report(*options.split())
    assert (done.status, message in done.err) == (1, True), done.err


@pytest.mark.parametrize("live", [[], ["--live"]])
@pytest.mark.parametrize(
    ("text", "card", "copies"),
    [
        ("8 Ramp\n4 Hall #ramp\n48 Bear", "ramp", 8),
        ("8 Elf #ramp\n4 Hall #ramp\n48 Bear", "ramp", 12),
        ("8 Elf's Ally #ramp\n4 Hall #ramp\n48 Bear", "elfs_ally", 8),
    ],
)
def test_one_more_copy_is_one_more_than_the_deck_has(report, text, card, copies, live):
    report("--need", "ramp", "--card", card, *live, text=text)
    cells = " ".join(map(str, stored_values("deck-report.xlsx").values()))
    more = 1 - math.comb(60 - 13, 7) / math.comb(60, 7)
    assert f"The deck has {copies} of " in cells and f"one more, the chance is {more:.1%}" in cells


@pytest.mark.parametrize(
    ("need", "is_noted"),
    [("2-4 lands, 1 ramp", True), ("exactly 3 lands, 1 ramp", True), ("0+ lands, 1 ramp", False)],
)
def test_a_card_that_counts_for_two_needs_is_noted(report, need, is_noted):
    assert ("4 cards count as both" in report("--need", need).out) == is_noted


def test_a_table_of_groups_needs_no_test(report):
    done = report("--size", 60, "--json", text="Group,Copies,Min,Max\nLand,24,2,4\nRamp,8,1,\n")
    deck = [["land", 24], ["ramp", 8], ["rest", 28]]
    assert json.loads(done.out)["chance"] == ten_digits(deck_prob(deck, "and(land={2..4},ramp>0)"))


def test_a_live_report_follows_its_inputs(report):
    report("--need", "elf", "--live", "-o", "live.xlsx")
    stored = stored_values("live.xlsx")
    assert not {at for at, value in stored.items() if str(value).startswith("#")}
    changes = {"need": "each(lands,ramp)", "keep": "lands>2", "turn": 2, "given": "elf<2"}
    again = recalculated("live.xlsx", changes)
    assert again.named("chance") == ten_digits(
        deck_prob(DECK, "each(land,ramp)", 8, "land>2", "elf<2")
    )
    assert "nearest that it has is elf" in recalculated("live.xlsx", {"need": "elk>0"}).named(
        "check"
    )


def _filled(draw):
    """A template's inputs, and the chance that they ask for."""
    size, hand = draw.choice([(12, 5), (40, 5), (60, 7), (99, 7), (1000, 9)])
    rows, deck, tests = [[""] * 4 for _ in range(5)], [], []
    for r in draw.sample(range(5), draw.randint(1, 5)):
        least, most = draw.choice([(1, ""), (1, ""), (0, 2), (1, 3), ("", 1), (2, ""), (0, "")])
        rows[r] = [f"Kind*{r}", draw.randint(0, size // 5), least, most]
        deck.append(rows[r][:2])
        tests.append(f"kind_{r}={{{least or 0}..{99 if most == '' else most}}}")
    turn, going, first = draw.randrange(9), draw.choice(["first", "second"]), draw.randrange(2)
    case = {"size": size, "hand": hand, "turn": turn, "going": going, "groups": rows}
    case |= {"first_draws": first, "mulligans": draw.choice([0, 1, 2, 10])}
    keep = None
    if draw.random() < 0.7:
        name, least, most = deck[-1][0], *draw.choice([(1, 99), (1, 2), (0, 0), (0, 9), (8, 9)])
        case |= {"keep_group": name.upper(), "keep_least": least, "keep_most": most}
        keep = [f"[{name}]={{{least}..{most}}}"] * case["mulligans"] or None
    cards = min(size, hand + (turn and turn - 1 + (going == "second" or first)))
    deck.append(["rest", size - sum(copies for _, copies in deck)])
    return case, deck_prob(deck, f"and(rest>=0,{','.join(tests)})", cards, keep, None, hand)


def test_the_portable_template_equals_the_formula(portable):
    draw = random.Random(0)
    cases, chances = zip(*(_filled(draw) for _ in range(40)), strict=True)
    results = refilled(portable, cases, ["chance"])
    assert results == [{"check": "OK", "chance": ten_digits(chance)} for chance in chances]
    assert sum(0 < chance < 1 for chance in chances) > 20


@pytest.mark.parametrize("seed", [1, 2])
def test_the_template_equals_the_formula(template, seed):
    case, chance = _filled(random.Random(seed))
    book = recalculated(template, case)
    assert (book.named("check"), book.named("chance")) == ("OK", ten_digits(chance))
    copies = [x for (sheet, _), x in book.cells.items() if sheet == "Copies" and type(x) is float]
    assert ten_digits(chance) in copies and not book.errors


def test_a_wrong_entry_says_what_to_do(portable):
    wrong = [
        ({"groups": [["Lands", 24, "2-4", ""]]}, "Group 1: give a whole number"),
        ({"groups": [["Lands", 24, 46057, ""]]}, "Group 1: give a whole number"),
        ({"groups": [["Lands", 24, 3, ""], ["Ramp", "", 1, ""]]}, "Group 2: say how many"),
        ({"groups": [["Lands", 24, 3, 2]]}, "At least is over At most"),
        ({"groups": [["Lands", 24, "", ""]]}, "Say what you need"),
        ({"size": 20}, "the deck only 20"),
        ({"size": "sixty"}, "Cards in the deck: give"),
        ({"going": "last"}, "choose first or second"),
        ({"keep_group": "Land", "keep_least": 2}, "type the name of one group"),
        ({"keep_least": 2}, "give both"),
        ({"size": 99, "turn": 70}, "Give an earlier turn"),
    ]
    results = refilled(portable, [case for case, _ in wrong], ["chance"])
    for result, (_, words) in zip(results, wrong, strict=True):
        assert words in result["check"] and result["chance"] == ""
