"""Trouble with a table's file gets a clear error, and loses nothing."""

import os
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from rulekeeper.host import Game, StorageFault
from rulekeeper.host.faults import Damaged, DiskFull, InUse, TooNew
from tests.support.hosts import full_disk, play_an_evening, reading, tamper

PAGE = 4096


def test_a_full_disk_refuses_the_command_and_it_can_be_sent_again(table):
    heard = []
    table.game.listeners.append(heard.append)
    before = table.bytes_for(table.gm)
    command = (table.gm, "ask:til-win", {"who": ["Ann", "Bo", "GM"], "pool": 3, "purpose": "é" * 80}, "same")
    with full_disk(table.game.record), pytest.raises(DiskFull, match="disk is full, so this was not saved"):
        table.game.command(*command)
    assert (table.bytes_for(table.gm), heard) == (before, [])
    table.game.command(*command)
    assert len(table.game.view(table.gm).prompts) == 3


@pytest.mark.parametrize(
    "spoil",
    [
        lambda whole: b"",
        lambda whole: whole[:-1],
        lambda whole: whole[:-PAGE],
        lambda whole: whole[:PAGE],
        lambda whole: whole[:-PAGE] + bytes(PAGE),
        lambda whole: whole[: 3 * PAGE] + b"\xff" * PAGE + whole[4 * PAGE :],
        lambda whole: b"Shopping".ljust(PAGE),
    ],
    ids=["empty", "a byte short", "a page short", "one page", "zeroed", "scribbled on", "something else"],
)
def test_a_damaged_or_cut_off_file_is_refused_and_left_as_it_is(table, path, spoil):
    play_an_evening(table).game.close()
    path.write_bytes(spoilt := spoil(path.read_bytes()))
    with pytest.raises(Damaged, match=r"friday\.sqlite is damaged or cut off: its host can restore a backup"):
        Game.open(path)
    assert path.read_bytes() == spoilt


def test_an_event_that_is_no_longer_json_is_damage(table, path):
    table.game.close()
    tamper(path, "UPDATE events SET body = substr(body, 1, 30)")
    with pytest.raises(Damaged):
        Game.open(path)


@pytest.mark.parametrize(
    ("statement", "fault", "words"),
    [
        ("PRAGMA user_version = 2", TooNew, "is in format 2.*upgrade"),
        ("PRAGMA application_id = 7", Damaged, "is not one of rulekeeper's tables"),
        ("UPDATE meta SET value = 'chess' WHERE name = 'rulebook'", StorageFault, "'chess', which is not installed"),
    ],
)
def test_a_file_that_is_not_for_this_program_says_why(table, path, statement, fault, words):
    table.game.close()
    tamper(path, statement)
    before = path.read_bytes()
    with pytest.raises(fault, match=words):
        Game.open(path)
    assert path.read_bytes() == before


def test_a_second_writer_is_refused_until_the_first_lets_go_and_a_reader_is_not(table, path):
    with pytest.raises(InUse, match="in use by another program"):
        Game.open(path)
    with reading(path) as record:
        (entry,) = table.move(table.ann, "note", text="Still here")
        assert record.said(entry.id).entry == entry
    table.game.close()
    Game.open(path).close()


def test_a_command_fails_cleanly_while_another_program_holds_the_database(table, path):
    with closing(sqlite3.connect(path)) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(InUse):
            table.move(table.ann, "note", text="Blocked")
    table.move(table.ann, "note", text="Through")
    assert [entry.text for entry in table.game.view(table.bo).entries][3:] == ["Through"]


def test_a_new_table_never_overwrites_a_file(table, path):
    with pytest.raises(StorageFault, match="exists already"):
        Game.create("Another", "fools", path=path)
    assert table.game.view(None).name == "Friday"


def test_a_file_that_is_not_there_is_not_made(tmp_path):
    with pytest.raises(StorageFault, match="is not there"):
        Game.open(tmp_path / "typo.sqlite")
    assert not list(tmp_path.iterdir())


@pytest.mark.skipif(os.name == "nt", reason="Windows lets nobody move a file that is open")
def test_a_game_whose_file_is_moved_refuses_every_command_even_if_it_is_put_back(table, path):
    elsewhere = path.with_name("elsewhere")
    for old, new in ((path, elsewhere), (elsewhere, path)):
        old.rename(new)
        with pytest.raises(StorageFault, match="was removed or replaced"):
            table.move(table.ann, "note", text="Lost")


def test_the_log_of_a_game_with_no_host_does_not_grow_for_ever(table, path, monkeypatch):
    monkeypatch.setattr("rulekeeper.host.table_file._LONGEST_LOG", 100_000)
    for _ in range(30):
        table.move(table.ann, "note", text="Hello")
        assert path.with_name(f"{path.name}-wal").stat().st_size <= 100_000


AS_A_USER = ["setpriv", "--bounding-set=-dac_override"] if os.name != "nt" and os.geteuid() == 0 else []
NO_ROOM = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0)); "


@pytest.mark.skipif(os.name == "nt", reason="it uses POSIX's permissions and limits")
@pytest.mark.parametrize("crashed", [False, True], ids=["closed", "crashed"])
@pytest.mark.parametrize("disk", ["read-only", "full"])
def test_a_table_on_a_disk_that_cannot_be_written_is_read_whole(table, path, tmp_path, disk, crashed):
    def run(*words):
        program = f"{NO_ROOM * (disk == 'full')}from rulekeeper.cli import main; main()"
        done = subprocess.run([*AS_A_USER, sys.executable, "-c", program, "table", *words], capture_output=True)
        assert done.returncode == 0, done.stderr
        return done.stdout.decode()

    table.move(table.ann, "note", text="The last word")
    if not crashed:
        table.game.close()
    (stick := tmp_path / "stick").mkdir()
    subprocess.run(["cp", path, *path.parent.glob("*-wal"), stick], check=True)
    stick.chmod(0o555 if disk == "read-only" else 0o755)
    assert "The last word" in run("export", stick / path.name)
    assert "is sound" in run("verify", stick / path.name)
    if disk == "read-only":
        assert "Imported Friday" in run("import", stick / path.name, "--data", tmp_path / "data")
    stick.chmod(0o755)


def test_a_path_may_hold_what_a_url_may_not(tmp_path):
    Game.create("Friday", "fools", path=(path := tmp_path / "Zoë's #1 100%.sqlite")).close()
    with Game.open(path) as game:
        assert game.view(None).name == "Friday"
