"""Heavy odds at a real server."""

import time
from contextlib import suppress
from pathlib import Path

import pytest

from rulekeeper.analysis.jobs import AT_ONCE
from tests.support.odds import ENDLESS
from tests.support.servers import HOST_KEY, ServerProcess

needs_proc = pytest.mark.skipif(not Path("/proc/self/task").exists(), reason="finds processes as Linux lists them")


def endless(number):
    """One of several such questions. Its sides stay close, since a runaway winner is quick to work out."""
    return ENDLESS.replace(",7,", f",{7 + number},")


def children(process):
    tasks = Path(f"/proc/{process.pid}/task").glob("*/children")
    return [pid for task in tasks for pid in task.read_text().split()]


def running(pid):
    with suppress(OSError):
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    return False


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


@needs_proc
@pytest.mark.parametrize("end", [ServerProcess.kill, ServerProcess.stop])
def test_no_worker_outlives_the_server(tmp_path, end):
    with ServerProcess(tmp_path) as server:
        assert server.client.get(ENDLESS).status_code == 202
        (worker,) = children(server.process)
        assert running(worker)
        end(server)
        for _ in range(1000):
            if not running(worker):
                return
            time.sleep(0.01)
        pytest.fail("the worker is still running")


def bearer(token):
    return {"Authorization": f"Bearer {token}"}
