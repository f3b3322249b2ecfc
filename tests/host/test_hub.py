"""Who is woken, and with what."""

import asyncio
from dataclasses import replace

import pytest

from rulekeeper.host.hub import BACKLOG, STREAMS_A_SEAT, Hub
from rulekeeper.table.audience import PUBLIC, group_reader
from rulekeeper.table.seats import Group, Settings
from tests.support.tables import sit_down


class Stream:
    """Takes one step at a time, so that "nothing came" needs no waiting."""

    def __init__(self, runner, updates):
        self._runner, self._updates, self._next = runner, updates, None
        self.first = self.poll()

    def poll(self):
        """The next update, None if the stream is asleep, or "ended"."""
        return self._runner.run(self._poll())

    async def _poll(self):
        self._next = self._next or asyncio.ensure_future(anext(self._updates, "ended"))
        for _ in range(5):
            await asyncio.sleep(0)
        if self._next.done():
            done, self._next = self._next, None
            return done.result()
        return None

    def texts(self):
        return [told.entry.text for update in iter(self.poll, None) for told in update.entries]


@pytest.fixture
def table():
    table = sit_down()
    table.hub = Hub(table.game)
    with asyncio.Runner() as runner:
        table.follow = lambda *where, **options: Stream(runner, table.hub.follow(*where, **options))
        yield table


def test_the_first_update_comes_at_once_with_a_place_to_resume(table):
    stream = table.follow(table.ann)
    assert (stream.first.entries, stream.first.changed, stream.first.reset) == ([], True, False)
    assert stream.first.cursor == table.last(table.ann).id
    assert stream.poll() is None


def test_a_secret_wakes_nobody_outside_it(table):
    gm, bo, projector = map(table.follow, (table.gm, table.bo, None))
    table.move(table.ann, "note", text="Psst", to="gm")
    table.ask(pool=3, seen_by="parties")
    (result,) = table.move(table.ann, "enter", rolls="win")
    table.move(table.gm, "void", entry=result.id, reason="Slip")
    table.move(table.gm, "add-counter", name="Doom", seen_by="gm")
    assert (bo.poll(), projector.poll()) == (None, None)
    assert len(gm.texts()) == 4


def test_the_view_is_said_to_change_for_pieces_and_marks_but_not_for_new_entries_alone(table):
    ann, bo = table.follow(table.ann), table.follow(table.bo)
    (note,) = table.move(table.ann, "note", text="Hello")
    assert not ann.poll().changed
    table.move(table.gm, "correct", entry=note.id, text="Goodbye", reason="Typo")
    assert ann.poll().changed
    table.ask(pool=3)
    assert (ann.poll().changed, bo.poll().changed) == (True, True)
    (secret,) = table.move(table.ann, "note", text="Psst", to="gm")
    assert not ann.poll().changed
    table.move(table.gm, "reveal", entry=secret.id)
    assert (ann.poll().changed, bo.poll().changed) == (True, False)


def test_an_entry_is_rendered_once_for_all_who_see_it(table):
    streams, rendered = list(map(table.follow, (table.gm, table.ann, table.bo))), []
    table.move(table.ann, "note", text="Hello")
    for stream in streams:
        stream.poll().entries[0].rendered(rendered.append)
    assert len(rendered) == 1


def test_a_stream_resumes_with_all_that_it_missed_and_may_see(table):
    cursor = table.last(table.bo).id
    for text, to in (("One", "everyone"), ("Psst", "gm"), ("Two", "everyone")):
        table.move(table.ann, "note", text=text, to=to)
    assert [told.entry.text for told in table.follow(table.bo, cursor).first.entries] == ["One", "Two"]


def test_a_secret_cursor_is_as_unknown_as_a_made_up_one(table):
    (secret,) = table.move(table.ann, "note", text="Psst", to="gm")
    assert table.follow(table.bo, secret.id).first == table.follow(table.bo, "made-up").first
    assert table.follow(table.bo, secret.id).first.reset


@pytest.mark.parametrize("missed", [BACKLOG, BACKLOG + 1, 2 * BACKLOG, 2 * BACKLOG + 30])
def test_a_slow_reader_gets_every_entry_once_and_in_order_a_little_at_a_time(table, missed):
    stream = table.follow(table.bo)
    for number in range(missed):
        table.game.command(table.ann, "note", {"text": str(number)})
    first = [told.entry.text for told in stream.poll().entries]
    table.game.command(table.ann, "note", {"text": str(missed)})
    assert len(first) == BACKLOG
    assert first + stream.texts() == [str(number) for number in range(missed + 1)]


def demote(table):
    table.move(table.gm, "set-role", seat="Bo", role="player")


def begin_to_play(table):
    table.game.as_host(lambda turn: turn.put(replace(turn.get(Settings), gm_plays=True)))


@pytest.mark.parametrize("change", [demote, begin_to_play])
def test_an_open_stream_loses_the_gms_secrets_when_its_seat_does(table, change):
    table.move(table.gm, "set-role", seat="Bo", role="gm")
    table.game.join("Cy")
    stream = table.follow(table.bo)
    change(table)
    assert stream.poll().reset
    table.move(table.ann, "whisper", to=["Cy"], text="Psst")
    assert stream.poll() is None


def test_an_open_stream_follows_its_seat_into_and_out_of_a_group(table):
    stream = table.follow(table.ann)
    for seats, heard in (((table.ann,), ["Plan"]), ((), [])):
        table.game.as_host(lambda turn, seats=seats: turn.put(Group("red", "Red", seats), PUBLIC))
        assert stream.poll().reset
        table.game.as_host(lambda turn: turn.say("note", "Plan", frozenset({group_reader("red")})))
        assert stream.texts() == heard


def test_a_removed_seats_stream_ends(table):
    stream = table.follow(table.bo)
    table.move(table.gm, "remove-seat", seat="Bo")
    assert (stream.poll(), table.hub.streams) == ("ended", {})


@pytest.mark.parametrize("gm_plays", [False, True])
def test_only_a_gm_who_minds_the_door_hears_arrivals(table, gm_plays):
    if gm_plays:
        begin_to_play(table)
    others = [table.follow(table.gm), table.follow(table.ann, presence=True)]
    presence = table.follow(table.gm, presence=True)
    table.follow(table.bo)
    assert presence.poll().changed
    assert [other.poll() for other in others] == [None, None]


def test_streams_left_by_a_lost_signal_never_shut_a_seat_out(table):
    streams = [table.follow(table.ann) for _ in range(STREAMS_A_SEAT + 1)]
    assert [stream.poll() for stream in streams] == ["ended"] + [None] * STREAMS_A_SEAT
