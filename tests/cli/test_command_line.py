import io
import json
import re
import shutil
import sys
import time
from pathlib import Path

import pytest

from ludosheet.cli import checks
from ludosheet.workbooks.engine import Engine
from tests.support.paths import ROOT

ROLLS = ROOT / "examples" / "two-dice.csv"


def files():
    return sorted(path.name for path in Path().rglob("*"))


def test_eval_prints_a_result_a_line(cli):
    outcome = cli("eval", "=GAME2X2_VALUE({3,-1;-2,4})", '=CUMPROB_ROLLS(1/6,0.9,1,"continuous")')
    assert outcome == (0, "1\n13.8155105579643\n", "")


def test_eval_json_from_standard_input(cli, monkeypatch):
    lines = b'=DICE_TALLY({2,2},2)\n\n="a"&1\n=CUMPROB_ROLLS(0,0.5)\n'
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(lines)))
    outcome = cli("eval", "-", "--json")
    table, text, error = map(json.loads, outcome.out.splitlines())
    assert (outcome.status, table, text, error["error"]) == (1, [[1, 0], [2, 2]], "a1", "#NUM!")
    assert error["why"].startswith("rate:")


def test_functions_lists_and_explains(cli):
    assert "VENTURE_MEAN" in cli("functions").out
    assert (
        'CUMPROB_ROLLS(rate, target, [copies=1], [method="exact"])'
        in cli("functions", "cumprob_rolls").out
    )


@pytest.mark.parametrize("word", ["help", "/?"])
def test_help_is_given_however_it_is_asked_for(cli, capsys, word):
    with pytest.raises(SystemExit, match="0"):
        cli(word, "eval")
    assert capsys.readouterr().out.startswith("usage: ludosheet eval")


@pytest.mark.parametrize("command", [["eval", "=1"], ["doctor"]])
def test_long_work_shows_progress_on_a_terminal_and_wipes_it(cli, monkeypatch, command):
    def slowly(*_):
        deadline = time.monotonic() + 30
        while "… " not in sys.stderr.getvalue() and time.monotonic() < deadline:
            time.sleep(0.05)
        return checks.Finding("ok", "done")

    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setattr(Engine, "evaluate", slowly)
    monkeypatch.setattr(checks, "GROUPS", {"Slow": lambda: map(slowly, [1])})
    monkeypatch.setenv("TERM", "xterm")
    shown = cli(*command).err
    assert re.search(r"… .*0:00:0", shown) and shown.endswith("\x1b[2K")


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (["report", "dice", "missing.csv"], 1, "missing.csv does not exist"),
        (["report", "dice", "empty.csv"], 1, "empty.csv is empty"),
        (["report", "dice", "folder"], 1, "folder is a folder"),
        (["report", "dice", ROLLS, "-o", "empty.csv/a.xlsx"], 1, "cannot be written"),
        (["report", "dice", ROLLS, "-o", "a" * 300 + ".xlsx"], 1, "cannot be written"),
        (["report", "dice", ROLLS, "-o", "folder"], 1, "is a folder"),
        (["report", "dice", ROLLS, "-o", "a.pdf"], 1, "End its name with .xlsx"),
        (["report", "dice", ROLLS, "--fast"], 2, "--fast"),
        (["report", "dice", "my", "rolls.csv"], 2, "space in double quotes"),
        (["report", "dice"], 2, "FILE"),
        (["report", "cards"], 2, "invalid choice"),
        (["frobnicate"], 2, "invalid choice"),
        (["functions", "CUMPROB_ROLS"], 1, "Did you mean CUMPROB_ROLLS?"),
        (["eval", "=CUMPROB_ROLS(1)"], 1, "Did you mean CUMPROB_ROLLS?"),
        (["eval", "=CUMPROB_ROLLS(0.5"], 1, "brackets"),
        (["eval", "=CUMPROB_ROLLS(0.5)"], 1, "target: it is missing"),
    ],
)
def test_a_mistake_gets_one_line_and_leaves_no_file(cli, arguments, status, cause):
    Path("empty.csv").touch()
    Path("folder").mkdir()
    outcome = cli(*arguments)
    (line,) = (outcome.out + outcome.err).splitlines()
    assert cause in line
    assert outcome.status == status
    assert files() == ["empty.csv", "folder"]


def test_an_existing_file_is_replaced_only_with_force(cli):
    Path("mine.xlsx").write_text("precious")
    for command in (["report", "dice", ROLLS], ["template", "dice"]):
        assert "--force" in cli(*command, "-o", "mine.xlsx").err
        assert Path("mine.xlsx").read_text() == "precious"
    assert cli("template", "dice", "-o", "mine.xlsx", "--force").status == 0
    assert Path("mine.xlsx").read_bytes().startswith(b"PK")


def test_the_input_is_never_replaced(cli):
    shutil.copy(ROLLS, "rolls.xlsx")
    assert (
        "is the input" in cli("report", "dice", "rolls.xlsx", "-o", "./rolls.xlsx", "--force").err
    )
    assert Path("rolls.xlsx").read_bytes() == ROLLS.read_bytes()


def test_a_full_disk_leaves_the_old_file_and_no_other(cli, monkeypatch):
    def write_half(path, content):
        path.write_text("half")
        raise OSError(28, "No space left on device")

    Path("mine.xlsx").write_text("precious")
    monkeypatch.setattr(Path, "write_bytes", write_half)
    assert "no room" in cli("template", "dice", "-o", "mine.xlsx", "--force").err
    assert (files(), Path("mine.xlsx").read_text()) == (["mine.xlsx"], "precious")
