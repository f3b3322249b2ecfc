"""Reading uploaded files away from the event loop."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

from fastapi import Request

from rulekeeper.table.uploads import Deferred, deferring
from rulekeeper.web.hosting import workers_of

T = TypeVar("T")
READING_TIME = 60


async def with_files_read(request: Request, work: Callable[[], Awaitable[T]]) -> T:
    """`work` is begun again once each file that it needs is read. It must find its table afresh each time."""
    while True:
        try:
            with deferring():
                return await work()
        except Deferred as deferred:
            deferred.job.keep(await workers_of(request).run(deferred.job.run, seconds=READING_TIME))
