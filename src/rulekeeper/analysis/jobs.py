"""Work that may be long, each piece in a process of its own, so that it holds nobody up and can be stopped.

It is a fresh interpreter, as on Windows and macOS, but not `multiprocessing`'s, which would run the program's main
module again. All that goes in or comes out is pickled.
"""

import os
import pickle
import subprocess
import sys
import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from time import monotonic
from typing import Any, Generic, TypeVar

from rulekeeper.analysis import worker
from rulekeeper.engine.errors import RulekeeperError, TooLarge

T = TypeVar("T")

AT_ONCE = 2
MOST_WAITING = 30
TIME_LIMIT = 60
_PATIENCE = 5
"""A job that nobody has asked for in this many seconds gives way to any that is waiting."""
_KEEP_A_FAILURE = 3
"""Seconds: long enough for whoever is waiting to hear of it."""
_KEPT_BYTES = 16 * 2**20
_KEPT_JOBS = 200


class Busy(RulekeeperError):
    """Nothing is wrong with the question, and it may be asked again."""


class Job(Generic[T]):
    def __init__(self, keep: float, time_limit: float) -> None:
        self.keep = keep
        self.time_limit = time_limit
        self.begun = False
        self.progress: tuple[int, int] | None = None
        self.outcome: bytes | None = None
        """A result or a `RulekeeperError`. It stays pickled, since that is its smallest form and its size is known."""
        self.wanted_at = self.ended_at = monotonic()

    def want(self) -> None:
        self.wanted_at = monotonic()

    @property
    def done(self) -> bool:
        return self.outcome is not None

    def result(self) -> T:
        assert self.outcome is not None
        result: T | RulekeeperError = pickle.loads(self.outcome)
        if isinstance(result, RulekeeperError):
            raise result
        return result


class Jobs:
    """Ask from one thread."""

    def __init__(self, at_once: int = AT_ONCE, patience: float = _PATIENCE) -> None:
        self._threads = ThreadPoolExecutor(at_once, "job")
        self._patience = patience
        self._jobs: OrderedDict[Hashable, Job[Any]] = OrderedDict()
        self._waiting: set[Job[Any]] = set()
        self._closed = False

    def ask(self, key: Hashable, work: Callable[[], T], *, keep: float = 600, time_limit: float = TIME_LIMIT) -> Job[T]:
        """The job of this key, begun if need be. Its outcome is kept for `keep` seconds, while there is room."""
        self._tidy()
        if key not in self._jobs:
            if sum(not job.done for job in self._jobs.values()) >= MOST_WAITING:
                raise Busy("too many questions are waiting for an answer: try again in a minute")
            self._jobs[key] = Job(keep, time_limit)
            self._waiting.add(self._jobs[key])
            self._threads.submit(self._see_through, self._jobs[key], pickle.dumps(work))
        self._jobs.move_to_end(key)
        self._jobs[key].want()
        return self._jobs[key]

    def close(self) -> None:
        """Stops every job, and waits for its process to end."""
        self._closed = True
        self._threads.shutdown()

    def _tidy(self) -> None:
        size = 0
        for age, (key, job) in enumerate(list(reversed(self._jobs.items()))):
            size += len(job.outcome or b"")
            crowded = age > _KEPT_JOBS or (age and size > _KEPT_BYTES)
            if job.done and (crowded or monotonic() - job.ended_at >= job.keep):
                del self._jobs[key]

    def _see_through(self, job: Job[Any], work: bytes) -> None:
        self._waiting.remove(job)
        try:
            self._check_wanted(job)
            outcome = self._run(job, work)
        except RulekeeperError as error:
            outcome = pickle.dumps(error)
            job.keep = min(job.keep, _KEEP_A_FAILURE)
        job.ended_at = monotonic()
        job.outcome = outcome

    def _check_wanted(self, job: Job[Any]) -> None:
        forsaken = monotonic() - job.wanted_at > self._patience
        if self._closed or (forsaken and (self._waiting or not job.begun)):
            job.keep = 0
            raise Busy("the work was stopped before it was done: ask again")

    def _run(self, job: Job[Any], work: bytes) -> bytes:
        job.begun, began = True, monotonic()
        with suppress(EOFError, OSError, pickle.UnpicklingError), _spawn() as process:
            assert process.stdin and process.stdout
            alarm = threading.Timer(job.time_limit, process.kill)
            alarm.start()
            try:
                process.stdin.write(work)
                process.stdin.close()
                while not isinstance(message := pickle.load(process.stdout), bytes):
                    job.progress = message
                    self._check_wanted(job)
                return message
            finally:
                alarm.cancel()
                process.kill()
        if monotonic() - began >= job.time_limit:
            raise TooLarge(
                f"this was stopped after {job.time_limit:g} seconds, which is the limit: "
                "ask for less, or use the command line, which has none"
            )
        raise Busy("the work ended without an answer: the host's console may say why")


def _spawn() -> "subprocess.Popen[bytes]":
    return subprocess.Popen(
        [sys.executable, "-P", "-c", f"from {worker.__name__} import main; main()"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
        # Ctrl+C is for the parent alone.
        process_group=None if sys.platform == "win32" else 0,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0)
        | getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
    )
