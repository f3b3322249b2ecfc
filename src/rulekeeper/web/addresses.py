"""The addresses at which a phone may reach this machine, the likeliest first."""

import re
import socket
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import ip_address, ip_network
from urllib.parse import urlsplit

import ifaddr

from rulekeeper.engine.errors import BadInput
from rulekeeper.engine.words import quoted

EVERYWHERE = ""
_WILDCARDS = {EVERYWHERE: (4, 6), "0.0.0.0": (4,), "::": (6,)}
"""Each with the versions of IP at which it listens."""
_TRANSLATED = ip_network("192.0.0.0/29")
"""What a laptop calls itself on a network that has only IPv6, such as an iPhone's hotspot. No other device can."""
_VIRTUAL = r"^(docker|br-|veth|virbr|vmnet|vboxnet|lxc|lxd|podman|cni)|vethernet|hyper-v|virtualbox|vmware|wsl"
_VPN = r"^(tun|tap|utun|wg|ppp|ipsec|zt|nordlynx)|vpn|tailscale|wireguard|wintun|zerotier|anyconnect|hamachi|pangp"
_KINDS = {
    "Virtual network": _VIRTUAL,
    "VPN": _VPN,
    "Hotspot": r"^(ap\d|bridge1\d\d)|wi-fi direct",
    "Wi-Fi": r"^(wl|en0$)|wi-?fi|wireless|wlan|802\.11",
}
_ORDER = ("Wi-Fi", "Hotspot", "Network", "Virtual network", "VPN")


@dataclass(frozen=True)
class Address:
    url: str
    kind: str


@dataclass(frozen=True)
class ServerAddresses:
    """Where the server listens, and any address that its host says leads there."""

    host: str
    port: int
    public: str = ""

    @property
    def local(self) -> str:
        """For a browser on this machine."""
        return self._url({EVERYWHERE: "127.0.0.1", "0.0.0.0": "127.0.0.1", "::": "::1"}.get(self.host, self.host))

    def addresses(self) -> list[Address]:
        """Looked up afresh, since a laptop changes networks. Empty if no other device can connect."""
        found = [Address(self.public, "Public address")] if self.public else []
        if versions := _WILDCARDS.get(self.host):
            heard = [(name, ip) for name, ip in _adapters() if ip_address(ip).version in versions]
            return found + [Address(self._url(ip), kind) for ip, kind in ranked(heard)]
        return found if is_loopback(self.host) else [*found, Address(self.local, "Network")]

    def _url(self, host: str) -> str:
        return f"http://[{host}]:{self.port}" if ":" in host else f"http://{host}:{self.port}"


def to_bind(host: str) -> list[str]:
    return [host] if host != EVERYWHERE else ["0.0.0.0", "::"] if socket.has_dualstack_ipv6() else ["0.0.0.0"]


def ranked(adapters: Iterable[tuple[str, str]]) -> list[tuple[str, str]]:
    """From adapters' names and addresses, those that are usable, and their kinds. IPv6 is a last resort for each."""
    usable: dict[str, list[str]] = {}
    for name, ip in adapters:
        if not (is_loopback(ip) or ip_address(ip).is_link_local or ip_address(ip) in _TRANSLATED):
            usable.setdefault(name, []).append(ip)
    best = {name: [ip for ip in ips if ":" not in ip] or ips[:1] for name, ips in usable.items()}
    found = [(ip, _kind(name)) for name, ips in best.items() for ip in ips]
    return sorted(found, key=lambda each: _ORDER.index(each[1]))


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def public_url(typed: str) -> str:
    """An address as someone typed it, tidied. With no scheme, a name is taken for HTTPS and a number for HTTP."""
    text = typed.strip().rstrip("/")
    if "://" not in text:
        text = f"{'http' if re.search(r'[0-9]$', text) else 'https'}://{text}"
    if re.fullmatch(r"https?://([\w.-]{1,253}|\[[0-9a-f:]{2,45}\])(:\d{1,5})?", text, re.IGNORECASE):
        with suppress(ValueError):
            return urlsplit(text).geturl()
    raise BadInput(f"{quoted(typed)} is not an address such as https://game.example.org, with no path after it")


def _kind(name: str) -> str:
    return next((kind for kind, pattern in _KINDS.items() if re.search(pattern, name, re.IGNORECASE)), "Network")


def _adapters() -> list[tuple[str, str]]:
    return [
        (adapter.nice_name, ip.ip if isinstance(ip.ip, str) else ip.ip[0])
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
    ]
