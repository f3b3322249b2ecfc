"""The addresses at which a phone may reach this machine, the likeliest first."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import ip_address
from urllib.parse import urlsplit

import ifaddr

from rulekeeper.engine.errors import BadInput
from rulekeeper.engine.words import quoted

EVERYWHERE = "0.0.0.0"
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
class Reach:
    """Where the server listens, and any address that its host says leads there."""

    host: str
    port: int
    public: str = ""

    @property
    def local(self) -> str:
        """For a browser on this machine."""
        return self._url({EVERYWHERE: "127.0.0.1", "::": "::1"}.get(self.host, self.host))

    def addresses(self) -> list[Address]:
        """Looked up afresh, since a laptop changes networks. Empty if no other device can connect."""
        found = [Address(self.public, "Public address")] if self.public else []
        if self.host in (EVERYWHERE, "::"):
            return found + [Address(self._url(ip), kind) for ip, kind in ranked(_adapters(six=self.host == "::"))]
        return found if is_loopback(self.host) else [*found, Address(self.local, "Network")]

    def _url(self, host: str) -> str:
        return f"http://[{host}]:{self.port}" if ":" in host else f"http://{host}:{self.port}"


def ranked(adapters: Iterable[tuple[str, str]]) -> list[tuple[str, str]]:
    """From adapters' names and addresses, the usable addresses and their kinds."""
    usable = [(ip, _kind(name)) for name, ip in adapters if not (is_loopback(ip) or ip_address(ip).is_link_local)]
    return sorted(usable, key=lambda each: _ORDER.index(each[1]))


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


def _adapters(*, six: bool) -> list[tuple[str, str]]:
    return [
        (adapter.nice_name, ip.ip if isinstance(ip.ip, str) else ip.ip[0])
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if ip.is_IPv6 == six
    ]
