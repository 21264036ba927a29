"""The template and a live report, recalculated in real Calc."""

import random
from pathlib import Path

import pytest

import ludosheet
from tests.support.calc import recalculated
from tests.support.paths import ROOT
from tests.support.workbooks import place_of, template_fixture

EXAMPLES = ROOT / "examples"


template = template_fixture("dice")


def in_rows(rolls):
    return [rolls[start : start + 10] for start in range(0, len(rolls), 10)]


def words(book):
    return " ".join(book.text.split())


@pytest.mark.parametrize(("faces", "count"), [(2, 10), (100, 5000)])
def test_any_die_can_be_typed_in(template, faces, count):
    rolls = random.Random(faces).choices(range(1, faces + 1), k=count)
    book = recalculated(template, {"faces": faces, "rolls": in_rows(rolls)})
    assert not book.errors
    assert ludosheet.dice_verdict(rolls, faces) in words(book)
    assert book.named("pearson_p") == pytest.approx(ludosheet.chisq_dice(rolls, faces))
    assert book.named("independence_p") == ludosheet.dice_serial(rolls, faces)
    assert book.named("anytime_p") == pytest.approx(ludosheet.dice_anytime(rolls, faces))
    slots = place_of(template, "Counts", "Number", 20, 3).partition("!")[2]
    top = int(slots.partition(":")[0][1:])
    charted = [[book.cells.get(("Counts", f"{c}{top + row}")) for c in "BC"] for row in range(20)]
    charted = {int(face): count for face, count in charted if face}
    assert charted == {face: rolls.count(face) for face in charted}
    counts = sorted(rolls.count(face + 1) for face in range(faces))
    assert sorted(charted.values()) == (counts if faces <= 20 else counts[:10] + counts[-10:])


def test_a_tally_can_be_typed_in(template):
    book = recalculated(template, {"rolls": None, "counts": [[6, 30], [1, 10], [2, 4], [2, 6]]})
    assert not book.errors
    assert ludosheet.dice_verdict([10, 10, 0, 0, 0, 30]) in words(book)
    assert "a tally does not say in which order" in words(book)
    assert not book.named("independence_p")


def test_a_few_rolls_leave_tests_out_with_the_reason(template):
    book = recalculated(template, {"rolls": [[3]]})
    assert not book.errors
    for reason in ("needs 30 rolls", "too few or too alike", "too few samples", "miss any bias"):
        assert reason in words(book)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"faces": 20}, "There are no rolls"),
        ({"rolls": [[1, 7]]}, "7 is not a face"),
        ({"rolls": [[1, "six"]]}, "holds text"),
        ({"rolls": [[1, 2.5]]}, "not a face"),
        ({"rolls": [[1, 0]]}, "a d10's 0 as 10"),
        ({"rolls": [[1, 46024]]}, "is not a face"),  # a date
        ({"rolls": None, "counts": [[1, 46024]]}, "looks like a date"),
        ({"Is it fair!D900": 3}, "outside the yellow cells"),
        ({"Is it fair!K30": 3}, "outside the yellow cells"),
        ({"rolls": [[1]], "counts": [[1, 5]]}, "Clear one of the two"),
        ({"rolls": None, "counts": [[7, 5]]}, "Give faces from 1 to 6"),
        ({"faces": None}, "Faces of the die: give a whole number"),
        ({"confidence": 95}, "Confidence: give"),
        ({"sample_size": "many"}, "Rolls a sample: give"),
    ],
)
def test_wrong_input_gets_a_message_and_no_errors(template, changes, message):
    book = recalculated(template, changes)
    assert message in book.named("check")
    assert not book.errors


def test_a_live_report_follows_its_rolls(cli):
    cli("report", "dice", EXAMPLES / "two-dice.csv", "--live", "-o", "live.xlsx")
    book = recalculated(Path("live.xlsx").resolve(), {"rolls_2": in_rows([6] * 40)})
    assert not book.errors
    assert [book.named(f"chi_squared_{die}") for die in (1, 2)] == [5.92, 200]
    assert "1 of the 2 dice shows evidence of bias" in words(book)


def test_a_live_tally_follows_its_counts(cli):
    cli("report", "dice", EXAMPLES / "wolf-tally.csv", "--live", "-o", "live.xlsx")
    path = Path("live.xlsx").resolve()
    book = recalculated(path, {"tally": [[face, 9] for face in range(1, 7)]})
    assert (book.named("exact_p"), book.errors) == (1, {})
    book = recalculated(path, {"tally": [[1, 2]] * 6})
    assert (book.named("check") != "OK", book.errors) == (True, {})
