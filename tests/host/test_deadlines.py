"""A deadline counts only the time in which players could reach the table."""

from contextlib import closing
from datetime import timedelta

import pytest

from rulekeeper.host.backups import Backups
from rulekeeper.host.hosting import Host
from rulekeeper.host.importing import import_path
from tests.support.hosts import note


def begin(host, clock):
    """A round of five minutes, of which two have been served."""
    room = host.room(host.create("Friday", "consensus").table)
    room.game.join("Ann")
    room.game.move(room.game.gm, "next-round")
    room.game.move(room.game.gm, "start-clock", length=5, unit="minutes")
    serve(host, clock, 120)
    return room.id


def serve(host, clock, seconds):
    for _ in range(seconds // 5):
        clock.skip(seconds=5)
        host.tick()


def standing(host, table, clock):
    """The minutes that are left, and what everyone has been told of the clock since it was set."""
    game = host.room(table).game
    told = [entry.text for entry in game.view(None).entries if entry.kind == "clock"][1:]
    return game.next_deadline and (game.next_deadline - clock.now) / timedelta(minutes=1), told


def put_back(by):
    return [f"The deadline is put back by {by}, for which the table was out of reach"]


@pytest.mark.parametrize("first", ["the clock", "a player"])
def test_the_time_that_the_laptop_slept_is_given_back_once_and_the_deadline_then_sounds(host, clock, first):
    table = begin(host, clock)
    clock.skip(hours=2, minutes=5, seconds=9)
    if first == "a player":
        note(host.room(table), "Are we back?")
    host.tick()
    assert standing(host, table, clock) == (3, put_back("2 hours and 5 minutes"))
    serve(host, clock, 180)
    assert standing(host, table, clock) == (None, [*put_back("2 hours and 5 minutes"), "Time is up"])


@pytest.mark.parametrize("away", [{"days": 3}, {"minutes": 1}])
def test_the_time_that_the_server_was_off_is_given_back(tmp_path, clock, away):
    with closing(Host(tmp_path, clock=clock)) as host:
        table = begin(host, clock)
    clock.skip(**away)
    with closing(Host(tmp_path, clock=clock)) as host:
        host.tick()
        assert standing(host, table, clock) == (3, put_back("3 days" if "days" in away else "1 minute"))


def test_a_kill_costs_nothing_since_the_time_served_is_noted_as_it_passes(tmp_path, clock):
    with closing(Host(tmp_path, clock=clock)) as host:
        table = begin(host, clock)
        noted = (tmp_path / "deadlines.json").read_bytes()
    (tmp_path / "deadlines.json").write_bytes(noted)
    clock.skip(hours=1)
    with closing(Host(tmp_path, clock=clock)) as host:
        assert standing(host, table, clock) == (3, put_back("1 hour"))


@pytest.mark.parametrize("noted", [b"", b"[1]", b'{"a": 1}', b'{"a": ["soon"]}'])
def test_with_no_note_of_that_all_the_time_since_the_last_move_is_given_back(tmp_path, clock, noted):
    with closing(Host(tmp_path, clock=clock)) as host:
        table = begin(host, clock)
    (tmp_path / "deadlines.json").write_bytes(noted)
    clock.skip(hours=1)
    with closing(Host(tmp_path, clock=clock)) as host:
        assert standing(host, table, clock) == (5, put_back("1 hour and 2 minutes"))


def test_the_time_in_the_archive_is_given_back(host, clock):
    host.archive(table := begin(host, clock))
    serve(host, clock, 600)
    host.restore(table)
    host.tick()
    assert standing(host, table, clock) == (3, put_back("10 minutes"))


def test_a_restored_or_imported_table_has_the_time_that_it_had_at_its_last_move(host, clock):
    host.restore(table := begin(host, clock))
    (backup,) = Backups(host.folder, table).newest_first()
    serve(host, clock, 480)
    assert standing(host, table, clock) == (None, ["Time is up"])
    host.roll_back(table, backup.path.stem)
    for each in (table, import_path(host.folder, backup.path)):
        assert standing(host, each, clock) == (5, put_back("10 minutes"))
