import re
import subprocess
import zipfile

import ironcalc
import openpyxl
import pytest

from ludosheet.udfs.registry import FORMULAS
from ludosheet.workbooks import books
from ludosheet.workbooks.books.lambdas import library
from ludosheet.workbooks.books.lambdas.spelling import named_lambda
from tests.support import calc
from tests.support.workbooks import sheets_xml, stored_values

PATH = books.prebuilt("lambda")
COUNT = len(library.formulas())


def verdict_in_ironcalc(broken=None):
    model = ironcalc.load_from_xlsx(str(PATH), "en", "UTC")
    if broken:
        model.update_defined_name(broken, None, broken, None, "LAMBDA(x,y,0.5)")
    model.evaluate()
    return "".join(str(model.get_cell_value(0, row, 1)) for row in range(3, 11))


def test_the_file_stores_no_pass():
    assert stored_values(PATH)["Functions", "A6"].startswith("Not checked yet")


def test_its_first_line_says_whether_they_all_work():
    assert f"All {COUNT} functions work" in verdict_in_ironcalc()
    assert f"1 of the {COUNT} functions fail" in verdict_in_ironcalc(broken="CUMPROB")


def test_a_program_with_no_lambda_is_sent_to_the_portable_templates(tmp_path):
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    convert = ["--headless", "--convert-to", "csv", "--outdir", tmp_path, PATH]
    subprocess.run([calc.soffice(), profile, *convert], check=True, capture_output=True)
    shown = (tmp_path / "lambda.csv").read_text("latin-1")
    assert "This program has no LAMBDA" in shown and "portable" in shown
    assert "#NAME?" not in shown


def test_recalc_calculates_it_with_our_formulas(cli):
    book = openpyxl.load_workbook(PATH)
    book.create_sheet("Mine")["A1"] = "=GAME2X2_VALUE({3,0;0,1})"
    book.save("mine.xlsx")
    assert cli("recalc", "mine.xlsx", "-o", "done.xlsx").status == 0
    done = stored_values("done.xlsx")
    assert done["Mine", "A1"] == 0.75
    assert done["Functions", "A6"].startswith(f"All {COUNT} functions work")


def test_its_calls_are_stored_as_dynamic_arrays():
    with zipfile.ZipFile(PATH) as archive:
        assert b'fDynamic="1"' in archive.read("xl/metadata.xml")
    stored = re.findall(r'<c r="(\w+)"[^>]* cm="1"[^>]*><f t="array" ref="(\w+)"', sheets_xml(PATH))
    assert len(stored) == COUNT and all(cell == spill for cell, spill in stored)


def test_each_has_the_add_ins_arguments():
    names = openpyxl.load_workbook(PATH).defined_names
    for name in names.keys() & FORMULAS.keys():
        prefixed = (
            f"_xl{'op' if p.optional else 'pm'}.{p.name}" for p in FORMULAS[name].parameters
        )
        assert names[name].value.startswith(f"_xlfn.LAMBDA({','.join(prefixed)},_xlfn.LET(")
    assert len(names.keys() & FORMULAS.keys()) == COUNT >= 16


@pytest.mark.parametrize(
    ("source", "comment", "fault"),
    [
        ("LAMBDA(x, (x)", "", "brackets"),
        ("LAMBDA(x," + "(" * 64 + "x" + ")" * 65, "", "nested"),
        ("LAMBDA(x, x" + "+x" * 1100 + ")", "", "too long"),
        (f'LAMBDA("{"x" * 256}")', "", "a text"),
        ("LAMBDA(x, x)", "x" * 255, "comment"),
        ("LAMBDA(ab1, ab1)", "", "address"),
        ("LAMBDA(x, TEXTSPLIT(x))", "", "prefix"),
    ],
    ids=lambda each: each[:12],
)
def test_the_build_refuses_what_excel_would(source, comment, fault):
    with pytest.raises(ValueError, match=fault):
        named_lambda("F", source, comment)
