import json

import pytest

from ludosheet.workbooks.inputs.history import PullOptions, read_history
from tests.workbooks.inputs.generators.saving import workbook


@pytest.fixture
def read(file):
    """The banners and the account of a text, of JSON, or of a workbook given as `sheets`."""

    def run(content=None, sheets=None, columns=(), **given):
        if sheets:
            content = workbook(sheets)
        elif not isinstance(content, str):
            content = json.dumps(content)
        history, account = read_history(file(content, columns=columns), PullOptions(**given))
        return history.banners, account

    return run
