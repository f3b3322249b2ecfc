import re

from playwright.sync_api import expect

from tests.support.browser import check_access, settle


def tap(page, name, within=None):
    place = within or page
    place.get_by_role("button", name=name).or_(place.get_by_role("link", name=name)).first.click()
    settle(page)


def send(page, opener, within=None, *, pick=(), **typed):
    """Open a form, fill it in and send it."""
    tap(page, opener, within)
    sheet = page.get_by_role("dialog").filter(has=page.locator("form[data-move]"))
    for name, value in typed.items():
        sheet.locator(f"[name={name}]").fill(value)
    for field, label in pick:
        (sheet.locator(f"[data-key={field}]")).get_by_label(label).check()
    sheet.locator(".sending button").click()
    expect(sheet).to_be_hidden()
    settle(page)


def card(page, name):
    return page.get_by_role("article", name=name, exact=True)


def test_a_whole_fight_is_played_from_two_phones_through_a_reload_and_a_restart(site):
    table = site.table("syscards")
    gm, ann, bo = table.gm(), table.join("Ann"), table.join("Bo")
    send(gm, "Add an Entity", name="Knight", power="40", pick=[("seat", "Ann")])
    table.move("", "add-entity", name="Archer", power=20, velocity=2, seat="Bo")
    table.move("", "add-entity", name="Ogre", power=98765, focus=2, abilities="MARKER tail: 3")
    tap(gm, "Go to Action Mode")

    table.move("", "draft", by=["Ogre"], name="Shove", continuous=True, power=30, needs="MARKER", rounds_to_win=3)
    table.move("", "draft", by=["Ogre"], name="MARKER feint")
    tap(gm, "Drop", card(gm, "Ogre").get_by_role("group", name="MARKER feint"))
    tap(gm, "Show", card(gm, "Ogre"))
    expect(card(ann, "Ogre")).to_contain_text("Shove")
    send(ann, "Draft an Act", name="Brace", pick=[("against", "Ogre's Shove"), ("continuous", "Continuous")])
    send(bo, "Draft an Act", name="<b>Shoot</b>", pick=[("at", "Ogre")])
    rate = gm.get_by_label("Rate for Archer's <b>Shoot</b>")
    rate.fill("90")
    check_access(gm)
    rate.press("Enter")
    expect(card(bo, "Archer")).to_contain_text("Rate 90 (11%)")
    table.move("Bo", "edit-draft", does="From the hip")
    rate.fill("0")

    tap(gm, "Start Round 1")
    expect(card(bo, "Archer")).to_contain_text("Rate 0 (100%)")
    expect(bo.get_by_role("button", name="Throw for me")).to_be_visible()
    bo.reload()
    tap(settle(bo), "Throw for me")
    expect(ann.get_by_role("status").filter(has_text="waits for Knight's throw")).to_be_visible()
    site.restart()
    tap(ann, "Throw for me")

    tap(bo, "Repeat <b>Shoot</b>")
    tap(gm, "Start Round 2")
    tap(bo, "Throw for me")
    tug = ann.get_by_role("region", name=re.compile("^Confrontation"))
    expect(tug).to_contain_text("Knight has led for 1 of the 3 Rounds")
    expect(tug).to_contain_text("Power hidden")
    check_access(ann)
    tap(bo, "No Act")
    tap(gm, "Run on")
    tap(gm, "Start Round 4")
    expect(card(ann, "Ogre")).to_contain_text("overcome")
    send(gm, "Note the Impact of Shove", text="It topples off the bridge")
    expect(card(bo, "Ogre")).to_contain_text("It topples off the bridge")

    assert "MARKER" in table.received("")
    for name in ("Ann", "Bo"):
        assert not re.search("MARKER|98,?765", table.received(name))


def test_the_sample_is_fit_for_a_projector_and_a_refused_draft_keeps_its_form(site):
    table = site.table("syscards", sample=True)
    projector, ada = table.projector(), table.open("Ada")
    expect(projector.get_by_role("region", name="Timeline")).to_contain_text("Boulder")
    check_access(projector)
    tap(ada, "Draft an Act")
    ada.get_by_role("dialog").locator("[name=name]").fill("Kick")
    check_access(ada)
    ada.get_by_role("dialog").locator(".sending button").click()
    expect(ada.get_by_role("dialog")).to_contain_text("Ember's Focus of 1 is all taken")
    expect(ada.get_by_role("dialog").locator("[name=name]")).to_have_value("Kick")
