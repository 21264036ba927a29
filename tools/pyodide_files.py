"""What ludosheet needs in Pyodide: the runtime, pinned wheels, and our own source."""

import functools
import hashlib
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PAGE = ROOT / "workbooks" / "page"
RUNTIME = PAGE / "node_modules" / "pyodide"
_PLATFORM = ["--python-version", "3.14", "--platform", "pyemscripten_2026_0_wasm32"]
_FOLDERS = ("core", "udfs", "workbooks")
_NOT_OURS = {"node_modules", "site", "templates", "__pycache__"}


def wheels():
    """Downloaded once, and checked against their hashes."""
    pins = PAGE / "requirements.txt"
    folder = ROOT / "out" / f"wheels-{hashlib.sha256(pins.read_bytes()).hexdigest()[:12]}"
    if not folder.exists():
        partial = folder.with_suffix(".partial")
        download = [sys.executable, "-m", "pip", "download", "-q", "--no-deps", *_PLATFORM]
        subprocess.run([*download, "--only-binary=:all:", "-r", pins, "-d", partial], check=True)
        partial.rename(folder)
    return sorted(folder.glob("*.whl"))


@functools.cache
def our_wheel():
    folder = ROOT / "out" / "wheel"
    for old in folder.glob("*"):
        old.unlink()
    build = [sys.executable, "-m", "build", "--outdir", folder, ROOT]
    subprocess.run(build, check=True, stdout=subprocess.DEVNULL)
    (built,) = folder.glob("*.whl")
    return built


def source():
    """Each file of ours, by the name that it is installed under. The command line is left out."""
    paths = [path for folder in _FOLDERS for path in sorted((ROOT / folder).rglob("*"))]
    return {"ludosheet/__init__.py": ROOT / "ludosheet" / "__init__.py"} | {
        f"ludosheet/{path.relative_to(ROOT).as_posix()}": path
        for path in paths
        if _NOT_OURS.isdisjoint(path.relative_to(ROOT).parts)
        and path.is_file()
        and (path.parent != PAGE or path.suffix == ".py")
    }
