"""Loading, failing to load, stopping, working offline, and changing to a new release."""

import shutil
import threading

import pytest
from playwright.sync_api import expect

from tests.support.browser import Host
from tools.site import SITE, publish

ROLL = "1/roll?rolls=Mine%3A%202d8&end"
KEPT = "navigator.serviceWorker.ready.then(() => caches.keys())"
BUSY_FOR_EVER = "() => { onmessage = () => { for (;;); }; }"
HOLD_ONE_REQUEST = """() => {
    const answer = onmessage, signal = self.signal = new BroadcastChannel("go on");
    const signalled = new Promise(done => signal.onmessage = done);
    onmessage = event => { onmessage = answer; signalled.then(() => answer(event)); };
}"""


def test_an_example_shows_before_python_and_what_is_typed_meanwhile_is_answered(new_visit, host):
    visit, released = new_visit, threading.Event()
    host.before = lambda name: name.endswith(".wasm") and not released.wait(100)
    visit.page.goto(f"{visit.address}#1/odds")
    expect(visit.page.locator("canvas").first).to_be_visible()
    expect(visit.page.locator(".status")).to_contain_text("Loading")
    assert sum(size for name, size in host.sent if "/python/" not in name) < 200_000
    visit.field("rate").fill("1/6")
    visit.field("rolls").fill("10")
    expect(visit.page.locator(".result")).to_have_attribute("aria-busy", "true")
    expect(visit.lead).to_have_css("opacity", "0.35")
    released.set()
    expect(visit.lead).to_contain_text("83.8%")


# A new browser for each: files arrive side by side, and one that is cached cannot be refused.
@pytest.mark.parametrize("refused", ["python.js", "pyodide.asm.mjs", ".wasm", "libraries.zip"])
def test_a_failed_load_can_be_tried_again(new_visit, host, refused):
    host.before = lambda name: name.endswith(refused)
    new_visit.page.goto(f"{new_visit.address}#{ROLL}")
    expect(new_visit.page.locator(".status")).to_contain_text("did not load")
    host.before = lambda name: False
    new_visit.button("Try again").click()
    expect(new_visit.lead).to_contain_text("Mine")


def test_a_long_calculation_can_be_stopped_and_is_overtaken_by_a_newer_one(visit):
    visit.open(ROLL)
    visit.page.workers[-1].evaluate(BUSY_FOR_EVER)
    visit.field("rolls").fill("Slow: 3d8")
    visit.button("Stop").click()
    expect(visit.lead).to_contain_text("Stopped")
    visit.type("rolls", "Next: 4d8")
    expect(visit.lead).to_contain_text("Next")

    visit.page.workers[-1].evaluate(BUSY_FOR_EVER)
    visit.field("rolls").fill("Older: 5d8")
    expect(visit.button("Stop")).to_be_visible()
    visit.type("rolls", "Newer: 6d8")
    expect(visit.lead).to_contain_text("Newer")


def test_a_late_answer_never_replaces_a_newer_one(visit):
    visit.open(ROLL)
    visit.page.workers[-1].evaluate(HOLD_ONE_REQUEST)
    visit.field("rolls").fill("Older: 5d8")
    visit.page.locator("[data-status=working]").wait_for(state="attached")
    visit.page.locator(".examples button").first.click()  # needs no Python, so it comes first
    expect(visit.lead).to_contain_text("4d6kh3")
    visit.page.evaluate("new BroadcastChannel('go on').postMessage('')")
    visit.settle()
    expect(visit.lead).to_contain_text("4d6kh3")


def test_neither_the_page_nor_its_worker_can_reach_another_origin(visit):
    attempt = "address => fetch(address, {mode: 'no-cors'}).then(() => 'reached', () => 'blocked')"
    worker = visit.page.workers[-1]
    unwatched = attempt.replace("fetch(", "WorkerGlobalScope.prototype.fetch.call(self, ")
    with Host(SITE) as other:
        for place, code in ((visit.page, attempt), (worker, unwatched)):
            assert place.evaluate(code, visit.address) == "reached"
            assert place.evaluate(code, other.address) == "blocked"
        assert other.sent == []
    visit.errors.clear()


def test_it_works_offline_and_a_new_release_replaces_the_old_one_whole(new_visit, host, tmp_path):
    visit, page = new_visit, new_visit.page
    visit.open(ROLL)
    (old,) = page.evaluate(KEPT)
    assert sum(size for _, size in host.sent) < 14e6

    host.before = lambda name: True
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.reload()
    visit.type("rolls", "Offline: 3d8")
    expect(visit.lead).to_contain_text("Offline")
    assert (
        visit.download("Download the report")[:2]
        == visit.download("Download the template")[:2]
        == b"PK"
    )

    release = shutil.copytree(next(SITE.glob("release-*")), tmp_path / "release")
    catalog = release / "catalog.json"
    catalog.write_text(
        catalog.read_text("utf-8").replace('"version":"', '"version":"next '), "utf-8"
    )
    publish(tmp_path, release)
    host.folder, host.before = tmp_path, lambda name: name.endswith("libraries.zip")
    update = """async () => {
        const {installing} = await (await navigator.serviceWorker.ready).update();
        await new Promise(done => installing.addEventListener("statechange", done));
        return installing.state;
    }"""
    assert page.evaluate(update) == "redundant"  # half a release is not taken
    host.before = lambda name: False
    page.evaluate("navigator.serviceWorker.ready.then(it => it.update()).then(() => {})")
    expect(visit.button("Reload")).to_be_visible()
    assert "next" not in page.locator("footer").inner_text()
    visit.button("Reload").click()
    expect(page.locator("footer")).to_contain_text("ludosheet next")
    expect(visit.lead).to_contain_text("Offline")
    (new,) = page.evaluate(KEPT)
    assert new != old
