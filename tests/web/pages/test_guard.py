import re
from pathlib import Path

import pytest

import rulekeeper
from rulekeeper.web.pages.guard import own_path
from tests.support.plain_browser import PlainBrowser
from tests.support.servers import HOST_KEY

SOURCE = Path(rulekeeper.__file__).parent


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Origin": "http://127.0.0.1"}, 200),
        ({"Origin": "https://game.example.org", "Sec-Fetch-Site": "same-origin"}, 200),
        ({"Origin": "http://other.example"}, 403),
        ({"Origin": "http://127.0.0.1:9000"}, 403),
        ({"Origin": "null"}, 403),
        ({"Origin": "http://127.0.0.1", "Sec-Fetch-Site": "same-site"}, 403),
    ],
)
def test_a_form_is_taken_only_from_our_own_pages(table, headers, status):
    address, data = table.gm.fill("Send", text="Hello")
    assert table.gm.post(address, data=data, headers=headers).status == status
    assert (table.entries[-1].text == "Hello") == (status == 200)


@pytest.mark.parametrize("headers", [{}, {"X-Forwarded-Proto": "https"}])
def test_cookies_are_kept_from_scripts_and_other_sites_and_behind_tls_from_plain_http(app, headers):
    reply = PlainBrowser(app).client.get(f"/host?key={HOST_KEY}", headers=headers, follow_redirects=False)
    marks = reply.headers["set-cookie"].lower().split("; ")
    assert {"httponly", "samesite=lax"} <= set(marks)
    assert ("secure" in marks, reply.headers["location"]) == (bool(headers), "/")


def test_a_cookie_is_no_key_to_the_api(table):
    assert table.gm.client.get(f"/api/tables/{table.id}/view").json()["error"] == "unauthorized"


@pytest.mark.parametrize("path", ["/", "/nowhere", "TABLE", "TABLE/invite", "/j/BBBBBB"])
def test_every_page_has_a_strict_policy_and_is_never_cached(table, path):
    headers = table.gm.get(path.replace("TABLE", table.url)).reply.headers
    assert headers["content-type"].startswith("text/html")
    assert "default-src 'self'" in headers["content-security-policy"]
    assert "unsafe" not in headers["content-security-policy"]
    assert headers["cache-control"] == "no-store"


@pytest.mark.parametrize("address", ["https://other.example", "//other.example", "/\\other.example", "/\t/other", ""])
def test_a_form_never_leads_to_another_site(address):
    assert own_path(address, "/home") == "/home"


def test_no_script_needs_a_secure_context_or_the_internet():
    """A service worker is used where there is one, and the browser tests over plain HTTP do without."""
    barred = re.compile(r"crypto\.subtle|randomUUID|navigator\.(clipboard|locks|wakeLock)|https?://(?!www\.w3)")
    scripts = list(SOURCE.rglob("static/*.js"))
    assert scripts
    assert [path.name for path in scripts if barred.search(path.read_text("utf-8"))] == []


def test_every_icon_that_a_template_names_is_drawn():
    drawn = set(re.findall(r'id="([\w-]+)"', (SOURCE / "web/static/icons.svg").read_text("utf-8")))
    templates = "".join(path.read_text("utf-8") for path in SOURCE.rglob("*.html"))
    named = set(re.findall(r'icon(?:\(|=)"([\w-]+)"[),]', templates))
    assert named
    assert named <= drawn
