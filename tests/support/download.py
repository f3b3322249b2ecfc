"""Playing in a download as its user would: unpacked, moved, read-only, and with no Python on the path."""

import io
import json
import re
import shutil
import subprocess
import time
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from threading import Timer

from hatchling.builders.wheel import WheelBuilder
from PIL import Image

from deploy.download.build import PYTHON
from rulekeeper import rulebooks
from rulekeeper.web.pages.cookies import base_of, token_name
from tests.support.chat_service import ChatService
from tests.support.hosts import HOST, Caller, bearer, body, open_table, refusal
from tests.support.installed import browser_at, look_around
from tests.support.pictures import picture, upload
from tests.support.servers import HOST_KEY
from tests.support.short_games import GAMES, play
from tests.support.workbooks import workbook

ROOT = Path(__file__).parents[2]
PATIENCE = 120
"""Seconds."""


def try_out(system, archive, work, earlier=None):
    """Yields a line for each thing that held. `work` is for this alone."""
    program = _unpacked(system, archive, work)
    before = _listing(program.parent)
    old_program = earlier and _installed(system, earlier, work / "earlier")
    home = system.new_user(work / "home")
    seats = earlier and _played_in(system, old_program, home)
    shutil.rmtree(work / "earlier", ignore_errors=True)
    (empty := work / "empty").mkdir()
    system.hide_programs(empty)
    if earlier:
        yield f"It found the tables of {earlier}: {_play_on(system, program, *seats)}"
    system.environment |= {"RULEKEEPER_DATA": system.spelled(work / "data"), "RULEKEEPER_HOST_KEY": HOST_KEY}

    began = time.perf_counter()
    with _serving(system, program, BROWSER=(browser := _Browser(system, work)).program) as (client, link):
        assert browser.opened() == link
        yield f"It asked a browser for the host's page {time.perf_counter() - began:.1f} s after starting."
        assert "already running" in system.run(program, BROWSER=browser.program, DISPLAY="", WAYLAND_DISPLAY="")
        assert browser.opened() == link
        yield "Started again as by a double click, it opened that page again."
        yield look_around(client)
        for check in (_games, _odds, _rosters, _pictures, _other_libraries):
            yield from check(client)
    yield _commands(system, program)
    assert _listing(program.parent) == before
    yield f"All that was in {system.spelled(program.parent)}, which is read-only and has not changed."


def _unpacked(system, archive, work):
    """Returns its program. The example rulebooks are added as its notes say."""
    shutil.unpack_archive(archive, work / "unpacked")
    (folder,) = (work / "unpacked").iterdir()
    for example in ("classic-challenge", "sealed-bids"):
        (wheel,) = WheelBuilder(str(ROOT / "examples" / example)).build(directory=str(work), versions=["standard"])
        shutil.unpack_archive(wheel, folder / "rulebooks", "zip")
    licences = (folder / "Licences.txt").read_text("utf-8")
    assert all(words in licences for words in ("PYTHON SOFTWARE FOUNDATION LICENSE", "openssl", "pillow", "apprise"))
    name = "rulekeeper.exe" if system.is_windows else "rulekeeper"
    system.run(folder / name, "--version")
    folder = folder.rename(work / "José & Michał's games")
    for path in (folder, *folder.rglob("*")):
        path.chmod(path.stat().st_mode & ~0o222)
    return folder / name


def _listing(folder):
    """Root can write to a read-only folder, so look at whether anything did."""
    return {path: path.lstat().st_mtime_ns for path in folder.rglob("*")}


class _Browser:
    """A program that writes down the link and the variables that it is started with."""

    def __init__(self, system, folder):
        self.program = folder / ("browser.bat" if system.is_windows else "browser")
        self._notes = folder / "opened"
        batch = '@set >"%~dp0opened"\n@echo %* >>"%~dp0opened"\n'
        self.program.write_text(batch if system.is_windows else f'#!/bin/sh\n{{ set; echo "$1"; }} >"{self._notes}"\n')
        self.program.chmod(0o755)

    def opened(self):
        def noted():
            return self._notes.exists() and re.search(r"(?s)(.*)^(http:\S+)", self._notes.read_text("latin-1"), re.M)

        variables, link = _awaited(noted).groups()
        assert not re.search("LD_LIBRARY_PATH=.*_internal", variables), "the browser is given the download's libraries"
        self._notes.unlink()
        return link


def _awaited(found):
    deadline = time.monotonic() + PATIENCE
    while not (result := found()):
        assert time.monotonic() < deadline, "it never came"
        time.sleep(0.02)
    return result


@contextmanager
def _serving(system, *command, **variables):
    """Gives a client and the host's link. It ends as in a power cut, and its workers must end with it."""
    serve = ["serve", "--host", "127.0.0.1", "--port", "0", *([] if "BROWSER" in variables else ["--no-browser"])]
    with system.start(*command, *serve, **variables) as server:
        (overdue := Timer(PATIENCE, server.kill)).start()
        try:
            said = ""
            while not (found := re.search(r"(http://127\.0\.0\.1:\d+)/host\S+", said)):
                line = server.stdout.readline()
                assert line, said
                said += line
            overdue.cancel()
            with browser_at(found[1]) as client:
                yield client, found[0]
        finally:
            overdue.cancel()
            server.kill()
            said, _ = server.communicate(timeout=PATIENCE)
            assert "Traceback" not in said, said


def _games(client):
    for game in GAMES:
        gm = open_table(client, rulebook=game.rulebook)
        result = play(game, gm)
        export = client.get(gm.url("export"), params={"format": "jsonl"}, headers=HOST).raise_for_status().content
        copy = Caller(client, **body(client.post("/api/tables/import", content=export, headers=HOST), 201))
        assert (copy.table != gm.table, game.check(copy)) == (True, game.check(gm))
        yield f"Played, exported and imported {game.rulebook}: {result}"
    assert "Not begun yet" in _page(open_table(client, rulebook="bids"))
    yield "A rulebook from another package drew its own template."


def _odds(client):
    assert body(client.get("/odds/fools/til-win/json?pool=6&difficulty=2"))["odds"]["success"] == "473/729"
    yield "A worker gave the odds."


def _rosters(client):
    rows = [["Name", "Strength", "Wits", "Dodge"], ["Мария Иванова", "4", "2", "1"]]
    for content in (workbook(Cast=rows), "\r\n".join(map(";".join, rows)).encode("cp1251")):
        gm = open_table(client)
        body(gm.send(gm.offer("import-roster"), roster=upload(content, "cast")))
        assert "Мария Иванова" in str(gm.view())
    for name in ("cast.xls", "cast.ods"):  # They hold no character, but only their readers could tell what is hidden.
        content = (ROOT / "tests" / "files" / "saved" / name).read_bytes()
        assert "2 hidden rows" in refusal(gm.send(gm.offer("import-roster"), roster=upload(content, name)))[2]
    yield "A roster was imported from xlsx, and from CSV in a Cyrillic code page. xls and ods were read."


def _pictures(client):
    gm = open_table(client, rulebook="consensus")
    for format in (formats := ("JPEG", "PNG", "WEBP", "GIF", "BMP", "AVIF")):
        size = (60, 40 + formats.index(format))
        body(gm.send(gm.offer("set-board"), picture=upload(picture(size=size, format=format))))
        shown = client.get(re.search(r'src="([^"]+/pictures/[^"]+)', _page(gm))[1]).raise_for_status()
        assert Image.open(io.BytesIO(shown.content)).size == size
    yield f"A map was uploaded and shown from {', '.join(formats)}."


def _other_libraries(client):
    gm = open_table(client, rulebook="consensus")
    body(gm.send(gm.offer("load-scenario"), file='title = "Ford"\nbriefing = "**Deep**: see https://example.org"'))
    assert re.search(r'<strong>Deep</strong>: see <a [^>]*href="https://example.org"', _page(gm))
    yield "A scenario was read from TOML, and its Markdown drawn."
    with ChatService() as chat:
        channel = {"urls": [chat.url.replace("http", "json")], "test": True}
        body(client.post(gm.url("notifications"), json=channel, headers=HOST))
        _awaited(lambda: chat.messages)
    yield "A stand-in for a chat channel got its message."
    fields = body(client.get("/openapi.json"))["components"]["schemas"]["Command"]["properties"]
    assert any("description" in field for field in fields.values())
    yield "The API described its fields."


def _page(seat):
    seat.client.cookies.set(token_name(seat.table), seat.token)
    return seat.client.get(base_of(seat.table)).raise_for_status().text


def _commands(system, program):
    began = time.perf_counter()
    assert _answer(system, program, "odds fools til-win --pool 6 --difficulty 2")["odds"]["success"] == "473/729"
    took = time.perf_counter() - began
    said = system.run(program, "--help")
    assert all(re.search(rf"^  {name} ", said, re.M) for name in (*rulebooks.BUILT_IN, "classic", "bids")), said
    assert "%" in system.run(program, "odds", "fools", "til-win", "--pool", "2..4")
    return f"The command listed every rulebook, and gave odds in {took:.1f} s."


def _answer(system, program, line):
    return json.loads(system.run(program, *line.split(), "--json"))


def _installed(system, commit, folder):
    """That commit, in a Python of its own."""
    python = system.install_python(folder / "python", PYTHON)
    subprocess.run(["git", "archive", "--output", folder / "source.zip", commit], cwd=ROOT, check=True)
    system.run(python, "-m", "pip", "install", "--quiet", folder / "source.zip")
    return [python, "-m", "rulekeeper"]


def _played_in(system, command, home):
    """In the data folder that it chooses. Returns its host key, and each game with its GM."""
    with _serving(system, *command) as (client, link):
        host = bearer(key := link.partition("key=")[2])
        tables = []
        for game in GAMES:
            new = client.post("/api/tables", json={"name": "Friday", "rulebook": game.rulebook}, headers=host)
            play(game, gm := Caller(client, **body(new, 201)))
            tables.append((game, gm))
    assert any(home.rglob("*.sqlite")), "the tables are not in the home that was made for them"
    return key, tables


def _play_on(system, program, key, tables):
    with _serving(system, program) as (client, link):
        assert link.endswith(f"key={key}")
        for game, old in tables:
            game.check(gm := replace(old, client=client))
            gm.seat_a("Newcomer").note("Still here")
            assert "Still here" in gm.texts()
    for _, gm in tables:
        system.run(program, "table", "verify", gm.table)
    folder = _answer(system, program, "table list")["folder"]
    return f"{len(tables)} in {folder}, with their host key, links and codes. Each was played on, and verified."
