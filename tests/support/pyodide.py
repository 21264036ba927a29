"""Calling a function in Pyodide under Node, where ludosheet is installed from its wheel."""

import pickle
import subprocess
import tempfile
from pathlib import Path

from tests.support.paths import ROOT
from tools import pyodide_files


def in_pyodide(function, *arguments):
    """The function's module may import only ludosheet, what that needs, and others like it."""
    with tempfile.TemporaryDirectory() as folder:
        crossing = Path(folder, "crossing")
        crossing.write_bytes(pickle.dumps(arguments))
        code = f"""
import pathlib, pickle, sys
sys.dont_write_bytecode = True
sys.path.append({str(ROOT)!r})  # last, so that the wheel comes before the source
from {function.__module__} import {function.__name__} as function
crossing = pathlib.Path({str(crossing)!r})
crossing.write_bytes(pickle.dumps(function(*pickle.loads(crossing.read_bytes()))))
"""
        start = ["node", ROOT / "tests" / "pyodide" / "run.mjs", pyodide_files.RUNTIME]
        wheels = [*pyodide_files.wheels(), pyodide_files.our_wheel()]
        done = subprocess.run([*start, ROOT, folder, code, *wheels], capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return pickle.loads(crossing.read_bytes())
