"""Who is at the table, and how it is set up."""

from collections.abc import Mapping
from dataclasses import field
from datetime import datetime
from enum import StrEnum
from typing import Annotated

from rulekeeper.engine.house_rules import HouseRules
from rulekeeper.table.audience import EVERYONE, GM, PUBLIC, Audience, Reader, author_reader, group_reader, seat_reader
from rulekeeper.table.merging import Merge
from rulekeeper.table.pieces import Party, Piece, Pieces

SEAT_LIMIT = 500


class Role(StrEnum):
    GM = "gm"
    PLAYER = "player"
    OBSERVER = "observer"
    REMOVED = "removed"
    """Kept, so that whatever names the seat still makes sense."""


class Seat(Piece, kind="seat", audience=PUBLIC):
    name: Annotated[str, Merge.LATEST]
    role: Role = Role.PLAYER

    @property
    def reader(self) -> Reader:
        return seat_reader(self.id)

    @property
    def plays(self) -> bool:
        """Whether it takes part, and does not only watch."""
        return self.role in (Role.GM, Role.PLAYER)

    def as_party(self) -> Party:
        return Party(self.id, self.name, self.reader)

    @property
    def party(self) -> Party:
        return self.as_party()


class Group(Piece, kind="group", audience=PUBLIC):
    """Seats that read as one. A seat that joins sees all that the group was ever told, and one that leaves does not."""

    name: Annotated[str, Merge.LATEST]
    seats: Annotated[tuple[str, ...], Merge.ITEMS] = ()
    joinable: bool = False
    """Whether it has a join code of its own, which seats a newcomer in it."""

    @property
    def reader(self) -> Reader:
        return group_reader(self.id)

    def as_party(self) -> Party:
        return Party(self.id, self.name, self.reader)


class Settings(Piece, kind="settings", audience=PUBLIC):
    name: Annotated[str, Merge.LATEST]
    joining: Annotated[bool, Merge.LATEST] = True
    rules: Annotated[Mapping[str, object], Merge.ITEMS] = field(default_factory=dict)
    """The house rules, in their stored form."""
    gm_plays: bool = False
    """A game with no GM: the GM's seat keeps the table in order, and knows no more than any other player."""


class Deadline(Piece, kind="deadline", audience=PUBLIC, incidental=True):
    """When this falls due the host drops it, and runs the game's `on_deadline` of that name."""

    due: datetime
    alarm: str


def house_rules(pieces: Pieces) -> HouseRules:
    return pieces.get(Settings).rules


def seated(pieces: Pieces, *roles: Role) -> list[Seat]:
    """The seats with these roles; with none named, all that have not been removed."""
    return [seat for seat in pieces.all(Seat) if (seat.role in roles if roles else seat.role is not Role.REMOVED)]


def has_gm(pieces: Pieces) -> bool:
    return not pieces.get(Settings).gm_plays


def players(pieces: Pieces) -> list[Seat]:
    return seated(pieces, Role.PLAYER) if has_gm(pieces) else seated(pieces, Role.PLAYER, Role.GM)


def readers_of(pieces: Pieces, seat: Seat) -> Audience:
    if not seat.plays:
        return frozenset({EVERYONE, author_reader(seat.id)})
    groups = [group.reader for group in pieces.all(Group) if seat.id in group.seats]
    gm = [GM] if seat.role is Role.GM and has_gm(pieces) else []
    return frozenset({EVERYONE, author_reader(seat.id), seat.reader, *groups, *gm})
