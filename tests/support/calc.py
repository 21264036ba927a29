"""A real headless LibreOffice Calc with our extension, in a profile of its own.

LUDOSHEET_SOFFICE names another `soffice` than the one on the path.
"""

import atexit
import contextlib
import functools
import json
import os
import pickle
import signal
import subprocess
import sys
import tempfile
import threading
from pathlib import Path

from openpyxl.utils import get_column_letter

from ludosheet.udfs.calc import extension, office
from tests.support.programs import missing, require

UNO_PYTHON = "/usr/bin/python3"
PATIENCE_SECONDS = 600


def recalculated(path, changes=None, pdf=None, save_as=None):
    """The workbook after `changes` and a full recalculation. The file stays as it is.

    `changes` maps a defined name or "Sheet!B3" to a value, a list of rows, or None. The range is
    cleared, then filled from its top left. Text such as "=NA()" is entered as a formula.
    """
    return shared().open(path, changes, outputs=filter(None, [pdf, save_as]))


class Recalculated:
    """`cells` maps (sheet, "B3") to a value, with an error as its code. Blank cells are absent."""

    def __init__(self, sheets, names, modified):
        self.cells, self.errors = {}, {}
        self.modified_on_load, self._names = modified, names
        for sheet, found in sheets.items():
            for row, column, value, is_error in found:
                self.cells[sheet, _address(row, column)] = value
                if is_error:
                    self.errors[sheet, _address(row, column)] = value

    @property
    def text(self):
        return "\n".join(cell for cell in self.cells.values() if isinstance(cell, str) and cell)

    def named(self, name):
        """One cell's value, or a range's rows. A blank is None."""
        sheet, left, top, right, bottom = self._names[name]
        rows = [
            [self.cells.get((sheet, _address(row, column))) for column in range(left, right + 1)]
            for row in range(top, bottom + 1)
        ]
        return rows[0][0] if (left, top) == (right, bottom) else rows


def _address(row, column):
    return f"{get_column_letter(column + 1)}{row + 1}"


def soffice():
    return Path(require(os.environ.get(office.VARIABLE, "soffice"))).resolve()


def private_profile(folder):
    """Environment variables that keep LibreOffice's settings and all its extensions in `folder`."""
    shared_extensions = folder / "shared"
    shared_extensions.mkdir(parents=True, exist_ok=True)
    return {
        "UserInstallation": (folder / "profile").as_uri(),
        "UNO_SHARED_PACKAGES_CACHE": shared_extensions.as_uri(),
        "LC_ALL": "C.UTF-8",
        "PATH": f"/usr/bin:{os.environ['PATH']}",  # Calc's Python would adopt an active environment
    }


def add_extension(folder, python=sys.executable):
    package = folder / extension.FILE_NAME
    package.write_bytes(extension.build(python))
    # For root, unopkg installs only with --shared.
    command = [soffice().with_name("unopkg"), "add", "--shared", "--force", package]
    environment = os.environ | private_profile(folder)
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


class Calc:
    """One running Calc, on the profile in `folder`."""

    def __init__(self, folder):
        if subprocess.run([UNO_PYTHON, "-I", "-c", "import uno"], capture_output=True).returncode:
            missing("python3-uno is not installed")
        pipe = f"ludosheet-{os.urandom(8).hex()}"
        self.office = subprocess.Popen(
            [soffice(), "--headless", "--norestore", f"--accept=pipe,name={pipe};urp;"],
            env=os.environ | private_profile(folder),
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        self._driver = subprocess.Popen(
            [UNO_PYTHON, "-P", Path(__file__).with_name("calc_driver.py"), pipe],
            env={"PYTHONPATH": soffice().parent, "LC_ALL": "C.UTF-8"},  # this release's own uno
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )

    def open(self, path, changes=None, outputs=(), hard=True):
        """Without `hard`, the cells are as a user sees them on opening the file."""
        outputs = [os.path.abspath(each) for each in outputs]  # noqa: PTH100
        path = str(Path(path).absolute())
        return Recalculated(**self.ask("recalculate", path, changes or {}, outputs, hard))

    def ask(self, action, *arguments):
        """Runs a function of calc_driver.py."""
        alarm = threading.Timer(PATIENCE_SECONDS, self._kill)
        alarm.start()
        try:
            print(json.dumps([action, arguments]), file=self._driver.stdin, flush=True)
            answer = json.loads(self._driver.stdout.readline() or '{"failure": "Calc is gone"}')
        finally:
            alarm.cancel()
        assert "failure" not in answer, answer["failure"]
        return answer["result"]

    def close(self):
        try:
            self._driver.communicate(timeout=60)
            self.office.wait(timeout=60)
        except (subprocess.TimeoutExpired, OSError):
            self._kill()

    def _kill(self):
        self._driver.kill()
        with contextlib.suppress(ProcessLookupError):
            os.killpg(self.office.pid, signal.SIGKILL)


@functools.cache
def shared():
    """This process's Calc, started when it is first needed."""
    folder = _temporary_folder()
    add_extension(folder)
    return _started(folder)


@functools.cache
def without_add_in():
    return _started(_temporary_folder())


@functools.cache
def _overheard():
    """A Calc whose worker's requests are copied to a file."""
    folder = _temporary_folder()
    log, python = folder / "asked", folder / "python"
    script = f'tee -a "{log}" | "{sys.executable}" "$@"'
    python.write_text(f"#!/bin/sh\n{script}\n")
    python.chmod(0o755)
    add_extension(folder, str(python))
    return _started(folder), log


def calls_made(path, place, values):
    """How many calls Calc makes after the last of some edits.

    Give two or more, since Calc 7.4 may still be binding our names during the first.
    """
    calc, log = _overheard()
    calc.ask("edits", str(Path(path).absolute()), place, values, str(log))
    return len(_messages(log))


def _messages(log):
    found = []
    with log.open("rb") as stream, contextlib.suppress(EOFError):
        while True:
            found.append(pickle.load(stream))
    return found


def _temporary_folder():
    temporary = tempfile.TemporaryDirectory(prefix="ludosheet-calc-", ignore_cleanup_errors=True)
    atexit.register(temporary.cleanup)
    return Path(temporary.name)


def _started(folder):
    calc = Calc(folder)
    atexit.register(calc.close)
    return calc
