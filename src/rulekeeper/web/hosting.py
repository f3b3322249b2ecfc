"""What the JSON routes and the pages both need of a request."""

from fastapi import Request

from rulekeeper.host.hosting import Host


def host_of(request: Request) -> Host:
    host: Host = request.app.state.host
    return host


def client_of(request: Request) -> str:
    """Behind a proxy on this machine, the address that the proxy passes on."""
    return request.client.host if request.client else ""
