"""The first questions of the check, in the engine of `recalc`. test_edits.py asks Calc."""

import openpyxl
import pytest

from ludosheet.workbooks.build import build
from ludosheet.workbooks.definition.checks import example_left
from ludosheet.workbooks.definition.model import Book, Check, Input, KeyFigure, Note, Sheet
from ludosheet.workbooks.definition.sentences import say
from ludosheet.workbooks.definition.tables import InputGrid
from tests.support.portable import refilled
from tests.support.workbooks import stored_values

EXAMPLE = [["Sword", 1], ["Shield", 2], ["Mount", 3]]


@pytest.fixture
def path(tmp_path):
    """The input is B4, and the grid's cells are A6:B9."""
    loot = InputGrid("loot", EXAMPLE, room=(4, 2))
    blocks = [
        Input("runs", "Runs", 2),
        loot,
        KeyFigure("In all", say("{runs*SUM(loot[:,2])}")),
        Note(say("The first is {loot[1,1]}."), "answer"),
        Check([example_left(loot, "Loot")]),
    ]
    book = Book("test", [Sheet("My sums", "Sums", blocks)], method=[], limits=[], portable=True)
    (tmp_path / "sums.xlsx").write_bytes(build(book, live=True).content)
    return tmp_path / "sums.xlsx"


@pytest.mark.parametrize(
    ("name", "moved_to", "problem"),
    [
        ("runs", "$B$4", "OK"),
        ("runs", "$C$4", "Yellow cells were cut"),
        ("loot", "$A$6:$B$10", "Yellow cells were cut"),
    ],
)
def test_an_input_must_be_where_it_was(cli, path, name, moved_to, problem):
    book = openpyxl.load_workbook(path)
    book.defined_names[name].value = f"'My sums'!{moved_to}"
    book.save("moved.xlsx")
    done = cli("recalc", "moved.xlsx", "-o", "done.xlsx")
    shown = stored_values("done.xlsx")
    assert any(str(x).startswith(f"Check of the input: {problem}") for x in shown.values()), done
    assert shown.get(("My sums", "A12")) == (12 if problem == "OK" else None)


def test_an_example_may_be_played_with_or_replaced_but_not_left_behind(path):
    played, replaced, mixed = [["Sword", 7], *EXAMPLE[1:]], [["Axe", 1]], [["Axe", 1], *EXAMPLE[1:]]
    cases = [{"loot": rows} for rows in (played, replaced, mixed)]
    checks = [each["check"][:25] for each in refilled(path, cases, [])]
    assert checks == ["OK", "OK", "Loot: part of the example"]
