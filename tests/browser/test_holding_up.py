"""Live updates, bad connections and stray taps."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import settle

HIDE = """hidden => {
    Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
    document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture
def table(site):
    return site.table("classic")


def said(table, kind):
    return [entry["text"] for entry in table.view("")["entries"] if entry["kind"] == kind]


def test_an_update_leaves_the_typing_the_focus_and_an_open_sheet_alone(table):
    ann = table.join("Ann")
    note = ann.get_by_label("Note", exact=True)
    note.fill("Half a thoght")
    ann.get_by_label("The GM").check()
    note.focus()
    note.evaluate("area => area.setSelectionRange(10, 10)")
    table.move("", "ask", who=["Ann"])
    expect(ann.get_by_role("button", name="Rock")).to_be_visible()
    ann.keyboard.type("u")
    expect(note).to_have_value("Half a thought")
    expect(ann.get_by_label("The GM")).to_be_checked()

    ann.get_by_role("link", name="Make a test: Challenge").click()
    ann.get_by_label("What for").fill("A leap")
    table.move("", "add-counter", name="Luck")
    expect(ann.locator(".counter")).to_be_attached()
    expect(ann.get_by_label("What for")).to_be_focused()
    ann.keyboard.press("Escape")
    ann.get_by_role("link", name="Make a test: Challenge").click()
    expect(ann.get_by_role("dialog").get_by_label("What for")).to_have_value("A leap")


def test_neither_a_note_nor_a_change_makes_a_page_fetch_itself_again(table):
    ann = table.join("Ann")
    table.move("", "add-counter", name="Luck")
    expect(ann.locator(".counter")).to_be_visible()
    fetched = []
    ann.on("request", lambda request: fetched.append(request.url))
    for text in ("One", "Two", "Three", "Four"):
        table.move("", "note", text=text)
        expect(ann.locator(".entry").first).to_contain_text(text)
    table.move("", "count")
    expect(ann.locator(".counter .figure")).to_have_text("1")
    assert [url for url in fetched if not re.search("/static/|/offline/|/service-worker", url)] == []


def test_a_request_buzzes_once_and_not_at_each_step(table):
    ann = table.join("Ann")
    ann.evaluate("() => { window.buzzes = 0; navigator.vibrate = () => window.buzzes++ }")
    ann.get_by_role("heading", name="Friday night").click()
    table.move("", "ask", who=["Ann"], abilities=1)
    expect(ann.locator("#announcer")).to_have_text("Your move. Challenge")
    table.move("", "enter", rolls="loss")
    expect(ann.get_by_role("button", name="Spend an ability")).to_be_visible()
    assert ann.evaluate("buzzes") == 1


def test_a_move_whose_reply_is_lost_is_sent_again_and_done_once(table):
    ann = table.join("Ann")
    ids = []

    def lose_the_reply(route):
        ids.append(route.request.post_data_json["_id"])
        reply = route.fetch()
        route.fulfill(response=reply) if ids[1:] else route.abort()

    ann.route("**/do", lose_the_reply)
    ann.get_by_label("Note", exact=True).fill("Only once")
    with ann.expect_response("**/do"):
        ann.keyboard.press("Enter")
    expect(ann.locator("#connection")).to_be_empty()
    assert (ids[1:], said(table, "note")) == (ids[:1], ["Only once"])


def test_an_offline_phone_says_so_keeps_its_move_through_a_reload_and_catches_up(site, table):
    ann = table.join("Ann")
    table.move("", "ask", who=["Ann"])
    expect(ann.get_by_role("button", name="Rock")).to_be_visible()
    site.server.kill()
    expect(ann.locator("#connection")).to_contain_text("Offline")
    expect(ann.get_by_text("Ann joins the table")).to_be_visible()
    ann.get_by_role("button", name="Rock").click()
    expect(ann.locator("#connection")).to_contain_text("“Chop” will be sent")
    ann.goto("about:blank")

    site.server.start(site.server.port)
    table.move("", "note", text="While you were out")
    ann.goto(table.url)
    expect(ann.locator(".entry").first).to_contain_text("Ann — Challenge")
    expect(ann.locator(".last-looked")).to_contain_text("1 new since you last looked")
    assert len(said(table, "test")) == 1


def test_a_page_polls_where_streams_are_blocked(table):
    table.seat("Ann")
    ann = table.open("Ann")
    ann.route("**/stream?*", lambda route: route.fulfill(status=403, body="Blocked"))
    ann.reload()
    expect(ann.locator("html")).to_have_attribute("data-live", "polling")
    table.move("", "ask", who=["Ann"])
    ann.get_by_role("button", name="Rock").click()
    expect(ann.locator(".entry").first).to_contain_text("Ann — Challenge")


def test_a_tab_out_of_view_gives_up_its_stream_and_catches_up_when_it_is_back(table):
    ann = table.join("Ann")
    ann.evaluate(HIDE, True)
    expect(ann.locator("html")).to_have_attribute("data-live", "polling")
    table.move("", "note", text="Missed")
    ann.evaluate(HIDE, False)
    expect(ann.locator(".entry").first).to_contain_text("Missed")
    expect(ann.locator("html")).to_have_attribute("data-live", "stream")


def test_a_second_tap_is_not_taken_by_what_has_just_come_under_the_finger(table):
    ann = table.join("Ann", patient=True, has_touch=True)
    table.move("", "ask", who=["Ann", "GM"], purpose="First")
    table.move("", "ask", who=["Ann"], purpose="Second")
    expect(ann.locator("form:not([data-arriving]) > .hands")).to_have_count(2)
    ann.evaluate("document.documentElement.style.setProperty('--settling', '60000')")  # However slow this machine is.
    box = ann.get_by_role("button", name="Rock").first.bounding_box()
    for _ in range(2):  # Each says that it is a first tap, as an iPhone's do.
        ann.mouse.click(box["x"] + 20, box["y"] + 20)
        expect(ann.locator(".prompt", has_text="First").filter(has_text="Ann")).to_have_count(0)
        settle(ann)
    assert len(said(table, "test")) == 1


def test_the_note_box_goes_on_writing_to_the_gm_and_keeps_a_half_written_note_through_a_reload(table):
    ann = table.join("Ann")
    note = ann.get_by_label("Note", exact=True)
    note.fill("I have the key")
    ann.get_by_label("The GM").check()
    note.press("Enter")
    expect(note).to_have_value("")
    note.fill("And the map")
    settle(ann).reload()
    expect(note).to_have_value("And the map")
    note.press("Enter")
    expect(ann.locator(".entry").first).to_contain_text("And the map")
    assert [bool(entry["seen_by"]) for entry in table.view("")["entries"][-2:]] == [True, True]
    settle(ann).reload()
    expect(note).to_have_value("")


def test_undo_takes_two_taps_and_shows_what_goes_along(table):
    table.move("", "add-counter", name="Luck")
    table.move("", "count")
    gm = table.gm()
    gm.get_by_role("link", name="Undo: Luck is 0").click()
    expect(gm.get_by_role("dialog").locator(".notice")).to_contain_text("Luck: 0 → 1")
    gm.get_by_role("button", name="Undo all 2").click()
    expect(gm.locator(".counter")).to_have_count(0)
    expect(gm.locator(".entry.voided")).to_have_count(2)


def test_a_secret_reaches_no_other_phone_and_not_the_projector(table):
    ann, _, projector = table.join("Ann"), table.join("Bo"), table.projector()
    table.move("", "whisper", to=["Ann"], text="MARKER")
    table.move("", "ask", who=["Ann"], purpose="MARKER", seen_by="parties")
    ann.get_by_role("button", name="Rock").click()
    expect(ann.locator(".entry").first).to_contain_text("Seen only by Ann and the GM")
    table.move("", "note", text="The end")
    for page in (table.pages["Bo"], projector):
        expect(page.locator(".entry").first).to_contain_text("The end")
    heard = {name: table.received(name) for name in ("Ann", "Bo", None)}
    assert [("MARKER" in text, "The end" in text) for text in heard.values()][1:] == [(False, True)] * 2
    assert "MARKER" in heard["Ann"]


def test_a_removed_seat_is_told_at_once(table):
    ann = table.join("Ann")
    table.move("", "remove-seat", seat="Ann")
    expect(ann.get_by_text("This seat is no longer at the table")).to_be_visible()


def test_earlier_entries_load_in_place_with_times_in_the_readers_zone(table):
    for number in range(32):
        table.move("", "note", text=f"Note {number}")
    gm = table.gm(timezone_id="Asia/Kolkata", locale="en-GB")
    gm.get_by_role("link", name="Earlier entries").click()
    expect(gm.locator(".entry")).to_have_count(33)
    time = gm.locator(".entry time").first
    assert int(time.inner_text()[-2:]) == (int(time.get_attribute("datetime")[14:16]) + 30) % 60


def test_a_test_thrown_away_from_any_signal_is_recorded_there(table):
    ann = table.join("Ann")
    ann.context.set_offline(True)
    ann.get_by_role("link", name="Menu", exact=True).click()
    ann.get_by_label("What was thrown").fill("win")
    ann.get_by_role("button", name="Record it").click()
    expect(ann.locator("#connection")).to_contain_text("will be sent")
    ann.context.set_offline(False)
    expect(ann.locator(".entry").first).to_contain_text("Reported")
