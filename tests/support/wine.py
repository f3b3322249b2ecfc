"""This checkout on Windows's Python, under Wine, in a folder with an accent in its name."""

import json
import re
import shutil
import subprocess
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from types import SimpleNamespace

import httpx

from deploy.download.systems import Wine
from rulekeeper.host.hosting import Host
from tests.support.hosts import HOST, body, open_table, texts_in
from tests.support.phones import Phone, drop_connections
from tests.support.servers import HOST_KEY
from tests.support.short_games import GAMES, play

ROOT = Path(__file__).parents[2]
CONNECTIONS = 600
"""More than the 512 that Python's selector loop holds on Windows."""


class Windows(Wine):
    """All of it is in `folder`, so a second run installs nothing."""

    def __init__(self, folder, python):
        super().__init__(folder)
        self.checkout = self.drive / "José" / "rk"
        self.install_python(self.drive / "Python", python)
        self._copy_checkout()

    def _copy_checkout(self):
        for old in ("src", "tests"):
            shutil.rmtree(self.checkout / old, ignore_errors=True)
        listed = subprocess.check_output(["git", "ls-files", "-z", "-co", "--exclude-standard"], cwd=ROOT, text=True)
        for name in filter(None, listed.split("\0")):
            (self.checkout / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, self.checkout / name)

    def launch(self, *words):
        """As a double click does."""
        return self.run("cmd", "/c", "Start on Windows.bat", *words, cwd=self.checkout)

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
            cwd=self.checkout,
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


def _with_no_python(windows):
    """The launcher meets stand-ins for winget and for a browser, which write down what they are asked."""
    tools, asked = windows.drive / "tools", windows.drive / "asked"
    installed = windows.home / "AppData" / "Local" / "Programs" / "Python" / "Python313"
    for left in (tools, installed):
        shutil.rmtree(left, ignore_errors=True)
    tools.mkdir()
    (tools / "browser.bat").write_text("@echo %1 >>C:\\asked\n")
    opener = r'cmd /c C:\tools\browser.bat "%1"'
    windows.run("reg", "delete", r"HKCR\https\shell", "/f")
    windows.run("reg", "add", r"HKCR\https\shell\open\command", "/ve", "/d", opener, "/f")

    def answering(typed):
        asked.write_text("")
        command = ("cmd", "/c", "Start on Windows.bat", "--version")
        with windows.start(*command, cwd=windows.checkout, WINEPATH=r"C:\tools;C:\Python\Library\bin") as launcher:
            said, _ = launcher.communicate(typed, timeout=300)
        assert "rulekeeper needs Python 3.11 or later" in said, said
        return launcher.returncode, asked.read_text().replace('"', "").strip()

    assert answering("n\n") == (1, "")
    assert answering("y\n") == (1, "https://www.python.org/downloads/")
    copy = f'xcopy /e /i /q C:\\Python "{windows.spelled(installed)}"'
    (tools / "winget.bat").write_text(f"@if %1==--version exit /b 0\n@echo %* >>C:\\asked\n@{copy}\n")
    assert [answering(typed) for typed in ("", "\n", "no\n")] == [(1, "")] * 3
    assert answering("y\n") == (0, "install --exact --id Python.Python.3.13 --source winget --scope user")
    shutil.rmtree(installed)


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
    _with_no_python(windows)
    yield "With no Python, it offered winget or the download page, used them only after a yes, and then ran."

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
