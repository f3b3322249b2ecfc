"""Tables in files, and tables reached over HTTP."""

import sqlite3
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from uuid import uuid4

from rulekeeper.host import storage
from rulekeeper.host.export import export
from rulekeeper.host.game import Game
from tests.support.servers import HOST_KEY
from tests.support.tables import Sitting, bare

SECRET = "xyzzy"


class Clock:
    """For a host: it stands still until it is moved on."""

    def __init__(self):
        self.now = datetime.now(UTC)

    def __call__(self):
        return self.now

    def skip(self, **span):
        self.now += timedelta(**span)


def note(room, text):
    room.command(room.game.gm, "note", {"text": text}, uuid4().hex)


def texts_in(path):
    with reading(path) as record:
        return [said.entry.text for said in record.read(None)]


def sit_at_file(path, name="Friday"):
    """Like `sit_down`, with the system's own dice."""
    path.parent.mkdir(exist_ok=True)
    game = Game.create(name, bare("fools"), path=path)
    return Sitting(game, game.gm, game.join("Ann"), game.join("Bo"))


def play_an_evening(table):
    """One of each kind of entry and mark, ending with a test half thrown. Bo is never told the secret."""
    table.move(table.gm, "chapter", title="The docks")
    table.ask(pool=4, purpose="Pick the lock")
    (wrong,) = table.move(table.ann, "enter", rolls="w")
    table.move(table.gm, "void", entry=wrong.id, reason="Wrong hand")
    table.move(table.ann, "enter", rolls="loss, rock/scissors")
    table.move(table.ann, "note", text=f"I pocket the {SECRET}", to="gm")
    (typo,) = table.move(table.bo, "note", text="I wiat")
    table.move(table.gm, "correct", entry=typo.id, text="I wait", reason="Typo")
    (hidden,) = table.ask("til-lose", who=["Bo"], pool=2, purpose="Notice", hide="everything")
    table.move(table.gm, "reveal", entry=hidden.id)
    table.move(table.bo, "report", "til-lose", pool=3, result="2")
    table.move(table.gm, "add-counter", name="Doom", value=2)
    table.ask(who=["Bo"], pool=6, purpose="Swim")
    table.move(table.bo, "enter", rolls="tie")
    return table


def exported(record, format="jsonl", sight=None):
    return "".join(export(record, format, sight))


def reading(path):
    return closing(storage.for_reading(path))


def tamper(path, statement):
    """Change a table's file as another program would."""
    with closing(sqlite3.connect(path)) as db, db:
        assert db.execute(statement).rowcount


@contextmanager
def full_disk(record):
    """SQLite answers a file that may not grow just as it does a disk with no room."""
    record.rows("PRAGMA max_page_count = 1")
    yield
    record.rows("PRAGMA max_page_count = 1000000")


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


HOST = bearer(HOST_KEY)


def body(reply, status=200):
    assert reply.status_code == status, reply.text
    return reply.json()


def refusal(reply):
    """Its status, its word and its message."""
    return reply.status_code, reply.json()["error"], reply.json()["message"]


@dataclass
class Caller:
    """A seat that plays over HTTP."""

    client: object
    table: str
    seat: str
    token: str = field(repr=False)
    join_code: str = ""

    def url(self, route):
        return f"/api/tables/{self.table}/{route}"

    def get(self, route, **query):
        return self.client.get(self.url(route), params=query, headers=bearer(self.token))

    def post(self, route, content=None):
        return self.client.post(self.url(route), json=content, headers=bearer(self.token))

    def send(self, offer, id=None, /, **values):
        return self.post("commands", {"id": id or uuid4().hex, "offer": offer, "values": values})

    def note(self, text, to="everyone"):
        return body(self.send("note", text=text, to=to))["entries"][0]

    def view(self):
        return body(self.get("view"))

    def offer(self, move):
        return next(offer["id"] for offer in self.view()["offers"] if offer["move"] == move)

    def texts(self):
        return [entry["text"] for entry in self.view()["entries"]]

    def try_to_seat(self, name, code=None):
        return self.client.post(self.url("seats"), json={"join_code": code or self.join_code, "name": name})

    def seat_a(self, name, code=None):
        return Caller(self.client, **body(self.try_to_seat(name, code), 201))


def open_table(client, name="Friday", rulebook="fools", **more):
    """The GM of a new table."""
    reply = client.post("/api/tables", json={"name": name, "rulebook": rulebook, **more}, headers=HOST)
    return Caller(client, **body(reply, 201))
