"""Are the dice fair? The screen at every table."""

from functools import partial

from fastapi import APIRouter, Request, Response

from rulekeeper.engine.errors import RulekeeperError
from rulekeeper.host.fairness import fairness_in
from rulekeeper.web.hosting import host_of
from rulekeeper.web.odds.waiting import SoFar, jobs_of, show, so_far
from rulekeeper.web.pages.visitor import TABLE, Admitted, admit

router = APIRouter(prefix=TABLE)
_FRESH = 3
"""Seconds for which a count stands: long enough for the page that is waiting to collect it."""
_TIME_LIMIT = 300
"""Longer than for odds, since nobody can ask for less of a record."""


@router.get("/fairness")
async def fairness(request: Request, visitor: Admitted) -> Response:
    path = host_of(request).folder.file(visitor.room.id)
    whose = (path, visitor.seat, visitor.acting_for)
    try:
        work = partial(fairness_in, *whose)
        job = jobs_of(request).ask((*whose, visitor.seen.readers), work, keep=_FRESH, time_limit=_TIME_LIMIT)
        answer = await so_far(job)
    except RulekeeperError as error:
        answer = SoFar.refused(error)
    visitor = await admit(request)  # The seat may have been removed during the wait.
    addresses = {"here": visitor.url("/fairness"), "table": visitor.url()}
    return await show(request, "odds/fairness.html", visitor.assets, answer, **addresses)
