from playwright.sync_api import expect

from tests.support.browser import PLAIN_HOST, check_access, settle
from tests.support.chat_service import ChatService


def test_the_host_adds_a_channel_gets_a_test_message_and_sees_a_failure(site):
    table, host = site.table("consensus"), site.host()
    with ChatService() as chat:
        host.goto(f"{site.url}/tables/{table.id}/notifications")
        host.get_by_label("address").fill(chat.url.replace("http", "json"))
        host.get_by_role("button", name="Add it").click()
        expect(host.get_by_text("All delivered")).to_be_visible()
        assert ["This is a test" in each and f"/t/{table.id}" in each for each in chat.messages] == [True]
        chat.failing = 404
        host.get_by_role("button", name="Send a test message", exact=True).click()
        expect(host.get_by_text("Not getting through")).to_be_visible()
        check_access(host)
    host.goto(site.url)
    expect(host.get_by_text("not reaching a chat channel")).to_be_visible()


def test_only_the_host_key_can_set_a_channel(site):
    table = site.table("consensus")
    url, body = f"/api/tables/{table.id}/notifications", {"urls": ["json://127.0.0.1:1"]}
    assert site.server.client.post(
        url, json=body, headers={"Authorization": f"Bearer {table.token('')}"}
    ).is_client_error
    assert site.server.client.post(f"/tables/{table.id}/notifications", data={"url": body["urls"][0]}).is_client_error


def test_copy_link_works_over_plain_http(site):
    table, page = site.table("consensus"), site.page()
    page.goto(f"{site.url.replace('127.0.0.1', PLAIN_HOST)}/j/{table.personal_code('')}")
    page.get_by_role("button", name="Come back as").click()
    settle(page).goto(f"{page.url}/invite")
    assert not page.evaluate("isSecureContext")
    settle(page).get_by_role("button", name="Copy link").click()
    page.get_by_text("Use another address").click()
    page.get_by_label("Or a public address").press("Control+v")
    assert page.get_by_label("Or a public address").input_value().endswith(f"/j/{table.code}")
