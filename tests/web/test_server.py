"""A real server, in a process of its own."""

import errno
import json
import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest

from rulekeeper.host.faults import InUse
from rulekeeper.host.hosting import Host
from rulekeeper.web.server import PortTaken, listening
from tests.support.command_line import rulekeeper
from tests.support.hosts import SECRET, bearer, body, open_table, refusal, texts_in
from tests.support.phones import Phone, drop_connections
from tests.support.servers import ServerProcess


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with ServerProcess(tmp_path_factory.mktemp("data")) as server:
        yield server


@contextmanager
def following(seat, **headers):
    """Each event's id and data."""

    def events(lines):
        for line in lines:
            assert not line.startswith(":"), "nothing came before the heartbeat"
            if line.startswith("id: "):
                yield line.removeprefix("id: "), json.loads(next(lines).removeprefix("data: "))

    with seat.client.stream("GET", seat.url("stream"), headers=bearer(seat.token) | headers) as reply:
        assert reply.headers["Content-Type"].startswith("text/event-stream")
        assert "Content-Encoding" not in reply.headers
        yield events(reply.iter_lines())


def texts(event):
    return [entry["text"] for entry in event[1]["entries"]]


def test_a_stream_tells_a_seat_what_it_may_see_and_resumes_where_it_left_off(server):
    gm = open_table(server.client)
    ann = gm.seat_a("Ann")
    with following(ann) as events:
        assert next(events)[1] == {"entries": [], "changed": True, "reset": False}
        gm.note(SECRET, "gm")
        id = gm.note("One\n\ndata: two\u2028three")
        event = next(events)
        assert (event[0], texts(event), event[1]["changed"]) == (id, ["One\n\ndata: two\u2028three"], False)
        body(gm.send("add-counter", name="Doom"))
        last, data = next(events)
        assert data["changed"]
    gm.note("While you slept")
    with following(ann, **{"Last-Event-ID": last}) as events:
        assert texts(next(events)) == ["While you slept"]


def test_pages_styles_and_views_are_compressed(server):
    gm = open_table(server.client)
    for reply in (gm.get("view"), server.client.get("/"), server.client.get("/static/base.css")):
        assert reply.num_bytes_downloaded < len(reply.content) / 2


def test_a_new_link_ends_the_old_ones_stream(server):
    gm = open_table(server.client)
    ann = gm.seat_a("Ann")
    with following(ann) as events:
        next(events)
        body(gm.post(f"seats/{ann.seat}/link"), 201)
        gm.note("Not for the old link")
        assert list(events) == []


def test_a_second_server_is_refused_the_folder_and_the_port_but_the_table_commands_work(server):
    gm = open_table(server.client, "Shared")
    gm.note("Fresh from the server")
    with pytest.raises(InUse, match="already serving"):
        Host(server.data)
    with pytest.raises(PortTaken, match="choose another with --port"), listening(["127.0.0.1"], [server.port]):
        pass
    assert "Fresh from the server" in rulekeeper("table show Shared --data", server.data).out
    assert rulekeeper("table verify Shared --json --data", server.data).json["sound"]
    copy = rulekeeper("table import --json --data", server.data, server.data / "tables" / f"{gm.table}.sqlite").json
    assert body(server.client.post("/api/codes", json={"code": copy["personal_code"]}))["table"] == copy["table"]
    assert gm.note("And on it goes")


def test_a_kill_in_the_middle_of_a_test_loses_nothing(server):
    gm = open_table(server.client)
    ann = gm.seat_a("Ann")
    body(gm.send("ask:til-win", who=["Ann"], pool=8, difficulty=2))
    tap = (ann.offer("enter"), "tap")
    reply = body(ann.send(*tap, rolls="win, tie"))
    views = gm.view(), ann.view()
    server.kill()
    gm.client = ann.client = server.start().client
    assert body(ann.send(*tap, rolls="win, tie")) == reply
    assert (gm.view(), ann.view()) == views
    body(ann.send(ann.offer("enter"), rolls="win"))
    test = gm.view()["entries"][-1]["test"]
    assert ([answer["value"] for answer in test["answers"]], test["result"]) == (["win", "tie", "win"], "success")


def test_a_server_that_cannot_write_refuses_clearly_and_recovers(server):
    resource = pytest.importorskip("resource")
    if not hasattr(resource, "prlimit"):
        pytest.skip("this system cannot limit the files of another process")
    gm = open_table(server.client)
    limits = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (1, limits[1]))
    refused, seen = gm.send("note", "1", text="Hello"), gm.texts()
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, limits)
    assert "check the disk's free space" in refusal(refused)[2]
    body(gm.send("note", "1", text="Hello"))
    assert gm.texts() == [*seen, "Hello"]


@pytest.mark.skipif(os.name == "nt", reason="Windows has no way to ask another process to end")
@pytest.mark.parametrize("way", ["SIGTERM", "SIGINT", "SIGHUP"])
def test_it_stops_when_asked_though_a_stream_is_open_and_leaves_each_table_in_one_file_and_backed_up(tmp_path, way):
    if way == "SIGHUP" and signal.getsignal(signal.SIGHUP) == signal.SIG_IGN:
        pytest.skip("under nohup, the server ignores a hang-up")
    with ServerProcess(tmp_path) as server, following(gm := open_table(server.client)) as events:
        gm.note("The last word")
        next(events)
        for _ in range(3000):  # A closing terminal sends its signal more than once.
            server.process.send_signal(getattr(signal, way))
            if server.process.poll() is not None:
                break
            time.sleep(0.01)
        assert server.process.poll() is not None
        assert [text for event in events for text in texts(event)] in ([], ["The last word"])
    assert not list(tmp_path.rglob("*-wal"))
    assert [texts_in(path)[-1] for path in tmp_path.rglob("*.sqlite")] == ["The last word"] * 2


def test_a_server_that_begins_with_the_macs_limit_on_open_files_holds_hundreds_of_connections(tmp_path):
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    with ExitStack() as held:
        held.callback(resource.setrlimit, resource.RLIMIT_NOFILE, limits)
        resource.setrlimit(resource.RLIMIT_NOFILE, (256, limits[1]))
        server = held.enter_context(ServerProcess(tmp_path))
        resource.setrlimit(resource.RLIMIT_NOFILE, (1000, limits[1]))
        for _ in range(400):
            held.callback((phone := Phone(server)).hang_up)
            phone.fetch("/api/health")
        assert open_table(server.client).note("Still here")


def test_clients_that_hang_up_at_once_do_not_stop_it_listening(server):
    drop_connections(server.port)
    assert json.loads(Phone(server).fetch("/api/health"))["name"] == "rulekeeper"


@pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="this system has no IPv6")
def test_it_listens_for_both_versions_of_ip_at_one_port_which_both_have_free():
    with listening(["::1"], [0]) as (taken,), listening(["127.0.0.1", "::1"], [taken.getsockname()[1], 0]) as bound:
        (port,) = {listener.getsockname()[1] for listener in bound}
        assert (len(bound), port != taken.getsockname()[1]) == (2, True)


@pytest.mark.parametrize("number", [errno.EACCES, 10013])
def test_a_port_that_windows_has_reserved_counts_as_taken(monkeypatch, number):
    def reserving(address, **options):
        if address[1]:
            raise OSError(number, "forbidden by its access permissions")
        return create_server(address, **options)

    create_server = socket.create_server
    monkeypatch.setattr(socket, "create_server", reserving)
    with listening(["127.0.0.1"], [8642, 0]) as (listener,):
        assert listener.getsockname()[1] != 8642


def test_the_bot_in_the_docs_joins_and_throws_when_asked(server):
    page = (Path(__file__).parents[2] / "docs/reference/bots.md").read_text("utf-8")
    program = page.partition('title="thrower.py"\n')[2].partition("```")[0]
    gm = open_table(server.client)
    env = os.environ | {"NO_PROXY": "127.0.0.1", "PYTHONUTF8": "1"}
    with (
        following(gm) as events,
        subprocess.Popen([sys.executable, "-c", program, server.url, gm.join_code], env=env) as bot,
    ):
        try:
            heard = (text for event in events for text in texts(event))
            assert next(heard) == "Robot joins the table"
            body(gm.send("ask:til-lose", who=["Robot"], pool=3, purpose="Lift"))
            assert next(heard).startswith("Robot — Lift: ")
        finally:
            bot.kill()
