"""Who is at the table, and how it is set up."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from functools import lru_cache
from typing import Any

from rulekeeper.table.audience import EVERYONE, GM, Audience, Reader, group_reader, seat_reader
from rulekeeper.table.pieces import Piece, Pieces

SEAT_LIMIT = 500


class Role(StrEnum):
    GM = "gm"
    PLAYER = "player"
    OBSERVER = "observer"
    REMOVED = "removed"
    """Kept, so that whatever names the seat still makes sense."""


@dataclass(frozen=True)
class Seat(Piece, kind="seat"):
    name: str
    role: Role = Role.PLAYER

    @property
    def reader(self) -> Reader:
        return seat_reader(self.id)

    @property
    def party(self) -> "Party":
        return _seat_as_party(self.id, self.name)


@dataclass(frozen=True)
class Group(Piece, kind="group"):
    """Seats that read as one. A seat that joins sees all that the group was ever told, and one that leaves does not."""

    name: str
    seats: tuple[str, ...] = ()
    joinable: bool = False
    """Whether it has a join code of its own, which seats a newcomer in it."""

    @property
    def reader(self) -> Reader:
        return group_reader(self.id)


@dataclass(frozen=True)
class Party:
    """Someone in the game (a seat, a character, a side), and the reader who throws and chooses for them."""

    id: str
    name: str
    reader: Reader


@dataclass(frozen=True)
class Settings(Piece, kind="settings"):
    name: str
    joining: bool = True
    rules: Mapping[str, Any] = field(default_factory=dict)
    """The house rules, in their stored form."""
    gm_plays: bool = False
    """A game with no GM: the GM's seat keeps the table in order, and knows no more than any other player."""


@dataclass(frozen=True)
class Deadline(Piece, kind="deadline"):
    """When this falls due the host drops it, and sounds the rulebook's alarm of that name."""

    due: datetime
    alarm: str


def seated(pieces: Pieces, *roles: Role) -> list[Seat]:
    """The seats with these roles; with none named, all that have not been removed."""
    return [seat for seat in pieces.all(Seat) if (seat.role in roles if roles else seat.role is not Role.REMOVED)]


def has_gm(pieces: Pieces) -> bool:
    return not pieces.get(Settings).gm_plays


def players(pieces: Pieces) -> list[Seat]:
    return seated(pieces, Role.PLAYER) if has_gm(pieces) else seated(pieces, Role.PLAYER, Role.GM)


def readers_of(pieces: Pieces, seat: Seat) -> Audience:
    if seat.role in (Role.OBSERVER, Role.REMOVED):
        return frozenset({EVERYONE, seat.reader})
    groups = [group.reader for group in pieces.all(Group) if seat.id in group.seats]
    return frozenset({EVERYONE, seat.reader, *groups, *([GM] if seat.role is Role.GM and has_gm(pieces) else [])})


@lru_cache(maxsize=4096)
def _seat_as_party(id: str, name: str) -> Party:
    return Party(id, name, seat_reader(id))
