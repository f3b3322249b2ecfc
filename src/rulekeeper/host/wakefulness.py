"""Keeping the laptop from dozing off while it hosts a game. Closing its lid still puts it to sleep."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from wakepy import keep

_GLANCE = 5


@contextmanager
def awake_while(wanted: Callable[[], bool]) -> Iterator[None]:
    """In a thread, since asking the system can be slow. A server with no desktop has no sleep to put off."""
    ended = threading.Event()

    def watch() -> None:
        while not ended.wait(_GLANCE):
            if wanted():
                with keep.running(on_fail="pass"):
                    while wanted() and not ended.wait(_GLANCE):
                        pass

    (watcher := threading.Thread(target=watch, name="awake")).start()
    try:
        yield
    finally:
        ended.set()
        watcher.join()
