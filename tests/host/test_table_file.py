"""People copy, move and delete files while the server is running."""

import os
import shutil
import subprocess
import sys
from contextlib import closing
from functools import partial
from pathlib import Path

import pytest

from rulekeeper.host import StorageFault
from rulekeeper.host.backups import Backups, Occasion
from rulekeeper.host.hosting import Host
from rulekeeper.host.verify import verify
from tests.support.hosts import note, reading, texts_in

posix_only = pytest.mark.skipif(os.name == "nt", reason="Windows lets nobody move or delete a file that is open")


def copy(source, target):
    """In another process, since closing any handle on a file drops this one's locks."""
    program = "import shutil, sys; shutil.copyfile(*sys.argv[1:])"
    subprocess.run([sys.executable, "-S", "-c", program, source, target], check=True)
    return target


@pytest.fixture
def rest(host, clock):
    def rest():
        clock.skip(seconds=1)
        host.tick()

    return rest


def test_a_second_after_a_move_a_copy_of_the_file_alone_has_it(host, room, rest, tmp_path):
    note(room, "The last word")
    rest()
    assert texts_in(copy(host.folder.file(room.id), tmp_path / "copy"))[-1] == "The last word"


def test_a_reader_puts_that_off_and_holds_nobody_up(host, room, rest, tmp_path):
    path = host.folder.file(room.id)
    with reading(path) as record, record.held_still():
        record.span()
        note(room, "Meanwhile")
        rest()
        note(room, "The last word")
    rest()
    assert (texts_in(copy(path, tmp_path / "copy"))[-1], host.mishaps) == ("The last word", {})


@posix_only
@pytest.mark.parametrize("rested", [False, True], ids=["at once", "later"])
@pytest.mark.parametrize("gone", ["folder", "file", "log"])
def test_no_move_is_acknowledged_once_a_file_has_gone_and_every_earlier_one_is_rescued(tmp_path, clock, gone, rested):
    with closing(Host(data := tmp_path / "data", clock=clock)) as host:
        ticket = host.create("Friday", "fools")
        note(room := host.room(ticket.table), "Acknowledged")
        clock.skip(seconds=rested)
        host.tick()
        path = host.folder.file(room.id)
        {"folder": partial(shutil.rmtree, data), "file": path.unlink, "log": Path(f"{path}-wal").unlink}[gone]()
        with pytest.raises(StorageFault, match="removed or replaced"):
            note(room, "Refused")
    assert "Every move until then is in its newest backup" in host.mishaps[room.id]
    with closing(Host(data)) as host:
        (rescued,) = Backups(host.folder, room.id).restore_points()
        host.roll_back(room.id, rescued.name)
        assert texts_in(path)[-2] == "Acknowledged"
        assert host.room(room.id).admit(ticket.token) == ticket.seat


@posix_only
def test_a_table_that_cannot_be_rescued_yet_stays_open_until_it_can(tmp_path):
    with closing(Host(data := tmp_path / "data")) as host:
        note(room := host.room(host.create("Friday", "fools").table), "Acknowledged")
        shutil.rmtree(data)
        data.write_text("A file in the folder's place")
        host.tick()
        assert "could not be rescued" in host.mishaps[room.id]
        with pytest.raises(StorageFault):
            note(host.room(room.id), "Refused")
        data.unlink()
        host.tick()
        (rescued,) = Backups(host.folder, room.id).newest_first()
        assert texts_in(rescued.path)[-1] == "Acknowledged"


@pytest.mark.parametrize("rested", [False, True], ids=["at once", "later"])
@pytest.mark.parametrize("put", [copy, pytest.param(os.replace, marks=posix_only)])
def test_a_file_put_in_a_tables_place_is_served_as_it_is(host, room, rest, tmp_path, put, rested):
    path = host.folder.file(room.id)
    note(room, "Early")
    rest()
    early = texts_in(older := copy(path, tmp_path / "older"))
    for number in range(40):
        note(room, f"Later {number} " * 20)
    rest()
    note(room, "Latest")
    if rested:
        rest()
    put(older, path)
    with pytest.raises(StorageFault, match="removed or replaced"):
        note(room, "Refused")
    note(host.room(room.id), "Afterwards")
    host.close()
    assert texts_in(path) == [*early, "Afterwards"]
    with reading(path) as record:
        assert verify(record).problems == []
    assert "was replaced during play" in host.mishaps[room.id]
    rescued = [each for each in Backups(host.folder, room.id).newest_first() if each.occasion is Occasion.RESCUE]
    assert [texts_in(each.path)[-1] for each in rescued] == ([] if put is copy else ["Latest"])


def test_a_file_that_is_only_touched_plays_on(host, room, rest):
    note(room, "Before")
    os.utime(path := host.folder.file(room.id), (0, 0))
    note(room, "After")
    rest()
    assert (host.room(room.id) is room, host.mishaps, texts_in(path)[-2:]) == (True, {}, ["Before", "After"])
