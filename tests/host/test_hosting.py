"""The data folder and its tables."""

import asyncio
import os
import time
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest
import wakepy

from rulekeeper.host import hosting, wakefulness
from rulekeeper.host.access import Forbidden, NoSuchTable, TooFast, Unrecognised
from rulekeeper.host.faults import Damaged, InUse
from rulekeeper.host.folder import Folder
from rulekeeper.host.hosting import Host
from rulekeeper.table.audience import PUBLIC
from rulekeeper.table.commands import on_deadline
from rulekeeper.table.seats import Deadline
from tests.support.hosts import note


def test_a_second_host_on_one_folder_is_refused_until_the_first_ends(tmp_path):
    with closing(Host(tmp_path)), pytest.raises(InUse, match="already serving the tables in"):
        Host(tmp_path)
    Host(tmp_path).close()


def test_the_host_key_is_made_once_kept_private_and_outranked_by_the_environment(tmp_path, monkeypatch):
    monkeypatch.delenv("RULEKEEPER_HOST_KEY", raising=False)
    key = Folder(tmp_path).host_key()
    assert len(key) >= 32
    assert os.name == "nt" or (tmp_path / "host-key").stat().st_mode & 0o077 == 0
    (tmp_path / "host-key").write_text(f"{key}\r\n", encoding="utf-16")
    assert Folder(tmp_path).host_key() == key
    monkeypatch.setenv("RULEKEEPER_HOST_KEY", "mine")
    assert Folder(tmp_path).host_key() == "mine"


def test_a_damaged_table_is_listed_with_its_problem_and_the_others_play_on(host, room):
    (host.folder.path / "tables" / "broken.sqlite").write_bytes(b"half a table")
    with pytest.raises(Damaged):
        host.room("broken")
    host.tick()
    assert host.look_up(room.codes(room.game.gm).join, "phone").table == room.id
    assert {each.id: "damaged" in each.problem for each in host.folder.listings()} == {room.id: False, "broken": True}


def test_a_tables_id_cannot_reach_outside_the_folder(host, room):
    for id in (f"../tables/{room.id}", "*", ""):
        with pytest.raises(NoSuchTable):
            host.room(id)


def test_tokens_and_codes_outlast_the_host(tmp_path):
    with closing(Host(tmp_path)) as host:
        ticket = host.create("Friday", "fools")
        code = host.room(ticket.table).codes(ticket.seat).join
    with closing(Host(tmp_path)) as host:
        assert (
            host.room(host.look_up(f" {code[:3].lower()}-{code[3:]}", "phone").table).admit(ticket.token) == ticket.seat
        )


def test_wrong_codes_are_slowed_for_their_address_alone(host, room):
    now = 0
    host.guesses.clock = lambda: now
    right = room.codes(room.game.gm).join
    for _ in range(20):
        with pytest.raises(Forbidden):
            host.look_up("AAAAAA", "guesser")
    with pytest.raises(TooFast, match="try again in 3 seconds"):
        host.look_up(right, "guesser")
    assert all(host.look_up(right, "classroom") for _ in range(50))
    now = 3
    assert host.look_up(right, "guesser").table == room.id


def test_wrong_host_keys_are_slowed(host):
    host.guesses.clock = lambda: 0
    for _ in range(20):
        with pytest.raises(Unrecognised):
            host.check_key("wrong", "guesser")
    with pytest.raises(TooFast):
        host.check_key("key", "guesser")
    host.check_key("key", "laptop")


def test_an_archived_table_is_shut_and_comes_back_with_its_links(host):
    ticket = host.create("Friday", "fools")
    code = host.room(ticket.table).codes(ticket.seat).join
    host.archive(ticket.table)
    with pytest.raises(NoSuchTable, match="in the archive"):
        host.room(ticket.table)
    with pytest.raises(NoSuchTable, match="in the archive"):
        host.look_up(code, "phone")
    host.restore(ticket.table)
    assert host.room(host.look_up(code, "phone").table).admit(ticket.token) == ticket.seat


def test_the_codes_of_a_table_that_was_archived_before_the_start_are_known(tmp_path):
    with closing(Host(tmp_path)) as host:
        ticket = host.create("Friday", "fools")
        code = host.room(ticket.table).codes(ticket.seat).join
        host.archive(ticket.table)
    with closing(Host(tmp_path)) as host, pytest.raises(NoSuchTable, match="in the archive"):
        host.look_up(code, "phone")


def test_idle_tables_are_closed_and_open_again_when_wanted(host, monkeypatch):
    monkeypatch.setattr(hosting, "MOST_OPEN", 1)
    first = host.create("First", "fools")
    room = host.room(first.table)
    code = room.codes(first.seat).join
    host.create("Second", "fools")
    assert host.look_up(code, "phone").table == first.table
    assert host.room(first.table) is not room


def test_the_laptop_is_kept_awake_from_a_move_until_an_hour_after_the_last(host, room, clock, monkeypatch):
    def until(modes):
        assert any(time.sleep(0.01) or wakepy.modecount() == modes for _ in range(3000))

    monkeypatch.setenv("WAKEPY_FAKE_SUCCESS", "1")
    monkeypatch.setattr(wakefulness, "_GLANCE", 0.001)
    with wakefulness.awake_while(host.in_play):
        assert not host.in_play()
        note(room, "Hello")
        until(1)
        clock.skip(minutes=61)
        until(0)
        note(room, "Hello again")
        until(1)
    assert wakepy.modecount() == 0


def set_alarm(room, alarm):
    room.game.play = replace(room.game.play)
    room.game.play.hooks.append(on_deadline("bell")(alarm))
    room.game.as_host(lambda turn: turn.put(Deadline("d", datetime.now(UTC) - timedelta(1), "bell"), PUBLIC))


def test_a_deadline_sounds_by_itself_though_another_tables_is_broken(host, room, caplog):
    async def wait_for_the_bell():
        clock = asyncio.create_task(host.keep_time())
        await asyncio.sleep(0)
        rung = asyncio.Event()
        set_alarm(host.room(host.create("Broken", "fools").table), lambda turn, deadline: 1 / 0)
        set_alarm(room, lambda turn, deadline: turn.say("bell", "Time is up"))
        room.game.listeners.append(lambda news: rung.set())
        await asyncio.wait_for(rung.wait(), 30)
        clock.cancel()

    asyncio.run(wait_for_the_bell())
    assert (room.game.view(None).entries[-1].text, room.game.next_deadline) == ("Time is up", None)
    assert "division by zero" in caplog.text
