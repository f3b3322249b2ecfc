"""Running the application, and stopping it promptly though streams are open."""

import errno
import os
import signal
import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import uvicorn
from fastapi import FastAPI

from rulekeeper.engine.errors import RulekeeperError

_GRACE = 2
"""Seconds allowed for replies that are under way."""
_KEEP_ALIVE = 75
"""Seconds for which a connection waits for its next request: a player's next tap."""
_IN_USE = (errno.EADDRINUSE, 10048)  # The second is Windows's number.


class PortTaken(RulekeeperError):
    pass


def listen(address: str, port: int) -> socket.socket:
    """A bound socket, so that its port is known before the server starts. Port 0 takes any that is free."""
    try:
        listener = socket.create_server((address, port), family=socket.AF_INET6 if ":" in address else socket.AF_INET)
    except OSError as error:
        if error.errno in _IN_USE:
            raise PortTaken(f"port {port} is in use by another program: choose another with --port") from None
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "there is no such address here"
        raise RulekeeperError(f"cannot listen at {address}, port {port}: {cause.lower()}") from None
    # Connections inherit this. Where uvloop is missing nothing else sets it, and a reply would wait 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def run(app: FastAPI, listener: socket.socket, ready: Callable[[], object] = lambda: None) -> None:
    """Serve until Ctrl+C or a signal to end, and then return. `ready` is called once requests are being taken."""
    Server(app, ready).run([listener])


class Server(uvicorn.Server):
    """To stop it from another thread, set `should_exit`."""

    def __init__(self, app: FastAPI, ready: Callable[[], object] = lambda: None) -> None:
        # No access log: a link's secret would be written in it. No warnings: a phone that tries HTTPS causes one.
        quiet = uvicorn.Config(
            app,
            log_level="error",
            access_log=False,
            ws="none",
            server_header=False,
            timeout_keep_alive=_KEEP_ALIVE,
            timeout_graceful_shutdown=_GRACE,
        )
        super().__init__(quiet)
        self._app = app
        self._ready = ready

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        if self.started:
            self._ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._app.state.host.end_streams()
        await super().shutdown(sockets)

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Uvicorn would raise the signal again afterwards, and end the process before the tables were closed."""
        signals = uvicorn.server.HANDLED_SIGNALS if threading.current_thread() is threading.main_thread() else ()
        before = {number: signal.signal(number, self._stop) for number in signals}
        try:
            yield
        finally:
            for number, handler in before.items():
                signal.signal(number, handler)

    def _stop(self, *_: object) -> None:
        self.force_exit, self.should_exit = self.should_exit, True
