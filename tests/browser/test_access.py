"""Every page that is not a rulebook's own, by axe, and by keyboard."""

from playwright.sync_api import expect

from tests.support.browser import LAPTOP, PHONE, check_access, settle

LONG = "Wolfeschlegelsteinhausenbergerdorff" * 2
UNFOLD = "document.querySelectorAll('details').forEach(each => { each.removeAttribute('name'); each.open = true })"


def test_axe_finds_nothing_serious_and_nothing_overflows(site):
    table = site.table("classic", name=LONG)
    table.seat(LONG)
    table.move("", "add-counter", name=LONG, seen_by="gm")
    table.move("", "ask", who=[LONG], purpose=LONG)
    (thrown,) = table.move("", "ask", who=[LONG], seen_by="parties", draw=True)
    seat, code = table.seat_id(LONG), table.code
    page = site.host(PHONE)
    page.emulate_media(color_scheme="dark")
    outside = ["/", "/new/classic", "/host", "/nowhere", "/j/BBBBBB", f"/j/{code}"]
    inside = [
        "",
        f"?as={seat}",
        "/invite",
        "/seats",
        f"/seats/{seat}",
        f"/entries/{thrown}",
        "/rules",
        "/menu",
        "/undo",
    ]
    inside.append("/projector")
    for address in [site.url + path for path in outside] + [table.url + path for path in inside]:
        if address == table.url:
            table.come_back(page, "")
        page.goto(address)
        settle(page).evaluate(UNFOLD)
        check_access(page)
    page.set_viewport_size(LAPTOP)
    page.emulate_media(color_scheme="light")
    for address in (site.url, table.url, f"{table.url}/invite"):
        page.goto(address)
        check_access(settle(page))


def test_a_sheet_takes_the_focus_and_gives_it_back(site):
    gm = site.table("classic").gm()
    gm.get_by_role("link", name="Menu").focus()
    gm.keyboard.press("Enter")
    expect(gm.get_by_label("Find a move")).to_be_focused()
    gm.keyboard.type("count")
    gm.keyboard.press("Tab")
    gm.keyboard.press("Enter")
    expect(gm.get_by_role("dialog").get_by_label("Name")).to_be_focused()
    gm.keyboard.type("Luck\n")
    expect(gm.locator(".counter")).to_contain_text("Luck")
    expect(gm.get_by_role("dialog")).to_be_hidden()
    expect(gm.get_by_role("link", name="Menu")).to_be_focused()


def test_the_theme_can_be_switched_and_is_remembered(site):
    page = site.page(color_scheme="light")
    page.goto(site.url)
    settle(page).get_by_role("button", name="Light or dark").click()
    page.reload()
    expect(page.locator("html")).to_have_css("color-scheme", "dark")


def test_help_opens_after_a_minute_in_which_nobody_has_come(site):
    table = site.table("classic")
    gm = table.gm()
    gm.clock.install()
    gm.goto(f"{table.url}/invite")
    expect(settle(gm).get_by_text("The firewall.")).to_be_hidden()
    gm.clock.fast_forward(61_000)
    expect(gm.get_by_text("The firewall.")).to_be_visible()
