"""The routes, as a bot's author meets them."""

import json

import pytest

from tests.support.hosts import HOST, SECRET, Caller, bearer, body, full_disk, open_table, refusal


def test_a_test_is_asked_for_and_answered_through_offers_alone(keeper):
    ann = keeper.seat_a("Ann")
    body(keeper.send(keeper.offer("ask"), who=["Ann"], pool=4, purpose="Pick the lock"))
    (id,) = body(ann.send(ann.offer("enter"), rolls=["loss", "win"]))["entries"]
    entry = ann.view()["entries"][-1]
    assert (entry["id"], entry["test"]["result"], entry["test"]["answers"][0]["source"]) == (id, "success", "typed")


@pytest.mark.parametrize(("typed", "face"), [("60+0", 60), ("00+0", 100)])
def test_two_percentile_dice_are_recorded_as_they_read(api, typed, face):
    gm = open_table(api, rulebook="syscards")
    body(gm.send("report:act", rate=60, rolls=typed))
    assert gm.view()["entries"][-1]["test"]["answers"][0]["value"] == face


def test_two_tabs_that_answer_one_prompt_make_one_roll(keeper):
    ann = keeper.seat_a("Ann")
    body(keeper.send("ask:til-lose", who=["Ann"], pool=9))
    offer = ann.offer("throw")
    first = body(ann.send(offer, "tab-1"))
    assert body(ann.send(offer, "tab-1")) == first
    assert refusal(ann.send(offer, "tab-2"))[:2] == (409, "not-offered")
    assert refusal(ann.send("note", "tab-1", text="Hello"))[:2] == (409, "reused-id")
    tests = [[entry["test"] for entry in seat.view()["entries"] if entry["test"]] for seat in (ann, keeper)]
    assert len(tests[0]) == 1
    assert tests[0] == tests[1]


def test_a_secret_is_in_no_byte_that_another_seat_gets(keeper):
    ann, bo = keeper.seat_a("Ann"), keeper.seat_a("Bo")

    def all_that_bo_gets():
        replies = [bo.get("view"), bo.get("entries"), bo.get("export"), bo.get("export", format="md")]
        return [reply.content for reply in replies]

    before = all_that_bo_gets()
    note = ann.note(SECRET, "gm")
    body(keeper.send("correct", entry=note, text=SECRET, reason=SECRET))
    body(keeper.send("void", entry=note, reason=SECRET))
    body(keeper.send("ask:til-lose", who=["Bo"], pool=5, purpose=SECRET, hide="everything"))
    assert all_that_bo_gets() == before
    tries = [bo.get("entries", after=note), bo.get("view", **{"as": ann.seat}), bo.send("reveal", entry=note)]
    assert [reply.status_code for reply in tries] == [404, 409, 409]
    assert SECRET not in "".join(reply.text for reply in tries)
    assert SECRET in keeper.get("export").text


def test_a_throw_hidden_from_its_thrower_is_not_in_their_reply_view_or_export(keeper):
    ann = keeper.seat_a("Ann")
    body(keeper.send("ask:til-lose", who=["Ann"], pool=9, hide="throw"))
    (told,) = body(ann.send(ann.offer("throw")))["entries"]
    assert ann.view()["entries"][-1]["id"] == told
    assert ['"source":"drawn"' in seat.get(route).text for seat in (ann, keeper) for route in ("view", "export")] == [
        0,
        0,
        1,
        1,
    ]


def test_the_gm_acts_for_a_seat_and_the_record_says_so(keeper):
    ann = keeper.seat_a("Ann")
    offers = body(keeper.get("view", **{"as": ann.seat}))["offers"]
    note = next(offer["id"] for offer in offers if offer["move"] == "note")
    body(keeper.send(note, text="Hello"))
    entry = ann.view()["entries"][-1]
    assert (entry["by"], entry["through"]) == ("Ann", keeper.view()["seat"]["name"])
    assert keeper.seat_a("Bo").send(note, text="Forged").status_code == 409


def test_a_name_is_shown_as_typed_and_taken_in_any_of_its_forms(keeper):
    assert keeper.seat_a("Zoë O’Neil").view()["seat"]["name"] == "Zoë O’Neil"
    status, _, message = refusal(keeper.try_to_seat("ZOE\u0308 o'neil"))
    assert status == 409
    assert "come back with your personal code" in message


def test_a_player_whose_phone_is_lost_comes_back_by_code_or_by_a_new_link(api, keeper):
    ann = keeper.seat_a("Ann")
    code = body(ann.get(f"seats/{ann.seat}/code"))
    assert body(api.post("/api/codes", json=code)) == {"table": ann.table, "way": "personal", "subject": ann.seat}
    keeper.note("You missed this")
    again = Caller(api, **body(api.post(ann.url("tokens"), json=code), 201))
    assert "You missed this" in again.texts()
    renewed = Caller(api, **body(keeper.post(f"seats/{ann.seat}/link"), 201))
    assert [seat.get("view").status_code for seat in (ann, again, renewed)] == [401, 401, 200]
    assert ann.seat in body(keeper.get("connected"))["seats"]


def routes(api, tag):
    paths = api.get("/openapi.json").json()["paths"]
    return [(method, path) for path in paths for method, it in paths[path].items() if tag in str(it.get("security"))]


def test_no_route_that_wants_a_token_takes_another_tables(api, keeper):
    stranger = open_table(api)
    for method, path in routes(api, "SeatToken"):
        url = path.format(table=keeper.table, seat=keeper.seat)
        for headers in ({}, bearer(stranger.token)):
            reply = api.request(method, url, headers=headers, json={"id": "1", "offer": "note"})
            assert (reply.status_code, reply.headers["WWW-Authenticate"]) == (401, "Bearer"), path


def test_no_route_of_the_hosts_takes_a_gms_token(api, keeper):
    hosts = set(routes(api, "HostKey")) - set(routes(api, "SeatToken"))
    assert len(hosts) == 7
    for method, path in hosts:
        reply = api.request(method, path.format(table=keeper.table), headers=bearer(keeper.token), json={})
        assert reply.status_code == 401, path


def test_the_hosts_export_imports_as_the_same_game_with_new_links(api, keeper):
    keeper.seat_a("Ann").note(SECRET, "gm")
    whole = api.get(keeper.url("export"), headers=HOST)
    assert "Friday.jsonl" in whole.headers["Content-Disposition"]
    copy = Caller(api, **body(api.post("/api/tables/import", content=whole.content, headers=HOST), 201))
    assert copy.view() == keeper.view()
    assert copy.join_code != keeper.join_code
    assert api.get(copy.url("view"), headers=bearer(keeper.token)).status_code == 401
    assert "one seat's" in refusal(api.post("/api/tables/import", content=keeper.get("export").text, headers=HOST))[2]


def test_an_archived_table_is_listed_and_can_be_exported_but_not_played(api, keeper):
    assert api.post(keeper.url("archive"), headers=HOST).status_code == 204
    assert [each["id"] for each in body(api.get("/api/tables", headers=HOST))["tables"] if each["archived"]] == [
        keeper.table
    ]
    assert json.loads(api.get(keeper.url("export"), headers=HOST).text.splitlines()[0])["name"] == "Friday"
    assert keeper.get("view").status_code == 404
    assert api.post(keeper.url("restore"), headers=HOST).status_code == 204
    assert keeper.view()["name"] == "Friday"


def test_a_full_disk_is_said_plainly_and_the_same_command_works_later(api, keeper):
    with full_disk(api.app.state.host.room(keeper.table).game.record):
        assert refusal(keeper.send("note", "1", text="é" * 4000))[:2] == (507, "disk-full")
        assert len(keeper.texts()) == 1
    body(keeper.send("note", "1", text="é" * 4000))
    assert len(keeper.texts()) == 2


def test_a_damaged_table_names_no_path_and_leaves_the_others_up(api, keeper):
    folder = api.app.state.host.folder.path
    (folder / "tables" / "broken.sqlite").write_bytes(b"half a table")
    status, word, message = refusal(api.get("/api/tables/broken/view", headers=bearer("any")))
    assert (status, word) == (503, "storage")
    assert "broken.sqlite is damaged" in message
    assert folder.name not in message
    assert keeper.note("Still here")


@pytest.mark.parametrize(
    ("content", "status", "words"),
    [
        (b"{", 422, "the body is not JSON"),
        (b"[]", 422, "must be a JSON object"),
        (b'{"id": "\xff"}', 400, "not UTF-8"),
        (b"[" * 100_000, 400, "too deep"),
        (b'{"offer": "note"}', 422, "'id' is needed"),
        (b'{"id": "\\ud800", "offer": "note"}', 422, "'id'"),
        (b'{"id": "1", "offer": "\\ud800"}', 409, "not open to you"),
        (b'{"id": "1", "offer": "note", "values": {"txet": "a"}}', 422, "did you mean 'text'?"),
        (b'{"id": "1", "offer": "note", "values": {"text": [[]]}}', 422, "the value of 'text' must be"),
        (b'{"id": "1", "offer": "note", "values": {"text": NaN}}', 422, "the value of 'text' must be"),
        (b'{"id": "1", "offer": "note", "values": {"text": "a", "to": "all"}}', 422, "'all' is not a choice"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_a_bad_command_is_told_what_is_wrong(api, keeper, content, status, words):
    headers = bearer(keeper.token) | {"Content-Type": "application/json"}
    found, _, message = refusal(api.post(keeper.url("commands"), content=content, headers=headers))
    assert found == status
    assert words in message


def test_every_route_and_parameter_is_described(api):
    description = api.get("/openapi.json").json()
    for path, methods in description["paths"].items():
        assert path.startswith("/api/")
        for route in methods.values():
            assert route["description"]
            assert all(parameter["description"] for parameter in route.get("parameters", []))
    assert "acted for" in description["components"]["schemas"]["Entry"]["properties"]["through"]["description"]
