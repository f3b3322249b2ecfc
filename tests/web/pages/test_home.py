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
