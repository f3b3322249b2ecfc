from playwright.sync_api import expect

from tests.support.browser import check_access, from_menu, settle
from tests.support.larp import INES, ROSTER
from tests.support.sheets import EXAMPLES


def tap(where, name, role="button"):
    control = where.get_by_role(role, name=name).first
    control.click()
    settle(control.page)


def pick(page, name):
    page.locator("label.chip:visible", has_text=name).first.click()


def record(page):
    return page.locator("#feed")


def chop(thrower, other, hand, against):
    tap(thrower, hand)
    tap(other, against)


def test_a_whole_evening_with_a_gm_and_two_players(site):
    table = site.table("fools")
    gm, ann, bo = table.gm(), table.join("Ann"), table.join("Bo")
    table.move("Ann", "save-sheet", sheet=INES.replace("grandmother", "xyzzy"))

    tap(bo, "Agree a test", "link")
    pick(bo, "Ann")
    bo.get_by_role("dialog").get_by_label("What for").fill("Pick the lock")
    tap(bo.get_by_role("dialog"), "Pool 2")
    expect(ann.get_by_text("pool 2, difficulty 1")).to_be_visible()
    check_access(ann)
    tap(ann, "Agree, and chop")
    tap(bo, "Rock")
    ann.reload()
    tap(settle(ann), "Paper")
    expect(bo.locator(".prompt").get_by_role("img", name="loss: rock against paper")).to_be_visible()
    expect(bo.locator(".prompt").get_by_text("half-way")).to_be_visible()
    check_access(bo)
    tap(bo, "Press on")
    tap(bo, "Scissors")
    site.restart()
    tap(ann, "Scissors")
    bo.get_by_label("What it meant").fill("The alarm goes off.")
    tap(bo, "Done")
    expect(record(gm)).to_contain_text("Bo's botch: The alarm goes off.")

    tap(ann, "Call a GM", "link")
    ann.get_by_label("Where you are").fill("the cellar")
    tap(ann, "Call a GM")
    tap(gm, "I will go")
    expect(ann.get_by_text("GM is on the way.")).to_be_visible()
    tap(gm, "Done")

    tap(gm, "Start a fight", "link")
    pick(gm, "Inês Carvalho")
    pick(gm, "Bo")
    gm.get_by_label("NPCs for this fight").fill("Ghoul")
    tap(gm, "Start a fight")
    ann.get_by_label("Which skill does Pruning knife use?").select_option("Melee")
    pick(ann, "We chop")
    check_access(ann)
    tap(ann, "Attack Bo")
    expect(bo.get_by_role("button", name="Dodge", exact=True)).to_be_visible()
    check_access(bo)
    tap(bo, "Do not dodge")
    for hands in (("Rock", "Scissors"), ("Paper", "Rock"), ("Paper", "Rock"), ("Rock", "Paper")):
        chop(ann, bo, *hands)
    expect(bo.get_by_label("The latest test").first).to_contain_text("Bo loses 2 health levels, and is Hurt")
    expect(gm.locator(".fools-order li").first).to_contain_text("attacks Bo")
    tap(gm, "Heal Bo a level")
    expect(record(bo)).to_contain_text("Bo heals 1 health level")
    check_access(gm)
    tap(bo, "Pass")
    tap(gm, "Pass")
    expect(ann.get_by_text("Round 2", exact=True)).to_be_visible()
    tap(gm, "Run it")
    tap(gm, "End the fight")
    expect(record(bo)).to_contain_text("ends, in round 2")

    ann_id = table.seat_id("Ann")
    assert "xyzzy" not in table.received("Bo")
    assert "xyzzy" in gm.request.get(f"{table.url}/screens/export?who={ann_id}").text()


def give_dots(page, trait, dots):
    page.get_by_role("radiogroup", name=trait, exact=True).get_by_label(str(dots), exact=True).click()


def test_a_player_builds_a_mage_is_wounded_and_rolls_from_the_sheet(site):
    table = site.table("fools")
    ann = table.join("Ann")
    tap(ann, "Build a mage", "link")
    tally = ann.locator(".fools-tally")
    expect(tally).to_contain_text("53 free dots · 15 freebies left")
    ann.get_by_label("Name", exact=True).fill("Zoë <Marsh>")
    for trait, dots in (("Dexterity", 4), ("Firearms", 4), ("Forces", 2)):
        give_dots(ann, trait, dots)
    expect(tally).to_contain_text("45 free dots · 13 freebies left")
    tap(ann, "Review")
    expect(tally).to_contain_text("Forces 2 is above Arete 1")
    give_dots(ann, "Arete", 2)
    ann.get_by_label("Weapon 1", exact=True).fill("Pistol")
    ann.get_by_label("Damage of weapon 1").fill("4")
    check_access(ann)
    tap(ann, "Review")
    tap(ann, "Keep editing")
    expect(tally).to_contain_text("9 freebies left")
    tap(ann, "Review")
    check_access(ann)
    tap(ann, "Save this sheet")
    ann.wait_for_url(table.url)

    table.move("", "mark", who="Zoë <Marsh>", by=4)
    expect(settle(ann).get_by_text("less 2 for Wounded")).to_be_visible()
    pick(ann, "Dexterity")
    tap(ann, "Firearms 4")
    expect(ann.locator(".prompt")).to_contain_text("Dexterity + Firearms - 2 for Wounded")
    expect(ann.locator(".prompt").get_by_role("img", name="not thrown")).to_have_count(6)
    tap(ann, "Zoë <Marsh>", "link")
    expect(ann.get_by_text("damage 4")).to_be_visible()
    check_access(ann)
    tap(ann, "Arete")
    expect(ann.locator(".prompt", has_text="Arete")).to_contain_text("Pool 2, degree 1")


def test_a_half_built_mage_outlasts_a_visit_to_the_table_until_it_is_thrown_away(site):
    table = site.table("fools")
    ann = table.join("Ann")
    tap(ann, "Build a mage", "link")
    ann.get_by_label("Name", exact=True).fill("Hal")
    pick(ann, "Hedge mage")
    ann.get_by_label("Paths: name 1").fill("Alchemy")
    give_dots(ann, "Alchemy", 3)
    ann.goto(table.url)
    tap(ann, "Build a mage", "link")
    expect(ann.get_by_role("radiogroup", name="Alchemy").get_by_label("3", exact=True)).to_be_checked()
    expect(ann.get_by_label("Name", exact=True)).to_have_value("Hal")
    tap(ann, "Start again", "link")
    expect(ann.get_by_label("Name", exact=True)).to_have_value("")


def test_the_gm_previews_a_roster_hands_it_out_and_prints_it(site):
    table = site.table("fools")
    gm = table.gm()
    table.seat("Robin")
    gm.goto(f"{table.url}/screens/import")
    settle(gm).get_by_label("Or choose a file").set_input_files(EXAMPLES / "roster.csv")
    tap(gm, "Preview")
    expect(gm.get_by_text("Forces 3 is above Arete 2")).to_be_visible()
    assert len(table.view("")["picture"]["roster"]) == 1
    check_access(gm)
    tap(gm, "Import, to hand out")
    tap(gm, "Hand out by name", "link")
    tap(gm, "Hand out by name")
    expect(gm.get_by_role("link", name="Wen Jiayi Robin")).to_be_visible()
    check_access(gm)
    tap(gm, "Print every sheet", "link")
    expect(gm.get_by_label("Personal codes, to cut apart")).to_contain_text("Robin")
    check_access(gm)
    gm.goto(f"{table.url}/screens/pocket-card")
    expect(gm.get_by_role("row", name="Pool 1–4 5–7 8–10 11–13")).to_be_visible()
    check_access(gm)


def test_a_hit_is_one_card_and_is_undone_in_two_taps_with_its_dodge(site):
    table = site.table("fools")
    gm, ann = table.gm(), table.join("Ann")
    table.seat("Bo")
    table.move("", "start-fight", who=["Ann", "Bo"])
    pick(ann, "We chop")
    tap(ann, "Attack Bo")
    expect(gm.get_by_text("Their phone is not connected.")).to_be_visible()
    tap(ann, "Let Bo answer here")
    ann.get_by_role("dialog").get_by_label("We chop").click()
    check_access(ann)
    tap(ann.get_by_role("dialog"), "Dodge")
    for rolls in ("l", "w", "w,w,l"):
        table.move("Ann", "enter", rolls=rolls)
    card = record(gm).locator(".action").first
    for shown in ("Ann — attacks Bo: success", "Bo dodges, answering on Ann's phone", "Bo loses 2 health levels"):
        expect(card.get_by_text(shown).first).to_be_visible()
    expect(card.get_by_text("damage to Bo").first).to_be_hidden()

    gm.evaluate("window.taps = 0; addEventListener('click', () => taps++, true)")
    tap(card, "Undo", "link")
    tap(gm, "Undo it")
    expect(ann.get_by_role("heading", name="Ann is up")).to_be_visible()
    (fight,) = table.view("Bo")["picture"]["fights"]
    assert (gm.evaluate("taps"), fight["round"]) == (2, 1)
    assert [(each["wounds"], each["did"]) for each in fight["fighters"]] == [(0, ""), (0, "")]


def test_a_tap_makes_an_unused_line_a_trait_and_the_dots_mend_the_rest(site):
    table = site.table("fools")
    ann = table.join("Ann")
    tap(ann, "Bring a sheet", "link")
    ann.get_by_label("Paste a sheet").fill("Name: Zoë\nStrength 2, Dexterty 3\nHacking 3\nFirearms: quite good\nWits 2")
    tap(ann, "Preview")
    ann.get_by_label("Dexterity 3").click()
    ann.get_by_role("radiogroup", name="What Hacking is").get_by_label("Skill").click()
    expect(ann.locator(".fools-review .fools-trait", has_text="Hacking")).to_be_visible()
    check_access(ann)
    tap(ann, "Change the dots")
    give_dots(ann, "Firearms", 2)
    tap(ann, "Review")
    tap(ann, "Save this sheet")
    ann.wait_for_url(table.url)
    sheet = table.view("Ann")["picture"]["you"]["sheet"]
    dots = {trait["name"]: trait["dots"] for trait in sheet["traits"]}
    assert ([dots[name] for name in ("Dexterity", "Hacking", "Firearms")], sheet["notes"]) == (
        [3, 3, 2],
        "Firearms: quite good",
    )


def test_a_player_and_the_gm_edit_one_sheet_through_an_award_and_a_reload_and_nothing_is_lost(site):
    table = site.table("fools")
    gm, bo = table.gm(), table.join("Bo")
    table.move("", "import-roster", roster=ROSTER)
    table.move("", "hand-out", who="Wen Jiayi", to="Bo")
    for page in (gm, bo):
        page.goto(f"{table.url}/screens/build?who={table.seat_id('Bo')}")
    give_dots(settle(bo), "Stamina", 3)
    bo.get_by_label("Notes").fill("Met Noor.")
    give_dots(settle(gm), "Occult", 4)
    table.move("", "award", who=["Wen Jiayi"], points=5)
    bo.reload()
    expect(bo.get_by_text("This is as you left it")).to_be_visible()
    tap(bo, "Review")
    expect(bo.locator(".fools-findings li")).to_have_text(["Stamina: 2 → 3", "Notes changed"])
    tap(bo, "Save this sheet")
    bo.wait_for_url(table.url)
    tap(gm, "Review")
    expect(gm.locator(".fools-findings li")).to_have_text(["Occult: 2 → 4"])
    tap(gm, "Save this sheet")
    expect(gm.locator(".fools-findings li")).to_have_text(["Stamina: 2 → 3"])
    sheet = table.view("Bo")["picture"]["you"]["sheet"]
    dots = {trait["name"]: trait["dots"] for trait in sheet["traits"]}
    assert (sheet["experience"], sheet["notes"], dots["Stamina"], dots["Occult"]) == (5, "Met Noor.", 2, 4)


def test_someone_first_wounded_while_the_new_nights_form_is_open_is_healed(site):
    table = site.table("fools")
    gm = table.gm()
    for name in ("Ann", "Bo"):
        table.seat(name)
    table.move("Ann", "mark")
    from_menu(gm, "Start a new game night")
    table.move("Bo", "mark")
    tap(gm.get_by_role("dialog"), "Start a new game night")
    assert [each["health"]["name"] for each in table.view("")["picture"]["roster"]] == ["Unhurt", "Unhurt"]
