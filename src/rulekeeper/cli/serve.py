"""`rulekeeper serve`: host tables, and open the host's page."""

import threading
import webbrowser
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from typing import TYPE_CHECKING
from urllib.parse import urlencode

import click

from rulekeeper.console.options import example
from rulekeeper.console.output import say

if TYPE_CHECKING:
    from rulekeeper.host.folder import Folder
    from rulekeeper.web.addresses import ServerAddresses

PORT = 8642
_SPARE_PORTS = (*range(10), *range(100, 1100, 100))
"""How far past it to look. Hyper-V reserves ports by the hundred."""
_SERVING = "serving-at"
"""In the data folder: where the running server is, for a second start to find."""


@click.command(epilog=example("serve", "serve --host 127.0.0.1 --public-url https://example.org"))
@click.option("--host", "address", metavar="ADDRESS", help="Listen only at this address.  [default: every address]")
@click.option(
    "--port", type=click.IntRange(0, 65535), metavar="N", help=f"The port.  [default: {PORT}, or the next that is free]"
)
@click.option("--data", metavar="FOLDER", help="Where tables are kept.  [default: your user's data folder]")
@click.option("--public-url", metavar="URL", help="The address for QR codes to carry: a tunnel's, or a proxy's.")
@click.option("--no-browser", is_flag=True, help="Do not open the host's page.")
@click.option(
    "--max-rate", type=click.FloatRange(0), metavar="N", help="Commands a second from one seat; 0 lifts the limit."
)
def serve(
    address: str | None,
    port: int | None,
    data: str | None,
    public_url: str | None,
    no_browser: bool,
    max_rate: float | None,
) -> None:
    """Host a live table that players join from their phones."""
    # Imported here, so that listing the commands loads no web library.
    from rulekeeper.host.faults import InUse
    from rulekeeper.host.folder import Folder
    from rulekeeper.host.hosting import MAX_RATE, Host
    from rulekeeper.host.wakefulness import awake_while
    from rulekeeper.web import addresses, server
    from rulekeeper.web.app import create_app

    public = addresses.public_url(public_url) if public_url else ""
    address = address or addresses.EVERYWHERE
    try:
        host = Host(data, max_rate=MAX_RATE if max_rate is None else max_rate)
    except InUse:
        if no_browser or not _reopen(Folder(data)):
            raise
        return
    ports = [*(PORT + spare for spare in _SPARE_PORTS), 0] if port is None else [port]
    with closing(host), server.listening(addresses.to_bind(address), ports) as listeners:
        app = create_app(host)
        app.state.addresses = served = addresses.ServerAddresses(address, listeners[0].getsockname()[1], public)
        with _noted(host.folder, served.local), awake_while(host.in_play):
            server.run(app, listeners, lambda: _greet(served, host.folder, host.key, browse=not no_browser))
    say("")
    if host.mishaps:
        say(f"rulekeeper has stopped. {' '.join(host.mishaps.values())} The front page has Restore.")
    else:
        say("rulekeeper has stopped. Every table is saved.")


@contextmanager
def _noted(folder: "Folder", url: str) -> Iterator[None]:
    """A full disk must not keep the tables from being read, so this may fail."""
    with suppress(OSError):
        (folder.path / _SERVING).write_text(url, encoding="utf-8")
    try:
        yield
    finally:
        with suppress(OSError):
            (folder.path / _SERVING).unlink()


def _hosts_page(url: str, key: str) -> str:
    return f"{url}/host?{urlencode({'key': key})}"


def _browse(link: str) -> None:
    """In a thread, since some browsers do not return until they are closed."""
    threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()


def _greet(served: "ServerAddresses", folder: "Folder", key: str, *, browse: bool) -> None:
    link = _hosts_page(served.local, key)
    say("rulekeeper is running. Leave this window open while you play.", bold=True)
    say("")
    say(f"Your page{', which is opening in your browser' if browse else ''}. Keep this link to yourself:")
    click.echo(f"  {link}")
    if found := served.addresses():
        say("Players join by the QR code on your page, or at:")
        for each in found:
            click.echo(f"  {each.url}  ({each.kind})")
        say("If your firewall asks whether rulekeeper or Python may accept connections, allow it.")
    else:
        say("No other device can connect, but you can play every side from this one.")
    say(f"Every move is saved at once, in {folder.path}")
    say("")
    say("To stop, press Ctrl+C or close this window.", bold=True)
    if browse:
        _browse(link)


def _reopen(folder: "Folder") -> bool:
    """Open the page of the server that has this folder, if it can be found."""
    try:
        url = (folder.path / _SERVING).read_text("utf-8")
    except (OSError, ValueError):
        return False
    link = _hosts_page(url, folder.host_key())
    say("rulekeeper is already running, in another window. Your page is opening again:")
    click.echo(f"  {link}")
    webbrowser.open(link)
    return True
