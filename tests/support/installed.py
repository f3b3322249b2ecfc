"""Using a `rulekeeper` command that was installed somewhere else, with the example rulebook beside it."""

import json
import os
import re
import subprocess
from contextlib import contextmanager
from html import unescape
from tempfile import TemporaryDirectory

import httpx

from rulekeeper import rulebooks
from tests.support.hosts import body, open_table
from tests.support.servers import HOST_KEY

_LINK = re.compile(r"""(?:href="|src="|from "|import "|url\(")(\.?/[^"#]*)""")
_ENVIRONMENT = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}


def try_out(*command):
    """Returns a line of what it saw."""
    with TemporaryDirectory() as folder:

        def answer(line):
            return json.loads(
                subprocess.check_output([*command, *line.split(), "--json"], cwd=folder, env=_ENVIRONMENT)
            )

        assert answer("odds fools til-win --pool 6 --difficulty 2")["odds"]["success"] == "473/729"
        assert answer("classic challenge --traits 7 --against 5 --rolls tie")["rolls"] == ["tie"]
        with _serving(command, folder) as client:
            return look_around(client)


def look_around(client):
    """As a browser would, at a sample of every rulebook and at every scenario. Returns a line of what it saw."""
    client.get("/host", params={"key": HOST_KEY}).raise_for_status()
    _play_the_example(client)
    starts = ["/", "/odds"]
    for name in (*rulebooks.BUILT_IN, "classic"):
        starts += [f"/new/{name}", client.post(f"/new/{name}", data={"sample": "1"}).raise_for_status().url]
    for scenario in re.findall(r'name="shipped" value="([^"]+)"', client.get("/new/consensus").text) or [None]:
        assert scenario, "no scenario is offered"
        starts.append(client.post("/new/consensus", data={"shipped": unescape(scenario)}).raise_for_status().url)
    # A scene's odds are worked out by a second process, which has to find the package too.
    assert "Knight" not in client.get("/odds/syscards/scene/json").raise_for_status().json()
    return f"{len(_followed(client, starts))} pages and files were served."


def browser_at(url):
    browser = {"headers": {"Accept": "text/html"}, "follow_redirects": True}
    return httpx.Client(base_url=url, timeout=120, trust_env=False, **browser)


@contextmanager
def _serving(command, folder):
    serve = [*command, "serve", "--host", "127.0.0.1", "--port", "0", "--no-browser", "--data", "data"]
    environment = _ENVIRONMENT | {"RULEKEEPER_HOST_KEY": HOST_KEY}
    with subprocess.Popen(serve, cwd=folder, env=environment, stdout=subprocess.PIPE, text=True) as server:
        try:
            url = next(found[0] for line in server.stdout if (found := re.search(r"http://127\.0\.0\.1:\d+", line)))
            with browser_at(url) as client:
                yield client
        finally:
            server.terminate()


def _play_the_example(client):
    gm = open_table(client, rulebook="classic")
    ann = gm.seat_a("Ann")
    body(gm.send("ask:challenge", who=[ann.seat], traits=7, against=5))
    before = ann.texts()
    body(ann.send(ann.offer("enter"), rolls="win"))
    assert ann.texts() != before
    client.post(f"/tables/{gm.table}/resume").raise_for_status()  # The host's pages link to it.


def _followed(client, starts):
    """Every page, script, style and picture that can be reached. Of those that differ only in a query, the first."""
    waiting, seen = [client.base_url.join(each) for each in starts], set()
    while waiting:
        if (url := waiting.pop()).path not in seen:
            seen.add(url.path)
            reply = client.get(url)
            # A slow page says 202 while it is worked out, and a new table has nothing to undo.
            assert reply.status_code in (200, 202, 409), (url, reply.status_code)
            links = (reply.url.join(unescape(link)) for link in _LINK.findall(reply.text))
            waiting += (link for link in links if link.netloc == url.netloc)
    return seen
