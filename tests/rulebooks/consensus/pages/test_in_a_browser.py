import csv
import re
from datetime import datetime, timedelta
from pathlib import Path

from playwright.sync_api import expect

from rulekeeper.rulebooks.consensus.files.scenario import ScenarioActor, ScenarioTrack
from rulekeeper.rulebooks.consensus.files.scenario_file import read_scenario
from tests.support.browser import PHONE, check_access, from_menu, settle


def tap(within, name):
    target = within.get_by_role("button", name=name, exact=True).or_(within.get_by_role("link", name=name, exact=True))
    target.first.click()
    settle(getattr(within, "page", within))


def card(page, words):
    return page.locator(".mx-card").filter(has=page.locator(".mx-claim", has_text=words))


def sheet(page):
    return page.locator("dialog[open]")


def argue(page, text, reasons=""):
    page.get_by_label("What happens?").fill(text)
    page.get_by_label("Why?").fill(reasons)
    tap(page, "Argue")


def by_hand(within, face):
    button = within.get_by_role("button", name=face, exact=True)
    expect(within.get_by_text("Thrown by hand")).to_be_visible()
    if not button.is_visible():
        within.get_by_text("Thrown by hand").click()
    button.click()
    settle(within.page)


def seated(table, name, side=""):
    """A phone that is at the table without the page loads of joining."""
    table.seat(name)
    if side:
        table.move("", "cast", seat=name, actors=[side])
    return table.open(name)


def download(page, name):
    with page.expect_download() as saved:
        page.get_by_text(name, exact=True).click()
    return Path(saved.value.path()).read_bytes()


def test_a_gm_and_two_players_play_a_whole_game_through_a_reload_and_a_restart(site):
    table = site.table("consensus")
    table.move("", "style", rounds=2, die="d6")
    ann, bo, gm = seated(table, "Ann"), seated(table, "Bo"), table.gm(PHONE)
    tap(gm, "Begin round 1")
    argue(ann, "The <b>convoy</b> arrives", "It has an escort")
    argue(bo, "It is ambushed")
    tap(card(gm, "<b>convoy</b>"), "Strong 67%")
    tap(card(gm, "ambushed"), "Weak 33%")
    tap(gm, "Mark as competing")
    tap(sheet(gm), "Mark as competing")
    tap(gm, "Call for the rolls")
    by_hand(ann.locator(".mx-contest"), "2")
    bo.reload()
    site.restart()
    expect(card(bo, "convoy").get_by_role("img", name="2")).to_be_visible()
    check_access(bo)
    by_hand(bo.locator(".mx-contest"), "5")
    expect(ann.locator(".mx-story")).to_contain_text("It is ambushed")

    tap(gm, "Begin round 2")
    bo.get_by_label("What happens?").fill("MARKER")
    tap(bo, "Keep it secret…")
    expect(sheet(bo).get_by_label("What happens?")).to_have_value("MARKER")
    sheet(bo).get_by_label("What will set it off?").fill("MARKER")
    tap(sheet(bo), "Lodge a secret argument")
    argue(ann, "We ride out")
    tap(card(gm, "We ride out"), "Average 50%")
    by_hand(card(ann, "We ride out"), "6")
    by_hand(card(ann, "We ride out"), "1")
    gm.get_by_label("What happens as well?").fill("Snow closes the pass")
    check_access(gm)
    tap(gm, "Always 100%")
    tap(gm, "End the game")
    tap(ann, "Read the story")
    expect(ann.locator(".mx-told", has_text="We ride out").first).to_contain_text("Yes, but…")
    assert b"Snow closes the pass" in (report := download(ann, "Markdown"))
    assert "MARKER" in table.received("")
    assert "MARKER" not in table.received("Ann") + report.decode()


def test_three_friends_play_a_round_with_no_gm(site):
    table = site.table("consensus")
    table.seat("Ann")
    bo, cy = seated(table, "Bo"), table.gm(PHONE)
    tap(cy, "Play with no GM")
    sheet(cy).get_by_label("Your name").fill("Cy")
    tap(sheet(cy), "Play with no GM")
    tap(bo, "Begin round 1")
    cy.get_by_label("Everyone else, by vote").check()
    argue(cy, "It rains")
    argue(bo, "The bridge falls")
    table.move("Ann", "sit-out")
    tap(card(cy, "bridge"), "Never 0%")
    table.move("Ann", "vote", strength="always")
    tap(card(bo, "It rains"), "Always 100%")
    tap(cy, "Roll them all")
    expect(bo.locator(".mx-story")).to_contain_text("It rains")
    tap(bo, "Begin round 2")
    expect(cy.locator(".mx-heading")).to_contain_text("Ann is in the chair")
    from_menu(bo, "The story so far")
    expect(bo.locator(".mx-told", has_text="It rains")).to_contain_text("Always, by vote")


def test_alone_a_first_argument_is_rolled_on_ordinary_dice_two_taps_from_the_front_page(site):
    page = site.host(PHONE)
    tap(page, "Play alone")
    page.get_by_label("What happens?").fill("I wake")
    tap(page, "Average 50%")
    expect(card(page, "I wake").locator(".face.d6").first).to_be_visible()


def test_alone_each_argument_takes_one_tap(site):
    table = site.table("consensus")
    table.move("", "gm")
    page = table.gm(PHONE)
    for text in ("I wake", "I walk"):
        page.get_by_label("What happens?").fill(text)
        tap(page, "Always 100%")
    expect(page.locator(".mx-story p")).to_have_text(["I wake", "I walk"])
    tap(page, "All of it")
    expect(page.get_by_role("heading", name="Round 2")).to_be_visible()
    check_access(page)


def test_by_post_the_deadline_is_in_the_readers_zone_and_what_they_missed_is_marked(site):
    table = site.table("consensus")
    for name in ("Ann", "Kei"):
        table.seat(name)
    table.move("", "style", minutes=2880)
    table.move("", "next-round")
    due = datetime.fromisoformat(table.view("")["picture"]["due"])
    kei = table.open("Kei", timezone_id="Asia/Tokyo", locale="en-GB")
    expect(kei.locator(".mx-clock time")).to_contain_text(f"{due + timedelta(hours=9):%H:%M} GMT+9")
    kei.goto("about:blank")
    table.move("Ann", "argue", text="The envoy sails")
    table.move("", "rate", strength="strong")
    kei.goto(table.url)
    expect(kei.locator(".last-looked")).to_contain_text("1 new since you last looked")


def test_two_teams_play_a_polled_round_through_to_the_report(site):
    table = site.table("consensus")
    gm = table.gm()
    check_access(gm)
    gm.get_by_role("button", name="Low Water on the Arrow").click()
    expect(gm.get_by_text("Change the scenario")).to_be_visible()
    upland, lowland, *_ = (actor["id"] for actor in table.view("")["picture"]["actors"])
    ann = table.join("Ann", code=table.codes()["groups"][upland])
    bo, cy = seated(table, "Bo", upland), seated(table, "Cy", lowland)
    wall = table.projector()
    expect(wall.get_by_role("img", name="QR code for joining")).to_be_in_viewport()
    tap(gm, "Begin round 1")
    expect(wall.get_by_role("timer")).to_have_text(re.compile(r"^[56]:\d\d$"))
    tap(gm, "Pause")
    expect(wall.locator(".mx-clock")).to_contain_text("paused")

    ann.get_by_label("Message to your side").fill("MARKER")
    tap(ann, "Send to your side")
    expect(bo.locator(".mx-message")).to_have_text("Ann MARKER")
    ann.get_by_label("What happens?").fill("We open the gates")
    tap(ann, "Share the draft")
    expect(bo.get_by_label("What happens?")).to_have_value("We open the gates")
    tap(bo, "Argue")
    argue(cy, "We ration water", "People are ready")
    for page, words, chance in ((ann, "gates", "90%"), (cy, "gates", "30%"), (bo, "ration", "10%")):
        tap(card(page, words), chance)
    expect(card(wall, "gates").get_by_role("img", name="Median 60%")).to_be_visible()
    for page in (cy, wall):
        check_access(page)
    tap(card(gm, "ration"), "Show the votes now")
    tap(gm, "Roll them all, without 4 sides")
    tap(gm, "One less Public calm")

    from_menu(cy, "The story so far")
    expect(cy.get_by_role("img", name="Public calm, round by round: 6, 5")).to_be_visible()
    rows = list(csv.DictReader(download(cy, "Arguments as CSV").decode("utf-8-sig").splitlines()))
    assert [(row["votes"], row["odds"], bool(row["roll"])) for row in rows] == [
        ("30 90", "60%", True),
        ("10", "10%", True),
    ]
    for secret in ("MARKER", "gates are cracked"):
        assert secret in table.received("Bo")
        assert secret not in table.received("Cy") + table.received(None)
    table.move("", "end-game")
    table.move("", "open-secrets")
    expect(cy.get_by_text("gates are cracked")).to_be_visible()
    check_access(cy)


def test_a_teacher_writes_a_scenario_mends_its_fault_and_uses_it(site):
    table = site.table("consensus")
    gm = table.gm()
    tap(gm, "Write your own")
    gm.get_by_label("Title").fill("The strike")
    for name in ("Nobody", "Union"):
        tap(gm, "Add an actor")
        gm.get_by_label("Name", exact=True).last.fill(name)
    gm.get_by_label("Objectives").last.fill("Win\nStay united")
    for button in ("Remove", "Bring back", "Remove"):
        tap(gm, button)
    tap(gm, "Add a track")
    track = gm.get_by_role("group", name="Track 1")
    track.get_by_label("Name").fill("Funds")
    track.get_by_label("Starts at").fill("12")
    gm.reload()
    expect(gm.get_by_text("This browser kept what you were writing")).to_be_visible()
    table.seat("Ann")  # The page is drawn again, and must keep all of it.
    tap(gm, "Check it over")
    expect(gm.get_by_role("alert").filter(has_text="Track 1 ('Funds'): it starts at 12")).to_be_visible()
    check_access(gm)
    track.get_by_label("Highest").fill("20")
    tap(gm, "Check it over")
    tap(gm, "Keep editing")
    expect(track.get_by_label("Highest")).to_have_value("20")
    tap(gm, "Check it over")
    scenario = read_scenario(download(gm, "Download it"))
    assert scenario.actors == (ScenarioActor("Union", objectives=("Win", "Stay united")),)
    assert scenario.tracks == (ScenarioTrack("Funds", 12, 0, 20),)
    gm.get_by_role("button", name="Use it at this table").click()
    expect(gm.locator(".play").get_by_text("The strike")).to_be_visible()
    expect(gm.locator(".counter")).to_contain_text("12/20")
    assert not gm.evaluate("Object.keys(localStorage).some((key) => key.includes('scenario'))")


def test_a_teammates_draft_is_not_mixed_with_what_another_is_typing(site):
    table = site.table("consensus")
    table.move("", "add-side", name="North")
    table.seat("Ann")
    table.move("Ann", "take-side")
    bo = seated(table, "Bo", "North")
    table.move("", "next-round")
    bo.get_by_label("What happens?").fill("We march")
    table.move("Ann", "draft", text="We wait", reasons="It is cold")
    bo.get_by_text("Ann has shared a draft").click()
    expect(bo.get_by_label("Why?")).to_have_value("")
    bo.reload()
    expect(bo.get_by_label("What happens?")).to_have_value("We march")
    expect(bo.get_by_label("Why?")).to_have_value("")
    bo.get_by_text("Ann has shared a draft").click()
    tap(bo, "Put it in place of what I have typed")
    expect(bo.get_by_label("Why?")).to_have_value("It is cold")


def test_a_weighing_adds_itself_up_and_shows_its_sum(site):
    table = site.table("consensus")
    table.seat("Ann")
    table.move("", "style", judging="weigh")
    table.move("", "next-round")
    table.move("Ann", "argue", text="Rain", reasons="Clouds\nWind\nA hunch")
    table.move("", "reason", text="It is June")
    gm = table.gm(PHONE)
    expect(gm.locator(".mx-weighing output")).to_have_text("+2, needs 5, 83%")
    gm.get_by_role("group", name="For").get_by_label("A hunch").uncheck()
    expect(gm.locator(".mx-weighing output")).to_have_text("+1, needs 6, 72%")
    check_access(gm)
    tap(gm, "Weigh it")
    table.move("Ann", "enter", rolls="2, 4")
    expect(card(gm, "Rain")).to_contain_text("+1 = 7")


def test_six_teams_with_no_phones_are_prompted_in_turn_and_fit_the_wall(site):
    table = site.table("consensus")
    table.move("", "scenario", name="low-water")
    table.move("", "style", judging="strength")
    table.move("", "next-round")
    gm, wall = table.gm(), table.projector({"width": 1280, "height": 720})
    claim = "We send our engineers upstream by night, with orders to open the sluices and hold them for a week. " * 2
    for number in range(6):
        gm.get_by_label("What happens?").fill(f"Plan {number}. {claim}")
        gm.get_by_label("Why?").fill("We have the keys\nThe guards are ours\nNobody expects it")
        tap(gm, "Strong 67%" if number < 5 else "Judge it later")
    expect(wall.locator(".mx-card").first).to_contain_text("Plan 5")
    for each in (*wall.locator(".mx-card").all(), *wall.locator(".counter").all()):
        expect(each).to_be_in_viewport(ratio=1)
    tap(card(gm, "Plan 5"), "Weak 33%")
    tap(gm, "Roll them all")
    expect(wall.locator(".mx-result")).to_have_count(6)
    for each in wall.locator(".mx-result").all():
        expect(each).to_be_in_viewport(ratio=1)
