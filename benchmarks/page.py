"""The web page in Chromium, from a host on this machine that compresses. Run `make site` first."""

import shutil
import statistics
import tempfile
import time
from pathlib import Path

from benchmarks.measure import Result
from ludosheet.core import cache
from ludosheet.workbooks import options
from ludosheet.workbooks.definition.calculation import Calculation
from ludosheet.workbooks.options.kinds import File
from ludosheet.workbooks.page import catalog
from ludosheet.workbooks.xlsx.layout import BookLayout
from tests.support.browser import LAPTOP, Host, Visit, chromium
from tools.pyodide_files import ROOT, RUNTIME, wheels
from tools.site import RUNTIME_FILES, SITE

TURNS = 9
# The field that is edited in each kind's first example, and its text at each turn.
EDITS = {
    "pity": ("pity", lambda n: f"{31 + n}"),
    "history": ("file", lambda n: f"76, 12, 81, 45, {60 + n}"),
    "deck": ("file", lambda n: f"{20 + n} Lands\n9 Ramp\n{31 - n} Other cards"),
    "chain": ("budget", lambda n: f"{500 + 10 * n}"),
    "roll": ("rolls", lambda n: f"4d6kh3+{n + 1}\n3d6+{n + 1}"),
    "odds": ("rate", lambda n: f"1/{101 + n}"),
    "dice": ("file", lambda n: f"face,count\n1,{31 + n}\n2,28\n3,35\n4,22\n5,30\n6,41"),
    "game": ("file", lambda n: f",Left,Right\nLeft,{50 + n},95\nRight,93,70"),
    "skill": ("level", lambda n: f"{11 + n}"),
    "venture": ("ventures", lambda n: f"{5 + n}"),
}
BARE_WORKER = """
const wheel = fetch("numpy.whl").then((response) => response.arrayBuffer());
const python = await (await import("./pyodide.mjs")).loadPyodide();
python.unpackArchive(await wheel, "zip");
python.runPython("import numpy");
postMessage("done");
"""
START_BARE = "new Promise(done => new Worker('bare.js', {type: 'module'}).onmessage = () => done())"
# From the keystroke until the new answer, with its charts, is in the page.
EDIT = """([field, text]) => new Promise((done) => {
    const start = performance.now(), result = document.querySelector(".result");
    const watch = new MutationObserver(() => {
        if (result.ariaBusy === "true") return;
        watch.disconnect();
        done((performance.now() - start) / 1000);
    });
    watch.observe(result, {attributeFilter: ["aria-busy"]});
    Object.assign(document.getElementById(`field-${field}`), {value: text})
        .dispatchEvent(new Event("input"));
})"""


def cases():
    with chromium() as browser, tempfile.TemporaryDirectory() as name:
        yield from _sizes(browser)
        yield _start(browser, Path(name))
        with Host(SITE) as host, browser.new_context(viewport=LAPTOP) as context:
            visit = Visit(context.new_page(), host.address)
            for kind in catalog.kinds(ROOT):
                yield _edit(visit, kind["name"], kind["examples"][0]["typed"], Path(name))


def _sizes(browser):
    with Host(SITE) as host, browser.new_context() as context:
        visit = Visit(context.new_page(), host.address)
        host.before = lambda name: "/python/" in name
        visit.page.goto(f"{host.address}#1/pity")
        visit.page.locator("canvas").first.wait_for()
        yield Result("Page: until the example shows", _sent(host) / 1e3, "limit", 200, 1, "KB")
    with Host(SITE) as host, browser.new_context() as context:
        visit = Visit(context.new_page(), host.address)
        visit.open("1/pity")
        visit.page.evaluate("navigator.serviceWorker.ready.then(() => {})")
        yield Result("Page: all of it, kept offline", _sent(host) / 1e3, "limit", 14_000, 1, "KB")


def _sent(host):
    return sum(size for _, size in host.sent)


def _start(browser, bare):
    for name in RUNTIME_FILES:
        shutil.copy(RUNTIME / name, bare)
    shutil.copy(next(x for x in wheels() if x.name.startswith("numpy")), bare / "numpy.whl")
    (bare / "index.html").write_text("<!doctype html>")
    (bare / "bare.js").write_text(BARE_WORKER)

    def ours(page, address):
        page.goto(f"{address}#1/pity?pulls=77&end")
        page.wait_for_function("() => document.querySelector('.answer')", timeout=120_000)

    def peer(page, address):
        page.goto(address)
        page.evaluate(START_BARE)

    def seconds(folder, load):
        with Host(folder) as host, browser.new_context() as context:
            page, start = context.new_page(), time.perf_counter()
            load(page, host.address)
            return time.perf_counter() - start

    turns = [(seconds(SITE, ours), seconds(bare, peer)) for _ in range(3)]
    first, least = map(statistics.median, zip(*turns, strict=True))
    return Result("Page: first live answer", first, "Pyodide with numpy", least, 1 / 2)


def _edit(visit, kind, example, folder):
    field, text_at = EDITS[kind]
    visit.open(f"1/{kind}")
    visit.as_text()
    turns = []
    for turn in range(TURNS + 1):
        ours = visit.page.evaluate(EDIT, [field, text_at(turn)])
        visit.page.locator(".answer").first.wait_for()
        visit.settle()
        turns.append((ours, _native(kind, example | {field: text_at(turn)}, folder)))
    ours, peer = map(statistics.median, zip(*turns[1:], strict=True))
    return Result(f"Page: an edit of {kind}", ours, "the native report, unwritten", peer, 1 / 4)


def _native(kind, typed, folder):
    report = options.report(kind)
    for option in report.options:
        if isinstance(option.kind, File) and option.name in typed:
            (folder / option.name).write_text(typed[option.name], "utf-8")
            typed[option.name] = str(folder / option.name)
    cache.clear()
    start = time.perf_counter()
    book = options.book_for(kind, report.read(typed))
    BookLayout(book, Calculation(book, live=False))
    return time.perf_counter() - start
