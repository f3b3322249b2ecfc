"""Heavy odds at a real server."""

import re
from subprocess import Popen

import pytest

from rulekeeper.web.odds.jobs import AT_ONCE
from tests.support.hosts import bearer
from tests.support.odds import ENDLESS
from tests.support.servers import HOST_KEY, ServerProcess


def endless(number):
    """One of several such questions. Its sides stay close, since a runaway winner is quick to work out."""
    return ENDLESS.replace(",7,", f",{7 + number},")


def test_a_table_plays_on_while_every_worker_is_busy_and_more_questions_wait(client):
    ticket = client.post("/api/tables", json={"name": "Friday", "rulebook": "fools"}, headers=bearer(HOST_KEY)).json()
    table, as_gm = f"/api/tables/{ticket['table']}", bearer(ticket["token"])
    note = next(each for each in client.get(f"{table}/view", headers=as_gm).json()["offers"] if each["move"] == "note")
    for _ in range(20):  # On a slow machine, a question may be given up between two looks at it.
        waiting = ["Waiting for others" in client.get(endless(n)).text for n in range(AT_ONCE + 1)]
        if any(waiting):
            break
    assert 0 < sum(waiting) < len(waiting)
    command = {"id": "1", "offer": note["id"], "values": {"text": "Still here", "to": "everyone"}}
    assert client.post(f"{table}/commands", json=command, headers=as_gm).status_code == 200
    assert client.get(endless(0)).status_code == 202


@pytest.mark.parametrize("end", [Popen.kill, Popen.terminate])
def test_no_worker_outlives_the_server(tmp_path, end):
    with ServerProcess(tmp_path) as server:
        while not re.search(r"<progress [^>]*value=", (reply := server.client.get(ENDLESS)).text):
            assert reply.status_code == 202
        end(server.process)
        # Each worker holds the server's standard output, so that ends only when the last of them has.
        assert server.process.communicate(timeout=60)[0] == ""
