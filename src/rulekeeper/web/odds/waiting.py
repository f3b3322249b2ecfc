"""Waiting for a job on a request's behalf, and showing how far it has got."""

import asyncio
from dataclasses import dataclass
from time import monotonic
from typing import Any, TypeVar

from fastapi import Request, Response

from rulekeeper.engine.errors import RulekeeperError
from rulekeeper.web.errors import explain
from rulekeeper.web.odds.jobs import Job, Jobs
from rulekeeper.web.pages.assets import Assets
from rulekeeper.web.pages.rendering import render

T = TypeVar("T")

_GLANCE = 0.01
_MOMENT = 0.8
"""Seconds that a page waits before it shows a progress bar instead."""


@dataclass(frozen=True)
class SoFar:
    """With no result and no problem, the work is under way."""

    status: int
    result: Any = None
    problem: str = ""
    begun: bool = False
    progress: tuple[int, int] | None = None

    @classmethod
    def refused(cls, error: RulekeeperError) -> "SoFar":
        status, problem = explain(error)
        return cls(status, problem=problem.message)


def jobs_of(request: Request) -> Jobs:
    jobs: Jobs = request.state.jobs
    return jobs


async def so_far(job: Job[Any]) -> SoFar:
    until = monotonic() + _MOMENT
    while not job.done:
        if monotonic() > until:
            job.want()
            return SoFar(202, begun=job.begun, progress=job.progress)
        await asyncio.sleep(_GLANCE)
    return SoFar(200, job.result())


async def show(request: Request, template: str, assets: Assets, answer: SoFar, **context: Any) -> Response:
    """Drawn in a thread, since an answer can have thousands of figures. So give it nothing of the host's."""
    return await asyncio.to_thread(render, request, template, answer.status, assets, answer=answer, **context)


async def to_the_end(request: Request, job: Job[T]) -> T:
    """For a download. If the browser leaves, nobody wants the job any more, and it is soon stopped."""
    while not job.done:
        if not await request.is_disconnected():
            job.want()
        await asyncio.sleep(_GLANCE)
    return job.result()
