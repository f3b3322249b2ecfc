import pytest
from fastapi.testclient import TestClient


def test_a_rulebook_brings_its_picture_style_and_part_of_each_entry(table):
    table.move("", "load", file="apples")
    gm = table.gm.reload()
    assert "Entered: apples In the ledger" in gm.text
    (style,) = [given["href"] for _, given in gm.page.tags if "/static/ledger/" in given.get("href", "")]
    assert gm.get(style).reply.headers["content-type"].startswith("text/css")


@pytest.mark.parametrize("path", ["nothing.css", "ledger/..%2F__init__.py", "..%5Capp.py", "nobook/a.css", "%00", ".."])
def test_only_static_files_are_served(stranger, path):
    assert stranger.get(f"/static/{path.replace('..', '%2E%2E')}").status == 404


def test_a_file_is_previewed_and_then_saved_with_no_script(table):
    gm = table.gm.follow("The desk").press("Preview", files={"file": ("fruit.txt", "figs açaí".encode())})
    assert "It holds figs and açaí" in gm.text
    assert table.room.game.view(table.seat("")).picture == []
    assert "Entered: açaí" in gm.press("Load them").text


def test_a_form_can_lead_to_what_it_made(table):
    gm = table.gm.follow("Load a file")
    gm.press("Load a file", files={"file": ("a.txt", b"figs")}, _then=f"{table.url}/screens/desk?line={{line}}")
    assert gm.reply.url.params["line"] == table.entries[-1].data["line"]


def test_a_screens_refusal_is_a_page(table):
    gm = table.gm.follow("The desk").press("Preview", files={"file": ("odd.bin", b"\0")})
    assert (gm.status, "Odd.bin is not text" in gm.text) == (422, True)
    assert gm.get(f"{table.url}/screens/nothing").status == 404


def test_a_screen_is_given_only_the_codes_that_its_seat_may_know(table):
    ann, _ = table.join("Ann"), table.join("Bo")
    assert "Codes: 1." in ann.follow("The desk").text
    assert "Codes: 3." in table.gm.follow("The desk").text
    assert "Codes: 0." in table.gm.follow("Projector view").follow("The desk").text


def test_a_rulebooks_own_bug_gets_a_page_that_tells_nothing_of_it(table):
    client = TestClient(table.app, raise_server_exceptions=False, cookies=dict(table.gm.client.cookies))
    reply = client.get(f"{table.url}/screens/desk?amounts=MARKER", headers={"Accept": "text/html"})
    assert (reply.status_code, "Something went wrong" in reply.text, "MARKER" in reply.text) == (500, True, False)
    assert "default-src 'self'" in reply.headers["content-security-policy"]


def test_a_file_is_sent_once_and_the_icons_are_kept_for_when_there_is_no_signal(stranger):
    icons = next(given["href"] for tag, given in stranger.get("/").page.tags if tag == "use")
    assert "immutable" in stranger.get(icons).reply.headers["cache-control"]
    first = stranger.get("/static/base.css?v=old").reply.headers
    assert first["cache-control"] == "no-cache"
    assert stranger.client.get("/static/base.css", headers={"If-None-Match": first["etag"]}).status_code == 304
