"""The built .xlam, and installing it on a stand-in for Windows."""

import importlib
import re
import runpy
import site
import subprocess
import sys
import sysconfig
from pathlib import Path
from types import SimpleNamespace
from typing import Annotated

import pytest
import pyvbaanalysis
import xlwings
from pyopenvba import ExcelFile
from pyvbaanalysis.lexer import keyword_table

from ludosheet.cli import checks
from ludosheet.udfs import registry
from ludosheet.udfs.excel import addin, installation, vba
from ludosheet.udfs.excel.protocol import MODULE
from ludosheet.udfs.kinds import Number
from tests.support import xlwings_path
from tests.support.paths import ROOT
from tests.support.vba import Excel


def built(folder, python="C:\\ludosheet\\Scripts\\python.exe"):
    (folder / addin.FILE_NAME).write_bytes(addin.build(python))
    return folder / addin.FILE_NAME


def sources(path):
    with ExcelFile(path) as file:
        assert file.validate() == []
        return file.vba_modules()


def lint(path):
    return [each for found in pyvbaanalysis.analyze_workbook(path).values() for each in found]


def test_the_vba_passes_the_linter_and_keeps_within_excels_limits(tmp_path):
    path = built(tmp_path, f"C:\\{'Пользователь' * 10}\\python.exe")
    assert lint(path) == []
    code = "\n".join(sources(path).values())
    assert code.isascii()
    assert max(map(len, code.splitlines())) <= 1023
    assert len(re.findall(r"(?m)^Attribute \w+\.VB_Description", code)) == len(registry.FORMULAS)
    for formula in registry.FORMULAS.values():
        assert len(", ".join(each.name for each in formula.parameters)) < 240


def test_no_help_loses_a_character():
    helps = [line for line in vba.wizard("x").splitlines() if '"' in line]
    assert [line for line in helps if re.search(r"[ \"(]\?|\?\w", line)] == []


def test_none_of_xlwings_settings_or_macros_is_left_but_its_licence_is(tmp_path):
    code = "\n".join(sources(built(tmp_path)).values())
    assert not re.search("GetConfig|RunPython|ActiveWorkbook|Environ", code)
    assert "Copyright (C) 2014 - present, Zoomer Analytics" in code


def test_every_reserved_word_is_renamed():
    reserved = [word.lower() for word in keyword_table.RESERVED_IDENTIFIERS]
    kept = [word for word in reserved if vba.argument_name(word, "F") == word]
    assert [word for word in kept if not word.startswith("vb_")] == []


def test_a_new_formula_arrives_whatever_its_arguments_are_called(tmp_path, monkeypatch):
    number = Annotated[float, Number('A "number".')]
    monkeypatch.setitem(registry.FORMULAS, "POWER_OF", None)

    @registry.Family("Tests")
    def power_of(type: number, to: number, power_of: number, name: number, value: number) -> float:
        """The χ² of “a” × b."""
        return type + 10 * to + 100 * power_of + 1000 * name + 10_000 * value

    path = built(tmp_path)
    assert lint(path) == []
    assert '"The chi^2 of ""a"" x b."' in sources(path)["LudosheetFormulas"]
    xlwings_path.server()
    importlib.reload(importlib.import_module(MODULE))
    try:
        assert Excel(path).call("POWER_OF", 1, 2, 3, 4, 5) == 54321
    finally:
        del sys.modules[MODULE].POWER_OF


def test_the_server_serves_the_class_that_the_dll_names(monkeypatch):
    xlwings_path.server()
    served = []
    monkeypatch.setattr(xlwings, "serve", served.append, raising=False)
    monkeypatch.setattr(sys, "argv", ["server", "{class}"])
    runpy.run_module(addin.SERVER_ARGUMENTS[-1], run_name="__main__")
    assert served == ["{class}"]


def test_without_windows_it_says_what_works_and_can_still_build(cli, monkeypatch):
    monkeypatch.setattr(installation, "on_windows", lambda: False)
    status, _, err = cli("install", "excel")
    assert status == 1
    assert all(words in err for words in ("need Windows", "Calc", "recalc", "report"))
    assert cli("install", "excel", "--to", "out").status == 0
    assert addin.origin_of(Path("out/ludosheet.xlam")) == addin.origin(sys.executable)


@pytest.fixture
def home(folder, monkeypatch):
    """A virtual environment as on Windows, with xlwings' DLLs at its top, as this Python."""
    home = folder / "ludosheet"
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", home], check=True)
    (packages,) = home.glob("lib/*/site-packages")
    lines = [f"import site; site.addsitedir({each!r})" for each in site.getsitepackages()]
    (packages / "ours.pth").write_text("\n".join([*lines, str(ROOT)]))
    (packages / "windows.pth").write_text("import tests.support.xlwings_path as x; x.server()")
    for bits in (32, 64):
        (home / f"xlwings{bits}-{xlwings.__version__}.dll").touch()
    monkeypatch.setattr(sys, "executable", str(home / "bin" / "python"))
    monkeypatch.setattr(installation, "on_windows", lambda: True)
    monkeypatch.setattr(installation, "has_excel", lambda: True)
    monkeypatch.setenv("APPDATA", str(folder))
    return home


@pytest.fixture
def target(folder, home):
    return folder / "Microsoft/Excel/XLSTART/ludosheet.xlam"


def test_install_replaces_and_uninstall_removes_only_our_file(cli, target):
    assert cli("install", "excel").status == 0
    other = target.with_name("PERSONAL.XLSB")
    other.touch()
    assert cli("install", "excel").status == 0
    assert set(target.parent.iterdir()) == {target, other}
    assert cli("uninstall", "excel").status == 0
    assert list(target.parent.iterdir()) == [other]
    assert cli("uninstall", "excel")[:2] == (0, "The Excel add-in is not installed.\n")

    target.write_bytes(b"someone else's")
    assert (cli("install", "excel").status, cli("uninstall", "excel").status) == (1, 1)
    assert target.read_bytes() == b"someone else's"
    assert cli("install", "excel", "--force").status == 0


def test_install_refuses_without_the_dll(cli, home, target):
    next(home.glob("xlwings64*")).unlink()
    status, _, err = cli("install", "excel")
    assert (status, target.exists()) == (1, False)
    assert f"xlwings64-{xlwings.__version__}.dll is in neither" in err
    assert "virtual environment" in err


@pytest.mark.parametrize("name", ["日本", "$(x)"])
def test_install_refuses_a_path_that_the_dll_would_spoil(cli, home, monkeypatch, name):
    monkeypatch.setattr(sys, "executable", str(home / name / "python"))
    assert "plain name" in cli("install", "excel").err


def test_install_refuses_the_stores_python(cli, target, monkeypatch):
    store = "C:\\Program Files\\WindowsApps\\PythonSoftwareFoundation.Python.3.12_x64"
    monkeypatch.setattr(sys, "base_prefix", store)
    assert "python.org" in cli("install", "excel").err
    assert not target.exists()


def test_install_and_pip_refuse_arm_python_and_say_which_to_get(cli, target, monkeypatch):
    monkeypatch.setattr(sysconfig, "get_platform", lambda: "win-arm64")
    assert "Windows installer (64-bit)" in cli("install", "excel").err
    monkeypatch.setenv("PATH", "")
    monkeypatch.setitem(sys.modules, "setuptools", SimpleNamespace(setup=0, find_packages=0))
    with pytest.raises(SystemExit, match=re.escape("Windows installer (64-bit)")):
        runpy.run_path(ROOT / "setup.py")


def test_xlwings_is_imported_only_where_its_exit_hook_is_removed():
    sources = (
        path
        for top in ("ludosheet/cli", "udfs", "workbooks")
        for path in (ROOT / top).rglob("*.py")
    )
    importing = re.compile(r"(?<!xlwings )\b(import|from) xlwings\b")
    assert [path.name for path in sources if importing.search(path.read_text("utf-8"))] == [
        "safe_xlwings.py"
    ]


def test_doctor_follows_the_chain_to_its_first_broken_link(cli, home, target, monkeypatch):
    monkeypatch.setattr(checks, "GROUPS", {"Excel": checks.excel})

    def problem():
        status, out, _ = cli("doctor")
        assert status == 1
        return re.search("PROBLEM +(.*)", out)[1]

    assert "not installed" in cli("doctor").out
    cli("install", "excel")
    monkeypatch.setattr(checks, "_trial_in_excel", lambda _: [checks.Finding("PROBLEM", "trial")])
    assert problem() == "trial"  # tests/windows has the trial itself

    monkeypatch.delitem(registry.FORMULAS, "LUDO_VERSION")
    assert "another version of ludosheet" in problem()

    next(home.glob("xlwings64*")).unlink()
    assert ".dll is in neither" in problem()

    monkeypatch.setattr(addin, "origin", lambda python: addin.AddInOrigin("1.0.0", "0.1.0", python))
    target.write_bytes(addin.build(sys.executable))
    assert f"is for xlwings 0.1.0, not {xlwings.__version__}" in problem()

    target.write_bytes(addin.build(str(home / "gone")))
    assert "which is gone" in problem()

    target.write_bytes(target.read_bytes()[:5000])
    assert "is damaged" in problem()
