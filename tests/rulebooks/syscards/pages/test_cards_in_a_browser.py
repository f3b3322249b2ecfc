import re
from pathlib import Path

from playwright.sync_api import expect

from rulekeeper.rulebooks.syscards.files.deck import read_deck
from tests.support.browser import check_access, settle
from tests.support.cards import DECKS, SALTMARSH


def tap(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).filter(visible=True).last.click()
    settle(page)


def fill(page, button, **values):
    form = page.locator("form").filter(has=page.get_by_role("button", name=button, exact=True), visible=True)
    for name, value in values.items():
        form.locator(f"[name={name}]").fill(value)
    tap(page, button)


def preview(page, file):
    page.locator("input[type=file]").set_input_files(file)
    tap(page, "Preview")


def test_a_player_builds_a_card_and_the_master_imports_plays_exports_and_prints_a_deck(site):
    table = site.table("syscards")
    gm, ann = table.gm(), table.join("Ann")

    ann.goto(f"{table.url}/screens/cards")
    tap(settle(ann), "New card")
    fill(ann, "Add the card", name="Pike <b>", power="12,5")
    ann.wait_for_url(re.compile("screens/card\\?"))
    fill(settle(ann), "Add the attribute", name="Luck", value="7")
    fill(ann, "Add the Zone", name="Tial", resistance="30", velocity="4")
    tap(ann, "Change Tial", "link")
    fill(ann, "Set a Zone", name="Tail")
    tap(ann, "Add a skill")
    fill(ann, "Add the card", name="Dash", velocity="3")
    tap(ann, "Edit")
    fill(ann, "Change the card", efficiency="-5")
    expect(ann.get_by_role("article").first).to_contain_text(
        re.compile(r"Pike <b>.*12\.5.*-5.*Luck\s*7.*Tail Velocity\s4\s*30.*Dash \(Velocity\s3\)", re.S)
    )
    check_access(ann)

    gm.goto(f"{table.url}/screens/import-cards")
    preview(settle(gm), {"name": "bad.csv", "mimeType": "text/csv", "buffer": b"Name,Power\nOgre,lots"})
    expect(gm.get_by_role("alert").first).to_contain_text("Line 2 ('Ogre'): Power must be")
    preview(gm, DECKS / "saltmarsh-gate.toml")
    expect(gm.get_by_role("heading", name="9 cards (new)")).to_be_visible()
    assert len(table.view("")["picture"]["cards"]) == 1
    check_access(gm)
    tap(gm, "Import these cards")
    gm.wait_for_url(re.compile("screens/cards"))
    check_access(settle(gm))

    tap(gm, "Export")
    with gm.expect_download() as download:
        gm.get_by_role("link", name="CSV").click()
    assert read_deck(Path(download.value.path()).read_bytes()).stacks[1:] == read_deck(SALTMARSH.encode()).stacks

    gm.goto(f"{table.url}/screens/cards?q=claw+crab")
    expect(gm.get_by_text("No card matches")).to_be_visible()
    gm.goto(f"{table.url}/screens/cards?q=crab")
    tap(settle(gm), "The Gate Crab", "link")
    crab = gm.url
    tap(gm, "Into the scene")
    expect(gm.get_by_text("In the scene")).to_be_visible()

    gm.goto(f"{table.url}/screens/print-cards")
    check_access(settle(gm))
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type\s*/Page\b", gm.pdf(format=paper))) == 2  # Eleven cards, nine to a page.

    for url in (crab, f"{table.url}/screens/cards", f"{table.url}/screens/print-cards", table.url):
        ann.goto(url)
    exported = ann.request.get(f"{table.url}/screens/export-cards").text()
    assert "Pike" in exported
    assert not re.search("Eye stalks|Small claw|Isaura", table.received("Ann") + exported)


def test_two_who_edit_one_card_at_once_each_keep_their_change(site):
    table = site.table("syscards")
    gm, ann = table.gm(), table.join("Ann")
    table.move("Ann", "add-card", name="Pike", power=5)
    (card,) = table.view("")["picture"]["cards"]
    for page in (gm, ann):
        page.goto(f"{table.url}/screens/card?id={card['id']}")
        tap(settle(page), "Edit")
    gm.get_by_role("dialog").locator("[name=power]").fill("9")
    fill(ann, "Change the card", info="Tall.")
    tap(gm, "Change the card")
    expect(ann.get_by_role("article").first).to_contain_text(re.compile(r"Power\s*9.*Tall", re.S))


def test_the_preview_says_what_is_added_what_changes_and_who_will_see_it(site):
    table = site.table("syscards")
    gm, _ = table.gm(), table.seat("Ann")
    table.move("", "import-deck", deck="Name,Power\nWatchdog,5\nGull,1")
    table.move("", "give-card", card="Watchdog", player="Ann")
    table.move("Ann", "edit-card", power=6)
    gm.goto(f"{table.url}/screens/import-cards")
    preview(settle(gm), {"name": "b.csv", "mimeType": "text/csv", "buffer": b"Name,Power\nWatchdog,77\nGull,1\nRat,2"})
    rows = gm.locator(".arrivals > li")
    changed = re.compile("Watchdog.*Power: 6 → 77.*at the table too.*Ann will see this", re.S)
    expect(rows).to_contain_text([changed, re.compile("Rat.*New.*Power: 2", re.S), re.compile("Gull.*Unchanged", re.S)])
    tap(gm, "Add new ones instead")
    expect(gm.get_by_role("heading", name="2 new and 1 unchanged")).to_be_visible()
    tap(gm, "Import these cards")
    gm.wait_for_url(re.compile("screens/cards"))
    assert [len(table.view(name)["picture"]["cards"]) for name in ("", "Ann")] == [4, 1]
    assert table.view("Ann")["picture"]["cards"][0]["card"]["power"] == "6"


def test_a_large_deck_is_printed_in_parts_and_nothing_that_is_shown_about_carries_a_seats_code(site):
    table = site.table("syscards")
    ann = table.join("Ann")
    table.move("Ann", "import-deck", deck="Name\n" + "".join(f"Rat {number}\n" for number in range(100)))
    ann.goto(f"{table.url}/screens/print-cards")
    expect(ann.get_by_role("article")).to_have_count(90)
    tap(settle(ann), "Later", "link")
    expect(ann.get_by_role("article")).to_have_count(10)
    card = table.view("Ann")["picture"]["cards"][0]["id"]
    for screen in ("print-cards", "cards", f"card?id={card}", "export-cards"):
        shown = re.sub(r"<[^>]*>|\s", "", (page := ann.request.get(f"{table.url}/screens/{screen}").text()))
        assert "Rat0" in shown and table.personal_code("Ann") not in shown + page and 'class="qr"' not in page
