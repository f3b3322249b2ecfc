"""Who may come in, and what a way in can show."""

from dataclasses import replace

import pytest

from rulekeeper.host import NotOffered, Refused
from rulekeeper.host.access import Forbidden, TooFast, Unrecognised
from rulekeeper.host.codec import as_json
from rulekeeper.host.faults import DiskFull
from rulekeeper.host.rejoin_requests import MOST_FOR_ONE_SEAT, PATIENCE
from rulekeeper.table.audience import PUBLIC
from rulekeeper.table.seats import Group, Settings
from tests.support.hosts import SECRET, exported, full_disk


def seat(room, name):
    return room.join(room.look_up(room.codes(room.game.gm).join), name)


def latest(room, seat):
    return room.game.view(seat).entries[-1].text


def test_tokens_are_stored_hashed_and_no_key_is_exported(host, room):
    ann = seat(room, "Ann")
    stored = b"".join(path.read_bytes() for path in host.folder.path.glob(f"tables/{room.id}.sqlite*"))
    assert b"Ann" in stored
    assert ann.token.encode() not in stored
    hashes = [hash for (hash,) in room.game.record.rows("SELECT hash FROM tokens")]
    exports = exported(room.game.record) + exported(room.game.record, "md")
    assert not [
        key for key in [ann.token, *hashes, *room.keys.codes(), room.game.record.meta("salt")] if key in exports
    ]


def test_a_token_holds_only_at_its_own_table(host, room):
    with pytest.raises(Unrecognised):
        room.admit(host.create("Elsewhere", "fools").token)


def test_a_personal_code_brings_back_the_same_seat_and_never_in_silence(room):
    ann, bo = seat(room, "Ann"), seat(room, "Bo")
    again = room.enter(room.look_up(room.personal_code(ann.seat, ann.seat)))
    assert room.admit(again.token) == room.admit(ann.token) == ann.seat
    assert latest(room, ann.seat) == "Ann comes in on another device, by personal code"
    assert "device" not in latest(room, bo.seat)


def test_a_new_link_ends_the_old_link_and_code(room):
    ann = seat(room, "Ann")
    code = room.personal_code(ann.seat, ann.seat)
    assert room.admit(room.new_link(room.game.gm, ann.seat).token) == ann.seat
    assert room.look_up(code) is None
    with pytest.raises(Unrecognised):
        room.admit(ann.token)


def test_a_removed_seat_has_no_way_back(room):
    ann = seat(room, "Ann")
    code = room.personal_code(ann.seat, ann.seat)
    room.game.move(room.game.gm, "remove-seat", seat="Ann")
    assert room.look_up(code) is None
    with pytest.raises(Unrecognised, match="no longer at the table"):
        room.admit(ann.token)


def test_each_code_opens_only_its_own_door(room):
    room.game.as_host(lambda turn: turn.put(Group("red", "Red", joinable=True), PUBLIC))
    codes = room.codes(room.game.gm)
    assert room.game.view(room.join(room.look_up(codes.watch), "Wu").seat).seat.role == "observer"
    assert (room.join(room.look_up(codes.groups["red"]), "Rae").seat,) == room.game.table.get(Group, "red").seats
    assert room.admit(room.enter(room.look_up(codes.projector)).token) is None
    with pytest.raises(Forbidden):
        room.enter(room.look_up(codes.join))
    with pytest.raises(Forbidden):
        room.join(room.look_up(codes.projector), "Pat")
    with pytest.raises(Forbidden):
        room.command(None, "note", {"text": "Boo"}, "1")


def test_new_codes_shut_out_projectors_and_leave_seats_alone(room):
    ann, old = seat(room, "Ann"), room.codes(room.game.gm)
    projector = room.enter(room.look_up(old.projector))
    assert room.new_codes(room.game.gm).personal == old.personal
    assert [room.look_up(code) for code in (old.join, old.watch, old.projector)] == [None] * 3
    assert room.admit(ann.token) == ann.seat
    with pytest.raises(Unrecognised):
        room.admit(projector.token)


@pytest.mark.parametrize("asker", ["player", "projector"])
def test_only_a_gm_minds_the_door(room, asker):
    by, gm = seat(room, "Ann").seat if asker == "player" else None, room.game.gm
    for ask in (room.codes, room.new_codes, room.connected, room.waiting_to_rejoin):
        with pytest.raises(Forbidden, match="only the"):
            ask(by)
    for ask in (room.personal_code, room.new_link):
        with pytest.raises(Forbidden, match="only the"):
            ask(by, gm)


def test_a_seat_is_never_left_without_its_token(room, monkeypatch):
    target = room.look_up(room.codes(room.game.gm).join)
    monkeypatch.setattr(
        room.keys, "new_token", lambda seat, token: room.keys.end_tokens(seat) or fill(room.game.record)
    )
    with full_disk(room.game.record), pytest.raises(DiskFull):
        room.join(target, "Ann")
    monkeypatch.undo()
    assert room.admit(room.join(target, "Ann").token)


def fill(record):
    record.rows("INSERT INTO meta VALUES ('filler', zeroblob(100000))")


def test_a_knock_lets_a_player_back_in_only_once_the_gm_agrees(room):
    ann, gm = seat(room, "Ann"), room.game.gm
    secret, impostors = "Ann's device", "another device"
    real, false = room.knock(ann.seat, "venue", secret), room.knock(ann.seat, "venue", impostors)
    assert room.claim(secret) is None
    with pytest.raises(Forbidden):
        room.answer_knock(ann.seat, real.id, let_in=True)
    room.answer_knock(gm, real.id, let_in=True)
    room.answer_knock(gm, false.id, let_in=False)
    assert room.admit(room.claim(secret).token) == ann.seat
    assert latest(room, None) == "Ann is let back in on another device"
    for wrong in (impostors, real.id):
        with pytest.raises(Forbidden):
            room.claim(wrong)


def test_knocks_are_limited_and_forgotten_and_never_for_a_gm(room):
    ann = seat(room, "Ann")
    room.rejoin_requests.clock = lambda: 0
    for device in range(MOST_FOR_ONE_SEAT):
        room.knock(ann.seat, "phone", str(device))
    with pytest.raises(TooFast):
        room.knock(ann.seat, "phone", "one more")
    room.rejoin_requests.clock = lambda: PATIENCE
    assert not room.waiting_to_rejoin(room.game.gm)
    with pytest.raises(Forbidden):
        room.knock(room.game.gm, "phone", "device")


def test_a_whole_venue_can_knock_from_one_address_and_answered_knocks_do_not_count(room):
    seats = [seat(room, f"P{number}").seat for number in range(30)]
    for round in range(MOST_FOR_ONE_SEAT + 1):
        knocks = [room.knock(each, "venue", f"{each} {round}") for each in seats]
        assert room.waiting_to_rejoin(room.game.gm) == knocks
        for knock in knocks:
            room.answer_knock(room.game.gm, knock.id, let_in=True)


def test_an_answer_to_a_devices_earlier_knock_does_not_let_it_into_another_seat(room):
    earlier = room.knock(seat(room, "Ann").seat, "phone", "device")
    room.knock(seat(room, "Bo").seat, "phone", "device")
    with pytest.raises(Forbidden):
        room.answer_knock(room.game.gm, earlier.id, let_in=True)
    assert room.claim("device") is None


def test_a_gm_who_plays_has_no_quiet_way_to_a_secret(room):
    game, gm, ann = room.game, room.game.gm, seat(room, "Ann").seat
    seat(room, "Bo")
    game.as_host(lambda turn: turn.put(replace(turn.get(Settings), gm_plays=True)))
    (whisper,) = game.move(ann, "whisper", to=["Bo"], text=SECRET)
    assert SECRET.encode() in as_json(game.view(ann))
    assert SECRET.encode() not in as_json(game.view(gm)) + as_json(game.view(gm, ann))
    assert SECRET not in exported(game.record, "md", game.sight(gm)) + exported(game.record, "jsonl", game.sight(gm))
    assert list(room.codes(gm).personal) == [gm]
    with pytest.raises(Forbidden, match="its own secret"):
        room.personal_code(gm, ann)
    with pytest.raises(Refused, match="no entry"):
        game.move(gm, "reveal", entry=whisper.id)
    with pytest.raises(NotOffered):
        game.view(ann, gm)
    room.new_link(gm, ann)
    assert latest(room, None) == "Ann has a new link, and the old ones no longer work"
