"""The installed command, with command lines as cmd.exe and Windows PowerShell 5.1 form them."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from ludosheet.workbooks.options import REPORTS
from tests.support.paths import ROOT

LUDOSHEET = Path(sys.executable).with_name("ludosheet.exe")
ANSWER = "0.231481481481481\n"


def documented(language):
    page = (ROOT / "docs" / "excel.md").read_text("utf-8")
    return re.search(rf"```{language}\n(.*)\n```", page)[1]


def started_with(line):
    done = subprocess.run(f'"{LUDOSHEET}" {line}', capture_output=True, encoding="utf-8")
    return done.returncode, done.stdout + done.stderr


def from_powershell(*arguments):
    """It wraps in quotes an argument with a space outside its own, and escapes nothing."""
    words = (f'"{each}"' if " " in re.sub('"[^"]*"', "", each) else each for each in arguments)
    return started_with(" ".join(words))


def test_the_documented_line_for_cmd(shell):
    assert shell(documented("bat")) == (0, ANSWER)


def test_the_documented_line_for_powershell(shell):
    formula, command = re.fullmatch(r"'(.*)' \| (.*)", documented("powershell")).groups()
    assert shell(command, f"{formula}\r\n".encode("ascii")) == (0, ANSWER)


def test_the_quotes_that_powershell_loses_are_put_back():
    formulas = '=ROLL_PROB("4d6kh3", 15)', '=ROLL_MEAN("d20 + 5")', "=1 + 1"
    assert from_powershell("eval", *formulas) == (0, f"{ANSWER}15.5\n2\n")


def test_a_formula_that_a_shell_has_cut_up_gets_the_lines_that_work():
    from_cmd = started_with("""eval '=ROLL_PROB("4d6kh3", 15)'""")
    for status, printed in (from_cmd, from_powershell("eval", '=ROLL_PROB("d20 + 5", 15)')):
        assert status == 1
        assert re.search("In PowerShell, pipe .* In cmd.exe", printed)
    assert "Write double ones" in started_with("template dice -o 'my dice.xlsx'")[1]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
def test_pipes_keep_every_letter(shell, encoding):
    given = '="João €"&UNICHAR(967)\r\n'.encode(encoding)
    status, printed = shell("ludosheet eval -", given)
    assert (status, printed.splitlines()[0]) == (0, "João €χ")


def test_the_home_folder_is_understood_in_every_path(shell, tmp_path):
    home = Path.home() / "Documents" / tmp_path.name
    folder = rf"Documents\{tmp_path.name}"
    assert shell(rf"ludosheet template all -o ~\{folder}")[0] == 0
    assert (home / "dice.xlsx").exists()
    status, printed = shell(rf"ludosheet recalc ~\{folder}\selfcheck.xlsx -o $HOME\{folder}\a.xlsx")
    assert (status, printed.endswith(f"no errors.\nWrote {home / 'a.xlsx'}\n")) == (0, True), (
        printed
    )
    assert list(tmp_path.iterdir()) == []


def test_a_folder_as_tab_completes_it(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for more in ([], ["--force"]):
        outcome = from_powershell("template", "dice", "-o", ".\\My Games\\", *more)
        assert outcome == (0, "Wrote My Games\\dice.xlsx\n")


def test_the_manuals_first_report_of_each_kind(shell, tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    manual = "".join(page.read_text("utf-8") for page in sorted(ROOT.glob("docs/*.md")))
    for kind in REPORTS:
        line = re.search(rf"(?m)^\$ (ludosheet report {kind}\b.*)", manual)[1]
        line = line.partition(" #")[0].replace("'", '"')
        status, printed = shell(f"{line} --force -o 田中.xlsx")
        assert (status, printed.splitlines()[-1]) == (0, "Wrote 田中.xlsx"), printed
