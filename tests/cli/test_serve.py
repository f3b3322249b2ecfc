import os
import re
import socket
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import httpx
import pytest

from rulekeeper.cli import serve
from tests.support.command_line import rulekeeper

ROOT = Path(__file__).parents[2]
PRETENDING = """
import sys, webbrowser
from rulekeeper.cli import main
webbrowser.open = lambda link: print("OPENED", link, flush=True)
sys.exit(main())
"""


@contextmanager
def serving(data, *flags):
    """Gives the process, and what it says as far as opening the browser."""
    command = [sys.executable, "-c", PRETENDING, "serve", "--host", "127.0.0.1", "--port", "0", "--data", data, *flags]
    environment = {name: value for name, value in os.environ.items() if name != "RULEKEEPER_HOST_KEY"}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as process:
        try:
            said = ""
            while "OPENED" not in said and (line := process.stdout.readline()):
                said += line
            yield process, said
        finally:
            process.kill()


def test_it_opens_the_hosts_page_says_what_is_happening_and_reopens_when_started_again(tmp_path, monkeypatch):
    with serving(tmp_path, "--public-url", "game.example.org") as (process, said):
        link = re.search(r"OPENED (\S+)", said)[1]
        for words in ("Leave this window open", f"  {link}\n", "https://game.example.org", str(tmp_path), "Ctrl+C"):
            assert words in said
        with httpx.Client(follow_redirects=True, trust_env=False) as client:
            assert "Start a game" in client.get(link).text

        opened = []
        monkeypatch.setattr(serve.webbrowser, "open", opened.append)
        again = rulekeeper("serve --host 127.0.0.1 --data", tmp_path)
        assert (again.status, opened, "already running" in again.out) == (0, [link], True)
        assert "already serving" in rulekeeper("serve --host 127.0.0.1 --no-browser --data", tmp_path).complaint

        if os.name != "nt":
            process.terminate()
            assert ("Every table is saved" in process.stdout.read(), process.wait()) == (True, 0)


@pytest.mark.skipif(os.name == "nt", reason="Windows lets nobody delete a file that is open")
def test_it_does_not_say_that_every_table_is_saved_when_ones_file_has_gone(tmp_path):
    with serving(tmp_path / "data") as (process, said), httpx.Client(trust_env=False) as client:
        link = httpx.URL(re.search(r"OPENED (\S+)", said)[1])
        client.get(link)
        client.post(link.join("/new/fools"), data={"name": "Friday"})
        (tmp_path / "data").rename(tmp_path / "bin")
        process.terminate()
        farewell = " ".join(process.stdout.read().split())
    assert ("Friday was removed during play" in farewell, "Every table is saved" in farewell) == (True, False)


def test_a_port_that_is_taken_is_passed_over_unless_it_was_asked_for(tmp_path, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert "in use" in rulekeeper(f"serve --host 127.0.0.1 --port {port} --data", tmp_path).complaint
        used = []
        monkeypatch.setattr(serve, "PORT", port)
        monkeypatch.setattr(
            "rulekeeper.web.server.run", lambda app, bound, ready: used.append(app.state.addresses.port)
        )
        assert rulekeeper("serve --host 127.0.0.1 --data", tmp_path).status == 0
        assert port < used[0] <= port + 1000


def test_a_public_address_that_makes_no_sense_is_refused(tmp_path):
    complaint = rulekeeper("serve --host 127.0.0.1 --public-url ftp://x --data", tmp_path).complaint
    assert "is not an address" in complaint
