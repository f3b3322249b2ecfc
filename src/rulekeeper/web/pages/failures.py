"""Refusals and faults as pages, for a browser that asked for one."""

from fastapi import Request, Response
from fastapi.responses import PlainTextResponse

from rulekeeper.web import errors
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


def wants_page(request: Request) -> bool:
    """Our scripts ask for JSON, as the API's clients do."""
    return "text/html" in request.headers.get("accept", "") and not request.scope["path"].startswith("/api/")


async def own_fault(request: Request, error: Exception) -> Response:
    """The server goes on to log it."""
    if not wants_page(request):
        return PlainTextResponse("Internal Server Error", 500)
    message = "rulekeeper met a fault of its own. The record is safe, and the host's console says more"
    return render(request, "failure.html", 500, heading="Something went wrong", message=message, ask_code=False)


async def reply(request: Request, error: Exception) -> Response:
    if not wants_page(request):
        return await errors.reply(request, error)
    status, problem = errors.explain(error)
    heading = _HEADINGS.get(status, "That did not work")
    page = render(request, "failure.html", status, heading=heading, message=problem.message, ask_code=status == 401)
    page.headers.update(errors.headers_for(error))
    return page
