"""The example rulebook has no picture, so this is the game that its offers alone make."""

import re

from playwright.sync_api import expect

from tests.support.browser import LAPTOP, PHONE, PLAIN_HOST, check_access, settle
from tests.support.servers import HOST_KEY


def tap(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).first.click()
    settle(page)


def test_a_gm_and_two_phones_play_a_challenge_through_a_reload_and_a_restart(site):
    table = site.table("classic")
    gm, ann, bo = table.gm(PHONE), table.join("Ann"), table.join("Bo")
    expect(gm.get_by_text("2 of 2 connected")).to_be_visible()

    tap(gm, "Ask for a test: Challenge", "link")
    sheet = gm.get_by_role("dialog")
    sheet.get_by_role("group", name="Who").get_by_label("Ann").check()
    expect(sheet.locator("output")).to_have_text("67% the challenger wins, 33% the defender wins")
    sheet.get_by_label("Their abilities").fill("1")
    expect(sheet.locator("output")).to_contain_text("44% the challenger wins")
    sheet.get_by_label("What for").fill("The brass key")
    sheet.get_by_text("Hide from them").first.click()
    sheet.get_by_role("group", name="With").get_by_label("Bo").check()
    check_access(gm)
    tap(gm, "Ask")

    expect(ann).to_have_title("● Your move · Friday night")
    check_access(ann)
    tap(ann, "Rock")
    expect(ann.get_by_text("Waiting for Bo")).to_be_visible()
    expect(gm.get_by_role("link", name=re.compile("Bo Awaited"))).to_be_visible()
    bo.reload()
    site.restart()
    tap(bo, "Scissors")
    retest = bo.get_by_role("button", name="Spend an ability")
    expect(retest).to_contain_text("33% the defender wins")
    retest.click()
    tap(ann, "Paper")
    tap(bo, "Scissors")

    for page in (gm, ann, bo):
        entry = page.locator(".entry").first
        expect(entry).to_contain_text("Ann and Bo — The brass key: the defender wins")
        expect(entry.get_by_role("img", name="loss: paper against scissors")).to_be_visible()
    expect(ann).to_have_title("Friday night")

    gm.get_by_role("link", name="Change").first.click()
    gm.locator("summary", has_text="Throw it again").click()
    gm.get_by_role("textbox", name="Reason").fill("Bo peeked")
    tap(gm, "Throw it again")
    expect(ann.locator(".entry.voided")).to_contain_text("Bo peeked")
    expect(ann.get_by_role("button", name="Rock")).to_be_visible()


def test_from_the_front_page_to_a_first_throw_over_plain_http(site):
    url = site.url.replace("127.0.0.1", PLAIN_HOST)
    gm, ann = site.page(LAPTOP), site.page()
    gm.goto(f"{url}/host?key={HOST_KEY}")
    gm.get_by_role("link", name="New table of Classic Challenge").click()
    gm.get_by_role("button", name="Open the table").click()
    code = gm.locator("#join-code").inner_text()

    ann.goto(url)
    assert not ann.evaluate("isSecureContext")
    ann.get_by_label("The table's code").fill(code.lower())
    ann.keyboard.press("Enter")
    ann.get_by_label("Your name").fill("Ann")
    ann.keyboard.press("Enter")
    expect(gm.get_by_role("log", name="Who has joined")).to_have_text("Ann")
    tap(gm, "Go to the table", "link")

    tap(ann, "Make a test: Challenge", "link")
    tap(ann, "Begin")
    tap(ann, "Paper")
    expect(gm.locator(".entry").first).to_contain_text("Ann — Challenge")


def test_a_returning_player_knocks_and_is_let_in_with_one_tap(site):
    table = site.table("classic")
    table.seat("Ann")
    gm, phone = table.gm(), site.page()
    phone.goto(f"{site.url}/j/{table.code}")
    phone.get_by_role("link", name="Ann").click()
    check_access(phone)
    phone.get_by_role("button", name="let me in").click()
    expect(gm.get_by_text("asks to come back in")).to_contain_text(phone.locator(".code").inner_text())
    check_access(phone)
    tap(gm, "Let in")
    phone.wait_for_url(table.url)


def test_one_screen_plays_every_side(site):
    table = site.table("classic")
    table.move("", "add-seat", name="Cy")
    table.move("", "ask", who=["Cy"])
    table.move("", "note", text="MARKER", to="gm")
    gm = table.gm()
    gm.get_by_role("link", name="Cy Awaited").click()
    tap(gm, "Rock")
    expect(gm.locator(".entry").first).to_contain_text("GM for Cy")
    table.move("", "note", text="MARKER again", to="gm")
    table.move("", "note", text="In the open")
    expect(gm.locator(".entry").first).to_contain_text("In the open")
    assert "MARKER" not in gm.content()


def test_the_menu_and_a_throw_work_with_scripts_switched_off(site):
    table = site.table("classic")
    ann = table.join("Ann", java_script_enabled=False)
    table.move("", "ask", who=["Ann"])
    ann.reload()
    ann.get_by_role("button", name="Rock").click()
    expect(ann.locator(".entry").first).to_contain_text("Ann — Challenge")
    ann.get_by_role("link", name="Menu").click()
    ann.get_by_role("link", name="My personal code").click()
    expect(ann.locator("#personal-code")).to_have_text(table.personal_code("Ann"))
