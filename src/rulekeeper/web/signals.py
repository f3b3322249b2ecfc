"""Every way of being asked to stop: Ctrl+C, a signal, and the closing of the console's window."""

import ctypes
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

_SIGNALS = [number for number in signal.Signals if number.name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")]
_CTRL_CLOSE_EVENT = 2
"""Those after it are for signing out and shutting down."""


@contextmanager
def stop_requests(stop: Callable[[], object]) -> Iterator[None]:
    """Each calls `stop`, and none ends the process before this is left. Under `nohup`, a hang-up stays ignored."""
    with ExitStack() as undo:
        for number in _SIGNALS:
            if (number.name, signal.getsignal(number)) != ("SIGHUP", signal.SIG_IGN):
                undo.callback(signal.signal, number, signal.signal(number, lambda *_: stop()))
        undo.enter_context(_window_closing(stop))
        yield


@contextmanager
def _window_closing(stop: Callable[[], object]) -> Iterator[None]:
    """Windows calls a handler in a thread of its own, and ends the process as soon as that returns."""
    if sys.platform == "win32":
        stopped = threading.Event()

        def handle(event: int) -> bool:
            if event >= _CTRL_CLOSE_EVENT:
                stop()
                stopped.wait()
            return event >= _CTRL_CLOSE_EVENT

        handler = ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_ulong)(handle)
        ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, True)
        try:
            yield
        finally:
            stopped.set()
            ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, False)
    else:
        yield
