import re
from dataclasses import replace

import pytest

from rulekeeper.table.audience import PUBLIC
from rulekeeper.table.seats import Group, Settings
from rulekeeper.web.addresses import ServerAddresses
from tests.support.plain_browser import PlainBrowser


def test_a_typed_code_works_in_any_case_and_with_a_gap(table, stranger):
    code = table.codes.join
    stranger.get("/j", params={"code": f" {code[:3].lower()} {code[3:]}"}).press("Join", name="Zoë")
    assert "Zoë joins the table" in stranger.text


def test_a_wrong_code_says_so_and_asks_again(stranger):
    assert (stranger.get("/j/BBBBBB").status, "That code is not right" in stranger.text) == (403, True)
    assert stranger.fill("Go on")[1]["code"] == ["BBBBBB"]


def test_looking_at_a_link_takes_no_seat(table, stranger):
    table.join("Ann")
    before = table.entries
    for code in (table.codes.join, table.codes.personal[table.seat("Ann")]):
        assert stranger.get(f"/j/{code}").get(table.url).status == 401
    assert table.entries == before


def test_scanning_the_code_again_returns_to_the_same_seat(table):
    assert table.join("Ann").get(f"/j/{table.codes.join}").reply.url.path == table.url


def test_a_name_that_is_taken_leads_back_to_its_seat_by_the_personal_code(table):
    table.join("D'Arcy"), table.join("Bo")
    again = table.join("d’arcy")
    assert "D'Arcy has a seat here" in again.text
    assert again.press("Come back", code=table.codes.personal[table.seat("Bo")]).status == 403
    assert "D'Arcy · Ledger" in again.press("Come back", code=table.codes.personal[table.seat("D'Arcy")].lower()).text


def test_a_knock_is_let_in_with_one_tap_or_turned_away(table):
    table.join("Ann")
    ann = table.at_the_door().follow("Ann").press("Ask the GM")
    (knock,) = table.room.rejoin_requests.waiting()
    assert knock.word in ann.text
    assert f"Ann asks to come back in. Their screen shows {knock.word}" in table.gm.reload().text
    assert ann.get(table.url).status == 401
    table.gm.press("Let in")
    assert "Ann · Ledger" in ann.get(f"/j/{table.codes.join}/knock").text

    pretender = table.at_the_door().follow("Ann").press("Ask the GM")
    table.gm.reload().press("Turn away")
    assert "turned away" in pretender.reload().text


def tap_twice(browser, label, **values):
    """The reply to the first tap never arrives."""
    address, data = browser.fill(label, **values)
    cookies = dict(browser.client.cookies)
    lost = PlainBrowser(browser.client.app).client
    lost.cookies.update(cookies)
    assert lost.post(address, data=data, follow_redirects=False).status_code == 303
    return browser.post(address, data=data)


def test_a_double_tap_on_join_takes_one_seat_and_lets_the_phone_in(table):
    assert "Ann · Ledger" in tap_twice(table.at_the_door(), "Join", name="Ann").text
    assert [entry.text for entry in table.entries if "Ann" in entry.text] == ["Ann joins the table"]
    assert "Is that you?" in table.join("Ann").text


def test_a_double_tap_on_a_personal_code_is_told_once(table):
    table.join("Ann")
    phone = PlainBrowser(table.app).get(f"/j/{table.codes.personal[table.seat('Ann')]}")
    assert tap_twice(phone, "Come back as").text.count("Ann comes in on another device") == 1


@pytest.mark.parametrize("parting", ["signs out", "is shut out", "hands it on"])
def test_a_phone_that_joined_has_no_way_back_by_the_name_alone_once_its_owner(table, parting):
    phone = table.join("Ann")
    if parting == "signs out":
        phone.follow("My personal code").press("Sign out here")
    elif parting == "is shut out":
        table.room.new_link(table.seat(""), table.seat("Ann"))
    phone.get(f"/j/{table.codes.join}{'?another=1' * (parting == 'hands it on')}")
    assert "Is that you?" in phone.press("Join", name="Ann").text


def test_knocking_again_leaves_one_banner_which_lets_the_player_in(table):
    table.join("Ann")
    ann = tap_twice(table.at_the_door().follow("Ann"), "Ask the GM")
    assert table.gm.reload().text.count("asks to come back in") == 1
    ann.follow("Give my personal code instead").press("Ask the GM")
    table.gm.press("Let in")
    assert "asks to come back in" not in table.gm.text
    assert "Ann · Ledger" in ann.reload().text


def test_a_knock_is_withdrawn_when_its_player_finds_their_code(table):
    table.join("Ann")
    ann = table.at_the_door().follow("Ann").press("Ask the GM").follow("Give my personal code instead")
    ann.press("Come back", code=table.codes.personal[table.seat("Ann")])
    assert "asks to come back in" not in table.gm.reload().text


def test_an_archived_tables_code_is_told_so_and_its_pages_look_again(table):
    code, projector = table.codes.join, PlainBrowser(table.app).get(f"/j/{table.codes.projector}")
    table.gm.post(f"/tables/{table.id}/archive")
    for page in (PlainBrowser(table.app).get(f"/j/{code}"), projector.reload()):
        assert ("in the archive" in page.text, page.reply.headers["Refresh"]) == (True, "5")
    table.gm.post(f"/tables/{table.id}/restore")
    assert projector.reload().status == 200


def test_after_the_codes_change_a_projector_asks_for_its_own_unless_it_is_on_the_gms_laptop(table):
    wall, address = PlainBrowser(table.app).get(f"/j/{table.codes.projector}"), f"/p/{table.id}"
    table.gm.follow("Projector view")
    table.room.new_codes(table.seat(""))
    assert ("The projector's code" in wall.reload().text, "personal" in wall.text) == (True, False)
    assert table.join("Ann").get(address).status == 401
    assert (table.gm.get(address).status, table.gm.reply.url.path) == (200, address)


def test_a_closed_table_still_lets_its_own_back(table):
    table.join("Ann")
    table.move("", "joining")
    door = table.at_the_door()
    assert "closed to newcomers" in door.text
    assert "Is that you?" in door.follow("Ann").text


def test_a_new_link_shuts_out_the_old_phone(table):
    ann = table.join("Ann")
    table.gm.get(f"{table.url}/seats/{table.seat('Ann')}").press("Issue a new link")
    assert table.codes.personal[table.seat("Ann")] in table.gm.text
    assert ann.reload().status == 401


def test_a_player_has_their_own_code_and_none_of_the_gms_pages(table):
    ann, _ = table.join("Ann"), table.join("Bo")
    assert table.codes.personal[table.seat("Ann")] in ann.follow("My personal code").text
    for path in ("invite", "invite/groups", "seats", "projector", f"seats/{table.seat('Bo')}"):
        assert ann.get(f"{table.url}/{path}").status == 403, path
    for path in ("codes", f"seats/{table.seat('Bo')}/link", "knocks/any"):
        assert ann.post(f"{table.url}/{path}").status == 403, path


def test_signing_out_of_a_borrowed_phone_keeps_the_seat(table):
    ann = table.join("Ann").follow("My personal code").press("Sign out here")
    assert ann.get(table.url).status == 401
    assert table.seat("Ann") in table.codes.personal


def test_the_gms_laptop_can_show_the_projector_and_stay_the_gms(table):
    table.move("", "note", text="MARKER", to="gm")
    assert "MARKER" not in table.gm.follow("Projector view").text
    assert not [tag for tag, _ in table.gm.page.tags if tag == "form"]
    assert "MARKER" in table.gm.get(table.url).text


def carried(browser):
    return re.search(r'aria-label="QR code for (\S+)/j/', browser.reply.text)[1]


def test_the_qr_code_carries_the_likeliest_address_until_another_is_chosen(table, monkeypatch):
    adapters = [("tun0", "10.8.0.2"), ("wlan0", "192.168.1.20")]
    monkeypatch.setattr("rulekeeper.web.addresses._adapters", lambda: adapters)
    monkeypatch.setattr(table.app.state, "addresses", ServerAddresses("0.0.0.0", 8642), raising=False)
    gm = table.gm.follow("Invite")
    assert carried(gm) == "http://192.168.1.20:8642"
    assert carried(gm.press("Use it", address="http://10.8.0.2:8642")) == "http://10.8.0.2:8642"
    adapters.pop(0)
    assert carried(gm.reload()) == "http://192.168.1.20:8642"
    assert carried(gm.press("Use it", other="game.example.org")) == "https://game.example.org"
    table.app.state.run = "the next"
    assert carried(gm.reload()) == "http://192.168.1.20:8642"
    assert gm.press("Use it", other="javascript:alert(1)").status == 422


def test_behind_a_proxy_the_qr_code_carries_the_pages_own_address(table):
    gm = PlainBrowser(table.app, "https://game.example.org").get(f"/j/{table.codes.personal[table.seat('')]}")
    assert carried(gm.press("Come back as").follow("Invite")) == "https://game.example.org"


def test_with_no_network_the_gm_is_told_how_to_play_alone(table):
    assert "play every side from this screen" in table.gm.follow("Invite").text


def test_with_no_gm_the_keeper_sees_a_players_code_only_on_issuing_a_new_one(table):
    table.join("Ann")
    table.room.game.as_host(lambda turn: turn.put(replace(turn.get(Settings), gm_plays=True)))
    ann = table.seat("Ann")
    keeper = table.gm.get(f"{table.url}/seats/{ann}")
    assert (keeper.status, table.room.personal_code(ann, ann) in keeper.text) == (200, False)
    keeper.press("Issue a new link")
    assert table.room.personal_code(ann, ann) in keeper.text


def test_each_side_has_a_code_that_seats_a_newcomer_in_it(table):
    table.room.game.as_host(lambda turn: turn.put(Group("red", "The Reds", joinable=True), PUBLIC))
    code = table.codes.groups["red"]
    assert code in table.gm.get(f"{table.url}/invite?to=red").text
    door = PlainBrowser(table.app).get(f"/j/{code}")
    assert "The Reds" in door.text
    door.press("Join", name="Ann")
    slips = table.gm.get(f"{table.url}/invite/groups").text
    assert ("The Reds Ann" in slips, f"The Reds {code}" in slips) == (True, True)


def test_the_projector_shows_the_join_code_until_the_table_is_closed(table):
    projector = PlainBrowser(table.app).get(f"/j/{table.codes.projector}")
    assert table.codes.join in projector.text
    table.move("", "joining")
    assert table.codes.join not in projector.reload().text


def test_signing_out_ends_that_devices_token_and_no_other(table):
    ann = table.join("Ann")
    kept = dict(ann.client.cookies)
    home = PlainBrowser(table.app).get(f"/j/{table.codes.personal[table.seat('Ann')]}").press("Come back as")
    ann.follow("My personal code").press("Sign out here")
    ann.client.cookies.update(kept)
    assert (ann.get(table.url).status, home.reload().status) == (401, 200)
