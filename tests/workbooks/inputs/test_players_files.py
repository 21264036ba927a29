"""Games, loot and histories in shapes that players keep, with made-up data.

`players_files/expected.csv` has the same columns as `samples/expected.csv`.
"""

import csv
import json
from pathlib import Path

import pytest

from tests.workbooks.inputs.test_samples import finding

FILES = Path(__file__).with_name("players_files")
EXPECTED = list(csv.DictReader((FILES / "expected.csv").read_text("utf-8").splitlines()))


@pytest.mark.parametrize("row", EXPECTED, ids=lambda row: row["file"])
def test_a_players_file_gives_the_right_finding(cli, row):
    outcome = cli("report", row["report"], FILES / row["file"], "--json")
    if row["may_ask"] == "must":
        assert outcome.status == 1 and "--range" in outcome.err
        return
    assert outcome.status == 0, outcome.err
    found = finding(json.loads(outcome.out), row["finding"])
    assert found == pytest.approx(json.loads(row["expected"]), rel=1e-9)
