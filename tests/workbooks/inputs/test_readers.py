import io
import random
import sys
import zipfile
from pathlib import Path

import openpyxl
import pytest

from ludosheet import LudoError
from ludosheet.workbooks.inputs import formats
from ludosheet.workbooks.inputs.formats import UserFile

CLEAN = [["Ação", "Left", "Right"], ["High kick", 58.3, -94.97], ["Low", 1200.0, 0.5]]
COMMAS = "Ação,Left,Right\nHigh kick,58.3,-94.97\nLow,1200,0.5\n"
SEMICOLONS = COMMAS.replace(",", ";").replace(".", ",")


@pytest.fixture
def read(tmp_path):
    def reader(content, sheet=None):
        path = tmp_path / "table.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        table = UserFile(path, sheet).whole()
        for row in table.rows:
            for column in range(len(row.cells)):
                table.require_readable(row, column)
        return table

    return reader


def label(value):
    """A zip holds the time, and a test's name must be the same in each worker."""
    return "bytes" if isinstance(value, bytes) else repr(value[:40])


def cells(table):
    return [row.cells for row in table.rows]


def xlsx(*sheets):
    book = openpyxl.Workbook()
    for index, rows in enumerate(sheets):
        sheet = book.create_sheet(f"Tab {index + 1}")
        for row in rows:
            sheet.append(row)
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


def ods(rows):
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    calc = 'xmlns:calcext="urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0"'
    table = f'<table:table table:name="S">{rows}</table:table>'
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w") as archive:
        archive.writestr("content.xml", f"<office:body {spaces} {calc}>{table}</office:body>")
    return saved.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        COMMAS,
        SEMICOLONS,
        COMMAS.replace(",", "\t"),
        SEMICOLONS.replace(";", "\t"),
        COMMAS.replace(",", " , "),
        COMMAS.replace(",", " "),
        COMMAS.replace(",", "   "),
        SEMICOLONS.replace(";", " "),
        'Ação,Left,Right\n"High kick" ,"58,3","-94,97"\nLow,"1.200","0,5"',
        COMMAS.replace("1200", '"1,200"').replace("0.5", "50%").replace("-", "−"),
        COMMAS.replace("0.5", "1/2").replace("58", "５８").replace("High ", "High\xa0"),
        COMMAS.replace("\n", "\r\n"),
        COMMAS.replace("\n", "\r"),
        COMMAS.replace("\n", ",,\n,,,,\n\n"),
        "sep=|\n" + COMMAS.replace(",", "|"),
        f"```csv\n{COMMAS}```\n",
        "Kicks of 2003\n\n" + COMMAS,
        "Kicks, by side\n" + COMMAS,
        "Kicks, by side;;\nSecond line;;\n" + SEMICOLONS,
        "Kicks of the year 2003\n" + COMMAS.replace(",", " "),
        "".join(f",{line}\n" for line in COMMAS.splitlines()),
        *(COMMAS.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-be", "cp1252")),
        xlsx(CLEAN),
        xlsx([["A title"], [], *([None, *row] for row in CLEAN)]),
    ],
    ids=label,
)
def test_every_spelling_gives_the_clean_table(read, content):
    assert cells(read(content)) == CLEAN


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("1;0,5", [[1, 0.5]]),
        ("1,5\n2,7", [[1, 5], [2, 7]]),
        ("score\n0,00\n-0,34", [["score"], [0], [-0.34]]),
        ("BxQ 0,00\nPxQ -0,34", [["BxQ", 0], ["PxQ", -0.34]]),
        ("Item 1,5\nItem 2,7", [["Item 1", 5], ["Item 2", 7]]),
        ("Tuesday, at home\nroll\n3\n4", [["roll"], [3], [4]]),
        ("My red die\n3\n4\n5", [["My red die"], [3], [4], [5]]),
        ("Rolls of day 2\n3\n4\n5", [["Rolls of day 2"], [3], [4], [5]]),
        ("1 2 3 \n4 5\n6", [[1, 2, 3], [4, 5], [6]]),
        ("1 6 5\n2,4,6\n4,4,1\n1,1,1", [["1 6 5"], [2, 4, 6], [4, 4, 1], [1, 1, 1]]),
        ("die,rolls\nred,1 6 5\nred,6 1", [["die", "rolls"], ["red", "1 6 5"], ["red", "6 1"]]),
        ("die,roll\ndie 1,3\ndie 0,4", [["die", "roll"], ["die 1", 3], ["die 0", 4]]),
        ("Sword,1 in 20", [["Sword", 0.05]]),
        ("1,,3\n4,5,6", [[1, None, 3], [4, 5, 6]]),
        (
            "based on,x\nguarantee,yes\nrate,1",
            [["based on", "x"], ["guarantee", "yes"], ["rate", 1]],
        ),
        ("a;1.234\nb;0.5", [["a", 1.234], ["b", 0.5]]),
        ("a,nan\nb,1e999\nc,1", [["a", "nan"], ["b", "1e999"], ["c", 1]]),
    ],
)
def test_small_files_that_invite_a_wrong_guess(read, content, expected):
    assert cells(read(content)) == expected


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        (",,\n \n", "is empty"),
        ("a;1,234\nb;2", 'line 1, column 2: "1,234" could be 1.234 or 1234'),
        ("a;1.234\nb;2", "could be 1.234 or 1234"),
        ("1,2\n\n3,#N/D", "line 3, column 2: the cell holds the error #N/D"),
        ('1,2\n3,"4\n5,6', "line 2: a quotation mark"),
        (bytes(range(256)), "not a table"),
        (b"\xd0\xcf\x11\xe0rest", "old .xls file, or has a password"),
        (xlsx(CLEAN)[:300], "damaged"),
        (xlsx([[1, 2], [3, "#DIV/0!"]]), "line 2, column 2: the cell holds the error #DIV/0!"),
        (xlsx([[1, "=A1+1"]]), "line 1, column 2: this formula has no stored result"),
        (xlsx(CLEAN, CLEAN), r"several sheets \(Tab 1, Tab 2\). Pick one with --sheet"),
        (
            ods('<table:table-row><table:table-cell table:formula="of:=1"/></table:table-row>'),
            "line 1, column 1: this formula has no stored result",
        ),
        (
            ods(
                '<table:table-row><table:table-cell calcext:value-type="error">'
                "<text:p>#N/A</text:p></table:table-cell></table:table-row>"
            ),
            "holds the error #N/A",
        ),
    ],
    ids=label,
)
def test_what_cannot_be_read_is_named(read, content, message):
    with pytest.raises(LudoError, match=message):
        read(content)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "gb18030"])
def test_chinese_text(read, encoding):
    assert cells(read("名称,星级\n黑缨枪,3".encode(encoding))) == [["名称", "星级"], ["黑缨枪", 3]]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("name", ["Ação", "Poções", "Größe", "£ “Élève”", "Würfel"])
def test_western_text_is_not_taken_for_chinese(read, name, encoding):
    assert cells(read(f"{name},3".encode(encoding))) == [[name, 3]]


def test_a_bad_value_is_placed_as_the_file_has_it(read):
    table = read("Title\n\n,1,2\n,3,x\n")
    with pytest.raises(LudoError, match='line 4, column 3: "x" is not a number'):
        table.number(table.rows[1], 1)


def test_ods_repeats_are_expanded_and_counted(read):
    content = ods(
        '<table:table-row table:number-rows-repeated="3"><table:table-cell/></table:table-row>'
        '<table:table-row table:number-rows-repeated="2">'
        '<table:table-cell office:value-type="float" office:value="6" '
        'table:number-columns-repeated="2"/>'
        '<table:table-cell table:number-columns-repeated="16000"/></table:table-row>'
    )
    assert [row[:2] for row in read(content).rows] == [(4, [6, 6]), (5, [6, 6])]


def test_a_sheet_can_be_chosen(read):
    assert cells(read(xlsx([[1]], CLEAN), "tab 2")) == CLEAN
    with pytest.raises(LudoError, match="no sheet “Tab 3”"):
        read(xlsx([[1]]), "Tab 3")


def test_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(SEMICOLONS.encode("utf-16"))))
    assert cells(UserFile(Path("-")).table()) == CLEAN


def test_the_size_limit(read):
    filler = b"1\n" + b"\x00" * (formats.MAX_BYTES - 1002)
    assert cells(read(b"2\n" * 500 + filler))[-1] == [1]
    with pytest.raises(LudoError, match="is over 50 MB"):
        read(b"2\n" * 500 + filler + b"\n")


@pytest.mark.parametrize("line", ["1\n", "1,2,3\r"])
def test_too_many_lines_or_values(read, line):
    with pytest.raises(LudoError, match="over 2,000,100 lines or 5,000,000 values"):
        read(line * (2_000_101 if len(line) == 2 else 1_700_000))


def test_any_text_gives_a_table_or_a_message(read):
    chance, tables = random.Random(1), 0
    for _ in range(1500):
        text = "".join(chance.choices('0012-,,.;\t  \n\n"%/aé', k=chance.randrange(30)))
        try:
            tables += bool(read(text).rows)
        except LudoError as error:
            assert "table.csv" in str(error)
    assert tables > 700


@pytest.mark.parametrize("rule", ["|-|-|", "| - | - |", "|:-|-:|", "-|-", "|---|---|"])
@pytest.mark.parametrize("title", ["", "Kicks of 2003\n\n"])
def test_a_markdown_rule_may_have_single_dashes(read, title, rule):
    table = read(f"{title}| a | b |\n{rule}\n| 1 | 2 |\n| - | - |\n| 3 | 4 |\n")
    assert cells(table) == [["a", "b"], [1, 2], ["-", "-"], [3, 4]]
    assert table.rows[-1].line == 5 + title.count("\n")


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("a,b\n-,-\n1,2\n", [["a", "b"], ["-", "-"], [1, 2]]),
        ("a|x,b\n-,-\n1,2\n", [["a|x", "b"], ["-", "-"], [1, 2]]),
        ("sep=|\na|b\n-|-\n1|2\n", [["a", "b"], ["-", "-"], [1, 2]]),
        ("a,b\n1,2\n-|-\n3,4\n", [["a", "b"], [1, 2], ["-|-"], [3, 4]]),
    ],
)
def test_a_row_of_dashes_is_no_markdown_rule(read, text, rows):
    assert cells(read(text)) == rows
