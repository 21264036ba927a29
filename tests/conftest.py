from typing import NamedTuple

import pytest

from ludosheet.cli import main


class Outcome(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def cli(tmp_path, monkeypatch, capsys):
    """Runs the command line in an empty folder. A fault of ours is raised, not printed."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LUDOSHEET_DEBUG", "1")

    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        return Outcome(status, *capsys.readouterr())

    return run
