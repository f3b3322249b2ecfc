"""Work at a live table. A server has a process of its own, so times are by the wall clock, over many tries."""

import json
import shutil
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from http.client import HTTPResponse
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from threading import Thread
from time import perf_counter
from uuid import uuid4

from benchmarks.rows import Sample, timed
from rulekeeper.host import Game, storage
from tests.support.phones import Phone, command, gm_of_new_table
from tests.support.servers import ServerProcess

REPEATS = 60
WARM_UP = 10


class BareServer(ServerProcess):
    program = str(Path(__file__).with_name("bare_server.py"))


@contextmanager
def _serving(kind: type[ServerProcess] = ServerProcess) -> Iterator[ServerProcess]:
    with TemporaryDirectory() as folder, kind(Path(folder)) as server:
        yield server


def _median(once: Callable[[], float]) -> float:
    """In milliseconds, of a function that gives its own seconds."""
    return median([once() for _ in range(WARM_UP + REPEATS)][WARM_UP:]) * 1000


def _least(work: Callable[[], object]) -> float:
    """In milliseconds. Where each try does the same work, the quickest is the one that a busy machine left alone."""
    return min(_seconds(work) for _ in range(WARM_UP + REPEATS)) * 1000


def _seconds(work: Callable[[], object]) -> float:
    start = perf_counter()
    work()
    return perf_counter() - start


def _hear(stream: HTTPResponse, words: bytes = b"data:") -> None:
    """Wait for the words with no parsing, which would add the same to both sides and flatter the ratio."""
    heard = b""
    while words not in heard:
        if not (more := stream.fp.read1()):
            raise EOFError("the stream ended")
        heard += more


def _connected(phones: Sequence[Phone], *, pages: bool) -> list[HTTPResponse]:
    streams = [phone.watch() if pages else phone.stream(f"{phone.api}/stream") for phone in phones]
    for stream in streams:
        _hear(stream)
    return streams


def _players(gm: Phone, count: int) -> list[Phone]:
    return [gm.seat_a(f"Guest {number}") for number in range(count)]


def _broadcast(phones: Sequence[Phone], streams: Sequence[HTTPResponse]) -> Sample:
    def once() -> float:
        start = perf_counter()
        phones[0].send(f"{phones[0].api}/commands", command("note", text="The lights go out"))
        for stream in streams:
            _hear(stream, b"The lights go out")
        taken = perf_counter() - start
        phones[0].reply()
        return taken

    return Sample(_median(once), len(streams))


def broadcast(count: int, pages: bool) -> Sample:
    with _serving() as server:
        phones = _players(gm_of_new_table(server), count)
        return _broadcast(phones, _connected(phones, pages=pages))


def bare_broadcast(count: int) -> Sample:
    with _serving(BareServer) as server:
        phones = [Phone(server, "table") for _ in range(count)]
        return _broadcast(phones, _connected(phones, pages=False))


def chop(count: int) -> Sample:
    """From the first hand being sent until both phones have the result."""
    with _serving() as server:
        ann, bo, *_ = phones = _players(gm := gm_of_new_table(server), count)
        streams = _connected(phones, pages=True)

        def once() -> float:
            gm.command(
                "ask:til-win", who=[ann.seat], others=[bo.seat], pool=4, seen_by="parties", purpose="Arm-wrestle"
            )
            hands = ann.offer("show-hand"), bo.offer("show-hand")
            start = perf_counter()
            ann.command(hands[0], hand="rock")
            bo.command(hands[1], hand="scissors")
            for stream in streams[:2]:
                _hear(stream, b"Arm-wrestle")
            return perf_counter() - start

        return Sample(_median(once), ann.view()["entries"][-1]["test"]["result"])


def _counting(gm: Phone, streams: Sequence[HTTPResponse], shown: str) -> Sample:
    """From one more on a counter until every page has it. `shown` is how the new value appears there."""
    values, offer = iter(range(101, 999)), gm.offer("count")

    def once() -> float:
        start, words = perf_counter(), shown.format(next(values)).encode()
        gm.send(f"{gm.api}/commands", command(offer))
        for stream in streams:
            _hear(stream, words)
        taken = perf_counter() - start
        gm.reply()
        return taken

    return Sample(_median(once), len(streams))


def public_change(count: int) -> Sample:
    with _serving() as server:
        phones = _players(gm := gm_of_new_table(server), count)
        gm.command("add-counter", name="Doom", value=100)
        return _counting(gm, _connected(phones, pages=True), 'figure\\">{}<')


def story_change(rounds: int, count: int) -> Sample:
    """Six sides have argued in every round, and each phone is on the story's page."""
    with _serving() as server:
        gm = gm_of_new_table(server, "consensus")
        for side in range(6):
            gm.command("add-side", name=f"Side {side}")
        phones = _players(gm, count)
        gm.command("add-track", name="Doom", start=100, most=999)
        for number in range(rounds):
            gm.command(f"next-round::{number}")
            for _ in range(6):
                gm.command(f"argue::{number + 1}", text="It rains", reasons="Clouds\nWind", strength="always")
            gm.command(f"roll-all::{number + 1}")
        streams = [phone.watch("/screens/report") for phone in phones]
        for stream in streams:
            _hear(stream)
        return _counting(gm, streams, "Doom: 100 \\u2192 {}")


def throw_among_many(tests: int, watching: int) -> Sample:
    """One player after another throws, and loads their page, while GMs have theirs open."""
    with _serving() as server:
        phones = _players(gm := gm_of_new_table(server), tests)
        gm.command("ask:til-lose", who=[phone.seat for phone in phones], pool=5)
        for _ in range(watching):
            other = gm.seat_a(f"GM {uuid4().hex[:6]}")
            gm.command("set-role", seat=other.seat, role="gm")
            Thread(target=drain, args=[other.watch()], daemon=True).start()
        waiting = iter(phones)

        def once() -> float:
            phone = next(waiting)
            offer = phone.offer("enter")
            return _seconds(lambda: (phone.command(offer, rolls="lose"), phone.fetch(phone.pages)))

        return Sample(_median(once))


def drain(stream: HTTPResponse) -> None:
    with suppress(OSError):
        while stream.fp.read1():
            pass


def _table_of(entries: int, shelf: Path, folder: Path) -> Path:
    """A copy of a table at which eight have played that long: notes, secret notes and tests. It is played only once."""
    if not (kept := shelf / f"{entries}.sqlite").exists():
        shelf.mkdir(exist_ok=True)
        with Game.create("A long campaign", "fools", seed=1) as game:
            seats = [game.join(f"Player {number}") for number in range(8)]
            for number in range(entries - len(game.view(game.gm).entries)):
                seat = seats[number % 7]
                if number % 10:
                    game.command(seat, "note", {"text": f"Note {number}", "to": "everyone" if number % 4 else "gm"})
                else:
                    game.command(game.gm, "ask:til-lose", {"who": [seat], "pool": 5, "draw": True})
            storage.save_as(game.record, kept)
    (folder / "tables").mkdir(exist_ok=True)
    return Path(shutil.copy(kept, folder / "tables" / "campaign.sqlite"))


def _come_to(server: ServerProcess, entries: int, shelf: Path) -> Phone:
    """A way to seat newcomers at such a table."""
    _table_of(entries, shelf, server.data)
    host = Phone(server, "campaign")
    host.join_code = json.loads(host.fetch(f"{host.api}/codes"))["join"]
    return host


def one_command(entries: int, shelf: Path) -> Sample:
    with _serving() as server:
        phone = _come_to(server, entries, shelf).seat_a("Ann")
        return Sample(_median(lambda: _seconds(lambda: phone.command("note", text="Hello"))))


def one_page(entries: int, shelf: Path) -> Sample:
    with _serving() as server:
        phone = _come_to(server, entries, shelf).seat_a("Ann")
        return Sample(_least(lambda: phone.fetch(phone.pages)), len(phone.view()["entries"]))


def reopen(entries: int, shelf: Path) -> Sample:
    """With the check of the whole file, as far as the GM's first view. The answer is the latest entry."""

    def latest() -> str:
        with Game.open(path) as game:
            return game.view(game.gm).entries[-1].id

    with TemporaryDirectory() as folder:
        path = _table_of(entries, shelf, Path(folder))
        return timed(latest)


def parse_rows(entries: int, shelf: Path) -> Sample:
    def latest() -> str:
        with closing(sqlite3.connect(path)) as db:
            for (body,) in db.execute("SELECT body FROM events"):
                event = json.loads(body)
        return event["entry"]["id"]

    with TemporaryDirectory() as folder:
        path = _table_of(entries, shelf, Path(folder))
        return timed(latest)


def memory(count: int, entries: int, shelf: Path) -> Sample:
    """The most seen while every phone loads its page and listens, and the host exports the whole record."""
    with _serving() as server:
        phones = _players(host := _come_to(server, entries, shelf), count)
        _broadcast(phones, streams := _connected(phones, pages=True))
        most = server.megabytes()
        with host.stream(f"{host.api}/export") as export:
            while export.read(2**20):
                most = max(most, server.megabytes())
        return Sample(most, len(streams))


def bare_memory(count: int) -> Sample:
    with _serving(BareServer) as server:
        phones = [Phone(server, "table") for _ in range(count)]
        _broadcast(phones, streams := _connected(phones, pages=False))
        return Sample(server.megabytes(), len(streams))
