from playwright.sync_api import expect

from rulekeeper.rulebooks.consensus.files.scenario_file import read_scenario
from tests.rulebooks.consensus.pages.test_in_a_browser import argue, card, download, sheet, tap
from tests.support.browser import check_access, from_menu, settle
from tests.support.pictures import picture

WALL = {"width": 1280, "height": 720}


def marker(page, name):
    return page.locator(".map .marker").filter(has=page.locator(".name", has_text=name))


def middle(locator):
    locator.locator(".shape").scroll_into_view_if_needed()
    box = locator.locator(".shape").bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def touch(page, *steps):
    """Each step has the place of each finger."""
    session = page.context.new_cdp_session(page)
    for kind, fingers in zip(["touchStart", *["touchMove"] * (len(steps) - 1), "touchEnd"], [*steps, []], strict=True):
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y} for x, y in fingers]})


def test_six_teams_play_two_rounds_of_low_water_with_the_wall_and_a_hidden_marker(site):
    table = site.table("consensus")
    table.move("", "scenario", name="low-water")
    teams = [actor["name"] for actor in table.view("")["picture"]["actors"]]
    for team in teams:
        table.seat(team[:4])
        table.move(team[:4], "take-side", side=team)
    gm, wall, growers = table.gm(), table.projector(WALL), table.open("Grow")
    expect(marker(growers, "Unlicensed wells")).to_be_visible()

    for round, heading in enumerate(["1 July", "15 July"], 1):
        tap(gm, f"Begin round {round}")
        expect(wall.locator(".mx-heading")).to_contain_text(heading)
        if round == 2:
            expect(wall.locator(".handout strong")).to_have_text("41 degrees")
        argue(growers, f"We **block** road {round}", "We have the tractors")
        for team in set(teams) - {"Growers' Union"}:
            table.move(team[:4], "argue", text=f"{team} acts, at some length and with much ceremony, in round {round}.")
        for each in (*wall.locator(".mx-card").all(), wall.locator(".map")):
            expect(each).to_be_in_viewport(ratio=1)
        for lot in table.view("")["picture"]["lots"]:
            table.move("Port", "vote", lot["id"], chance=100)
        tap(gm, "Show all the votes")
        tap(gm, "Roll them all")
        expect(card(wall, "block").locator(".mx-result")).to_be_in_viewport(ratio=1)
        x, y = middle(marker(gm, "Tractors"))
        gm.mouse.move(x, y)
        gm.mouse.down()
        gm.mouse.move(x + 60, y, steps=3)
        gm.mouse.up()
        expect(gm.locator("#feed .action").first).to_contain_text("Tractors moves east")
        expect(marker(wall, "Tractors")).to_have_attribute("x", marker(gm, "Tractors").get_attribute("x"))
    marker(gm, "Storm").press("ArrowRight")
    expect(gm.locator("#feed .action").first).to_contain_text("Storm moves east")
    check_access(gm)

    from_menu(growers, "The story so far")
    expect(growers.get_by_role("figure", name="The board after this round")).to_have_count(2)
    assert len({each.get_attribute("x") for each in marker(growers, "Tractors").all()}) == 2
    check_access(growers)
    assert "Storm" not in table.received("Grow") + table.received(None)
    assert "Unlicensed" not in table.received(None)


def test_on_a_phone_a_finger_drags_ones_own_marker_and_two_zoom_the_map(site):
    table = site.table("consensus")
    table.move("", "add-side", name="North")
    table.seat("Ann")
    table.move("Ann", "take-side")
    gm = from_menu(table.gm(), "Put a map on the board")
    sheet(gm).get_by_label("A picture").set_input_files(
        {"name": "a.png", "mimeType": "", "buffer": picture(size=(600, 400))}
    )
    sheet(gm).get_by_label("Players move their own markers").check()
    tap(sheet(gm), "Put a map on the board")
    table.move("", "add-marker", name="Fleet", owner="North")
    ann = table.open("Ann", has_touch=True)
    x, y = middle(marker(ann, "Fleet"))
    touch(ann, [(x, y)], [(x, y + 40)], [(x, y + 80)])
    expect(gm.locator("#feed .action").first).to_contain_text("Fleet moves south")
    touch(
        settle(ann),
        [(x + 100, y + 60), (x + 150, y + 60)],
        [(x + 80, y + 60), (x + 170, y + 60)],
        [(x + 50, y + 60), (x + 200, y + 60)],
    )
    table.move("", "add-marker", name="Storm")
    expect(marker(ann, "Storm")).to_be_attached()
    assert ann.locator(".map").bounding_box()["width"] > 1.4 * ann.locator(".viewport").bounding_box()["width"]
    marker(gm, "Fleet").locator(".shape").click()
    sheet(gm).get_by_label("Hidden from all").check()
    tap(sheet(gm), "Change Fleet")
    expect(marker(ann, "Fleet")).to_have_attribute("aria-label", "Fleet, North, hidden")


def test_the_editor_takes_a_picture_keeps_it_through_a_reload_and_follows_a_renamed_side(site):
    table = site.table("consensus")
    table.move("", "scenario", name="low-water")
    gm = table.gm()
    gm.goto(f"{table.url}/screens/scenario")
    settle(gm).get_by_role("group", name="Actor 6").get_by_label("Name", exact=True).fill("The Bugle")
    inject = gm.get_by_role("group", name="Inject 1")
    inject.get_by_label("A picture").set_input_files({"name": "a.png", "mimeType": "", "buffer": picture()})
    tap(gm, "Add a marker")
    expect(inject.get_by_role("button", name="No picture")).to_be_visible()
    gm.get_by_role("group", name="Marker 10").get_by_label("Name", exact=True).fill("Ferry")
    gm.reload()
    expect(gm.get_by_text("This browser kept what you were writing")).to_be_visible()
    tap(gm, "Check it over")
    scenario = read_scenario(download(gm, "Download it"))
    assert (scenario.injects[0].picture.width, scenario.injects[1].to, scenario.map.width) == (60, ("The Bugle",), 1500)
    gm.get_by_role("button", name="Use it at this table").click()
    expect(marker(gm, "Ferry")).to_be_visible()
    expect(marker(gm, "Reporter")).to_have_attribute("aria-label", "Reporter, The Bugle")
    tap(gm, "Print the briefs")
    expect(gm.locator(".mx-brief-page")).to_have_count(6)
    assert gm.pdf().count(b"/Type /Page\n") == 6
