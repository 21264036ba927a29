"""Letting a Linux distribution's LibreOffice start while our virtual environment is active.

Its embedded Python adopts the environment of the first python3 on the PATH. There it cannot import
`uno`, and with an add-in in Python installed, Calc then opens no spreadsheet at all. A .pth file in
our environment shows it the way, and does nothing in any other process.
"""

import contextlib
import subprocess
import sys
from pathlib import Path

_FILE_NAME = "ludosheet-calc.pth"
_SYSTEM_PYTHON = "/usr/bin/python3"
_QUESTION = "import sys, uno; print('%d.%d' % sys.version_info[:2], uno.__file__)"


def allow(office_folder: Path) -> None:
    if sys.platform != "linux" or sys.prefix == sys.base_prefix:
        return
    # Without it the add-in still works, but for a Calc that is started from this environment.
    with contextlib.suppress(OSError, subprocess.SubprocessError):
        command = [_SYSTEM_PYTHON, "-I", "-c", _QUESTION]
        answer = subprocess.run(command, capture_output=True, text=True, check=True, timeout=60)
        version, uno = answer.stdout.strip().split(" ", 1)
        packages = Path(sys.prefix, "lib", f"python{version}", "site-packages")
        packages.mkdir(parents=True, exist_ok=True)
        inside, folder = f"{str(office_folder)!a} in sys.path", str(Path(uno).parent)
        (packages / _FILE_NAME).write_text(
            f"import sys; {inside} and sys.path.append({folder!a})\n"
        )


def forget() -> None:
    for path in Path(sys.prefix).glob(f"lib/*/site-packages/{_FILE_NAME}"):
        with contextlib.suppress(OSError):
            path.unlink()
