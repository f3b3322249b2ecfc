"""This checkout on Windows's Python, under Wine, in a folder with an accent in its name."""

import json
import os
import re
import shutil
import subprocess
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from types import SimpleNamespace

import httpx

from rulekeeper.host.hosting import Host
from tests.support.hosts import HOST, body, open_table, texts_in
from tests.support.phones import Phone, drop_connections
from tests.support.servers import HOST_KEY
from tests.support.short_games import GAMES, play

ROOT = Path(__file__).parents[2]
CONNECTIONS = 600
"""More than the 512 that Python's selector loop holds on Windows."""


class Windows:
    """All of it is in `folder`, so a second run installs nothing."""

    def __init__(self, folder, python):
        self.drive = folder / "drive_c"
        self.checkout = self.drive / "José" / "rk"
        self.environment = {name: value for name, value in os.environ.items() if name[:6] != "PYTHON"} | {
            "WINEPREFIX": str(folder),
            "WINEPATH": r"C:\Python;C:\Python\Library\bin",
            "WINEDEBUG": "-all",
            "LC_ALL": "C.UTF-8",
            "RULEKEEPER_DATA": "",
        }
        if not (self.drive / "Python" / "python.exe").exists():
            folder.mkdir(parents=True, exist_ok=True)
            subprocess.run(["wineboot", "--init"], env=self.environment, check=True)
            where = ["--prefix", self.drive / "Python", "--platform", "win-64", "--channel", "conda-forge"]
            subprocess.run(["micromamba", "create", "--quiet", "--yes", *where, f"python={python}"], check=True)
        self.home = next(path for path in (self.drive / "users").iterdir() if path.name != "Public")
        self._supply_randomness()
        self._copy_checkout()

    def _supply_randomness(self):
        """Pydantic, like all Rust, asks for this of a library that Wine 8 lacks. Wine has it under another name."""
        if not (library := self.drive / "windows" / "system32" / "bcryptprimitives.dll").exists():
            (exports := library.with_suffix(".def")).write_text("EXPORTS\nProcessPrng = advapi32.SystemFunction036\n")
            subprocess.run(["ld", "-m", "i386pep", "--shared", "-e", "0", "-o", library, exports], check=True)

    def _copy_checkout(self):
        for old in ("src", "tests"):
            shutil.rmtree(self.checkout / old, ignore_errors=True)
        listed = subprocess.check_output(["git", "ls-files", "-z", "-co", "--exclude-standard"], cwd=ROOT, text=True)
        for name in filter(None, listed.split("\0")):
            (self.checkout / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, self.checkout / name)

    def start(self, *command, **variables):
        """Through pipes, since Wine gives a program no handle on most other kinds of file."""
        pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        environment = self.environment | variables
        return subprocess.Popen(["wine", *command], cwd=self.checkout, env=environment, encoding="cp1252", **pipes)

    def launch(self, *words):
        """As a double click does."""
        with self.start("cmd", "/c", "Start on Windows.bat", *words) as launcher:
            said = launcher.stdout.read()
        assert launcher.returncode == 0, said
        return said

    @contextmanager
    def serving(self):
        """On leaving, its window is closed."""
        (sign := self.drive / "closed").unlink(missing_ok=True)
        serve = ["serve", "--host", "127.0.0.1", "--port", "0", "--no-browser"]
        with self.start(
            r".venv\Scripts\python.exe",
            "-m",
            "tests.support.closing_window",
            r"C:\closed",
            *serve,
            RULEKEEPER_HOST_KEY=HOST_KEY,
        ) as server:
            try:
                said = ""
                while not (found := re.search(r"http://127\.0\.0\.1:(\d+)/", said)):
                    line = server.stdout.readline()
                    assert line, said
                    said += line
                with httpx.Client(base_url=found[0], timeout=120, trust_env=False) as client:
                    yield SimpleNamespace(client=client, port=int(found[1]))
            finally:
                sign.touch()
                said = server.stdout.read()
                assert "Traceback" not in said, said


def try_out(windows):
    """Yields a line for each thing that held."""
    data, app_data = windows.home / "rulekeeper-data", windows.home / "AppData" / "Local" / "rulekeeper"
    for left in (data, app_data):
        shutil.rmtree(left, ignore_errors=True)
    with closing(Host(app_data)) as earlier:
        earlier.create("From AppData", "fools")
    listed = json.loads(windows.launch("table", "list", "--json").splitlines()[-1])
    assert [table["name"] for table in listed["tables"]] == ["From AppData"], listed
    yield rf"The launcher ran in C:\José\rk, and brought a table from AppData to {listed['folder']}."

    with windows.serving() as server:
        for game in GAMES:
            drop_connections(server.port)
            gm = open_table(server.client, rulebook=game.rulebook)
            yield f"After 200 dropped connections, {game.rulebook}: {play(game, gm)}"
        with ExitStack() as held:
            for _ in range(CONNECTIONS):
                held.callback((phone := Phone(server)).hang_up)
                phone.fetch("/api/health")
            with gm.client.stream("GET", gm.url("stream"), headers={"Authorization": f"Bearer {gm.token}"}) as stream:
                gm.note("Heard live")
                assert any("Heard live" in line for line in stream.iter_lines())
        yield f"A stream was heard with {CONNECTIONS} connections open."
        assert body(server.client.get("/odds/fools/til-win/json?pool=6&difficulty=2"))["odds"]["success"] == "473/729"
        yield "A worker gave the odds."
        for step in ("archive", "restore"):
            server.client.post(gm.url(step), headers=HOST).raise_for_status()
        gm.note("A wrong turn")
        server.client.get("/host", params={"key": HOST_KEY})
        assert server.client.post(f"/tables/{gm.table}/backups/00001-closing").is_redirect
        assert "A wrong turn" not in gm.texts()
        yield "A table was archived, brought back, and restored from a backup."
        gm.note("The last word")

    assert not list(data.rglob("*-wal"))
    for path in (data / "tables" / f"{gm.table}.sqlite", max((data / "backups" / gm.table).iterdir())):
        assert texts_in(path)[-1] == "The last word"
    yield "Closing the window left each table in one file, and backed up."
