from contextlib import closing

import pytest

from rulekeeper.host.hosting import Host
from rulekeeper.rulebooks.consensus.files.scenario_file import read_scenario, shipped
from rulekeeper.web.app import create_app
from tests.support.matrix_games import Matrix
from tests.support.matrix_playthrough import whole_game
from tests.support.plain_browser import PlainBrowser
from tests.support.servers import HOST_KEY


@pytest.fixture
def app(tmp_path):
    with closing(Host(tmp_path, key=HOST_KEY, max_rate=0)) as host:
        yield create_app(host)


@pytest.fixture
def gm(app):
    return PlainBrowser(app).get(f"/host?key={HOST_KEY}").get("/new/consensus")


def opened(app, gm, **values):
    id = gm.press("Open the table", **values).reply.url.path.split("/")[2]
    return f"/t/{id}", app.state.host.room(id).game


def test_each_step_of_a_whole_game_is_drawn_with_what_is_wanted_on_the_page(app, gm):
    url, game = opened(app, gm, name="Friday")
    table = Matrix("Ann", "Bo", begin=False, game=game, die="piecepack")
    drawn = set()

    def look(_):
        for name, seat in table.seats.items():
            if wanted := table.wanted(name) - drawn:
                page = gm.get(url if name == "GM" else f"{url}?as={seat}").reply.text
                assert [move for move in wanted if f'data-move="{move}"' not in page] == []
                drawn.update(wanted)

    game.listeners.append(look)
    whole_game(table)
    assert drawn >= {"argue", "rate", "weigh", "vote", "call-rolls", "throw", "rank", "trouble", "next-round"}
    assert "The trouble stands for The Baroness: Frostbite" in gm.get(f"{url}/screens/report").text


def test_the_editor_opens_a_file_and_a_faulty_one_loses_nothing(app, gm):
    url, _ = opened(app, gm, name="Friday")
    gm.get(f"{url}/screens/scenario").press("Open the file", files={"file": ("mine.toml", b'title = "Mine"')})
    gm.press("Open the file", files={"file": ("bad.toml", b"titel = 3")})
    assert "bad.toml: unknown key 'titel'" in gm.text.lower()
    assert read_scenario(gm.press("Check it over").press("Download it").reply.content).title == "Mine"


def test_the_editor_tells_a_player_nothing_of_another_side(app, gm):
    url, game = opened(app, gm, name="Friday")
    game.move(game.gm, "scenario", name="drowned-bell")
    secret = shipped()["drowned-bell"].actors[1].brief[:15]
    assert secret in gm.get(f"{url}/screens/scenario").text
    assert secret not in gm.get(f"{url}/screens/scenario?as={game.join('Ann')}").text


@pytest.mark.parametrize(("typed", "name"), [("", "The Drowned Bell"), ("Class 9b", "Class 9b")])
def test_a_table_starts_from_a_shipped_scenario_and_keeps_a_name_that_was_typed(app, gm, typed, name):
    url, game = opened(app, gm, name=typed, shipped="The Drowned Bell")
    assert "Maren the ferrywoman" in gm.get(url).text
    assert (game.view(None).name, game.view(None).picture.style.die) == (name, "d6")


def test_a_faulty_upload_creates_no_table(app, gm):
    gm.press("Open the table", files={"file": ("mine.toml", b'title = "Mine"\n[[track]]\nstart = 3')})
    assert "mine.toml: track 1: it needs a name" in gm.text.lower()
    assert not app.state.host.folder.listings()
