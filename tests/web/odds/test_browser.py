import pytest

from tests.support.browser import LAPTOP, check_access, from_menu
from tests.support.odds import crowded_scene

expect = pytest.importorskip("playwright.sync_api").expect


def test_the_answer_follows_the_form_and_its_address_can_be_bookmarked(site):
    page = site.page()
    page.goto(f"{site.url}/odds/fools")
    answer = page.locator("#answer")
    page.get_by_label("Pool", exact=True).fill("oops")
    expect(answer).to_contain_text("Pool must be a whole number")
    page.get_by_label("Pool", exact=True).fill("6")
    page.get_by_role("checkbox", name="safe").check()
    expect(answer.get_by_role("row", name="botch")).to_contain_text("-8.8")
    check_access(page)
    laptop = site.page(LAPTOP, color_scheme="dark")
    laptop.goto(page.url)
    expect(laptop.get_by_role("checkbox", name="safe")).to_be_checked()
    expect(laptop.get_by_role("row", name="botch")).to_contain_text("-8.8")
    # The page's style sheets can reach into a chart, and must not change its marks.
    assert laptop.locator(".odds-wide .chart-bar").evaluate_all(
        "bars => bars.length && bars.every(bar => Math.abs(bar.getBBox().width - bar.getAttribute('width')) < 0.1)"
    )
    laptop.get_by_label("Pool", exact=True).fill("1..10")
    expect(laptop.get_by_role("img", name="Chances by pool")).to_be_visible()
    check_access(laptop)


def test_a_ladder_of_ones_own_is_shown_whole_as_it_is_typed(site):
    page = site.page()
    page.goto(f"{site.url}/odds/consensus/argue")
    page.get_by_text("House rules").click()
    page.get_by_label("Ladder").fill("likely 70")
    expect(page.get_by_role("checkbox", name="likely")).to_be_checked()
    page.get_by_label("Ladder").fill("likely 70, even 50, remote 10")
    expect(page.get_by_role("columnheader")).to_have_text(["Strength:", "likely", "even", "remote"])
    page.get_by_role("checkbox", name="even").uncheck()
    expect(page.get_by_role("columnheader")).to_have_text(["Strength:", "likely", "remote", "change"])


def test_the_page_opens_with_dice_and_sets_any_other_test_beside_them(site):
    page = site.page()
    page.goto(f"{site.url}/odds")
    page.get_by_label("Expression").fill("1..10d10cs>=6df1 >= 1")
    page.get_by_label("Set it beside").select_option(label="Throw 'til you Win")
    page.get_by_label("Pool", exact=True).fill("1..10")
    expect(page.get_by_role("row", name="2 65.0% 11.1%")).to_be_visible()
    check_access(page)


def test_a_large_scene_shows_its_progress_and_then_its_margin_of_error(site):
    page = site.page()
    page.goto(f"{site.url}/odds/syscards/scene")
    page.get_by_label("Edit or paste a scene").fill(crowded_scene())
    page.get_by_text("House rules and samples").click()
    page.get_by_label("Samples").fill("10,000,000")
    page.get_by_role("button", name="Show the odds").click()
    expect(page.get_by_role("progressbar", name="sampling")).to_have_attribute("max", "10000000")
    check_access(page)
    page.get_by_label("Samples").fill("100")
    page.get_by_role("button", name="Show the odds").click()
    expect(page.locator("#answer")).to_contain_text("The margin of error is 9.8 points")
    check_access(page)


def test_with_no_script_a_page_that_is_waiting_asks_again(site):
    page = site.page(java_script_enabled=False)
    page.goto(f"{site.url}/odds/fools/til-win?pool=100..104&difficulty=40#answer")
    expect(page.locator("#answer")).to_contain_text("These chances are exact.")


def test_each_seat_is_told_of_the_throws_that_it_may_see(site):
    table = site.table("fools")
    table.seat("Ann")
    table.seat("Bo")
    wins = {"pool": 20, "difficulty": 20, "rolls": ",".join("w" * 20)}
    table.move("", "report", "til-win", who="Ann", seen_by="parties", **wins)
    table.move("", "report", "til-win", who="Bo", seen_by="everyone", pool=3, rolls="l,t,w")
    ann, bo = table.open("Ann"), table.open("Bo")
    for page in (ann, bo):
        from_menu(page, "Are the dice fair?")
    expect(ann.locator("#answer")).to_contain_text("win came up 20 times in 20")
    check_access(ann)
    expect(bo.locator("#answer")).to_contain_text("It is too early to tell, after 3 throws.")
    assert "Ann" not in bo.content()
    assert site.server.client.get(f"{table.url}/fairness").status_code == 401
