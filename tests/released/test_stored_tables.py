"""Tables as a release stored them, each at the end of its rulebook's playthrough. These files never change."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from rulekeeper.host import Game
from rulekeeper.host.codec import RENAMED, encode
from rulekeeper.host.folder import Folder
from rulekeeper.host.importing import import_path
from rulekeeper.host.verify import verify
from rulekeeper.table.seats import seated

STORED = Path(__file__).with_name("format-1")


@pytest.fixture(
    params=[name + suffix for name in ("fools", "consensus", "syscards") for suffix in (".sqlite", ".jsonl")]
)
def game(request, tmp_path):
    path = Path(shutil.copy(STORED / request.param, tmp_path))
    if path.suffix == ".jsonl":
        folder = Folder(tmp_path)
        path = folder.file(import_path(folder, path))
    with Game.open(path) as game:
        yield game


def stored_events(game):
    file = STORED / f"{game.table.rulebook.name}.sqlite"
    with closing(sqlite3.connect(f"{file.as_uri()}?immutable=1", uri=True)) as db:
        events = [json.loads(body) for (body,) in db.execute("SELECT body FROM events ORDER BY seq")]
    return [event | {"kind": RENAMED[event["kind"]]} if event.get("kind") in RENAMED else event for event in events]


def holds(now, then):
    """Whether all that was stored is still there. A later release may add fields."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], then[key]) for key in then)
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


def test_a_stored_table_opens_whole_and_every_result_still_follows_from_its_faces(game):
    events = [encode(event) for _, event in game.record.events()]
    assert holds(events, stored_events(game))
    found = verify(game.record)
    assert (found.problems, found.recomputed > 0) == ([], True)


def test_every_seat_of_a_stored_table_has_its_view_and_can_play_on(game):
    for seat in seated(game.table):
        assert game.view(seat.id).picture is not None
        game.move(seat.id, "note", text=f"{seat.name} is back")
        assert game.view(None).entries[-1].text == f"{seat.name} is back"
