"""Installs the project as a stranger would, outside the checkout, and uses it.

Once from the built wheel, and once from a git URL with the lowest dependencies that we declare.
"""

import re
import shutil
import subprocess
import sys
import tempfile
import tomllib
import venv
import zipfile
from pathlib import Path

ROOT = Path(__file__).parents[1]
INSTALLED_FOLDERS = {name: f"ludosheet/{name}" for name in ("core", "udfs", "workbooks")}


def run(*command, folder):
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, encoding="utf-8")
    if done.returncode:
        sys.exit(f"Failed: {' '.join(map(str, command))}\n{done.stdout[-4000:]}{done.stderr}")
    return done.stdout


def expect(condition, failure):
    if not condition:
        sys.exit(failure)


def built_wheel(scratch):
    """From a clone with no links, as git makes on Windows."""
    clone = scratch / "clone"
    run("git", "clone", "-c", "core.symlinks=false", ROOT, clone, folder=scratch)
    run(sys.executable, "-m", "build", "--outdir", scratch, clone, folder=scratch)
    (wheel,) = scratch.glob("*-py3-none-any.whl")
    tracked = run("git", "ls-files", "ludosheet", *INSTALLED_FOLDERS, folder=clone).splitlines()
    tracked = [x for x in tracked if x.endswith(".py") or not x.startswith("workbooks/page/")]
    wanted = {name if name.startswith("ludosheet/") else f"ludosheet/{name}" for name in tracked}
    shipped = {name for name in zipfile.ZipFile(wheel).namelist() if ".dist-info/" not in name}
    differing = shipped ^ (wanted - set(INSTALLED_FOLDERS.values()))
    expect(not differing, f"The wheel and the tree differ in {sorted(differing)}")
    return wheel


def lowest_dependencies():
    declared = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    return [re.sub(r">=([^,;]+).*", r"==\1", each) for each in declared]


def installed_and_used(folder, *requirements):
    """Returns the new environment's Python."""
    venv.create(folder / "environment", with_pip=True)
    python, ludosheet = (folder / "environment" / "bin" / name for name in ("python", "ludosheet"))
    run(python, "-m", "pip", "install", *requirements, folder=folder)
    shutil.copy(ROOT / "examples" / "two-dice.csv", folder)
    report = run(ludosheet, "report", "dice", "two-dice.csv", folder=folder)
    expect("5.92" in report and "4.74" in report, report)
    worst_case = run(
        ludosheet, "eval", '=PITY_PULLS("genshin-character-published",1)', folder=folder
    )
    expect(worst_case == "180\n", worst_case)
    run(ludosheet, "template", "all", "-o", "made", folder=folder)
    run(ludosheet, "recalc", "made/game.xlsx", "-o", "made/again.xlsx", folder=folder)
    for host in ("excel", "calc"):
        run(ludosheet, "install", host, "--to", "made", folder=folder)
    for name in ("pity.xlsx", "selfcheck.xlsx", "again.xlsx", "ludosheet.xlam", "ludosheet.oxt"):
        expect(zipfile.is_zipfile(folder / "made" / name), f"{name} was not written")
    return python


def main(scratch):
    installed_and_used(scratch / "wheel", built_wheel(scratch))
    print("The wheel matches the tree, installs and works.")
    lowest = lowest_dependencies()
    python = installed_and_used(scratch / "git", f"git+{ROOT.as_uri()}", "pytest", *lowest)
    shutil.copytree(ROOT / "tests", scratch / "git" / "tests")
    shutil.copytree(ROOT / "examples", scratch / "git" / "examples")
    tests = (
        "tests/cli",
        "tests/workbooks/xlsx",
        "tests/workbooks/inputs/test_readers.py",
        "tests/udfs/test_cases.py",
        "tests/udfs/test_registry.py",
        "tests/udfs/test_runner.py",
        "tests/release/test_robustness.py",
        "tests/release/test_saved.py",
    )
    run(python, "-m", "pytest", "-q", "--import-mode=importlib", *tests, folder=scratch / "git")
    print(f"A git URL installs, works and passes the table of cases with {', '.join(lowest)}.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary))
