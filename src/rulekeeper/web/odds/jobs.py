"""Questions that outlast a request: each waits its turn at the workers, shows its progress, and keeps its answer."""

import asyncio
import logging
import pickle
from collections import OrderedDict
from collections.abc import Callable, Hashable
from contextlib import ExitStack
from functools import partial
from multiprocessing.shared_memory import ShareableList
from time import monotonic
from typing import Any, Generic, TypeVar

from rulekeeper.engine.errors import BadInput, RulekeeperError
from rulekeeper.web.workers import PROCESSES, Busy, Workers

T = TypeVar("T")

AT_ONCE = PROCESSES - 1
"""Anyone may ask for odds, so one worker is left for the tables."""
MOST_WAITING = 30
TIME_LIMIT = 60
_PATIENCE = 5
"""A job that nobody has asked for in this many seconds gives way to any that is waiting."""
_KEEP_A_FAILURE = 3
"""Seconds: long enough for whoever is waiting to hear of it."""
_GLANCE = 0.1
_KEPT_BYTES = 16 * 2**20
_KEPT_JOBS = 200
_LARGEST = 32 * 2**20

log = logging.getLogger("rulekeeper")
_gauges: list[ShareableList[int]] = []
"""In a worker: where the job in hand shows its progress."""


def progress(done: int, of: int) -> None:
    """For the work to say how much is done, and of how much."""
    for gauge in _gauges:
        gauge[0], gauge[1] = done, of


class Job(Generic[T]):
    def __init__(self, keep: float, time_limit: float) -> None:
        self.keep = keep
        self.time_limit = time_limit
        self.begun = False
        self.progress: tuple[int, int] | None = None
        self.answer = b""
        """It stays pickled, since that is its smallest form and its size is known."""
        self.failure: RulekeeperError | None = None
        self.wanted_at = self.ended_at = monotonic()

    def want(self) -> None:
        self.wanted_at = monotonic()

    @property
    def done(self) -> bool:
        return bool(self.answer or self.failure)

    def result(self) -> T:
        if self.failure:
            raise self.failure.with_traceback(None)
        result: T = pickle.loads(self.answer)
        return result


class Jobs:
    def __init__(self, workers: Workers, at_once: int = AT_ONCE, patience: float = _PATIENCE) -> None:
        self._workers = workers
        self._turns = asyncio.Semaphore(at_once)
        self._patience = patience
        self._jobs: OrderedDict[Hashable, Job[Any]] = OrderedDict()
        self._tasks: set[asyncio.Task[None]] = set()

    def ask(self, key: Hashable, work: Callable[[], T], *, keep: float = 600, time_limit: float = TIME_LIMIT) -> Job[T]:
        """The job of this key, begun if need be. Its answer is kept for `keep` seconds, while there is room."""
        self._tidy()
        if key not in self._jobs:
            if len(self._tasks) >= MOST_WAITING:
                raise Busy("too many questions are waiting for an answer: try again in a minute")
            self._jobs[key] = Job(keep, time_limit)
            self._tasks.add(task := asyncio.create_task(self._see_through(self._jobs[key], work)))
            task.add_done_callback(self._tasks.remove)
        self._jobs.move_to_end(key)
        self._jobs[key].want()
        return self._jobs[key]

    def _tidy(self) -> None:
        size = 0
        for age, (key, job) in enumerate(list(reversed(self._jobs.items()))):
            size += len(job.answer)
            crowded = age > _KEPT_JOBS or (age and size > _KEPT_BYTES)
            if job.done and (crowded or monotonic() - job.ended_at >= job.keep):
                del self._jobs[key]

    async def _see_through(self, job: Job[T], work: Callable[[], T]) -> None:
        try:
            async with self._turns:
                self._check_wanted(job)
                job.answer = await self._run(job, work)
        except RulekeeperError as error:
            job.failure, job.keep = error, min(job.keep, _KEEP_A_FAILURE)
        except Exception:  # Even after a rulebook's own bug, whoever is waiting must hear.
            log.exception("A question was not answered")
            job.failure = Busy("the work ended without an answer: the host's console says why")
            job.keep = min(job.keep, _KEEP_A_FAILURE)
        job.ended_at = monotonic()

    def _check_wanted(self, job: Job[T]) -> None:
        forsaken = monotonic() - job.wanted_at > self._patience
        if forsaken and not all(each.begun or each.done for each in self._jobs.values()):
            job.keep = 0
            raise Busy("the work was stopped before it was done: ask again")

    async def _run(self, job: Job[T], work: Callable[[], T]) -> bytes:
        job.begun = True
        with ExitStack() as undo:
            gauge = ShareableList([0, 0])
            name = gauge.shm.name
            undo.callback(gauge.shm.unlink)
            undo.callback(gauge.shm.close)
            running = asyncio.create_task(self._workers.run(partial(_answer, work, name), seconds=job.time_limit))
            undo.callback(running.cancel)
            while not running.done():
                self._check_wanted(job)
                job.progress = (gauge[0], gauge[1]) if gauge[1] else None
                await asyncio.wait([running], timeout=_GLANCE)
            return running.result()


def _answer(work: Callable[[], object], gauge: str) -> bytes:
    _gauges[:] = [ShareableList(name=gauge)]
    if len(answer := pickle.dumps(work())) > _LARGEST:
        raise BadInput("the answer is too large to send: ask for less, or use the command line")
    return answer
