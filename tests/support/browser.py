"""A real browser at a real server on loopback. Ask for the fixture `site`:

    def test_a_note_reaches_the_gm(site):
        table = site.table("fools")                 # or sample=True, rules={…}
        gm, ann = table.gm(), table.join("Ann")     # Playwright pages: a laptop, and a phone that joined by the code
        table.move("", "ask", "til-win", who=["Ann"])   # by the API, to set a scene; "" is the GM
        ann.get_by_role("button", name="Rock").click()
        settle(ann)                                 # until what was sent is answered and drawn
        site.restart()                              # kill -9, a new address, and every page brought back to its seat
        check_access(ann)                           # axe
        screenshots(ann, "/tmp/shots/chop")         # phone and laptop, light and dark

A script's error, a Content-Security-Policy violation or a reply of 500 fails the test when it ends.
`table.received(name)` is every byte that a seat's pages were sent.
"""

import os
import re
import secrets
import shutil
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from tests.support.fourth_rulebook import environment_with_it
from tests.support.servers import HOST_KEY, ServerProcess

PHONE = {"width": 390, "height": 844}
LAPTOP = {"width": 1280, "height": 800}
NO_BROWSER = "no Chromium was found: install it, or name it in RULEKEEPER_BROWSER"
PLAIN_HOST = "laptop.test"
"""Leads to loopback, but the browser trusts it no more than an address on a LAN."""
_NAMES = (
    "chromium-headless-shell",  # The quickest: it opens no window for each device.
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
)
_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-proxy-server",
    f"--host-resolver-rules=MAP {PLAIN_HOST} 127.0.0.1",
]
_PATIENCE = int(os.environ.get("RULEKEEPER_PATIENCE", 30_000))
_EXPECTED = re.compile(r"Failed to load resource: (net::|.*status of 4\d\d)")
"""Refusals and lost connections, which tests bring about on purpose."""
_HASTY = "addEventListener('DOMContentLoaded', () => document.documentElement.style.setProperty('--settling', '0'))"
_RECORD_STREAMS = """
    const read = ReadableStreamDefaultReader.prototype.read;
    ReadableStreamDefaultReader.prototype.read = async function () {
        const part = await read.call(this);
        if (part.value) window.streamed(new TextDecoder().decode(part.value));
        return part;
    };
"""


def find_browser():
    named = os.environ.get("RULEKEEPER_BROWSER")
    return next(filter(None, map(shutil.which, [named] if named else _NAMES)), None)


@contextmanager
def launched():
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=_PATIENCE)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_browser(), args=_FLAGS)
        yield browser
        browser.close()


@pytest.fixture(scope="module")
def browser():
    """One for each module, since Playwright keeps an event loop running, and other tests start their own."""
    if not find_browser():
        (pytest.fail if os.environ.get("RULEKEEPER_NEED_BROWSER") else pytest.skip)(NO_BROWSER)
    with launched() as browser:
        yield browser


@pytest.fixture(scope="module")
def site_server(tmp_path_factory):
    """Shared by a module's tests, each at tables of its own. The example rulebook is installed in it."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", environment_with_it(tmp_path_factory.mktemp("installed"))["PYTHONPATH"])
        with ServerProcess(tmp_path_factory.mktemp("data")) as server:
            yield server


@pytest.fixture
def site(browser, site_server):
    with Site(browser, site_server) as site:
        yield site
    assert not site.faults


class Site(ExitStack):
    def __init__(self, browser, server):
        super().__init__()
        self.browser = browser
        self.server = server
        self.faults = []
        self.tables = []

    @property
    def url(self):
        return self.server.url

    def page(self, size=PHONE, *, patient=False, **options):
        """A device of its own, with no cookies. The options are those of Playwright's `new_context`.

        Unless it is `patient`, its taps are not guarded against coming twice, since that would slow every test.
        """
        context = self.browser.new_context(viewport=size, reduced_motion="reduce", **options)
        self.callback(context.close)
        context.set_default_timeout(_PATIENCE)
        if not patient:
            context.add_init_script(_HASTY)
        context.on("weberror", lambda error: self.faults.append(str(error.error)))
        context.on("console", self._hear)
        return context.new_page()

    def host(self, size=LAPTOP):
        """The host's front page."""
        page = self.page(size)
        page.goto(f"{self.url}/host?key={HOST_KEY}")
        return page

    def table(self, rulebook, name="Friday night", **options):
        self.tables.append(Table(self, rulebook, name, **options))
        return self.tables[-1]

    def restart(self):
        """Kill the server and start it at another address, where no page has a cookie; each comes back by its code."""
        self.server.kill()
        self.server.start()
        for table in self.tables:
            for name, page in table.pages.items():
                path = urlsplit(page.url)._replace(scheme="", netloc="").geturl()
                page.goto("about:blank")
                page.context.clear_cookies()
                table.come_back(page, name)
                if not page.url.endswith(path):
                    page.goto(self.url + path)
                settle(page)

    def _hear(self, message):
        if message.type == "error" and not _EXPECTED.search(message.text):
            self.faults.append(f"{message.text} ({message.location['url']})")


class Table:
    """Seats are named as their players are, and the GM's is ""."""

    def __init__(self, site, rulebook, name, **options):
        self.site = site
        self.pages = {}
        self._received = {}
        made = self._call("POST", "/api/tables", HOST_KEY, json={"name": name, "rulebook": rulebook, **options})
        self.id, self.code = made["table"], made["join_code"]
        self._tokens = {"": made["token"]}

    @property
    def url(self):
        return f"{self.site.url}/t/{self.id}"

    def gm(self, size=LAPTOP, **options):
        return self.open("", size, **options)

    def join(self, name, size=PHONE, code="", **options):
        """A newcomer's phone, by way of the join page."""
        page = self._device(name, size, **options)
        page.goto(f"{self.site.url}/j/{code or self.code}")
        page.get_by_label("Your name").fill(name)
        page.get_by_role("button", name=re.compile("^(Join|Watch)$")).click()
        page.wait_for_url(self.url)
        return settle(page) if options.get("java_script_enabled", True) else page

    def seat(self, name):
        """A player with no page."""
        self._tokens[name] = self._call("POST", "/seats", json={"join_code": self.code, "name": name})["token"]

    def open(self, name, size=PHONE, **options):
        """A device for a seat that is at the table already, as those of a sample are."""
        page = self._device(name, size, **options)
        cookie = {"name": f"rulekeeper-t-{self.id}", "value": self.token(name), "url": self.site.url}
        page.context.add_cookies([cookie])
        page.goto(self.url)
        return settle(page) if options.get("java_script_enabled", True) else page

    def projector(self, size=LAPTOP):
        page = self._device(None, size)
        self.come_back(page, None)
        return settle(page)

    def come_back(self, page, name):
        page.goto(f"{self.site.url}/j/{self.codes()['projector'] if name is None else self.personal_code(name)}")
        if name is not None:
            page.get_by_role("button", name="Come back as").click()
            page.wait_for_url(self.url)

    def codes(self):
        return self._call("GET", "/codes", self._tokens[""])

    def seat_id(self, name):
        view = self.view("")
        return next(seat["id"] for seat in view["seats"] if seat["name"] == name) if name else view["seat"]["id"]

    def personal_code(self, name):
        return self.codes()["personal"][self.seat_id(name)]

    def token(self, name):
        if name not in self._tokens:
            self._tokens[name] = self._call("POST", "/tokens", json={"code": self.personal_code(name)})["token"]
        return self._tokens[name]

    def view(self, name):
        return self._call("GET", "/view", self.token(name))

    def move(self, name, move, which="", /, **values):
        """As `Game.move`: `which` is the offer's subject, or part of its label."""
        offers = [offer for offer in self.view(name)["offers"] if offer["move"] == move]
        fitting = [offer for offer in offers if offer["subject"] == which]
        (offer,) = fitting or [offer for offer in offers if which.lower() in offer["label"].lower()]
        command = {"id": secrets.token_hex(8), "offer": offer["id"], "values": values}
        return self._call("POST", "/commands", self.token(name), json=command)["entries"]

    def received(self, name):
        """The pages, redrawings and streams that a seat's device has been sent. The projector's name is None."""
        return "\n".join(self._received[name])

    def _device(self, name, size, **options):
        page = self.pages[name] = self.site.page(size, **options)
        received = self._received.setdefault(name, [])

        def keep(request):
            if request.resource_type in ("document", "fetch") and "/stream" not in request.url:
                with suppress(Exception):  # A redirect has no body, and nor has a page that was left.
                    received.append(request.response().text())

        page.on("requestfinished", keep)
        page.expose_function("streamed", lambda text: received.append(text))
        page.add_init_script(_RECORD_STREAMS)
        return page

    def _call(self, method, path, token="", **options):
        path = path if path.startswith("/api/") else f"/api/tables/{self.id}{path}"
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        reply = self.site.server.client.request(method, path, headers=headers, **options)
        assert reply.is_success, reply.text
        return reply.json()


def settle(page):
    """Wait until the page is live, and whatever it sent has been answered and drawn."""
    page.wait_for_selector("html[data-live]:not(:has([aria-busy])), html[data-ready]:not(:has([data-live-page]))")
    return page


def from_menu(page, label):
    """Find a move or a page in the menu, and tap it."""
    page.get_by_role("link", name="Menu", exact=True).click()
    page.get_by_role("dialog").locator("a, button").filter(has_text=label).first.click()
    return settle(page)


@cache
def _axe():
    from axe_playwright_python.sync_playwright import Axe

    return Axe()


def check_access(page):
    """Fail if axe finds anything serious, or if the page is wider than its window."""
    found = _axe().run(page).response["violations"]
    serious = [
        f"{each['id']}: {node['html'][:200]} {node['failureSummary']}"
        for each in found
        if each["impact"] in ("serious", "critical")
        for node in each["nodes"][:3]
    ]
    assert not serious, "\n".join(serious)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), "the page scrolls sideways"


def screenshots(page, stem, *, full_page=False, sizes=("phone", "laptop"), schemes=("light", "dark")):
    """Save STEM-phone-light.png and the rest, and leave the page as it was."""
    before = page.viewport_size
    Path(stem).parent.mkdir(parents=True, exist_ok=True)
    for size in sizes:
        page.set_viewport_size({"phone": PHONE, "laptop": LAPTOP}[size])
        for scheme in schemes:
            page.emulate_media(color_scheme=scheme)
            page.screenshot(path=f"{stem}-{size}-{scheme}.png", full_page=full_page, animations="disabled")
    page.set_viewport_size(before)
    page.emulate_media(color_scheme="light")


def pytest_terminal_summary(terminalreporter):
    if skipped := [
        report for report in terminalreporter.stats.get("skipped", ()) if NO_BROWSER in str(report.longrepr)
    ]:
        terminalreporter.write_line(
            f"Skipped {len(skipped)} of the tests, which need a browser: {NO_BROWSER}", yellow=True
        )
