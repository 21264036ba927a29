import openpyxl
import pytest

from tests.support.calc import recalculated
from tests.support.workbooks import template_fixture

template = template_fixture("odds")


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"rate": 0.05, "copies": 7, "target": 0.9}, "you need 209 rolls"),
        ({"rate": 0.01, "rolls": None}, "within 69 rolls, 90% within 230 and 99% within 459"),
        ({"rate": 1}, "runs of failures are too rare to show"),
        ({"typed_loot": [["Die", 1, 6], [None], [None, "1/2"]], "target": 0.5}, "takes 13 runs"),
        ({"typed_loot": None}, "Type a drop's rate"),
    ],
)
def test_changed_inputs_give_new_answers(template, changes, words):
    result = recalculated(template, changes)
    assert (result.named("check"), result.errors) == ("OK", {})
    assert words in result.text


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"rate": None, "target": None, "copies": None, "loot": None}, "Rate: give a chance"),
        ({"rate": 46028}, "Rate: give a chance"),
        ({"target": 1}, "Your target"),
        ({"copies": 1.5}, "Copies wanted"),
        ({"rolls": "many"}, "Your rolls"),
        ({"typed_loot": [["Sword", 0.1], ["Shield"]]}, "Loot, row 2: give a rate"),
        ({"loot": [["Sword", "often"]]}, "Loot, row 1: give a rate"),
        ({"loot": [["Sword", 0.1, "few"]]}, "Loot, row 1: give 1 to"),
        ({"loot": [["Sword", 0.1, 1, -3]]}, "Loot, row 1: give a cost"),
        ({"Loot!B60": 0.1}, "outside the yellow cells"),
    ],
)
def test_wrong_inputs_are_named_and_leave_no_errors(template, changes, words):
    result = recalculated(template, changes)
    assert words in result.named("check")
    assert not result.errors


def test_rate_cells_keep_what_is_typed(template):
    book = openpyxl.load_workbook(template)
    cells = {
        name: book[sheet][address]
        for name in ("typed_rate", "typed_loot")
        for sheet, address in book.defined_names[name].destinations
    }
    rates = [cells["typed_rate"], *(row[1] for row in cells["typed_loot"])]
    assert {cell.number_format for cell in rates} == {"@"}
