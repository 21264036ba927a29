"""The options that all file reports share, the account that they give, and their output files."""

import errno
import json
import sys
from pathlib import Path

import openpyxl
import pytest

from ludosheet import LudoError
from ludosheet.workbooks.inputs.formats import UserFile
from ludosheet.workbooks.inputs.numbers import entry_of, number_in_option
from ludosheet.workbooks.inputs.odds import read_drops
from ludosheet.workbooks.inputs.skill.moves import read_moves
from tests.workbooks.inputs.generators.messy import as_xlsx


@pytest.mark.parametrize(
    ("text", "number"),
    [
        *((text, 1 / 5000) for text in ("1/5,000", "1/5.000", "1 in 5,000", "1 em 5 000")),
        ("1/1,024", 1 / 1024),
        ("1/42.667", 1 / 42.667),
        ("1/25,6", 1 / 25.6),
        ("3 out of 1,000,000", 3e-6),
        ("$1,200", 1200),
        ("-R$ 1.234,50", -1234.5),
        ("2,5 €", 2.5),
        ("1\u202f200", 1200),
        ("0,6%", 0.006),
    ],
)
def test_numbers(text, number):
    assert number_in_option(text, "--rate") == pytest.approx(number, rel=1e-15)


@pytest.mark.parametrize("text", ["3 100", "1/0", "1/2/3", "5%/2", "$", "1,200", "12:30", "1/-2"])
def test_what_is_no_one_number(text):
    assert isinstance(entry_of(text), str)


def test_a_column_decides_its_own_decimal_mark(file):
    table = file('"4,6"\t0.5\n"1,250"\t1.250').table()
    assert table.rows[1].cells == [1.25, 1.25]


@pytest.mark.parametrize(
    ("text", "options", "drops"),
    [
        ("nome;taxa;custo\nPet;1/5.000;R$ 2,50", {}, [("Pet", 1 / 5000, 1, 2.5)]),
        ("name rate\nMax cape 1 in 20", {}, [("Max cape", 0.05, 1, None)]),
        ("name,1 in\nPet,5000", {}, [("Pet", 1 / 5000, 1, None)]),
        ("name,rate (%)\nA,5%\nB,20", {}, [("A", 0.05, 1, None), ("B", 0.2, 1, None)]),
        ("name,rate,chance\nA,1/4,25%", {}, [("A", 0.25, 1, None)]),
        ("name,rate,luck\nA,1/4,#N/A", {"columns": ["name", "rate"]}, [("A", 0.25, 1, None)]),
        ("name,rate,notes\nA,1/4,#N/A", {}, [("A", 0.25, 1, None)]),
        ("x,old rate,new rate,n\nA,5%,6%,3", {"columns": ["A", "C:D"]}, [("A", 0.06, 3, None)]),
        (
            "name,rate\nA,5%\n\nRare\nitem,odds\nB,1%",
            {},
            [("A", 0.05, 1, None), ("B", 0.01, 1, None)],
        ),
        ("A,1/8\nB,1/8\nTotal,1/4", {}, [("A", 0.125, 1, None), ("B", 0.125, 1, None)]),
    ],
)
def test_loot(file, text, options, drops):
    assert read_drops(file(text, **options))[0] == drops


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Pet,1/5,000", "1/5,000 could be one number or two"),
        ("name,rate,cost\nPet,1/5,000", "could be one number or two"),
        ("name,rate\nPet,0,5%", "has no heading"),
        ("name,rate\nPet,#N/A", "holds the error #N/A"),
        ("name,rate,,name,price\nA,5%,,X,3\nB,6%,,Y,4\nC,7%\nD,8%", "2 tables .* --range"),
    ],
)
def test_loot_in_doubt(file, text, words):
    with pytest.raises(LudoError, match=words):
        read_drops(file(text))


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("best_move,score_cp,depth\ne4,25,#N/A\nd4,-10,20", {}),
        ("1. e4 0.25\n2. d4 -0.1", {}),
        ("move,score\ne4,0.25\nd4,-0.1\nSchnitt,0.075", {}),
        ("move,eval,eval 2\ne4,0,0.25\nd4,0,-0.1", {"columns": ["move", "eval 2"]}),
        ("9,9,9\n9,e4,0.25\n9,d4,-0.1\n9,c4,1", {"cells": "b2:$C$3"}),
    ],
)
def test_moves(file, text, options):
    moves, _ = read_moves(file(text, **options), None)
    assert [move[:2] for move in moves] == [("e4", 0.25), ("d4", -0.1)]


def test_hidden_sheets_and_sheets_of_words_are_passed_over(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Read me first"])
    book.create_sheet("Old").append(["Pet", 0.5])
    book["Old"].sheet_state = "hidden"
    book.create_sheet("New").append(["Pet", 0.25])
    book.save(path := tmp_path / "in.xlsx")
    (drop,), _, account = read_drops(UserFile(path))
    assert drop.rate == 0.25
    assert [each.why for each in account.left_out] == ["no numbers", "hidden"]
    assert read_drops(UserFile(path, cells="Old!A1:B1"))[0][0].rate == 0.5


def test_the_account_is_printed_first_and_is_in_the_json_and_the_workbook(cli):
    Path("in.csv").write_text("My loot\nname,rate,pieces\nArmour,20%,4\nHelm,5%,1\n\nSee the wiki")
    assumed, read, left_out = cli("report", "odds", "in.csv").out.splitlines()[:3]
    assert assumed.startswith("“pieces” was not taken for") and "2 items" in read
    assert "“pieces” (not a rate, items or a cost; 3 cells)" in left_out
    sheet = openpyxl.load_workbook("in-report.xlsx").worksheets[0]
    shown = " ".join(str(cell) for row in sheet.values for cell in row if cell)
    assert all(line in shown for line in (assumed, read, left_out))
    account = json.loads(cli("report", "odds", "in.csv", "--json", "--force").out)["account"]
    assert (account["cells_read"], account["cells_left_out"]) == (6, 5)
    assert account["assumed"] == [assumed]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["in.csv", "--range", "here"], "is not a range"),
        (["in.csv", "--range", "F9:G12"], "has nothing there"),
        (["in.csv", "--columns", "name,luck"], "no column “luck”. Give a heading (“name”, “rate”)"),
        (["--rate", "5%", "--range", "A1:B2"], "--range is about a file"),
        (["--rate", "1,200"], "could be 1.2 or 1200"),
        (["."], "is a folder"),
    ],
)
def test_bad_options(cli, options, words):
    Path("in.csv").write_text("name,rate\nPet,5%")
    outcome = cli("report", "odds", *options)
    assert outcome.status == 1 and words in outcome.err


def test_the_file_behind_standard_input_is_not_replaced(cli, monkeypatch):
    Path("in.xlsx").write_bytes(content := as_xlsx([["Pet", 0.05]]))
    with Path("in.xlsx").open() as source:
        monkeypatch.setattr(sys, "stdin", source)
        outcome = cli("report", "odds", "-", "-o", "in.xlsx", "--force")
    assert "is the input" in outcome.err and Path("in.xlsx").read_bytes() == content


@pytest.mark.parametrize("writer", ["pathlib.Path.write_bytes", "ludosheet.cli.report.build"])
def test_a_full_disk_is_named_and_the_old_report_stays(cli, monkeypatch, writer):
    def fail(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    Path("out.xlsx").write_text("old")
    monkeypatch.setattr(writer, fail)
    outcome = cli("report", "odds", "--rate", "5%", "-o", "out.xlsx", "--force")
    assert outcome.status == 1 and "no room" in outcome.err
    assert [(each.name, each.read_text()) for each in Path().iterdir()] == [("out.xlsx", "old")]
