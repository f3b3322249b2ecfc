"""Whatever those in the know can reach by links, the others ask for too, as a shared or stale bookmark would."""

import csv
import re
from html import unescape

import pytest

from rulekeeper import rulebooks
from rulekeeper.table.seats import has_gm
from rulekeeper.web.pages import cookies
from tests.support import secret_tables
from tests.support.plain_browser import PlainBrowser
from tests.support.secret_tables import MARKUP, SECRET, Plot, marked

PLOTS = {
    secret_tables.fools: "fools",
    secret_tables.consensus: "consensus",
    secret_tables.consensus_with_no_gm: "consensus",
    secret_tables.syscards: "syscards",
    secret_tables.dice: "dice",
}
UNLINKED = ("", "/entries", "/news?cards=1", "/export", "/export?format=jsonl")
FAIRNESS = "/fairness"
"""It is worked out in the background, and has tests of its own."""


def kind_of(path):
    """Forms, entries and seats are each drawn by one route, so one of each will do. Every screen's address counts."""
    return path if path.startswith(("/screens", *UNLINKED[3:])) else re.sub(r"\?.*|(?<=\w)/.*", "?", path)


class Reader:
    def __init__(self, app, room, seat):
        self.client = PlainBrowser(app).client
        self.base = cookies.base_of(room.id, cookies.SEAT if seat else cookies.PROJECTOR)
        self.read = {}
        code = room.personal_code(seat, seat) if seat else room.codes(room.game.gm).projector
        assert self.client.post(f"/j/{code}", follow_redirects=False).is_redirect

    def fetch(self, path):
        reply = self.client.get(self.base + path, follow_redirects=False)
        assert reply.status_code < 500, path
        check_text_stays_text(path, reply)
        self.read[path] = reply.text
        return reply.text

    def browse(self, paths):
        waiting, kinds = list(paths), {FAIRNESS}
        for path in waiting:
            if kind_of(path) not in kinds and not re.search("[?&]as=", path):
                kinds.add(kind_of(path))
                waiting += map(unescape, re.findall(f'href="{self.base}([^"#]*)', self.fetch(path)))


def check_text_stays_text(path, reply):
    media_type = reply.headers.get("content-type", "").partition(";")[0]
    if media_type == "text/html":
        assert "<u>" not in reply.text and "\"'" not in reply.text, path
    elif media_type == "text/markdown":
        assert "<u>" not in reply.text and "*x*" not in reply.text, path
    elif media_type == "text/csv":
        cells = [cell for row in csv.reader(reply.content.decode("utf-8-sig").splitlines(True)) for cell in row]
        assert [cell for cell in cells if cell.startswith(MARKUP)] == [], path


def test_every_built_in_rulebook_has_a_plot():
    assert set(PLOTS.values()) == set(rulebooks.BUILT_IN)


@pytest.mark.parametrize("lay", PLOTS)
def test_no_page_or_download_tells_a_secret_or_takes_text_for_markup(app, lay):
    room = app.state.host.room(app.state.host.create(marked("Friday"), PLOTS[lay]).table)
    lay(plot := Plot(room.game))
    readers = {name: Reader(app, room, seat) for name, seat in {**plot.seats, "projector": None}.items()}
    screens = [f"/screens/{screen.name}" for screen in room.game.table.rulebook.part("pages").screens]
    in_the_know = [readers.pop(name) for name in (("GM", "Ann") if has_gm(room.game.table) else ("Ann",))]
    for reader in in_the_know:
        reader.browse([*UNLINKED, *screens])
    known = "".join(text for reader in in_the_know for text in reader.read.values())
    assert [secret for secret in plot.secrets if secret not in known] == []

    plot.move("GM", "remove-seat", seat=plot.seats["Cy"])
    bookmarks = sorted({path for reader in in_the_know for path in reader.read})
    as_ann = [f"{path}?as={plot.seats['Ann']}" for path in ("", "/export")]
    for name, reader in readers.items():
        for path in [*bookmarks, *as_ann]:
            reader.fetch(path)
        assert {path: told for path, text in reader.read.items() if (told := re.findall(rf"{SECRET}\d+", text))} == {}
        assert ("Friday" in reader.read[""]) == (name != "Cy")
        others = [room.personal_code(seat, seat) for each, seat in plot.seats.items() if each not in (name, "Cy")]
        shown = re.sub(r"<[^>]*>|\W", "", "".join(reader.read.values()))
        assert [code for code in others if code in shown] == []
