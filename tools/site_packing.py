"""Runs inside Pyodide, which alone can compile modules for itself, with the site's files in /site.

Compiling on every visit would take longer than all the rest of the start. Compiled modules are
larger, though, so those of libraries that no report imports stay as they are.
"""

import importlib
import marshal
import site
import sys
import zipfile
from importlib.util import MAGIC_NUMBER
from pathlib import Path

INSTALLED = site.getsitepackages()[0]
READ_THEIR_DOCSTRINGS = ("ludosheet/", "pyodide/", "_pyodide/")


def imported_files():
    for package in Path("/site/packages").iterdir():
        zipfile.ZipFile(package).extractall(INSTALLED)
    importlib.invalidate_caches()
    for name in ("page.requests", "build", "inputs.formats.spreadsheets"):
        importlib.import_module(f"ludosheet.workbooks.{name}")
    for name in ("charset_normalizer", "numpy.fft", "numpy.ma", "numpy.random"):
        importlib.import_module(name)
    options = importlib.import_module("ludosheet.workbooks.options")
    for kind in options.REPORTS:
        options.report(kind), options.books.definition(kind)
    paths = (getattr(module, "__file__", None) or "" for module in list(sys.modules.values()))
    return {path.removeprefix(f"{INSTALLED}/").rpartition(".zip/")[2] for path in paths}


def repack(path, imported):
    with zipfile.ZipFile(path) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in files.items():
            if name.endswith(".py") and (name in imported or name.startswith("ludosheet/")):
                level = 0 if name.startswith(READ_THEIR_DOCSTRINGS) else 2
                code = compile(content, name, "exec", dont_inherit=True, optimize=level)
                name, content = f"{name}c", MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
            # With no date, the same source gives the same release.
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, 9)


imported = imported_files()
for each in Path("/site").rglob("*.zip"):
    repack(each, imported)
