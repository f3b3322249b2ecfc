"""Are the dice fair? The screen at every table."""

from functools import partial

from fastapi import APIRouter, Request, Response

from rulekeeper.engine.errors import RulekeeperError
from rulekeeper.host.fairness import fairness_in
from rulekeeper.web.hosting import host_of
from rulekeeper.web.odds.waiting import SoFar, jobs_of, so_far
from rulekeeper.web.pages.page import Page
from rulekeeper.web.pages.visitor import TABLE, Admitted, admit

router = APIRouter(prefix=TABLE)
_FRESH = 3
"""Seconds for which a count stands: long enough for the page that is waiting to collect it."""


@router.get("/fairness")
async def fairness(request: Request, visitor: Admitted) -> Response:
    path = host_of(request).folder.file(visitor.room.id)
    whose = (path, visitor.seat, visitor.acting_for)
    try:
        job = jobs_of(request).ask((*whose, visitor.sight.readers), partial(fairness_in, *whose), _FRESH)
        answer = await so_far(job)
    except RulekeeperError as error:
        answer = SoFar.refused(error)
    # The seat may have been removed, or the room closed, during the wait.
    return Page(await admit(request)).render("odds/fairness.html", answer.status, answer=answer)
