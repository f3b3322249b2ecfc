"""Backups are made unasked, and one can be put in its table's place."""

import shutil
from contextlib import closing

import pytest

from rulekeeper.host.access import NoSuchTable, Unrecognised
from rulekeeper.host.backups import KEPT, Backups, Occasion, with_backups
from rulekeeper.host.faults import Damaged
from rulekeeper.host.hosting import Host
from rulekeeper.host.importing import import_path
from tests.support.hosts import note, texts_in


def settled(host, table):
    """Its backups, the newest first, once those that are under way have been made."""
    host.restore(table)
    return Backups(host.folder, table).newest_first()


def endings(backups):
    return [(backup.occasion, texts_in(backup.path)[-1]) for backup in backups]


def test_a_chapter_saves_a_backup_that_imports_as_the_game(host, room):
    for number in range(KEPT + 2):
        room.game.move(room.game.gm, "chapter", title=f"Part {number}")
    view = room.game.view(None)
    backups = settled(host, room.id)
    assert [backup.occasion for backup in backups] == [Occasion.CHAPTER] * KEPT
    assert host.room(import_path(host.folder, backups[0].path)).game.view(None) == view


def test_a_game_with_no_chapter_is_backed_up_on_stopping_unless_nothing_has_happened(tmp_path):
    with closing(Host(tmp_path)) as host:
        note(room := host.room(host.create("Friday", "fools").table), "The end")
    with closing(Host(tmp_path)) as host:
        host.room(room.id)
    assert endings(Backups(host.folder, room.id).newest_first()) == [(Occasion.CLOSING, "The end")]


def test_long_play_is_backed_up_every_ten_minutes_and_never_pushes_out_a_chapter(host, room, clock):
    room.game.move(room.game.gm, "chapter", title="The docks")
    for minute in range(0, 10 * (KEPT + 2), 5):
        note(host.room(room.id), f"Minute {minute}")
        clock.skip(minutes=5)
        host.tick()
    backups = settled(host, room.id)
    assert [backup.occasion for backup in backups] == [Occasion.PLAY] * KEPT + [Occasion.CHAPTER]
    assert backups[0].number == KEPT + 3


def test_the_first_releases_backups_count_as_the_oldest_whatever_their_dates(host, room):
    (own,) = settled(host, room.id)
    for day in range(KEPT):
        shutil.copy(own.path, own.path.with_name(f"2099-01-1{day}-193000-000000.sqlite"))
    host.room(room.id).game.move(room.game.gm, "chapter", title="Today")
    names = [backup.path.stem[:10] for backup in settled(host, room.id)]
    assert names == ["00002-chap", "00001-clos", *(f"2099-01-1{day}" for day in range(KEPT - 1, 0, -1))]
    host.roll_back(room.id, "2099-01-11-193000-000000")
    assert "Today" not in "".join(texts_in(host.folder.file(room.id)))


def test_a_restore_keeps_the_table_as_it_was_and_revives_no_link_that_has_been_ended(host, room):
    gm, target = room.game.gm, room.look_up(room.codes(room.game.gm).join)
    lost, removed = room.join(target, "Ann"), room.join(target, "Bo")
    ended_codes = [room.codes(gm).join, *(room.personal_code(gm, each.seat) for each in (lost, removed))]
    (backup,) = settled(host, room.id)
    room = host.room(room.id)
    found = room.new_link(gm, lost.seat)
    room.new_codes(gm)
    room.game.move(gm, "remove-seat", seat="Bo")
    host.roll_back(room.id, backup.path.stem)
    room = host.room(room.id)
    assert ([seat.name for seat in room.game.view(None).seats][1:], room.admit(found.token)) == (
        ["Ann", "Bo"],
        lost.seat,
    )
    assert [room.look_up(code) for code in ended_codes] == [None] * 3
    for ticket in (lost, removed):
        with pytest.raises(Unrecognised):
            room.admit(ticket.token)
    assert (Occasion.RESTORE, "Bo leaves the table") in endings(settled(host, room.id))


def test_the_oldest_backup_can_be_restored_though_that_makes_one_too_many(host, room):
    note(room, "The first")
    (backup,) = settled(host, room.id)
    for _ in range(KEPT):
        host.roll_back(room.id, backup.path.stem)
    oldest = [each for each in settled(host, room.id) if each.occasion is Occasion.RESTORE][-1]
    host.roll_back(room.id, oldest.path.stem)
    assert texts_in(host.folder.file(room.id))[-2:] == ["The first", "The host restores the table from a backup"]


@pytest.mark.parametrize("spoil", [lambda whole: whole[:5000], lambda whole: whole[:-4096] + b"\xff" * 4096])
def test_a_damaged_table_is_never_backed_up_and_is_set_aside_by_a_restore(host, room, spoil):
    note(room, "Sound")
    (backup,) = settled(host, room.id)
    (path := host.folder.file(room.id)).write_bytes(spoilt := spoil(path.read_bytes()))
    with pytest.raises(Damaged):
        Backups(host.folder, room.id).make(Occasion.PLAY)
    assert [each.name for each in with_backups(host.folder)] == ["Friday"]
    host.roll_back(room.id, backup.path.stem)
    assert "Sound" in texts_in(path)
    assert [each.read_bytes() for each in backup.path.parent.glob("*.damaged")] == [spoilt]


def test_a_damaged_or_unknown_backup_changes_nothing(host, room):
    (backup,) = settled(host, room.id)
    backup.path.write_bytes(backup.path.read_bytes()[:-4096] + b"\xff" * 4096)
    before = texts_in(host.folder.file(room.id))
    with pytest.raises(Damaged):
        host.roll_back(room.id, backup.path.stem)
    for table, name in ((room.id, f"../../tables/{room.id}"), ("..", backup.path.stem)):
        with pytest.raises(NoSuchTable):
            host.roll_back(table, name)
    assert texts_in(host.folder.file(room.id)) == before


def test_a_table_that_was_deleted_is_still_listed_by_its_backups(host, room):
    (backup,) = settled(host, room.id)
    host.folder.file(room.id).unlink()
    (gone,) = with_backups(host.folder)
    assert (gone.id, gone.name, gone.archived, "has gone" in gone.problem) == (room.id, "Friday", True, True)
    host.roll_back(room.id, backup.path.stem)
    assert [(each.id, each.archived, each.problem) for each in with_backups(host.folder)] == [(room.id, False, "")]
