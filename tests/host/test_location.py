"""On Windows, what the first release kept in AppData is brought to where every Python finds it."""

import shutil
import subprocess
import sys
from contextlib import closing

import pytest

from rulekeeper.host.backups import Backups
from rulekeeper.host.folder import Folder
from rulekeeper.host.hosting import Host
from rulekeeper.host.location import gathered
from tests.support.hosts import note, texts_in

STORE = "Packages/PythonSoftwareFoundation.Python.3.{}_qbz5n2kfra8p0/LocalCache/Local/rulekeeper"
CRASH = """
import os, sys
from rulekeeper.host import Game
game = Game.open(sys.argv[1])
game.move(game.gm, "note", text="Only in the log")
os._exit(0)
"""


@pytest.fixture(autouse=True)
def _own_key(monkeypatch):
    monkeypatch.delenv("RULEKEEPER_HOST_KEY", raising=False)


def played_in(folder, name, *, archived=False):
    with closing(Host(folder)) as host:
        ticket = host.create(name, "fools")
        note(host.room(ticket.table), name)
        if archived:
            host.archive(ticket.table)
    return ticket


def test_every_pythons_tables_are_brought_with_their_links_backups_and_logs(tmp_path):
    app_data, new = tmp_path / "Local" / "rulekeeper", tmp_path / "rulekeeper-data"
    ticket, key = played_in(app_data, "Plain"), Folder(app_data).host_key()
    subprocess.run([sys.executable, "-c", CRASH, Folder(app_data).file(ticket.table)], check=True)
    played_in(app_data.parent / STORE.format(12), "Old", archived=True)
    played_in(app_data.parent / STORE.format(13), "Store")
    for _ in range(2):
        with closing(Host(gathered(app_data, new))) as host:
            found = {each.name: each.archived for each in host.folder.listings()}
            assert found == {"Plain": False, "Old": True, "Store": False}
            assert all(Backups(host.folder, each.id).restore_points() for each in host.folder.listings())
            assert (host.key, host.room(ticket.table).admit(ticket.token)) == (key, ticket.seat)
    assert texts_in(host.folder.file(ticket.table))[-1] == "Only in the log"
    assert not list(app_data.parent.rglob("*.sqlite"))


def test_a_table_that_two_pythons_have_is_kept_twice(tmp_path):
    app_data = tmp_path / "rulekeeper"
    table = played_in(app_data, "Friday").table
    with closing(Host(shutil.copytree(app_data, tmp_path / STORE.format(12)))) as host:
        note(host.room(table), "Played on")
    files = Folder(gathered(app_data, tmp_path / "new")).files()
    assert {id: texts_in(path)[-1] for id, path in files.items()} == {table: "Friday", f"{table}-2": "Played on"}


def test_tables_that_are_being_served_wait_for_the_next_start(tmp_path, caplog):
    app_data, new = tmp_path / "rulekeeper", tmp_path / "new"
    table = played_in(app_data, "Friday").table
    with closing(Host(app_data)):
        assert not Folder(gathered(app_data, new)).files()
    assert "in use by another program" in caplog.text
    assert list(Folder(gathered(app_data, new)).files()) == [table]


def test_with_nothing_to_bring_nothing_is_made(tmp_path):
    gathered(tmp_path / "rulekeeper", tmp_path / "new")
    assert not list(tmp_path.iterdir())
