"""Sending a text to Discord, Slack, Matrix, ntfy, email or any other service that apprise knows."""

import logging
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from rulekeeper.engine.errors import BadInput

if TYPE_CHECKING:
    from apprise import Apprise

_LONGEST = 2000
"""Discord's limit, and as much as anyone wants in one message."""
logging.getLogger("apprise").propagate = False


@dataclass(frozen=True)
class Service:
    name: str
    shown: str
    """Its address, without its secrets."""
    longest: int

    @property
    def is_discord(self) -> bool:
        return self.name == "Discord"


@dataclass(frozen=True)
class Failure:
    reason: str
    final: bool = False
    """The address is wrong, or has been ended. Discord bans those who go on trying one."""


def load_services() -> None:
    """It takes a second, the first time."""
    from apprise import Apprise

    Apprise().details()


def service_at(url: str) -> Service:
    from apprise import Apprise

    plugin: Any = Apprise.instantiate(url)
    if plugin is None:
        raise BadInput("that is not a Discord webhook's address, or another that apprise knows")
    return Service(
        str(plugin.service_name), plugin.url(privacy=True).partition("?")[0], min(plugin.body_maxlen, _LONGEST)
    )


@lru_cache(256)
def _sender(url: str) -> "Apprise":
    """Kept, since it remembers what the service last said of its rate limit."""
    from apprise import Apprise, AppriseAsset

    return Apprise(url, asset=AppriseAsset(app_id="rulekeeper", image_url_mask="", image_url_logo="", async_mode=False))


def send(url: str, text: str) -> Failure | None:
    """It may take as long as the service asks it to wait, so call it in another thread."""
    with _sender(url).notify(text) as result:
        if result:
            return None
        reason = " ".join(each.message for each in result.logs()) or "The service did not take it."
    return Failure(reason[:300], final=bool(re.search(r"error=40[134]\b", reason)))


def mentioning_nobody(text: str) -> str:
    """A space of no width breaks `@everyone`, `<@123>` and Slack's `<!channel>`, and shows as nothing."""
    return re.sub(r"@|<(?=[!#])", "\\g<0>\u200b", text)


def in_parts(lines: Iterable[str], longest: int) -> list[str]:
    """As few messages as will hold them. A line that is too long for one is cut short."""
    parts: list[str] = []
    for line in lines:
        if _length(line) > longest:
            line = line.encode("utf-16-le")[: 2 * (longest - 1)].decode("utf-16-le", "ignore") + "…"
        if parts and _length(f"{parts[-1]}\n{line}") <= longest:
            parts[-1] += f"\n{line}"
        else:
            parts.append(line)
    return parts


def _length(text: str) -> int:
    """Some services count an emoji as two."""
    return len(text.encode("utf-16-le")) // 2
