"""A phone that loses the table. A browser trusts loopback as it does HTTPS, and `PLAIN_HOST` as it does a LAN."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import PLAIN_HOST, check_access, settle
from tests.support.larp import INES

STORAGE = "JSON.stringify({...localStorage})"


@pytest.fixture
def table(site):
    table = site.table("fools")
    for name in ("Ann", "Bo"):
        table.seat(name)
    return table


def phone(table, name, host="127.0.0.1"):
    page, url = table.site.page(), table.url.replace("127.0.0.1", host)
    cookie = {"name": f"rulekeeper-t-{table.id}", "value": table.token(name), "domain": host, "path": "/"}
    page.context.add_cookies([cookie])
    page.goto(url)
    page.wait_for_selector("html[data-live][data-cached][data-has-kept]")
    return page


def reopened(page):
    """As a phone does with a tab that it has discarded."""
    page.evaluate("""() => {
        Object.defineProperty(document, "hidden", {value: true});
        document.dispatchEvent(new Event("visibilitychange"));
    }""")
    address, fresh = page.url, page.context.new_page()
    page.close()
    fresh.goto(address)
    return fresh


def chop(page, *faces):
    for face in faces:
        page.locator("#walker").get_by_role("button", name=face).click()


def recorded(table):
    return [entry for entry in table.view("")["entries"] if entry["test"]]


def test_over_plain_http_a_test_outlives_its_signal_and_its_tab_and_is_recorded_once(table):
    table.move("Ann", "save-sheet", sheet=INES)
    table.move("Bo", "save-sheet", sheet=INES.replace("Inês Carvalho", "Xyzzy"))
    ann = phone(table, "Ann", PLAIN_HOST)
    assert ("Inês" in ann.evaluate(STORAGE), "Xyzzy" in ann.evaluate(STORAGE)) == (True, False)
    ann.get_by_role("button", name="By hand").click()
    ann.locator("#kept").get_by_role("button", name="Athletics").click()
    chop(ann, "loss")
    ann.context.set_offline(True)
    chop(ann, "tie")

    ann = reopened(ann)
    expect(ann.locator("#walker").get_by_role("button", name="Quit")).to_be_visible()
    expect(ann.locator("#walker")).to_contain_text("70% success, 30% botch")
    check_access(ann)
    chop(ann, "win")
    ann = reopened(ann)
    expect(ann.get_by_role("list", name="Waiting to be sent")).to_contain_text("success")
    ann.get_by_text("Character sheet").click()
    expect(ann.get_by_text("Night-shift paramedic")).to_be_visible()
    assert recorded(table) == []

    ann.context.set_offline(False)
    ann.get_by_role("button", name="Back to the table").click()
    expect(settle(ann).locator("#feed")).to_contain_text("Dexterity + Athletics")
    (entry,) = recorded(table)
    assert [each["value"] for each in entry["test"]["answers"]] == ["loss", "tie", "press", "win"]
    assert entry["played"] < entry["at"]


def test_with_a_service_worker_a_fight_goes_on_through_a_reload_and_each_result_is_recorded_once(table):
    table.move("Ann", "start-fight", who=["Bo"])
    table.move("Ann", "attack", target="Bo", pool=6, damage=2, chops="hands")
    table.move("Bo", "stand")
    table.move("Ann", "enter", rolls="loss")
    ann = phone(table, "Ann")
    ann.wait_for_function("() => navigator.serviceWorker.controller")
    ann.context.set_offline(True)
    ann.get_by_role("button", name="Rock").click()  # It needs the table, so the phone offers to do without.
    ann.get_by_role("button", name="Finish it").click()
    chop(ann, "win", "win")
    ann.goto(table.url)
    chop(ann, "loss")
    expect(ann.get_by_role("button", name="Finish it")).to_be_hidden()

    ann.get_by_label("Attack", exact=True).check()
    ann.get_by_label("Their dodge").select_option("1")
    ann.get_by_role("button", name="Pool 4").click()
    chop(ann, "loss", "win", "win", "win", "loss")
    expect(ann.get_by_role("list", name="Waiting to be sent").get_by_role("listitem")).to_have_count(2)
    ann.context.set_offline(False)
    ann = settle(reopened(ann))
    expect(ann.get_by_text("Waiting for Bo or a GM to say yes")).to_have_count(2)
    assert [entry["test"]["result"] for entry in recorded(table)] == ["success", 1, 0, "success", 2]
    assert table.view("Bo")["picture"]["you"]["counters"]["wounds"]["value"] == 0

    ann.goto(f"{table.url}/seats/{table.seat_id('Ann')}")
    ann.get_by_text("A borrowed device").click()
    ann.get_by_role("button", name="Sign out here").click()
    ann.wait_for_url(lambda url: "/t/" not in url)
    assert (ann.evaluate(STORAGE), ann.evaluate("caches.keys()")) == ("{}", [])


def test_no_tap_loses_the_page_and_a_result_that_is_refused_stays_in_sight(table):
    table.move("", "new-night")
    ann = phone(table, "Ann", PLAIN_HOST)
    assert table.view("")["picture"]["here"] == [table.seat_id("Ann")]
    ann.context.set_offline(True)
    ann.get_by_role("link", name="Ann", exact=True).click()
    expect(ann.locator("#kept").get_by_text("Willpower", exact=True)).to_be_visible()
    ann.locator("#kept").get_by_role("button", name="Pool 4").click()
    chop(ann, "tie", "win")
    table.move("", "house-rules", ties="win")
    ann.context.set_offline(False)
    expect(ann.get_by_role("dialog").get_by_text("was not done")).to_be_visible()
    ann = reopened(ann)
    expect(ann.get_by_role("list", name="Not done")).to_contain_text("tie, win")
    ann.get_by_role("button", name="Discard it").click()
    assert ("outbox" in ann.evaluate(STORAGE), recorded(table)) == (False, [])
