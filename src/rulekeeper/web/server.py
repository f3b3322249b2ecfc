"""Running the application, and stopping it promptly though streams are open."""

import errno
import gc
import os
import socket
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress

import uvicorn
from fastapi import FastAPI

from rulekeeper.engine.errors import RulekeeperError
from rulekeeper.web.signals import stop_requests

_GRACE = 2
"""Seconds allowed for replies that are under way. Windows allows five in all once its window is closed."""
_KEEP_ALIVE = 75
"""Seconds for which a connection waits for its next request: a player's next tap."""
_OPEN_FILES = 10_240
"""Each phone holds up to seven connections. This is the most that every macOS allows; it begins with 256."""
_TAKEN = (errno.EADDRINUSE, errno.EACCES, 10048, 10013)
"""The last two are Windows's numbers for the first two. It denies access to the ports that Hyper-V has reserved."""
_LOOP = "winloop:new_event_loop" if sys.platform == "win32" else "auto"
"""Python's own loop for Windows stops listening for good when one client hangs up before it is accepted."""


class PortTaken(RulekeeperError):
    pass


@contextmanager
def listening(addresses: Sequence[str], ports: Sequence[int]) -> Iterator[list[socket.socket]]:
    """Bound sockets, all at the first of the ports that is free, so that it is known before the server starts.

    Port 0 takes any that is free.
    """
    with ExitStack() as held:
        for port in ports:
            with suppress(PortTaken), ExitStack() as trial:
                first = trial.enter_context(_listen(addresses[0], port))
                others = [trial.enter_context(_listen(address, first.getsockname()[1])) for address in addresses[1:]]
                held.push(trial.pop_all())
                break
        else:
            raise PortTaken(f"port {ports[0]} is in use by another program, or reserved: choose another with --port")
        yield [first, *others]


def _listen(address: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((address, port), family=socket.AF_INET6 if ":" in address else socket.AF_INET)
    except OSError as error:
        if error.errno in _TAKEN:
            raise PortTaken from None
        known = error.errno and 0 < error.errno < 10_000 and os.strerror(error.errno)
        cause = known or "there is no such address here"
        raise RulekeeperError(f"cannot listen at {address}, port {port}: {cause.lower()}") from None
    # Connections inherit this. Where uvloop is missing nothing else sets it, and a reply would wait 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def run(app: FastAPI, listeners: list[socket.socket], ready: Callable[[], object] = lambda: None) -> None:
    """Serve until asked to stop, and then close the host. `ready` is called once requests are being taken."""
    _allow_many_connections()
    server = _Server(app, ready)
    gc.freeze()  # Each full collection would look through every module, while all the tables waited.
    with stop_requests(server.stop):
        try:
            server.run(listeners)
        finally:
            app.state.host.close()


def _allow_many_connections() -> None:
    if sys.platform != "win32":
        import resource

        now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _OPEN_FILES if most == resource.RLIM_INFINITY else min(most, _OPEN_FILES)
        if 0 <= now < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))


class _Server(uvicorn.Server):
    def __init__(self, app: FastAPI, ready: Callable[[], object]) -> None:
        # No access log: a link's secret would be written in it. No warnings: a phone that tries HTTPS causes one.
        quiet = uvicorn.Config(
            app,
            loop=_LOOP,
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

    def stop(self) -> None:
        self.should_exit = True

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
        yield
