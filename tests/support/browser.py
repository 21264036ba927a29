"""Debian's Chromium, and a static host on localhost, for the page's tests and its benchmark."""

import contextlib
import gzip
import mimetypes
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import quote

from playwright.sync_api import sync_playwright

from tests.support.programs import require

QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
PATIENCE_MS = 180_000  # only a failing test waits this long, and a busy machine needs much of it
SUBFOLDER = "/some/folder/"
PHONE, LAPTOP = {"width": 360, "height": 740}, {"width": 1280, "height": 800}


class Host(ThreadingHTTPServer):
    """Serves a folder from a subfolder, compressed, as GitHub Pages does.

    `sent` lists each file with its bytes on the wire. `before(name)` may delay a file, or refuse it
    by returning True.
    """

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.folder, self.sent, self.before = folder, [], lambda name: False
        self.address = f"http://127.0.0.1:{self.server_port}{SUBFOLDER}"
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


_compressed = {}


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        name = self.path.removeprefix(SUBFOLDER) or "index.html"
        path = self.server.folder / name.lstrip("/")
        with contextlib.suppress(ConnectionError):
            if self.server.before(name) or not path.is_file():
                self.send_error(404)
                return
            if path not in _compressed:
                _compressed[path] = gzip.compress(path.read_bytes(), 6)
            self.server.sent.append((name, len(_compressed[path])))
            self.send_response(200)
            self.send_header("Content-Type", mimetypes.guess_type(name)[0] or "text/plain")
            self.send_header("Content-Encoding", "gzip")
            self.send_header("Content-Length", str(len(_compressed[path])))
            self.send_header("Cache-Control", "max-age=600")
            self.end_headers()
            self.wfile.write(_compressed[path])

    def log_message(self, *_):
        pass


@contextlib.contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=require("chromium"), args=QUIET)
        with contextlib.closing(browser):
            yield browser


class Visit:
    """What a visitor does on the page. `errors` collects what its console shows in red."""

    def __init__(self, page, address):
        self.page, self.address, self.errors = page, address, []
        self.lead = page.locator(".lead")
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", lambda line: line.type == "error" and self.errors.append(line.text))

    def open(self, link):
        self.page.goto(f"{self.address}#{link}")
        self.settle()

    def ask(self, kind, typed):
        pairs = [f"{name}={quote(text, safe='')}" for name, text in typed.items()]
        self.open(f"1/{kind}?{'&'.join([*pairs, 'end'])}")

    def example(self, kind):
        """Its first, whatever was typed there before."""
        self.open(f"1/{kind}")
        self.page.locator(".examples button").first.click()
        self.settle()

    def settle(self):
        """Waits until Python is idle, and the answer is to what the form holds."""
        frames = "new Promise(r => requestAnimationFrame(() => requestAnimationFrame(r)))"
        self.page.evaluate(frames)
        self.page.locator("main:not(:has([aria-busy=true])) [data-status=ready]").wait_for(
            state="attached"
        )

    def field(self, name):
        return self.page.locator(f"#field-{name}")

    def about(self, name):
        return self.page.locator(f"#about-{name}")

    def button(self, name):
        return self.page.get_by_role("button", name=name).first

    def type(self, name, text):
        self.field(name).fill(text)
        self.settle()

    def pick(self, name, content):
        file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
        self.page.locator("[data-field=file] [type=file]").set_input_files(file)
        self.settle()

    def download(self, label):
        with self.page.expect_download() as started:
            self.page.get_by_text(label, exact=True).click()
        return started.value.path().read_bytes()

    def copied(self, label, within="main"):
        self.page.evaluate("navigator.clipboard.writeText('')")
        self.page.locator(within).get_by_role("button", name=label).first.click()
        deadline = time.monotonic() + PATIENCE_MS / 1000
        while not (text := self.page.evaluate("navigator.clipboard.readText()")):
            assert time.monotonic() < deadline, "Nothing was copied."
        return text

    def as_text(self):
        """Shows each table as text, not as cells."""
        for button in self.page.get_by_role("button", name="As text").element_handles():
            button.click()
