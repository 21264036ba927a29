"""Every example in the manual runs, and every link in it leads somewhere.

A `formula` block has lines `=FORMULA → result`. A `console` block has `$ ludosheet …` lines, each
followed by lines that its output must contain. A `python` block is a doctest.
"""

import doctest
import re
import shlex
import shutil
from pathlib import Path

import pytest

from ludosheet.udfs.declaration import Example
from ludosheet.workbooks.engine import Engine
from tests.support.cases import Case
from tests.support.paths import ROOT
from tools import reference

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(language, pages=PAGES):
    return [
        pytest.param(block, id=f"{page.name}-{index}")
        for page in pages
        for index, block in enumerate(
            re.findall(rf"(?ms)^```{language}\n(.*?)^```", page.read_text("utf-8"))
        )
    ]


def assert_formulas_hold(block):
    for line in filter(None, block.splitlines()):
        example = Example(*re.fullmatch(r"(=.*?)\s+→ (.*)", line).groups())
        result = Engine().evaluate(example.formula)
        assert Case(example.formula, example.expected, example.tolerance).holds_for(result), (
            f"{line}, but it gave {result!r}"
        )


@pytest.mark.parametrize("block", blocks("formula", [p for p in PAGES if p != reference.PATH]))
def test_formulas(block):
    assert_formulas_hold(block)


@pytest.mark.parametrize("block", blocks("formula-pt"))
def test_formulas_with_semicolons_and_decimal_commas(block):
    assert_formulas_hold(block.replace(",", ".").replace(";", ","))


@pytest.mark.parametrize("block", blocks("console"))
def test_commands(block, cli):
    shutil.copytree(ROOT / "examples", "examples")
    for entry in re.split(r"(?m)^\$ ", block)[1:]:
        command, *expected = entry.splitlines()
        program, *arguments = shlex.split(command, comments=True)
        assert program == "ludosheet"
        outcome = cli(*arguments)
        assert outcome.status == 0 or expected, outcome.err
        printed = " ".join((outcome.out + outcome.err).split())
        for line in expected:
            assert " ".join(line.split()) in printed
        for written in Path().glob("*-report.xlsx"):
            written.unlink()


@pytest.mark.parametrize("block", blocks("python"))
def test_python(block):
    test = doctest.DocTestParser().get_doctest(block, {}, "block", None, 0)
    outcome = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test)
    assert outcome.attempted and not outcome.failed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", page.read_text("utf-8")):
        file, _, anchor = link.partition("#")
        target = page.parent / file if file else page
        assert target.exists(), link
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8"))
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


def test_the_function_reference_is_current():
    assert reference.PATH.read_text("utf-8") == reference.page(), "Run `make generated`."
