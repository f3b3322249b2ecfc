"""A table of phones that do as the pages' scripts do: join, load every file, and fetch their page again at a change."""

import re
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter
from urllib.parse import urlencode, urljoin

from rulekeeper.web.pages.redraws import MERGE

from benchmarks.rows import Sample
from rulekeeper.web.pages.cookies import token_name
from tests.support.phones import Phone, gm_of_new_table
from tests.support.servers import ServerProcess

REPEATS = 5
AT_THE_DOOR = 20
"""How many are joining at any moment of a rush."""


class Tab:
    """A browser's connection, and its cookie."""

    def __init__(self, server: ServerProcess, cookie: str = "") -> None:
        self._connection = HTTPConnection("127.0.0.1", server.port, timeout=60)
        self._cookie = cookie

    def ask(self, path: str, form: dict[str, str] | None = None, *, again: bool = False) -> None:
        headers = {"Cookie": self._cookie, "Content-Type": "application/x-www-form-urlencoded"}
        body = urlencode(form).encode() if form else None
        self._connection.request("POST" if form else "GET", path, body, headers | ({MERGE: "1"} if again else {}))

    def read(self) -> str:
        reply = self._connection.getresponse()
        text = reply.read().decode()
        assert reply.status in (200, 303), f"{reply.status}: {text[:300]}"
        self._cookie = reply.getheader("Set-Cookie", self._cookie).partition(";")[0]
        return text

    def load(self, path: str, cached: set[str]) -> str:
        """A page, and the files that it names and that those import."""
        self.ask(path)
        text = self.read()
        for name in re.findall(r'"(/static/[^"#]+|\./\w+\.js)', text):
            if (file := urljoin(path, name)) not in cached:
                cached.add(file)
                self.load(file, cached)
        return text


@contextmanager
def _crowd(count: int) -> Iterator[tuple[Phone, list[Phone], list[Tab]]]:
    with TemporaryDirectory() as folder, ServerProcess(Path(folder)) as server:
        gm = gm_of_new_table(server)
        phones = [gm.seat_a(f"Guest {number}") for number in range(count)]
        yield gm, phones, [Tab(server, f"{token_name(gm.table)}={phone.token}") for phone in phones]


@contextmanager
def _redrawing(tabs: Sequence[Tab], path: str) -> Iterator[None]:
    for tab in tabs:
        tab.ask(path, again=True)
    yield
    for tab in tabs:
        tab.read()


def _median(once: Callable[[], float]) -> float:
    return median([once() for _ in range(1 + REPEATS)][1:]) * 1000


def every_redraw(count: int) -> Sample:
    """From a public change until the last phone has its page."""
    with _crowd(count) as (gm, _, tabs):

        def once() -> float:
            start = perf_counter()
            gm.command("add-counter", name=f"Doom {start}")
            with _redrawing(tabs, gm.pages):
                pass
            return perf_counter() - start

        return Sample(_median(once))


def command_amid_redraws(count: int) -> Sample:
    """Sent just after every phone has asked for its page."""
    with _crowd(count) as (gm, phones, tabs):

        def once() -> float:
            gm.command("add-counter", name=f"Doom {perf_counter()}")
            with _redrawing(tabs, gm.pages):
                start = perf_counter()
                phones[0].command("note", text="Hello")
                return perf_counter() - start

        return Sample(_median(once))


def chop_amid_redraws(count: int) -> Sample:
    """In everyone's sight, so that all redraw: from the first hand until both players have their new pages."""
    with _crowd(count) as (gm, (ann, bo, *_), tabs):

        def once() -> float:
            gm.command("ask:til-win", who=[ann.seat], others=[bo.seat], pool=4, seen_by="everyone")
            hands = ann.offer("show-hand"), bo.offer("show-hand")
            with _redrawing(tabs[2:], gm.pages):
                start = perf_counter()
                ann.command(hands[0], hand="rock")
                bo.command(hands[1], hand="scissors")
                with _redrawing(tabs[:2], gm.pages):
                    pass
                return perf_counter() - start

        return Sample(_median(once), ann.view()["entries"][-1]["test"]["result"])


def join_rush(count: int) -> Sample:
    """Until the last has its page and files, each with an empty cache. Twenty of them redraw all the while."""
    with _crowd(AT_THE_DOOR) as (gm, _, seated), ThreadPoolExecutor(AT_THE_DOOR) as door:

        def join(number: int) -> bool:
            tab, cached = Tab(gm.server), set[str]()
            tab.load(f"/j/{gm.join_code}", cached)
            tab.ask(f"/j/{gm.join_code}", {"name": f"Newcomer {number}"})
            tab.read()
            return f"Newcomer {number}" in tab.load(gm.pages, cached)

        start = perf_counter()
        joins = [door.submit(join, number) for number in range(count)]
        while not all(each.done() for each in joins):
            with _redrawing(seated, gm.pages):
                pass
        return Sample((perf_counter() - start) * 1000 / count, all(each.result() for each in joins))
