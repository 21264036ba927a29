"""Reports on several dice allow for the many tests."""

import io
import random

import openpyxl
import pytest

import ludosheet
from ludosheet.workbooks.books.dice import book
from ludosheet.workbooks.build import build
from ludosheet.workbooks.questions.dice import DiceQuestion, Die

SUSPECT, LOADED = [20, 20, 20, 20, 20, 40], [20, 20, 20, 20, 20, 80]


def report(dice, live=False):
    return build(book(DiceQuestion("long", dice), live), live)


def fair_dice(count):
    draw = random.Random(95)
    sizes = draw.choices([4, 6, 8, 10, 12, 20], k=count)
    return [Die(f"die {n}", f, draw.choices(range(1, f + 1), k=100)) for n, f in enumerate(sizes)]


def test_each_of_a_collector_s_dice_gets_a_verdict():
    odd = [Die("odd", 6, counts=SUSPECT), Die("loaded", 6, counts=LOADED)]
    dice = [*fair_dice(92), *odd, Die("Catan", 11, [7] * 60, roll="2d6", lowest=2)]
    built = report(dice)
    found = built.findings["dice"]
    assert [die["name"] for die in found if die["biased"]] == ["loaded", "Catan"]
    for die in found[:-1]:
        tally = list(enumerate(die["counts"], start=1))
        assert die["verdict"] == ludosheet.dice_verdict(tally, None, 1 - 0.05 / 95)
        assert die["biased_alone"] == ludosheet.dice_biased(tally)
        assert die["biased_among_all"] == die["biased"]
    assert found[92]["biased_alone"] and "only the quick tests" in found[0]["exact"]["left_out"]
    assert found[0].keys() == report(dice[:1]).findings["dice"][0].keys()
    assert built.summary[-2] == "2 of the 95 dice show evidence of bias, at 95% confidence."
    assert "Biased: “loaded”, “Catan”. Suspect: " in built.summary[-1]
    assert len(openpyxl.load_workbook(io.BytesIO(built.content), read_only=True).sheetnames) <= 6


@pytest.mark.parametrize("live", [False, True])
def test_a_die_that_is_biased_only_when_tested_alone_is_suspect(live):
    even = [Die(f"even {n}", 6, counts=[20] * 6) for n in range(19)]
    built = report([Die("odd", 6, counts=SUSPECT), *even], live)
    odd = built.findings["dice"][0]
    assert (odd["biased"], odd["biased_alone"], odd["biased_among_all"]) == (True, True, False)
    assert "Among 20 fair dice, one may look this odd" in built.summary[0]
    assert "None of the 20 dice shows evidence of bias, at 95% confidence." in built.summary
    assert any("Suspect: “odd”." in line for line in built.summary)
