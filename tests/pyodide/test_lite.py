"""The plugin of xlwings Lite, in Pyodide, against a stand-in. It has not been run in Excel."""

import email
import json
import zipfile

import pytest
from packaging.requirements import Requirement

from ludosheet.udfs.registry import FORMULAS
from tests.pyodide import lite
from tests.support.cases import CASES
from tests.support.pyodide import in_pyodide
from tools.pyodide_files import RUNTIME, our_wheel


def test_what_the_wheel_needs_there_is_pyodides_own_or_pure_python():
    with zipfile.ZipFile(our_wheel()) as archive:
        (name,) = (each for each in archive.namelist() if each.endswith("/METADATA"))
        declared = email.message_from_bytes(archive.read(name)).get_all("Requires-Dist")
    there = {"sys_platform": "emscripten", "extra": ""}
    needed = [x for x in map(Requirement, declared) if not x.marker or x.marker.evaluate(there)]
    own = json.loads((RUNTIME / "pyodide-lock.json").read_text())["packages"]
    assert {each.name for each in needed} - set(own) <= {"openpyxl", "defusedxml"}
    assert all(own[x.name]["version"] in x.specifier for x in needed if x.name in own)


def test_every_formula_is_there_with_its_help():
    assert in_pyodide(lite.described) == {
        name: (each.summary, [(p.name, p.kind.help, p.optional) for p in each.parameters])
        for name, each in FORMULAS.items()
    }


def test_every_case_holds():
    assert in_pyodide(lite.failed_cases) == (len(CASES), [])


def test_errors_blanks_and_shapes():
    wanted = [
        (["CUMPROB_ROLLS", [[6]], [[0.9]]], [[{"error": "#NUM!"}]]),
        (["GAME_VALUE", [[1, {"error": "#N/A"}], [0, 2]]], [[{"error": "#N/A"}]]),
        (["GAME_VALUE", [[1, {"error": "#SPILL!"}], [0, 2]]], [[{"error": "#VALUE!"}]]),
        (["CUMPROB", [[None]], [[2]]], [[0]]),
        (["CUMPROB", [[0.5], [2]], [[1]], [[""]]], [[0.5], [{"error": "#NUM!"}]]),
        (["CUMPROB_ROLLS", [[0.5]], [[0.5, 0.75]], None, [["exact"]]], [[1, 2]]),
        (["GAME_VALUE", [[3], [5]]], [[5]]),
        (["GAME_VALUE", [[3, 5]]], [[3]]),
        (["LUDO_WHY", [["CUMPROB_ROLLS"]], [[0.5]], [[0.9]]], [[""]]),
    ]
    why = ["LUDO_WHY", [["CUMPROB_ROLLS"]], [[6]], [[0.9]]]
    *results, [[reason]] = in_pyodide(lite.calls, [*(call for call, _ in wanted), why])
    for (call, right), result in zip(wanted, results, strict=True):
        assert result == [pytest.approx(row) if row == [0.5] else row for row in right], call
    assert reason.startswith("rate: 6 is out of range.")
