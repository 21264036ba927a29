"""Every kind of report, calculated in the browser, beside the command line."""

import io
import re
from pathlib import Path

import openpyxl
import pytest

from ludosheet.workbooks import books
from ludosheet.workbooks.page import catalog
from tests.support.browser import LAPTOP, PHONE
from tests.support.options import arguments_for
from tests.support.paths import ROOT
from tools.pyodide_files import PAGE

KINDS = {kind["name"]: kind for kind in catalog.kinds(ROOT)}
AXE = (PAGE / "node_modules" / "axe-core" / "axe.min.js").read_text("utf-8")
every_kind = pytest.mark.parametrize("kind", KINDS)


def retyped(kind, typed):
    """The same question, which the page no longer takes for its example."""
    blank = next((x["name"] for x in KINDS[kind]["fields"] if x["name"] not in typed), None)
    last = list(typed)[-1]
    return typed | ({blank: " "} if blank else {last: f"{typed[last]} "})


def cells(content):
    book = openpyxl.load_workbook(io.BytesIO(content))
    filled = (x for sheet in book for row in sheet for x in row if x.value is not None)
    return {(cell.parent.title, cell.coordinate): cell.value for cell in filled}


def all_parts(visit):
    """The text of each tab. Charts have none."""
    texts = [visit.lead.inner_text()]
    for tab in visit.page.locator(".tabs button").all():
        tab.click()
        tab.and_(visit.page.locator("[aria-pressed=true]")).wait_for()
        texts.append(visit.page.locator(".sheet").inner_text())
    return texts


def violations(visit):
    visit.page.evaluate(AXE)
    found = visit.page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]
    wide = visit.page.evaluate("document.documentElement.scrollWidth > innerWidth")
    return [(each["id"], each["nodes"][0]["html"]) for each in found] + ["too wide"] * wide


@every_kind
def test_the_browser_calculates_each_example_as_python_did_natively(visit, kind):
    for index, example in enumerate(KINDS[kind]["examples"]):
        read = all_parts if index == 0 else lambda visit: visit.lead.inner_text()
        visit.open("")
        visit.ask(kind, example["typed"])
        assert visit.page.locator(".examples [aria-pressed=true]").inner_text() == example["title"]
        native = read(visit)
        visit.ask(kind, retyped(kind, example["typed"]))
        assert visit.page.locator(".examples [aria-pressed=true]").count() == 0
        assert read(visit) == native


@every_kind
def test_the_download_and_the_answer_are_the_command_lines(visit, cli, kind):
    typed = KINDS[kind]["examples"][0]["typed"]
    arguments = arguments_for(kind, typed)
    for table in Path().glob("*.txt"):  # as the page names a typed table
        arguments = [re.sub(f"{table}$", "your table", str(each)) for each in arguments]
        table.rename("your table")
    assert cli(*arguments, "-o", "native.xlsx").status == 0
    native = cells(Path("native.xlsx").read_bytes())
    visit.ask(kind, retyped(kind, typed))
    assert cells(visit.download("Download the report")) == {
        place: pytest.approx(value, rel=1e-9) if isinstance(value, float) else value
        for place, value in native.items()
    }
    answer = visit.lead.locator(".answer").first.inner_text()
    assert " ".join(answer.split()) in " ".join(" ".join(map(str, native.values())).split())
    if (portable := books.prebuilt(kind, portable=True)).exists():
        assert visit.download("Download the template") == portable.read_bytes()


@pytest.mark.parametrize("view", ["", "formulas", *KINDS])
def test_it_fits_the_screen_with_no_accessibility_violation(visit, view):
    visit.open(view and f"1/{view}")
    for folded in visit.page.locator("details:not([open]) > summary").element_handles()[:2]:
        folded.click()
    for size, scheme in ((PHONE, "dark"), (LAPTOP, "light")):
        visit.page.set_viewport_size(size)
        visit.page.emulate_media(color_scheme=scheme)
        visit.settle()
        assert violations(visit) == []


def test_a_problem_and_a_question_have_no_accessibility_violation(visit):
    visit.page.set_viewport_size(PHONE)
    for kind, typed in (("odds", {"rate": "often"}), ("game", {"file": "3,5\t1,2\n0,4\t2,2"})):
        visit.ask(kind, typed)
        assert violations(visit) == []
