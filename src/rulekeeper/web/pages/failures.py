"""Refusals and faults as pages, for a browser that asked for one."""

from contextlib import suppress

from fastapi import Request, Response
from fastapi.responses import PlainTextResponse

from rulekeeper.engine.errors import RulekeeperError
from rulekeeper.host.access import Archived, Unrecognised
from rulekeeper.host.faults import StorageFault
from rulekeeper.web import errors
from rulekeeper.web.hosting import host_of
from rulekeeper.web.pages import cookies
from rulekeeper.web.pages.rendering import render

_HEADINGS = {
    401: "You are not signed in here",
    403: "That is not allowed",
    404: "Not found",
    413: "That is too large",
    429: "One moment",
    503: "The table cannot be opened",
    507: "The host's disk is full",
}
_LOOK_AGAIN = 5
"""Seconds after which a page whose table is away asks for it again."""


def wants_page(request: Request) -> bool:
    """Our scripts ask for JSON, as the API's clients do."""
    return "text/html" in request.headers.get("accept", "") and not request.scope["path"].startswith("/api/")


async def own_fault(request: Request, error: Exception) -> Response:
    """The server goes on to log it."""
    if not wants_page(request):
        return PlainTextResponse("Internal Server Error", 500)
    message = "rulekeeper met a fault of its own. The record is safe, and the host's console says more"
    return render(request, "failure.html", 500, heading="Something went wrong", message=message, remedy="")


async def reply(request: Request, error: Exception) -> Response:
    if not wants_page(request):
        return await errors.reply(request, error)
    status, problem = errors.explain(error)
    if isinstance(error, Unrecognised) and request.path_params.get("way") == cookies.PROJECTOR:
        return _lost_projector(request)
    heading = "This table is put away" if isinstance(error, Archived) else _HEADINGS.get(status, "That did not work")
    at_table = request.method == "GET" and ("way" in request.path_params or "code" in request.path_params)
    remedy = "wait" if at_table and isinstance(error, Archived | StorageFault) else "code" if status == 401 else ""
    page = render(request, "failure.html", status, heading=heading, message=problem.message, remedy=remedy)
    page.headers.update(errors.headers_for(error) | ({"Refresh": str(_LOOK_AGAIN)} if remedy == "wait" else {}))
    return page


def _lost_projector(request: Request) -> Response:
    """One that is a window on a GM's own laptop needs no code."""
    table = request.path_params["table"]
    with suppress(RulekeeperError):
        room = host_of(request).room(table)
        return cookies.go(f"/j/{room.codes(room.admit(cookies.read(request, cookies.token_name(table)))).projector}")
    heading, message = "The projector needs a new code", "whoever runs the game finds it under Invite players"
    return render(request, "failure.html", 401, heading=heading, message=message, remedy="projector")
