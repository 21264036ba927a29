"""After any ordinary edit, a template's answer is right or its check says what to do."""

import pytest

from ludosheet.workbooks import books
from ludosheet.workbooks.build import build
from tests.support import calc
from tests.support.edits import Template

# What a user might have typed into each grid that comes empty, or with one row.
SAMPLES = {
    "roll": {"typed": {"typed": [["4d6kh3", "Best"], ["3d6", "Classic"], ["2d6+6", "Heroic"]]}},
    "dice": {
        "rolls": {"rolls": [[(r * c + r) % 6 + 1 for c in range(10)] for r in range(1, 9)]},
        "counts": {"rolls": None, "counts": [[1, 12], [2, 9], [3, 20]]},
    },
    "deck": {"groups": {"groups": [["Lands", 24, 3, 5], ["Elves", 8, 1], ["Wurms", 4, 0, 2]]}},
    "odds": {"typed_loot": {"typed_loot": [["Axe", "5%", 1, 2], ["Ring", "1/50", 3, 1]]}},
    "skill": {"pushes": {"pushes": [[0.1], [0.6], [0.3]]}},
    "pity": {
        "plan": {"plan": [["genshin-character", 1, 80], ["genshin-weapon", 1, 40]]},
        "own": {"banner": "My own banner", "own": [["rate", 0.02], ["hard pity", 60]]},
    },
}
ASKED = {"pity": ["pulls"]}  # optional only because savings may stand in for it


@pytest.mark.parametrize("portable", [False, True], ids=["add-in", "portable"])
@pytest.mark.parametrize("kind", books.KINDS)
def test_an_edit_gives_the_right_answer_or_a_failed_check(kind, portable, tmp_path):
    book, path = books.template(kind, portable), tmp_path / "template.xlsx"
    path.write_bytes(build(book, live=True).content)
    template = Template(book, path, SAMPLES.get(kind, {}), ASKED.get(kind, ()))
    faults, answered = template.faults(calc.shared())
    assert not faults, "\n".join(faults)
    assert answered >= 5
