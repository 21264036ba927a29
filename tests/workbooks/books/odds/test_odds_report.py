import json
from pathlib import Path

import openpyxl
import pytest

from tests.support.paths import ROOT

EXAMPLE = ROOT / "examples" / "loot.csv"


def findings(cli, *arguments):
    done = cli("report", "odds", *arguments, "--json")
    assert done.status == 0, done.err
    return json.loads(done.out)


@pytest.mark.parametrize("live", [[], ["--live"]])
def test_a_d6(cli, live):
    found = findings(cli, "--rate", "1/6", "--rolls", "2", *live)
    assert [found[f"rolls_for_{key}"] for key in (50, 90, 99, "target")] == [4, 13, 26, 17]
    assert found["chance"] == pytest.approx(11 / 36)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--rate", "100%", "--rolls", "1"], "in 1 roll is 100%."),
        (["--rate", "0.5", "--rolls", "80"], "in 80 rolls is over 99.9%."),
        (["--rate", "1 in 100", "--rolls", "1000"], "to go that dry is 1 in 23,164."),
        (["--rate", "1/5,000", "--rolls", "1"], "0.02% (1 in 5,000), your chance of success in"),
        (["--rate", "5%", "--copies", "7", "--target", "90%"], "you need 209 rolls for a 90%"),
        (["--rate", "1e-12"], "within 693,147,180,559 rolls"),
    ],
)
def test_the_sentence(cli, options, words):
    assert words in cli("report", "odds", *options).out


@pytest.mark.parametrize("live", [[], ["--live"]])
def test_a_file_leads_with_its_loot(cli, live):
    found = findings(cli, EXAMPLE, *live)
    assert found["rate"] == 0.01
    assert found["loot"][1] == {
        "name": "Dragon armour",
        "table_rate": 0.25,
        "items": 4,
        "item_rate": 0.0625,
        "runs_for_item": 47,
        "runs_for_set": 68,
        "cost_for_item": 47 * 40,
        "cost_for_set": 68 * 40,
    }
    assert found["loot"][3]["cost_for_set"] is None
    assert openpyxl.load_workbook("loot-report.xlsx").sheetnames[0] == "Loot"


@pytest.mark.parametrize(
    "text",
    [
        "Sword,5%",
        "name,rate\nSword,1 in 20",
        "Items,Drop rate\nSword,1/20",
        "Chance (%);Item;Notes\n5;Sword;from the dragon",
        "id,name,rate\n7,Sword,0.05",
    ],
)
def test_files_in_other_forms(cli, text):
    Path("drops.csv").write_text(text)
    (drop,) = findings(cli, "drops.csv")["loot"]
    assert (drop["name"], drop["item_rate"]) == ("Sword", 0.05)


def test_a_column_that_is_not_read_is_named(cli):
    Path("drops.csv").write_text("name,rate,pieces\nArmour,20%,4")
    assert "Left out: “pieces”" in cli("report", "odds", "drops.csv").out


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("name,rate\nSword,5", "line 2, column 2: 5 is out of range"),
        ("name,rate\nSword,often", 'line 2, column 2: "often" is not a number'),
        ("name,rate\nSword,5%\nShield,", "line 3, column 2"),
        ("name,rate %\nSword,0.5", "could be 0.5% or 50%"),
        ("name,rate,items\nSword,5%,2.5", "Give a whole number"),
        ("name,rate\nSword,5%\nTotal,9%", "line 3, column 1: this row is a summary"),
        ("name,rate,cost\nSword,5%,-1", "Give 0 or more"),
        ("name,rate,chance\nSword,5%,6%", "a second column for the rate"),
        ("name,weight\nSword,5", "which column holds the rates"),
        ("name,rate", "holds no rates"),
        ("0.1,0.2\n0.3,0.4", "which column holds the rates"),
        ("Sword,5%\n" * 1001, "over 1,000 items"),
    ],
    ids=lambda text: text[:30],
)
def test_a_bad_file_is_refused_with_its_place(cli, text, words):
    Path("drops.csv").write_text(text)
    done = cli("report", "odds", "drops.csv")
    assert done.status == 1
    assert words in done.err


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ([], "--rate: there is none"),
        (["--rate", "6"], "Rate: give a chance"),
        (["--rate", "often"], "--rate"),
        (["--rate", "5%", "--target", "100%"], "Your target"),
        (["--rate", "5%", "--copies", "0"], "Copies wanted"),
    ],
)
def test_bad_options_are_refused(cli, options, words):
    done = cli("report", "odds", *options)
    assert done.status == 1
    assert words in done.err


def test_the_headline_says_what_its_runs_are_for(cli):
    Path("drops.csv").write_text("name,rate\nSword,10%\nShield,20%\nHelm,30%")
    printed = cli("report", "odds", "drops.csv", "--target", "90%").out
    assert "22 runs for a 90% chance of “Sword”. That is for the slowest row alone" in printed
    assert "23 runs for a 90% chance of the whole list" in printed


@pytest.mark.parametrize("rate", [1, 0.5, 1 / 3, 0.006, 1 / 273.067, 3 / 128, 1.234e-7, 1e-12])
def test_a_live_report_reads_back_the_rate_that_it_typed(cli, rate):
    assert findings(cli, "--rate", repr(rate), "--live")["rate"] == pytest.approx(rate, rel=1e-14)
