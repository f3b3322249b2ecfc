"""A file that is uploaded is read as one on the command line is: to the same limits, and however it was saved."""

import json
from base64 import b64encode
from contextlib import closing

import pytest
from fastapi.testclient import TestClient

from rulekeeper.host.hosting import Host
from rulekeeper.web.app import create_app
from tests.support.edges import AT_THE_EDGE
from tests.support.hosts import HOST, body, open_table, refusal
from tests.support.servers import HOST_KEY


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    with closing(Host(tmp_path_factory.mktemp("data"), key=HOST_KEY)) as host, TestClient(create_app(host)) as client:
        yield client


def upload(gm, move, field, content):
    return gm.send(gm.offer(move), **{field: {"name": "a.txt", "base64": b64encode(content).decode()}})


@pytest.mark.parametrize("edge", AT_THE_EDGE, ids=lambda edge: edge.what)
def test_a_file_at_the_edge_is_read_and_one_more_is_told_the_limit(client, edge):
    rulebook, move, field = edge.upload
    gm = open_table(client, rulebook=rulebook)
    assert edge.named in refusal(upload(gm, move, field, edge.make(edge.limit + 1)))[2]
    if edge.what in ("file", "name", "text"):  # The rest are slow at the edge, and the command line's tests read them.
        assert body(upload(gm, move, field, edge.make(edge.limit)))["entries"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    ("rulebook", "move", "field", "text", "stored"),
    [
        ("fools", "import-roster", "roster", "sep=;\nName;Strength;Wits;Dodge\nZoë;4,00;2;1", r'"Strength\",4,'),
        ("syscards", "import-deck", "deck", "Name\tPower\nZoë\t12,5", '"25/2"'),
        ("syscards", "load-scene", "file", '[[entity]]\nname = "Zoë"\npower = 12.5', '"25/2"'),
        ("consensus", "load-scenario", "file", 'title = "Zoë"\nbriefing = """a\nb"""', r'"a\nb"'),
    ],
)
def test_a_file_from_windows_in_another_language_is_read_rightly(client, encoding, rulebook, move, field, text, stored):
    gm = open_table(client, rulebook=rulebook)
    body(upload(gm, move, field, text.replace("\n", "\r\n").encode(encoding)))
    last_command = client.get(gm.url("export"), params={"format": "jsonl"}, headers=HOST).text.splitlines()[-2]
    assert json.dumps("Zoë") in last_command
    assert stored in last_command
