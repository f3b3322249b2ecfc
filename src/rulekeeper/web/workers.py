"""Other processes, for work that would keep every table waiting. They import this, so it loads no web library."""

import asyncio
import multiprocessing
import os
import sys
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor
from typing import TypeVar

from pebble import ProcessExpired, ProcessPool

from rulekeeper.engine.errors import RulekeeperError, TooLarge

T = TypeVar("T")

PROCESSES = 3
_NICENESS = 5


class Busy(RulekeeperError):
    """Nothing is wrong with the request, and it may be made again."""


class Workers:
    """They start when first wanted, and stay for the next piece of work."""

    def __init__(self) -> None:
        self._pool: ProcessPool | None = None

    async def run(self, work: Callable[[], T], *, seconds: float) -> T:
        """The result of `work`, or what it raises. Both are pickled. Cancelling this stops the work."""
        if self._pool is None or not self._pool.active:  # A pool ends if one of its idle processes is killed.
            self.close()
            self._pool = ProcessPool(PROCESSES, initializer=_settle_in, context=multiprocessing.get_context("spawn"))
        try:
            return await asyncio.wrap_future(self._pool.schedule(_attempt, [work], timeout=seconds))
        except _Refusal as refusal:
            raise refusal.original() from None
        except TimeoutError:
            raise TooLarge(
                f"this was stopped after {seconds:g} seconds, which is the limit: "
                "ask for less, or use the command line, which has none"
            ) from None
        except (ProcessExpired, BrokenExecutor):
            raise Busy("the work ended without an answer: try again") from None

    def close(self) -> None:
        """Stops all work, and waits for the processes to end."""
        if self._pool:
            self._pool.stop()  # type: ignore[no-untyped-call]
            self._pool.join()
        self._pool = None


class _Refusal(Exception):
    """Carries one of our errors. Unpickling would hand its message to its constructor, which may want other things."""

    def original(self) -> RulekeeperError:
        kind, message, attributes = self.args
        error: RulekeeperError = kind.__new__(kind, message)
        vars(error).update(attributes)
        return error


def _attempt(work: Callable[[], T]) -> T:
    try:
        return work()
    except RulekeeperError as error:
        raise _Refusal(type(error), str(error), vars(error)) from None


def _settle_in() -> None:
    if sys.platform != "win32":
        os.nice(_NICENESS)
    threading.Thread(target=_end_with_the_server, daemon=True).start()


def _end_with_the_server() -> None:
    """A server that is killed cannot stop its workers."""
    server = multiprocessing.parent_process()
    assert server
    server.join()
    os._exit(1)
