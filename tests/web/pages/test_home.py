import asyncio
import os
import re

import httpx
import pytest

from rulekeeper import rulebooks
from tests.support.servers import HOST_KEY


def tables(app):
    return set(app.state.host.folder.files())


@pytest.mark.parametrize(
    "route",
    [
        "GET /new/fools",
        "POST /new/fools",
        "POST /tables/import",
        "POST /tables/ID/resume",
        "POST /tables/ID/archive",
        "POST /tables/ID/restore",
        "GET /tables/ID/export",
        "GET /tables/ID/backups",
        "POST /tables/ID/backups/00001-closing",
    ],
)
def test_only_the_host_key_opens_the_hosts_routes(app, table, route):
    method, path = route.replace("ID", table.id).split()
    before = tables(app)
    assert table.join("Ann").client.request(method, path).status_code == 401
    assert tables(app) == before


def test_a_visitor_sees_no_table_but_their_own(table, stranger):
    assert "Friday" not in stranger.get("/").text
    assert "Carry on as Ann" in table.join("Ann").get("/").text


def test_the_host_key_can_be_typed_and_does_not_stay_in_the_address(stranger):
    assert "not the host key" in stranger.get("/host").press("Go on", key="guess").text
    assert "Start a game" in stranger.press("Go on", key=f" {HOST_KEY} ").text
    assert stranger.get(f"/host?key={HOST_KEY}").reply.url.query == b""


@pytest.mark.parametrize("rulebook", rulebooks.BUILT_IN)
def test_each_game_has_a_sample_whose_pages_open_for_every_seat(host, rulebook):
    title = rulebooks.find(rulebook).title
    table = host.press(f"Try a sample of {title}").reply.url.path
    links = {link.attributes["href"] for link in host.page.links}
    assert any("?as=" in link for link in links)
    for link in links:
        if link.startswith(table) and "/entries/" not in link and "/fairness" not in link:
            assert host.get(link).status == 200, link


def test_a_table_is_archived_brought_back_and_resumed(table):
    host = table.gm
    host.post(f"/tables/{table.id}/archive")
    assert table.id not in table.app.state.host.folder.files()
    host.get("/").press("Bring back")
    assert host.post(f"/tables/{table.id}/resume").reply.url.path == table.url


def test_an_export_imports_as_the_same_game(table):
    table.move("", "note", text="The butler did it", to="gm")
    exported = table.gm.client.get(f"/tables/{table.id}/export").content
    imported = table.gm.get("/").press("Import", files={"file": ("friday.jsonl", exported)})
    assert table.id not in imported.reply.url.path
    assert "The butler did it" in imported.follow("Go to the table").text


def click_twice(browser, label, files=None):
    """Both clicks are under way together. Gives where each led."""
    address, data = browser.fill(label)

    async def both():
        through = httpx.ASGITransport(browser.client.app)
        cookies = dict(browser.client.cookies)
        async with httpx.AsyncClient(transport=through, base_url="http://127.0.0.1", cookies=cookies) as client:
            return await asyncio.gather(*(client.post(str(address), data=data, files=files) for _ in range(2)))

    return {reply.headers["location"] for reply in asyncio.run(both())}


@pytest.mark.parametrize(("page", "label"), [("/", "Import"), ("/", "Try a sample"), ("/new/fools", "Open the table")])
def test_a_double_click_makes_one_table_and_a_later_click_another(app, table, page, label):
    files = {"file": ("friday.jsonl", table.gm.client.get(f"/tables/{table.id}/export").content)}
    for _ in range(2):
        before = tables(app)
        (onward,) = click_twice(table.gm.get(page), label, files if label == "Import" else None)
        (made,) = tables(app) - before
        assert made in onward


def test_a_copy_is_told_from_its_original_in_the_list(app, host):
    original = host.get("/new/ledger").press("Open the table", name="Twins").reply.url.path.split("/")[2]
    files = {"file": ("twins.jsonl", host.client.get(f"/tables/{original}/export").content)}
    copy = host.get("/").press("Import", files=files).reply.url.path.split("/")[2]
    imported = {each.id: bool(each.imported) for each in app.state.host.folder.listings() if each.name == "Twins"}
    assert imported == {original: False, copy: True}
    marks = re.findall(r"Twins Ledger · [^·]*? (The original|A copy, imported)", host.get("/").text)
    assert sorted(marks) == ["A copy, imported", "The original"]


def test_a_backup_is_restored_from_the_front_page_and_the_players_follow(table):
    ann = table.join("Ann")
    table.gm.post(f"/tables/{table.id}/archive").post(f"/tables/{table.id}/restore")
    table.move("", "note", text="A wrong turn")
    assert f'href="/tables/{table.id}/backups"' in table.gm.get("/").reply.text
    assert click_twice(table.gm.get(f"/tables/{table.id}/backups"), "Restore") == {table.url}
    assert (ann.reload().text.count("restores the table"), "A wrong turn" in ann.text) == (1, False)
    assert "Just before a restore" in table.gm.reload().text
    assert "A wrong turn" in table.gm.press("Restore").text


@pytest.mark.skipif(os.name == "nt", reason="Windows lets nobody delete a file that is open")
def test_a_table_whose_file_is_deleted_during_play_is_restored_with_every_move(app, table):
    ann = table.join("Ann").press("Send", text="Before")
    app.state.host.folder.file(table.id).unlink()
    assert (ann.press("Send", text="After").status, "its host restores it" in ann.text) == (503, True)
    assert "The file of Friday was removed during play" in table.gm.get("/").text
    assert f"{table.id}/export" not in table.gm.reply.text
    table.gm.follow("Restore").press("Restore")
    assert ("Before" in ann.get(table.url).text, "After" in ann.text) == (True, False)
    assert "was removed" not in table.gm.get("/").text


@pytest.mark.parametrize("content", [b"", b"name,dots\n", b"\xff\xfe\x00"])
def test_a_file_that_is_no_export_is_refused_and_makes_nothing(app, host, content):
    before = tables(app)
    assert host.press("Import", files={"file": ("x.jsonl", content)}).status == 422
    assert tables(app) == before


def test_a_table_begins_from_a_shipped_file_or_an_uploaded_one(host):
    assert "pears" in host.get("/new/ledger").press("Open the table", shipped="Fruit").follow("Go to the table").text
    host.get("/new/ledger").press("Open the table", files={"file": ("mine.txt", b"quinces")})
    assert "quinces" in host.follow("Go to the table").text


def test_a_faulty_file_creates_nothing_and_keeps_what_was_typed(app, host):
    before = tables(app)
    host.get("/new/ledger").press("Open the table", name="Harvest", files={"file": ("odd.bin", b"\0")})
    assert (host.status, tables(app)) == (422, before)
    assert "odd.bin is not text" in host.text.lower()
    assert host.fill("Open the table")[1]["name"] == ["Harvest"]
