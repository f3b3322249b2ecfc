"""A stream's life, with a reader that the test controls."""

import asyncio

import pytest

from rulekeeper.host.hub import Hub
from rulekeeper.web import streams
from tests.support.tables import sit_down


@pytest.mark.parametrize("trouble", ["hangs up", "stalls"])
def test_a_quiet_stream_has_a_heartbeat_and_lets_go_of_a_reader_who(trouble, monkeypatch):
    monkeypatch.setattr(streams, "HEARTBEAT", 0.001)
    monkeypatch.setattr(streams, "_STALLED", 0.01)
    table = sit_down()
    hub, bodies, troubled = Hub(table.game), [], asyncio.Event()

    async def send(message):
        if troubled.is_set() and trouble == "stalls":
            await asyncio.Future()
        bodies.append(message.get("body"))
        if len(bodies) == 4:
            assert hub.streams == {table.ann: 1}
            troubled.set()

    async def receive():
        await (troubled.wait() if trouble == "hangs up" else asyncio.Future())
        return {"type": "http.disconnect"}

    response = streams.live(hub.follow(table.ann), lambda update: b"news")
    asyncio.run(asyncio.wait_for(response({}, receive, send), 30))
    assert bodies[1:4] == [b"news", b": still here\n\n", b": still here\n\n"]
    assert not hub.streams
