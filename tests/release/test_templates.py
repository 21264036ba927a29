import io
import re
import subprocess
import zipfile

import openpyxl
import pytest

from ludosheet.workbooks import books
from tests.support import calc
from tests.support.workbooks import differences, stored_values
from tools import templates

every_template = pytest.mark.parametrize("kind", books.TEMPLATES)
NUMBER = re.compile(rb"(?<=<v>)-?[0-9]+(?:\.[0-9]+)?(?:e[+-][0-9]+)?(?=</v>)")


def parts(content):
    archive = zipfile.ZipFile(io.BytesIO(content))
    return {name: archive.read(name) for name in archive.namelist()}


@every_template
def test_the_prebuilt_file_is_current(kind):
    shipped, fresh = parts(books.prebuilt(kind).read_bytes()), parts(templates.fresh(kind))
    assert shipped.keys() == fresh.keys(), "Run `make generated`."
    for name in shipped:
        # The last digits of a result may differ between processors.
        same = NUMBER.sub(b"", shipped[name]) == NUMBER.sub(b"", fresh[name])
        assert same, f"{name} is stale. Run `make generated`."
        old, new = (list(map(float, NUMBER.findall(each[name]))) for each in (shipped, fresh))
        assert old == pytest.approx(new, rel=1e-9, abs=1e-14)


@pytest.mark.parametrize("kind", books.KINDS)
def test_a_full_recalculation_in_calc_equals_the_stored_results(kind):
    path = books.prebuilt(kind)
    assert differences(stored_values(path), calc.recalculated(path).cells) == {}


@pytest.mark.parametrize("kind", books.KINDS)
def test_calc_without_the_add_in_shows_no_errors(kind, tmp_path):
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    convert = ["--headless", "--convert-to", "fods", "--outdir", tmp_path, books.prebuilt(kind)]
    subprocess.run([calc.soffice(), profile, *convert], check=True, capture_output=True)
    shown = (tmp_path / f"{kind}.fods").read_text("utf-8")
    assert "Check of the input: OK" in shown
    assert shown.count('value-type="error"') == 0


@every_template
def test_it_follows_the_house_rules(kind):
    book = openpyxl.load_workbook(books.prebuilt(kind))
    assert book.custom_doc_props["ludosheet.kind"].value == kind
    assert "About" in book.sheetnames
    for sheet in book:
        assert not sheet.merged_cells.ranges
        assert sheet.sheet_state == "hidden" or sheet.sheet_properties.pageSetUpPr.fitToPage
