import io
import re
import subprocess
import zipfile

import openpyxl
import pytest

from ludosheet.udfs.registry import FORMULAS
from ludosheet.workbooks import books
from ludosheet.workbooks.definition.checks import MISSING_ADD_IN, without_add_in
from ludosheet.workbooks.definition.formulas import TEXT
from ludosheet.workbooks.definition.model import Input, walk
from ludosheet.workbooks.definition.tables import InputGrid
from ludosheet.workbooks.xlsx.addresses import column_letters
from ludosheet.workbooks.xlsx.styles import PAGE_WIDTH, PHONE_WIDTH, ROW_POINTS, STYLES
from tests.support import calc
from tests.support.paths import ROOT
from tests.support.programs import require
from tests.support.workbooks import (
    CLASSIC_FUNCTIONS,
    calls_in,
    differences,
    functions_in,
    stored_values,
)
from tools import templates

every_template = pytest.mark.parametrize("name", templates.NAMES)
every_kind = pytest.mark.parametrize("kind", books.KINDS)
MAX_CALLS, MAX_PAGES = 150, 12
SCREEN_POINTS = 420  # what a phone's app leaves of a screen that is 667 pixels high
MAX_TABS = 8
NUMBER = re.compile(rb"(?<=<v>)-?[0-9]+(?:\.[0-9]+)?(?:e[+-][0-9]+)?(?=</v>)")


def prebuilt(name):
    kind, _, portable = name.partition("-")
    return books.prebuilt(kind, bool(portable))


def parts(content):
    archive = zipfile.ZipFile(io.BytesIO(content))
    return {name: archive.read(name) for name in archive.namelist()}


@every_template
def test_the_prebuilt_file_is_current(name):
    shipped, fresh = parts(prebuilt(name).read_bytes()), parts(templates.fresh(name))
    assert shipped.keys() == fresh.keys(), "Run `make generated`."
    for part in shipped:
        # The last digits of a result may differ between processors.
        same = NUMBER.sub(b"", shipped[part]) == NUMBER.sub(b"", fresh[part])
        assert same, f"{part} is stale. Run `make generated`."
        old, new = (list(map(float, NUMBER.findall(each[part]))) for each in (shipped, fresh))
        assert old == pytest.approx(new, rel=1e-9, abs=1e-14)


@every_kind
@pytest.mark.parametrize("hard", [False, True], ids=["opened", "recalculated"])
def test_calc_gives_the_stored_results(kind, hard):
    path = books.prebuilt(kind)
    assert differences(stored_values(path), calc.shared().open(path, hard=hard).cells) == {}


@pytest.mark.parametrize("kind", ["game", "odds", "pity", "dice", "venture", "skill", "roll"])
def test_the_names_of_release_1_stay_and_the_format_rises_if_they_move(kind):
    def places(book):
        return {name: list(each.destinations) for name, each in book.defined_names.items()}

    paths = ROOT / "tests/release/saved" / f"{kind}-1.xlsx", books.prebuilt(kind)
    old, new = (openpyxl.load_workbook(path, read_only=True) for path in paths)
    assert places(old).keys() - places(new).keys() == set()
    moved = {name for name, place in places(old).items() if places(new)[name] != place}
    assert not moved or int(new.custom_doc_props["ludosheet.format"].value) > 1, moved


@every_kind
def test_its_built_ins_need_no_prefix_in_the_file(kind):
    assert (
        set(functions_in(books.prebuilt(kind))) - {*FORMULAS, *CLASSIC_FUNCTIONS.split()} == set()
    )


@every_kind
def test_it_makes_few_calls(kind):
    assert 0 < calls_in(books.prebuilt(kind)) <= MAX_CALLS


@every_kind
@pytest.mark.parametrize("state", ["opened", "edited", "recalculated"])
def test_without_the_add_in_every_sheet_says_so_and_shows_no_errors(kind, state):
    blocks = [block for sheet in books.template(kind).sheets for block, _ in walk(sheet.blocks)]
    first = next(block.name for block in blocks if isinstance(block, Input | InputGrid))
    changes = {first: 1} if state == "edited" else {}
    found = calc.without_add_in().open(books.prebuilt(kind), changes, hard=state == "recalculated")
    shown = {sheet for sheet, _ in found.cells} - {"Internals"}
    assert {found.cells[sheet, "A2"] for sheet in shown} == {without_add_in(kind)}
    assert [at for at in found.errors if at[0] in shown] == []
    assert found.named("check") == ("OK" if state == "opened" else MISSING_ADD_IN)


@every_template
def test_it_follows_the_house_rules(name):
    book = openpyxl.load_workbook(prebuilt(name))
    assert book.custom_doc_props["ludosheet.kind"].value == name.removesuffix("-portable")
    shown = [sheet for sheet in book if sheet.sheet_state == "visible"]
    assert book["About"] in shown and len(shown) <= MAX_TABS
    for sheet in shown:
        assert sheet.protection.sheet and not sheet.protection.password
        for cell in (cell for row in sheet for cell in row):
            assert not (cell.protection.locked and cell.style.endswith("input")), cell
            assert not re.search(r"\.#", cell.number_format), f"{cell} would show 1 as “1.”"
    for sheet in book:
        assert not sheet.merged_cells.ranges
        assert sheet.sheet_state == "hidden" or sheet.sheet_properties.pageSetUpPr.fitToPage
        assert sheets_in_conditions(book, sheet) <= {sheet.title}


@every_template
def test_no_share_above_100_percent_or_below_0_is_shown_as_a_chance(name):
    for sheet in openpyxl.load_workbook(prebuilt(name), read_only=True, data_only=True):
        for cell in (cell for row in sheet for cell in row if isinstance(cell.value, int | float)):
            if '%";[>=' in cell.number_format:
                assert -1e-9 <= cell.value <= 1 + 1e-9, f"{cell} needs the format SHARE."


@every_template
def test_a_phones_first_screen_has_an_input_and_the_whole_answer(name):
    sheet = openpyxl.load_workbook(prebuilt(name), data_only=True).worksheets[0]
    screen, used = [], 0
    for row in sheet:
        used += sheet.row_dimensions[row[0].row].height or ROW_POINTS
        screen += [cell for cell in row if cell.has_style] * (used <= SCREEN_POINTS)
    styles = {cell.style.removeprefix("ludosheet "): cell for cell in screen}
    assert styles["key figure"].value
    if name.removesuffix("-portable") in books.KINDS:
        assert styles.keys() & {"input", "words input"}
    last_line = styles["answer"]
    assert not last_line.value or last_line.offset(1, 0).style != last_line.style
    for cell in (cell for cell in screen if cell.row <= last_line.row):
        style = STYLES[cell.style.removeprefix("ludosheet ")]
        widths = [sheet.column_dimensions[column_letters(c + 1)].width for c in range(cell.column)]
        if style.letters:
            widths[-1] = len(cell.value or "") * PAGE_WIDTH / style.letters
        hidden = sheet.column_dimensions[cell.column_letter].hidden
        assert hidden or sum(widths) <= PHONE_WIDTH + 0.5, f"{cell} is cut off: {cell.value}"


def sheets_in_conditions(book, sheet):
    rules = (rule for each in sheet.conditional_formatting for rule in each.rules)
    text = re.sub(TEXT, "", " ".join(formula for rule in rules for formula in rule.formula))
    names = (
        book.defined_names[x].value for x in re.findall(r"\w+", text) if x in book.defined_names
    )
    return set(re.findall(r"'([^']+)'!", " ".join([text, *names])))


@every_template
def test_it_prints_on_a_few_pages_of_which_none_is_blank(name, tmp_path):
    pdf = tmp_path / "printed.pdf"
    calc.shared().open(prebuilt(name), outputs=[pdf], hard=False)
    text = subprocess.run([require("pdftotext"), pdf, "-"], capture_output=True, text=True).stdout
    pages = text.split("\f")[:-1]
    assert 1 < len(pages) <= MAX_PAGES
    assert all(page.strip() for page in pages)
    assert "(unused)" not in text
