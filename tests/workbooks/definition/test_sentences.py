import io

import openpyxl
import pytest

from ludosheet.workbooks.build import build
from ludosheet.workbooks.definition.formulas import F, quoted
from ludosheet.workbooks.definition.model import Book, Figure, Sheet
from ludosheet.workbooks.definition.sentences import percent, say, when
from ludosheet.workbooks.engine import Engine

value = Engine().evaluate


@pytest.mark.parametrize(
    ("chance", "shown"),
    [
        (0, "under 0.1%"),
        (0.00099, "under 0.1%"),
        (0.001, "0.1%"),
        (0.5, "50.0%"),
        (0.999, "99.9%"),
        (0.99901, "over 99.9%"),
        (1, "over 99.9%"),
    ],
)
def test_a_chance_is_never_rounded_to_certain_or_impossible(chance, shown):
    assert value(say("{p:percent}", p=chance)) == shown


def test_the_rules_say_what_is_certain_or_impossible():
    assert value(percent("1", "TRUE", "FALSE")) == "100%"
    assert value(percent("0", "FALSE", "TRUE")) == "0%"
    assert value(percent("0.99991", decimals=2)) == "over 99.99%"


def test_styles_quotes_and_choices():
    sentence = say('"{a:# copy/copies}", {b:# pull}, {1/3:2}, {0.975:typed}', a=1200, b=1)
    assert value(sentence) == '"1,200 copies", 1 pull, 0.33, 97.5%'
    assert value(when("1>2", "yes", "no, {name}", name=quoted('a "{b}"'))) == 'no, a "{b}"'


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("roll 100d6 --target 101", "is over 99.9%"),
        ("roll 100d6 --target 100", "is 100%"),
        ("roll 100d6 --target 601", "is 0%"),
        ("odds --rate 1e-12 --copies 100 --rolls 100", "is under 1 in 10^12"),
    ],
)
def test_reports_follow_the_rule(cli, arguments, words):
    assert words in cli("report", *arguments.split()).out


def test_a_nearly_certain_province(cli):
    deck = ["--golds", 60, "--coppers", 0, "--others", 3, "--ventures", 0]
    cli("report", "venture", *deck, "-o", "deck.xlsx")
    assert "Province over 99.9% of" in openpyxl.load_workbook("deck.xlsx")["Hand"]["A3"].value


@pytest.mark.parametrize("live", [False, True])
def test_cells_follow_the_rule(live):
    figures = [Figure("Chance", F(chance), "0.0%") for chance in ("0.9999", "1")]
    book = Book("test", [Sheet("S", "S", figures, guard=None)], method=[], limits=[])
    sheet = openpyxl.load_workbook(io.BytesIO(build(book, live).content))["S"]
    near, certain = (cell.number_format for cell in sheet["B"] if cell.value is not None)
    assert near == '[<0.0005]"<0.1%";[>=0.9995]">99.9%";0.0%'
    assert certain == (near if live else "0%")


@pytest.mark.parametrize(
    ("style", "chance", "shown"),
    [
        ("one_in", 1 / 22_304, "1 in 22,304"),
        ("one_in", 0.4, "1 in 2.5"),
        ("one_in", 0, "under 1 in 10^12"),
        ("chance", 0.0099, "1 in 101"),
        ("chance", 0.01, "1.0%"),
        ("rate", 0.006, "0.6% (1 in 167)"),
        ("rate", 1 / 6, "16.67% (1 in 6)"),
        ("rate", 0.99999, "99.999% (1 in 1)"),
    ],
)
def test_a_rare_chance_reads_as_one_in_so_many(style, chance, shown):
    assert value(say(f"{{p:{style}}}", p=f"{chance:.17G}")) == shown
