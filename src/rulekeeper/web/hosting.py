"""What the JSON routes and the pages both need of a request."""

from contextlib import suppress
from ipaddress import IPv6Address, IPv6Network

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
    """Behind a proxy on this machine, the address that the proxy passes on.

    In IPv6 it is the network's, since one device can take any number of addresses there.
    """
    client = request.client.host if request.client else ""
    with suppress(ValueError):
        return str(IPv6Address(client).ipv4_mapped or IPv6Network((client, 64), strict=False))
    return client
