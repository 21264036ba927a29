"""Makes docs/images/page.png from the built site."""

from tests.support.browser import Host, Visit, chromium
from tools.site import ROOT, SITE

if __name__ == "__main__":
    with Host(SITE) as host, chromium() as browser:
        page = browser.new_page(viewport={"width": 1280, "height": 780}, device_scale_factor=1.5)
        Visit(page, host.address).open("1/pity")
        page.screenshot(path=ROOT / "docs" / "images" / "page.png")
