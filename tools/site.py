"""Builds the web page into out/site/. With --serve, opens what is built in a browser.

All that index.html and offline.js load lies in a folder that is named for its content, so no cache
can mix two releases.
"""

import argparse
import functools
import hashlib
import json
import re
import shutil
import subprocess
import sysconfig
import webbrowser
import zipfile
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from itertools import filterfalse
from pathlib import Path

from ludosheet.udfs.version import VERSION
from ludosheet.workbooks import books
from ludosheet.workbooks.inputs.formats import MAX_BYTES
from ludosheet.workbooks.page import catalog
from ludosheet.workbooks.page.requests import respond
from tools.pyodide_files import PAGE, ROOT, RUNTIME, our_wheel, source, wheels

SITE = ROOT / "out" / "site"
BROWSERS = "chrome111,firefox119,safari16.4"
RUNTIME_FILES = [
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide-lock.json",
    "python_stdlib.zip",
]
UNUSED = re.compile(
    r"/(tests|testing|f2py|include|_examples)/|_tests\.|\.dist-info/|\.(pyi|pxd|a)$|/$"
)
NOT_ON_THE_PAGE = re.compile(r"/(udfs/(excel|calc|lite)|recalc|engine|lambdas|portable)/")
PYODIDE_NOTICE = """Pyodide is under the Mozilla Public License 2.0 (https://mozilla.org/MPL/2.0/).
Its source, and the notices of Emscripten and the libraries that are built into it, are at
https://github.com/pyodide/pyodide. It holds Python, whose modules are compiled here, without their
docstrings, and otherwise unchanged. Python's licence follows."""


def build(site=SITE):
    shutil.rmtree(site, ignore_errors=True)
    release = site / "release"
    sizes = write_python(release / "python")
    kinds = [write_kind(kind, release) for kind in catalog.kinds(ROOT)]
    offered = {"version": VERSION, "maxFileBytes": MAX_BYTES, "kinds": kinds, "python": sizes}
    wheel = Path(shutil.copy(our_wheel(), site))  # for xlwings Lite; the page never loads it
    write_json(release / "catalog.json", offered | {"wheel": wheel.name})
    write_json(release / "reference.json", catalog.reference())
    scripts = ["main.tsx", "workers/python.ts", "style.css"]
    bundle(*scripts, f"--outdir={release}", "--format=esm")
    shutil.copy(PAGE / "site" / "icon.svg", release)
    (release / "licences.txt").write_text("\n\n\n".join(licences()), "utf-8-sig")
    publish(site, release)


def publish(site, release):
    """Names the release's folder, and points the page and the service worker at it."""
    files = sorted(x.relative_to(release).as_posix() for x in release.rglob("*") if x.is_file())
    digest = hashlib.sha256(b"".join((release / file).read_bytes() for file in files))
    folder = f"release-{digest.hexdigest()[:12]}"
    release.rename(site / folder)
    page = (PAGE / "site" / "index.html").read_text("utf-8")
    (site / "index.html").write_text(page.replace("RELEASE", folder), "utf-8")
    listed = json.dumps({"folder": folder, "files": files})
    bundle("workers/offline.ts", f"--outdir={site}", f"--define:RELEASE={listed}")


def bundle(*arguments):
    esbuild = PAGE / "node_modules" / ".bin" / "esbuild"
    settings = ["--bundle", "--minify", "--entry-names=[name]", f"--target={BROWSERS}"]
    command = [esbuild, *arguments, *settings, "--log-level=warning"]
    subprocess.run(command, cwd=PAGE / "site", check=True)


def write_kind(kind, release):
    """Its examples' answers, which show before Python has loaded, and its portable workbook."""
    name = kind["name"]
    for index, example in enumerate(kind["examples"]):
        request = {"task": "answer", "kind": name, "typed": example["typed"], "files": []}
        first = json.loads(respond(json.dumps(request | {"sheet": ""})))
        if "problem" in first:
            raise SystemExit(f"{name}, “{example['title']}”: {first['problem']['text']}")
        sheets = [json.loads(respond(json.dumps(request | {"sheet": x}))) for x in first["sheets"]]
        write_json(release / "examples" / f"{name}-{index}.json", sheets)
        kind = catalog.preview(sheets) | kind
    portable = books.prebuilt(name, portable=True)
    if portable.exists():
        (release / "workbooks").mkdir(exist_ok=True)
        shutil.copy(portable, release / "workbooks")
    return kind | {"portable": portable.exists()}


def write_json(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(content, separators=(",", ":"), ensure_ascii=False), "utf-8")


def write_python(folder):
    """Returns the size of each file that the worker fetches, for the line of progress."""
    (folder / "packages").mkdir(parents=True)
    for name in RUNTIME_FILES:
        shutil.copy(RUNTIME / name, folder)
    with zipfile.ZipFile(folder / "packages" / "ludosheet.zip", "w") as packed:
        for name, path in source().items():
            if not NOT_ON_THE_PAGE.search(name):
                packed.write(path, name)
    with zipfile.ZipFile(folder / "packages" / "libraries.zip", "w") as packed:
        for wheel in wheels():
            with zipfile.ZipFile(wheel) as archive:
                for name in filterfalse(UNUSED.search, archive.namelist()):
                    packed.writestr(name, archive.read(name))
    script = """
        const [folder, code] = process.argv.slice(1);
        const python = await (await import("pyodide")).loadPyodide();
        python.mountNodeFS("/site", folder);
        python.runPython(code);
    """
    code = (ROOT / "tools" / "site_packing.py").read_text("utf-8")
    command = ["node", "--input-type=module", "--eval", script, folder, code]
    subprocess.run(command, cwd=PAGE, check=True)
    fetched = (path for path in folder.rglob("*.*") if path.suffix != ".mjs")
    return {path.relative_to(folder).as_posix(): path.stat().st_size for path in sorted(fetched)}


def licences():
    yield f"ludosheet {VERSION}\n\n{(ROOT / 'LICENSE').read_text('utf-8')}"
    locked = json.loads((PAGE / "package-lock.json").read_text("utf-8"))["packages"]
    for path, package in locked.items():
        if path and not package.get("dev"):
            (licence,) = (PAGE / path).glob("LICENSE*")
            name = path.removeprefix("node_modules/")
            yield f"{name} {package['version']}\n\n{licence.read_text('utf-8')}"
    yield PYODIDE_NOTICE
    yield Path(sysconfig.get_path("stdlib"), "LICENSE.txt").read_text("utf-8")
    for wheel in wheels():
        with zipfile.ZipFile(wheel) as archive:
            for name in archive.namelist():
                if re.search(r"\.dist-info/.*licen.*[^/]$", name, re.IGNORECASE):
                    yield f"{name}\n\n{archive.read(name).decode('utf-8', 'replace')}"


class Files(SimpleHTTPRequestHandler):
    """Windows' registry may have other types for these, which browsers refuse."""

    extensions_map = dict.fromkeys([".js", ".mjs"], "text/javascript") | {
        ".wasm": "application/wasm"
    }


def serve(port):
    with ThreadingHTTPServer(("127.0.0.1", port), functools.partial(Files, directory=SITE)) as host:
        address = f"http://localhost:{host.server_port}/"
        print(f"The page is at {address}. Ctrl+C stops it.", flush=True)
        webbrowser.open(address)
        host.serve_forever()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--serve", nargs="?", type=int, const=8000, metavar="PORT")
    port = parser.parse_args().serve
    build() if port is None else serve(port)
