"""After any ordinary edit, a template's answer is right or its check says what to do."""

import pytest

from ludosheet.workbooks import books
from ludosheet.workbooks.build import build
from tests.support import calc
from tests.support.edits import Template

# What a user might have typed into the grids that come empty, or with one row.
SAMPLES = {
    "roll": {"typed": [["4d6kh3", "Best three"], ["3d6", "Classic"], ["2d6+6", "Heroic"]]},
    "dice": {"counts": [[1, 12], [2, 9], [3, 20]]},
}


@pytest.mark.parametrize("portable", [False, True], ids=["add-in", "portable"])
@pytest.mark.parametrize("kind", books.KINDS)
def test_an_edit_gives_the_right_answer_or_a_failed_check(kind, portable, tmp_path):
    book, path = books.template(kind, portable), tmp_path / "template.xlsx"
    path.write_bytes(build(book, live=True).content)
    faults, answered = Template(book, path, SAMPLES.get(kind, {})).faults(calc.shared())
    assert not faults, "\n".join(faults)
    assert answered >= 5
