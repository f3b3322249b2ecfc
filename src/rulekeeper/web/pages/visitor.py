"""Who is looking at a table's page."""

from dataclasses import dataclass
from typing import Annotated
from urllib.parse import urlencode

from fastapi import Depends, Request
from starlette.convertors import StringConvertor, register_url_convertor

from rulekeeper.host.access import Unrecognised
from rulekeeper.host.room import Room
from rulekeeper.table.refusals import NotOffered
from rulekeeper.table.visible import VisibleState
from rulekeeper.web.hosting import host_of
from rulekeeper.web.pages import cookies
from rulekeeper.web.pages.assets import Assets, assets_of


class _Way(StringConvertor):
    regex = f"{cookies.SEAT}|{cookies.PROJECTOR}"


register_url_convertor("way", _Way())
TABLE = "/{way:way}/{table}"
"""The prefix of every route that a `Visitor` uses."""


@dataclass(frozen=True)
class Visitor:
    """Await nothing between getting one and using it: an idle room may be closed meanwhile."""

    request: Request
    room: Room
    token: str
    seat: str | None
    seen: VisibleState
    base: str

    @property
    def assets(self) -> Assets:
        return assets_of(self.seen.rulebook)

    @property
    def acting_for(self) -> str:
        return self.seen.seat.id if self.seen.through else ""

    def url(self, path: str = "", /, **query: object) -> str:
        """An address at this table. A GM who is acting for a seat goes on doing so."""
        asked = {name: value for name, value in ({"as": self.acting_for or None} | query).items() if value is not None}
        return self.base + path + (f"?{urlencode(asked, doseq=True)}" if asked else "")


async def admit(request: Request) -> Visitor:
    way, table = request.path_params["way"], request.path_params["table"]
    if not (token := cookies.read(request, cookies.token_name(table, way))):
        raise Unrecognised("this browser has no seat at this table: give the table's code, or your personal code")
    room = host_of(request).room(table)
    seat = room.admit(token)
    try:
        seen = room.game.sight(seat, request.query_params.get("as", ""))
    except NotOffered:  # The seat that was being acted for has gone, or never could be.
        seen = room.game.sight(seat)
    return Visitor(request, room, token, seat, seen, cookies.base_of(table, way))


Admitted = Annotated[Visitor, Depends(admit)]
