import pytest

from ludosheet.workbooks.inputs.dice import Choices, read_dice
from ludosheet.workbooks.inputs.formats import UserFile


@pytest.fixture
def read(tmp_path):
    def run(text, cells=None, **options):
        (tmp_path / "rolls.csv").write_text(text, "utf-8")
        file = UserFile(tmp_path / "rolls.csv", None, cells, options.get("columns", ()))
        found, account = read_dice(file, Choices(**options))
        return found.dice, account

    return run
