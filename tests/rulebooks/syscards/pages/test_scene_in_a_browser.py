import re

from playwright.sync_api import expect

from tests.support.browser import check_access, settle


def tap(page, name, within=None):
    place = within or page
    place.get_by_role("button", name=name).or_(place.get_by_role("link", name=name)).first.click()
    settle(getattr(page, "page", page))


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


class Taps:
    """Counts every click on these pages. Typing is not counted."""

    def __init__(self, *pages):
        self._count = 0
        for page in pages:
            page.expose_function("tapped", self._add)
            page.evaluate("addEventListener('pointerdown', () => tapped(), true)")

    def _add(self):
        self._count += 1

    def taken(self):
        count, self._count = self._count, 0
        return count


def in_round(number, *pages):
    for page in pages:
        expect(page.locator(".sc-heading h3")).to_have_text(f"Round {number}")


def announce(page, act, *picks):
    page.locator(".sc-own [name=name]").fill(act)
    for field, label in picks:
        page.locator(f".sc-own [data-key={field}]").get_by_label(label).check()
    tap(page, "Announce it")


def fight(site, **ogre):
    table = site.table("syscards")
    gm, ann = table.gm(), table.join("Ann")
    table.move("", "add-entity", name="Knight", power=40, seat="Ann")
    table.move("", "add-entity", name="Ogre", power=60, **ogre)
    table.move("", "mode")
    return table, gm, ann


def test_three_rounds_take_20_taps_each_further_one_3_and_undoing_one_2(site):
    table = site.table("syscards")
    gm, ann, bo = table.gm(), table.join("Ann"), table.join("Bo")
    taps = Taps(gm, ann, bo)

    def primary(page, words):
        """Each step is the one primary button on its page."""
        expect(button := page.locator("main .primary")).to_have_text(words)
        button.click()
        settle(page)

    def repeat(round):
        primary(ann, "Repeat Cut")
        primary(bo, "Repeat Shoot")
        primary(gm, f"Start Round {round}")
        in_round(round + 1, gm, ann, bo)

    expect(gm.get_by_role("button", name="Add for Bo")).to_be_visible()
    for name, button in (("Knight", "Add for Ann"), ("Archer", "Add for Bo"), ("Ogre", "Add as an NPC")):
        gm.locator(".sc-setting [name=name]").fill(name)
        primary(gm, button)
    primary(gm, "Go to Action Mode")
    announce(ann, "Cut", ("at", "Ogre"))
    announce(bo, "Shoot", ("at", "Ogre"))
    send(gm, "Announce for Ogre", name="Club", rate="50", pick=[("at", "Knight")])
    for act in ("Knight's Cut", "Archer's Shoot"):
        gm.get_by_label(f"Rate for {act}").fill("35")
    primary(gm, "Start Round 1")
    for player in (ann, bo):
        tap(player, "Throw for me from now on")
    repeat(2)
    repeat(3)
    assert taps.taken() == 20

    repeat(4)
    assert taps.taken() == 3
    cards = gm.locator("#feed .action").filter(has=gm.locator(".kind-round"))
    expect(cards).to_have_count(4)
    expect(cards.first.locator("> .entry")).to_contain_text(re.compile("Round 4 ends.*Cut.*Shoot", re.S))

    tap(cards.first, "Undo: Round 4")
    tap(gm.get_by_role("dialog"), "Undo it")
    in_round(4, gm, ann)
    assert taps.taken() == 2
    expect(gm.get_by_label("Rate for Ogre's Club")).to_have_value("50")


def test_start_names_those_it_would_leave_out_and_can_repeat_for_them(site):
    table, gm, ann = fight(site)
    table.move("", "draft", by=["Knight", "Ogre"], name="Swing", rate=50)
    table.move("", "start-round")
    table.move("", "finish-round")
    expect(gm.get_by_role("button", name="Start Round 2 without Knight")).to_be_visible()
    expect(gm.locator("main .primary")).to_have_count(0)
    expect(gm.get_by_label("Ogre repeats Swing")).to_be_checked()
    tap(gm, "Repeat for Knight, and start")
    tap(ann, "Throw for me")
    in_round(3, gm)
    assert [len(entity["acts"]) for entity in table.view("")["picture"]["entities"]] == [2, 2]


def test_a_typed_rate_shows_its_chance_and_outlasts_saving_the_other_terms(site):
    table, gm, ann = fight(site)
    announce(ann, "Cut")
    for rate, chance in (("30", "71%"), ("100", "1%"), ("70", "31%")):
        gm.get_by_label("Rate for Knight's Cut").fill(rate)
        expect(card(gm, "Knight").locator("output")).to_have_text(f"{chance} chance")
    send(gm, "Other terms for Cut", cool="2")
    expect(card(gm, "Knight")).to_contain_text(re.compile("2 Rounds to cool.*31% chance", re.S))
    tap(gm, "Announce for Ogre")
    gm.get_by_role("dialog").locator("[name=rate]").fill("0")
    expect(gm.get_by_role("dialog").locator("output")).to_have_text("100% chance")
    gm.keyboard.press("Escape")
    tap(gm, "Start Round 1 without Ogre")
    assert table.view("Ann")["prompts"][0]["described"] == "Rate 70"


def test_the_masters_and_a_players_edits_of_one_act_both_stand_and_a_clash_is_shown(site):
    table, gm, ann = fight(site)
    announce(ann, "Cut")
    sheet = gm.get_by_role("dialog")

    def master_types(name):
        tap(gm, "More for Knight")
        tap(sheet.get_by_role("group"), "Change")
        sheet.locator("[name=name]").fill(name)

    master_types("Slash")
    send(ann, "Change", card(ann, "Knight"), pick=[("at", "Ogre")])
    sheet.locator(".sending button").click()
    expect(card(ann, "Knight")).to_contain_text("Slash at Ogre")
    master_types("Hack")
    table.move("Ann", "edit-draft", name="Thrust")
    sheet.locator(".sending button").click()
    expect(sheet.get_by_role("alert")).to_contain_text("Thrust")
    expect(card(ann, "Knight")).to_contain_text("Thrust at Ogre")


def test_a_whole_fight_is_played_from_two_phones_through_a_reload_and_a_restart(site):
    table, gm, ann = fight(site, focus=2, efficiency=98765, abilities="MARKER tail: 3", health=5)
    bo = table.join("Bo")
    send(gm, "Add an Entity", name="Archer", power="20", velocity="2", pick=[("seat", "Bo")])
    table.move("", "draft", by=["Ogre"], name="Shove", at="Knight", continuous=True, power=30, needs="MARKER")
    table.move("", "draft", by=["Ogre"], name="MARKER feint")
    expect(card(gm, "Ogre")).to_contain_text("MARKER feint")
    for act, button in (("MARKER feint", "Take it back"), ("Shove", "Show it to the players")):
        tap(gm, "More for Ogre")
        check_access(gm)
        tap(gm.get_by_role("group", name=act), button)
    expect(card(ann, "Ogre")).to_contain_text("Shove")
    check_access(ann)
    announce(ann, "Brace", ("at", "Ogre"), ("continuous", "Continuous"))
    tap(gm.get_by_role("group", name="Rounds that win it"), "3")
    announce(bo, "<b>Shoot</b>", ("at", "Ogre"))
    rate = gm.get_by_label("Rate for Archer's <b>Shoot</b>")
    rate.fill("90")
    check_access(gm)
    rate.press("Enter")
    expect(card(bo, "Archer")).to_contain_text("Rate 90 (11%)")
    table.move("Bo", "edit-draft", does="From the hip")
    expect(card(gm, "Archer")).to_contain_text("changed")
    rate.fill("0")

    tap(gm, "Start Round 1")
    expect(card(bo, "Archer")).to_contain_text("Rate 0 (100%)")
    bo.reload()
    tap(settle(bo), "Throw for me")
    expect(ann.get_by_role("status").filter(has_text="waiting for Knight's throw")).to_be_visible()
    site.restart()
    tap(ann, "Throw for me")

    gm.get_by_label("What Archer's <b>Shoot</b> takes off").fill("2")
    gm.keyboard.press("Enter")
    expect(card(gm, "Ogre")).to_contain_text("Health 3/5")
    expect(card(bo, "Archer")).to_contain_text("Impact: Ogre loses 2")
    tap(bo, "No Act")
    tap(gm, "Skip the quiet Rounds")
    tug = ann.get_by_role("region", name=re.compile("^Confrontation"))
    expect(tug).to_contain_text(re.compile("Power hidden.*Knight has led for 2 of the 3 Rounds", re.S))
    send(gm, "Change", gm.get_by_role("region", name=re.compile("^Confrontation")), rounds="9")
    expect(tug).to_contain_text("2 of the 9 Rounds")

    table.move("Bo", "draft", name="Trip", at="Ogre", disrupts="his feet")
    tap(gm, "needs MARKER")
    expect(gm.locator(".sc-decision")).to_contain_text("it stops Ogre's Shove")
    tap(gm, "Start Round 4")
    expect(card(ann, "Ogre")).to_contain_text("interrupted")
    send(gm, "Impact of Trip", text="It topples off the bridge", harm="3")
    expect(card(bo, "Ogre").locator(".tag").first).to_have_text("out")

    assert "MARKER" in table.received("")
    for name in ("Ann", "Bo"):
        assert not re.search("MARKER|98,?765", table.received(name))


def test_the_sample_fits_a_projector_and_a_phone_and_a_refused_act_keeps_its_form(site):
    table = site.table("syscards", sample=True)
    projector, ada = table.projector({"width": 1280, "height": 720}), table.open("Ada")
    expect(timeline := projector.get_by_role("region", name="Timeline")).to_contain_text("Boulder")
    expect(timeline).to_be_in_viewport(ratio=1)
    check_access(projector)
    expect(ada.get_by_text("Prep Time")).to_be_hidden()
    tap(ada, "Velocity")
    expect(ada.get_by_text("How many Action Times it has")).to_be_visible()
    tap(ada, "Another Act")
    ada.get_by_role("dialog").locator("[name=name]").fill("Kick")
    check_access(ada)
    ada.get_by_role("dialog").locator(".sending button").click()
    expect(ada.get_by_role("dialog")).to_contain_text("Ember's Focus of 1 is all taken")
    expect(ada.get_by_role("dialog").locator("[name=name]")).to_have_value("Kick")
