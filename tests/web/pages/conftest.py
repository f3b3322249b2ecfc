from contextlib import closing
from dataclasses import dataclass
from types import SimpleNamespace

import pytest

from rulekeeper import rulebooks
from rulekeeper.host.hosting import Host
from rulekeeper.web.app import create_app
from tests.support import ledger
from tests.support.plain_browser import PlainBrowser
from tests.support.servers import HOST_KEY


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(rulebooks, "_registered", lambda: {"ledger": SimpleNamespace(load=lambda: ledger.RULEBOOK)})
        with closing(Host(tmp_path_factory.mktemp("data"), key=HOST_KEY, max_rate=0)) as host:
            yield create_app(host)


@pytest.fixture
def stranger(app):
    return PlainBrowser(app)


@pytest.fixture
def host(app):
    return PlainBrowser(app).get(f"/host?key={HOST_KEY}")


@dataclass
class Sitting:
    app: object
    gm: PlainBrowser

    def __post_init__(self):
        self.id = self.gm.reply.url.path.split("/")[2]
        self.url = f"/t/{self.id}"
        self.gm.get(self.url)

    @property
    def room(self):
        return self.app.state.host.room(self.id)

    @property
    def codes(self):
        return self.room.codes(self.room.game.gm)

    def at_the_door(self):
        return PlainBrowser(self.app).get(f"/j/{self.codes.join}")

    def join(self, name):
        return self.at_the_door().press("Join", name=name)

    def seat(self, name):
        game = self.room.game
        return next(seat.id for seat in game.view(game.gm).seats if seat.name == name) if name else game.gm

    def move(self, name, move, which="", /, **values):
        return self.room.game.move(self.seat(name), move, which, **values)

    @property
    def entries(self):
        return self.room.game.view(self.room.game.gm).entries


@pytest.fixture
def table(app, host):
    return Sitting(app, host.get("/new/ledger").press("Open the table", name="Friday"))
