"""What only a real browser shows of coming to a table."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import check_access
from tests.support.hosts import HOST


@pytest.mark.parametrize("scripts", [True, False])
def test_a_phone_whose_first_join_is_never_answered_gets_its_seat_with_the_second(site, scripts):
    table, phone = site.table("fools"), site.page(java_script_enabled=scripts)

    def lose_the_reply(route):
        sent = route.request
        site.server.client.post(sent.url, content=sent.post_data, headers=sent.all_headers())
        route.fulfill(status=204)

    phone.goto(f"{site.url}/j/{table.code}")
    phone.get_by_label("Your name").fill("Ann")
    phone.route("**/j/*", lose_the_reply, times=1)
    with phone.expect_response("**/j/*"):
        phone.get_by_role("button", name="Join").click()
    assert table.seat_id("Ann")
    phone.get_by_role("button", name="Join").click()
    phone.wait_for_url(table.url)


def test_a_sides_code_is_on_the_screen_only_when_asked_for_and_all_of_them_only_on_paper(site):
    table = site.table("consensus")
    for side in ("Red", "Blue"):
        table.move("", "add-side", name=side)
    gm, codes = table.gm(), table.codes()["groups"]

    def shown():
        text = "".join(gm.locator("body").inner_text().split())
        return [side for side, code in codes.items() if code in text]

    for page in ("", *(f"?to={side}" for side in codes)):
        gm.goto(f"{table.url}/invite{page}")
        assert shown() == []
    gm.get_by_text("Show the code for").click()
    assert shown() == list(codes)[-1:]
    gm.goto(f"{table.url}/invite/groups")
    assert (shown(), gm.get_by_role("img", name="QR code").count()) == ([], 0)
    gm.emulate_media(media="print")
    assert shown() == list(codes)


def test_a_projector_finds_its_table_again_once_that_is_back_from_the_archive(site):
    table = site.table("fools")
    wall = table.projector()
    site.server.client.post(f"/api/tables/{table.id}/archive", headers=HOST)
    expect(wall.get_by_role("heading", name="This table is put away")).to_be_visible()
    site.server.client.post(f"/api/tables/{table.id}/restore", headers=HOST)
    expect(wall.locator("html[data-live]")).to_be_attached()


def test_the_list_of_backups_is_accessible(site):
    table, host = site.table("fools"), site.host()
    site.server.client.post(f"/api/tables/{table.id}/archive", headers=HOST)
    host.goto(f"{site.url}/tables/{table.id}/backups")
    expect(host.get_by_role("button", name="Restore")).to_have_count(1)
    check_access(host)
