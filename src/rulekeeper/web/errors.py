"""Refusals and faults as HTTP replies."""

from dataclasses import dataclass
from http import HTTPStatus

from fastapi import Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse, Response
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from rulekeeper.engine.errors import BadInput, RulekeeperError
from rulekeeper.engine.words import printable, quoted
from rulekeeper.host.access import Forbidden, NoSuchTable, TooFast, Unrecognised
from rulekeeper.host.faults import DiskFull, StorageFault
from rulekeeper.host.game import ReusedId
from rulekeeper.host.record import NoSuchEntry
from rulekeeper.table.refusals import Clashed, NotOffered
from rulekeeper.web.workers import Busy

HANDLED = (RulekeeperError, RequestValidationError, HTTPException, ClientDisconnect)

_KINDS: dict[type, tuple[int, str]] = {
    Unrecognised: (401, "unauthorized"),
    Forbidden: (403, "forbidden"),
    NoSuchTable: (404, "not-found"),
    NoSuchEntry: (404, "not-found"),
    NotOffered: (409, "not-offered"),
    ReusedId: (409, "reused-id"),
    Clashed: (409, "clash"),
    BadInput: (422, "bad-input"),
    TooFast: (429, "too-fast"),
    DiskFull: (507, "disk-full"),
    StorageFault: (503, "storage"),
    Busy: (503, "busy"),
    RulekeeperError: (409, "refused"),
}
_STATUSES = {400: "bad-input", 404: "not-found", 405: "not-allowed", 413: "too-large"}
_PLAINER = {
    "There was an error parsing the body": "the body cannot be read as JSON: it is not UTF-8, or is too deep or long",
    HTTPStatus.NOT_FOUND.phrase: "there is nothing at this address",
    HTTPStatus.METHOD_NOT_ALLOWED.phrase: "this address does not take that method",
}


@dataclass(frozen=True)
class Problem:
    """Why nothing was done."""

    error: str
    """A word for a program, such as `not-offered` or `bad-input`."""
    message: str
    """A sentence for a person."""


def explain(error: Exception) -> tuple[int, Problem]:
    """The status and the words for any of `HANDLED`."""
    if isinstance(error, RequestValidationError):
        error = BadInput(_invalid(error))
    if isinstance(error, ClientDisconnect):
        error = HTTPException(400, "the request was cut off")
    if isinstance(error, HTTPException) and error.status_code == 413:
        error = HTTPException(413, "the request is too large: the limit is 256 kB, or 5 MB for a file in a move")
    if isinstance(error, HTTPException):
        word = _STATUSES.get(error.status_code, "refused")
        return error.status_code, Problem(word, _PLAINER.get(error.detail, error.detail))
    status, word = next(_KINDS[kind] for kind in type(error).__mro__ if kind in _KINDS)
    return status, Problem(word, printable(str(error)))


def headers_for(error: Exception) -> dict[str, str]:
    if isinstance(error, TooFast):
        return {"Retry-After": str(error.seconds)}
    if isinstance(error, Unrecognised):
        return {"WWW-Authenticate": "Bearer"}
    return dict(error.headers or {}) if isinstance(error, HTTPException) else {}


async def reply(request: Request, error: Exception) -> Response:
    status, problem = explain(error)
    return JSONResponse(vars(problem), status, headers_for(error))


def _invalid(error: RequestValidationError) -> str:
    first = error.errors()[0]
    if first["type"] == "json_invalid":
        return f"the body is not JSON: {first['ctx']['error'].lower()}"
    match first["loc"]:
        case ("body",):
            return "the body must be a JSON object, sent with Content-Type: application/json"
        case ("body", "values", name, _, *_):
            return f"the value of {quoted(name)} must be text, a number, true or false, a list of those, or a file"
        case (_, name, *_) if first["type"] == "missing":
            return f"{quoted(name)} is needed"
        case place:
            return f"{quoted(place[1])}: {first['msg'][:1].lower()}{first['msg'][1:]}"
