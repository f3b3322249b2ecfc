"""What a rulebook's picture and screens can count on."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support import ledger
from tests.support.browser import settle
from tests.support.servers import ServerProcess


@pytest.fixture(scope="module")
def site_server(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", ledger.install(tmp_path_factory.mktemp("installed")))
        with ServerProcess(tmp_path_factory.mktemp("data")) as server:
            yield server


def test_a_form_that_goes_gives_its_words_back(site):
    table = site.table("ledger")
    table.move("", "load", file="apples pears")
    ann = table.join("Ann")
    why = ann.get_by_label("Why").last
    why.fill("They are bruised")
    table.move("", "mark", "apples", mark="sound", why="Crisp")
    expect(ann.get_by_text("Crisp")).to_be_visible()
    expect(why).to_have_value("They are bruised")
    expect(why).to_be_focused()
    table.move("", "mark", "pears", mark="sound", why="Ripe")
    expect(ann.locator("#toasts")).to_contain_text("They are bruised")


def test_a_clash_is_shown_once_and_the_second_sending_stands(site):
    table = site.table("ledger")
    table.move("", "load", file="apples")
    ann = table.join("Ann")
    ann.get_by_role("link", name="Reword").click()
    ann.get_by_label("Text").fill("plums")
    table.move("", "reword", text="pears", mark="Ripe")
    for shown in (ann.get_by_text("is now 'pears'"), ann.get_by_role("heading", name="plums")):
        ann.get_by_role("button", name="Reword").click()
        expect(shown).to_be_visible()
    expect(ann.get_by_text("Ripe", exact=True).first).to_be_visible()


def test_on_a_phone_a_result_below_a_long_picture_is_glimpsed_and_one_tap_away(site):
    table = site.table("ledger")
    table.move("", "load", file="a b c d e f")
    ann = table.join("Ann")
    table.move("", "note", text="Far below")
    expect(ann.locator("#glimpse")).to_have_attribute("data-text", "GM: Far below")
    ann.get_by_role("link", name="Jump to the record").click()
    expect(ann.get_by_text("Far below")).to_be_in_viewport()


def test_a_screen_recalculates_downloads_previews_and_stays_live(site):
    table = site.table("ledger")
    gm = table.gm()
    gm.get_by_role("link", name="The desk").first.click()
    settle(gm).get_by_label("Amounts").fill("20 22")
    expect(gm.get_by_text("Total: 42")).to_be_visible()
    table.move("", "load", file="apples")
    expect(gm.get_by_text("1 line so far")).to_be_visible()
    expect(gm.get_by_text("Total: 42")).to_be_visible()
    gm.get_by_role("button", name="Add one").click()
    expect(gm.get_by_label("Amounts")).to_have_value("20 22 1")
    with gm.expect_download() as saving:
        gm.get_by_role("button", name="Save the sum").click()
    assert (saving.value.suggested_filename, Path(saving.value.path()).read_text()) == ("sum à.txt", "20 22 1")

    for content, shown in [(b"\0", "Fruit.txt is not text"), (b"figs plums", "It holds figs and plums")]:
        gm.get_by_label("A file").set_input_files({"name": "fruit.txt", "mimeType": "text/plain", "buffer": content})
        gm.get_by_role("button", name="Preview").click()
        expect(gm.get_by_text(shown)).to_be_visible()
    gm.get_by_role("button", name="Load them").click()
    expect(gm.get_by_role("heading", name="plums", exact=True)).to_be_visible()
