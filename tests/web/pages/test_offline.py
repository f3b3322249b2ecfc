import re

import pytest

from tests.web.pages.conftest import Sitting


@pytest.fixture
def larp(app, host):
    return Sitting(app, host.get("/new/fools").press("Open the table", name="Xyzzy night"))


def shell_of(browser):
    return re.search(r'data-shell="([^"]+)"', browser.reply.text)[1]


def test_what_a_browser_may_cache_says_nothing_of_any_table_or_seat(larp):
    ann = larp.join("Annabel")
    files = ann.client.get(f"{shell_of(ann)}/files").json()
    assert shell_of(ann) in files
    for reply in map(ann.client.get, files):
        assert "immutable" in reply.headers["cache-control"]
        assert not re.search(f"Xyzzy|Annabel|{larp.id}", reply.text)
    for own in ("", "/routine", "/manifest"):
        assert ann.client.get(larp.url + own).headers["cache-control"] == "no-store"


def test_a_shell_of_another_release_is_served_and_not_kept(stranger):
    assert stranger.client.get("/offline/fools/older").headers["cache-control"] == "no-cache"
    assert stranger.client.get("/offline/fools/older/static/nothing.js").status_code == 404


def test_a_stranger_gets_the_manifest_and_no_routine(larp, stranger):
    manifest = stranger.client.get(f"{larp.url}/manifest")
    assert (manifest.json()["start_url"], "Xyzzy" in manifest.text) == (larp.url, False)
    assert stranger.client.get(f"{larp.url}/routine").status_code == 401


@pytest.mark.parametrize("played", ["", "soon", "9" * 30, "-1"])
def test_a_bad_clock_costs_a_result_only_its_time(larp, played):
    form = {"_offer": f"by-hand:{larp.seat('')}", "pool": "4", "rolls": "win", "_played": played}
    larp.gm.post(f"{larp.url}/do", data=form)
    assert (larp.entries[-1].test.result, larp.entries[-1].played) == ("success", None)
