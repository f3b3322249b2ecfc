"""What the JSON routes and the pages both need of a request."""

from fastapi import Request

from rulekeeper.host.hosting import Host
from rulekeeper.web.workers import Workers


def host_of(request: Request) -> Host:
    host: Host = request.app.state.host
    return host


def workers_of(request: Request) -> Workers:
    workers: Workers = request.app.state.workers
    return workers


def client_of(request: Request) -> str:
    """Behind a proxy on this machine, the address that the proxy passes on."""
    return request.client.host if request.client else ""
