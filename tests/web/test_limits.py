"""Every limit, at its edge and just past it."""

from base64 import b64encode

import pytest

from rulekeeper.files.text import FILE_LIMIT
from rulekeeper.host.throttle import Throttle
from rulekeeper.table.audience import PUBLIC
from rulekeeper.table.seats import Seat
from rulekeeper.web.limits import LARGE, SMALL
from tests.support.hosts import HOST, bearer, body, refusal


def new_table(gm, **given):
    return gm.client.post("/api/tables", json={"name": "Friday", "rulebook": "fools"} | given, headers=HOST)


@pytest.mark.parametrize(
    ("limit", "send"),
    [
        (80, lambda gm, size: new_table(gm, name="é" * size)),
        (80, lambda gm, size: new_table(gm, gm_name="é" * size)),
        (80, lambda gm, size: gm.try_to_seat("🎲" * size)),
        (80, lambda gm, size: gm.send("note", "i" * size, text="Hello")),
        (4000, lambda gm, size: gm.send("note", text="🎲" * size)),
        (200, lambda gm, size: gm.send("ask:til-lose", who=[gm.seat], pool=size)),
        (200, lambda gm, size: gm.send("ask:til-win", who=[gm.seat], pool=3, difficulty=size)),
        (200, lambda gm, size: gm.get("entries", limit=size)),
    ],
    ids=["table's name", "GM's name", "seat's name", "command's id", "text", "pool", "difficulty", "page"],
)
def test_the_edge_is_accepted_and_one_more_is_told_the_limit(keeper, limit, send):
    status, word, message = refusal(send(keeper, limit + 1))
    assert (status, word) == (422, "bad-input")
    assert f"{limit:,}" in message
    assert send(keeper, limit).is_success


def test_a_table_seats_five_hundred(api, keeper):
    game = api.app.state.host.room(keeper.table).game
    game.as_host(lambda turn: [turn.put(Seat(str(number), f"P{number}"), PUBLIC) for number in range(498)])
    keeper.seat_a("The last")
    assert refusal(keeper.try_to_seat("One more")) == (409, "refused", "the table is full: the limit is 500 seats")


def test_a_seat_may_send_a_burst_of_sixty_and_then_twenty_a_second(api, keeper, monkeypatch):
    ann = keeper.seat_a("Ann")
    for _ in range(60):
        ann.note("Hello")
    reply = ann.send("note", text="Hello")
    assert (reply.status_code, reply.headers["Retry-After"]) == (429, "1")
    assert "20 commands a second from one seat, in bursts of 60" in reply.json()["message"]
    keeper.note("Others are not slowed")
    monkeypatch.setattr(api.app.state.host.commands, "clock", lambda: 1)
    assert [ann.send("note", text="Hello").status_code for _ in range(21)] == [200] * 20 + [429]


def test_a_rate_of_nought_lifts_the_limit():
    throttle = Throttle(0, 1, "too fast")
    assert [throttle.spend("Ann") for _ in range(1000)] == [None] * 1000


@pytest.mark.parametrize("declared", [True, False], ids=["declared", "chunked"])
@pytest.mark.parametrize(("route", "limit"), [("seats", SMALL), ("commands", LARGE)])
def test_a_request_may_be_as_large_as_its_limit_and_no_larger(api, keeper, route, limit, declared):
    content = b'{"id": "1", "offer": "note", "values": {"text": "a"}, "name": "Ann", "join_code": "%s"}'
    headers = bearer(keeper.token) | {"Content-Type": "application/json"}

    def send(size):
        padded = (content % keeper.join_code.encode()).ljust(size)
        return api.post(keeper.url(route), content=padded if declared else iter([padded]), headers=headers)

    status, word, message = refusal(send(limit + 1))
    assert (status, word, f"the limit is {SMALL // 2**10} kB, or 5 MB" in message) == (413, "too-large", True)
    assert send(limit).is_success


def test_a_command_carries_a_file_of_five_megabytes_and_no_more(keeper):
    offer, field = next(
        (offer, field) for offer in keeper.view()["offers"] for field in offer["fields"] if field["kind"] == "file"
    )

    def send(size):
        content = b"Name,Strength\nAnn,2\n".ljust(size)
        return keeper.send(offer["id"], **{field["name"]: {"name": "a.csv", "base64": b64encode(content).decode()}})

    assert "5 MB" in refusal(send(FILE_LIMIT + 1))[2]
    assert "5 MB" not in send(FILE_LIMIT).text


def test_an_import_may_be_larger_than_any_other_request(api, keeper):
    heading, rest = api.get(keeper.url("export"), headers=HOST).content.split(b"\n", 1)
    body(api.post("/api/tables/import", content=heading + b" " * LARGE + b"\n" + rest, headers=HOST), 201)


def test_wrong_codes_are_slowed_and_seats_play_on(api, keeper):
    statuses = [keeper.try_to_seat("Eve", "AAAAAA").status_code for _ in range(21)]
    assert statuses == [403] * 20 + [429]
    assert keeper.note("Still playing")
    api.app.state.host.guesses.clock = lambda: 60
    assert keeper.seat_a("Ann")
