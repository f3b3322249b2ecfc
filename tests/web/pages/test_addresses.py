import pytest
from fastapi import Request

from rulekeeper.engine.errors import BadInput
from rulekeeper.web.addresses import EVERYWHERE, Address, ServerAddresses, public_url, ranked
from rulekeeper.web.hosting import client_of


@pytest.mark.parametrize(
    "names",
    [
        ("tailscale0", "docker0", "enp3s0", "wlp2s0"),
        ("utun3", "vmnet8", "en5", "en0"),
        ("TAP-Windows Adapter V9 for OpenVPN", "Hyper-V Virtual Ethernet Adapter", "Realtek PCIe", "Intel Wi-Fi 6"),
    ],
)
def test_wi_fi_comes_first_and_a_vpn_last(names):
    adapters = [(name, f"192.168.{number}.2") for number, name in enumerate(names)]
    assert [kind for _, kind in ranked(adapters)] == ["Wi-Fi", "Network", "Virtual network", "VPN"]


def test_addresses_that_no_phone_can_use_are_left_out():
    assert ranked([("lo", "127.0.0.1"), ("en0", "169.254.3.4"), ("en0", "fe80::1")]) == []


def test_on_an_iphones_hotspot_a_mac_offers_its_ipv6_address_and_elsewhere_only_ipv4(monkeypatch):
    adapters = [("docker0", "172.17.0.1"), ("en0", "2001:db8::1"), ("en0", "2001:db8::2"), ("en0", "192.0.0.2")]
    monkeypatch.setattr("rulekeeper.web.addresses._adapters", lambda: adapters)

    def offered(host):
        return [address.url for address in ServerAddresses(host, 80).addresses()]

    assert offered(EVERYWHERE) == ["http://[2001:db8::1]:80", "http://172.17.0.1:80"]
    assert offered("0.0.0.0") == ["http://172.17.0.1:80"]
    adapters.append(("en0", "192.168.1.5"))
    assert offered(EVERYWHERE) == ["http://192.168.1.5:80", "http://172.17.0.1:80"]


def test_guesses_are_counted_by_address_and_in_ipv6_by_network():
    clients = ["192.168.1.5", "::ffff:192.168.1.5", "192.168.1.6", "2001:db8::1", "2001:db8::2", "2001:db8:1::1"]
    counted = [client_of(Request({"type": "http", "client": (client, 1)})) for client in clients]
    assert [counted.index(each) for each in counted] == [0, 0, 2, 3, 3, 5]


def test_a_server_on_loopback_offers_only_its_public_address():
    assert ServerAddresses("127.0.0.1", 80).addresses() == []
    assert ServerAddresses("::1", 80, "https://a.example").addresses() == [
        Address("https://a.example", "Public address")
    ]
    assert ServerAddresses("::", 80).local == "http://[::1]:80"


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        (" game.example.org/ ", "https://game.example.org"),
        ("192.168.1.5:8642", "http://192.168.1.5:8642"),
        ("192.168.1.5", "http://192.168.1.5"),
        ("HTTPS://game.example.org:8443", "https://game.example.org:8443"),
    ],
)
def test_a_typed_address_is_tidied(typed, url):
    assert public_url(typed) == url


@pytest.mark.parametrize("typed", ["", "ftp://a.example", "https://a.example/game", "two words", "http://[::::]"])
def test_anything_else_is_refused(typed):
    with pytest.raises(BadInput, match="is not an address"):
        public_url(typed)
