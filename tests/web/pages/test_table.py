import json
from urllib.parse import parse_qs, urlsplit

from rulekeeper.web.pages import page
from rulekeeper.web.pages.rendering import draw
from tests.support.plain_browser import PlainBrowser

SCRIPT = {"Accept": "*/*"}


def test_a_test_is_asked_thrown_and_recorded_with_no_script(table):
    ann = table.join("Ann")
    table.gm.follow("Ask for a test").press("Ask", who=table.seat("Ann"), purpose="The gate holds")
    assert "Waiting for Ann" in table.gm.text
    assert "data-wanted" in ann.reload().reply.text
    ann.press("Throw for me")
    assert (table.entries[-1].kind, "data-wanted" in ann.reply.text) == ("test", False)
    assert table.entries[-1].text in ann.text


def test_a_form_that_is_sent_twice_acts_once_but_may_be_sent_with_other_words(table):
    address, data = table.gm.fill("Send", text="Hello")
    for sent in (data, data, data | {"text": "Goodbye"}):
        assert table.gm.post(address, data=sent).status == 200
    assert [entry.text for entry in table.entries if entry.kind == "note"] == ["Hello", "Goodbye"]


def test_a_command_sent_again_after_its_offer_has_gone_is_still_answered(table):
    ann = table.join("Ann")
    table.move("", "ask", "argue", who=["Ann"])
    address, data = ann.reload().fill("Throw for me")
    statuses = [ann.client.post(address, data=data | {"_id": id}, headers=SCRIPT).status_code for id in "aab"]
    assert statuses == [200, 200, 409]
    assert sum(entry.kind == "test" for entry in table.entries) == 1


def test_a_refusal_keeps_what_was_typed(table):
    gm = table.gm.follow("Add a counter").press("Add a counter", name="Morale", value="lots")
    assert (gm.status, "must be a whole number" in gm.text) == (422, True)
    assert "Morale is 3" in gm.press("Add a counter", value="3").text


def test_a_link_to_a_form_cannot_hide_what_it_would_send(table):
    table.join("Ann")
    query = {"offer": "set-role", "preset": f"seat={table.seat('Ann')}&role=gm", "fixed": ["seat", "role"]}
    assert "Will see every secret" in table.gm.get(f"{table.url}/form", params=query).text
    assert "Will see every secret" not in table.gm.get(f"{table.url}/form", params=query, headers=SCRIPT).text


def test_every_offer_can_be_reached_and_none_is_drawn_twice(table):
    ann = table.join("Ann")
    table.move("", "load", file="apples pears plums")
    table.move("", "ask", "argue", who=["Ann"])
    table.move("", "add-counter", name="Luck", owner="Ann", seen_by="owner")
    for name, browser in [("Ann", ann), ("", table.gm)]:
        here = offers_on(browser.reload())
        assert [here.count(id) for id in set(here) if id.startswith("mark")] == [1, 1, 1]
        for path in ["menu", "undo", f"entries/{table.entries[-1].id}", f"seats/{table.seat('Ann')}"]:
            here += offers_on(browser.get(f"{table.url}/{path}"))
        left = {offer.move for offer in table.room.game.view(table.seat(name)).offers if offer.id not in here}
        assert left == ({"ask-to-mend"} if name else {"overrule", "void", "mend"})  # Those are on a test's entry.


def offers_on(browser):
    found = [given["value"] for _, given in browser.page.tags if given.get("name") == "_offer"]
    links = [parse_qs(urlsplit(link.attributes["href"]).query) for link in browser.page.links]
    return found + [query["offer"][0] for query in links if "offer" in query]


def test_the_gm_acts_for_a_seat_and_sees_whom_the_game_awaits(table):
    table.move("", "add-seat", name="Cy"), table.move("", "add-seat", name="Di")
    table.move("", "ask", "argue", who=["Cy"])
    assert "Cy Awaited Di " in table.gm.reload().text
    table.gm.follow("Cy").press("Throw for me")
    assert "You are acting for Cy" in table.gm.text
    assert (table.entries[-1].by, table.entries[-1].through) == ("Cy", "GM")


def test_a_large_table_shows_at_once_whom_the_gm_has_just_asked(table):
    for number in range(15):
        table.move("", "add-seat", name=f"P{number}")
    table.gm.reload()
    table.move("", "ask", "argue", who=["P14"])
    assert table.gm.reload().text.count("Awaited") == 1
    assert "P14 Awaited P0" in table.gm.text


def test_a_player_cannot_act_for_another(table):
    ann, _ = table.join("Ann"), table.join("Bo")
    table.move("Bo", "note", text="MARKER", to="gm")
    assert "MARKER" not in ann.get(table.url, params={"as": table.seat("Bo")}).text


def test_an_entry_is_overruled_revealed_corrected_and_undone_from_its_own_page(table):
    table.join("Ann")
    (thrown,) = table.move("", "ask", "argue", who=["Ann"], seen_by="parties", draw=True)
    gm = table.gm.get(f"{table.url}/entries/{thrown.id}")
    other = next(given["value"] for _, given in gm.page.tags if given.get("name") == "result")
    assert "Overruled" in gm.press("Overrule", result=other, reason="A cocked die").text
    (note,) = table.move("Ann", "note", text="I hid the kye", to="gm")
    gm.get(f"{table.url}/entries/{note.id}").press("Correct", text="I hid the key", reason="A slip")
    assert "Revealed: I hid the key" in gm.get(f"{table.url}/entries/{note.id}").press("Reveal it").text
    table.move("", "add-counter", name="Luck")
    assert "Void Too soon" in gm.get(table.url).follow("Undo: Luck").press("Undo it", reason="Too soon").text


def test_a_long_feed_comes_in_pages(table):
    for number in range(45):
        table.move("", "note", text=f"<{number}>")
    assert ("<44>" in table.gm.reload().text, "<14>" in table.gm.text) == (True, False)
    assert ("<15>" in table.gm.follow("Earlier entries").text, "<14>" in table.gm.text) == (False, True)


def test_news_holds_what_followed_an_entry_or_says_to_start_afresh(table):
    last = table.entries[-1].id
    table.move("", "note", text="Later")
    news = table.gm.client.get(f"{table.url}/news", params={"after": last, "cards": True}).json()
    assert (["Later" in card for card in news["cards"]], "reset" in news) == ([True], False)
    assert table.gm.client.get(f"{table.url}/news", params={"after": "unknown"}).json()["reset"]


def test_odds_are_given_for_terms_that_have_not_been_sent(table):
    def odds(**terms):
        return table.gm.client.post(f"{table.url}/odds/argue", data=terms | {"purpose": "x"}).json()["odds"]

    assert odds(strength="average", die="d6").startswith("3% yes and, 44% yes")
    assert "sturdy" in odds(strength="sturdy")


def test_a_secret_is_in_no_byte_that_another_seat_is_sent(table):
    ann, bo = table.join("Ann"), table.join("Bo")
    projector = PlainBrowser(table.app).get(f"/j/{table.codes.projector}")
    first = table.entries[0].id
    (secret,) = table.move("Ann", "note", text="MARKER", to="gm")
    table.move("", "correct", entry=secret.id, text="MARKER too", reason="MARKER")
    table.move("", "add-counter", name="MARKER", owner="Ann", seen_by="owner")
    table.move("", "ask", "argue", who=["Ann"], purpose="MARKER", seen_by="parties")
    paths = ["", "/entries", f"/entries/{secret.id}", f"/news?cards=1&after={first}", "/export", "/export?format=jsonl"]
    for path in paths:
        assert "MARKER" in ann.get(table.url + path).reply.text, path
        assert "MARKER" not in bo.get(table.url + path).reply.text, path
        assert "MARKER" not in projector.get(f"/p/{table.id}{path}").reply.text, path
    assert "Seen only by Ann and the GM" in ann.get(table.url).text


def test_revealing_a_secret_does_not_send_its_original_to_others(table):
    bo, _ = table.join("Bo"), table.join("Ann")
    (secret,) = table.move("Ann", "note", text="Told", to="gm")
    before = table.room.game.view(table.seat("Bo")).entries[-1].id
    table.move("", "reveal", entry=secret.id)
    for browser, amended in [(bo, 0), (table.gm, 1)]:
        assert len(browser.client.get(f"{table.url}/news?cards=1&after={before}").json()["amended"]) == amended


def test_a_throw_hidden_from_its_thrower_shows_them_no_face(table):
    ann = table.join("Ann")
    table.move("", "ask", "argue", who=["Ann"], hide="throw")
    assert 'class="face' not in ann.reload().press("Throw for me").reply.text
    assert 'class="face' in table.gm.reload().reply.text


def test_a_piecepack_die_shows_its_null_and_ace(table):
    table.move("", "report", "argue", rolls="N, A", die="piecepack", strength="average")
    faces = [given["aria-label"] for _, given in table.gm.reload().page.tags if "face " in given.get("class", "")]
    assert faces == ["null", "ace"]


def test_users_text_stays_text_on_every_page(table):
    odd = """<marquee x="y">'&amp;{{ 7 * 7 }}"""
    player = table.join(odd)
    table.move("", "rename-table", name=odd)
    (note,) = table.move(odd, "note", text=odd)
    table.move("", "ask", "argue", who=[odd], purpose=odd)
    table.move("", "add-counter", name=odd)
    seat = table.seat(odd)
    paths = ["", f"?as={seat}", "/invite", "/seats", f"/seats/{seat}", f"/entries/{note.id}", "/form?offer=whisper"]
    visits = [(table.gm, table.url + path) for path in paths] + [(table.gm, "/"), (player, "/"), (player, table.url)]
    for browser, path in [*visits, (PlainBrowser(table.app), f"/j/{table.codes.join}/seats/{seat}")]:
        assert odd in browser.get(path).text, path
        assert not [tag for tag, given in browser.page.tags if tag == "marquee" or "x" in given], path


def news_for(browser, table):
    """What a poll would bring to the page as it was last loaded."""
    (drawn,) = [json.loads(given["data-live-page"]) for _, given in browser.page.tags if "data-live-page" in given]
    news = browser.client.get(f"{table.url}/news", params={"page": json.dumps(drawn)}).json()
    return news["root"] != drawn["root"], "".join(news.get("regions", {}).values())


def test_a_phone_that_polls_is_sent_regions_only_for_a_change_that_it_may_see(table):
    bo, _ = table.join("Bo"), table.join("Ann")
    table.move("", "note", text="Hello")
    table.move("", "ask", "argue", who=["Ann"], seen_by="parties")
    assert news_for(bo, table) == (False, "")
    table.move("", "ask", "argue", who=["Bo"], seen_by="parties", purpose="The gate")
    stale, regions = news_for(bo, table)
    assert (stale, "The gate" in regions) == (False, True)
    table.move("", "rename-table", name="Saturday")
    assert news_for(bo, table)[0]


def test_a_change_draws_only_the_regions_that_read_it_and_once_for_all_who_see_the_same(table, monkeypatch):
    phones = [table.join(name) for name in ("Ann", "Bo", "Cy")]
    table.move("", "add-counter", name="Doom"), table.move("", "add-counter", name="Hope")
    for phone in phones:
        phone.reload()
    drawn = []
    monkeypatch.setattr(page, "draw", lambda template, **context: drawn.append(template) or draw(template, **context))
    table.move("", "count", "Doom")
    assert all("Doom" in news_for(phone, table)[1] for phone in phones)
    assert drawn == ["regions/counters.html", "regions/counter.html"]


def test_an_edit_changes_only_what_its_sender_changed_and_a_clash_is_shown(table):
    ann, bo = table.join("Ann"), table.join("Bo")
    table.move("", "load", file="apples")
    for browser in (ann, bo, table.gm):
        browser.reload().follow("Reword")
    ann.press("Reword", text="pears")
    bo.press("Reword", mark="Bruised")
    assert "pearsBruised" in bo.text
    assert "'Text' has changed since you began, and is now 'pears'" in table.gm.press("Reword", text="plums").text
    assert "plumsBruised" in table.gm.press("Reword").text


def test_the_odds_page_opens_under_the_tables_house_rules(table):
    table.move("", "house-rules", all_miss="nothing")
    links = [link.attributes["href"] for link in table.gm.follow("Menu").page.links]
    assert "/odds/ledger?rule.all_miss=nothing" in links
