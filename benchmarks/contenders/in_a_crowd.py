"""A rush of phones that do as a browser does: join, and load the page and every file that it needs."""

import re
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread
from time import perf_counter
from urllib.parse import urlencode, urljoin

from benchmarks.contenders.at_the_table import drain
from benchmarks.rows import Sample
from tests.support.phones import gm_of_new_table
from tests.support.servers import ServerProcess

AT_ONCE = 20
"""How many are joining at any moment of a rush."""


class Tab:
    """A browser's connection, and its cookie."""

    def __init__(self, server: ServerProcess) -> None:
        self._connection = HTTPConnection("127.0.0.1", server.port, timeout=60)
        self._cookie = ""

    def ask(self, path: str, form: dict[str, str] | None = None) -> None:
        headers = {"Cookie": self._cookie, "Content-Type": "application/x-www-form-urlencoded"}
        body = urlencode(form).encode() if form else None
        self._connection.request("POST" if form else "GET", path, body, headers)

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


def join_rush(count: int) -> Sample:
    """Until the last has its page and files, each with an empty cache. Twenty who came earlier follow the table."""
    with TemporaryDirectory() as folder, ServerProcess(Path(folder)) as server, ThreadPoolExecutor(AT_ONCE) as threads:
        gm = gm_of_new_table(server)
        for number in range(AT_ONCE):
            Thread(target=drain, args=[gm.seat_a(f"Guest {number}").watch()], daemon=True).start()

        def join(number: int) -> bool:
            tab, cached = Tab(server), set[str]()
            tab.load(f"/j/{gm.join_code}", cached)
            tab.ask(f"/j/{gm.join_code}", {"name": f"Newcomer {number}"})
            tab.read()
            return f"Newcomer {number}" in tab.load(gm.pages, cached)

        start = perf_counter()
        joined = all(threads.map(join, range(count)))
        return Sample((perf_counter() - start) * 1000 / count, joined)
