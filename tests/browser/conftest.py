"""These tests drive the built site, out/site/. `make page-test` builds it first."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import LAPTOP, PATIENCE_MS, Host, Visit, chromium
from tools.site import SITE

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="session")
def browser():
    assert (SITE / "index.html").exists(), "Build the site first, with: make site"
    with chromium() as browser:
        yield browser


@pytest.fixture
def host():
    with Host(SITE) as host:
        yield host


@pytest.fixture
def new_visit(browser, host):
    """A browser that has never seen the page, and has not opened it yet."""
    with browser.new_context(viewport=LAPTOP) as context:
        yield Visit(context.new_page(), host.address)


@pytest.fixture(scope="session")
def loaded(browser):
    permissions = ["clipboard-read", "clipboard-write"]
    with Host(SITE) as host, browser.new_context(permissions=permissions) as context:
        visit = Visit(context.new_page(), host.address)
        visit.open("")
        yield visit


@pytest.fixture
def visit(loaded):
    """One page for most tests, since Python takes seconds to start."""
    loaded.page.set_viewport_size(LAPTOP)
    loaded.page.emulate_media(color_scheme="light")
    loaded.open("")
    loaded.errors.clear()
    yield loaded
    assert loaded.errors == []
