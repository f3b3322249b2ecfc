import pytest

from tests.support.browser import check_access, from_menu, settle

expect = pytest.importorskip("playwright.sync_api").expect


def tap(page, *names):
    for name in names:
        page.get_by_role("button", name=name, exact=True).click()
    settle(page)


def test_tapped_dice_are_rolled_and_stay_to_be_rolled_again(site):
    table = site.table("dice")
    ann, wall = table.join("Ann"), table.projector()
    box = ann.get_by_label("Dice", exact=True)
    tap(ann, "d6", "+1", "d8", "d6", "+1")
    expect(box).to_have_value("2d6+d8+2")
    expect(ann.locator(".dice-tray output")).to_have_text("From 5 to 22, and 13.5 on average")
    tap(ann, "Roll")
    expect(wall.get_by_role("region", name="The latest roll")).to_contain_text("Ann · 2d6+d8+2")
    tap(ann, "Roll")
    expect(ann.locator("#feed .dice-thrown")).to_have_count(2)
    tap(ann, "d20", "−1")
    expect(box).to_have_value("d20-1")
    box.fill("3d10cs>=7 >= 1 # dodge")
    tap(ann, "+1")
    expect(box).to_have_value("3d10cs>=7+1 >= 1 # dodge")
    check_access(ann)
    check_access(wall)


def test_at_another_games_table_a_roll_is_typed_as_a_note_or_found_in_the_menu(site):
    table = site.table("consensus")
    gm, ann = table.gm(), table.join("Ann")
    ann.get_by_label("Note").fill("/roll 4d6kh3+ # <b>luck")
    tap(ann, "Send")
    expect(ann.locator(".composer .problem")).to_contain_text("'4d6kh3+►'")
    ann.get_by_label("Note").fill("/roll 4d6kh3 # <b>luck")
    tap(ann, "Send")
    expect(gm.locator("#feed")).to_contain_text("Ann — <b>luck")
    expect(gm.locator("#feed s .face")).to_have_count(1)
    from_menu(gm, "Roll dice")
    tap(gm, "d20")
    gm.get_by_text("Ask others to roll it").click()
    gm.get_by_role("checkbox", name="Ann").check()
    check_access(gm)
    tap(gm, "Ask them to roll")
    tap(ann, "Throw for me")
    expect(gm.locator("#feed .face.d20")).to_have_count(1)


def test_with_no_script_a_refused_roll_comes_back_to_be_mended(site):
    ann = site.table("dice").join("Ann", java_script_enabled=False)
    ann.get_by_label("Dice", exact=True).fill("3d1x")
    ann.get_by_role("button", name="Roll", exact=True).click()
    expect(ann.get_by_role("alert").first).to_contain_text("'3d1►x'")
    expect(ann.get_by_label("Dice", exact=True)).to_have_value("3d1x")
    ann.get_by_label("Dice", exact=True).fill("3d1")
    ann.get_by_role("button", name="Roll", exact=True).click()
    expect(ann.locator("#feed")).to_contain_text("1 + 1 + 1 = 3.")
